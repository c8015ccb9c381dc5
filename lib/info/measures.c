/* The list of measures. */
#include "info/measures.h"

#include "data/gene_list.h"
#include "info/matrix.h"

const grn_option grn_measure_option = {
    .name = "measure",
    .type = GRN_OPTION_PART,
    .fallback = "mi",
    .choices = "measure",
    .help = "what to measure of each pair",
};

const grn_option grn_given_option = {
    .name = "given",
    .type = GRN_OPTION_GENES,
    .help = "genes to condition on; without any, the third gene that leaves the least",
};

const grn_option grn_third_lag_option = {
    .name = "third-lag",
    .type = GRN_OPTION_TEXT,
    .fallback = "shared",
    .choices = "shared|own",
    .help = "read a third gene at the regulator's lag, or at its own lag to the target",
};

static const grn_option LAG = {
    .name = "lag",
    .type = GRN_OPTION_INTEGER,
    .maximum = GRN_MAX_LAG,
    .help = "the lag of every pair, in samples; the default depends on the measure",
};

static const grn_option MIN_LAG = {
    .name = "min-lag",
    .type = GRN_OPTION_INTEGER,
    .maximum = GRN_MAX_LAG,
    .help = "shortest estimated lag, in samples",
};

static const grn_option MAX_LAG = {
    .name = "max-lag",
    .type = GRN_OPTION_INTEGER,
    .maximum = GRN_MAX_LAG,
    .help = "longest estimated lag, in samples; by default there is no limit",
};

const grn_component grn_measure_call = {
    .kind = "call",
    .name = "matrix",
    .help = "measuring all pairs of genes",
    .options = GRN_OPTIONS(&grn_measure_option, &LAG, &MIN_LAG, &MAX_LAG, &grn_regulators_option,
                           &grn_max_matrix_size_option),
};

#define MEASURE(measure_name, measure_help, measure_options, ...)                                  \
    &(const grn_component){                                                                        \
        .kind = "measure",                                                                         \
        .name = (measure_name),                                                                    \
        .help = (measure_help),                                                                    \
        .options = (measure_options),                                                              \
        .details = &(const grn_measure){__VA_ARGS__},                                              \
    }

grn_family grn_measures = {
    MEASURE("entropy", "entropy of the target", nullptr, .question.kind = GRN_ASK_ENTROPY),
    MEASURE("joint-entropy", "entropy of the pair", nullptr,
            .question.kind = GRN_ASK_CONDITIONAL_ENTROPY, .adds_entropy = true,
            .is_symmetric = true),
    MEASURE("conditional-entropy", "entropy of the target, given the regulator", nullptr,
            .question.kind = GRN_ASK_CONDITIONAL_ENTROPY),
    MEASURE("mi", "mutual information", nullptr, .question.kind = GRN_ASK_INFORMATION,
            .is_symmetric = true),
    MEASURE("cmi", "conditional mutual information", GRN_OPTIONS(&grn_given_option),
            .question.kind = GRN_ASK_INFORMATION, .takes_given = true, .is_symmetric = true),
    MEASURE("tlmi", "mutual information at each pair's estimated lag", nullptr,
            .question.kind = GRN_ASK_INFORMATION, .estimates_lags = true),
    MEASURE("tlcmi", "conditional mutual information at each pair's estimated lag",
            GRN_OPTIONS(&grn_given_option, &grn_third_lag_option),
            .question.kind = GRN_ASK_INFORMATION, .takes_given = true, .estimates_lags = true),
    MEASURE("transfer-entropy", "what the regulator's past tells beyond the target's own", nullptr,
            .question = {GRN_ASK_INFORMATION, .gives_past = true}),
    MEASURE("directed-information", "the same, of the regulator's past and the step after it",
            nullptr, .question = {GRN_ASK_INFORMATION, .gives_past = true}, .joins_steps = true),
    MEASURE("lag", "each pair's estimated lag", nullptr, .is_lag = true, .estimates_lags = true),
    nullptr,
};

grn_status grn_measure_find(const char *name, bool has_given, const grn_measure **measure,
                            grn_error **error)
{
    static grn_catalog MEASURES = {grn_measures, nullptr};
    const grn_component *component = nullptr;
    GRN_CHECK(grn_catalog_lookup(MEASURES, "measure", name, &component, error));
    *measure = component->details;
    if (has_given && !(*measure)->takes_given)
        return GRN_FAIL(error, GRN_ERROR_OPTION,
                        "measure '%s' takes no given genes; cmi and tlcmi do", name);
    return GRN_OK;
}
