#include "io/values.h"

#include "core/memory.h"
#include "core/text.h"
#include "data/dataset.h"
#include "io/input.h"
#include "io/io.h"
#include "io/number.h"

#include <math.h>
#include <string.h>

enum { LONGEST_RUN = 512 };

/* The lines of each gene, as a chain. */
typedef struct gene_lines {
    grn_names *names;
    size_t *first; /* by gene */
    size_t *last;
    size_t *next; /* by line; 0 ends the chain */
} gene_lines;

static grn_status refuse_duplicate(const grn_table_layout *layout, const char *first,
                                   const char *second, grn_error **error)
{
    const grn_place a = grn_grid_locate(layout->grid, first);
    const grn_place b = grn_grid_locate(layout->grid, second);
    const bool share_line = a.line == b.line;
    return GRN_FAIL(error, GRN_ERROR_DATA,
                    "gene '%s' is %s %zu and %zu; set the option 'duplicates' to mean or first",
                    first, share_line ? "in columns" : "on lines", share_line ? a.column : a.line,
                    share_line ? b.column : b.line);
}

static grn_status refuse_unnamed(const grn_table_layout *layout, const grn_line *line,
                                 grn_error **error)
{
    return GRN_FAIL(error, GRN_ERROR_DATA, "the gene %s %zu has no name",
                    layout->genes_in_columns ? "in column" : "on line",
                    layout->genes_in_columns ? line->base + 1
                                             : grn_grid_locate(layout->grid, line->label).line);
}

static grn_status name_genes(const grn_table_layout *layout, const grn_options *options,
                             gene_lines *genes, grn_notes *notes, grn_error **error)
{
    const grn_axis *axis = &layout->genes;
    const bool averages = grn_options_text_is(options, &grn_duplicates_option, "mean");
    grn_mention repeated = {};
    GRN_CHECK(grn_names_new(&genes->names, error));
    GRN_CHECK(grn_names_reserve(genes->names, grn_min(axis->count, GRN_MAX_GENES), error));
    GRN_CHECK(GRN_ALLOCATE(genes->first, axis->count, error));
    GRN_CHECK(GRN_ALLOCATE(genes->last, axis->count, error));
    GRN_CHECK(GRN_ALLOCATE(genes->next, axis->count, error));
    for (size_t line = 0; line < axis->count; line++) {
        GRN_CHECK(grn_job_step(layout->grid->job, line, error));
        char numbered[1 + GRN_COUNT_TEXT_SIZE] = "G";
        const char *name = axis->lines[line].label;
        if (name == nullptr)
            grn_text_from_count(line + 1, numbered + 1);
        else if (*name == '\0')
            return refuse_unnamed(layout, &axis->lines[line], error);
        const size_t known = genes->names->count;
        size_t gene = 0;
        GRN_CHECK(grn_names_intern(genes->names, name != nullptr ? name : numbered, &gene, error));
        if (gene >= GRN_MAX_GENES)
            return GRN_FAIL(error, GRN_ERROR_LIMIT, "there are more genes than the limit of %d",
                            GRN_MAX_GENES);
        if (gene == known)
            genes->first[gene] = line;
        else if (grn_options_text_is(options, &grn_duplicates_option, "error"))
            return refuse_duplicate(layout, axis->lines[genes->first[gene]].label, name, error);
        else if (averages)
            genes->next[genes->last[gene]] = line;
        if (gene < known && genes->last[gene] == genes->first[gene])
            grn_mention_add(&repeated, name);
        genes->last[gene] = line;
    }
    if (repeated.count == 0)
        return GRN_OK;
    return grn_notes_format(notes, error, "took the %s of the entries of each repeated gene: %s",
                            averages ? "mean" : "first", repeated.text);
}

/* Cells that can be read with only one of the marks, with both, and without any. */
typedef struct mark_evidence {
    size_t point, comma, whole;
    const char *doubtful;
} mark_evidence;

