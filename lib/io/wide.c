/* Tables with a gene in each row or in each column. Once oriented, the two are read alike: each
 * line along the genes' axis is a gene, a fact about the samples, or an annotation. */
#include "core/memory.h"
#include "core/text.h"
#include "io/fact_columns.h"
#include "io/layout.h"
#include "io/number.h"
#include "io/timeline.h"

#include <math.h>
#include <string.h>

typedef struct sorter {
    const grn_axes *axes;
    grn_table_layout *layout;
    grn_time_likeness labels; /* of the samples */
    const grn_line *times;    /* a column that is plainly headed as the times, or NULL */
    grn_fact_columns facts;
    grn_mention ignored;
} sorter;

static void ignore(sorter *work, const grn_line *line)
{
    grn_mention_add(&work->ignored,
                    line->label != nullptr && *line->label != '\0' ? line->label : "(unnamed)");
}

/* Annotation that no gene has is written as dashes, under a heading that tells no time. */
static bool is_all_dashes(const grn_frame *frame, const grn_line *column)
{
    for (size_t row = 0; row < frame->row_count; row++)
        if (strcmp(grn_frame_cell(frame, row, column->base), "-") != 0)
            return false;
    return strpbrk(column->label, "0123456789") == nullptr;
}

static bool is_annotation(const sorter *work, const grn_line *sample)
{
    const grn_axes *axes = work->axes;
    if (axes->fact_rows.count > 0 || sample->label == nullptr)
        return false;
    if (sample->role == GRN_ROLE_TALLY || work->layout->genes_in_columns)
        return sample->role == GRN_ROLE_TALLY;
    return sample->role == GRN_ROLE_ANNOTATION || sample->role == GRN_ROLE_GENE ||
           grn_heading_describes_genes(sample->label) || is_all_dashes(axes->frame, sample) ||
           (sample > axes->columns.lines &&
            grn_heading_is_spread_of(sample->label, sample[-1].label));
}

/* Tables that stand side by side make one only if they list their genes alike. */
static grn_status check_repeated_labels(const grn_axes *axes, const grn_line *column,
                                        grn_error **error)
{
    const grn_frame *frame = axes->frame;
    const grn_line *labels = &axes->label_column;
    /* In a file that we wrote, even a column headed "gene" is a sample. */
    if (grn_grid_is_ours(frame->grid) || column->label == nullptr ||
        column->role != GRN_ROLE_GENE || strcmp(column->label, labels->label) != 0)
        return GRN_OK;
    for (size_t row = 0; row < frame->row_count; row++) {
        const char *first = grn_frame_cell(frame, row, labels->base);
        const char *second = grn_frame_cell(frame, row, column->base);
        if (strcmp(first, second) != 0)
            return GRN_FAIL(error, GRN_ERROR_DATA,
                            "line %zu is of both '%s' and '%s'; save tables that stand side by "
                            "side as separate files",
                            (size_t)frame->grid->rows[frame->rows[row]].line, first, second);
    }
    return GRN_OK;
}

static grn_status find_samples(sorter *work, const grn_axis *axis, grn_error **error)
{
    grn_table_layout *layout = work->layout;
    GRN_CHECK(grn_axis_allocate(&layout->samples, axis->count, error));
    for (size_t i = 0; i < axis->count; i++) {
        const grn_line *line = &axis->lines[i];
        GRN_CHECK(grn_job_step(layout->grid->job, i, error));
        if (!layout->genes_in_columns && layout->samples.count > 0)
            GRN_CHECK(check_repeated_labels(work->axes, line, error));
        if (line->is_text || is_annotation(work, line))
            ignore(work, line);
        else
            grn_axis_append(&layout->samples, *line);
    }
    layout->facts.count = layout->samples.count;
    GRN_CHECK(GRN_ALLOCATE(layout->facts.follows_blank, layout->samples.count, error));
    for (size_t i = 0; i < layout->samples.count; i++)
        layout->facts.follows_blank[i] = layout->samples.lines[i].follows_blank;
    return GRN_OK;
}

