/* Merging the networks of a bootstrap into one whose weights are support. */
#include "core/memory.h"
#include "core/order.h"
#include "core/platform.h"
#include "core/text.h"
#include "method/confidence.h"
#include "network/network.h"

#include <string.h>

constexpr double CALLED_SUPPORT = 0.5;

/* One network's word for an arc. An undirected arc votes in both directions. */
typedef struct vote {
    uint32_t regulator, target, network;
    int32_t lag;
    int8_t sign;
    bool directed;
} vote;

typedef struct ballot {
    grn_names *genes;
    vote *votes;
    size_t count, capacity;
} ballot;

static grn_status collect_votes(ballot *box, const grn_network *network, size_t index,
                                grn_error **error)
{
    grn_status status = GRN_OK;
    size_t *genes = nullptr;
    GRN_TRY(GRN_ALLOCATE(genes, network->genes->count, error));
    for (size_t gene = 0; gene < network->genes->count; gene++)
        GRN_TRY(grn_names_intern(box->genes, network->genes->texts[gene], &genes[gene], error));
    GRN_TRY(GRN_RESERVE(box->votes, box->capacity, box->count + 2 * network->arc_count, error));
    for (size_t i = 0; i < network->arc_count; i++) {
        const grn_arc *arc = &network->arcs[i];
        const uint32_t ends[] = {(uint32_t)genes[arc->regulator], (uint32_t)genes[arc->target]};
        for (size_t way = 0; way < (arc->directed ? 1U : 2U); way++)
            box->votes[box->count++] = (vote){ends[way], ends[1 - way], (uint32_t)index,
                                              arc->lag,  arc->sign,     arc->directed};
    }
cleanup:
    grn_free(genes);
    return status;
}

static uint64_t pair_key(uint32_t regulator, uint32_t target)
{
    return (uint64_t)regulator << 32 | target;
}

static int compare_votes(const void *left, const void *right, void *)
{
    const vote *a = left, *b = right;
    const int order =
        GRN_COMPARE(pair_key(a->regulator, a->target), pair_key(b->regulator, b->target));
    return order != 0 ? order : GRN_COMPARE(a->lag, b->lag);
}

/* The arc that the votes on one pair, sorted by lag, agree on most. Of lags that tie, the shortest
 * wins. `last_pair` has, for each network, the votes that it was last counted among. */
static grn_arc elect(const vote *votes, size_t count, const vote **last_pair, size_t network_count)
{
    size_t support = 0, winner = 0, winner_count = 0;
    for (size_t i = 0, first = 0; i < count; i++) {
        support += last_pair[votes[i].network] != votes;
        last_pair[votes[i].network] = votes;
        first = votes[i].lag == votes[first].lag ? first : i;
        if (i + 1 - first > winner_count) {
            winner = first;
            winner_count = i + 1 - first;
        }
    }
    size_t activating = 0, repressing = 0, directed = 0;
    for (size_t i = winner; i < winner + winner_count; i++) {
        activating += votes[i].sign > 0;
        repressing += votes[i].sign < 0;
        directed += votes[i].directed;
    }
    return (grn_arc){
        .regulator = votes->regulator,
        .target = votes->target,
        .lag = votes[winner].lag,
        .sign = (int8_t)((2 * activating > winner_count) - (2 * repressing > winner_count)),
        .directed = 2 * directed > winner_count,
        .weight = (double)support / (double)network_count,
    };
}

static grn_status elect_all(const ballot *box, size_t network_count, double least_support,
                            grn_network *merged, grn_error **error)
{
    grn_status status = GRN_OK;
    const vote **last_pair = nullptr;
    GRN_TRY(GRN_ALLOCATE(last_pair, network_count, error));
    for (size_t first = 0, end = 0; first < box->count; first = end) {
        const vote *votes = box->votes;
        while (end < box->count && votes[end].regulator == votes[first].regulator &&
               votes[end].target == votes[first].target)
            end++;
        const grn_arc arc = elect(votes + first, end - first, last_pair, network_count);
        if (arc.weight >= least_support)
            GRN_TRY(grn_network_append(merged, arc, error));
    }
cleanup:
    grn_free(last_pair);
    return status;
}

