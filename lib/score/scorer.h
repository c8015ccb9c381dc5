#ifndef GRN_SCORE_SCORER_H
#define GRN_SCORE_SCORER_H

#include "core/object.h"

#include <grn/scorer.h>

struct grn_scorer {
    grn_object object;
    grn_scorer_vtable vtable;
    void *user_data;
};

#endif
