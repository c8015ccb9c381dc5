/* The score of a given network. */
#include "core/memory.h"
#include "core/order.h"
#include "core/platform.h"
#include "data/parent.h"
#include "network/network.h"
#include "score/table.h"

typedef struct link {
    size_t target;
    grn_parent parent;
} link;

static grn_status match_gene(const grn_score_table *table, const char *name, size_t *gene,
                             grn_error **error)
{
    const int64_t found = grn_names_match(table->dataset->genes, name);
    if (found < 0)
        return GRN_FAIL(error, GRN_ERROR_DATA,
                        "the network's gene '%s' is not among the analysed genes", name);
    *gene = (size_t)found;
    return GRN_OK;
}

static grn_status match_arc(const grn_score_table *table, const grn_network *network,
                            const grn_arc *arc, link *matched, grn_error **error)
{
    const char *from = network->genes->texts[arc->regulator];
    const char *to = network->genes->texts[arc->target];
    size_t regulator = 0;
    GRN_CHECK(match_gene(table, from, &regulator, error));
    GRN_CHECK(match_gene(table, to, &matched->target, error));
    const size_t lag = arc->lag == GRN_LAG_NONE ? grn_min(1, table->max_lag) : (size_t)arc->lag;
    if (lag > table->max_lag)
        return GRN_FAIL(error, GRN_ERROR_DATA,
                        "the arc from '%s' to '%s' has lag %zu, but max-lag is %zu", from, to, lag,
                        table->max_lag);
    if (lag == 0 && regulator == matched->target)
        return GRN_FAIL(error, GRN_ERROR_DATA, "gene '%s' cannot regulate itself at lag 0", from);
    matched->parent = grn_parent_at(regulator, lag);
    return GRN_OK;
}

static int compare_links(const void *left, const void *right, void *)
{
    const link *a = left, *b = right;
    return a->target != b->target ? GRN_COMPARE(a->target, b->target)
                                  : GRN_COMPARE(a->parent, b->parent);
}

/* A network does not list inputs, so the target takes them, best first, while they pay their prior.
 * `parents` and `trial` have room for all of them. */
static grn_status score_with_inputs(const grn_score_table *table, grn_score_worker *worker,
                                    size_t target, grn_parent *parents, size_t count,
                                    grn_parent *trial, double *score, grn_error **error)
{
    GRN_CHECK(grn_score_worker_score(worker, target, parents, count, score, error));
    for (double paid = 0;;) {
        grn_parent best = 0;
        double best_prior = 0;
        for (size_t input = 0; input < table->input_count; input++) {
            const grn_parent parent = grn_parent_at(table->dataset->gene_count + input, 0);
            if (grn_set_contains(parents, count, parent))
                continue;
            const double prior =
                grn_score_table_units(table, grn_score_table_input_log_odds(table, input));
            double grown = 0;
            grn_set_with(parents, count, parent, trial);
            GRN_CHECK(grn_score_worker_score(worker, target, trial, count + 1, &grown, error));
            if (grown + paid + prior > *score) {
                *score = grown + paid + prior;
                best = parent;
                best_prior = prior;
            }
        }
        if (best == 0)
            return GRN_OK;
        count = grn_set_with(parents, count, best, parents);
        paid += best_prior;
    }
}

grn_status grn_score_table_score_network(const grn_score_table *table, const grn_network *network,
                                         double *scores, grn_error **error)
{
    GRN_REQUIRE(table != nullptr && network != nullptr && scores != nullptr);
    grn_status status = GRN_OK;
    link *links = nullptr;
    grn_parent *parents = nullptr;
    grn_score_worker *worker = nullptr;
    const size_t room = network->arc_count + table->input_count;
    GRN_TRY(GRN_ALLOCATE(links, network->arc_count, error));
    GRN_TRY(GRN_ALLOCATE(parents, 2 * room, error));
    GRN_TRY(grn_score_worker_new(table, &worker, error));
    for (size_t i = 0; i < network->arc_count; i++)
        GRN_TRY(match_arc(table, network, &network->arcs[i], &links[i], error));
    grn_sort(links, network->arc_count, sizeof *links, compare_links, nullptr);

    for (size_t target = 0, next = 0; target < table->dataset->gene_count; target++) {
        size_t count = 0;
        for (; next < network->arc_count && links[next].target == target; next++)
            if (count == 0 || parents[count - 1] != links[next].parent)
                parents[count++] = links[next].parent;
        GRN_TRY(score_with_inputs(table, worker, target, parents, count, parents + room,
                                  &scores[target], error));
    }
cleanup:
    grn_score_worker_free(worker);
    grn_free(links);
    grn_free(parents);
    return status;
}