static void weigh_cell(const char *cell, char separator, mark_evidence *seen)
{
    const size_t digits = grn_count_digits(cell);
    if (cell[digits] == '\0') {
        seen->whole += digits > 1 || *cell > '0';
        return;
    }
    double with_point = 0, with_comma = 0;
    const bool point = grn_parse_cell(cell, '.', &with_point) == GRN_CELL_NUMBER;
    const bool comma = grn_parse_cell(cell, ',', &with_comma) == GRN_CELL_NUMBER;
    seen->point += point && !comma;
    seen->comma += comma && !point;
    seen->whole += point && comma && with_point == with_comma && with_point != 0;
    /* Each separator comes with its usual mark. Only the other one raises a doubt. */
    if (point && comma && strchr(cell, separator == ';' ? '.' : ',') != nullptr && !seen->doubtful)
        seen->doubtful = cell;
}

/* "1,234" may be a fraction or a count. Other cells usually tell which. */
static grn_status choose_decimal(const grn_table_layout *layout, const grn_options *options,
                                 char *decimal, grn_error **error)
{
    enum { ENOUGH = 100, PLENTY = 10000 };
    const grn_grid *grid = layout->grid;
    const char *given = grn_options_text(options, &grn_decimal_option);
    *decimal = given != nullptr && strcmp(given, "comma") == 0 ? ',' : '.';
    if (given != nullptr || grid->is_from_table || (grid->separator != ';' && !grid->has_comma))
        return GRN_OK;
    mark_evidence seen = {};
    for (size_t gene = 0, step = 0; gene < layout->genes.count && seen.point + seen.comma < ENOUGH;
         gene++) {
        for (size_t sample = 0; sample < layout->samples.count && seen.point + seen.comma < PLENTY;
             sample++) {
            weigh_cell(
                grn_cell_at(layout, &layout->genes.lines[gene], &layout->samples.lines[sample]),
                grid->separator, &seen);
            GRN_CHECK(grn_job_step(grid->job, step++, error));
        }
    }
    if (seen.point + seen.comma > 0) {
        *decimal = seen.comma > seen.point ? ',' : '.';
    } else if (seen.doubtful == nullptr || seen.whole == 0) {
        *decimal = (grid->separator == ';') == (seen.doubtful == nullptr) ? ',' : '.';
    } else {
        const grn_place place = grn_grid_locate(grid, seen.doubtful);
        return GRN_FAIL(error, GRN_ERROR_DATA,
                        "line %zu, column %zu: the mark in '%s' may be decimal or may group "
                        "thousands; set the option 'decimal' to point or comma",
                        place.line, place.column, seen.doubtful);
    }
    return GRN_OK;
}

typedef struct filler {
    const grn_table_layout *layout;
    const gene_lines *genes;
    const grn_design *design;
    char decimal;
} filler;

static grn_status refuse_cell(const filler *work, size_t gene, const char *cell, grn_error **error)
{
    double value = 0;
    const grn_place place = grn_grid_locate(work->layout->grid, cell);
    const grn_cell_kind kind = grn_classify_cell(cell, &value);
    const char *problem = kind == GRN_CELL_INFINITE ? "is infinite"
                          : kind == GRN_CELL_NUMBER ? "has another decimal mark than the rest"
                                                    : "is not a number";
    return GRN_FAIL(error, GRN_ERROR_DATA, "line %zu, column %zu: the value '%s' of gene '%s' %s",
                    place.line, place.column, cell, work->genes->names->texts[gene], problem);
}

/* A run of samples, with where each one's cell lies in any gene's line. */
typedef struct sample_run {
    size_t start, count;
    size_t bases[LONGEST_RUN];
} sample_run;