/* From the cells of `line`, or from the samples' own labels if it is NULL. */
static grn_status take_fact(sorter *work, grn_role role, const grn_line *line, grn_error **error)
{
    const grn_table_layout *layout = work->layout;
    const char *heading = (line != nullptr ? line : &work->axes->label_column)->label,
               **texts = nullptr;
    GRN_CHECK(grn_fact_columns_add(&work->facts, role, heading != nullptr ? heading : "",
                                   layout->samples.count, &texts, error));
    for (size_t i = 0; i < layout->samples.count; i++) {
        const grn_line *sample = &layout->samples.lines[i];
        texts[i] = line != nullptr ? grn_cell_at(layout, line, sample) : sample->label;
        GRN_CHECK(grn_job_step(layout->grid->job, i, error));
    }
    return GRN_OK;
}

/* Whether a line's numbers could be the fact that its heading names. */
static bool fits_role(const grn_table_layout *layout, const grn_line *line)
{
    const char *cells[GRN_LABELS_TO_JUDGE] = {nullptr};
    const size_t count = grn_min(layout->samples.count, GRN_LENGTH(cells));
    bool are_small_counts = true;
    for (size_t i = 0; i < count; i++) {
        double value = 0;
        cells[i] = grn_cell_at(layout, line, &layout->samples.lines[i]);
        are_small_counts &= grn_parse_number(cells[i], &value) && value == floor(value) &&
                            value >= grn_heading_is_doubtful(line->label) &&
                            value <= (double)layout->samples.count;
    }
    return line->role == GRN_ROLE_TIME ? grn_behave_as_times(cells, count) : are_small_counts;
}

/* Genes have names such as D, T, rep and Time too. So numbers are a fact only at the edge of the
 * table, where the labels leave it open, and where the heading or the numbers leave no doubt. */
static bool numbers_are_fact(const sorter *work, const grn_line *line, bool is_leading)
{
    const grn_table_layout *layout = work->layout;
    const bool is_doubtful = grn_heading_is_doubtful(line->label);
    const bool is_time = line->role == GRN_ROLE_TIME;
    const bool labels_tell_times =
        work->labels > (is_doubtful ? GRN_UNLIKE_TIMES : GRN_LIKE_INDICES);
    /* As in "timepoint, hours" and "day, hour". */
    if (is_time && is_leading && layout->genes_in_columns && work->facts.has[GRN_ROLE_TIME])
        return !is_doubtful ||
               (grn_word_in(line->label, "day|zt|hr|hpi|dpi") && fits_role(layout, line));
    if (is_leading && work->times != nullptr && line < work->times &&
        grn_word_in(line->label, "day|age"))
        return true;
    if (!grn_fact_columns_accept(&work->facts, line->role) ||
        (labels_tell_times && (is_time || !layout->genes_in_columns)))
        return false;
    if (!layout->genes_in_columns)
        return is_leading && fits_role(layout, line);
    if (!is_doubtful && (is_leading || (is_time && work->labels == GRN_UNLIKE_TIMES)))
        return true;
    return fits_role(layout, line);
}

/* True for 1, 1, 1, 2, 2, 2. */
static bool numbers_series(const grn_table_layout *layout, const grn_line *line)
{
    double previous = 1, number = 0;
    for (size_t i = 0; i < layout->samples.count; i++, previous = number)
        if (!grn_parse_number(grn_cell_at(layout, line, &layout->samples.lines[i]), &number) ||
            (number != previous && (i == 0 || number != previous + 1)))
            return false;
    return 2 * number <= (double)layout->samples.count;
}

static bool repeats_first(const grn_table_layout *layout, const grn_line *line)
{
    const char *first = grn_cell_at(layout, line, layout->samples.lines);
    for (size_t i = 1; i < layout->samples.count; i++)
        if (strcmp(grn_cell_at(layout, line, &layout->samples.lines[i]), first) == 0)
            return true;
    return false;
}

