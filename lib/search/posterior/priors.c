/* The priors that targets learn from each other. Each is the targets' expected counts in the last
 * round, plus a few counts' worth of what was expected at the start. */
#include "search/posterior/posterior.h"

#include "core/memory.h"
#include "score/table.h"

#include <math.h>

constexpr double EXPECTED_PARENTS = 2;
constexpr double HIGHEST_DENSITY = 0.3;

/* What the start is worth: in arcs, and for variants and inputs in targets. */
constexpr double DENSITY_WORTH = 5;
constexpr double LAG_WORTH = 20;
constexpr double VARIANT_WORTH = 5;
constexpr double INPUT_WORTH = 30;
constexpr double ALL_INPUTS_WORTH = 1;
/* In arcs of one regulator. Among few regulators no hub can stand out far, so there it is at least
 * the last number over the square of their count. */
constexpr double LEAST_HUB_WORTH = 0.1;
constexpr double MOST_HUB_WORTH = 2;
constexpr double SMALL_HUB_WORTH = 200;

/* For a scorer that follows real time, a step is about one delay. Others start out equal. */
static double first_lag_share(const grn_posterior *posterior, size_t index)
{
    static const double SHARES[] = {0.15, 0.7, 0.12, 0.03};
    if (!(grn_scorer_flags(posterior->problem->table->scorer) & GRN_USES_TIMES))
        return 1;
    return SHARES[grn_min(posterior->problem->min_lag + index, GRN_LENGTH(SHARES) - 1)];
}

static double first_density(const grn_problem *problem)
{
    return fmin(EXPECTED_PARENTS / (double)grn_max(problem->regulator_count, 1), HIGHEST_DENSITY);
}

/* From counts to the logs of their shares. */
static void take_log_shares(double *counts, size_t length)
{
    double sum = 0;
    for (size_t i = 0; i < length; i++)
        sum += counts[i];
    for (size_t i = 0; i < length; i++)
        counts[i] = log(counts[i] / sum);
}

static double log_odds_of(double probability)
{
    return log(probability / (1 - probability));
}

static double first_input_share(const grn_posterior *posterior, size_t input)
{
    const double log_odds = grn_score_table_input_log_odds(posterior->problem->table, input);
    return fmin(fmax(1 / (1 + exp(-log_odds)), 1e-9), 1 - 1e-9);
}

/* Sets the priors to the counts of the start. */
static void start_counts(const grn_posterior *posterior)
{
    const grn_priors *priors = &posterior->priors;
    double lag_sum = 0;
    for (size_t i = 0; i < posterior->lag_count; i++)
        lag_sum += first_lag_share(posterior, i);
    for (size_t i = 0; i < posterior->lag_count; i++)
        priors->lags[i] = LAG_WORTH * first_lag_share(posterior, i) / lag_sum;
    for (size_t i = 0; i < posterior->variant_count; i++)
        priors->variants[i] = VARIANT_WORTH / (double)posterior->variant_count;
    for (size_t i = 0; i < posterior->input_count; i++)
        priors->inputs[i] = 0;
    for (size_t i = 0; i < posterior->problem->regulator_count; i++)
        priors->out_degrees[i] = 0;
}

/* An input's share is drawn towards what the scorer said, scaled by how all inputs have fared. */
static void finish_inputs(const grn_posterior *posterior, double targets)
{
    double *inputs = posterior->priors.inputs, found = ALL_INPUTS_WORTH,
           expected = ALL_INPUTS_WORTH;
    for (size_t i = 0; i < posterior->input_count; i++) {
        found += inputs[i];
        expected += targets * first_input_share(posterior, i);
    }
    for (size_t i = 0; i < posterior->input_count; i++) {
        const double first = first_input_share(posterior, i);
        const double pooled = fmin(first * found / expected, (1 + first) / 2);
        inputs[i] = log_odds_of((inputs[i] + INPUT_WORTH * pooled) / (targets + INPUT_WORTH)) -
                    log_odds_of(first);
    }
}

/* From the counts of this many targets, with this many arcs, to priors. */
static void finish_counts(const grn_posterior *posterior, double targets, double arcs)
{
    const grn_priors *priors = &posterior->priors;
    const double pairs = targets * (double)posterior->problem->regulator_count;
    const double density =
        (arcs + DENSITY_WORTH) / (pairs + DENSITY_WORTH / first_density(posterior->problem));
    *priors->density = fmin(density, HIGHEST_DENSITY);
    take_log_shares(priors->lags, posterior->lag_count);
    take_log_shares(priors->variants, posterior->variant_count);
    finish_inputs(posterior, targets);
}

