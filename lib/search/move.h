/* The moves that all local searches share: add, delete, change a lag, and reverse a lag-0 arc. */
#ifndef GRN_SEARCH_MOVE_H
#define GRN_SEARCH_MOVE_H

#include "search/dag.h"
#include "search/problem.h"
#include "search/scan.h"

#define GRN_NO_PARENT UINT32_MAX

/* A target loses a parent, gains one, or both. In a reversal the lost parent gains the target. */
typedef struct grn_move {
    double gain;
    double value, source_value; /* of the target afterwards, and of a reversal's other gene */
    uint32_t target;
    grn_parent removed, added;
    uint32_t rank; /* of `added` among the candidates */
    bool reverses;
    bool is_estimate; /* gain and value are only upper bounds */
    bool is_last;     /* of a shortlist that leaves out worse additions */
} grn_move;

/* What one thread needs to value moves. */
typedef struct grn_mover {
    const grn_problem *problem;
    grn_score_worker *worker;
    const grn_scan_kernels *scan;
    grn_job *job;
    size_t index;      /* of the thread in the job */
    double *batch;     /* a value for each candidate */
    grn_parent *trial; /* room for a set */

    /* Room for each candidate, if the problem has a lag table. */
    grn_parent *allowed;
    double *allowed_scores;
} grn_mover;

/* One for each thread of the job. On failure, free them all the same. */
grn_status grn_movers_new(const grn_problem *problem, grn_job *job, grn_mover **movers,
                          grn_error **error);
void grn_movers_free(grn_mover *movers);

grn_status grn_mover_poll(const grn_mover *mover, grn_error **error);
/* The exact score plus the priors. */
grn_status grn_mover_value(const grn_mover *mover, size_t target, grn_set set, double *value,
                           grn_error **error);

/* The target's set after the move, in `room`, which may be where the set is. */
grn_set grn_move_result(const grn_move *move, grn_set set, grn_parent *room);
/* Makes the gain and value of a move other than a reversal exact. */
grn_status grn_move_settle(const grn_mover *mover, grn_move *move, grn_set set, double before,
                           grn_error **error);
/* The same for any move on a graph. One that the problem or the scorer forbids gains minus
 * infinity.
 */
grn_status grn_move_weigh(const grn_mover *mover, grn_move *move, const grn_graph *graph,
                          grn_error **error);

/* Whether the move gains more than rounding could explain. */
bool grn_move_improves(const grn_move *move);
/* Whether it leaves the value as it is, but for rounding. */
bool grn_move_ties(const grn_move *move);
/* A total order, best first, so that ties fall the same way in every run. */
bool grn_move_precedes(const grn_move *a, const grn_move *b);

/* Not yet weighed. */
grn_move grn_reversal_of(const grn_dag *dag, uint32_t arc);
/* If it does, the dag holds the path that the move would close. */
bool grn_move_closes_cycle(const grn_move *move, grn_dag *dag);
/* Changes the graph, and the dag unless it is NULL. Returns the number of the arc that the dag
 * lost, or 0. */
uint32_t grn_move_apply(const grn_mover *mover, const grn_move *move, grn_graph *graph,
                        grn_dag *dag);
/* Gives the dag the graph's lag-0 arcs and no others. */
void grn_dag_load(grn_dag *dag, const grn_graph *graph);

grn_status grn_graph_has_cycle(const grn_graph *graph, const grn_problem *problem, bool *has_cycle,
                               grn_error **error);

/* Whether `after` is higher by more than rounding could explain. */
bool grn_is_better(double after, double before);

#endif
