/* False discoveries, estimated from the arcs that a method calls on permuted data. */
#include "core/memory.h"
#include "core/order.h"
#include "core/text.h"
#include "method/confidence.h"
#include "network/network.h"

#include <math.h>

constexpr double TOLERATED_SHARE = 0.1;

double grn_network_arcs_by_chance(const grn_network *network)
{
    return network != nullptr ? network->arcs_by_chance : NAN;
}

/* The most arcs from the top of `called` of which no more than the tolerated share is expected by
 * chance. `chance` has the ascending weights of the arcs of all permutations. One more such arc
 * than was seen is assumed, so that few permutations cannot vouch for few arcs. */
static size_t count_trusted(const grn_network *called, const double *chance, size_t chance_count,
                            size_t permutations)
{
    size_t trusted = 0, weaker = chance_count;
    for (size_t count = 1; count <= called->arc_count; count++) {
        const double weight = called->arcs[count - 1].weight;
        if (count < called->arc_count && called->arcs[count].weight == weight)
            continue;
        while (weaker > 0 && chance[weaker - 1] >= weight)
            weaker--;
        const double expected = (double)(chance_count - weaker + 1) / (double)permutations;
        trusted = expected <= TOLERATED_SHARE * (double)count ? count : trusted;
    }
    return trusted;
}

static grn_status note_trusted(const grn_network *called, size_t trusted, grn_notes *notes,
                               grn_error **error)
{
    if (trusted == called->arc_count)
        return GRN_OK;
    if (trusted == 0)
        return grn_notes_format(notes, error,
                                "no cutoff on the weight brings the share due to chance down to "
                                "%.0f%%",
                                100 * TOLERATED_SHARE);
    return grn_notes_format(notes, error,
                            "among the strongest %zu, down to weight %.6g, the share due to chance "
                            "is at most %.0f%%",
                            trusted, called->arcs[trusted - 1].weight, 100 * TOLERATED_SHARE);
}

static grn_status note_mean(const grn_network *called, double mean, size_t permutations,
                            grn_notes *notes, grn_error **error)
{
    char share[96] = "";
    if (called->arc_count > 0)
        grn_text_print(share, sizeof share, ", so chance explains about %.0f%% of the %zu called",
                       100 * fmin(mean / (double)called->arc_count, 1), called->arc_count);
    return grn_notes_format(notes, error,
                            "%zu permutation%s of the data gave %.1f arcs on average%s",
                            permutations, grn_plural(permutations), mean, share);
}

grn_status grn_note_arcs_by_chance(const grn_network *called, grn_network *const *permuted,
                                   size_t permuted_count, grn_network *network, grn_error **error)
{
    size_t count = 0;
    for (size_t i = 0; i < permuted_count; i++)
        count += permuted[i]->arc_count;
    double *weights = nullptr;
    GRN_CHECK(GRN_ALLOCATE(weights, count, error));
    for (size_t i = 0, filled = 0; i < permuted_count; filled += permuted[i++]->arc_count)
        grn_network_copy_arcs(permuted[i], nullptr, nullptr, nullptr, nullptr, weights + filled,
                              nullptr, nullptr);
    grn_sort_reals(weights, count);
    const size_t trusted = count_trusted(called, weights, count, permuted_count);
    grn_free(weights);

    network->arcs_by_chance = (double)count / (double)permuted_count;
    GRN_CHECK(note_mean(called, network->arcs_by_chance, permuted_count, &network->notes, error));
    return note_trusted(called, trusted, &network->notes, error);
}
