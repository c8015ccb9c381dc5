#include "io/arc_table.h"

#include "core/memory.h"
#include "io/frame.h"
#include "io/number.h"
#include "io/words.h"

#include <string.h>

enum { MOST_TITLES = 30, OWN_WIDTH = GRN_ARC_PRESENCE };

static const char *const HEADINGS[GRN_ARC_FIELD_COUNT] = {
    [GRN_ARC_REGULATOR] =
        ("regulator*|source*|from|fromnode|tf|tfname|tfid|tfgene*|tfsymbol|transcriptionfactor|"
         "generegulator|interactora|officialsymbolinteractora|"
         "gene1|genea|node1|v1|x1|parent|cause|src|nodea|input|upstream|driver|predictor"),
    [GRN_ARC_TARGET] = ("target*|to|tonode|gene2|geneb|node2|v2|x2|child|tg|dst|regulated*|nodeb|"
                        "genetarget|zielgen|interactorb|officialsymbolinteractorb|"
                        "output|downstream|response"),
    [GRN_ARC_LAG] = "lag|timelag",
    [GRN_ARC_SIGN] = "sign|type|effect|mode|mor|interaction*|relation*|regulation",
    [GRN_ARC_WEIGHT] = "weight|edgeweight|importance|score|confidence|probability|prob|strength",
    [GRN_ARC_DELAY] = "delay",
    [GRN_ARC_DIRECTED] = "directed",
    [GRN_ARC_PRESENCE] = "gold*|truth|label|present|exists|edge|isedge",
};

bool grn_parse_sign(const char *text, int8_t *sign)
{
    static const struct {
        const char *text;
        int8_t sign;
    } SYMBOLS[] = {{"+", 1},   {"->", 1},   {"-->", 1},           {"\xe2\x86\x92", 1}, {"-", -1},
                   {"-|", -1}, {"--|", -1}, {"\xe2\x88\x92", -1}, {"\xe2\x8a\xa3", -1}};
    double value = 0;
    *sign = 0;
    for (size_t i = 0; i < GRN_LENGTH(SYMBOLS); i++) {
        if (strcmp(text, SYMBOLS[i].text) == 0) {
            *sign = SYMBOLS[i].sign;
            return true;
        }
    }
    const grn_cell_kind kind = grn_classify_cell(text, &value);
    if (kind != GRN_CELL_TEXT)
        *sign = (int8_t)((value > 0) - (value < 0));
    else if (grn_word_in(text, "activat*|induc*|stimulat*|positive|up|upregulat*|promot*"))
        *sign = 1;
    else if (grn_word_in(text, "repress*|inhibit*|suppress*|negative|down|downregulat*"))
        *sign = -1;
    else
        return strspn(text, "+-/") == strlen(text) ||
               grn_word_in(text, "unknown|dual|both|regulat*|interact*|pp|pd|pr|gl");
    return true;
}

bool grn_parse_truth(const char *text, bool *truth)
{
    double value = 0;
    if (grn_parse_number(text, &value)) {
        *truth = value == 1;
        return value == 0 || value == 1;
    }
    *truth = grn_word_in(text, "true|yes|t");
    return *truth || grn_word_in(text, "false|no|f");
}

static void forget_columns(grn_arc_table *table)
{
    for (size_t field = 0; field < GRN_ARC_FIELD_COUNT; field++)
        table->columns[field] = GRN_NO_COLUMN;
}

static bool has_field(const grn_arc_table *table, grn_arc_field field)
{
    return table->columns[field] != GRN_NO_COLUMN;
}

/* "Gene1" and "Gene2" are also names of genes, and then they come up again. */
static bool recurs(const grn_grid *grid, size_t header, size_t column)
{
    const char *name = grn_grid_cell(grid, header, column);
    size_t rows = 0;
    for (size_t row = header + 1; row < grid->row_count; row++)
        for (size_t i = 0; i < 2; i++)
            rows += strcmp(grn_grid_cell(grid, row, i), name) == 0 ||
                    grn_word_in(grn_grid_cell(grid, row, i), "gene3|genec|node3|v3|x3");
    return rows > 0;
}

