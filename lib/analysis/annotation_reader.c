/* Files that give genes their terms. */
#include "analysis/annotations.h"
#include "core/job.h"
#include "core/memory.h"
#include "io/grid.h"
#include "io/source.h"
#include "io/words.h"

#include <string.h>

typedef struct line {
    grn_grid *grid;
    size_t row;
} line;

typedef grn_status (*line_reader)(grn_annotations *annotations, line at, grn_error **error);

static const char *cell(line at, size_t column)
{
    return grn_grid_cell(at.grid, at.row, column);
}

static size_t width(line at)
{
    return at.grid->rows[at.row].width;
}

/* True if the text starts with an ontology's identifier, such as GO:0007049. Identifiers of genes,
 * such as HGNC:1100 and MGI:1919200, are not padded with zeros. */
static bool starts_with_term(const char *text)
{
    const char *colon = text;
    while (grn_is_letter(*colon))
        colon++;
    return *colon == ':' && grn_count_digits(colon + 1) == 7 &&
           (colon[1] == '0' || strncmp(text, "GO:", 3) == 0);
}

static bool is_aspect(const char *text)
{
    return grn_word_in(text, "c|f|p");
}

typedef grn_status (*adder)(grn_annotations *annotations, const char *gene, const char *item,
                            grn_error **error);

/* Calls `add` on each item of the list in a cell, which it cuts up in place. */
static grn_status add_each(grn_annotations *annotations, const char *gene, line at, size_t column,
                           const char *separators, adder add, grn_error **error)
{
    if (column >= width(at))
        return GRN_OK;
    char *item = at.grid->text + at.grid->cells[at.grid->rows[at.row].first + column];
    while (*item != '\0') {
        char *end = item + strcspn(item, separators), *next = end + strspn(end, separators);
        *end = '\0';
        GRN_CHECK(add(annotations, gene, item, error));
        item = next;
    }
    return GRN_OK;
}

enum { GAF_ID = 1, GAF_SYMBOL, GAF_QUALIFIER, GAF_TERM, GAF_ASPECT = 8, GAF_SYNONYMS = 10 };

static grn_status read_gaf(grn_annotations *annotations, line at, grn_error **error)
{
    if (width(at) <= GAF_ASPECT)
        return GRN_FAIL(error, GRN_ERROR_DATA, "line %u has too few columns for GAF",
                        at.grid->rows[at.row].line);
    const char *gene = cell(at, GAF_SYMBOL);
    GRN_CHECK(grn_annotations_add_alias(annotations, gene, cell(at, GAF_ID), error));
    GRN_CHECK(add_each(annotations, gene, at, GAF_SYNONYMS, "|", grn_annotations_add_alias, error));
    if (strstr(cell(at, GAF_QUALIFIER), "NOT") != nullptr)
        return GRN_OK;
    return grn_annotations_add_term(annotations, gene, cell(at, GAF_TERM), error);
}

enum { SLIM_ORF, SLIM_NAME, SLIM_ID, SLIM_ASPECT, SLIM_TITLE, SLIM_TERM };

static grn_status read_slim(grn_annotations *annotations, line at, grn_error **error)
{
    const char *gene = cell(at, SLIM_ORF), *term = cell(at, SLIM_TERM);
    GRN_CHECK(grn_annotations_add_alias(annotations, gene, cell(at, SLIM_NAME), error));
    GRN_CHECK(grn_annotations_add_alias(annotations, gene, cell(at, SLIM_ID), error));
    GRN_CHECK(grn_annotations_add_title(annotations, term, cell(at, SLIM_TITLE), error));
    return grn_annotations_add_term(annotations, gene, term, error);
}

static grn_status read_gene_set(grn_annotations *annotations, line at, grn_error **error)
{
    const char *term = cell(at, 0);
    if (!grn_word_in(cell(at, 1), "na"))
        GRN_CHECK(grn_annotations_add_title(annotations, term, cell(at, 1), error));
    for (size_t column = 2; column < width(at); column++)
        GRN_CHECK(grn_annotations_add_term(annotations, cell(at, column), term, error));
    return GRN_OK;
}

