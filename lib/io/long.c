/* Long tables, with a row for each gene in each sample, pivoted into the layout of wide ones. */
#include "core/memory.h"
#include "io/io.h"
#include "io/layout.h"

#include <string.h>

enum { MOST_COLUMNS = 32 };

typedef struct long_columns {
    grn_role roles[MOST_COLUMNS];
    size_t gene;
    size_t values[MOST_COLUMNS], value_count; /* several are series of their own */
} long_columns;

/* A row's gene and sample, and how many earlier rows have both. */
typedef struct entry {
    uint32_t gene, sample, repeat;
} entry;

typedef struct pivot {
    const grn_frame *frame;
    long_columns columns;
    grn_names *genes, *samples;
    entry *entries;
    bool folds; /* takes labels that differ only in typing as one */
    char *key;
    size_t key_capacity;
} pivot;

static size_t count_role(const grn_frame *frame, const long_columns *columns, grn_role role)
{
    size_t count = 0;
    for (size_t column = 0; column < frame->width; column++)
        count += columns->roles[column] == role;
    return count;
}

/* A plain word such as "gene" outranks a vague one such as "id", and that any column of text. */
static int rank_as_genes(const grn_frame *frame, size_t column, grn_role role)
{
    if (role == GRN_ROLE_GENE)
        return grn_word_in(grn_frame_heading(frame, column), "id|name|names|rownames") ? 2 : 3;
    return role == GRN_ROLE_NONE && grn_frame_column_is_text(frame, column);
}

/* What annotates a gene in a wide table may be the measurement in a long one. */
static grn_role column_role(const char *heading)
{
    return grn_word_in(heading, "logfc|log2fc|log2foldchange|foldchange|mean|average")
               ? GRN_ROLE_VALUE
               : grn_heading_role(heading);
}

static bool find_by_headings(const grn_frame *frame, long_columns *columns)
{
    int best = 0;
    for (size_t column = 0; column < frame->width; column++) {
        const grn_role role = column_role(grn_frame_heading(frame, column));
        const int rank = rank_as_genes(frame, column, role);
        columns->roles[column] =
            grn_frame_column_is_index(frame, column) ? GRN_ROLE_ANNOTATION : role;
        if (rank > best) {
            best = rank;
            columns->gene = column;
        }
    }
    const grn_role wanted =
        count_role(frame, columns, GRN_ROLE_VALUE) > 0 ? GRN_ROLE_VALUE : GRN_ROLE_NONE;
    for (size_t column = 0; column < frame->width; column++) {
        if (column == columns->gene)
            continue;
        if (columns->roles[column] == wanted && !grn_frame_column_is_text(frame, column) &&
            (wanted == GRN_ROLE_NONE || columns->value_count == 0))
            columns->values[columns->value_count++] = column;
        else if (grn_word_in(grn_frame_heading(frame, column), "id"))
            columns->roles[column] = GRN_ROLE_SERIES;
    }

    if (wanted == GRN_ROLE_NONE && !grn_frame_column_is_text(frame, columns->gene))
        return false;
    if (best == 0 ||
        count_role(frame, columns, GRN_ROLE_TIME) + count_role(frame, columns, GRN_ROLE_SAMPLE) ==
            0)
        return false;
    /* Beside several columns of numbers, one headed "d" or "T" is more likely another sample. */
    bool has_plain_times = false;
    for (size_t column = 0; column < frame->width; column++)
        has_plain_times |= columns->roles[column] == GRN_ROLE_TIME &&
                           !grn_heading_is_doubtful(grn_frame_heading(frame, column));
    return columns->value_count == 1 || (columns->value_count > 1 && best == 3 && has_plain_times);
}

/* Without a header: gene, time, value and perhaps series, where the genes are seen to repeat. */
static bool find_by_position(const grn_frame *frame, long_columns *columns)
{
    *columns = (long_columns){
        .roles = {GRN_ROLE_GENE, GRN_ROLE_TIME, GRN_ROLE_VALUE, GRN_ROLE_SERIES},
        .values = {2},
        .value_count = 1,
    };
    size_t repeats = 0;
    for (size_t row = 1; row < frame->row_count && repeats < 2 && frame->width <= 4; row++)
        repeats += strcmp(grn_frame_cell(frame, row, 0), grn_frame_cell(frame, 0, 0)) == 0;
    return repeats >= 2 && grn_frame_column_is_text(frame, 0);
}

static grn_status poll(const pivot *work, size_t step, grn_error **error)
{
    return grn_job_step(work->frame->grid->job, step, error);
}

