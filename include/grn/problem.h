/* A problem is all that a search receives: the score table, what each target may take as parents,
 * the seed, threads and progress. Gene lists, lag estimators and prior knowledge are edits to a
 * problem, so no search needs to know of them.
 *
 * A solution gives each target a set of its candidates, such that lag-0 arcs form no cycle, no gene
 * is a parent at two lags above 0, and at most max_parents of the set are genes. Its value is the
 * sum of its scores and of its parents' priors. */
#ifndef GRN_PROBLEM_H
#define GRN_PROBLEM_H

#include <grn/scorer.h>

GRN_BEGIN_DECLS

enum { GRN_MAX_PARENTS = 64 };

/* Lags run from the option "min-lag" to the table's max lag. Also reads "max-parents", "self-arcs",
 * "regulators", "targets", "arc-cost", "name-cost", "seed", "threads" and the progress callback,
 * and makes the edits that "required-arcs", "forbidden-arcs", "start-network" and "prior-arcs" ask
 * for. Constant genes are neither regulators nor targets. */
GRN_API grn_status grn_problem_new(const grn_score_table *table, const grn_options *options,
                                   grn_problem **problem, grn_error **error);
GRN_API void grn_problem_free(grn_problem *problem);
/* Makes a borrowed problem yours to free, so that it may outlive what lent it. */
GRN_API grn_problem *grn_problem_retain(const grn_problem *problem);

/* Edits come before a search, in any order. One that contradicts the problem fails, naming the arc.
 * A network's genes are matched to the problem's by name, and arcs of other genes go in a note. */

/* Every solution has these arcs. One of unknown lag takes the lag that scores best. */
GRN_API grn_status grn_problem_require(grn_problem *problem, const grn_network *arcs,
                                       grn_error **error);
/* No solution has these arcs. One of unknown lag is forbidden at every lag. */
GRN_API grn_status grn_problem_forbid(grn_problem *problem, const grn_network *arcs,
                                      grn_error **error);
/* Adds strength times each arc's weight to its prior log odds; at every lag, if that is unknown. */
GRN_API grn_status grn_problem_favour(grn_problem *problem, const grn_network *arcs,
                                      double strength, grn_error **error);
/* Searches start with these arcs, less those that are not among the candidates. */
GRN_API grn_status grn_problem_start_from(grn_problem *problem, const grn_network *arcs,
                                          grn_error **error);

/* Keeps every share_count-th target, from the one numbered `share`, which starts at 0. If the
 * problem is separable, the networks of all shares together make that of the whole. */
GRN_API grn_status grn_problem_take_share(grn_problem *problem, size_t share, size_t share_count,
                                          grn_error **error);

/* Allows each pair only at its lag in a table over the same genes, and a pair without one not at
 * all. Replaces any earlier table. */
GRN_API grn_status grn_problem_narrow(grn_problem *problem, const grn_lag_table *lags,
                                      grn_error **error);

GRN_API const grn_score_table *grn_problem_table(const grn_problem *problem);
GRN_API size_t grn_problem_max_parents(const grn_problem *problem);
GRN_API uint64_t grn_problem_seed(const grn_problem *problem);
/* 1 if the scorer is not thread safe. */
GRN_API size_t grn_problem_threads(const grn_problem *problem);

/* The genes to find parents for, ascending. */
GRN_API size_t grn_problem_target_count(const grn_problem *problem);
GRN_API const size_t *grn_problem_targets(const grn_problem *problem);

/* Every parent that some target may take: genes by lag and then by index, followed by inputs. */
GRN_API size_t grn_problem_candidate_count(const grn_problem *problem);
GRN_API const grn_parent *grn_problem_candidates(const grn_problem *problem);

/* What it adds to a target's score to take this parent: 0 by default, a prior in the score's units,
 * or minus infinity if the target may not take it. */
GRN_API double grn_problem_prior(const grn_problem *problem, size_t target, grn_parent parent);
/* Adds that to scores[i], for each candidate i. */
GRN_API void grn_problem_add_priors(const grn_problem *problem, size_t target, double *scores);

/* The ascending parents that a target must have, and a set to start from that includes them. The
 * starts of all targets make a solution. */
GRN_API const grn_parent *grn_problem_required(const grn_problem *problem, size_t target,
                                               size_t *count);
GRN_API const grn_parent *grn_problem_start(const grn_problem *problem, size_t target,
                                            size_t *count);

/* 1 if no choice of parents can close a lag-0 cycle, so that each target can be solved alone. */
GRN_API int32_t grn_problem_is_separable(const grn_problem *problem);

/* For a search to call often, on the thread that it was called on. Passes the share of the work
 * that is done to the progress callback, and fails if the user has cancelled. */
GRN_API grn_status grn_problem_poll(const grn_problem *problem, double done, grn_error **error);

/* Makes the network of a solution, with its total score and each arc's sign, direction and weight:
 * what the score loses without it. Gene g has the ascending parents from parents[starts[g]] up to
 * parents[starts[g + 1]]. Fails, naming an arc, if they are not a solution. */
GRN_API grn_status grn_problem_make_network(const grn_problem *problem, const size_t *starts,
                                            const grn_parent *parents, grn_network **network,
                                            grn_error **error);

GRN_END_DECLS

#endif
