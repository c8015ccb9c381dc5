/* A dataset's series: their extents, times, labels and clamps. */
#include "core/memory.h"
#include "core/order.h"
#include "core/text.h"
#include "data/dataset.h"

#include <math.h>
#include <string.h>

void grn_dataset_clear_series(grn_dataset *dataset)
{
    for (size_t i = 0; dataset->series != nullptr && i < dataset->series_count; i++) {
        const grn_series *series = &dataset->series[i];
        grn_free(series->name);
        grn_free(series->condition);
        grn_free(series->replicate);
        grn_free(series->clamped);
    }
    grn_free(dataset->series);
    grn_free(dataset->series_starts);
}

static grn_status stage_series(grn_dataset *staged, const size_t *lengths, size_t sample_count,
                               grn_error **error)
{
    GRN_CHECK(GRN_ALLOCATE(staged->series, staged->series_count, error));
    GRN_CHECK(GRN_ALLOCATE(staged->series_starts, staged->series_count + 1, error));
    size_t total = 0;
    for (size_t i = 0; i < staged->series_count && total <= sample_count; i++) {
        if (lengths[i] == 0)
            return GRN_FAIL(error, GRN_ERROR_DATA, "series %zu has no samples", i + 1);
        total += grn_min(lengths[i], sample_count + 1);
        staged->series_starts[i + 1] = total;
        char number[GRN_COUNT_TEXT_SIZE];
        staged->series[i].name = grn_text_copy(grn_text_from_count(i + 1, number));
        if (staged->series[i].name == nullptr)
            return GRN_NO_MEMORY(error);
    }
    if (total != sample_count)
        return GRN_FAIL(error, GRN_ERROR_DATA,
                        "the lengths of the series do not add up to the %zu samples", sample_count);
    return GRN_OK;
}

grn_status grn_dataset_set_series(grn_dataset *dataset, const size_t *lengths, size_t series_count,
                                  grn_error **error)
{
    GRN_CHECK(grn_object_check_unshared(dataset, "dataset", error));
    GRN_REQUIRE(lengths != nullptr && series_count <= dataset->sample_count);
    grn_dataset staged = {.series_count = series_count};
    const grn_status status = stage_series(&staged, lengths, dataset->sample_count, error);
    grn_dataset_clear_series(status == GRN_OK ? dataset : &staged);
    GRN_CHECK(status);

    dataset->series = staged.series;
    dataset->series_starts = staged.series_starts;
    dataset->series_count = series_count;
    dataset->has_times = false;
    dataset->time_step = NAN;
    for (size_t series = 0; series < series_count; series++)
        for (size_t step = 0; step < lengths[series]; step++)
            dataset->times[dataset->series_starts[series] + step] = (double)step;
    return GRN_OK;
}

static grn_status check_editable(const grn_dataset *dataset, size_t series, grn_error **error)
{
    GRN_CHECK(grn_object_check_unshared(dataset, "dataset", error));
    if (series >= dataset->series_count)
        return GRN_FAIL(error, GRN_ERROR_ARGUMENT, "series index %zu is past the last, %zu", series,
                        dataset->series_count - 1);
    return GRN_OK;
}

static bool is_time_course(grn_series_kind kind)
{
    return kind == GRN_SERIES_TIME_COURSE || kind == GRN_SERIES_PERIODIC;
}

grn_status grn_dataset_set_series_kind(grn_dataset *dataset, size_t series, grn_series_kind kind,
                                       grn_error **error)
{
    GRN_CHECK(check_editable(dataset, series, error));
    GRN_REQUIRE(kind >= GRN_SERIES_TIME_COURSE && kind <= GRN_SERIES_CELLS);
    const grn_series_kind old = dataset->series[series].kind;
    if (dataset->has_times && kind != old && !(is_time_course(kind) && is_time_course(old)))
        return GRN_FAIL(error, GRN_ERROR_ARGUMENT,
                        "set the kind of series '%s' before the times, whose meaning it changes",
                        dataset->series[series].name);
    dataset->series[series].kind = kind;
    return GRN_OK;
}

grn_status grn_dataset_set_series_labels(grn_dataset *dataset, size_t series, const char *name,
                                         const char *condition, const char *replicate,
                                         grn_error **error)
{
    enum { LABELS = 3 };
    GRN_CHECK(check_editable(dataset, series, error));
    grn_series *edited = &dataset->series[series];
    const char *wanted[LABELS] = {name, condition, replicate};
    char **labels[LABELS] = {&edited->name, &edited->condition, &edited->replicate};

    char *copies[LABELS] = {nullptr};
    bool copied = true;
    for (size_t i = 0; i < LABELS && copied; i++)
        copied = wanted[i] == nullptr || (copies[i] = grn_text_copy(wanted[i])) != nullptr;
    for (size_t i = 0; i < LABELS; i++) {
        if (copied && copies[i] != nullptr) {
            grn_free(*labels[i]);
            *labels[i] = copies[i];
        } else {
            grn_free(copies[i]);
        }
    }
    return copied ? GRN_OK : GRN_NO_MEMORY(error);
}

