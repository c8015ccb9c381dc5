/* A score table is a scorer bound to a dataset, with a cache of exact scores. Threads and searches
 * may share one. While the cache's budget holds, the scorer is never asked twice for one set. */
#ifndef GRN_SCORE_TABLE_H
#define GRN_SCORE_TABLE_H

#include <grn/scorer.h>

GRN_BEGIN_DECLS

/* Reads the options "max-lag" and "cache-size". Fails if the dataset has missing values, is too
 * short for the lag, or lacks levels that the scorer needs. */
GRN_API grn_status grn_score_table_new(const grn_scorer *scorer, const grn_dataset *dataset,
                                       const grn_options *options, grn_score_table **table,
                                       grn_error **error);
GRN_API void grn_score_table_free(grn_score_table *table);
/* Makes a borrowed table yours to free, so that it may outlive what lent it. */
GRN_API grn_score_table *grn_score_table_retain(const grn_score_table *table);

GRN_API const grn_dataset *grn_score_table_dataset(const grn_score_table *table);
GRN_API const grn_scorer *grn_score_table_scorer(const grn_score_table *table);
GRN_API const grn_notes *grn_score_table_notes(const grn_score_table *table);
GRN_API size_t grn_score_table_max_lag(const grn_score_table *table);
/* NaN if the scorer does not say. */
GRN_API double grn_score_table_log_probability_factor(const grn_score_table *table);
GRN_API size_t grn_score_table_input_count(const grn_score_table *table);
GRN_API double grn_score_table_input_log_odds(const grn_score_table *table, size_t input);
/* At least 1. */
GRN_API size_t grn_score_table_variant_count(const grn_score_table *table);

/* Reads the cache without scoring. Returns 1 and sets *score if the set is there, else 0. */
GRN_API int32_t grn_score_table_lookup(const grn_score_table *table, size_t target,
                                       const grn_parent *parents, size_t parent_count,
                                       double *score);
/* Fills the cache with a score that is already known, if the budget has room. */
GRN_API grn_status grn_score_table_insert(grn_score_table *table, size_t target,
                                          const grn_parent *parents, size_t parent_count,
                                          double score, grn_error **error);
/* Any output may be NULL. */
GRN_API void grn_score_table_statistics(const grn_score_table *table, uint64_t *entries,
                                        uint64_t *bytes, uint64_t *hits, uint64_t *misses);

/* Scores a network whose genes are matched to the table's by name. `scores` receives one value per
 * gene of the table's dataset. An arc of unknown lag is taken at lag 1. */
GRN_API grn_status grn_score_table_score_network(const grn_score_table *table,
                                                 const grn_network *network, double *scores,
                                                 grn_error **error);

/* A worker asks a table for scores. It holds the scorer's scratch space, so each thread needs its
 * own. The calls mirror the vtable in scorer.h, and stand in for whatever the scorer lacks. */
typedef struct grn_score_worker grn_score_worker;

GRN_API grn_status grn_score_worker_new(const grn_score_table *table, grn_score_worker **worker,
                                        grn_error **error);
GRN_API void grn_score_worker_free(grn_score_worker *worker);

/* The exact score, through the cache. */
GRN_API grn_status grn_score_worker_score(grn_score_worker *worker, size_t target,
                                          const grn_parent *parents, size_t parent_count,
                                          double *score, grn_error **error);
/* Scores base + {candidates[i]} for every i, each to within *tolerance. The scores of members of
 * base and of the target at lag 0 mean nothing. Batches are not cached: rescore those within the
 * tolerance of the best. Candidates ordered by lag and then by gene run fastest. */
GRN_API grn_status grn_score_worker_score_additions(grn_score_worker *worker, size_t target,
                                                    int32_t variant, const grn_parent *base,
                                                    size_t base_count, const grn_parent *candidates,
                                                    size_t candidate_count, double *scores,
                                                    double *tolerance, grn_error **error);
GRN_API grn_status grn_score_worker_score_variants(grn_score_worker *worker, size_t target,
                                                   const grn_parent *parents, size_t parent_count,
                                                   double *scores, grn_error **error);
GRN_API grn_status grn_score_worker_score_prefixes(grn_score_worker *worker, size_t target,
                                                   const grn_parent *parents, size_t parent_count,
                                                   double hopeless, double *scores,
                                                   grn_error **error);
/* Infinity if the scorer gives no bound. */
GRN_API grn_status grn_score_worker_bound(grn_score_worker *worker, size_t target,
                                          const grn_parent *parents, size_t parent_count,
                                          size_t further, double *bound, grn_error **error);
/* Fills in_play, with all 1 if the scorer has no screen. */
GRN_API grn_status grn_score_worker_screen_pairs(grn_score_worker *worker, size_t target,
                                                 const grn_parent *base, size_t base_count,
                                                 const grn_parent *candidates,
                                                 const double *bonuses, size_t candidate_count,
                                                 double hopeless, uint8_t *in_play,
                                                 grn_error **error);
/* If the scorer gives no signs, they are those of the aligned samples' covariance. */
GRN_API grn_status grn_score_worker_signs(grn_score_worker *worker, size_t target,
                                          const grn_parent *parents, size_t parent_count,
                                          int32_t *signs, grn_error **error);

GRN_END_DECLS

#endif
