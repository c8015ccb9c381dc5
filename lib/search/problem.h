#ifndef GRN_SEARCH_PROBLEM_H
#define GRN_SEARCH_PROBLEM_H

#include "core/job.h"
#include "core/notes.h"
#include "data/parent.h"
#include "search/arc_list.h"
#include "search/graph.h"

#include <grn/problem.h>
#include <grn/score_table.h>

struct grn_problem {
    grn_object object;
    grn_score_table *table;
    size_t gene_count, min_lag, max_lag, max_parents;
    bool self_arcs, is_separable;
    uint64_t seed;

    bool *is_regulator, *is_target;
    size_t *targets, target_count;
    size_t *regulator_ranks,
        regulator_count; /* a regulator's place among the candidates of a lag */
    grn_parent *candidates;
    size_t candidate_count;
    double *input_priors;
    grn_lag_table *lags; /* or NULL */

    double arc_cost;
    grn_arc_list priors;                    /* in the score's units, each at a candidate's lag */
    grn_arc_list required_arcs, start_arcs; /* as the user gave them, perhaps without lags */
    grn_graph required, start;              /* with lags; both zeroed if there are no such arcs */

    grn_job job;                /* never run: the pattern for each search's own */
    _Atomic double next_report; /* of grn_problem_poll */
    grn_notes notes;
};

extern const grn_component grn_problem_call;
extern const grn_option grn_max_parents_option, grn_self_arcs_option;
extern const grn_option grn_required_arcs_option, grn_forbidden_arcs_option,
    grn_start_network_option, grn_prior_arcs_option, grn_prior_strength_option, grn_arc_cost_option,
    grn_name_cost_option;

/* A job with the problem's threads and progress callback. */
void grn_problem_start_job(const grn_problem *problem, grn_job *job);

/* Reads the options that hold prior knowledge. */
grn_status grn_problem_read_knowledge(grn_problem *problem, const grn_options *options,
                                      grn_error **error);
/* Works out `required` and `start` after an edit. On a contradiction it fails, and leaves them. */
grn_status grn_problem_place_arcs(grn_problem *problem, grn_error **error);

/* Fails, naming an arc, unless the sets obey the problem. */
grn_status grn_problem_check_solution(const grn_problem *problem, const size_t *starts,
                                      const grn_parent *parents, grn_error **error);

/* The most parents that a set can have, inputs included. */
size_t grn_problem_set_room(const grn_problem *problem);
/* How many genes a search must hold at once: one if the problem is separable, or else all. */
size_t grn_problem_part_size(const grn_problem *problem);

/* Whether it is among the candidates, whoever may take it. */
bool grn_problem_is_candidate(const grn_problem *problem, grn_parent parent);
/* Whether a candidate could be part of a cycle. */
bool grn_problem_is_coupled(const grn_problem *problem, grn_parent parent);
/* A candidate's index. */
size_t grn_problem_rank(const grn_problem *problem, grn_parent candidate);
/* The first candidate that a set has room for: a full set takes only inputs. */
size_t grn_problem_first_open(const grn_problem *problem, grn_set set);
/* Whether the target may add the parent to the set, cycles aside. */
bool grn_problem_admits(const grn_problem *problem, size_t target, grn_set set, grn_parent parent);
grn_set grn_problem_required_set(const grn_problem *problem, size_t target);
grn_set grn_problem_start_set(const grn_problem *problem, size_t target);
bool grn_problem_requires(const grn_problem *problem, size_t target, grn_parent parent);

/* The sum of the parents' priors. */
double grn_problem_set_prior(const grn_problem *problem, size_t target, grn_set set);
/* No candidate of the target has a higher prior. */
double grn_problem_best_prior(const grn_problem *problem, size_t target);

#endif
