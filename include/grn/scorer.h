/* A scorer judges one target with one set of parents. A network's score is the sum over targets.
 * To use a scorer, bind it to a dataset in a score table (score_table.h).
 *
 * These rules hold for every vtable:
 * - Zero it, set struct_size to its sizeof, and fill in what you have. It is copied.
 * - Fields are only ever appended, and all are optional unless marked.
 * - `destroy` is called once, when the last reference to the handle goes, but not if creating the
 *   handle fails.
 * - A callback fails by returning grn_error_set(...), and its message reaches the caller. It must
 *   not throw or longjmp.
 */
#ifndef GRN_SCORER_H
#define GRN_SCORER_H

#include <grn/base.h>

GRN_BEGIN_DECLS

/* A source at a lag, as source * 1024 + lag, so that parents sort by source and then by lag.
 * Sources below the gene count are genes; those from there on are the scorer's inputs, at lag 0. */
typedef uint32_t grn_parent;

GRN_API grn_parent grn_parent_make(size_t source, size_t lag);
GRN_API size_t grn_parent_source(grn_parent parent);
GRN_API size_t grn_parent_lag(grn_parent parent);

enum { GRN_ALL_VARIANTS = -1 };

/* A score is a pure function of its arguments. Higher is better, minus infinity forbids the set,
 * and NaN is an error. Sets of parents are ascending.
 *
 * `model` is what `bind` made, or user_data if there is no `bind`. `scratch` is what `scratch_new`
 * made for this thread, or NULL. */
typedef struct grn_scorer_vtable {
    size_t struct_size;
    uint64_t flags; /* GRN_THREAD_SAFE, GRN_NEEDS_LEVELS, GRN_USES_TIMES */
    void (*destroy)(void *user_data);

    /* Required. */
    grn_status (*score)(void *model, void *scratch, size_t target, const grn_parent *parents,
                        size_t parent_count, double *score, grn_error **error);

    /* Prepares to score one dataset, which outlives the model, at lags up to max_lag. grn_infer
     * sorts and filters genes, so targets and parents index this dataset and not the caller's. */
    grn_status (*bind)(void *user_data, const grn_dataset *dataset, size_t max_lag,
                       const grn_options *options, grn_notes *notes, void **model,
                       grn_error **error);
    void (*unbind)(void *model);

    grn_status (*scratch_new)(void *model, void **scratch, grn_error **error);
    void (*scratch_free)(void *scratch);

    /* Scores base + {candidates[i]} for every i, each to within *tolerance, which starts at 0.
     * Searches pass one list for all targets, so it may hold members of base and the target at
     * lag 0: write anything for those. */
    grn_status (*score_additions)(void *model, void *scratch, size_t target, int32_t variant,
                                  const grn_parent *base, size_t base_count,
                                  const grn_parent *candidates, size_t candidate_count,
                                  double *scores, double *tolerance, grn_error **error);

    /* A value that this set cannot beat by taking `further` or more parents besides, constant genes
     * aside. `further` is at least 1; a bound that ignores it is valid, but prunes less. */
    grn_status (*bound)(void *model, void *scratch, size_t target, const grn_parent *parents,
                        size_t parent_count, size_t further, double *bound, grn_error **error);

    /* For each parent: 1 if it activates, -1 if it represses, 0 if its effect is not monotone. */
    grn_status (*signs)(void *model, void *scratch, size_t target, const grn_parent *parents,
                        size_t parent_count, int32_t *signs, grn_error **error);

    /* What to multiply scores by to get log probabilities. */
    double (*log_probability_factor)(void *model);

    /* Inputs are further candidate parents, such as a stimulus, each with its prior log odds. They
     * count toward no limit and are not arcs. */
    size_t (*input_count)(void *model);
    double (*input_log_odds)(void *model, size_t input);

    /* Variants are a few alternative models of one target, such as decay rates. `score` sums the
     * probability over them; `score_variants` gives each. */
    size_t (*variant_count)(void *model);
    grn_status (*score_variants)(void *model, void *scratch, size_t target,
                                 const grn_parent *parents, size_t parent_count, double *scores,
                                 grn_error **error);

    /* Scores nested sets, for the threshold sweep: scores[k] is that of the first k parents, for k
     * up to parent_count. These parents are in no order. Once no further set can score `hopeless`
     * or more, the rest may be given as minus infinity. */
    grn_status (*score_prefixes)(void *model, void *scratch, size_t target,
                                 const grn_parent *parents, size_t parent_count, double hopeless,
                                 double *scores, grn_error **error);

    /* Spares the exact search most of its batches. in_play starts as all 1. Clear in_play[i] only
     * if, for every j below i, the score of base + {candidates[j], candidates[i]} plus their two
     * bonuses is at most `hopeless`. A bonus of minus infinity marks a candidate that does not
     * count. */
    grn_status (*screen_pairs)(void *model, void *scratch, size_t target, const grn_parent *base,
                               size_t base_count, const grn_parent *candidates,
                               const double *bonuses, size_t candidate_count, double hopeless,
                               uint8_t *in_play, grn_error **error);
} grn_scorer_vtable;

GRN_API grn_status grn_scorer_new(const grn_scorer_vtable *vtable, void *user_data,
                                  grn_scorer **scorer, grn_error **error);
GRN_API grn_status grn_scorer_builtin(const char *name, const grn_options *options,
                                      grn_scorer **scorer, grn_error **error);
GRN_API void grn_scorer_free(grn_scorer *scorer);

GRN_API uint64_t grn_scorer_flags(const grn_scorer *scorer);

GRN_END_DECLS

#endif