static grn_status make_key(pivot *work, size_t row, grn_error **error)
{
    size_t length = 0;
    for (size_t column = 0; column < work->frame->width; column++) {
        if (work->columns.roles[column] >= GRN_FACT_COUNT)
            continue;
        const char *cell = grn_frame_cell(work->frame, row, column);
        GRN_CHECK(GRN_RESERVE(work->key, work->key_capacity, length + strlen(cell) + 2, error));
        char *end = work->folds ? grn_fold_typing(cell, work->key + length)
                                : stpcpy(work->key + length, cell);
        length = (size_t)(stpcpy(end, "\t") - work->key);
    }
    return GRN_OK;
}

typedef struct cursor {
    size_t index;
    size_t step; /* from the row before */
} cursor;

/* In a sorted table, a row has the last row's name, or else the next one. */
static grn_status intern_nearby(grn_names *names, const char *text, cursor *at, grn_error **error)
{
    const size_t last = at->index;
    at->index += at->step;
    if (at->step > 1 || at->index >= names->count || strcmp(names->texts[at->index], text) != 0)
        GRN_CHECK(grn_names_intern(names, text, &at->index, error));
    at->step = at->index - last;
    return GRN_OK;
}

static grn_status index_rows(pivot *work, grn_error **error)
{
    grn_release(work->samples);
    GRN_CHECK(grn_names_new(&work->samples, error));
    cursor gene = {0}, sample = {0};
    for (size_t row = 0; row < work->frame->row_count; row++) {
        const char *name = grn_frame_cell(work->frame, row, work->columns.gene);
        GRN_CHECK(intern_nearby(work->genes, name, &gene, error));
        GRN_CHECK(make_key(work, row, error));
        GRN_CHECK(poll(work, row, error));
        GRN_CHECK(intern_nearby(work->samples, work->key, &sample, error));
        work->entries[row] = (entry){(uint32_t)gene.index, (uint32_t)sample.index, 0};
    }
    return GRN_OK;
}

/* Keeps the pivoted table in proportion to the file. */
static grn_status check_density(const pivot *work, size_t genes, size_t samples, grn_error **error)
{
    enum { MOST_CELLS_PER_ROW = 100 };
    if (grn_product(genes, samples) / MOST_CELLS_PER_ROW <= work->frame->row_count)
        return GRN_OK;
    return GRN_FAIL(error, GRN_ERROR_LIMIT,
                    "the long table has %zu rows for %zu genes in %zu samples, so fewer than the "
                    "limit of 1 value in %d is known",
                    work->frame->row_count, genes, samples, MOST_CELLS_PER_ROW);
}

static grn_status count_repeats(pivot *work, size_t *repeats, grn_error **error)
{
    uint32_t *seen = NULL;
    *repeats = 0;
    GRN_CHECK(check_density(work, work->genes->count, work->samples->count, error));
    grn_status status = GRN_ALLOCATE(seen, work->genes->count * work->samples->count, error);
    for (size_t row = 0; row < work->frame->row_count && status == GRN_OK; row++) {
        entry *at = &work->entries[row];
        at->repeat = seen[at->gene * work->samples->count + at->sample]++;
        *repeats += at->repeat > 0;
        status = poll(work, row, error);
    }
    grn_free(seen);
    return status;
}

/* Gives each repeat a sample, or a gene, of its own. Returns how many there then are. */
static grn_status spread_repeats(pivot *work, bool as_samples, size_t *count, grn_error **error)
{
    uint32_t *starts = NULL;
    GRN_CHECK(GRN_ALLOCATE(starts, *count + 1, error));
    for (size_t row = 0; row < work->frame->row_count; row++) {
        const entry *at = &work->entries[row];
        uint32_t *copies = &starts[(as_samples ? at->sample : at->gene) + 1];
        *copies = (uint32_t)grn_max(*copies, at->repeat + 1);
    }
    for (size_t i = 0; i < *count; i++)
        starts[i + 1] += starts[i];
    for (size_t row = 0; row < work->frame->row_count; row++) {
        entry *at = &work->entries[row];
        uint32_t *index = as_samples ? &at->sample : &at->gene;
        *index = starts[*index] + at->repeat;
    }
    *count = starts[*count];
    grn_free(starts);
    return GRN_OK;
}

