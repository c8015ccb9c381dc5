/* A round for one target: now and then a sweep over all candidates, and several over a shortlist.
 *
 * The shortlist has each regulator with a chance that grows with its probability, and divides its
 * prior odds by that chance. So the few unlikely regulators that are drawn stand for all the
 * others, and a target with hundreds of equally good regulators does not settle on a dozen. */
#include "search/posterior/sampler.h"

#include "core/memory.h"
#include "core/order.h"
#include "score/table.h"
#include "search/posterior/chain.h"

#include <math.h>
#include <string.h>

/* A regulator's chance of the shortlist is this many times its probability. */
constexpr double SHORTLIST_BOOST = 30;

/* The pairs of candidates that a round may score for one target. */
constexpr double PAIR_BUDGET = 1 << 16;

enum { ALWAYS_LISTED = 16, ROUNDS_PER_FULL_SWEEP = 4, SWEEPS_PER_VARIANT_DRAW = 4, PAIR_DRAWS = 2 };

/* Among more candidates than this, the chain moves only within the shortlist. */
enum { MOST_SWEPT = 2048 };

struct grn_sampler {
    grn_chain chain;
    grn_roster all, few;
    double *chances;   /* per regulator */
    float *totals;     /* per candidate */
    double *standings; /* per candidate, for finding the likeliest */
    grn_belief *beliefs;
};

static grn_status allocate_roster(grn_roster *roster, const grn_problem *problem, grn_error **error)
{
    const size_t room = problem->candidate_count + GRN_WEIGHT_BLOCK;
    GRN_CHECK(GRN_ALLOCATE(roster->regulators, problem->regulator_count, error));
    GRN_CHECK(GRN_ALLOCATE(roster->places, problem->regulator_count, error));
    GRN_CHECK(GRN_ALLOCATE(roster->parents, room, error));
    GRN_CHECK(GRN_ALLOCATE(roster->log_odds, room, error));
    return GRN_ALLOCATE(roster->sums, room, error);
}

static void clear_roster(grn_roster *roster)
{
    grn_free(roster->regulators);
    grn_free(roster->places);
    grn_free(roster->parents);
    grn_free(roster->log_odds);
    grn_free(roster->sums);
}

static grn_status allocate_chain(grn_chain *chain, grn_error **error)
{
    const grn_posterior *posterior = chain->posterior;
    const size_t room = posterior->problem->candidate_count + GRN_WEIGHT_BLOCK;
    grn_simd simd = GRN_SIMD_SCALAR;
    GRN_CHECK(grn_simd_choose(&simd, error));
    chain->kernels = GRN_PICK_KERNEL(grn_weights, simd);
    GRN_CHECK(GRN_ALLOCATE(chain->slots, posterior->slot_count, error));
    GRN_CHECK(GRN_ALLOCATE(chain->set, posterior->slot_count, error));
    GRN_CHECK(GRN_ALLOCATE(chain->variants, posterior->variant_count, error));
    GRN_CHECK(GRN_ALLOCATE(chain->variant_scores, posterior->variant_count, error));
    GRN_CHECK(GRN_ALLOCATE(chain->empty_scores, posterior->variant_count, error));
    GRN_CHECK(GRN_ALLOCATE(chain->scores, grn_max(room, posterior->variant_count), error));
    return GRN_ALLOCATE(chain->weights, room, error);
}

grn_status grn_sampler_new(const grn_posterior *posterior, grn_score_worker *worker,
                           grn_sampler **result, grn_error **error)
{
    const grn_problem *problem = posterior->problem;
    GRN_CHECK(GRN_ALLOCATE(*result, 1, error));
    grn_sampler *sampler = *result;
    sampler->chain = (grn_chain){posterior, .worker = worker};
    GRN_CHECK(allocate_chain(&sampler->chain, error));
    GRN_CHECK(allocate_roster(&sampler->all, problem, error));
    GRN_CHECK(allocate_roster(&sampler->few, problem, error));
    GRN_CHECK(GRN_ALLOCATE(sampler->chances, problem->regulator_count, error));
    GRN_CHECK(GRN_ALLOCATE(sampler->totals, problem->candidate_count, error));
    GRN_CHECK(GRN_ALLOCATE(sampler->standings, problem->candidate_count, error));
    GRN_CHECK(GRN_ALLOCATE(sampler->beliefs, posterior->belief_room, error));

    grn_roster *all = &sampler->all;
    all->width = problem->regulator_count;
    all->count = problem->candidate_count;
    memcpy(all->parents, problem->candidates, all->count * sizeof *all->parents);
    for (uint32_t rank = 0; rank < all->width; rank++)
        all->regulators[rank] = all->places[rank] = rank;
    return GRN_OK;
}