/* The arcs are in the order of their pairs. */
static grn_arc *find_reverse(const grn_network *network, const grn_arc *arc)
{
    const uint64_t wanted = pair_key(arc->target, arc->regulator);
    for (size_t low = 0, high = network->arc_count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        const uint64_t key =
            pair_key(network->arcs[middle].regulator, network->arcs[middle].target);
        if (key == wanted)
            return &network->arcs[middle];
        if (key < wanted)
            low = middle + 1;
        else
            high = middle;
    }
    return nullptr;
}

/* A pair supported both ways at one lag is one arc, unless both are delayed and directed, which is
 * feedback. The better supported way stays, and keeps a direction that the other does not contest.
 */
static void fold_reversals(grn_network *network)
{
    char **names = network->genes->texts;
    for (size_t i = 0; i < network->arc_count; i++) {
        grn_arc *arc = &network->arcs[i], *reverse = find_reverse(network, arc);
        if (reverse == nullptr || reverse <= arc || reverse->lag != arc->lag ||
            (arc->lag != 0 && arc->directed && reverse->directed))
            continue;
        const bool stays = arc->weight != reverse->weight
                               ? arc->weight > reverse->weight
                               : strcmp(names[arc->regulator], names[arc->target]) < 0;
        grn_arc *winner = stays ? arc : reverse, *loser = stays ? reverse : arc;
        winner->directed = winner->directed && !loser->directed;
        loser->weight = 0;
    }
    size_t kept = 0;
    for (size_t i = 0; i < network->arc_count; i++)
        if (network->arcs[i].weight > 0)
            network->arcs[kept++] = network->arcs[i];
    network->arc_count = kept;
}

static bool has_note(const grn_network *network, const char *text)
{
    for (size_t i = 0; i < network->notes.count; i++)
        if (strcmp(network->notes.texts[i], text) == 0)
            return true;
    return false;
}

static grn_status write_notes(const grn_network *const *networks, size_t count, grn_network *merged,
                              grn_error **error)
{
    const grn_notes *first = &networks[0]->notes;
    for (size_t i = 0; i < first->count; i++) {
        size_t sharing = 1;
        while (sharing < count && has_note(networks[sharing], first->texts[i]))
            sharing++;
        if (sharing == count)
            GRN_CHECK(grn_notes_add(&merged->notes, first->texts[i], error));
    }
    if (merged->arc_count == 0)
        return grn_notes_format(&merged->notes, error,
                                "the network is empty: no arc is in half of the %zu draw%s", count,
                                grn_plural(count));
    return grn_notes_format(&merged->notes, error,
                            "an arc's weight is the share of %zu draw%s that called it", count,
                            grn_plural(count));
}

grn_status grn_bootstrap_merge(const grn_network *const *networks, size_t network_count,
                               const grn_options *options, grn_network **merged, grn_error **error)
{
    GRN_OUTPUT(merged);
    GRN_REQUIRE(networks != nullptr && network_count > 0 && network_count <= UINT32_MAX);
    for (size_t i = 0; i < network_count; i++)
        GRN_REQUIRE(networks[i] != nullptr);

    grn_status status = GRN_OK;
    grn_network *made = nullptr;
    ballot box = {};
    const size_t top = (size_t)grn_options_number(options, "top", 0);
    const bool ranks = top > 0 || grn_options_number(options, "all", 0) > 0;
    GRN_TRY(grn_names_new(&box.genes, error));
    for (size_t i = 0; i < network_count; i++)
        GRN_TRY(collect_votes(&box, networks[i], i, error));
    grn_job job;
    grn_job_init(&job, options, "ranking");
    GRN_TRY(grn_sort_in_job(box.votes, box.count, sizeof *box.votes, compare_votes, nullptr, &job,
                            error));
    GRN_TRY(grn_network_create(box.genes, &made, error));
    made->time_step = networks[0]->time_step;
    GRN_TRY(elect_all(&box, network_count, ranks ? 0 : CALLED_SUPPORT, made, error));
    if (!ranks)
        fold_reversals(made);
    GRN_TRY(grn_network_sort_in_job(made, &job, error));
    if (top > 0)
        made->arc_count = grn_min(made->arc_count, top);
    status = write_notes(networks, network_count, made, error);
cleanup:
    grn_release(box.genes);
    grn_free(box.votes);
    *merged = grn_keep_if_ok(made, status);
    return status;
}