/* The role that a line really has; GRN_ROLE_NONE for a gene. */
static grn_role settle_role(const sorter *work, const grn_line *line, bool is_trailing)
{
    const grn_table_layout *layout = work->layout;
    const bool is_leading = layout->genes.count == 0;
    if (line->is_text && line->role >= GRN_FACT_COUNT)
        return layout->genes_in_columns && is_leading && !work->facts.has[GRN_ROLE_SAMPLE] &&
                       !repeats_first(layout, line)
                   ? GRN_ROLE_SAMPLE
                   : GRN_ROLE_ANNOTATION;
    if (line->is_text)
        return line->role;
    if (work->axes->fact_rows.count > 0)
        return GRN_ROLE_NONE;
    /* Small counts before the column of times number the series, whatever their heading. */
    if (line->role == GRN_ROLE_NONE)
        return is_leading && work->times != nullptr && line + 1 == work->times &&
                       numbers_series(layout, line)
                   ? GRN_ROLE_SERIES
                   : GRN_ROLE_NONE;
    if (!is_leading && !is_trailing && line != work->times)
        return GRN_ROLE_NONE;
    if (line->role == GRN_ROLE_TALLY)
        return is_trailing || !grn_heading_is_doubtful(line->label) ? line->role : GRN_ROLE_NONE;
    return line->role < GRN_FACT_COUNT && numbers_are_fact(work, line, is_leading) ? line->role
                                                                                   : GRN_ROLE_NONE;
}

static grn_status sort_lines(sorter *work, const grn_axis *axis, grn_error **error)
{
    grn_table_layout *layout = work->layout;
    /* GCT's annotations describe samples in all sorts of ways, and divide them only with times. */
    bool takes_facts = work->axes->frame->annotation_rows == 0;
    for (size_t i = 0; i < axis->count && axis->lines[i].is_text; i++)
        takes_facts |= axis->lines[i].role == GRN_ROLE_TIME;
    size_t end = axis->count;
    while (end > 0 && (axis->lines[end - 1].is_text || axis->lines[end - 1].role != GRN_ROLE_NONE))
        end--;
    for (size_t i = 0; i < axis->count; i++) {
        const grn_line *line = &axis->lines[i];
        const grn_role role = settle_role(work, line, i >= end);
        GRN_CHECK(grn_job_step(layout->grid->job, i, error));
        if (role == GRN_ROLE_NONE)
            grn_axis_append(&layout->genes, *line);
        else if (takes_facts && role < GRN_FACT_COUNT)
            GRN_CHECK(take_fact(work, role, line, error));
        else if (takes_facts && line->is_text && line->role == GRN_ROLE_NONE)
            GRN_CHECK(take_fact(work, GRN_ROLE_NONE, line, error));
        else
            ignore(work, line);
    }
    return GRN_OK;
}

static bool labels_are_times(const sorter *work)
{
    return work->layout->genes_in_columns && work->axes->has_row_labels &&
           work->axes->label_column.role == GRN_ROLE_TIME;
}

/* The labels of samples are their names, unless the corner or their repeats say otherwise. */
static grn_status take_labels(sorter *work, grn_error **error)
{
    grn_table_layout *layout = work->layout;
    const grn_line *corner = &work->axes->label_column;
    const bool has_times = work->facts.has[GRN_ROLE_TIME];
    if (layout->samples.lines[0].label == nullptr || labels_are_times(work))
        return GRN_OK;
    grn_role role = GRN_ROLE_SAMPLE;
    if (corner->role == GRN_ROLE_TIME) {
        if (!has_times)
            grn_facts_head_times(&layout->facts, corner->label);
    } else if (corner->role > GRN_ROLE_TIME && corner->role < GRN_FACT_COUNT &&
               (layout->genes_in_columns ? has_times || grn_axis_repeats_first(&layout->samples)
                                         : has_times && grn_axis_repeats_first(&layout->samples))) {
        role = corner->role;
    } else if (has_times && !work->facts.has[GRN_ROLE_SERIES] &&
               grn_axis_repeats_first(&layout->samples)) {
        role = GRN_ROLE_SERIES;
    }
    return grn_fact_columns_accept(&work->facts, role) ? take_fact(work, role, nullptr, error)
                                                       : GRN_OK;
}

