/* Single cells are too noisy to be time points, so neighbours in pseudotime are pooled. */
#include "core/memory.h"
#include "core/text.h"
#include "prepare/layout.h"
#include "prepare/steps.h"

enum { MOST_DEFAULT_BINS = 50, FEWEST_CELLS_PER_BIN = 5, FEWEST_DEFAULT_BINS = 10 };

const grn_option grn_cell_bins_option = {
    .name = "cell-bins",
    .type = GRN_OPTION_INTEGER,
    .minimum = 2,
    .maximum = GRN_MAX_SAMPLES,
    .help = "time points to pool each series of single cells into; by default 50, or fewer for "
            "under 250 cells",
};

size_t grn_cell_bin_count(size_t cell_count, const grn_options *options)
{
    size_t bins = grn_options_size(options, &grn_cell_bins_option);
    if (bins == 0)
        bins = grn_min(grn_max(cell_count / FEWEST_CELLS_PER_BIN, FEWEST_DEFAULT_BINS),
                       MOST_DEFAULT_BINS);
    return grn_min(bins, cell_count);
}

/* Cells of equal pseudotime share a bin, whose time is that of its middle cell. */
static grn_status add_bins(grn_layout *layout, const grn_dataset *dataset, size_t series,
                           size_t bins, grn_error **error)
{
    const size_t start = dataset->series_starts[series], cells = grn_series_length(dataset, series);
    const double *times = dataset->times + start;
    GRN_CHECK(grn_layout_start_series(layout, series, GRN_SERIES_TIME_COURSE, error));
    for (size_t bin = 1, first = 0; bin <= bins; bin++) {
        size_t end = (size_t)((uint64_t)cells * bin / bins);
        if (end <= first)
            continue;
        while (end < cells && times[end] == times[end - 1])
            end++;
        const grn_layout_point point = {
            .sample = start + first,
            .pooled = end - first - 1,
            .time = times[(first + end) / 2],
        };
        GRN_CHECK(grn_layout_add_point(layout, point, error));
        first = end;
    }
    return GRN_OK;
}

grn_status grn_step_bin_cells(const grn_dataset *dataset, const grn_preparation *preparation,
                              grn_dataset **result, grn_error **error)
{
    size_t cells = 0;
    for (size_t series = 0; series < dataset->series_count; series++)
        if (dataset->series[series].kind == GRN_SERIES_CELLS)
            cells += grn_series_length(dataset, series);
    if (cells == 0)
        return GRN_OK;

    grn_status status = GRN_OK;
    grn_layout layout = {};
    for (size_t series = 0; series < dataset->series_count; series++) {
        const size_t bins =
            grn_cell_bin_count(grn_series_length(dataset, series), preparation->options);
        GRN_TRY(dataset->series[series].kind == GRN_SERIES_CELLS
                    ? add_bins(&layout, dataset, series, bins, error)
                    : grn_layout_keep_series(&layout, dataset, series, error));
    }
    GRN_TRY(grn_layout_apply(&layout, dataset, result, error));
    const size_t bins = layout.point_count - (dataset->sample_count - cells);
    status =
        grn_notes_format(&(*result)->notes, error, "averaged %zu cell%s in %zu bin%s of pseudotime",
                         cells, grn_plural(cells), bins, grn_plural(bins));
cleanup:
    grn_layout_clear(&layout);
    return status;
}
