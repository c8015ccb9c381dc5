/* Long tables, with a row for each gene in each sample, pivoted into the layout of wide ones. */
#include "core/memory.h"
#include "io/fact_columns.h"
#include "io/io.h"
#include "io/layout.h"
#include "io/long_columns.h"

#include <string.h>

/* A row's gene and sample, and how many earlier rows have both. */
typedef struct entry {
    uint32_t gene, sample, repeat;
} entry;

typedef struct pivot {
    const grn_frame *frame;
    grn_long_columns columns;
    bool in_key[GRN_MOST_LONG_COLUMNS]; /* the columns that tell samples apart */
    grn_fact_columns facts;
    grn_names *genes, *samples;
    entry *entries;
    bool folds; /* takes labels that differ only in typing as one */
    char *key;
    size_t key_capacity;
} pivot;

static grn_status poll(const pivot *work, size_t step, grn_error **error)
{
    return grn_job_step(work->frame->grid->job, step, error);
}

static grn_status make_key(pivot *work, size_t row, grn_error **error)
{
    size_t length = 0;
    for (size_t column = 0; column < work->frame->width; column++) {
        if (!work->in_key[column])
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
    cursor gene = {}, sample = {};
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
    uint32_t *seen = nullptr;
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

static bool is_unknown_text(const pivot *work, size_t column)
{
    return work->columns.roles[column] == GRN_ROLE_NONE && column != work->columns.gene &&
           grn_frame_column_is_text(work->frame, column);
}

/* Text under an unknown heading may tell repeats apart, unless it describes the genes. */
static grn_status widen_key(pivot *work, size_t *repeats, grn_error **error)
{
    for (size_t column = 0; *repeats > 0 && column < work->frame->width; column++) {
        if (work->in_key[column] || !is_unknown_text(work, column))
            continue;
        size_t left = *repeats;
        work->in_key[column] = true;
        GRN_CHECK(index_rows(work, error));
        if (work->genes->count * work->samples->count <= 2 * work->frame->row_count)
            GRN_CHECK(count_repeats(work, &left, error));
        work->in_key[column] = left < *repeats;
        GRN_CHECK(index_rows(work, error));
        GRN_CHECK(count_repeats(work, repeats, error));
    }
    return GRN_OK;
}

/* Gives each repeat a sample, or a gene, of its own. Returns how many there then are. */
static grn_status spread_repeats(pivot *work, bool as_samples, size_t *count, grn_error **error)
{
    uint32_t *starts = nullptr;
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

/* One for each column of the key, and a last for the headings of several columns of values. */
static grn_status add_fact_columns(pivot *work, size_t sample_count, grn_error **error)
{
    const char **texts = nullptr;
    for (size_t column = 0; column < work->frame->width; column++)
        if (work->in_key[column])
            GRN_CHECK(grn_fact_columns_add(&work->facts, work->columns.roles[column],
                                           grn_frame_heading(work->frame, column), sample_count,
                                           &texts, error));
    if (work->columns.value_count == 1)
        return GRN_OK;
    const grn_role role = work->facts.has[GRN_ROLE_SERIES] ? GRN_ROLE_CONDITION : GRN_ROLE_SERIES;
    return grn_fact_columns_add(&work->facts, work->columns.is_stacked ? GRN_ROLE_SAMPLE : role, "",
                                sample_count, &texts, error);
}

static void take_facts(const pivot *work, size_t row, size_t value, size_t sample)
{
    const grn_fact_column *fact = work->facts.at;
    for (size_t column = 0; column < work->frame->width; column++)
        if (work->in_key[column])
            fact++->texts[sample] = grn_frame_cell(work->frame, row, column);
    if (work->columns.value_count > 1)
        fact->texts[sample] = grn_frame_heading(work->frame, work->columns.values[value]);
}

static grn_status fill_layout(pivot *work, size_t genes, size_t samples, grn_table_layout *layout,
                              grn_error **error)
{
    const grn_frame *frame = work->frame;
    const size_t width = samples * work->columns.value_count;
    GRN_CHECK(check_density(work, genes, samples, error));
    GRN_CHECK(GRN_ALLOCATE(layout->genes.lines, genes, error));
    GRN_CHECK(GRN_ALLOCATE(layout->samples.lines, width, error));
    GRN_CHECK(GRN_ALLOCATE(layout->pivoted, genes * width, error));
    GRN_CHECK(add_fact_columns(work, width, error));
    layout->genes.count = genes;
    layout->samples.count = layout->facts.count = width;
    for (size_t i = 0; i < genes * width; i++)
        layout->pivoted[i] = (uint32_t)frame->grid->cell_count;
    for (size_t row = 0; row < frame->row_count; row++) {
        const entry *at = &work->entries[row];
        GRN_CHECK(poll(work, row, error));
        grn_line *gene = &layout->genes.lines[at->gene];
        if (gene->label == nullptr)
            *gene = (grn_line){at->gene * width,
                               .label = grn_frame_cell(frame, row, work->columns.gene)};
        for (size_t value = 0; value < work->columns.value_count; value++) {
            const size_t sample = value * samples + at->sample;
            const size_t column = work->columns.values[value];
            layout->pivoted[gene->base + sample] =
                frame->grid->rows[frame->rows[row]].first + (uint32_t)column;
            if (layout->samples.lines[sample].label != nullptr)
                continue;
            layout->samples.lines[sample] =
                (grn_line){sample, .label = grn_frame_cell(frame, row, column)};
            take_facts(work, row, value, sample);
        }
    }
    return GRN_OK;
}

static grn_status finish_facts(pivot *work, grn_facts *facts, grn_notes *notes, grn_error **error)
{
    bool is_read[GRN_MOST_LONG_COLUMNS] = {false};
    is_read[work->columns.gene] = true;
    for (size_t i = 0; i < work->columns.value_count; i++)
        is_read[work->columns.values[i]] = true;
    grn_mention unused = {};
    for (size_t column = 0; column < work->frame->width; column++)
        if (!is_read[column] && !work->in_key[column] &&
            *grn_frame_heading(work->frame, column) != '\0')
            grn_mention_add(&unused, grn_frame_heading(work->frame, column));
    GRN_CHECK(
        grn_facts_from_columns(&work->facts, work->frame->grid->job, facts, &unused, notes, error));
    return unused.count == 0
               ? GRN_OK
               : grn_notes_format(notes, error, "left out as annotation: %s", unused.text);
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
    GRN_CHECK(grn_long_columns_find(frame, &work.columns, error));
    if (work.columns.value_count == 0)
        return GRN_OK;
    for (size_t column = 0; column < frame->width; column++)
        work.in_key[column] = work.columns.roles[column] < GRN_FACT_COUNT ||
                              (is_unknown_text(&work, column) &&
                               grn_heading_is_of_units(grn_frame_heading(frame, column)));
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
        GRN_TRY(widen_key(&work, &repeats, error));
    }
    size_t genes = work.genes->count, samples = work.samples->count;
    const bool are_replicates =
        grn_options_text_is(options, &grn_duplicates_option, "error") && repeats >= genes;
    if (repeats > 0)
        GRN_TRY(spread_repeats(&work, are_replicates, are_replicates ? &samples : &genes, error));
    layout->grid = frame->grid;
    GRN_TRY(fill_layout(&work, genes, samples, layout, error));
    GRN_TRY(grn_notes_add(notes,
                          work.columns.is_stacked
                              ? "read with a row for each gene in each series"
                              : "read as a long table, with one value in each row",
                          error));
    status = finish_facts(&work, &layout->facts, notes, error);
cleanup:
    grn_fact_columns_clear(&work.facts);
    grn_release(work.genes);
    grn_release(work.samples);
    grn_free(work.entries);
    grn_free(work.key);
    return status;
}