/* Checks the times of one series and appends its gaps. */
static grn_status collect_gaps(const grn_dataset *dataset, size_t series, const double *times,
                               double *gaps, size_t *gap_count, grn_error **error)
{
    const grn_series *about = &dataset->series[series];
    const size_t start = dataset->series_starts[series];
    for (size_t i = start; i < dataset->series_starts[series + 1]; i++) {
        const double gap = i > start ? times[i] - times[i - 1] : 0;
        if (!isfinite(times[i]) || !isfinite(gap))
            return GRN_FAIL(error, GRN_ERROR_DATA, "sample %zu of series '%s' has no finite time",
                            i - start + 1, about->name);
        if (i == start || about->kind == GRN_SERIES_STEADY_STATES)
            continue;
        if (gap < 0 || (gap == 0 && is_time_course(about->kind)))
            return GRN_FAIL(error, GRN_ERROR_DATA,
                            "times must rise within series '%s', but %g follows %g", about->name,
                            times[i], times[i - 1]);
        if (is_time_course(about->kind))
            gaps[(*gap_count)++] = gap;
    }
    return GRN_OK;
}

grn_status grn_dataset_set_times(grn_dataset *dataset, const double *times, grn_error **error)
{
    GRN_CHECK(grn_object_check_unshared(dataset, "dataset", error));
    GRN_REQUIRE(times != nullptr);
    grn_status status = GRN_OK;
    double *gaps = nullptr;
    size_t gap_count = 0;
    GRN_TRY(GRN_ALLOCATE(gaps, dataset->sample_count, error));
    for (size_t series = 0; series < dataset->series_count; series++)
        GRN_TRY(collect_gaps(dataset, series, times, gaps, &gap_count, error));
    memmove(dataset->times, times, dataset->sample_count * sizeof *times);
    dataset->has_times = true;
    dataset->time_step = grn_median(gaps, gap_count);
cleanup:
    grn_free(gaps);
    return status;
}

grn_status grn_dataset_clamp(grn_dataset *dataset, size_t series, size_t gene, grn_error **error)
{
    GRN_CHECK(check_editable(dataset, series, error));
    GRN_REQUIRE(gene < dataset->gene_count);
    if (grn_dataset_is_clamped(dataset, series, gene))
        return GRN_OK;
    grn_series *edited = &dataset->series[series];
    GRN_CHECK(
        GRN_RESERVE(edited->clamped, edited->clamped_capacity, edited->clamped_count + 1, error));
    edited->clamped[edited->clamped_count++] = gene;
    return GRN_OK;
}

grn_status grn_dataset_copy_series(grn_dataset *dataset, size_t series, const grn_dataset *source,
                                   size_t source_series, grn_error **error)
{
    const grn_series *from = &source->series[source_series];
    GRN_CHECK(grn_dataset_set_series_kind(dataset, series, from->kind, error));
    GRN_CHECK(grn_dataset_set_series_labels(dataset, series, from->name, from->condition,
                                            from->replicate, error));
    for (size_t i = 0; i < from->clamped_count; i++) {
        const int64_t gene = grn_dataset_find_gene(dataset, source->genes->texts[from->clamped[i]]);
        if (gene >= 0)
            GRN_CHECK(grn_dataset_clamp(dataset, series, (size_t)gene, error));
    }
    return GRN_OK;
}

size_t grn_dataset_series_count(const grn_dataset *dataset)
{
    return dataset != nullptr ? dataset->series_count : 0;
}

const double *grn_dataset_times(const grn_dataset *dataset)
{
    return dataset != nullptr ? dataset->times : nullptr;
}

double grn_dataset_time_step(const grn_dataset *dataset)
{
    return dataset != nullptr ? dataset->time_step : NAN;
}

const size_t *grn_dataset_series_starts(const grn_dataset *dataset)
{
    return dataset != nullptr ? dataset->series_starts : nullptr;
}

static const grn_series *series_at(const grn_dataset *dataset, size_t series)
{
    static const grn_series NONE = {.condition = nullptr};
    return series < grn_dataset_series_count(dataset) ? &dataset->series[series] : &NONE;
}

grn_series_kind grn_dataset_series_kind(const grn_dataset *dataset, size_t series)
{
    return series_at(dataset, series)->kind;
}

const char *grn_dataset_series_name(const grn_dataset *dataset, size_t series)
{
    return series_at(dataset, series)->name;
}

const char *grn_dataset_series_condition(const grn_dataset *dataset, size_t series)
{
    const grn_series *about = series_at(dataset, series);
    return about->condition == nullptr && about->name != nullptr ? "" : about->condition;
}

const char *grn_dataset_series_replicate(const grn_dataset *dataset, size_t series)
{
    const grn_series *about = series_at(dataset, series);
    return about->replicate == nullptr && about->name != nullptr ? "" : about->replicate;
}

int32_t grn_dataset_is_clamped(const grn_dataset *dataset, size_t series, size_t gene)
{
    const grn_series *about = series_at(dataset, series);
    for (size_t i = 0; i < about->clamped_count; i++)
        if (about->clamped[i] == gene)
            return 1;
    return 0;
}
