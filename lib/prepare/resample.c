/* One draw of the bootstrap. It draws without replacement: a score takes a repeated stretch for
 * fresh evidence, and would then support chance arcs in draw after draw. */
#include "core/memory.h"
#include "core/random.h"
#include "core/text.h"
#include "data/alignment.h"
#include "prepare/layout.h"
#include "prepare/replicates.h"

#include <grn/prepare.h>

#include <string.h>

enum { ENOUGH_GROUPS = 5, SHORTEST_SEGMENT = 24, SEGMENT_PER_LAG = 12 };

typedef struct drawing {
    const grn_dataset *dataset;
    uint64_t seed;
    size_t max_lag;
    bool lag_is_fixed; /* if not, it shrinks to fit shorter series */
    size_t *leaders;
    bool *is_left_out; /* per sample */
} drawing;

static size_t a_third(size_t count)
{
    return (count + 1) / 3;
}

static void leave_out_at_random(bool *is_left_out, size_t count, grn_random *random)
{
    for (size_t i = 0, wanted = a_third(count); i < count; i++) {
        is_left_out[i] = grn_random_below(random, count - i) < wanted;
        wanted -= is_left_out[i];
    }
}

/* The length of the piece that must stay whole. */
static size_t shortest_piece(const drawing *draw, size_t length)
{
    const size_t needed = draw->max_lag + 1;
    return grn_min(length, draw->lag_is_fixed ? needed : grn_max(grn_min(needed, length - 1), 3));
}

/* Leaves out one stretch, which may run off the end of the segment and on at its start. */
static void leave_out_stretch(const drawing *draw, bool *is_left_out, size_t length,
                              grn_random *random)
{
    const size_t shortest = shortest_piece(draw, length);
    const size_t stretch = grn_min(a_third(length), length - shortest);
    size_t start = grn_random_below(random, length);
    if (start + stretch < length && grn_max(start, length - start - stretch) < shortest)
        start = 2 * start + stretch < length ? 0 : length - stretch;
    for (size_t i = 0; i < stretch; i++)
        is_left_out[(start + i) % length] = true;
}

static void leave_out_stretches(const drawing *draw, size_t series, grn_random *random)
{
    const size_t length = grn_series_length(draw->dataset, series);
    const size_t segment = grn_max(SEGMENT_PER_LAG * (draw->max_lag + 1), SHORTEST_SEGMENT);
    const size_t segments = grn_max(length / segment, 1);
    for (size_t i = 0; i < segments; i++) {
        const size_t first = length * i / segments, end = length * (i + 1) / segments;
        leave_out_stretch(draw, draw->is_left_out + draw->dataset->series_starts[series] + first,
                          end - first, random);
    }
}

/* Spares the longest series if no other that stays would fit the lag. */
static grn_status leave_out_groups(const drawing *draw, size_t group_count, grn_error **error)
{
    const grn_dataset *dataset = draw->dataset;
    bool *is_out = nullptr;
    GRN_CHECK(GRN_ALLOCATE(is_out, group_count + dataset->series_count, error));
    bool *series_is_out = is_out + group_count, fits = false;
    grn_random random = grn_random_stream(draw->seed, dataset->series_count);
    leave_out_at_random(is_out, group_count, &random);
    size_t longest = 0, longest_length = 0;
    for (size_t series = 0, group = 0; series < dataset->series_count; series++) {
        if (!grn_series_is_time_course(dataset, series))
            continue;
        const size_t leader = draw->leaders[series], length = grn_series_length(dataset, series);
        series_is_out[series] = leader == series ? is_out[group++] : series_is_out[leader];
        fits |= !series_is_out[series] && length > draw->max_lag;
        longest = length > longest_length ? leader : longest;
        longest_length = grn_max(length, longest_length);
    }
    const bool spares = !fits && longest_length > draw->max_lag;
    for (size_t series = 0; series < dataset->series_count; series++)
        if (series_is_out[series] && !(spares && draw->leaders[series] == longest))
            memset(draw->is_left_out + dataset->series_starts[series], true,
                   grn_series_length(dataset, series) * sizeof(bool));
    grn_free(is_out);
    return GRN_OK;
}

