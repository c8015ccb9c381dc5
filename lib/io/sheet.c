#include "io/sheet.h"

#include "core/memory.h"
#include "io/fact_columns.h"
#include "io/label.h"
#include "io/number.h"

#include <string.h>

void grn_sheet_clear(grn_sheet *sheet)
{
    grn_grid_clear(&sheet->grid);
    grn_frame_clear(&sheet->frame);
    grn_facts_clear(&sheet->facts);
    grn_free(sheet->rows);
    grn_notes_clear(&sheet->notes);
}

static bool states_time(const char *cell)
{
    grn_label label;
    grn_label_parse(cell, GRN_ENDS_AS_IT_SEEMS, &label);
    return label.evidence == GRN_TIME_STATED && *label.group == '\0' && *label.replicate == '\0';
}

static size_t find_role(const grn_role *roles, size_t width, grn_role role)
{
    size_t column = 0;
    while (column < width && roles[column] != role)
        column++;
    return column;
}

/* Without headings, the columns are in this order. */
static grn_role role_by_position(size_t column)
{
    static const grn_role ORDER[] = {GRN_ROLE_SAMPLE, GRN_ROLE_TIME, GRN_ROLE_CONDITION,
                                     GRN_ROLE_REPLICATE};
    return column < GRN_LENGTH(ORDER) ? ORDER[column] : GRN_ROLE_NONE;
}

static void find_roles(const grn_frame *frame, grn_role *roles)
{
    const size_t width = frame->width;
    for (size_t column = 0; column < width; column++)
        roles[column] = frame->has_header ? grn_heading_role(grn_frame_heading(frame, column))
                                          : role_by_position(column);
    if (find_role(roles, width, GRN_ROLE_SAMPLE) == width) {
        /* Names come first, unless that column is a fact or only numbers the rows. */
        size_t names = 0;
        while (names + 1 < width && roles[names] < GRN_FACT_COUNT)
            names++;
        names += names + 2 < width && grn_frame_column_is_index(frame, names) &&
                 roles[names + 1] >= GRN_FACT_COUNT && grn_frame_column_is_text(frame, names + 1);
        roles[roles[names] < GRN_FACT_COUNT ? 0 : names] = GRN_ROLE_SAMPLE;
    }
}

/* Without a plain heading, the times are under one that mentions time, or else follow the names. */
static grn_status find_times(const grn_frame *frame, grn_role *roles, grn_notes *notes,
                             grn_error **error)
{
    const size_t width = frame->width, next = find_role(roles, width, GRN_ROLE_SAMPLE) + 1;
    size_t found = width;
    for (size_t column = width; column-- > 0;) {
        const char *heading = grn_frame_heading(frame, column);
        if (roles[column] == GRN_ROLE_TIME && !grn_word_in(heading, "age*|date"))
            return GRN_OK;
        if (roles[column] == GRN_ROLE_NONE &&
            (grn_heading_mentions_time(heading) || grn_word_in(heading, "stage")) &&
            strpbrk(grn_frame_cell(frame, frame->row_count - 1, column), "0123456789") != nullptr)
            found = column;
    }
    if (found == width && find_role(roles, width, GRN_ROLE_TIME) == width && next < width &&
        roles[next] == GRN_ROLE_NONE && states_time(grn_frame_cell(frame, 0, next)))
        found = next;
    if (found == width)
        return GRN_OK;
    roles[found] = GRN_ROLE_TIME;
    return grn_notes_format(notes, error, "the sample sheet's column '%s' was read as times",
                            grn_frame_heading(frame, found));
}

static grn_status take_column(const grn_sheet *sheet, size_t column, grn_role role,
                              grn_fact_columns *columns, grn_error **error)
{
    const grn_frame *frame = &sheet->frame;
    const char **texts = nullptr;
    GRN_CHECK(grn_fact_columns_add(columns, role, grn_frame_heading(frame, column),
                                   sheet->facts.count, &texts, error));
    for (size_t entry = 0; entry < sheet->facts.count; entry++) {
        texts[entry] = grn_frame_cell(frame, sheet->rows[entry], column);
        GRN_CHECK(grn_job_step(frame->grid->job, entry, error));
    }
    return GRN_OK;
}

static grn_status take_samples(grn_sheet *sheet, const grn_role *roles, grn_fact_columns *columns,
                               grn_mention *unused, grn_error **error)
{
    const grn_frame *frame = &sheet->frame;
    sheet->facts.count = frame->row_count;
    GRN_CHECK(GRN_ALLOCATE(sheet->rows, frame->row_count, error));
    for (size_t row = 0; row < frame->row_count; row++)
        sheet->rows[row] = row;
    for (size_t column = 0; column < frame->width; column++) {
        const char *heading = grn_frame_heading(frame, column);
        if (roles[column] < GRN_FACT_COUNT)
            GRN_CHECK(take_column(sheet, column, roles[column], columns, error));
        else if (*heading != '\0' && grn_frame_column_is_text(frame, column))
            GRN_CHECK(take_column(sheet, column, GRN_ROLE_NONE, columns, error));
        else if (*heading != '\0')
            grn_mention_add(unused, heading);
    }
    return GRN_OK;
}

/* Monocle gives an infinite pseudotime to the cells that no branch reaches. */
static bool is_on_branch(const grn_frame *frame, size_t row, size_t column)
{
    const grn_cell_kind kind = grn_grid_cell_kind(frame->grid, frame->rows[row], column);
    return kind != GRN_CELL_MISSING && kind != GRN_CELL_INFINITE;
}

