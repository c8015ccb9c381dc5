#ifndef GRN_SEARCH_PROBLEM_H
#define GRN_SEARCH_PROBLEM_H

#include "core/job.h"
#include "core/notes.h"

#include <grn/problem.h>
#include <grn/score_table.h>

struct grn_problem {
    grn_object object;
    grn_score_table *table;
    size_t gene_count, min_lag, max_lag, max_parents;
    bool self_arcs;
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

#endif