void grn_sampler_free(grn_sampler *sampler)
{
    if (sampler == nullptr)
        return;
    const grn_chain *chain = &sampler->chain;
    void *const arrays[] = {chain->slots,          chain->set,          chain->variants,
                            chain->variant_scores, chain->empty_scores, chain->scores,
                            chain->weights,        sampler->chances,    sampler->totals,
                            sampler->standings,    sampler->beliefs};
    for (size_t i = 0; i < GRN_LENGTH(arrays); i++)
        grn_free(arrays[i]);
    clear_roster(&sampler->all);
    clear_roster(&sampler->few);
    grn_free(sampler);
}

static void start_chain(grn_sampler *sampler, size_t index)
{
    grn_chain *chain = &sampler->chain;
    const grn_posterior *posterior = chain->posterior;
    const grn_problem *problem = posterior->problem;
    chain->target = problem->targets[index];
    chain->random =
        grn_random_stream(problem->seed, posterior->round * problem->target_count + index);
    chain->required = grn_problem_required_set(problem, chain->target);
    chain->slot_count = posterior->slot_count - chain->required.count;
    chain->knows_empty_scores = false;
    memcpy(chain->slots, grn_posterior_record(posterior, index).slots,
           posterior->slot_count * sizeof *chain->slots);
    memset(chain->variants, 0, posterior->variant_count * sizeof *chain->variants);
    memset(sampler->all.sums, 0, (problem->candidate_count + GRN_WEIGHT_BLOCK) * sizeof(float));
    grn_posterior_log_odds(posterior, index, sampler->all.log_odds, sampler->chances);
}

/* The first rounds find the parents; later ones look again only now and then. */
static bool sweeps_all(const grn_posterior *posterior)
{
    return posterior->round < 2 || posterior->round % ROUNDS_PER_FULL_SWEEP == 1;
}

/* Stands in for a sweep over all candidates. */
static void recall_estimates(const grn_sampler *sampler, grn_record record)
{
    const size_t count = sampler->chain.posterior->gene_candidates;
    const float rest = record.head->unlisted / (float)grn_max(count - record.head->belief_count, 1);
    for (size_t i = 0; i < count; i++)
        sampler->all.sums[i] = rest;
    for (size_t i = 0; i < record.head->belief_count; i++)
        sampler->all.sums[record.beliefs[i].candidate] = record.beliefs[i].latest;
}

/* Sums each regulator's probability over its lags, into `chances`. */
static void sum_lags(const grn_sampler *sampler)
{
    const size_t width = sampler->all.width;
    memset(sampler->chances, 0, width * sizeof *sampler->chances);
    for (size_t lag = 0; lag < sampler->chain.posterior->lag_count; lag++)
        for (size_t rank = 0; rank < width; rank++)
            sampler->chances[rank] += sampler->all.sums[lag * width + rank];
}

static void choose_regulators(grn_sampler *sampler)
{
    grn_chain *chain = &sampler->chain;
    const grn_problem *problem = chain->posterior->problem;
    grn_roster *few = &sampler->few;
    const size_t width = sampler->all.width;
    sum_lags(sampler);
    memset(few->places, 0, width * sizeof *few->places);
    for (size_t i = 0; i < chain->slot_count; i++)
        if (chain->slots[i] < chain->posterior->gene_candidates)
            few->places[chain->slots[i] % width] = 1;
    for (size_t i = 0; i < chain->required.count; i++)
        few->places[problem->regulator_ranks[grn_source_of(chain->required.parents[i])]] = 1;

    few->width = 0;
    for (uint32_t rank = 0; rank < width; rank++) {
        double *chance = &sampler->chances[rank];
        *chance = width > ALWAYS_LISTED ? SHORTLIST_BOOST * *chance + 1e-12 : 1;
        if (few->places[rank] > 0 || grn_random_uniform(&chain->random) < *chance) {
            few->places[rank] = (uint32_t)few->width;
            few->regulators[few->width++] = rank;
        }
    }
}

