#include "search/posterior/chain.h"

#include "core/logs.h"
#include "core/memory.h"

#include <math.h>

/* The choices for an empty slot. Weights are relative to e^shift. */
typedef struct choices {
    double shift, empty, total;
    double drawn; /* the sum of 1 / total over the draws so far */
} choices;

/* Fills chain->set, and returns its size. */
static size_t gather(const grn_chain *chain)
{
    const grn_parent *candidates = chain->posterior->problem->candidates;
    size_t count = chain->required.count;
    for (size_t i = 0; i < count; i++)
        chain->set[i] = chain->required.parents[i];
    for (size_t i = 0; i < chain->slot_count; i++)
        if (chain->slots[i] != GRN_EMPTY_SLOT)
            count = grn_set_with(chain->set, count, candidates[chain->slots[i]], chain->set);
    return count;
}

grn_status grn_chain_draw_variant(grn_chain *chain, grn_error **error)
{
    const grn_posterior *posterior = chain->posterior;
    double *scores = chain->variant_scores, *weights = chain->scores;
    GRN_CHECK(grn_score_worker_score_variants(chain->worker, chain->target, chain->set,
                                              gather(chain), scores, error));
    for (size_t i = 0; i < posterior->variant_count; i++)
        weights[i] = posterior->factor * scores[i] + posterior->priors.variants[i];
    size_t drawn = 0;
    if (grn_normalize_logs(weights, posterior->variant_count) > -INFINITY) {
        for (size_t i = 0; i < posterior->variant_count; i++)
            chain->variants[i] += weights[i];
        double rest = grn_random_uniform(&chain->random);
        while (drawn + 1 < posterior->variant_count && (rest -= weights[drawn]) >= 0)
            drawn++;
    }
    chain->variant = posterior->variant_count > 1 ? (int32_t)drawn : GRN_ALL_VARIANTS;
    chain->score = scores[drawn];
    return GRN_OK;
}

/* Scores chain->set as an addition, since that costs one variant and not all. */
static grn_status rescore(grn_chain *chain, size_t count, grn_error **error)
{
    double tolerance = 0;
    if (count > 0)
        return grn_score_worker_score_additions(chain->worker, chain->target, chain->variant,
                                                chain->set, count - 1, chain->set + count - 1, 1,
                                                &chain->score, &tolerance, error);
    if (!chain->knows_empty_scores)
        GRN_CHECK(grn_score_worker_score_variants(chain->worker, chain->target, chain->set, 0,
                                                  chain->empty_scores, error));
    chain->knows_empty_scores = true;
    chain->score = chain->empty_scores[chain->variant > 0 ? chain->variant : 0];
    return GRN_OK;
}

/* A source is a parent at one lag at most, and only inputs can join a full set. */
static void rule_out(const grn_chain *chain, const grn_roster *roster, size_t count)
{
    const grn_problem *problem = chain->posterior->problem;
    const size_t first_input = roster->count - chain->posterior->input_count;
    size_t genes = 0;
    for (size_t i = 0; i < count; i++) {
        const size_t source = grn_source_of(chain->set[i]);
        if (source >= problem->gene_count) {
            chain->scores[first_input + source - problem->gene_count] = -INFINITY;
            continue;
        }
        genes++;
        for (size_t at = roster->places[problem->regulator_ranks[source]]; at < first_input;
             at += roster->width)
            chain->scores[at] = -INFINITY;
    }
    for (size_t at = 0; genes >= problem->max_parents && at < first_input; at++)
        chain->scores[at] = -INFINITY;
}

static size_t count_empty(const grn_chain *chain)
{
    size_t count = 0;
    for (size_t i = 0; i < chain->slot_count; i++)
        count += chain->slots[i] == GRN_EMPTY_SLOT;
    return count;
}

/* Weighs the additions to the parents in the slots. `is_scored` says that chain->score is theirs.
 */
static grn_status weigh_choices(grn_chain *chain, const grn_roster *roster, bool is_scored,
                                choices *found, grn_error **error)
{
    const size_t count = gather(chain);
    double tolerance = 0;
    GRN_CHECK(grn_score_worker_score_additions(chain->worker, chain->target, chain->variant,
                                               chain->set, count, roster->parents, roster->count,
                                               chain->scores, &tolerance, error));
    if (!is_scored)
        GRN_CHECK(rescore(chain, count, error));
    rule_out(chain, roster, count);

    const double factor = chain->posterior->factor, own = factor * chain->score;
    *found = (choices){.shift = own};
    const double sum = chain->kernels->weigh(chain->scores, roster->log_odds, roster->count, factor,
                                             &found->shift, chain->weights);
    found->empty = (double)count_empty(chain) * (own < found->shift ? exp(own - found->shift) : 1);
    found->total = sum + found->empty;
    return GRN_OK;
}

static uint32_t candidate_at(const grn_chain *chain, const grn_roster *roster, size_t at)
{
    const grn_posterior *posterior = chain->posterior;
    const size_t first_input = roster->count - posterior->input_count;
    if (at >= first_input)
        return (uint32_t)(posterior->gene_candidates + at - first_input);
    return (uint32_t)(at / roster->width * posterior->problem->regulator_count) +
           roster->regulators[at % roster->width];
}

