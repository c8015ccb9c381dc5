/* What the callbacks of a counting scorer share. */
#ifndef GRN_SCORE_COUNTING_MODEL_H
#define GRN_SCORE_COUNTING_MODEL_H

#include "count/screen.h"
#include "score/counting/formula.h"

typedef struct grn_counting_model {
    const grn_formula *formula;
    double parameter, further[GRN_FURTHER_OPTIONS];

    /* Once bound. */
    grn_counter *counter;
    size_t fewest_levels; /* of a gene that is not constant */
} grn_counting_model;

typedef struct grn_counting_scratch {
    const grn_counting_model *model;
    grn_tally *tally;
    grn_screen screen;
    grn_shape shape;
    size_t marginal_target, marginal_window; /* that the shape's marginal sum is for */
    grn_parent *set;                         /* with room for as many as the shape */
    size_t set_capacity;
} grn_counting_scratch;

/* The parents that a formula scores together. */
typedef enum grn_part { GRN_ALL_PARENTS, GRN_INSTANT_PARENTS, GRN_DELAYED_PARENTS } grn_part;

/* How much of the tally a caller needs. */
typedef enum grn_detail { GRN_SHAPE_ONLY, GRN_WITH_CELLS, GRN_WITH_ROWS } grn_detail;

/* Splits the target's rows by one part of the parents, and describes them in the shape, which keeps
 * room for one more. The window covers `further_lag` too. */
grn_status grn_counting_load(grn_counting_scratch *scratch, size_t target,
                             const grn_parent *parents, size_t count, grn_part part,
                             size_t further_lag, grn_detail detail, grn_error **error);

grn_status grn_counting_score_part(grn_counting_scratch *scratch, size_t target,
                                   const grn_parent *parents, size_t count, grn_part part,
                                   double *score, grn_error **error);

/* Lists a further parent in the shape. */
grn_status grn_counting_add_parent(grn_counting_scratch *scratch, grn_parent parent,
                                   grn_error **error);

/* The form of the loaded parents with one more. */
grn_form grn_counting_form_with(grn_counting_scratch *scratch, grn_parent_shape added);
/* The same with two more, which the shape must have room for. */
grn_form grn_counting_form_with_pair(grn_counting_scratch *scratch, grn_parent_shape first,
                                     grn_parent_shape second);

grn_status grn_counting_score_additions(void *model, void *scratch, size_t target, int32_t variant,
                                        const grn_parent *base, size_t base_count,
                                        const grn_parent *candidates, size_t candidate_count,
                                        double *scores, double *tolerance, grn_error **error);
grn_status grn_counting_score_prefixes(void *model, void *scratch, size_t target,
                                       const grn_parent *parents, size_t count, double hopeless,
                                       double *scores, grn_error **error);
grn_status grn_counting_screen_pairs(void *model, void *self, size_t target, const grn_parent *base,
                                     size_t base_count, const grn_parent *candidates,
                                     const double *bonuses, size_t candidate_count, double hopeless,
                                     uint8_t *in_play, grn_error **error);

#endif