static grn_status count_cells(const grn_frame *frame, size_t *count, grn_error **error)
{
    for (size_t column = 0; column < frame->width; column++) {
        if (!grn_heading_is_pseudotime(grn_frame_heading(frame, column)))
            continue;
        for (size_t row = 0; row < frame->row_count; row++) {
            *count += is_on_branch(frame, row, column);
            GRN_CHECK(grn_job_step(frame->grid->job, row, error));
        }
    }
    return GRN_OK;
}

/* Each column of pseudotimes is a branch, and so a series of cells; a column of branches divides
 * them further. */
static grn_status take_cells(grn_sheet *sheet, size_t names, grn_fact_columns *columns,
                             grn_mention *unused, grn_error **error)
{
    const grn_frame *frame = &sheet->frame;
    grn_facts *facts = &sheet->facts;
    GRN_CHECK(GRN_ALLOCATE(sheet->rows, facts->count, error));
    for (size_t column = 0, entry = 0; column < frame->width; column++) {
        const char *heading = grn_frame_heading(frame, column);
        if (!grn_heading_is_pseudotime(heading))
            continue;
        for (size_t row = 0; row < frame->row_count; row++) {
            GRN_CHECK(grn_job_step(frame->grid->job, row, error));
            if (!is_on_branch(frame, row, column))
                continue;
            GRN_CHECK(grn_facts_set(facts, GRN_ROLE_TIME, entry, grn_frame_cell(frame, row, column),
                                    error));
            GRN_CHECK(grn_facts_set(facts, GRN_ROLE_SERIES, entry, heading, error));
            GRN_CHECK(grn_facts_set(facts, GRN_ROLE_KIND, entry,
                                    grn_series_kind_words[GRN_SERIES_CELLS], error));
            sheet->rows[entry++] = row;
        }
    }
    for (size_t column = 0; column < frame->width; column++) {
        const char *heading = grn_frame_heading(frame, column);
        if (column == names)
            GRN_CHECK(take_column(sheet, column, GRN_ROLE_SAMPLE, columns, error));
        else if (grn_word_in(heading, "branch|lineage|trajectory|path"))
            GRN_CHECK(take_column(sheet, column, GRN_ROLE_CONDITION, columns, error));
        else if (*heading != '\0' && !grn_heading_is_pseudotime(heading))
            grn_mention_add(unused, heading);
    }
    return GRN_OK;
}

static grn_status check_distinct(const grn_frame *frame, size_t column, grn_error **error)
{
    grn_status status = GRN_OK;
    grn_names *names = nullptr;
    GRN_TRY(grn_names_new(&names, error));
    GRN_TRY(grn_names_reserve(names, frame->row_count, error));
    for (size_t row = 0, first = 0; row < frame->row_count; row++) {
        const char *name = grn_frame_cell(frame, row, column);
        if (*name == '\0')
            GRN_TRY(GRN_FAIL(error, GRN_ERROR_DATA, "the sample on line %zu has no name",
                             (size_t)frame->grid->rows[frame->rows[row]].line));
        GRN_TRY(grn_job_step(frame->grid->job, row, error));
        GRN_TRY(grn_names_intern(names, name, &first, error));
        if (first != row)
            GRN_TRY(GRN_FAIL(error, GRN_ERROR_DATA, "sample '%s' is on lines %zu and %zu", name,
                             (size_t)frame->grid->rows[frame->rows[first]].line,
                             (size_t)frame->grid->rows[frame->rows[row]].line));
    }
cleanup:
    grn_release(names);
    return status;
}

/* A first row with a time is no header, and one above the heading of the times is a title. */
static void settle_header(grn_frame *frame)
{
    if (grn_label_states_time(grn_frame_heading(frame, 1))) {
        grn_frame_disown_header(frame);
        return;
    }
    for (size_t column = 0; column < frame->width && frame->row_count > 1; column++) {
        const char *cell = grn_frame_cell(frame, 0, column);
        if (grn_heading_role(cell) == GRN_ROLE_TIME && grn_word_in(cell, "time*|pseudotime*")) {
            grn_frame_lower_header(frame);
            return;
        }
    }
}

grn_status grn_sheet_read(grn_input input, const grn_options *options, grn_sheet *sheet,
                          grn_error **error)
{
    grn_status status = GRN_OK;
    grn_frame *frame = &sheet->frame;
    grn_role *roles = nullptr;
    grn_notes skipped = {};
    grn_fact_columns columns = {};
    grn_mention unused = {};
    GRN_TRY(grn_input_read(input, false, options, &sheet->grid, error));
    GRN_TRY(grn_frame_find(&sheet->grid, frame, &skipped, error));
    if (frame->width < 2)
        GRN_TRY(GRN_FAIL(error, GRN_ERROR_DATA,
                         "a sample sheet needs a column of samples and one of times"));
    settle_header(frame);
    GRN_TRY(GRN_ALLOCATE(roles, frame->width, error));
    find_roles(frame, roles);
    const size_t names = find_role(roles, frame->width, GRN_ROLE_SAMPLE);
    GRN_TRY(check_distinct(frame, names, error));
    GRN_TRY(count_cells(frame, &sheet->facts.count, error));
    if (sheet->facts.count > 0) {
        GRN_TRY(take_cells(sheet, names, &columns, &unused, error));
    } else {
        GRN_TRY(find_times(frame, roles, &sheet->notes, error));
        GRN_TRY(take_samples(sheet, roles, &columns, &unused, error));
    }
    GRN_TRY(grn_facts_from_columns(&columns, sheet->grid.job, &sheet->facts, &unused, &sheet->notes,
                                   error));
    if (unused.count > 0)
        status =
            grn_notes_format(&sheet->notes, error,
                             "no time, condition or replicate was read from these columns of the "
                             "sample sheet: %s",
                             unused.text);
cleanup:
    grn_fact_columns_clear(&columns);
    grn_free(roles);
    grn_notes_clear(&skipped);
    return grn_input_blame(input, status, error);
}