static grn_status choose_samples(const drawing *draw, grn_notes *notes, grn_error **error)
{
    const grn_dataset *dataset = draw->dataset;
    size_t group_count = 0;
    bool can_be_cut = false, has_loose_samples = false;
    for (size_t series = 0; series < dataset->series_count; series++) {
        const size_t length = grn_series_length(dataset, series);
        if (grn_series_is_time_course(dataset, series)) {
            group_count += draw->leaders[series] == series;
            can_be_cut |= shortest_piece(draw, length) < length;
        } else {
            has_loose_samples |= length > 1;
        }
    }
    if (group_count < 2 && !can_be_cut && !has_loose_samples)
        return GRN_FAIL(error, GRN_ERROR_DATA,
                        "the series are too short to resample, as no sample can be spared");
    const bool by_groups = group_count >= ENOUGH_GROUPS || (group_count > 1 && !can_be_cut);
    for (size_t series = 0; series < dataset->series_count; series++) {
        grn_random random = grn_random_stream(draw->seed, draw->leaders[series]);
        if (!grn_series_is_time_course(dataset, series))
            leave_out_at_random(draw->is_left_out + dataset->series_starts[series],
                                grn_series_length(dataset, series), &random);
        else if (!by_groups)
            leave_out_stretches(draw, series, &random);
    }
    if (!by_groups)
        return grn_notes_format(notes, error, "each draw leaves out a third of %s",
                                group_count > 0 ? "the time points, in stretches" : "the samples");
    GRN_CHECK(leave_out_groups(draw, group_count, error));
    return grn_notes_format(notes, error, "each draw leaves out %zu of the %zu independent series",
                            a_third(group_count), group_count);
}

/* A cycle is walked from a gap, so that the piece over its seam stays whole. */
static grn_status add_pieces(grn_layout *layout, const drawing *draw, size_t series,
                             grn_error **error)
{
    const grn_dataset *dataset = draw->dataset;
    const size_t start = dataset->series_starts[series],
                 length = grn_series_length(dataset, series);
    const bool *is_left_out = draw->is_left_out + start;
    const bool *gap = memchr(is_left_out, true, length);
    if (gap == nullptr)
        return grn_layout_keep_series(layout, dataset, series, error);

    const grn_series_kind kind = dataset->series[series].kind;
    const bool is_course = grn_series_is_time_course(dataset, series);
    const size_t offset = kind == GRN_SERIES_PERIODIC ? (size_t)(gap - is_left_out) : 0;
    const double *times = dataset->times + start;
    const double cycle = times[length - 1] - times[0] + dataset->time_step;
    bool is_open = false;
    for (size_t i = offset; i < offset + length; i++) {
        const size_t step = i % length;
        if (is_left_out[step]) {
            is_open &= !is_course;
            continue;
        }
        if (!is_open)
            GRN_CHECK(grn_layout_start_series(layout, series,
                                              is_course ? GRN_SERIES_TIME_COURSE : kind, error));
        is_open = true;
        const double time = times[step] + (i < length ? 0 : cycle);
        GRN_CHECK(grn_layout_add_point(
            layout, (grn_layout_point){.sample = start + step, .time = time}, error));
    }
    return GRN_OK;
}

/* Pieces of one series are not replicates of each other, so later ones get conditions apart. */
static grn_status label_pieces(const grn_layout *layout, grn_dataset *result, grn_error **error)
{
    for (size_t series = 1, piece = 1; series < layout->series_count; series++) {
        piece = layout->series[series].source == layout->series[series - 1].source ? piece + 1 : 1;
        if (piece == 1 || !grn_series_has_replicate_labels(result, series))
            continue;
        char *condition =
            grn_text_format("%s, piece %zu", grn_dataset_series_condition(result, series), piece);
        const grn_status status =
            condition != nullptr
                ? grn_dataset_set_series_labels(result, series, nullptr, condition, nullptr, error)
                : GRN_NO_MEMORY(error);
        grn_free(condition);
        GRN_CHECK(status);
    }
    return GRN_OK;
}

grn_status grn_dataset_resample(const grn_dataset *dataset, size_t index,
                                const grn_options *options, grn_dataset **result, grn_error **error)
{
    GRN_OUTPUT(result);
    GRN_REQUIRE(dataset != nullptr);
    grn_status status = GRN_OK;
    grn_layout layout = {};
    grn_notes notes = {};
    drawing draw = {
        .dataset = dataset,
        .seed = grn_random_stream(grn_options_size(options, &grn_seed_option), index).state,
        .max_lag = grn_options_size(options, &grn_max_lag_option),
        .lag_is_fixed = grn_options_is_set(options, grn_max_lag_option.name),
    };
    GRN_TRY(grn_dataset_group_replicates(dataset, &draw.leaders, error));
    GRN_TRY(GRN_ALLOCATE(draw.is_left_out, dataset->sample_count, error));
    GRN_TRY(choose_samples(&draw, &notes, error));
    for (size_t series = 0; series < dataset->series_count; series++)
        GRN_TRY(add_pieces(&layout, &draw, series, error));
    GRN_TRY(grn_layout_apply(&layout, dataset, result, error));
    GRN_TRY(label_pieces(&layout, *result, error));
    status = grn_notes_append(&(*result)->notes, &notes, error);
cleanup:
    grn_layout_clear(&layout);
    grn_notes_clear(&notes);
    grn_free(draw.leaders);
    grn_free(draw.is_left_out);
    *result = grn_keep_if_ok(*result, status);
    return status;
}
