/* Options whose values come from files, and the reader of lists of genes. */
#include "core/memory.h"
#include "data/dataset.h"
#include "io/io.h"
#include "io/source.h"
#include "io/table_file.h"

#include <grn/network.h>

#include <string.h>

static bool heads_genes(const char *cell)
{
    return (grn_heading_role(cell) == GRN_ROLE_GENE && !grn_word_in(cell, "id|uid")) ||
           grn_word_in(cell, "tf|tfs|regulator|regulators|target|targets|transcriptionfactor*");
}

/* Anything else above a heading is a gene, and the heading another, such as Tf. */
static bool may_be_title(const grn_grid *grid, size_t row)
{
    const grn_row *at = &grid->rows[row];
    return at->is_comment || strpbrk(grn_grid_cell(grid, row, 0), " :`=") != nullptr ||
           (row + 1 < grid->row_count && (at[1].follows_blank || at[1].width != at->width));
}

/* Finds the row after the header, and the column that it marks as the genes'. */
static bool find_list_header(const grn_grid *grid, size_t *first, size_t *column)
{
    enum { MOST_TITLES = 10 };
    for (size_t row = 0; row < grn_min(grid->row_count, MOST_TITLES); row++) {
        const grn_row *at = &grid->rows[row];
        /* R and pandas number the rows, under no heading, and call a lone column "x" or "0". */
        const bool is_short = row + 1 < grid->row_count && at->count + 1 == at[1].count &&
                              strcmp(grn_grid_cell(grid, row + 1, 0), "1") == 0;
        for (size_t i = 0; i < at->width && !at->is_comment; i++) {
            const char *heading = grn_grid_cell(grid, row, i);
            const bool is_lone =
                row == 0 && i + 1 == at->width &&
                (strcmp(heading, "x") == 0 || (i == 1 && *grn_grid_cell(grid, 0, 0) == '\0'));
            if (heads_genes(heading) || is_lone) {
                *first = row + 1;
                *column =
                    is_lone && i == 1 &&
                            grn_grid_cell_kind(grid, grid->row_count - 1, 0) == GRN_CELL_TEXT &&
                            !heads_genes(heading)
                        ? 0
                        : i + is_short;
                return true;
            }
        }
        if (!may_be_title(grid, row))
            break;
    }
    *first = grid->is_from_table;
    return grid->is_from_table;
}

static bool is_ragged(const grn_grid *grid, size_t *row_count)
{
    size_t count = 0;
    bool differs = false;
    for (size_t row = 0; row < grid->row_count; row++) {
        if (grid->rows[row].is_comment)
            continue;
        differs |= count != 0 && grid->rows[row].count != count;
        count = grid->rows[row].count;
        ++*row_count;
    }
    return differs;
}

/* Drops what surrounds a name in a list that was typed, or printed by R or Python. */
static grn_status add_gene(grn_names *genes, const char *cell, grn_error **error)
{
    const size_t digits = grn_count_digits(cell);
    const char *bullet = digits > 0 ? ".)" : "-*";
    if (strspn(cell + digits, bullet) == 1 && strspn(cell + digits + 1, " ") > 0)
        cell += digits + 2;
    const char *comment = strstr(cell, " #"), *quote = cell + strspn(cell, "c([{");
    size_t length = comment != nullptr ? (size_t)(comment - cell) : strlen(cell);
    // NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): it finds a bullet in an empty cell
    const char *closing = *quote == '\'' || *quote == '"' ? strrchr(quote + 1, *quote) : nullptr;
    if (closing != nullptr && closing[1 + strspn(closing + 1, ")]}")] == '\0') {
        cell = quote + 1;
        length = (size_t)(closing - cell);
    }
    while (length > 0 && cell[length - 1] == ' ')
        length--;
    if (length == 0 || strncmp(cell, "```", 3) == 0)
        return GRN_OK;
    char *name = grn_text_format("%.*s", (int)length, cell);
    const grn_status status =
        name != nullptr ? grn_names_intern(genes, name, nullptr, error) : GRN_NO_MEMORY(error);
    grn_free(name);
    return status;
}

/* R and pandas number the rows even where they write no header. */
static bool is_numbered(const grn_grid *grid)
{
    double first = 0, last = 0;
    return grid->rows->width == 2 && grn_grid_cell_kind(grid, 0, 1) == GRN_CELL_TEXT &&
           grn_parse_number(grn_grid_cell(grid, 0, 0), &first) && (first == 0 || first == 1) &&
           grn_parse_number(grn_grid_cell(grid, grid->row_count - 1, 0), &last) &&
           last == first + (double)(grid->row_count - 1);
}

/* Beside a column of identifiers, the data may know its genes by their symbols. */
static size_t find_symbols(const grn_grid *grid, size_t header, size_t column)
{
    const bool are_identifiers =
        grn_word_in(grn_grid_cell(grid, header, column), "geneid*|ensembl*|entrez*");
    for (size_t i = column + 1; i < grid->rows[header].width && are_identifiers; i++)
        if (grn_word_in(grn_grid_cell(grid, header, i), "genename|genesymbol|symbol|hgncsymbol"))
            return i;
    return column;
}