/* RegulonDB numbers its headings, as in "2)regulatorName". */
static const char *without_number(const char *heading)
{
    const size_t digits = grn_count_digits(heading);
    return heading[digits] == ')' ? heading + digits + 1 : heading;
}

/* Databases give each gene's identifier and then its name, which is what tables use. */
static bool heads_names(const char *heading)
{
    static const char *const ENDINGS[] = {"name", "symbol"};
    const size_t length = strlen(heading);
    for (size_t i = 0; i < GRN_LENGTH(ENDINGS); i++)
        if (length > strlen(ENDINGS[i]) &&
            grn_word_in(heading + length - strlen(ENDINGS[i]), ENDINGS[i]))
            return true;
    return false;
}

/* Takes the columns that a row names, and says whether it is a header that names both genes. */
static bool read_header(grn_arc_table *table, size_t row)
{
    const grn_grid *grid = table->grid;
    const size_t next = grn_grid_next_row(grid, row + 1);
    /* R gives the numbers of its rows no heading, and a lone "#" is none either. */
    const bool is_short = next < grid->row_count &&
                          grid->rows[row].count + 1 == grid->rows[next].count &&
                          grid->rows[row].width < grid->rows[next].width &&
                          grn_grid_cell_kind(grid, next, 0) == GRN_CELL_NUMBER;
    const size_t skipped = strcmp(grn_grid_cell(grid, row, 0), "#") == 0;
    forget_columns(table);
    bool is_named[GRN_ARC_FIELD_COUNT] = {false};
    for (size_t column = skipped; column < grid->rows[row].width; column++) {
        const char *heading = without_number(grn_grid_cell(grid, row, column));
        for (grn_arc_field field = 0; field < GRN_ARC_FIELD_COUNT; field++) {
            if (is_named[field] || !grn_word_in(heading, HEADINGS[field]))
                continue;
            is_named[field] = field > GRN_ARC_TARGET || heads_names(heading);
            if (is_named[field] || !has_field(table, field))
                table->columns[field] = column + is_short - skipped;
        }
    }
    if (!has_field(table, GRN_ARC_REGULATOR) && !has_field(table, GRN_ARC_TARGET))
        return false;
    const size_t regulator = table->columns[GRN_ARC_REGULATOR];
    /* As in "TF, gene", "cause, effect" and "gene, TF". */
    if (!has_field(table, GRN_ARC_TARGET)) {
        const size_t own = regulator - is_short + skipped;
        const char *after = grn_grid_cell(grid, row, own + 1);
        if (grn_heading_role(after) == GRN_ROLE_GENE ||
            (grn_word_in(after, "effect") && grn_word_in(grn_grid_cell(grid, row, own), "cause")))
            table->columns[GRN_ARC_TARGET] = regulator + 1;
        else if (own > skipped &&
                 grn_heading_is_plainly_of_genes(grn_grid_cell(grid, row, own - 1)))
            table->columns[GRN_ARC_TARGET] = regulator - 1;
        if (table->columns[GRN_ARC_SIGN] == table->columns[GRN_ARC_TARGET])
            table->columns[GRN_ARC_SIGN] = GRN_NO_COLUMN;
    }
    if (!has_field(table, GRN_ARC_REGULATOR) || !has_field(table, GRN_ARC_TARGET))
        return false;
    /* The words of a comment are a header only if there are as many as the rows have cells. */
    if (grid->rows[row].is_comment && next < grid->row_count &&
        grid->rows[row].width - skipped != grid->rows[next].count)
        return false;
    const size_t target = table->columns[GRN_ARC_TARGET] - is_short + skipped;
    const char *heading = without_number(grn_grid_cell(grid, row, target));
    const bool is_second = grn_word_in(heading, "gene2|geneb|node2|v2|x2");
    const bool may_be_genes = is_second || strpbrk(heading, "0123456789") != nullptr;
    if (!may_be_genes || grid->is_from_table ||
        (grid->rows[row].width > 2 && has_field(table, GRN_ARC_SIGN)))
        return true;
    return is_second && !recurs(grid, row, target);
}

