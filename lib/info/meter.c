#include "info/meter.h"

#include "core/memory.h"
#include "data/alignment.h"

#include <string.h>

grn_status grn_check_levels(const grn_dataset *dataset, grn_error **error)
{
    if (dataset->levels != nullptr)
        return GRN_OK;
    return GRN_FAIL(error, GRN_ERROR_DATA,
                    "information is measured on levels, so discretize the dataset first");
}

static grn_status copy_levels(grn_dataset *to, const grn_dataset *from, const size_t *genes,
                              grn_error **error)
{
    const size_t samples = from->sample_count;
    GRN_CHECK(GRN_ALLOCATE(to->cut_starts, to->gene_count + 1, error));
    for (size_t i = 0; i < to->gene_count; i++)
        to->cut_starts[i + 1] = to->cut_starts[i] + grn_dataset_level_count(from, genes[i]) - 1;
    GRN_CHECK(GRN_ALLOCATE(to->cuts, to->cut_starts[to->gene_count], error));
    GRN_CHECK(GRN_ALLOCATE(to->levels, to->gene_count * samples, error));
    for (size_t i = 0; i < to->gene_count; i++) {
        memcpy(to->levels + i * samples, grn_dataset_levels(from, genes[i]), samples);
        for (size_t cut = to->cut_starts[i]; cut < to->cut_starts[i + 1]; cut++)
            to->cuts[cut] = grn_dataset_cuts(from, genes[i])[cut - to->cut_starts[i]];
    }
    return GRN_OK;
}

grn_status grn_select_levels(const grn_dataset *dataset, const size_t *genes, size_t count,
                             grn_dataset **selection, grn_error **error)
{
    GRN_CHECK(grn_dataset_select(dataset, genes, count, nullptr, 0, selection, error));
    const grn_status status = copy_levels(*selection, dataset, genes, error);
    *selection = grn_keep_if_ok(*selection, status);
    return status;
}

/* Without a delay neither gene of a pair is the cause, so neither's clamps may drop samples. */
static grn_status drop_clamps(grn_meter *meter, grn_error **error)
{
    grn_dataset *view = &meter->view;
    GRN_CHECK(GRN_ALLOCATE(meter->unclamped_series, view->series_count, error));
    for (size_t series = 0; series < view->series_count; series++)
        meter->unclamped_series[series].kind = view->series[series].kind;
    view->series = meter->unclamped_series;
    return GRN_OK;
}

static void join_steps(const grn_dataset *dataset, size_t gene, uint8_t *joined)
{
    const uint8_t *levels = grn_dataset_levels(dataset, gene);
    const size_t level_count = grn_dataset_level_count(dataset, gene);
    for (size_t series = 0; series < dataset->series_count; series++)
        for (size_t step = 0; step < grn_series_length(dataset, series); step++) {
            const size_t sample = dataset->series_starts[series] + step;
            const size_t earlier = grn_series_earlier(dataset, series, step, 1);
            joined[earlier] = (uint8_t)(levels[earlier] * level_count + levels[sample]);
        }
}

/* Appends one gene for each regulator. */
static grn_status add_joined_genes(grn_meter *meter, const grn_matrix_layout *layout,
                                   grn_error **error)
{
    grn_dataset *view = &meter->view;
    const size_t genes = view->gene_count, total = genes + layout->regulator_count;
    GRN_CHECK(GRN_ALLOCATE(meter->levels, total * view->sample_count, error));
    GRN_CHECK(GRN_ALLOCATE(meter->cut_starts, total + 1, error));
    memcpy(meter->levels, view->levels, genes * view->sample_count);
    memcpy(meter->cut_starts, view->cut_starts, (genes + 1) * sizeof *view->cut_starts);
    for (size_t added = genes; added < total; added++) {
        const size_t gene = layout->regulators[added - genes];
        const size_t level_count = grn_dataset_level_count(view, gene);
        if (level_count * level_count > GRN_MAX_LEVELS)
            return GRN_FAIL(error, GRN_ERROR_LIMIT,
                            "directed information allows 15 levels, but '%s' has %zu",
                            view->genes->texts[gene], level_count);
        meter->cut_starts[added + 1] = meter->cut_starts[added] + level_count * level_count - 1;
        join_steps(view, gene, meter->levels + added * view->sample_count);
    }
    view->gene_count = total;
    view->levels = meter->levels;
    view->cut_starts = meter->cut_starts;
    return GRN_OK;
}

grn_status grn_meter_open(grn_meter *meter, const grn_dataset *dataset,
                          const grn_matrix_layout *layout, bool joins_steps, grn_error **error)
{
    meter->view = (grn_dataset){
        .gene_count = dataset->gene_count,
        .sample_count = dataset->sample_count,
        .series_count = dataset->series_count,
        .genes = dataset->genes,
        .series_starts = dataset->series_starts,
        .series = dataset->series,
        .levels = dataset->levels,
        .cut_starts = dataset->cut_starts,
    };
    if (layout->lags == nullptr && layout->lag == 0)
        GRN_CHECK(drop_clamps(meter, error));
    if (joins_steps)
        GRN_CHECK(add_joined_genes(meter, layout, error));

    bool *is_lane = nullptr;
    GRN_CHECK(GRN_ALLOCATE(is_lane, meter->view.gene_count, error));
    for (size_t rank = 0; rank < layout->regulator_count; rank++)
        is_lane[joins_steps ? layout->gene_count + rank : layout->regulators[rank]] = true;
    /* At least 1, for the measures that read the target's past. */
    const size_t max_lag = layout->lag > 1 ? (size_t)layout->lag : 1;
    const grn_status status =
        grn_counter_new(&meter->view, max_lag, is_lane, &meter->counter, error);
    grn_free(is_lane);
    GRN_CHECK(status);
    return grn_gauges_new(meter->counter, layout->regulator_count, &meter->job, &meter->gauges,
                          error);
}

void grn_meter_close(grn_meter *meter)
{
    grn_gauges_free(meter->gauges);
    grn_counter_free(meter->counter);
    grn_free(meter->unclamped_series);
    grn_free(meter->levels);
    grn_free(meter->cut_starts);
}
