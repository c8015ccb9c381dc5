/* What the tests of searches share: a scorer whose landscape is rugged and cheap, and an account of
 * legal solutions that owes nothing to the searches. */
#ifndef GRN_TESTS_SEARCHING_H
#define GRN_TESTS_SEARCHING_H

#include "support/fixtures.h"

#include <stdatomic.h>

enum { MOST_GENES = 40, MOST_PARENTS = 8 };

/* Scores are a hash of the target and its parents, less a cost per parent. */
typedef struct landscape {
    uint64_t seed;
    double cost;
    double grain;     /* if not 0, scores are multiples of it, and so tie */
    double tolerance; /* if not 0, there are batches, which are this far off */
    size_t input_count;
    bool has_bound, has_holes; /* a hole is a forbidden set */
    atomic_size_t calls;
} landscape;

double landscape_score(const landscape *land, size_t target, const grn_parent *parents,
                       size_t count);
grn_scorer *make_landscape_scorer(landscape *land);
/* Over genes G1, G2, ... */
grn_problem *make_landscape_problem(landscape *land, size_t gene_count, const grn_options *options);

/* Those that maximise a score; the last finds the optimum. */
enum { SEARCH_COUNT = 5 };
extern const char *const SEARCHES[SEARCH_COUNT];

grn_network *solve(const char *name, const grn_problem *problem, const grn_options *options);

typedef struct solution {
    size_t gene_count, counts[MOST_GENES];
    grn_parent parents[MOST_GENES][MOST_PARENTS];
} solution;

solution solution_of(const grn_network *network);
void toggle_parent(solution *graph, size_t target, grn_parent parent);
bool has_parent(const solution *graph, size_t target, grn_parent parent);
bool set_is_legal(const grn_problem *problem, const solution *graph, size_t target);
bool is_acyclic(const solution *graph);
void assert_legal(const grn_problem *problem, const solution *graph);

/* With priors. */
double target_value(const landscape *land, const grn_problem *problem, const solution *graph,
                    size_t target);
double total_value(const landscape *land, const grn_problem *problem, const solution *graph);

#endif