static bool is_matrix_header(const grn_grid *grid, size_t row)
{
    const size_t first = grn_grid_next_row(grid, row + 1);
    if (first + 1 >= grid->row_count || grid->rows[first].count < 3)
        return false;
    const size_t shift = grid->rows[row].count < grid->rows[first].count ? 0 : 1;
    if (shift == 1 && *grn_grid_cell(grid, row, 0) == '\0')
        return grn_grid_cell_kind(grid, first, 1) != GRN_CELL_TEXT &&
               grn_grid_cell_kind(grid, first, 0) == GRN_CELL_TEXT;
    return strcmp(grn_grid_cell(grid, row, shift), grn_grid_cell(grid, first, 0)) == 0 &&
           strcmp(grn_grid_cell(grid, row, shift + 1), grn_grid_cell(grid, first + 1, 0)) == 0 &&
           grn_grid_cell_kind(grid, first, 1) != GRN_CELL_TEXT &&
           grn_grid_cell_kind(grid, first, 0) == GRN_CELL_TEXT;
}

/* Cells from `first` on that are all numbers, and at least three. */
static bool holds_weights(const grn_grid *grid, size_t row, size_t first)
{
    for (size_t column = first; column < grid->rows[row].width; column++)
        if (grn_grid_cell_kind(grid, row, column) != GRN_CELL_NUMBER)
            return false;
    return grid->rows[row].width >= first + 3;
}

/* Regulators by targets, under any corner. */
static bool is_oblong_matrix(const grn_grid *grid, size_t row)
{
    return row + 1 < grid->row_count && grid->rows[row].width == grid->rows[row + 1].width &&
           grn_grid_cell_kind(grid, row, 1) == GRN_CELL_TEXT &&
           grn_grid_cell_kind(grid, row + 1, 0) == GRN_CELL_TEXT && holds_weights(grid, row + 1, 1);
}

/* A square of numbers, unless its first two columns could be genes that are numbered from 1. */
static bool is_bare_matrix(const grn_grid *grid, size_t first)
{
    bool may_be_genes = true;
    for (size_t row = first; row < grid->row_count; row++) {
        if (grid->rows[row].width != grid->row_count - first || !holds_weights(grid, row, 0))
            return false;
        for (size_t column = 0; column < 2; column++) {
            const char *cell = grn_grid_cell(grid, row, column);
            may_be_genes &= *cell != '0' && cell[grn_count_digits(cell)] == '\0';
        }
    }
    return !may_be_genes;
}

/* Titles are lines of one cell, or a short block before a blank line that is unlike the rest. */
static size_t skip_titles(const grn_grid *grid, bool is_sif)
{
    const size_t width = grn_grid_usual_width(grid);
    size_t first = grn_grid_next_row(grid, 0);
    for (size_t row = first; row + 1 < grn_min(grid->row_count, MOST_TITLES); row++) {
        const char *start = grn_grid_cell(grid, row, 0);
        const bool is_prose = strpbrk(start, " :") != nullptr || grid->rows[row].width == 1 ||
                              (grid->rows[row].width != width && !is_sif);
        if (!is_prose && !grid->rows[row].is_comment)
            break;
        if (grid->rows[row + 1].follows_blank || (grid->rows[row].width == 1 && !is_sif))
            first = grn_grid_next_row(grid, row + 1);
    }
    return first;
}

/* What all the cells of a column could be. */
typedef struct column_content {
    bool truths, signs, unit_signs, has_number, is_empty;
} column_content;

static column_content survey(const grn_arc_table *table, size_t column)
{
    column_content all = {true, true, true, false, true};
    for (size_t row = table->first; row < table->grid->row_count; row++) {
        const char *cell = grn_grid_cell(table->grid, row, column);
        if (table->grid->rows[row].is_comment || *cell == '\0')
            continue;
        double value = 0;
        bool truth = false;
        int8_t sign = 0;
        const bool is_number = grn_parse_number(cell, &value);
        all.is_empty = false;
        all.has_number |= is_number;
        all.truths = all.truths && grn_parse_truth(cell, &truth);
        all.unit_signs &= is_number && (value == -1 || value == 0 || value == 1);
        all.signs = all.signs && !is_number && grn_parse_sign(cell, &sign);
        if (!all.truths && !all.signs && !all.unit_signs &&
            (all.has_number || row > table->first + MOST_TITLES))
            break;
    }
    return all;
}

