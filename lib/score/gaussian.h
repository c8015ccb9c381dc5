#ifndef GRN_SCORE_GAUSSIAN_H
#define GRN_SCORE_GAUSSIAN_H

#include "core/component.h"

/* The scorers of continuous values: kinetic and gaussian. */
extern grn_family grn_continuous_scorers;

#endif
