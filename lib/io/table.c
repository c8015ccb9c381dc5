/* A host's table, and the grid that stands for it. */
#include "core/memory.h"
#include "core/text.h"
#include "io/input.h"
#include "io/number.h"
#include "io/source.h"
#include "io/words.h"

#include <float.h>
#include <math.h>
#include <string.h>

typedef struct table_column {
    char *heading;
    char **texts;    /* by row, or NULL */
    double *numbers; /* the same */
    bool is_finite;
} table_column;

struct grn_table {
    grn_object object;
    char *name;
    size_t row_count, width, capacity;
    table_column *columns;
    grn_text_pool pool;
};

static void keep_columns(grn_table *table, size_t width)
{
    for (; table->width > width; table->width--) {
        grn_free(table->columns[table->width - 1].texts);
        grn_free(table->columns[table->width - 1].numbers);
    }
}

static void clear_table(void *self)
{
    grn_table *table = self;
    keep_columns(table, 0);
    grn_free(table->columns);
    grn_text_pool_clear(&table->pool);
}

grn_status grn_table_new(const char *name, size_t row_count, grn_table **table, grn_error **error)
{
    GRN_OUTPUT(table);
    GRN_REQUIRE(row_count < UINT32_MAX);
    GRN_CHECK(GRN_OBJECT_NEW(*table, clear_table, error));
    (*table)->row_count = row_count;
    const grn_status status =
        name != nullptr ? grn_text_pool_copy(&(*table)->pool, name, &(*table)->name, error)
                        : GRN_OK;
    *table = grn_keep_if_ok(*table, status);
    return status;
}

void grn_table_free(grn_table *table)
{
    grn_release(table);
}

static grn_status copy_text(grn_table *table, const char *text, char **copy, grn_error **error)
{
    return grn_text_pool_copy(&table->pool, text != nullptr ? text : "", copy, error);
}

static grn_status add_column(grn_table *table, const char *heading, table_column **column,
                             grn_error **error)
{
    GRN_CHECK(GRN_RESERVE(table->columns, table->capacity, table->width + 1, error));
    *column = &table->columns[table->width++];
    **column = (table_column){};
    return copy_text(table, heading, &(*column)->heading, error);
}

grn_status grn_table_add_texts(grn_table *table, const char *heading, const char *const *texts,
                               grn_error **error)
{
    GRN_CHECK(grn_object_check_unshared(table, "table", error));
    GRN_REQUIRE(texts != nullptr || table->row_count == 0);
    grn_status status = GRN_OK;
    const size_t width = table->width;
    table_column *column = nullptr;
    GRN_TRY(add_column(table, heading, &column, error));
    GRN_TRY(GRN_ALLOCATE(column->texts, table->row_count, error));
    for (size_t row = 0; row < table->row_count; row++)
        GRN_TRY(copy_text(table, texts[row], &column->texts[row], error));
cleanup:
    keep_columns(table, width + (status == GRN_OK));
    return status;
}

/* Returns true if all are finite. */
static bool copy_numbers(double *restrict to, const double *restrict from, int64_t stride,
                         size_t count)
{
    /* Adding one to an exponent of all ones carries into the sign, in a loop that vectorizes. */
    const uint64_t one = UINT64_C(1) << (DBL_MANT_DIG - 1);
    uint64_t carries = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = 0;
        memcpy(&bits, &from[(int64_t)i * stride], sizeof bits);
        memcpy(&to[i], &bits, sizeof bits);
        carries |= (bits & INT64_MAX) + one;
    }
    return carries <= INT64_MAX;
}

grn_status grn_table_add_numbers(grn_table *table, const char *const *headings, size_t column_count,
                                 const double *values, int64_t row_stride, int64_t column_stride,
                                 grn_error **error)
{
    GRN_CHECK(grn_object_check_unshared(table, "table", error));
    GRN_REQUIRE(values != nullptr || column_count == 0 || table->row_count == 0);
    grn_status status = GRN_OK;
    const size_t width = table->width;
    for (size_t i = 0; i < column_count; i++) {
        table_column *column = nullptr;
        size_t capacity = 0;
        GRN_TRY(add_column(table, headings != nullptr ? headings[i] : nullptr, &column, error));
        GRN_TRY(GRN_RESERVE(column->numbers, capacity, table->row_count, error));
        column->is_finite = table->row_count == 0 ||
                            copy_numbers(column->numbers, values + (int64_t)i * column_stride,
                                         row_stride, table->row_count);
    }
cleanup:
    if (status != GRN_OK)
        keep_columns(table, width);
    return status;
}

typedef struct builder {
    const grn_table *table;
    grn_grid *grid;
    size_t capacity;
    bool *is_plain; /* by column: it holds only finite measurements */
} builder;

enum { LABEL_COLUMNS = 2 };