static grn_status count_distinct(const grn_arc_table *table, size_t column, size_t *count,
                                 grn_error **error)
{
    grn_names *names = nullptr;
    grn_status status = grn_names_new(&names, error);
    for (size_t row = table->first; row < table->grid->row_count && status == GRN_OK; row++)
        status = grn_names_intern(names, grn_grid_cell(table->grid, row, column), nullptr, error);
    *count = status == GRN_OK ? names->count : 0;
    grn_release(names);
    return status;
}

/* Tells the meaning of an unnamed column by its content. */
static grn_status guess_third_column(grn_arc_table *table, size_t column, grn_error **error)
{
    const column_content third = survey(table, column);
    if (third.is_empty)
        return GRN_OK;
    if (third.truths) {
        table->columns[GRN_ARC_PRESENCE] = column;
    } else if (third.signs || third.unit_signs) {
        table->columns[GRN_ARC_SIGN] = column;
    } else if (third.has_number) {
        table->columns[GRN_ARC_WEIGHT] = column;
    } else if (table->titles == table->first && !table->grid->is_from_table) {
        size_t relations = 0, targets = 0;
        GRN_CHECK(count_distinct(table, 1, &relations, error));
        GRN_CHECK(count_distinct(table, column, &targets, error));
        if (relations < targets)
            table->form = GRN_ARCS_AS_SIF;
    }
    return GRN_OK;
}

/* As opposed to a number that was garbled, as in "about 1". */
static bool is_word(const char *cell)
{
    double value = 0;
    const char *last = strrchr(cell, ' ');
    return grn_is_letter(*cell) &&
           grn_classify_cell(last != nullptr ? last + 1 : cell, &value) == GRN_CELL_TEXT;
}

/* pandas heads unnamed columns 0, 1, 2, after a blank if it also numbers the rows. */
static bool numbers_columns(const grn_grid *grid, size_t row, size_t first)
{
    const size_t next = grn_grid_next_row(grid, row + 1);
    return strcmp(grn_grid_cell(grid, row, first), "0") == 0 &&
           strcmp(grn_grid_cell(grid, row, first + 1), "1") == 0 && next < grid->row_count &&
           grn_grid_cell_kind(grid, next, first) == GRN_CELL_TEXT;
}

/* RegNetwork follows each gene's name with its number. */
static bool has_gene_numbers(const grn_grid *grid, size_t row)
{
    for (size_t column = 0; column < 4; column++)
        if (grn_grid_cell_kind(grid, row, column) != (column % 2 ? GRN_CELL_NUMBER : GRN_CELL_TEXT))
            return false;
    return grid->rows[row].width == 4;
}

static grn_status read_unnamed_columns(grn_arc_table *table, grn_error **error)
{
    const grn_grid *grid = table->grid;
    const size_t row = table->first, next = grn_grid_next_row(grid, row + 1);
    forget_columns(table);
    table->columns[GRN_ARC_REGULATOR] = 0;
    table->columns[GRN_ARC_TARGET] = 1;
    if (row == grid->row_count)
        return GRN_OK;
    const size_t start = *grn_grid_cell(grid, row, 0) == '\0';
    if (numbers_columns(grid, row, start)) {
        table->first = next;
        table->columns[GRN_ARC_REGULATOR] = start;
        table->columns[GRN_ARC_TARGET] = start + 1;
        return guess_third_column(table, start + 2, error);
    }
    const column_content second = survey(table, 1);
    const bool has_third_gene = grn_grid_cell_kind(grid, row, 0) == GRN_CELL_TEXT &&
                                grn_grid_cell_kind(grid, row, 2) == GRN_CELL_TEXT;
    if ((second.signs || (second.unit_signs && has_third_gene)) && !second.is_empty &&
        grn_grid_usual_width(grid) > 2) {
        table->form = GRN_ARCS_AS_SIF;
        return GRN_OK;
    }
    if (has_gene_numbers(grid, row) && has_gene_numbers(grid, grid->row_count - 1)) {
        table->columns[GRN_ARC_TARGET] = 2;
        return GRN_OK;
    }
    if (grid->rows[row].width == OWN_WIDTH && survey(table, GRN_ARC_DIRECTED).truths) {
        for (size_t field = 0; field < OWN_WIDTH; field++)
            table->columns[field] = field;
        return GRN_OK;
    }
    for (size_t column = 0; column < 2 && !grid->is_from_table; column++)
        if (grn_word_in(grn_grid_cell(grid, row, column), "regulator|target"))
            return GRN_FAIL(error, GRN_ERROR_DATA,
                            "the header on line %zu must name both 'regulator' and 'target'",
                            (size_t)grid->rows[row].line);
    /* A header in other words shows by a word above a number, or by two words for genes. */
    if (next < grid->row_count &&
        ((is_word(grn_grid_cell(grid, row, 2)) &&
          grn_grid_cell_kind(grid, next, 2) == GRN_CELL_NUMBER) ||
         (grn_heading_role(grn_grid_cell(grid, row, 0)) == GRN_ROLE_GENE &&
          grn_heading_role(grn_grid_cell(grid, row, 1)) == GRN_ROLE_GENE)))
        table->first = next;
    return guess_third_column(table, 2, error);
}

