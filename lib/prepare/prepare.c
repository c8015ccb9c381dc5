/* Which steps of preparation run, and each as a public call. */
#include "prepare/prepare.h"

#include "core/memory.h"
#include "data/alignment.h"
#include "prepare/steps.h"

static const grn_option NORMALIZE = {
    .name = "normalize",
    .type = GRN_OPTION_TEXT,
    .fallback = "auto",
    .choices = "auto|counts|depth|none",
    .help = "'counts' evens out depth and stabilizes the variance, as 'auto' does for whole "
            "numbers of 100 genes or more",
};

static const grn_option PERIODIC = {
    .name = "periodic",
    .type = GRN_OPTION_FLAG,
    .fallback = "0",
    .maximum = 1,
    .help = "each series is a cycle: its first sample follows its last",
};

const grn_component grn_prepare_call = {
    .kind = "call",
    .name = "prepare",
    .help = "preparing the data",
    .options =
        GRN_OPTIONS(&NORMALIZE, &grn_min_expression_option, &grn_min_fold_change_option,
                    &grn_cell_bins_option, &grn_uneven_option, &PERIODIC, &grn_period_option),
};

grn_status grn_dataset_prepare_shared(const grn_dataset *dataset, uint64_t scorer_flags,
                                      const grn_options *options, grn_dataset **prepared,
                                      grn_error **error)
{
    GRN_OUTPUT(prepared);
    GRN_REQUIRE(dataset != nullptr);
    grn_preparation preparation = {options, grn_dataset_value_kind(dataset)};
    /* With this discretizer the user says that the values are levels, however many. */
    if (grn_options_text_is(options, &(grn_option){.name = "discretize"}, "none"))
        preparation.values = GRN_VALUES_DISCRETE;
    if (grn_options_text_is(options, &NORMALIZE, "counts"))
        preparation.values = GRN_VALUES_COUNTS;
    const bool only_depth = grn_options_text_is(options, &NORMALIZE, "depth");
    const bool as_counts = preparation.values == GRN_VALUES_COUNTS && !only_depth &&
                           !grn_options_text_is(options, &NORMALIZE, "none");
    const bool has_lags = grn_options_size(options, &grn_max_lag_option) > 0;
    const struct {
        grn_step *run;
        bool is_wanted;
    } steps[] = {
        {grn_step_normalize_depth, as_counts || only_depth},
        {grn_step_filter_genes, true},
        {grn_step_bin_cells, has_lags || grn_options_is_set(options, grn_cell_bins_option.name)},
        {grn_step_impute, true},
        {grn_step_stabilize_variance, as_counts},
        {grn_step_even_out_times, (has_lags && !(scorer_flags & GRN_USES_TIMES)) ||
                                      grn_options_is_set(options, grn_uneven_option.name)},
        {grn_step_close_cycles, grn_options_flag(options, &PERIODIC) ||
                                    grn_options_is_set(options, grn_period_option.name)},
    };

    grn_status status = GRN_OK;
    grn_dataset *current = grn_retain(dataset);
    for (size_t i = 0; i < GRN_LENGTH(steps) && status == GRN_OK; i++) {
        grn_dataset *next = nullptr;
        if (steps[i].is_wanted)
            status = steps[i].run(current, &preparation, &next, error);
        if (next != nullptr) {
            grn_release(current);
            current = next;
        }
    }
    *prepared = grn_keep_if_ok(current, status);
    return status;
}

grn_status grn_dataset_prepare(const grn_dataset *dataset, uint64_t scorer_flags,
                               const grn_options *options, grn_dataset **prepared,
                               grn_error **error)
{
    GRN_CHECK(grn_dataset_prepare_shared(dataset, scorer_flags, options, prepared, error));
    if (*prepared != dataset)
        return GRN_OK;
    grn_release(*prepared);
    return grn_dataset_derive(dataset, prepared, error);
}

static grn_status run_alone(grn_step *step, const grn_dataset *dataset, const grn_options *options,
                            grn_dataset **result, grn_error **error)
{
    const grn_preparation preparation = {options, grn_dataset_value_kind(dataset)};
    const grn_status status = step(dataset, &preparation, result, error);
    if (status == GRN_OK && *result == nullptr)
        return grn_dataset_derive(dataset, result, error);
    *result = grn_keep_if_ok(*result, status);
    return status;
}

#define DEFINE_PUBLIC_STEP(name)                                                                   \
    grn_status grn_dataset_##name(const grn_dataset *dataset, const grn_options *options,          \
                                  grn_dataset **result, grn_error **error)                         \
    {                                                                                              \
        GRN_OUTPUT(result);                                                                        \
        GRN_REQUIRE(dataset != nullptr);                                                           \
        return run_alone(grn_step_##name, dataset, options, result, error);                        \
    }

DEFINE_PUBLIC_STEP(normalize_depth)
DEFINE_PUBLIC_STEP(filter_genes)
DEFINE_PUBLIC_STEP(bin_cells)
DEFINE_PUBLIC_STEP(impute)
DEFINE_PUBLIC_STEP(stabilize_variance)
DEFINE_PUBLIC_STEP(even_out_times)
DEFINE_PUBLIC_STEP(close_cycles)