/* A term is any label, or a list of identifiers in one cell or several. */
static grn_status read_gene_first(grn_annotations *annotations, line at, grn_error **error)
{
    const char *gene = cell(at, 0);
    size_t column = 1;
    for (; starts_with_term(cell(at, column)) && !strpbrk(cell(at, column), "()[]~"); column++)
        GRN_CHECK(add_each(annotations, gene, at, column, ",;| ", grn_annotations_add_term, error));
    if (column == 1 && !grn_word_in(cell(at, column++), "na"))
        GRN_CHECK(grn_annotations_add_term(annotations, gene, cell(at, 1), error));
    return grn_annotations_add_title(annotations, cell(at, 1), cell(at, column), error);
}

static grn_status read_term_first(grn_annotations *annotations, line at, grn_error **error)
{
    GRN_CHECK(grn_annotations_add_title(annotations, cell(at, 0), cell(at, 2), error));
    return grn_annotations_add_term(annotations, cell(at, 1), cell(at, 0), error);
}

/* The first line that bears a format's mark decides. NULL if the columns are ambiguous. */
static line_reader choose_reader(const char *path, grn_grid *grid)
{
    if (grn_path_has_extension(path, "gmt"))
        return read_gene_set;
    size_t widest = 0;
    bool starts_with_terms = false;
    for (line at = {grid, 0}; at.row < grid->row_count; at.row++) {
        if (grid->rows[at.row].is_comment)
            continue;
        if (starts_with_term(cell(at, GAF_TERM)) && is_aspect(cell(at, GAF_ASPECT)))
            return read_gaf;
        if (starts_with_term(cell(at, SLIM_TERM)) && is_aspect(cell(at, SLIM_ASPECT)))
            return read_slim;
        if (starts_with_term(cell(at, 1)))
            return read_gene_first;
        starts_with_terms |= starts_with_term(cell(at, 0));
        widest = grn_max(widest, width(at));
    }
    if (widest > 3)
        return nullptr;
    return starts_with_terms ? read_term_first : read_gene_first;
}

static grn_status read_lines(grn_annotations *annotations, const char *path, grn_grid *grid,
                             const grn_options *options, grn_error **error)
{
    GRN_CHECK(grn_source_read(path, options, &grid->text, &grid->size, error));
    /* The ragged rows and long comments of tab-separated formats would mislead detection. */
    const bool has_tabs = strchr(grid->text, '\t') != nullptr;
    GRN_CHECK(grn_grid_split(grid, has_tabs ? '\t' : GRN_SEPARATOR_DETECT, options, error));
    const line_reader read = choose_reader(path, grid);
    if (read == nullptr)
        return GRN_FAIL(error, GRN_ERROR_DATA,
                        "cannot tell which columns hold genes and terms; give a gene and a term on "
                        "each line, or if these are gene sets, end the file's name in .gmt");
    grn_job job;
    grn_job_init(&job, options, "reading");
    for (line at = {grid, 0}; at.row < grid->row_count; at.row++) {
        GRN_CHECK(grn_job_poll(&job, 0, error));
        if (!grid->rows[at.row].is_comment)
            GRN_CHECK(read(annotations, at, error));
    }
    return grn_annotations_finish(annotations, error);
}

grn_status grn_annotations_read(const char *path, const char *ontology_path,
                                const grn_options *options, grn_annotations **annotations,
                                grn_error **error)
{
    GRN_OUTPUT(annotations);
    GRN_REQUIRE(path != nullptr);
    grn_status status = GRN_OK;
    grn_annotations *made = nullptr;
    grn_grid grid = {};
    GRN_TRY(grn_annotations_create(&made, error));
    if (ontology_path != nullptr)
        GRN_TRY(grn_annotations_read_ontology(made, ontology_path, options, error));
    status = grn_source_blame(path, read_lines(made, path, &grid, options, error), error);
cleanup:
    grn_grid_clear(&grid);
    *annotations = grn_keep_if_ok(made, status);
    return status;
}
