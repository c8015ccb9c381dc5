#include "core/memory.h"
#include "simulate/topologies.h"

/* Each target's arcs as a linked list. Entries are an arc's index + 1, and 0 ends a list. */
typedef struct arc_lists {
    size_t *latest;  /* by target */
    size_t *earlier; /* by arc */
} arc_lists;

static bool has_arc(const grn_network *network, const arc_lists *lists, size_t from, size_t to)
{
    for (size_t at = lists->latest[to]; at != 0; at = lists->earlier[at - 1])
        if (network->arcs[at - 1].regulator == from)
            return true;
    return false;
}

/* Each of the first genes holds one ticket, and one more for each of its arcs. */
static size_t draw_regulator(const grn_network *network, size_t gene_count, grn_random *random)
{
    const size_t ticket = grn_random_below(random, gene_count + network->arc_count);
    return ticket < gene_count ? ticket : network->arcs[ticket - gene_count].regulator;
}

/* Early genes are the hubs, which their names must not give away. */
static grn_status shuffle_genes(grn_network *network, size_t gene_count, grn_random *random,
                                grn_error **error)
{
    size_t *places = nullptr;
    GRN_CHECK(GRN_ALLOCATE(places, gene_count, error));
    for (size_t gene = 0; gene < gene_count; gene++)
        places[gene] = gene;
    grn_random_shuffle(random, places, gene_count);
    for (size_t i = 0; i < network->arc_count; i++) {
        network->arcs[i].regulator = (uint32_t)places[network->arcs[i].regulator];
        network->arcs[i].target = (uint32_t)places[network->arcs[i].target];
    }
    grn_free(places);
    return GRN_OK;
}

grn_status grn_grow_scale_free(grn_network *network, size_t gene_count, size_t arc_count,
                               bool acyclic, grn_random *random, grn_job *job, grn_error **error)
{
    grn_status status = GRN_OK;
    arc_lists lists = {};
    GRN_TRY(GRN_ALLOCATE(lists.latest, gene_count, error));
    GRN_TRY(GRN_ALLOCATE(lists.earlier, arc_count, error));
    GRN_TRY(GRN_RESERVE(network->arcs, network->arc_capacity, arc_count, error));
    while (network->arc_count < arc_count) {
        GRN_TRY(grn_job_poll(job, 0, error));
        /* First each gene joins as the target of an earlier one; then any gene may be a target. */
        const size_t joined = grn_min(network->arc_count + 1, gene_count);
        const size_t to = joined < gene_count ? joined : grn_random_below(random, gene_count);
        const size_t from = draw_regulator(network, joined, random);
        if (from == to || (acyclic && from > to) || has_arc(network, &lists, from, to))
            continue;
        lists.earlier[network->arc_count] = lists.latest[to];
        network->arcs[network->arc_count++] =
            (grn_arc){.regulator = (uint32_t)from, .target = (uint32_t)to, .lag = GRN_LAG_NONE};
        lists.latest[to] = network->arc_count;
    }
    status = shuffle_genes(network, gene_count, random, error);
cleanup:
    grn_free(lists.latest);
    grn_free(lists.earlier);
    return status;
}