static grn_status read_named_columns(grn_arc_table *table, grn_error **error)
{
    size_t *columns = table->columns;
    const size_t third = grn_max(columns[GRN_ARC_REGULATOR], columns[GRN_ARC_TARGET]) + 1;
    /* A "label" may be a relation, and a "confidence" a grade. */
    for (grn_arc_field field = GRN_ARC_WEIGHT; field < GRN_ARC_FIELD_COUNT; field++) {
        if (!has_field(table, field) ||
            !grn_word_in(grn_grid_cell(table->grid, table->titles, columns[field]),
                         "label|edge|confidence"))
            continue;
        const column_content all = survey(table, columns[field]);
        if (all.has_number || all.truths)
            continue;
        if (all.signs && !has_field(table, GRN_ARC_SIGN))
            columns[GRN_ARC_SIGN] = columns[field];
        columns[field] = GRN_NO_COLUMN;
    }
    for (grn_arc_field field = GRN_ARC_LAG; field < GRN_ARC_FIELD_COUNT; field++) {
        /* Alone, a weight that is only ever 0 or 1 makes a gold standard. */
        if (has_field(table, field) && (field != GRN_ARC_WEIGHT || columns[field] != third))
            return GRN_OK;
    }
    /* The lowest of these is the strongest, unlike a weight. */
    if (grn_word_in(grn_grid_cell(table->grid, table->titles, third),
                    "p|pval*|padj|q|qval*|fdr|rank"))
        return GRN_OK;
    if (!has_field(table, GRN_ARC_WEIGHT))
        return guess_third_column(table, third, error);
    if (survey(table, third).truths) {
        columns[GRN_ARC_PRESENCE] = third;
        columns[GRN_ARC_WEIGHT] = GRN_NO_COLUMN;
    }
    return GRN_OK;
}

grn_status grn_arc_table_find(const grn_grid *grid, bool is_sif, grn_arc_table *table,
                              grn_error **error)
{
    if (grid->row_count == 0)
        return GRN_FAIL(error, GRN_ERROR_DATA, "the file is empty");
    *table = (grn_arc_table){.grid = grid, .form = is_sif ? GRN_ARCS_AS_SIF : GRN_ARCS_AS_LIST};
    const size_t start = grn_grid_next_row(grid, 0);
    for (size_t row = start - (start > 0); row < grn_min(grid->row_count, start + MOST_TITLES);
         row++) {
        if (read_header(table, row)) {
            table->form = GRN_ARCS_AS_LIST;
            table->titles = row;
            table->first = row + 1;
            return read_named_columns(table, error);
        }
    }
    table->titles = table->first = grid->is_from_table ? 0 : skip_titles(grid, is_sif);
    if (is_sif)
        return GRN_OK;
    if (table->first < grid->row_count &&
        (is_matrix_header(grid, table->first) || is_oblong_matrix(grid, table->first))) {
        table->form = GRN_ARCS_AS_MATRIX;
        table->first++;
        return GRN_OK;
    }
    if (is_bare_matrix(grid, table->first) || is_bare_matrix(grid, table->first + 1))
        return GRN_FAIL(error, GRN_ERROR_DATA,
                        "this is a matrix whose rows have no names; start each with its regulator, "
                        "under a header of the targets");
    table->first += grid->is_from_table;
    return read_unnamed_columns(table, error);
}