static grn_status take_facts(const pivot *work, size_t row, size_t value, size_t sample,
                             grn_facts *facts, grn_error **error)
{
    for (size_t column = 0; column < work->frame->width; column++) {
        const grn_role role = work->columns.roles[column];
        if (role >= GRN_FACT_COUNT ||
            (role == GRN_ROLE_TIME && facts->of[role] != NULL && facts->of[role][sample] != NULL))
            continue;
        GRN_CHECK(
            grn_facts_set(facts, role, sample, grn_frame_cell(work->frame, row, column), error));
        if (role == GRN_ROLE_TIME)
            grn_facts_head_times(facts, grn_frame_heading(work->frame, column));
    }
    if (work->columns.value_count == 1)
        return GRN_OK;
    const char *heading = grn_frame_heading(work->frame, work->columns.values[value]);
    return grn_facts_set(facts, GRN_ROLE_SERIES, sample, heading, error);
}

static grn_status fill_layout(const pivot *work, size_t genes, size_t samples,
                              grn_table_layout *layout, grn_error **error)
{
    const grn_frame *frame = work->frame;
    const size_t width = samples * work->columns.value_count;
    GRN_CHECK(check_density(work, genes, samples, error));
    GRN_CHECK(GRN_ALLOCATE(layout->genes.lines, genes, error));
    GRN_CHECK(GRN_ALLOCATE(layout->samples.lines, width, error));
    GRN_CHECK(GRN_ALLOCATE(layout->pivoted, genes * width, error));
    layout->cells = layout->pivoted;
    layout->genes.count = genes;
    layout->samples.count = layout->facts.count = width;
    for (size_t i = 0; i < genes * width; i++)
        layout->pivoted[i] = (uint32_t)frame->grid->size;
    for (size_t row = 0; row < frame->row_count; row++) {
        const entry *at = &work->entries[row];
        GRN_CHECK(poll(work, row, error));
        grn_line *gene = &layout->genes.lines[at->gene];
        if (gene->label == NULL)
            *gene = (grn_line){at->gene * width,
                               .label = grn_frame_cell(frame, row, work->columns.gene)};
        for (size_t value = 0; value < work->columns.value_count; value++) {
            const size_t sample = value * samples + at->sample;
            const char *cell = grn_frame_cell(frame, row, work->columns.values[value]);
            layout->pivoted[gene->base + sample] = (uint32_t)(cell - frame->grid->text);
            if (layout->samples.lines[sample].label != NULL)
                continue;
            layout->samples.lines[sample] = (grn_line){sample, .label = cell};
            GRN_CHECK(take_facts(work, row, value, sample, &layout->facts, error));
        }
    }
    return GRN_OK;
}

grn_status grn_lay_out_long(const grn_frame *frame, const grn_options *options,
                            grn_table_layout *layout, grn_notes *notes, grn_error **error)
{
    grn_frame body = *frame;
    if (body.row_count > 1 &&
        grn_heading_role(grn_frame_cell(frame, body.row_count - 1, 0)) == GRN_ROLE_TALLY)
        body.row_count--;
    frame = &body;
    pivot work = {.frame = frame, .folds = true};
    if (frame->width < 3 || frame->width > MOST_COLUMNS ||
        !(frame->has_header ? find_by_headings : find_by_position)(frame, &work.columns))
        return GRN_OK;
    grn_status status = GRN_OK;
    size_t repeats = 0;
    GRN_TRY(grn_names_new(&work.genes, error));
    GRN_TRY(GRN_ALLOCATE(work.entries, frame->row_count, error));
    GRN_TRY(index_rows(&work, error));
    if (work.genes->count == frame->row_count)
        goto cleanup;
    GRN_TRY(count_repeats(&work, &repeats, error));
    /* Labels such as "Aa" and "aa" are different if each has its own values. */
    if (repeats > 0) {
        work.folds = false;
        GRN_TRY(index_rows(&work, error));
        GRN_TRY(count_repeats(&work, &repeats, error));
    }
    size_t genes = work.genes->count, samples = work.samples->count;
    const bool are_replicates =
        grn_options_text_is(options, &grn_duplicates_option, "error") && repeats >= genes;
    if (repeats > 0)
        GRN_TRY(spread_repeats(&work, are_replicates, are_replicates ? &samples : &genes, error));
    layout->grid = frame->grid;
    GRN_TRY(fill_layout(&work, genes, samples, layout, error));
    status = grn_notes_add(notes, "read as a long table, with one value in each row", error);
cleanup:
    grn_release(work.genes);
    grn_release(work.samples);
    grn_free(work.entries);
    grn_free(work.key);
    return status;
}
