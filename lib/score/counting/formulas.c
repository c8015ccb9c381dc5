/* CCIT, MIT, BIC, BDeu and K2. Scores are in nats; r is a gene's number of levels, and q the
 * product of the parents' r. */
#include "core/chi_square.h"
#include "core/random.h"
#include "score/counting/formula.h"

#include <math.h>
#include <string.h>

#define ALPHA_OPTION(default_value)                                                                \
    {                                                                                              \
        .name = "alpha",                                                                           \
        .type = GRN_OPTION_REAL,                                                                   \
        .fallback = (default_value),                                                               \
        .minimum = 1e-12,                                                                          \
        .maximum = 1 - 1e-12,                                                                      \
        .help = "confidence level of each independence test; higher gives fewer arcs",             \
    }

static const grn_option CCIT_ALPHA = ALPHA_OPTION("0.9");
static const grn_option MIT_ALPHA = ALPHA_OPTION("0.999");

static const grn_option ESS = {
    .name = "ess",
    .type = GRN_OPTION_REAL,
    .fallback = "1",
    .minimum = 1e-6,
    .maximum = 1e6,
    .help = "equivalent sample size of the prior; higher gives more arcs",
};

static double quantile(grn_shape *shape, double degrees)
{
    uint64_t bits = 0;
    memcpy(&bits, &degrees, sizeof bits);
    const size_t slot = grn_mix(bits) % GRN_REMEMBERED_QUANTILES;
    if (shape->quantile_degrees[slot] != degrees) {
        shape->quantile_degrees[slot] = degrees;
        shape->quantiles[slot] = grn_chi_square_quantile(shape->parameter, degrees);
    }
    return shape->quantiles[slot];
}

/* 2N I(target; parents), less one chi-square test per parent given those before it. With
 * `within_lags`, a test is conditioned only on parents of the same lag. */
static grn_form test_form(grn_shape *shape, bool within_lags)
{
    double penalty = 0;
    for (size_t i = 0; i < shape->parent_count; i++) {
        const grn_parent_shape *parent = &shape->parents[i];
        double degrees = (double)((shape->level_count - 1) * (parent->level_count - 1));
        for (size_t before = 0; before < i; before++)
            if (!within_lags || shape->parents[before].lag == parent->lag)
                degrees *= (double)shape->parents[before].level_count;
        penalty += quantile(shape, degrees);
    }
    return (grn_form){.scale = 2, .offset = -2 * shape->marginal_sum - penalty};
}

static grn_form ccit_form(grn_shape *shape)
{
    return test_form(shape, true);
}

static grn_form mit_form(grn_shape *shape)
{
    return test_form(shape, false);
}

double grn_shape_configuration_count(const grn_shape *shape)
{
    constexpr double CAP = 1e280;
    double count = 1;
    for (size_t i = 0; i < shape->parent_count && count < CAP; i++)
        count *= (double)shape->parents[i].level_count;
    return count;
}

/* -N H(target | parents) - (ln N / 2) q (r - 1) */
static grn_form bic_form(grn_shape *shape)
{
    const double cost = shape->row_count > 0 ? log((double)shape->row_count) / 2 : 0;
    const double parameters =
        grn_shape_configuration_count(shape) * (double)(shape->level_count - 1);
    return (grn_form){.scale = 1, .offset = -cost * parameters};
}

static grn_form bdeu_form(grn_shape *shape)
{
    const double group = shape->parameter / grn_shape_configuration_count(shape);
    return (grn_form){.weights = {group / (double)shape->level_count, group}, .scale = 1};
}

/* However the rows are split further, the first of each cell has a probability of at most 1 / r. */
static grn_status bdeu_best_sum(grn_tally *tally, const grn_shape *shape, grn_weights, double *sum,
                                grn_error **)
{
    *sum = -(double)tally->cells.cell_count * log((double)shape->level_count);
    return GRN_OK;
}

static grn_weights bdeu_marginal_weights(const grn_shape *shape)
{
    return (grn_weights){shape->parameter / (double)shape->level_count, shape->parameter};
}

/* What BDeu gains on no parents over the same rows, which makes different lags comparable. */
static grn_form one_lag_form(grn_shape *shape)
{
    grn_form form = bdeu_form(shape);
    form.offset = -shape->marginal_sum;
    for (size_t i = 1; i < shape->parent_count; i++)
        if (shape->parents[i].lag != shape->parents[0].lag)
            form.offset = -INFINITY;
    return form;
}

static grn_form k2_form(grn_shape *shape)
{
    return (grn_form){.weights = {1, (double)shape->level_count}, .scale = 1};
}

static grn_status k2_best_sum(grn_tally *tally, const grn_shape *, grn_weights weights, double *sum,
                              grn_error **error)
{
    return grn_tally_pure_sum(tally, weights, sum, error);
}

static const grn_component CCIT = {
    .kind = "scorer",
    .name = "ccit",
    .help = "joint mutual information, less chi-square tests summed within each lag",
    .options = GRN_OPTIONS(&CCIT_ALPHA),
    .create = grn_counting_scorer_create,
    .details = &(const grn_formula){ccit_form, &CCIT_ALPHA, 0.5, .is_relative = true,
                                    .has_own_window = true},
};

static const grn_component MIT = {
    .kind = "scorer",
    .name = "mit",
    .help = "joint mutual information, less a chi-square test per parent",
    .options = GRN_OPTIONS(&MIT_ALPHA),
    .create = grn_counting_scorer_create,
    .details = &(const grn_formula){mit_form, &MIT_ALPHA, 0.5, .is_relative = true},
};

static const grn_component MIT_SPLIT = {
    .kind = "scorer",
    .name = "mit-split",
    .help = "mit of the instantaneous parents plus mit of the delayed ones",
    .options = GRN_OPTIONS(&MIT_ALPHA),
    .create = grn_counting_scorer_create,
    .details = &(const grn_formula){mit_form, &MIT_ALPHA, 0.5, .is_relative = true, .splits = true},
};

static const grn_component BIC = {
    .kind = "scorer",
    .name = "bic",
    .help = "log likelihood, less half of ln N per parameter",
    .create = grn_counting_scorer_create,
    .details = &(const grn_formula){bic_form, .log_probability_factor = 1},
};

static const grn_component BDEU = {
    .kind = "scorer",
    .name = "bdeu",
    .help = "log marginal likelihood under a uniform Dirichlet prior",
    .options = GRN_OPTIONS(&ESS),
    .create = grn_counting_scorer_create,
    .details = &(const grn_formula){bdeu_form, &ESS, 1, .best_sum = bdeu_best_sum},
};

static const grn_component BDEU_ONE_LAG = {
    .kind = "scorer",
    .name = "bdeu-one-lag",
    .help = "the gain in bdeu from parents that all have the same lag",
    .options = GRN_OPTIONS(&ESS),
    .create = grn_counting_scorer_create,
    .details =
        &(const grn_formula){one_lag_form, &ESS, 1, .is_relative = true, .has_own_window = true,
                             .has_one_lag = true, .marginal_weights = bdeu_marginal_weights,
                             .best_sum = bdeu_best_sum},
};

static const grn_component K2 = {
    .kind = "scorer",
    .name = "k2",
    .help = "log marginal likelihood with one pseudocount per cell",
    .create = grn_counting_scorer_create,
    .details = &(const grn_formula){k2_form, .log_probability_factor = 1, .best_sum = k2_best_sum},
};

grn_family grn_counting_scorers = {&CCIT, &MIT,          &MIT_SPLIT, &BIC,
                                   &BDEU, &BDEU_ONE_LAG, &K2,        nullptr};
