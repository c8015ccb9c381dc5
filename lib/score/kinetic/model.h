/* The kinetic score, bound to a dataset. For a target y with retention a,
 *
 *     y(t) - a y(t - 1) = sum over parents of (b1 u + b2 sqrt(1 + u^2)) + design + noise,
 *
 * where u is a parent's level over the step, `lag` steps back. The coefficients and the noise's
 * variance are integrated out. docs/kinetic.md has the whole model. */
#ifndef GRN_SCORE_KINETIC_MODEL_H
#define GRN_SCORE_KINETIC_MODEL_H

#include "data/parent.h"
#include "score/kinetic/algebra.h"

/* Variant v is lane v % GRN_LANES of noise v / GRN_LANES. */
enum { GRN_KINETIC_RATES = 7, GRN_KINETIC_NOISES = 2 * GRN_KINETIC_RATES };

typedef struct grn_kinetic_input {
    grn_span rows;
    size_t gene; /* that holds a measured input, or SIZE_MAX for the stimulus of the run `rows` */
    size_t lag;  /* of a measured input, which is read at the end of a step and at its start */
} grn_kinetic_input;

enum { GRN_SKETCH_SIZE = 8 };

/* A profile's sums over stretches of samples, scaled so that distances can only shrink. */
typedef struct grn_sketch {
    float parts[GRN_SKETCH_SIZE];
} grn_sketch;

typedef struct grn_kinetic_model {
    grn_dataset *dataset;
    const grn_algebra *algebra;
    grn_course course;
    grn_design design;
    double temper;

    /* Without the design's curve, and then with it if there is one. */
    grn_terms terms[2];
    grn_noise noises[GRN_KINETIC_NOISES];
    size_t noise_count;

    grn_kinetic_input *inputs;
    size_t input_count;

    size_t max_lag, blocks_per_gene, block_count; /* the inputs' blocks follow the genes' */
    grn_block_row *blocks;                        /* [block][row] */
    grn_block_square *squares;                    /* [variant][block] */

    /* Per gene. */
    double *ridges; /* 1 / the prior variance of a coefficient, in units of the noise's */
    bool *is_clamped, *is_measured_input;
    grn_sketch *sketches;

    /* Evidence from knockouts, in log odds: [knockout][target], and each gene's row or SIZE_MAX. */
    float *knockout_odds;
    size_t *knockout_rows;
} grn_kinetic_model;

/* Products of columns with blocks, for one target and variant. Each column that is used takes the
 * next slot, and a block catches up with the slots when it is next asked for. */
typedef struct grn_product_cache {
    size_t target, variant, slot_count, slot_capacity;
    uint32_t *columns;       /* per slot; the response is in slot 0 */
    float *inverses;         /* [slot][row]: the column under the inverse covariance */
    grn_block_row *products; /* [slot][block] */
    uint32_t *filled;        /* per block: the slots that it has caught up with */
    double response_square;
    float largest_square;
} grn_product_cache;

typedef struct grn_kinetic_scratch {
    /* What depends on the target alone. */
    size_t target;
    const grn_noise *noises;
    grn_noise own_noises[GRN_KINETIC_NOISES]; /* for a target that is clamped somewhere */
    grn_block_square *own_squares;            /* per block, for the same */
    float *bonuses;                           /* per gene; NaN until it is asked for */

    /* Room for a regression on this many columns. */
    size_t column_capacity;
    grn_column *columns;
    grn_lanes *whitened, *loadings, *matrix, *spare;
    size_t *slots;
    double *exact_factor;
    float *factor;
    const grn_block_row **product_rows;
    grn_block_row *block_spare;

    grn_product_cache cache;
    uint32_t *listed; /* the blocks of a batch */
    bool *is_listed;  /* per block */
    float *gains;     /* per block and lane */
    float *block_bonuses;
    double *batch_sums; /* per candidate, when summing over variants */
    size_t batch_capacity;
} grn_kinetic_scratch;

extern const grn_option grn_stimulus_length_option, grn_measured_inputs_option,
    grn_knockouts_option;
extern const grn_component grn_kinetic_scorer;

/* model.c. Free the model even on failure. */
grn_status grn_kinetic_model_init(grn_kinetic_model *model, const grn_dataset *dataset,
                                  size_t max_lag, const grn_options *options, grn_job *job,
                                  grn_notes *notes, grn_error **error);
void grn_kinetic_model_free(void *self);
/* Makes the model's noises, less the series in which `target` is clamped. */
grn_status grn_kinetic_make_noises(const grn_kinetic_model *model, size_t target, grn_noise *noises,
                                   grn_error **error);

/* drives.c: fills the blocks, their squares and the ridges. */
grn_status grn_kinetic_make_drives(grn_kinetic_model *model, grn_job *job, grn_error **error);

/* knockouts.c: reads the option, if it is set. */
grn_status grn_kinetic_read_knockouts(grn_kinetic_model *model, const grn_options *options,
                                      grn_job *job, grn_notes *notes, grn_error **error);

/* twins.c: near-duplicate genes. */
grn_status grn_kinetic_find_twins(grn_kinetic_model *model, grn_job *job, grn_notes *notes,
                                  grn_error **error);
bool grn_genes_are_twins(const grn_kinetic_model *model, size_t a, size_t b);

/* scratch.c */
grn_status grn_kinetic_scratch_new(void *self, void **result, grn_error **error);
void grn_kinetic_scratch_free(void *self);
/* Turns to a target, and lists the parents' columns. The response is column *column_count. */
grn_status grn_kinetic_begin(const grn_kinetic_model *model, grn_kinetic_scratch *scratch,
                             size_t target, const grn_parent *parents, size_t parent_count,
                             size_t *column_count, grn_error **error);
/* What it adds to the current target's score to have a source as parent, the fit aside. Minus
 * infinity if it may not. */
float grn_kinetic_bonus(const grn_kinetic_model *model, grn_kinetic_scratch *scratch,
                        size_t source);
double grn_kinetic_set_bonus(const grn_kinetic_model *model, grn_kinetic_scratch *scratch,
                             const grn_parent *parents, size_t parent_count);

/* regression.c and additions.c: the vtable's callbacks. */
grn_status grn_kinetic_score(void *self, void *room, size_t target, const grn_parent *parents,
                             size_t parent_count, double *score, grn_error **error);
grn_status grn_kinetic_score_variants(void *self, void *room, size_t target,
                                      const grn_parent *parents, size_t parent_count,
                                      double *scores, grn_error **error);
grn_status grn_kinetic_signs(void *self, void *room, size_t target, const grn_parent *parents,
                             size_t parent_count, int32_t *signs, grn_error **error);
grn_status grn_kinetic_score_additions(void *self, void *room, size_t target, int32_t variant,
                                       const grn_parent *base, size_t base_count,
                                       const grn_parent *candidates, size_t candidate_count,
                                       double *scores, double *tolerance, grn_error **error);

/* A parent's block times GRN_BLOCK_PARENTS, plus its lane. */
static inline size_t grn_kinetic_place(const grn_kinetic_model *model, grn_parent parent)
{
    const size_t source = grn_source_of(parent), genes = model->course.gene_count;
    const size_t width = model->blocks_per_gene * GRN_BLOCK_PARENTS;
    return source < genes ? source * width + grn_lag_of(parent) : genes * width + source - genes;
}

static inline grn_block_row *grn_kinetic_block(const grn_kinetic_model *model, size_t block)
{
    return model->blocks + block * model->course.row_count;
}

#endif
