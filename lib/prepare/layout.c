#include "prepare/layout.h"

#include "core/memory.h"

#include <math.h>

grn_status grn_layout_start_series(grn_layout *layout, size_t source, grn_series_kind kind,
                                   grn_error **error)
{
    GRN_CHECK(
        GRN_RESERVE(layout->series, layout->series_capacity, layout->series_count + 1, error));
    layout->series[layout->series_count++] = (grn_layout_series){.source = source, .kind = kind};
    return GRN_OK;
}

grn_status grn_layout_add_point(grn_layout *layout, grn_layout_point point, grn_error **error)
{
    GRN_CHECK(GRN_RESERVE(layout->points, layout->point_capacity, layout->point_count + 1, error));
    layout->points[layout->point_count++] = point;
    layout->series[layout->series_count - 1].length++;
    return GRN_OK;
}

grn_status grn_layout_add_samples(grn_layout *layout, const grn_dataset *source, size_t first,
                                  size_t end, grn_error **error)
{
    for (size_t sample = first; sample < end; sample++)
        GRN_CHECK(grn_layout_add_point(
            layout, (grn_layout_point){.sample = sample, .time = source->times[sample]}, error));
    return GRN_OK;
}

grn_status grn_layout_keep_series(grn_layout *layout, const grn_dataset *source, size_t series,
                                  grn_error **error)
{
    GRN_CHECK(grn_layout_start_series(layout, series, source->series[series].kind, error));
    return grn_layout_add_samples(layout, source, source->series_starts[series],
                                  source->series_starts[series + 1], error);
}

void grn_layout_clear(grn_layout *layout)
{
    grn_free(layout->series);
    grn_free(layout->points);
    *layout = (grn_layout){};
}

static double value_at(const double *values, const grn_layout_point *point)
{
    const double *from = values + point->sample;
    if (point->pooled == 0)
        return point->share > 0 ? grn_interpolate(from[0], from[1], point->share) : from[0];
    /* Summing about one of the values keeps a constant gene exactly constant. */
    double origin = NAN, sum = 0, count = 0;
    for (size_t i = 0; i <= point->pooled; i++) {
        if (isnan(from[i]))
            continue;
        origin = count > 0 ? origin : from[i];
        sum += from[i] - origin;
        count++;
    }
    return count > 0 ? origin + sum / count : NAN;
}

static grn_status set_series(const grn_layout *layout, const grn_dataset *source,
                             grn_dataset *result, grn_error **error)
{
    grn_status status = GRN_OK;
    size_t *lengths = nullptr;
    GRN_TRY(GRN_ALLOCATE(lengths, layout->series_count, error));
    for (size_t i = 0; i < layout->series_count; i++)
        lengths[i] = layout->series[i].length;
    GRN_TRY(grn_dataset_set_series(result, lengths, layout->series_count, error));
    for (size_t i = 0; i < layout->series_count; i++) {
        GRN_TRY(grn_dataset_copy_series(result, i, source, layout->series[i].source, error));
        result->series[i].kind = layout->series[i].kind;
    }
cleanup:
    grn_free(lengths);
    return status;
}

static grn_status set_sample_names(const grn_layout *layout, const grn_dataset *source,
                                   grn_dataset *result, grn_error **error)
{
    const char **names = nullptr;
    GRN_CHECK(GRN_ALLOCATE(names, layout->point_count, error));
    for (size_t i = 0; i < layout->point_count; i++)
        if (layout->points[i].share == 0)
            names[i] = source->sample_names[layout->points[i].sample];
    const grn_status status = grn_dataset_set_sample_names(result, names, error);
    grn_free(names);
    return status;
}

grn_status grn_layout_apply(const grn_layout *layout, const grn_dataset *source,
                            grn_dataset **result, grn_error **error)
{
    GRN_CHECK(grn_dataset_create(source->genes, layout->point_count, result, error));
    grn_dataset *made = *result;
    GRN_CHECK(set_series(layout, source, made, error));
    if (source->sample_names != nullptr)
        GRN_CHECK(set_sample_names(layout, source, made, error));
    if (source->has_times && !layout->drops_times) {
        for (size_t i = 0; i < layout->point_count; i++)
            made->times[i] = layout->points[i].time;
        GRN_CHECK(grn_dataset_set_times(made, made->times, error));
    }
    for (size_t gene = 0; gene < source->gene_count; gene++) {
        const double *values = grn_gene_values(source, gene);
        double *row = grn_gene_values(made, gene);
        for (size_t i = 0; i < layout->point_count; i++)
            row[i] = value_at(values, &layout->points[i]);
    }
    return grn_notes_append(&made->notes, &source->notes, error);
}
