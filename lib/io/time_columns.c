/* The times of samples, where several columns speak of time: "age" beside "time", a day beside an
 * hour, or a number beside its unit. */
#include "core/memory.h"
#include "core/text.h"
#include "io/fact_columns.h"
#include "io/label.h"
#include "io/number.h"
#include "io/timeline.h"

#include <math.h>
#include <string.h>

/* A cell's time, in the unit of the cell or else of its heading. Returns true for a time of day. */
static bool read_cell(const grn_fact_column *column, size_t sample, grn_label *label)
{
    if (grn_label_parse_clock(column->texts[sample], label))
        return true;
    grn_label_parse(column->texts[sample], GRN_ENDS_AS_IT_SEEMS, label);
    if (label->unit == 0)
        label->unit =
            grn_word_in(column->heading, "zt|ct") ? GRN_HOUR : grn_heading_unit(column->heading);
    return false;
}

/* How well a column tells the time since the experiment began. Finer units tell it better. */
static double rank(const grn_fact_column *column, size_t count)
{
    enum { CONSTANT, CALENDAR, STEPS, ELAPSED };
    size_t same = 1;
    while (same < count && strcmp(column->texts[same], column->texts[0]) == 0)
        same++;
    grn_label label;
    const bool is_clock = read_cell(column, count - 1, &label);
    if (same == count)
        return CONSTANT;
    if (is_clock || label.is_date || grn_word_in(column->heading, "age*|date|timestamp"))
        return CALENDAR;
    return label.unit > 0 || grn_word_in(column->heading, "time")
               ? (double)ELAPSED + 1 / (1 + label.unit)
               : (double)STEPS;
}

/* True for a date and a time of day, and for hours that start over as the days go on. */
static grn_status are_parts(const grn_fact_column *coarse, const grn_fact_column *fine,
                            size_t count, grn_job *job, bool *fit, grn_error **error)
{
    double last_whole = INFINITY, last_part = 0;
    for (size_t i = 0; i < count; i++) {
        grn_label whole, part;
        read_cell(coarse, i, &whole);
        const bool is_clock = read_cell(fine, i, &part);
        if (whole.evidence != GRN_TIME_STATED || part.evidence != GRN_TIME_STATED ||
            part.unit == 0 || whole.unit <= part.unit || part.time * part.unit > whole.unit ||
            (whole.is_date && !is_clock)) {
            *fit = false;
            return GRN_OK;
        }
        *fit |= whole.is_date || (whole.time > last_whole && part.time <= last_part);
        last_whole = whole.time;
        last_part = part.time;
        GRN_CHECK(grn_job_step(job, i, error));
    }
    return GRN_OK;
}

/* Leaves the sums in `fine`, counted from the first day. */
static grn_status add_parts(const grn_fact_column *coarse, grn_fact_column *fine, grn_job *job,
                            grn_facts *facts, grn_error **error)
{
    grn_label whole, part;
    double start = INFINITY;
    for (size_t i = 0; i < facts->count; i++) {
        read_cell(coarse, i, &whole);
        start = fmin(start, whole.time * whole.unit);
        GRN_CHECK(grn_job_step(job, i, error));
    }
    read_cell(fine, 0, &part);
    facts->time_unit = part.unit;
    for (size_t i = 0; i < facts->count; i++) {
        char sum[GRN_REAL_TEXT_SIZE];
        read_cell(coarse, i, &whole);
        read_cell(fine, i, &part);
        grn_format_real(
            (whole.time * whole.unit - start + part.time * part.unit) / facts->time_unit, sum);
        const char *kept = sum;
        GRN_CHECK(grn_facts_keep(facts, &kept, error));
        fine->texts[i] = kept;
        GRN_CHECK(grn_job_step(job, i, error));
    }
    return GRN_OK;
}

static grn_status take_parts(grn_fact_column *coarse, grn_fact_column *fine, grn_job *job,
                             grn_facts *facts, grn_notes *notes, grn_error **error)
{
    bool fit = false;
    if (coarse != fine && !coarse->is_used && !fine->is_used)
        GRN_CHECK(are_parts(coarse, fine, facts->count, job, &fit, error));
    if (!fit)
        return GRN_OK;
    GRN_CHECK(add_parts(coarse, fine, job, facts, error));
    grn_fact_column_move(fine, facts);
    coarse->is_used = true;
    return grn_notes_format(notes, error, "'%s' and '%s' were read as one time", coarse->heading,
                            fine->heading);
}

static grn_status add_units(grn_fact_column *units, grn_job *job, grn_facts *facts,
                            grn_error **error)
{
    for (size_t i = 0; i < facts->count; i++) {
        const char **time = &facts->of[GRN_ROLE_TIME][i], *unit = units->texts[i];
        char both[GRN_LONGEST_LABEL];
        double number = 0;
        GRN_CHECK(grn_job_step(job, i, error));
        if (grn_unit_seconds(unit, SIZE_MAX) == 0 || !grn_parse_number(*time, &number))
            continue;
        grn_text_print(both, sizeof both, "%.100s %.100s", *time, unit);
        const char *kept = both;
        GRN_CHECK(grn_facts_keep(facts, &kept, error));
        *time = kept;
        units->is_used = true;
    }
    return GRN_OK;
}

