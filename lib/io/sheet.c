#include "io/sheet.h"

#include "core/memory.h"
#include "io/label.h"
#include "io/number.h"

void grn_sheet_clear(grn_sheet *sheet)
{
    grn_grid_clear(&sheet->grid);
    grn_facts_clear(&sheet->facts);
    grn_notes_clear(&sheet->notes);
}

static bool states_time(const char *cell)
{
    grn_label label;
    grn_label_parse(cell, GRN_ENDS_AS_IT_SEEMS, &label);
    return label.evidence == GRN_TIME_STATED && *label.group == '\0';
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
    const size_t next = find_role(roles, width, GRN_ROLE_SAMPLE) + 1;
    if (find_role(roles, width, GRN_ROLE_TIME) == width && next < width &&
        roles[next] == GRN_ROLE_NONE && states_time(grn_frame_cell(frame, 0, next)))
        roles[next] = GRN_ROLE_TIME;
}

static grn_status take_columns(const grn_frame *frame, const grn_role *roles, grn_sheet *sheet,
                               grn_error **error)
{
    grn_facts *facts = &sheet->facts;
    grn_mention ignored = {0};
    facts->count = frame->row_count;
    for (size_t column = 0; column < frame->width; column++) {
        const char *heading = grn_frame_heading(frame, column);
        const bool is_taken = grn_facts_accept(facts, roles[column]);
        if (!is_taken && *heading != '\0')
            grn_mention_add(&ignored, heading);
        if (is_taken && roles[column] == GRN_ROLE_TIME)
            grn_facts_head_times(facts, heading);
        for (size_t row = 0; row < frame->row_count && is_taken; row++) {
            GRN_CHECK(grn_facts_set(facts, roles[column], row, grn_frame_cell(frame, row, column),
                                    error));
            GRN_CHECK(grn_job_step(frame->grid->job, row, error));
        }
    }
    if (ignored.count == 0)
        return GRN_OK;
    return grn_notes_format(&sheet->notes, error,
                            "these columns of the sample sheet were not used: %s", ignored.text);
}

static bool is_on_branch(const grn_frame *frame, size_t row, size_t column)
{
    double value = 0;
    return grn_classify_cell(grn_frame_cell(frame, row, column), &value) != GRN_CELL_MISSING;
}

/* Each column of pseudotimes is a branch, and so a series of cells. */
static grn_status take_branches(const grn_frame *frame, size_t names, grn_facts *facts,
                                grn_error **error)
{
    for (size_t column = 0; column < frame->width; column++)
        if (grn_heading_is_pseudotime(grn_frame_heading(frame, column)))
            for (size_t row = 0; row < frame->row_count; row++)
                facts->count += is_on_branch(frame, row, column);
    for (size_t column = 0, entry = 0; column < frame->width; column++) {
        const char *heading = grn_frame_heading(frame, column);
        if (!grn_heading_is_pseudotime(heading))
            continue;
        for (size_t row = 0; row < frame->row_count; row++) {
            const char *const texts[GRN_FACT_COUNT] = {
                [GRN_ROLE_SAMPLE] = grn_frame_cell(frame, row, names),
                [GRN_ROLE_TIME] = grn_frame_cell(frame, row, column),
                [GRN_ROLE_SERIES] = heading,
                [GRN_ROLE_KIND] = grn_series_kind_words[GRN_SERIES_CELLS],
            };
            GRN_CHECK(grn_job_step(frame->grid->job, row, error));
            if (!is_on_branch(frame, row, column))
                continue;
            for (grn_role role = 0; role < GRN_FACT_COUNT; role++)
                if (texts[role] != NULL)
                    GRN_CHECK(grn_facts_set(facts, role, entry, texts[role], error));
            entry++;
        }
    }
    return GRN_OK;
}

static grn_status check_distinct(const grn_frame *frame, size_t column, grn_error **error)
{
    grn_status status = GRN_OK;
    grn_names *names = NULL;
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
    if (states_time(grn_frame_heading(frame, 1))) {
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
    grn_frame frame = {0};
    grn_role *roles = NULL;
    grn_notes skipped = {0};
    GRN_TRY(grn_input_read(input, false, options, &sheet->grid, error));
    GRN_TRY(grn_frame_find(&sheet->grid, &frame, &skipped, error));
    if (frame.width < 2)
        GRN_TRY(GRN_FAIL(error, GRN_ERROR_DATA,
                         "a sample sheet needs a column of samples and one of times"));
    settle_header(&frame);
    GRN_TRY(GRN_ALLOCATE(roles, frame.width, error));
    find_roles(&frame, roles);
    const size_t names = find_role(roles, frame.width, GRN_ROLE_SAMPLE);
    GRN_TRY(check_distinct(&frame, names, error));
    GRN_TRY(take_branches(&frame, names, &sheet->facts, error));
    if (sheet->facts.count == 0)
        status = take_columns(&frame, roles, sheet, error);
cleanup:
    grn_frame_clear(&frame);
    grn_free(roles);
    grn_notes_clear(&skipped);
    return grn_input_blame(input, status, error);
}
