/* One pair's measure, on a dataset of just the genes that it reads. */
#include "core/memory.h"
#include "info/columns.h"
#include "info/meter.h"

#include <grn/measure.h>
#include <math.h>

/* The gene's place in a list, at whose end it is added if it is new. */
static size_t enlist(size_t gene, size_t *genes, size_t *count)
{
    size_t place = 0;
    while (place < *count && genes[place] != gene)
        place++;
    genes[place] = gene;
    *count = grn_max(*count, place + 1);
    return place;
}

static grn_status measure_within(const grn_dataset *dataset, const grn_request *request,
                                 size_t regulator, size_t target, int32_t lag, double *value,
                                 grn_error **error)
{
    grn_matrix_layout *layout = nullptr;
    GRN_CHECK(grn_matrix_layout_new(dataset->genes, nullptr, lag, &layout, error));
    const grn_status status =
        grn_measure_entry(layout, dataset, request, regulator, target, value, error);
    grn_release(layout);
    return status;
}

static grn_status measure_selected(const grn_dataset *dataset, grn_request request,
                                   size_t regulator, size_t target, int32_t lag, double *value,
                                   grn_error **error)
{
    grn_status status = GRN_OK;
    grn_dataset *selection = nullptr;
    size_t *genes = nullptr, *given = nullptr, count = 0;
    GRN_TRY(GRN_ALLOCATE(genes, request.given_count + 2, error));
    GRN_TRY(GRN_ALLOCATE(given, request.given_count, error));
    regulator = enlist(regulator, genes, &count);
    target = enlist(target, genes, &count);
    for (size_t i = 0; i < request.given_count; i++)
        given[i] = enlist(request.given[i], genes, &count);
    request.given = given;
    GRN_TRY(grn_select_levels(dataset, genes, count, &selection, error));
    status = measure_within(selection, &request, regulator, target, lag, value, error);
cleanup:
    grn_dataset_free(selection);
    grn_free(genes);
    grn_free(given);
    return status;
}

grn_status grn_measure_pair(const grn_dataset *dataset, const char *measure, size_t regulator,
                            size_t target, int32_t lag, const size_t *given, size_t given_count,
                            double *value, grn_error **error)
{
    GRN_REQUIRE(dataset != nullptr && measure != nullptr && value != nullptr);
    GRN_REQUIRE(regulator < dataset->gene_count && target < dataset->gene_count);
    GRN_REQUIRE(lag >= GRN_LAG_NONE && lag <= GRN_MAX_LAG);
    GRN_REQUIRE(given != nullptr || given_count == 0);
    for (size_t i = 0; i < given_count; i++)
        GRN_REQUIRE(given[i] < dataset->gene_count);
    grn_request request = {.given = given, .given_count = given_count};
    GRN_CHECK(grn_measure_find(measure, given_count > 0, &request.measure, error));
    GRN_CHECK(grn_check_levels(dataset, error));

    const bool has_lag = lag >= (int32_t)request.measure->joins_steps;
    if (!has_lag || request.measure->is_lag) {
        *value = has_lag ? (double)lag : NAN;
        return GRN_OK;
    }
    if (request.measure->takes_given && given_count == 0)
        return measure_within(dataset, &request, regulator, target, lag, value, error);
    return measure_selected(dataset, request, regulator, target, lag, value, error);
}
