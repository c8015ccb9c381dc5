#include "network/ranking.h"

#include "core/memory.h"
#include "core/order.h"
#include "network/network.h"

const grn_option grn_all_option = {
    .name = "all",
    .type = GRN_OPTION_FLAG,
    .fallback = "0",
    .help = "rank every pair of genes that got a weight, in place of calling a network",
};

const grn_option grn_top_option = {
    .name = "top",
    .type = GRN_OPTION_INTEGER,
    .minimum = 1,
    .maximum = 1e12,
    .help = "the same, but only this many of the strongest",
};

size_t grn_ranking_length(const grn_options *options)
{
    const size_t top = grn_options_size(options, &grn_top_option);
    return top == 0 && grn_options_flag(options, &grn_all_option) ? SIZE_MAX : top;
}

static int compare_pairs(const void *left, const void *right, void *)
{
    const grn_arc *a = left, *b = right;
    if (a->target != b->target)
        return GRN_COMPARE(a->target, b->target);
    if (a->regulator != b->regulator)
        return GRN_COMPARE(a->regulator, b->regulator);
    return a->weight != b->weight ? GRN_COMPARE(b->weight, a->weight) : GRN_COMPARE(a->lag, b->lag);
}

grn_status grn_network_rank(grn_network *network, const grn_options *options, grn_error **error)
{
    grn_arc *arcs = network->arcs;
    grn_job job;
    grn_job_init(&job, options, "ranking");
    GRN_CHECK(grn_sort_in_job(arcs, network->arc_count, sizeof *arcs, compare_pairs, nullptr, &job,
                              error));
    size_t kept = 0;
    for (size_t i = 0; i < network->arc_count; i++)
        if (kept == 0 || arcs[i].target != arcs[kept - 1].target ||
            arcs[i].regulator != arcs[kept - 1].regulator)
            arcs[kept++] = arcs[i];
    network->arc_count = kept;
    GRN_CHECK(grn_network_sort_in_job(network, &job, error));
    network->arc_count = grn_min(kept, grn_ranking_length(options));
    return GRN_OK;
}
