/* A layout says how each series and sample of a new dataset comes from those of an old one. */
#ifndef GRN_PREPARE_LAYOUT_H
#define GRN_PREPARE_LAYOUT_H

#include "data/dataset.h"

/* The mean of `sample` and the `pooled` after it, or else `share` of the way from it to the next.
 */
typedef struct grn_layout_point {
    size_t sample, pooled;
    double share, time;
} grn_layout_point;

typedef struct grn_layout_series {
    size_t source, length; /* labels and clamps come from the source series */
    grn_series_kind kind;
} grn_layout_series;

/* Valid when zeroed. */
typedef struct grn_layout {
    grn_layout_series *series;
    size_t series_count, series_capacity;
    grn_layout_point *points;
    size_t point_count, point_capacity;
    bool drops_times;
} grn_layout;

grn_status grn_layout_start_series(grn_layout *layout, size_t source, grn_series_kind kind,
                                   grn_error **error);
grn_status grn_layout_add_point(grn_layout *layout, grn_layout_point point, grn_error **error);
/* Adds the samples from `first` up to `end` as they are. */
grn_status grn_layout_add_samples(grn_layout *layout, const grn_dataset *source, size_t first,
                                  size_t end, grn_error **error);
/* Adds a whole series as it is. */
grn_status grn_layout_keep_series(grn_layout *layout, const grn_dataset *source, size_t series,
                                  grn_error **error);

/* The caller frees the result even on failure. */
grn_status grn_layout_apply(const grn_layout *layout, const grn_dataset *source,
                            grn_dataset **result, grn_error **error);
void grn_layout_clear(grn_layout *layout);

/* In a form that cannot overflow, and that keeps a flat stretch exactly flat. */
static inline double grn_interpolate(double from, double to, double share)
{
    return from == to ? from : from * (1 - share) + to * share;
}

/* Halfway goes to the earlier sample, however the times were rounded. */
static inline bool grn_is_nearer_the_next(double share)
{
    return share > 0.5 + 1e-9;
}

static inline bool grn_series_is_time_course(const grn_dataset *dataset, size_t series)
{
    const grn_series_kind kind = dataset->series[series].kind;
    return kind == GRN_SERIES_TIME_COURSE || kind == GRN_SERIES_PERIODIC;
}

#endif
