#ifndef GRN_SEARCH_SEARCHES_H
#define GRN_SEARCH_SEARCHES_H

#include "core/component.h"

/* The searches that maximise a score. */
extern grn_family grn_searches;

#endif
