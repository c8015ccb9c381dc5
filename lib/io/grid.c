#include "io/grid.h"

#include "core/memory.h"
#include "io/bytes.h"
#include "io/source.h"

#include <string.h>

enum { BLOCK = 64 };

/* The bytes that may start a line end, a quote, a guard or a blank. */
#define NOT_PLAIN "\n\"' \xc2\xe2\xef"

typedef struct scanner {
    grn_grid *grid;
    char *at;
    uint32_t line;
    bool in_comment;
    bool ends_cell[256];
} scanner;

/* The length of the blank that starts here, or 0. */
static inline size_t blank_length(const char *at, char separator)
{
    /* No-break space, zero-width space, and the byte order mark that joined files keep. */
    static const char *const WIDE[] = {"\xc2\xa0", "\xe2\x80\x8b", "\xef\xbb\xbf"};
    if ((unsigned char)*at < 0x80)
        return *at == ' ' || (*at == '\t' && separator != '\t');
    for (size_t i = 0; i < GRN_LENGTH(WIDE); i++)
        if (strncmp(at, WIDE[i], strlen(WIDE[i])) == 0)
            return strlen(WIDE[i]);
    return 0;
}

static inline char *skip_blanks(char *at, char separator)
{
    for (size_t length = 0; (length = blank_length(at, separator)) > 0;)
        at += length;
    return at;
}

const char *grn_skip_comment_mark(const char *cell)
{
    for (size_t length = 0;
         (length = *cell == '#' ? 1 : blank_length(cell, GRN_SEPARATOR_BLANKS)) > 0;)
        cell += length;
    return cell;
}

static inline char *trim_end(const char *start, char *end, char separator)
{
    while (end > start && ((unsigned char)end[-1] <= ' ' || (unsigned char)end[-1] >= 0x80)) {
        size_t length = 1;
        while (end - length > start && ((unsigned char)*(end - length) & 0xc0) == 0x80)
            length++;
        if (blank_length(end - length, separator) != length)
            break;
        end -= length;
    }
    return end;
}

/* The quote that closes the cell which opens at scan->at. NULL if there is none, and then the
 * opening one is ordinary text, as in an annotation that starts with a quoted word. */
static char *closing_quote(const scanner *scan)
{
    for (char *at = scan->at + 1; *at != '\0' && !(scan->in_comment && *at == '\n'); at++) {
        if (*at != '"' || *++at == '"')
            continue;
        const char *next = scan->grid->separator == GRN_SEPARATOR_BLANKS
                               ? at
                               : skip_blanks(at, scan->grid->separator);
        return scan->ends_cell[(unsigned char)*next] ? at - 1 : nullptr;
    }
    return nullptr;
}

/* Each of these moves to the character that ends the cell, and returns the end of its text. */
static char *scan_quoted(scanner *scan, char *closing)
{
    char *end = scan->at;
    for (const char *from = scan->at + 1; from < closing; from += *from == '"' ? 2 : 1) {
        scan->line += *from == '\n';
        *end++ = *from;
    }
    scan->at = closing + 1;
    while (!scan->ends_cell[(unsigned char)*scan->at])
        scan->at++;
    return end;
}

static inline char *scan_plain(scanner *scan)
{
    char *start = scan->at, *end = start;
    while (!scan->ends_cell[(unsigned char)*end])
        end++;
    scan->at = end;
    return trim_end(start, end, scan->grid->separator);
}

bool grn_needs_formula_guard(const char *text)
{
    const char first = text[strspn(text, "'")];
    return first != '\0' && strchr("=+-@\t\r", first) != nullptr;
}

/* "#N/A" is a spreadsheet's missing value. */
static bool is_comment(const char *line)
{
    return grn_starts_comment(*line) && strncmp(line, "#N/A", strlen("#N/A")) != 0;
}