static void make_shortlist(grn_sampler *sampler)
{
    const grn_posterior *posterior = sampler->chain.posterior;
    const grn_roster *all = &sampler->all;
    grn_roster *few = &sampler->few;
    choose_regulators(sampler);
    for (size_t i = 0; i < few->width; i++) {
        const size_t rank = few->regulators[i];
        const double stands_for = sampler->chances[rank] < 1 ? -log(sampler->chances[rank]) : 0;
        for (size_t lag = 0; lag < posterior->lag_count; lag++) {
            few->parents[lag * few->width + i] = all->parents[lag * all->width + rank];
            few->log_odds[lag * few->width + i] =
                all->log_odds[lag * all->width + rank] + stands_for;
        }
    }
    few->count = few->width * posterior->lag_count;
    for (size_t at = posterior->gene_candidates; at < all->count; at++) {
        few->parents[few->count] = all->parents[at];
        few->log_odds[few->count++] = all->log_odds[at];
    }
    memset(few->sums, 0, (few->count + GRN_WEIGHT_BLOCK) * sizeof *few->sums);
}

/* Leaves the round's probabilities in all.sums. Only the candidates that were sure of the shortlist
 * learn from it. */
static void pool_estimates(grn_sampler *sampler)
{
    const grn_posterior *posterior = sampler->chain.posterior;
    const grn_roster *few = &sampler->few, *all = &sampler->all;
    const float own = sweeps_all(posterior) ? 1 : 0, share = 1 / ((float)posterior->sweeps + own);
    const size_t first_input = few->count - posterior->input_count;
    for (size_t i = 0; i < few->width; i++) {
        const size_t rank = few->regulators[i];
        float *sums = all->sums + rank, total = 0;
        for (size_t lag = 0; sampler->chances[rank] >= 1 && lag < posterior->lag_count; lag++)
            total += sums[lag * all->width] =
                share * (own * sums[lag * all->width] + few->sums[lag * few->width + i]);
        /* A parent that changes slots during a sweep is counted twice. */
        for (size_t lag = 0; total > 1 && lag < posterior->lag_count; lag++)
            sums[lag * all->width] /= total;
    }
    for (size_t i = 0; i < posterior->input_count; i++) {
        float *sum = &all->sums[posterior->gene_candidates + i];
        *sum = fminf(share * (*sum + few->sums[first_input + i]), 1);
    }
    for (size_t i = 0; i < sampler->chain.required.count; i++)
        all->sums[grn_problem_rank(posterior->problem, sampler->chain.required.parents[i])] = 1;
}

/* The standing that a candidate must exceed to keep a belief. */
static double find_cutoff(const grn_sampler *sampler)
{
    const grn_posterior *posterior = sampler->chain.posterior;
    const size_t count = posterior->gene_candidates, room = posterior->belief_room;
    if (count <= room)
        return 0;
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += sampler->totals[i] + sampler->all.sums[i];
    const double least = sum / (double)(8 * room);
    size_t listed = 0;
    for (size_t i = 0; i < count; i++) {
        sampler->standings[listed] = sampler->totals[i] + sampler->all.sums[i];
        listed += sampler->standings[listed] > least;
    }
    return listed > room ? grn_select_real(sampler->standings, listed, listed - room - 1) : least;
}

