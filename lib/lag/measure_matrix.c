/* Sets a matrix's regulators and lags, and has it filled. */
#include "data/alignment.h"
#include "info/columns.h"
#include "info/meter.h"
#include "lag/table.h"

#include <grn/measure.h>

static grn_status copy_lags(grn_matrix *matrix, const grn_lag_table *table,
                            const grn_options *options, grn_error **error)
{
    const grn_matrix_layout *layout = matrix->layout;
    grn_status status = GRN_OK;
    grn_lag_reader reader = {.table = table};
    grn_job job;
    grn_job_init(&job, options, "reading lags");
    GRN_TRY(grn_notes_append(&matrix->notes, &table->notes, error));
    GRN_TRY(grn_matrix_add_lags(matrix, (int32_t)table->longest, error));
    for (size_t target = 0; target < layout->gene_count; target++) {
        GRN_TRY(grn_job_advance(&job, (double)target / (double)layout->gene_count, error));
        GRN_TRY(grn_lag_reader_read(&reader, target, error));
        int16_t *column = layout->lags + target * layout->regulator_count;
        for (size_t rank = 0; rank < layout->regulator_count; rank++)
            column[rank] = grn_lag_reader_get(&reader, layout->regulators[rank]);
    }
cleanup:
    grn_lag_reader_clear(&reader);
    return status;
}

static grn_status set_common_lag(grn_matrix *matrix, const grn_dataset *dataset,
                                 const grn_measure *measure, const grn_options *options,
                                 grn_error **error)
{
    const double fallback = measure->estimates_lags ? GRN_LAG_NONE : measure->question.gives_past;
    const int32_t lag = (int32_t)grn_options_number(options, grn_lag_option.name, fallback);
    if (lag == GRN_LAG_NONE)
        return GRN_FAIL(error, GRN_ERROR_OPTION,
                        "measure '%s' needs a lag table, or the option lag",
                        grn_options_text(options, &grn_measure_option));
    matrix->layout->lag = lag;
    matrix->is_symmetric = lag == 0 && measure->is_symmetric;
    for (size_t series = 0; series < dataset->series_count; series++)
        if (grn_series_lead(dataset, series, (size_t)lag) < grn_series_length(dataset, series))
            return GRN_OK;
    return grn_notes_format(&matrix->notes, error, "no series is long enough for a lag of %d", lag);
}

grn_status grn_measure_matrix(const grn_dataset *dataset, const grn_lag_table *lags,
                              const grn_options *options, grn_matrix **matrix, grn_error **error)
{
    GRN_OUTPUT(matrix);
    GRN_REQUIRE(dataset != nullptr);
    const bool has_given = grn_options_is_set(options, grn_given_option.name);
    grn_request request = {.reads_thirds_at_own_lags =
                               grn_options_text_is(options, &grn_third_lag_option, "own")};
    GRN_CHECK(grn_measure_find(grn_options_text(options, &grn_measure_option), has_given,
                               &request.measure, error));
    GRN_CHECK(grn_check_levels(dataset, error));
    if (lags != nullptr)
        GRN_CHECK(grn_names_check_same(lags->dataset->genes, dataset->genes, "the lag table",
                                       "the dataset", error));

    grn_status status = GRN_OK;
    grn_matrix *made = nullptr;
    grn_gene_choice regulators = {}, given = {};
    GRN_TRY(grn_gene_choice_init(&regulators, dataset, options, &grn_regulators_option, error));
    GRN_TRY(grn_matrix_check_size(dataset->gene_count, regulators.count, options, error));
    GRN_TRY(grn_matrix_create(dataset->genes, regulators.is_chosen, GRN_LAG_NONE, &made, error));
    if (has_given)
        GRN_TRY(grn_gene_choice_init(&given, dataset, options, &grn_given_option, error));
    request.given = given.genes;
    request.given_count = given.count;
    GRN_TRY(grn_notes_append(&made->notes, &regulators.notes, error));
    GRN_TRY(grn_notes_append(&made->notes, &given.notes, error));
    GRN_TRY(lags != nullptr ? copy_lags(made, lags, options, error)
                            : set_common_lag(made, dataset, request.measure, options, error));
    status = grn_fill_matrix(made, dataset, &request, options, error);
cleanup:
    grn_gene_choice_clear(&regulators);
    grn_gene_choice_clear(&given);
    *matrix = grn_keep_if_ok(made, status);
    return status;
}