/* True for "WT 2h" or "time: 0", but not for a dose or for the cell line "H9". */
static bool spells_time(const char *text)
{
    grn_label label;
    grn_label_parse(text, GRN_ENDS_AS_IT_SEEMS, &label);
    const char *first = strpbrk(text, "0123456789");
    double number = 0;
    return label.evidence == GRN_TIME_STATED && !grn_parse_number(text, &number) &&
           (label.time == 0 || first != text + 1 ||
            grn_count_letters(first + grn_count_digits(first)) > 0);
}

static grn_status keep_moments(const grn_timeline *timeline, grn_facts *facts, grn_error **error)
{
    facts->time_unit = timeline->unit;
    for (size_t i = 0; i < facts->count; i++) {
        const grn_moment *moment = &timeline->moments[i];
        char time[GRN_REAL_TEXT_SIZE];
        grn_format_real(moment->time, time);
        const char *texts[] = {[GRN_ROLE_TIME] = time,
                               [GRN_ROLE_CONDITION] = timeline->names->texts[moment->group],
                               [GRN_ROLE_REPLICATE] = timeline->names->texts[moment->replicate]};
        for (grn_role role = 0; role < GRN_LENGTH(texts); role++) {
            if (texts[role] == nullptr)
                continue;
            GRN_CHECK(grn_facts_keep(facts, &texts[role], error));
            GRN_CHECK(grn_facts_set(facts, role, i, texts[role], error));
        }
        GRN_CHECK(grn_job_step(timeline->job, i, error));
    }
    return GRN_OK;
}

/* Reads a column such as "title" or "group" as labels are read, if it holds times that vary. */
static grn_status take_description(grn_fact_column *column, grn_job *job, grn_facts *facts,
                                   grn_notes *notes, grn_error **error)
{
    grn_status status = GRN_OK;
    grn_timeline timeline = {};
    GRN_TRY(grn_timeline_from_labels(column->texts, facts->count, 0, job, &timeline, error));
    for (size_t i = 1; i < facts->count && timeline.evidence == GRN_TIME_STATED; i++)
        column->is_used |= timeline.moments[i].time != timeline.moments[0].time;
    if (column->is_used) {
        GRN_TRY(keep_moments(&timeline, facts, error));
        status = grn_notes_format(notes, error, "times were read from '%s'", column->heading);
    }
cleanup:
    grn_timeline_clear(&timeline);
    return status;
}

/* Where no column is headed as the times, and the samples' names hold none. */
static grn_status find_described_times(grn_fact_columns *columns, grn_job *job, grn_facts *facts,
                                       grn_notes *notes, grn_error **error)
{
    for (size_t i = 0; i < columns->count; i++)
        if (columns->at[i].role == GRN_ROLE_SAMPLE && grn_label_states_time(*columns->at[i].texts))
            return GRN_OK;
    for (size_t i = 0; i < columns->count && facts->of[GRN_ROLE_TIME] == nullptr; i++) {
        grn_fact_column *column = &columns->at[i];
        if ((column->role == GRN_ROLE_NONE || column->role == GRN_ROLE_CONDITION) &&
            spells_time(*column->texts))
            GRN_CHECK(take_description(column, job, facts, notes, error));
    }
    return GRN_OK;
}

grn_status grn_take_times(grn_fact_columns *columns, grn_job *job, grn_facts *facts,
                          grn_notes *notes, grn_error **error)
{
    grn_fact_column *best = nullptr;
    for (size_t i = 0; i < columns->count; i++)
        if (columns->at[i].role == GRN_ROLE_TIME &&
            (best == nullptr || rank(&columns->at[i], facts->count) > rank(best, facts->count)))
            best = &columns->at[i];
    if (best == nullptr)
        return facts->are_literal ? GRN_OK
                                  : find_described_times(columns, job, facts, notes, error);
    for (size_t i = 0; i < columns->count; i++) {
        if (columns->at[i].role != GRN_ROLE_TIME)
            continue;
        GRN_CHECK(take_parts(best, &columns->at[i], job, facts, notes, error));
        GRN_CHECK(take_parts(&columns->at[i], best, job, facts, notes, error));
    }
    if (!best->is_used) {
        grn_fact_column_move(best, facts);
        grn_facts_head_times(facts, best->heading);
    }
    /* Of several columns of units, the times' own comes after them. */
    for (size_t i = 0; i < columns->count; i++) {
        grn_fact_column *units = &columns->at[((size_t)(best - columns->at) + i) % columns->count];
        if (units->role == GRN_ROLE_NONE && grn_heading_is_of_units(units->heading))
            return add_units(units, job, facts, error);
    }
    return GRN_OK;
}