void grn_posterior_start_priors(grn_posterior *posterior)
{
    grn_priors *priors = &posterior->priors;
    priors->density = posterior->prior_block;
    priors->hub_worth = priors->density + 1;
    priors->out_degrees = priors->hub_worth + 1;
    priors->lags = priors->out_degrees + posterior->problem->regulator_count;
    priors->variants = priors->lags + posterior->lag_count;
    priors->inputs = priors->variants + posterior->variant_count;
    *priors->hub_worth = LEAST_HUB_WORTH;
    start_counts(posterior);
    finish_counts(posterior, 0, 0);
}

/* `arc_pairs` counts the ordered pairs of arcs with one source. Its excess over what equal
 * regulators would give tells how far hubs stand out, and so how little the start is worth. */
static double find_hub_worth(double regulators, double arcs, double arc_pairs)
{
    const double excess = arcs > 0 ? regulators * arc_pairs / (arcs * arcs) - 1 : 0;
    return excess > 0 ? fmin(fmax(0.5 / (excess * excess), LEAST_HUB_WORTH), MOST_HUB_WORTH)
                      : MOST_HUB_WORTH;
}

static void add_shares(double *counts, const float *shares, size_t length)
{
    for (size_t i = 0; i < length; i++)
        counts[i] += shares[i];
}

void grn_posterior_learn_priors(grn_posterior *posterior)
{
    const grn_problem *problem = posterior->problem;
    const grn_priors *priors = &posterior->priors;
    start_counts(posterior);
    double unlisted = 0, arcs = 0, arc_pairs = 0;
    for (size_t index = 0; index < problem->target_count; index++) {
        const grn_record record = grn_posterior_record(posterior, index);
        add_shares(priors->lags, record.lags, posterior->lag_count);
        add_shares(priors->variants, record.variants, posterior->variant_count);
        add_shares(priors->inputs, record.inputs, posterior->input_count);
        for (size_t i = 0; i < record.head->belief_count; i++) {
            const double chance = record.beliefs[i].latest;
            priors->out_degrees[record.beliefs[i].candidate % problem->regulator_count] += chance;
            arc_pairs -= chance * chance;
        }
        unlisted += record.head->unlisted;
    }
    for (size_t i = 0; i < problem->regulator_count; i++) {
        arcs += priors->out_degrees[i] += unlisted / (double)problem->regulator_count;
        arc_pairs += priors->out_degrees[i] * priors->out_degrees[i];
    }
    *priors->hub_worth = find_hub_worth((double)problem->regulator_count, arcs, arc_pairs);
    finish_counts(posterior, (double)problem->target_count, arcs);
}

/* A regulator's log odds come from its other targets: those that it has, over all that it might. */
static void find_hub_odds(const grn_posterior *posterior, grn_record record, double *hub_odds)
{
    const grn_problem *problem = posterior->problem;
    const size_t regulators = problem->regulator_count;
    for (size_t i = 0; i < regulators; i++)
        hub_odds[i] = posterior->priors.out_degrees[i];
    for (size_t i = 0; regulators > 0 && i < record.head->belief_count; i++)
        hub_odds[record.beliefs[i].candidate % regulators] -= record.beliefs[i].latest;

    const double worth = fmax(*posterior->priors.hub_worth,
                              SMALL_HUB_WORTH / pow((double)grn_max(regulators, 1), 2));
    const double others = posterior->round > 0 ? (double)problem->target_count - 1 : 0;
    const double trials = others + worth / *posterior->priors.density;
    for (size_t i = 0; i < regulators; i++) {
        const double found = (hub_odds[i] > 0 ? hub_odds[i] : 0) + worth;
        hub_odds[i] = log(found / (trials - found > worth ? trials - found : worth));
    }
}

void grn_posterior_log_odds(const grn_posterior *posterior, size_t index, double *log_odds,
                            double *spare)
{
    const grn_problem *problem = posterior->problem;
    const grn_record record = grn_posterior_record(posterior, index);
    const size_t regulators = problem->regulator_count;
    for (size_t i = 0; i < problem->candidate_count; i++)
        log_odds[i] = 0;
    grn_problem_add_priors(problem, problem->targets[index], log_odds);
    find_hub_odds(posterior, record, spare);

    for (size_t lag = 0; lag < posterior->lag_count; lag++) {
        double *row = log_odds + lag * regulators;
        const double lag_share = posterior->priors.lags[lag], factor = posterior->factor;
        for (size_t i = 0; i < regulators; i++)
            row[i] = factor * row[i] + spare[i] + lag_share;
    }
    for (size_t i = 0; i < posterior->input_count; i++) {
        double *odds = &log_odds[posterior->gene_candidates + i];
        *odds = posterior->factor * *odds + posterior->priors.inputs[i];
    }
    for (size_t i = 0; i < record.head->belief_count; i++)
        if (record.beliefs[i].room < 1)
            log_odds[record.beliefs[i].candidate] += log((double)record.beliefs[i].room);
}