static void write_beliefs(const grn_sampler *sampler, grn_record record)
{
    const grn_posterior *posterior = sampler->chain.posterior;
    const float *latest = sampler->all.sums;
    const float share = posterior->round < posterior->burn_in
                            ? 0
                            : 1 / (float)(posterior->round_count - posterior->burn_in);
    for (size_t i = 0; i < posterior->gene_candidates; i++)
        sampler->totals[i] = share * latest[i];
    for (size_t i = 0; i < record.head->belief_count; i++)
        sampler->totals[record.beliefs[i].candidate] += record.beliefs[i].total;

    const double cutoff = find_cutoff(sampler);
    uint32_t count = 0;
    double unlisted = 0;
    for (uint32_t i = 0, old = 0; i < posterior->gene_candidates; i++) {
        const bool had_one = old < record.head->belief_count && record.beliefs[old].candidate == i;
        const float room = had_one ? record.beliefs[old++].room : 1;
        if (sampler->totals[i] + latest[i] > cutoff)
            sampler->beliefs[count++] = (grn_belief){i, latest[i], sampler->totals[i], room};
        else
            unlisted += latest[i];
    }
    memcpy(record.beliefs, sampler->beliefs, count * sizeof *record.beliefs);
    *record.head = (grn_record_head){(uint32_t)posterior->round + 1, count, (float)unlisted};
}

static void write_record(const grn_sampler *sampler, grn_record record, size_t variant_draws)
{
    const grn_chain *chain = &sampler->chain;
    const grn_posterior *posterior = chain->posterior;
    const grn_roster *all = &sampler->all;
    memcpy(record.slots, chain->slots, posterior->slot_count * sizeof *record.slots);
    memcpy(record.inputs, all->sums + posterior->gene_candidates,
           posterior->input_count * sizeof *record.inputs);
    for (size_t i = 0; i < posterior->variant_count; i++)
        record.variants[i] = (float)(chain->variants[i] / (double)variant_draws);
    for (size_t lag = 0; lag < posterior->lag_count; lag++) {
        double sum = 0;
        for (size_t rank = 0; rank < all->width; rank++)
            sum += all->sums[lag * all->width + rank];
        record.lags[lag] = (float)sum;
    }
    write_beliefs(sampler, record);
}

/* Levels can depend on two parents and on neither alone, as in an exclusive or. */
static grn_status draw_pairs(grn_sampler *sampler, grn_error **error)
{
    const grn_problem *problem = sampler->chain.posterior->problem;
    if (!(grn_scorer_flags(problem->table->scorer) & GRN_NEEDS_LEVELS))
        return GRN_OK;
    const double share = PAIR_BUDGET / pow((double)problem->candidate_count, 2);
    for (size_t i = 0; i < PAIR_DRAWS; i++)
        GRN_CHECK(grn_chain_draw_pair(&sampler->chain, &sampler->all, share, error));
    return GRN_OK;
}

grn_status grn_sampler_run(grn_sampler *sampler, size_t index, grn_error **error)
{
    grn_chain *chain = &sampler->chain;
    const grn_posterior *posterior = chain->posterior;
    const grn_record record = grn_posterior_record(posterior, index);
    if (record.head->rounds_done > posterior->round)
        return GRN_OK;
    if (record.head->rounds_done < posterior->round)
        return GRN_FAIL(error, GRN_ERROR_ARGUMENT, "target number %zu was not loaded for round %zu",
                        index, posterior->round + 1);
    start_chain(sampler, index);
    GRN_CHECK(grn_chain_draw_variant(chain, error));
    if (sweeps_all(posterior)) {
        GRN_CHECK(draw_pairs(sampler, error));
        GRN_CHECK(sampler->all.count > MOST_SWEPT ? grn_chain_look(chain, &sampler->all, error)
                                                  : grn_chain_sweep(chain, &sampler->all, error));
    } else {
        recall_estimates(sampler, record);
    }

    make_shortlist(sampler);
    size_t variant_draws = 1;
    for (size_t sweep = 0; sweep < posterior->sweeps; sweep++) {
        if (sweep % SWEEPS_PER_VARIANT_DRAW == SWEEPS_PER_VARIANT_DRAW - 1 &&
            posterior->variant_count > 1) {
            GRN_CHECK(grn_chain_draw_variant(chain, error));
            variant_draws++;
        }
        GRN_CHECK(grn_chain_sweep(chain, &sampler->few, error));
    }
    pool_estimates(sampler);
    write_record(sampler, record, variant_draws);
    return GRN_OK;
}
