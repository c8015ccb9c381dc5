#ifndef GRN_DISCRETIZE_DISCRETIZER_H
#define GRN_DISCRETIZE_DISCRETIZER_H

#include "core/component.h"
#include "core/object.h"

#include <grn/discretizer.h>

struct grn_discretizer {
    grn_object object;
    grn_discretizer_vtable vtable;
    void *user_data;
    size_t level_count;
    bool cuts_every_gene; /* even one with no more distinct values than levels */
};

extern grn_family grn_discretizers;

/* A cut that parts two values, lower < upper, even if no number lies between them. */
static inline double grn_cut_between(double lower, double upper)
{
    const double middle = lower / 2 + upper / 2;
    return middle > lower ? middle : upper;
}

#endif
