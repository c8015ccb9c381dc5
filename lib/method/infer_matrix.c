/* From a dataset to a matrix in one call. */
#include "info/measures.h"
#include "lag/estimator.h"
#include "method/pipeline.h"

#include <grn/lag.h>
#include <grn/measure.h>

static grn_status choose_estimator(grn_method *row, const grn_dataset *, const grn_options *options,
                                   grn_notes *, grn_error **error)
{
    const grn_measure *measure = nullptr;
    GRN_CHECK(grn_measure_find(grn_options_text(options, &grn_measure_option),
                               grn_options_is_set(options, grn_given_option.name), &measure,
                               error));
    if (measure->estimates_lags && !grn_options_is_set(options, grn_lag_option.name))
        row->lag_estimator.name = grn_upregulation_lag.name;
    return GRN_OK;
}

static grn_status measure_only(const grn_plan *plan, grn_matrix **matrix, grn_error **error)
{
    grn_lag_table *lags = nullptr;
    GRN_CHECK(grn_pipeline_lags(plan, plan->options, &lags, error));
    const grn_status status = grn_measure_matrix(plan->levels, lags, plan->options, matrix, error);
    grn_lag_table_free(lags);
    return status;
}

static const grn_component MEASURE_ONLY = {
    .kind = "method",
    .name = "matrix",
    .options = GRN_OPTIONS(&grn_given_option, &grn_third_lag_option),
    .details =
        &(const grn_method){
            .discretizer = {"median", nullptr},
            .keeps_order = true,
            .adapt = choose_estimator,
            .filter = measure_only,
        },
};

grn_status grn_infer_matrix(const grn_dataset *dataset, const grn_options *options,
                            grn_matrix **matrix, grn_error **error)
{
    GRN_OUTPUT(matrix);
    GRN_REQUIRE(dataset != nullptr);
    grn_status status = GRN_OK;
    grn_matrix *made = nullptr;
    grn_plan plan;
    GRN_TRY(grn_options_is_set(options, grn_method_option.name)
                ? grn_plan_init(&plan, dataset, options, error)
                : grn_plan_init_method(&plan, &MEASURE_ONLY, dataset, options, error));
    if (plan.row.filter == nullptr)
        GRN_TRY(GRN_FAIL(error, GRN_ERROR_OPTION, "method '%s' searches, and makes no matrix",
                         plan.method->name));
    GRN_TRY(plan.row.filter(&plan, &made, error));
    status = grn_notes_prepend(&made->notes, &plan.notes, error);
cleanup:
    grn_plan_clear(&plan);
    *matrix = grn_keep_if_ok(made, status);
    return status;
}
