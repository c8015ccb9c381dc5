/* The scorers that count levels share one implementation, and differ only in a formula. */
#ifndef GRN_SCORE_COUNTING_FORMULA_H
#define GRN_SCORE_COUNTING_FORMULA_H

#include "core/component.h"
#include "count/tally.h"

#include <grn/scorer.h>

typedef struct grn_parent_shape {
    size_t lag, level_count;
} grn_parent_shape;

enum { GRN_REMEMBERED_QUANTILES = 128, GRN_FURTHER_OPTIONS = 2 };

/* All that a formula may know of a target and its parents. */
typedef struct grn_shape {
    double parameter; /* the value of the formula's option */
    double further[GRN_FURTHER_OPTIONS];
    size_t sample_count, varying_gene_count;
    size_t row_count, level_count;
    size_t unit_row_count;     /* the rows that lag 1 leaves, if the formula is rescaled */
    double marginal_sum;       /* the sum without parents, if the formula is relative */
    grn_parent_shape *parents; /* by falling level count */
    size_t parent_count, parent_capacity;

    /* Quantiles are slow to compute and few in number. */
    double quantile_degrees[GRN_REMEMBERED_QUANTILES], quantiles[GRN_REMEMBERED_QUANTILES];
} grn_shape;

/* The product of the parents' level counts, capped far above any number of samples so that nothing
 * made from it overflows. */
double grn_shape_configuration_count(const grn_shape *shape);

/* score = scale * (the sum of terms with these weights) + offset */
typedef struct grn_form {
    grn_weights weights;
    double scale, offset;
} grn_form;

typedef struct grn_formula {
    grn_form (*form)(grn_shape *shape);
    const grn_option *parameter;   /* or NULL */
    double log_probability_factor; /* NaN if there is none */
    bool is_relative;              /* to the score without parents */
    bool has_own_window;           /* the set's longest lag, in place of the table's */
    bool splits;                   /* scores lag-0 and delayed parents apart */
    bool has_one_lag;              /* forbids sets of several */
    bool is_rescaled;              /* to the rows of lag 1, which is also its least window */
    bool ignores_parents;          /* so the shape need not list them */
    const grn_option *further[GRN_FURTHER_OPTIONS];

    /* The weights of a relative formula's marginal sum. NULL means those of entropy. */
    grn_weights (*marginal_weights)(const grn_shape *shape);

    /* The greatest sum of terms that supersets can reach. NULL means 0, which holds for entropy. */
    grn_status (*best_sum)(grn_tally *tally, const grn_shape *shape, grn_weights weights,
                           double *sum, grn_error **error);
} grn_formula;

/* The `create` of a component whose details are a formula. */
grn_status grn_counting_scorer_create(const grn_component *component, const grn_options *options,
                                      void **handle, grn_error **error);

/* Each parent's sign, from the target's mean level as that parent rises and the others stay.
 * `spare` has room for the parents. */
void grn_tally_signs(grn_tally *tally, size_t target, size_t window, const grn_parent *parents,
                     size_t parent_count, grn_parent *spare, int32_t *signs);

extern grn_family grn_counting_scorers, grn_description_scorers;

#endif