/* A bit for each separator among the next bytes, of which there are from 1 to 64. */
static inline uint64_t find_separators(const char *at, size_t count, char separator)
{
    uint64_t others = 0;
    for (size_t i = 0; i < count; i += 8) {
        const uint64_t word = grn_load_bytes(at + i) ^ (unsigned char)separator * GRN_EACH_BYTE;
        others |= grn_gather_marks(grn_mark_bytes(word, 1)) << i;
    }
    return count < BLOCK ? ~others & ((UINT64_C(1) << count) - 1) : ~others;
}

/* Takes all the cells that end before the next quote, blank or line end. Measurements are such
 * cells, and a loop over each one's bytes would mispredict its end. */
static void scan_plain_run(scanner *scan)
{
    grn_grid *grid = scan->grid;
    const char separator = grid->separator;
    char *const text = grid->text;
    size_t start = (size_t)(scan->at - text), count = grid->cell_count;
    const size_t end = start + strcspn(scan->at, separator == '\t' ? NOT_PLAIN : "\t" NOT_PLAIN);
    uint32_t *const cells = grid->cells;
    for (size_t at = start; at < end; at += BLOCK) {
        for (uint64_t found = find_separators(text + at, grn_min(end - at, BLOCK), separator);
             found != 0; found &= found - 1) {
            cells[count++] = (uint32_t)start;
            start = at + (size_t)__builtin_ctzll(found);
            text[start++] = '\0';
        }
    }
    scan->at = text + start;
    grid->cell_count = count;
}

static void scan_row(scanner *scan, grn_row *row)
{
    grn_grid *grid = scan->grid;
    const char separator = grid->separator;
    row->is_comment = is_comment(skip_blanks(scan->at, separator));
    scan->in_comment = row->is_comment && !grid->is_literal;
    for (char ending = separator; ending != '\0';) {
        if (*scan->at != '"' && separator != GRN_SEPARATOR_BLANKS)
            scan_plain_run(scan);
        char *start = scan->at = skip_blanks(scan->at, separator);
        char *closing = *start == '"' ? closing_quote(scan) : nullptr;
        char *end = closing != nullptr ? scan_quoted(scan, closing) : scan_plain(scan);
        ending = *scan->at;
        scan->at += ending != '\0';
        *end = '\0';
        const bool is_guarded = *start == '\'' && (separator == ',' || separator == ';') &&
                                grn_needs_formula_guard(start);
        start += is_guarded;
        if (closing != nullptr || is_guarded) {
            start = skip_blanks(start, GRN_SEPARATOR_BLANKS);
            end = trim_end(start, end, GRN_SEPARATOR_BLANKS);
            *end = '\0';
            grid->has_comma |= memchr(start, ',', (size_t)(end - start)) != nullptr;
        }
        grid->cells[grid->cell_count++] = (uint32_t)(start - grid->text);
        if (ending == '\n')
            break;
    }
    scan->line++;
    row->count = row->width = (uint32_t)grid->cell_count - row->first;
    while (row->width > 0 && grid->text[grid->cells[row->first + row->width - 1]] == '\0')
        row->width--;
}

/* Counts what may end a cell or a row, so that neither array has to grow. */
static grn_status allocate_cells(grn_grid *grid, grn_error **error)
{
    enum { COUNTED_IN_A_BYTE = 240 };
    const char separator = grid->separator;
    const char other = (char)(separator == GRN_SEPARATOR_BLANKS ? '\t' : separator);
    size_t separators = 0, lines = 1;
    for (size_t start = 0, step = 0; start < grid->size; start += COUNTED_IN_A_BYTE, step++) {
        uint8_t new_separators = 0, new_lines = 0, commas = 0;
        const char *at = grid->text + start;
        for (size_t i = 0, count = grn_min(grid->size - start, COUNTED_IN_A_BYTE); i < count; i++) {
            new_separators = (uint8_t)(new_separators + ((at[i] == separator) | (at[i] == other)));
            new_lines = (uint8_t)(new_lines + (at[i] == '\n'));
            commas = (uint8_t)(commas + (at[i] == ','));
        }
        separators += new_separators;
        lines += new_lines;
        grid->has_comma |= commas > 0 && separator != ',';
        GRN_CHECK(grn_job_step(grid->job, step, error));
    }
    GRN_CHECK(GRN_ALLOCATE(grid->cells, separators + lines + 1, error));
    return GRN_ALLOCATE(grid->rows, lines, error);
}