static grn_status read_borrowed(const filler *work, size_t gene, size_t base, const sample_run *run,
                                double *values, grn_error **error)
{
    const grn_grid *grid = work->layout->grid;
    for (size_t i = 0; i < run->count; i++) {
        const uint32_t index = grn_cell_index(work->layout, base + run->bases[i]);
        const char *cell = grid->text + grid->cells[index];
        if (grid->cells[index] == GRN_BORROWED_CELL)
            values[i] = grn_borrowed_number(grid, index);
        else if (grn_parse_padded_cells(&cell, 1, work->decimal, &values[i]) == 0)
            return refuse_cell(work, gene, cell, error);
    }
    return GRN_OK;
}

static grn_status read_line(const filler *work, size_t gene, size_t line, const sample_run *run,
                            double *values, grn_error **error)
{
    const grn_table_layout *layout = work->layout;
    const size_t base = layout->genes.lines[line].base;
    if (layout->grid->is_from_table)
        return read_borrowed(work, gene, base, run, values, error);
    const char *cells[LONGEST_RUN];
    for (size_t i = 0; i < run->count; i++) {
        cells[i] =
            layout->grid->text + layout->grid->cells[grn_cell_index(layout, base + run->bases[i])];
        /* The cells of a long table may lie anywhere. */
        __builtin_prefetch(cells[i]);
    }
    const size_t read = grn_parse_padded_cells(cells, run->count, work->decimal, values);
    return read < run->count ? refuse_cell(work, gene, cells[read], error) : GRN_OK;
}

/* Takes the mean of the gene's lines, of which there is usually one. */
static grn_status read_gene(const filler *work, size_t gene, const sample_run *run,
                            grn_error **error)
{
    double *means = grn_gene_values(work->design->dataset, gene) + run->start;
    size_t line = work->genes->first[gene];
    GRN_CHECK(read_line(work, gene, line, run, means, error));
    if (work->genes->next[line] == 0)
        return GRN_OK;
    double values[LONGEST_RUN], counts[LONGEST_RUN];
    for (size_t i = 0; i < run->count; i++)
        counts[i] = !isnan(means[i]);
    while ((line = work->genes->next[line]) != 0) {
        GRN_CHECK(read_line(work, gene, line, run, values, error));
        for (size_t i = 0; i < run->count; i++) {
            if (isnan(values[i]))
                continue;
            const double count = ++counts[i];
            means[i] =
                count == 1 ? values[i] : means[i] * ((count - 1) / count) + values[i] / count;
        }
    }
    return GRN_OK;
}

/* With genes in columns, a few samples at a time keep both the text and the values in cache. */
static grn_status read_values(const filler *work, grn_error **error)
{
    enum { ACROSS_COLUMNS = 32 };
    const grn_table_layout *layout = work->layout;
    const grn_dataset *dataset = work->design->dataset;
    sample_run run = {};
    for (size_t step = 0; run.start < dataset->sample_count; run.start += run.count) {
        run.count = grn_min(dataset->sample_count - run.start,
                            layout->genes_in_columns ? ACROSS_COLUMNS : LONGEST_RUN);
        for (size_t i = 0; i < run.count; i++)
            run.bases[i] = layout->samples.lines[work->design->sources[run.start + i]].base;
        for (size_t gene = 0; gene < dataset->gene_count; gene++) {
            GRN_CHECK(read_gene(work, gene, &run, error));
            GRN_CHECK(grn_job_step(layout->grid->job, step++, error));
        }
    }
    return GRN_OK;
}

grn_status grn_read_values(const grn_table_layout *layout, const grn_facts *facts, const char *stem,
                           const grn_options *options, grn_design *design, grn_notes *notes,
                           grn_error **error)
{
    grn_status status = GRN_OK;
    gene_lines genes = {};
    filler work = {layout, &genes, design, '.'};
    GRN_TRY(name_genes(layout, options, &genes, notes, error));
    GRN_TRY(choose_decimal(layout, options, &work.decimal, error));
    GRN_TRY(grn_design_make(facts, genes.names, stem, layout->grid->job, design, notes, error));
    status = read_values(&work, error);
cleanup:
    grn_release(genes.names);
    grn_free(genes.first);
    grn_free(genes.last);
    grn_free(genes.next);
    return status;
}