/* A list is one column of a table, or a run of names on one line or wrapped over several. */
static grn_status collect_genes(const grn_grid *grid, grn_names *genes, grn_error **error)
{
    size_t first = 0, column = 0, row_count = 0;
    const bool has_header = find_list_header(grid, &first, &column);
    const bool is_wrapped = is_ragged(grid, &row_count) && grid->separator != '\t';
    const bool takes_all = !has_header && (row_count == 1 || is_wrapped);
    if (!has_header && row_count > 1)
        column = is_numbered(grid);
    const size_t symbols =
        has_header && row_count > 0 ? find_symbols(grid, first - 1, column) : column;
    for (size_t row = first; row < grid->row_count; row++) {
        if (grid->rows[row].is_comment)
            continue;
        for (size_t i = 0; i < (takes_all ? grid->rows[row].width : 1); i++)
            GRN_CHECK(add_gene(genes, grn_grid_cell(grid, row, column + i), error));
        if (symbols != column)
            GRN_CHECK(add_gene(genes, grn_grid_cell(grid, row, symbols), error));
    }
    if (genes->count == 0)
        return GRN_FAIL(error, GRN_ERROR_DATA, "the list of genes is empty");
    return GRN_OK;
}

/* Spaces separate names only on a single line or between quotes; in a column they belong to the
 * names. */
static char list_separator(const char *text)
{
    const char separator = grn_detect_separator(text);
    const char *end = strchr(text + strspn(text, "\n"), '\n');
    if (separator != GRN_SEPARATOR_BLANKS || strstr(text, "\" \"") != nullptr || end == nullptr ||
        end[strspn(end, "\n \t")] == '\0')
        return separator;
    return '\t';
}

static grn_status read_list(grn_input input, const grn_options *options, grn_grid *grid,
                            grn_error **error)
{
    if (input.table != nullptr)
        return grn_input_read(input, false, options, grid, error);
    GRN_CHECK(grn_source_read(input.name, options, &grid->text, &grid->size, error));
    return grn_grid_split(grid, list_separator(grid->text), options, error);
}

static grn_status read_genes(grn_options *options, const char *name, grn_input input,
                             grn_error **error)
{
    grn_status status = GRN_OK;
    grn_grid grid = {};
    grn_names *genes = nullptr;
    GRN_TRY(grn_names_new(&genes, error));
    GRN_TRY(read_list(input, options, &grid, error));
    GRN_TRY(collect_genes(&grid, genes, error));
    status = grn_options_set_names(options, name, (const char *const *)genes->texts, genes->count,
                                   error);
cleanup:
    grn_grid_clear(&grid);
    grn_release(genes);
    return grn_input_blame(input, status, error);
}

/* It is read later, along with the data. */
static grn_status set_table(grn_options *options, const grn_option *option, grn_input input,
                            grn_error **error)
{
    if (input.table == nullptr)
        return grn_options_set_text(options, option->name, input.name, error);
    const grn_setting setting = {option, .object = grn_retain(input.table)};
    return grn_options_store(options, setting, error);
}

static grn_status set_from_input(grn_options *options, const char *name, grn_input input,
                                 grn_error **error)
{
    const grn_option *option = grn_catalog_option(options->catalog, name);
    if (option == nullptr)
        return GRN_FAIL(error, GRN_ERROR_OPTION, "there is no option '%s'", name);
    grn_status status = GRN_OK;
    grn_dataset *dataset = nullptr;
    grn_network *network = nullptr;
    if (strcmp(name, "genes") == 0) {
        GRN_TRY(grn_dataset_from_inputs(&input, 1, options, &dataset, error));
        status = grn_options_set_names(options, name, (const char *const *)dataset->genes->texts,
                                       dataset->gene_count, error);
    } else if (option->type == GRN_OPTION_GENES) {
        status = read_genes(options, name, input, error);
    } else if (option->type == GRN_OPTION_DATASET) {
        GRN_TRY(strcmp(name, "knockouts") == 0
                    ? grn_knockouts_from_input(input, options, &dataset, error)
                    : grn_dataset_from_inputs(&input, 1, options, &dataset, error));
        status = grn_options_set_dataset(options, name, dataset, error);
    } else if (option->type == GRN_OPTION_NETWORK) {
        GRN_TRY(grn_network_from_input(input, options, &network, error));
        status = grn_options_set_network(options, name, network, error);
    } else if (option->type == GRN_OPTION_TABLE) {
        status = set_table(options, option, input, error);
    } else {
        status = GRN_FAIL(error, GRN_ERROR_OPTION, "option '%s' takes no file or table", name);
    }
cleanup:
    grn_dataset_free(dataset);
    grn_network_free(network);
    return status;
}

grn_status grn_options_read(grn_options *options, const char *name, const char *path,
                            grn_error **error)
{
    GRN_REQUIRE(options != nullptr && name != nullptr && path != nullptr);
    return set_from_input(options, name, (grn_input){path, nullptr}, error);
}

grn_status grn_options_set_table(grn_options *options, const char *name, const grn_table *table,
                                 grn_error **error)
{
    GRN_REQUIRE(options != nullptr && name != nullptr && table != nullptr);
    return set_from_input(options, name, grn_table_input(table), error);
}