static bool has_numbers(const grn_axis *axis)
{
    for (size_t i = 0; i < axis->count; i++)
        if (!axis->lines[i].is_text)
            return true;
    return false;
}

static grn_status sort_all(sorter *work, grn_notes *notes, grn_error **error)
{
    const grn_axes *axes = work->axes;
    grn_table_layout *layout = work->layout;
    const grn_axis *lines = layout->genes_in_columns ? &axes->columns : &axes->rows;
    if (layout->samples.count > 0) {
        GRN_CHECK(grn_axis_allocate(&layout->genes, lines->count, error));
        if (labels_are_times(work))
            GRN_CHECK(take_fact(work, GRN_ROLE_TIME, nullptr, error));
        if (!layout->genes_in_columns)
            GRN_CHECK(sort_lines(work, &axes->fact_rows, error));
        GRN_CHECK(sort_lines(work, lines, error));
    }
    if (layout->samples.count == 0 && !layout->genes_in_columns && has_numbers(&axes->columns))
        return GRN_FAIL(error, GRN_ERROR_DATA, "the table has no samples, only annotation: %s",
                        work->ignored.text);
    if (layout->genes.count == 0)
        return GRN_FAIL(error, GRN_ERROR_DATA,
                        "the table has no column of numbers; its first row starts with '%.60s'",
                        grn_frame_cell(axes->frame, 0, 0));
    GRN_CHECK(take_labels(work, error));
    return grn_facts_from_columns(&work->facts, layout->grid->job, &layout->facts, &work->ignored,
                                  notes, error);
}

grn_status grn_lay_out_wide(const grn_axes *axes, grn_orientation orientation,
                            grn_table_layout *layout, grn_notes *notes, grn_error **error)
{
    const bool in_columns = orientation == GRN_GENES_IN_COLUMNS;
    *layout = (grn_table_layout){axes->frame->grid, .genes_in_columns = in_columns};
    sorter work = {.axes = axes, .layout = layout};
    GRN_CHECK(find_samples(&work, in_columns ? &axes->rows : &axes->columns, error));
    GRN_CHECK(grn_axis_judge(&layout->samples, &work.labels, error));
    if (labels_are_times(&work))
        work.labels = GRN_LIKE_TIMES;
    else if (in_columns && axes->label_column.role < GRN_FACT_COUNT)
        work.labels = GRN_UNLIKE_TIMES;
    for (size_t i = axes->columns.count; in_columns && i-- > 0;)
        if (axes->columns.lines[i].role == GRN_ROLE_TIME &&
            !grn_heading_is_doubtful(axes->columns.lines[i].label))
            work.times = &axes->columns.lines[i];
    layout->facts.are_literal = axes->fact_rows.count > 0;
    const grn_status status = sort_all(&work, notes, error);
    grn_fact_columns_clear(&work.facts);
    GRN_CHECK(status);
    GRN_CHECK(grn_read_perturbations(axes->frame, &layout->facts, error));
    if (work.ignored.count == 0)
        return GRN_OK;
    return grn_notes_format(notes, error, "left out as annotation: %s", work.ignored.text);
}

void grn_table_layout_clear(grn_table_layout *layout)
{
    grn_free(layout->pivoted);
    grn_free(layout->genes.lines);
    grn_free(layout->samples.lines);
    grn_facts_clear(&layout->facts);
    *layout = (grn_table_layout){};
}