static void draw_slot(grn_chain *chain, const grn_roster *roster, choices *open, size_t slot)
{
    open->drawn += 1 / open->total;
    double rest = grn_random_uniform(&chain->random) * open->total - open->empty;
    size_t drawn = SIZE_MAX;
    for (size_t at = 0; rest >= 0 && at < roster->count; at++) {
        drawn = chain->weights[at] > 0 ? at : drawn;
        rest -= chain->weights[at];
    }
    if (drawn == SIZE_MAX)
        return;
    chain->slots[slot] = candidate_at(chain, roster, drawn);
    chain->score = chain->scores[drawn];
}

grn_status grn_chain_sweep(grn_chain *chain, grn_roster *roster, grn_error **error)
{
    for (size_t slot = 0; slot < chain->slot_count;) {
        const bool was_empty = chain->slots[slot] == GRN_EMPTY_SLOT;
        chain->slots[slot] = GRN_EMPTY_SLOT;
        choices open;
        GRN_CHECK(weigh_choices(chain, roster, was_empty, &open, error));
        /* Slots that stay empty, and the empty ones after them, have the same choices. */
        do
            draw_slot(chain, roster, &open, slot++);
        while (slot < chain->slot_count && chain->slots[slot - 1] == GRN_EMPTY_SLOT &&
               chain->slots[slot] == GRN_EMPTY_SLOT);
        chain->kernels->accumulate(roster->sums, chain->weights, roster->count, (float)open.drawn);
    }
    return GRN_OK;
}

grn_status grn_chain_look(grn_chain *chain, grn_roster *roster, grn_error **error)
{
    const double empty = (double)count_empty(chain);
    choices open;
    if (empty > 0) {
        GRN_CHECK(weigh_choices(chain, roster, true, &open, error));
        chain->kernels->accumulate(roster->sums, chain->weights, roster->count,
                                   (float)(empty / open.total));
    }
    const double score = chain->score;
    for (size_t slot = 0; slot < chain->slot_count; slot++) {
        const uint32_t occupant = chain->slots[slot];
        if (occupant == GRN_EMPTY_SLOT)
            continue;
        chain->slots[slot] = GRN_EMPTY_SLOT;
        GRN_CHECK(weigh_choices(chain, roster, false, &open, error));
        chain->kernels->accumulate(roster->sums, chain->weights, roster->count,
                                   (float)(1 / open.total));
        chain->slots[slot] = occupant;
    }
    chain->score = score;
    return GRN_OK;
}

/* Whether a candidate could join the parents in the slots. */
static bool can_join(const grn_chain *chain, grn_parent parent)
{
    const grn_problem *problem = chain->posterior->problem;
    const size_t count = gather(chain);
    size_t genes = grn_source_of(parent) < problem->gene_count;
    for (size_t i = 0; i < count; i++) {
        if (grn_source_of(chain->set[i]) == grn_source_of(parent))
            return false;
        genes += grn_source_of(chain->set[i]) < problem->gene_count;
    }
    return genes <= problem->max_parents;
}

/* The random share is a function of the key alone, and so does not depend on the chain's state. */
static bool is_in_share(uint64_t key, uint32_t candidate, double share)
{
    grn_random random = grn_random_stream(key, candidate);
    return candidate == GRN_EMPTY_SLOT || grn_random_uniform(&random) < share;
}

/* Draws one slot with another summed out. Adding Gumbel noise to log weights and taking the largest
 * is a draw from the weights. */
static grn_status draw_first(grn_chain *chain, const grn_roster *roster, size_t slot, uint64_t key,
                             double share, grn_error **error)
{
    const double empty_slots = (double)count_empty(chain);
    double best = -INFINITY;
    uint32_t drawn = GRN_EMPTY_SLOT;
    for (size_t at = 0; at <= roster->count; at++) {
        const bool is_empty = at == roster->count;
        const uint32_t candidate = is_empty ? GRN_EMPTY_SLOT : candidate_at(chain, roster, at);
        chain->slots[slot] = GRN_EMPTY_SLOT;
        if (!is_empty &&
            (roster->log_odds[at] == -INFINITY || !is_in_share(key, candidate, share) ||
             !can_join(chain, roster->parents[at])))
            continue;
        chain->slots[slot] = candidate;
        choices open;
        GRN_CHECK(weigh_choices(chain, roster, false, &open, error));
        /* An empty first slot leaves the sets one smaller, with that many more arrangements. */
        const double own = is_empty ? log(empty_slots - 1) : roster->log_odds[at];
        const double noise = -log(-log(grn_random_uniform(&chain->random)));
        if (open.shift + log(open.total) + own + noise > best) {
            best = open.shift + log(open.total) + own + noise;
            drawn = candidate;
        }
    }
    chain->slots[slot] = drawn;
    return GRN_OK;
}

grn_status grn_chain_draw_pair(grn_chain *chain, grn_roster *roster, double share,
                               grn_error **error)
{
    if (chain->slot_count < 2)
        return GRN_OK;
    const size_t first = grn_random_below(&chain->random, chain->slot_count);
    const size_t second =
        (first + 1 + grn_random_below(&chain->random, chain->slot_count - 1)) % chain->slot_count;
    const uint64_t key = grn_random_bits(&chain->random);
    if (!is_in_share(key, chain->slots[first], share))
        return GRN_OK;
    chain->slots[first] = chain->slots[second] = GRN_EMPTY_SLOT;
    GRN_CHECK(draw_first(chain, roster, first, key, share, error));
    choices open;
    GRN_CHECK(weigh_choices(chain, roster, false, &open, error));
    draw_slot(chain, roster, &open, second);
    return GRN_OK;
}
