#ifndef GRN_SEARCH_PROBLEM_H
#define GRN_SEARCH_PROBLEM_H

#include "core/job.h"
#include "core/notes.h"
#include "data/parent.h"

#include <grn/problem.h>
#include <grn/score_table.h>

/* A view of ascending parents. */
typedef struct grn_set {
    const grn_parent *parents;
    size_t count;
} grn_set;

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

    grn_job job;                /* never run: the pattern for each search's own */
    _Atomic double next_report; /* of grn_problem_poll */
    grn_notes notes;
};

extern const grn_component grn_problem_call;
extern const grn_option grn_max_parents_option, grn_self_arcs_option;

/* A job with the problem's threads and progress callback. */
void grn_problem_start_job(const grn_problem *problem, grn_job *job);

/* The most parents that a set can have, inputs included. */
size_t grn_problem_set_room(const grn_problem *problem);
/* How many genes a search must hold at once: one if the problem is separable, or else all. */
size_t grn_problem_part_size(const grn_problem *problem);

/* A candidate's index. */
size_t grn_problem_rank(const grn_problem *problem, grn_parent candidate);
/* The first candidate that a set has room for: a full set takes only inputs. */
size_t grn_problem_first_open(const grn_problem *problem, grn_set set);
/* Whether the target may add the parent to the set, cycles aside. */
bool grn_problem_admits(const grn_problem *problem, size_t target, grn_set set, grn_parent parent);
bool grn_problem_requires(const grn_problem *problem, size_t target, grn_parent parent);

/* The sum of the parents' priors. */
double grn_problem_set_prior(const grn_problem *problem, size_t target, grn_set set);
/* No candidate of the target has a higher prior. */
double grn_problem_best_prior(const grn_problem *problem, size_t target);

#endif