grn_status grn_grid_start(grn_grid *grid, const grn_options *options, grn_error **error)
{
    GRN_CHECK(GRN_ALLOCATE(grid->job, 1, error));
    grn_job_init(grid->job, options, "reading");
    return GRN_OK;
}

grn_status grn_grid_split(grn_grid *grid, char separator, const grn_options *options,
                          grn_error **error)
{
    grid->separator = separator;
    if (separator == GRN_SEPARATOR_DETECT)
        grid->separator = grn_detect_separator(grid->text);
    const size_t length = strlen(GRN_LITERAL_TABLE);
    grid->is_literal = strncmp(grid->text, GRN_LITERAL_TABLE, length) == 0 &&
                       grid->text[length] == grid->separator &&
                       grid->separator != GRN_SEPARATOR_BLANKS;
    scanner scan = {.grid = grid, .at = grid->text, .line = 1};
    scan.ends_cell['\0'] = scan.ends_cell['\n'] = true;
    scan.ends_cell['\t'] = grid->separator == GRN_SEPARATOR_BLANKS;
    scan.ends_cell[(unsigned char)grid->separator] = true;
    GRN_CHECK(grn_grid_start(grid, options, error));
    GRN_CHECK(allocate_cells(grid, error));

    for (bool follows_blank = false; scan.at < grid->text + grid->size;) {
        grn_row row = {(uint32_t)grid->cell_count, .line = scan.line};
        scan_row(&scan, &row);
        GRN_CHECK(grn_job_poll(grid->job, 0, error));
        row.follows_blank = follows_blank;
        follows_blank = row.width == 0 || (follows_blank && row.is_comment);
        if (row.width == 0) {
            grid->cell_count = row.first;
            continue;
        }
        grid->rows[grid->row_count++] = row;
    }
    grid->cells[grid->cell_count] = (uint32_t)grid->size;
    return GRN_OK;
}

grn_status grn_grid_read(const char *path, const grn_options *options, char separator,
                         grn_grid *grid, grn_error **error)
{
    GRN_CHECK(grn_source_read(path, options, &grid->text, &grid->size, error));
    return grn_grid_split(grid, separator, options, error);
}

void grn_grid_clear(grn_grid *grid)
{
    grn_free(grid->text);
    grn_free(grid->cells);
    grn_free(grid->numbers);
    grn_free(grid->rows);
    grn_free(grid->job);
    *grid = (grn_grid){};
}

grn_place grn_grid_locate(const grn_grid *grid, const char *cell)
{
    const size_t offset = (uintptr_t)cell - (uintptr_t)grid->text;
    size_t row = 0, column = 0;
    while (row + 1 < grid->row_count && grid->cells[grid->rows[row + 1].first] <= offset)
        row++;
    const grn_row *found = &grid->rows[row];
    while (column + 1 < found->count && grid->cells[found->first + column] < offset)
        column++;
    return (grn_place){found->line, column + 1};
}

char *grn_grid_join_row(const grn_grid *grid, size_t row)
{
    size_t size = 0;
    for (size_t column = 0; column < grid->rows[row].width; column++)
        size += strlen(grn_grid_cell(grid, row, column)) + 1;
    char *text = grn_allocate(size, 1), *end = text;
    for (size_t column = 0; text != nullptr && column < grid->rows[row].width; column++) {
        if (column > 0)
            *end++ = ' ';
        end = stpcpy(end, grn_grid_cell(grid, row, column));
    }
    return text;
}

grn_cell_kind grn_grid_cell_kind(const grn_grid *grid, size_t row, size_t column)
{
    double value = 0;
    return grn_classify_cell(grn_grid_cell(grid, row, column), &value);
}
