#include "core/random.h"
#include "search/direction.h"
#include "support/check.h"

enum { GENES = 5, PAIRS = GENES * (GENES - 1) / 2 };

typedef struct dag {
    bool arcs[GENES][GENES];
} dag;

static bool is_acyclic(dag graph)
{
    for (int via = 0; via < GENES; via++)
        for (int from = 0; from < GENES; from++)
            for (int to = 0; to < GENES; to++)
                graph.arcs[from][to] |= graph.arcs[from][via] && graph.arcs[via][to];
    for (int gene = 0; gene < GENES; gene++)
        if (graph.arcs[gene][gene])
            return false;
    return true;
}

/* Given one skeleton, Verma and Pearl's test of Markov equivalence. */
static bool have_same_colliders(const dag *one, const dag *other)
{
    for (int a = 0; a < GENES; a++)
        for (int b = 0; b < a; b++)
            for (int c = 0; c < GENES && !one->arcs[a][b] && !one->arcs[b][a]; c++)
                if ((one->arcs[a][c] && one->arcs[b][c]) !=
                    (other->arcs[a][c] && other->arcs[b][c]))
                    return false;
    return true;
}

/* Tries every way to reverse arcs, and marks those that an equivalent graph reverses. */
static dag find_reversible(const dag *graph)
{
    dag reversible = {};
    for (unsigned flips = 0; flips < 1U << PAIRS; flips++) {
        dag other = {};
        for (int from = 0, arc = 0; from < GENES; from++)
            for (int to = 0; to < GENES; to++)
                if (graph->arcs[from][to])
                    *(flips >> arc++ & 1 ? &other.arcs[to][from] : &other.arcs[from][to]) = true;
        if (!is_acyclic(other) || !have_same_colliders(graph, &other))
            continue;
        for (int from = 0; from < GENES; from++)
            for (int to = 0; to < GENES; to++)
                reversible.arcs[from][to] |= other.arcs[to][from];
    }
    return reversible;
}

static void undirected_arcs_are_those_an_equivalent_graph_reverses(void **state)
{
    grn_random random = grn_random_stream(1, 0);
    for (int trial = 0; trial < 150; trial++) {
        size_t ranks[GENES] = {0, 1, 2, 3, 4}, starts[GENES + 1] = {}, count = 0;
        grn_random_shuffle(&random, ranks, GENES);
        dag graph = {};
        grn_parent parents[PAIRS];
        bool is_fixed[PAIRS] = {false}, directed[PAIRS];
        for (size_t to = 0; to < GENES; starts[++to] = count)
            for (size_t from = 0; from < GENES; from++)
                if (ranks[from] < ranks[to] && grn_random_uniform(&random) < 0.6) {
                    graph.arcs[from][to] = directed[count] = true;
                    parents[count++] = grn_parent_make(from, 0);
                }

        grn_find_reversible_arcs(&(grn_parent_sets){GENES, starts, parents}, is_fixed, directed);
        const dag reversible = find_reversible(&graph);
        for (size_t to = 0; to < GENES; to++)
            for (size_t i = starts[to]; i < starts[to + 1]; i++)
                assert_int_equal(directed[i], !reversible.arcs[grn_parent_source(parents[i])][to]);
    }
}

static void a_delayed_parent_of_one_end_orients_an_arc(void **state)
{
    const grn_parent parents[] = {grn_parent_make(0, 0), grn_parent_make(2, 1)};
    bool directed[] = {true, true};
    grn_find_reversible_arcs(&(grn_parent_sets){3, (size_t[]){0, 0, 2, 2}, parents},
                             (bool[]){false, true}, directed);
    assert_true(directed[0] && directed[1]);
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(undirected_arcs_are_those_an_equivalent_graph_reverses),
        cmocka_unit_test(a_delayed_parent_of_one_end_orients_an_arc),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