static grn_status put_text(builder *work, const char *text, uint32_t *cell, grn_error **error)
{
    grn_grid *grid = work->grid;
    const size_t size = strlen(text) + 1, needed = grid->size + size + 1 + GRN_CELL_PADDING;
    if (needed > UINT32_MAX)
        return GRN_FAIL(error, GRN_ERROR_LIMIT, "the table is larger than the limit of 4 GB");
    GRN_CHECK(GRN_RESERVE(grid->text, work->capacity, needed, error));
    *cell = (uint32_t)grid->size;
    memcpy(grid->text + grid->size, text, size);
    grid->size += size;
    return GRN_OK;
}

static bool may_be_fact(const char *label)
{
    return grn_heading_role(label) < GRN_ROLE_VALUE;
}

static grn_status put_header(builder *work, bool borrows, grn_error **error)
{
    for (size_t i = 0; i < work->table->width; i++) {
        const table_column *column = &work->table->columns[i];
        if (borrows && i >= LABEL_COLUMNS && !may_be_fact(column->heading))
            work->grid->numbers[i] = column->numbers;
        work->is_plain[i] = work->grid->numbers[i] != nullptr && column->is_finite;
        GRN_CHECK(put_text(work, column->heading, &work->grid->cells[i], error));
    }
    return GRN_OK;
}

/* The cells start out as GRN_BORROWED_CELL. */
static grn_status put_row(builder *work, size_t row, uint32_t *cells, grn_error **error)
{
    const size_t width = work->table->width;
    bool borrows = true;
    for (size_t i = 0; i < width; i++) {
        const bool *next =
            borrows ? memchr(work->is_plain + i, false, width - i) : work->is_plain + i;
        if (next == nullptr)
            break;
        i = (size_t)(next - work->is_plain);
        const table_column *column = &work->table->columns[i];
        if (column->texts != nullptr) {
            borrows = borrows && (i >= LABEL_COLUMNS || !may_be_fact(column->texts[row]));
            GRN_CHECK(put_text(work, column->texts[row], &cells[i], error));
        } else if (!borrows || work->grid->numbers[i] == nullptr ||
                   !isfinite(column->numbers[row])) {
            char number[GRN_REAL_TEXT_SIZE];
            grn_format_real(column->numbers[row], number);
            GRN_CHECK(put_text(work, number, &cells[i], error));
        }
    }
    return GRN_OK;
}

static grn_status make_grid(const grn_table *table, bool borrows, const grn_options *options,
                            grn_grid *grid, grn_error **error)
{
    if (table->width == 0)
        return GRN_FAIL(error, GRN_ERROR_DATA, "the table has no columns");
    const size_t cell_count = grn_product(table->row_count + 1, table->width);
    if (cell_count >= UINT32_MAX)
        return GRN_FAIL(error, GRN_ERROR_LIMIT,
                        "the table has more cells than the limit of 4 billion");
    grn_status status = GRN_OK;
    const uint32_t width = (uint32_t)table->width;
    builder work = {.table = table, .grid = grid};
    *grid = (grn_grid){.separator = '\t',
                       .is_from_table = true,
                       .is_literal = true,
                       .has_comma = true,
                       .cell_count = cell_count};
    GRN_TRY(grn_grid_start(grid, options, error));
    GRN_TRY(GRN_ALLOCATE(work.is_plain, width, error));
    GRN_TRY(GRN_ALLOCATE(grid->numbers, width, error));
    GRN_TRY(GRN_ALLOCATE(grid->cells, cell_count + 1, error));
    GRN_TRY(GRN_ALLOCATE(grid->rows, table->row_count + 1, error));
    GRN_TRY(put_text(&work, "0", grid->cells, error));
    for (uint32_t row = 0; row <= table->row_count; row++) {
        grid->rows[grid->row_count++] = (grn_row){row * width, width, width, .line = row + 1};
        GRN_TRY(row == 0 ? put_header(&work, borrows, error)
                         : put_row(&work, row - 1, grid->cells + (size_t)row * width, error));
        GRN_TRY(grn_job_check(grid->job, error));
    }
    memset(grid->text + grid->size, 0, 1 + GRN_CELL_PADDING);
    grid->cells[cell_count] = (uint32_t)grid->size;
cleanup:
    grn_free(work.is_plain);
    return status;
}

grn_input grn_table_input(const grn_table *table)
{
    return (grn_input){table->name, table};
}

grn_status grn_input_read(grn_input input, bool borrows_numbers, const grn_options *options,
                          grn_grid *grid, grn_error **error)
{
    if (input.table != nullptr)
        return make_grid(input.table, borrows_numbers, options, grid, error);
    return grn_grid_read(input.name, options, GRN_SEPARATOR_DETECT, grid, error);
}

grn_status grn_input_blame(grn_input input, grn_status status, grn_error **error)
{
    return input.name != nullptr ? grn_source_blame(input.name, status, error) : status;
}
