/* A host's table, and the grid that stands for it. */
#include "core/memory.h"
#include "core/text.h"
#include "io/input.h"
#include "io/number.h"
#include "io/source.h"
#include "io/words.h"

#include <math.h>

/* One column of text, or several of numbers. */
typedef struct block {
    size_t width;
    char **headings;
    char **texts;    /* by row, or NULL */
    double *numbers; /* [row][column] */
} block;

struct grn_table {
    grn_object object;
    char *name;
    size_t row_count, width;
    block *blocks;
    size_t block_count, block_capacity;
};

static void free_texts(char **texts, size_t count)
{
    for (size_t i = 0; texts != NULL && i < count; i++)
        grn_free(texts[i]);
    grn_free(texts);
}

static void clear_block(const block *columns, size_t row_count)
{
    free_texts(columns->headings, columns->width);
    free_texts(columns->texts, row_count);
    grn_free(columns->numbers);
}

static void clear_table(void *self)
{
    grn_table *table = self;
    for (size_t i = 0; i < table->block_count; i++)
        clear_block(&table->blocks[i], table->row_count);
    grn_free(table->blocks);
    grn_free(table->name);
}

grn_status grn_table_new(const char *name, size_t row_count, grn_table **table, grn_error **error)
{
    GRN_OUTPUT(table);
    GRN_REQUIRE(row_count < UINT32_MAX);
    GRN_CHECK(GRN_OBJECT_NEW(*table, clear_table, error));
    (*table)->row_count = row_count;
    const bool is_named = name == NULL || ((*table)->name = grn_text_copy(name)) != NULL;
    const grn_status status = is_named ? GRN_OK : GRN_NO_MEMORY(error);
    *table = grn_keep_if_ok(*table, status);
    return status;
}

void grn_table_free(grn_table *table)
{
    grn_release(table);
}

static grn_status copy_texts(const char *const *texts, size_t count, char ***copies,
                             grn_error **error)
{
    GRN_CHECK(GRN_ALLOCATE(*copies, count, error));
    for (size_t i = 0; i < count; i++)
        if (((*copies)[i] = grn_text_copy(texts != NULL && texts[i] != NULL ? texts[i] : "")) ==
            NULL)
            return GRN_NO_MEMORY(error);
    return GRN_OK;
}

/* Takes over the block, which is whole if `status` is GRN_OK. */
static grn_status append(grn_table *table, const block *columns, grn_status status,
                         grn_error **error)
{
    if (status == GRN_OK)
        status = GRN_RESERVE(table->blocks, table->block_capacity, table->block_count + 1, error);
    if (status != GRN_OK) {
        clear_block(columns, table->row_count);
        return status;
    }
    table->blocks[table->block_count++] = *columns;
    table->width += columns->width;
    return GRN_OK;
}

grn_status grn_table_add_texts(grn_table *table, const char *heading, const char *const *texts,
                               grn_error **error)
{
    GRN_CHECK(grn_object_check_unshared(table, "table", error));
    GRN_REQUIRE(texts != NULL || table->row_count == 0);
    grn_status status = GRN_OK;
    block column = {.width = 1};
    GRN_TRY(copy_texts(&heading, 1, &column.headings, error));
    status = copy_texts(texts, table->row_count, &column.texts, error);
cleanup:
    return append(table, &column, status, error);
}

grn_status grn_table_add_numbers(grn_table *table, const char *const *headings, size_t column_count,
                                 const double *values, int64_t row_stride, int64_t column_stride,
                                 grn_error **error)
{
    GRN_CHECK(grn_object_check_unshared(table, "table", error));
    GRN_REQUIRE(values != NULL || column_count == 0 || table->row_count == 0);
    grn_status status = GRN_OK;
    block columns = {.width = column_count};
    GRN_TRY(copy_texts(headings, column_count, &columns.headings, error));
    GRN_TRY(GRN_ALLOCATE(columns.numbers, grn_product(table->row_count, column_count), error));
    for (size_t row = 0; row < table->row_count; row++)
        for (size_t column = 0; column < column_count; column++)
            columns.numbers[row * column_count + column] =
                values[(int64_t)row * row_stride + (int64_t)column * column_stride];
cleanup:
    return append(table, &columns, status, error);
}

typedef struct builder {
    grn_grid *grid;
    size_t capacity;
    bool *may_pack; /* by column */
} builder;

enum { PACKED_SIZE = 1 + sizeof "0" + sizeof(double), LABEL_COLUMNS = 2 };

static grn_status reserve(builder *work, size_t more, grn_error **error)
{
    const size_t needed = work->grid->size + more + 1 + GRN_CELL_PADDING;
    if (needed > UINT32_MAX)
        return GRN_FAIL(error, GRN_ERROR_LIMIT, "the table is larger than the limit of 4 GB");
    return GRN_RESERVE(work->grid->text, work->capacity, needed, error);
}

static grn_status put_text(builder *work, const char *text, grn_error **error)
{
    grn_grid *grid = work->grid;
    const size_t size = strlen(text) + 1;
    GRN_CHECK(reserve(work, size, error));
    grid->cells[grid->cell_count++] = (uint32_t)grid->size;
    memcpy(grid->text + grid->size, text, size);
    grid->size += size;
    return GRN_OK;
}

static grn_status put_numbers(builder *work, const double *values, size_t count,
                              const bool *may_pack, grn_error **error)
{
    grn_grid *grid = work->grid;
    GRN_CHECK(reserve(work, count * (GRN_REAL_TEXT_SIZE + 1), error));
    char *at = grid->text + grid->size;
    uint32_t *cells = grid->cells + grid->cell_count;
    for (size_t i = 0; i < count; i++) {
        const bool packs = may_pack != NULL && may_pack[i] && isfinite(values[i]);
        cells[i] = (uint32_t)(at + packs - grid->text);
        if (packs) {
            memcpy(at, (const char[]){GRN_PACKED_MARK, '0', '\0'}, PACKED_SIZE - sizeof(double));
            memcpy(at + PACKED_SIZE - sizeof(double), &values[i], sizeof(double));
            at += PACKED_SIZE;
            /* So that the double's last byte cannot pass for the next cell's mark. */
            *at++ = '\0';
        } else {
            at += grn_format_real(values[i], at) + 1;
        }
    }
    grid->cell_count += count;
    grid->size = (size_t)(at - grid->text);
    return GRN_OK;
}

static bool may_be_fact(const char *label)
{
    return grn_heading_role(label) < GRN_ROLE_VALUE;
}

static grn_status put_header(builder *work, const grn_table *table, grn_error **error)
{
    for (size_t i = 0, column = 0; i < table->block_count; i++) {
        for (size_t j = 0; j < table->blocks[i].width; j++, column++) {
            const char *heading = table->blocks[i].headings[j];
            work->may_pack[column] = column >= LABEL_COLUMNS && !may_be_fact(heading);
            GRN_CHECK(put_text(work, heading, error));
        }
    }
    return GRN_OK;
}

static grn_status put_row(builder *work, const grn_table *table, size_t row, bool packs,
                          grn_error **error)
{
    for (size_t i = 0, column = 0; i < table->block_count; column += table->blocks[i++].width) {
        const block *columns = &table->blocks[i];
        if (columns->texts != NULL) {
            packs = packs && (column >= LABEL_COLUMNS || !may_be_fact(columns->texts[row]));
            GRN_CHECK(put_text(work, columns->texts[row], error));
        } else {
            GRN_CHECK(put_numbers(work, columns->numbers + row * columns->width, columns->width,
                                  packs ? work->may_pack + column : NULL, error));
        }
    }
    return GRN_OK;
}

static grn_status make_grid(const grn_table *table, bool packs, const grn_options *options,
                            grn_grid *grid, grn_error **error)
{
    if (table->width == 0)
        return GRN_FAIL(error, GRN_ERROR_DATA, "the table has no columns");
    grn_status status = GRN_OK;
    const size_t cell_count = grn_product(table->row_count + 1, table->width);
    const uint32_t width = (uint32_t)table->width;
    builder work = {.grid = grid};
    *grid =
        (grn_grid){.separator = '\t', .is_from_table = true, .is_literal = true, .has_comma = true};
    GRN_TRY(grn_grid_start(grid, options, error));
    GRN_TRY(GRN_ALLOCATE(work.may_pack, table->width, error));
    GRN_TRY(GRN_ALLOCATE(grid->cells, cell_count, error));
    GRN_TRY(GRN_ALLOCATE(grid->rows, table->row_count + 1, error));
    GRN_TRY(reserve(&work, grn_min(cell_count * (PACKED_SIZE + 2), INT32_MAX), error));
    for (uint32_t row = 0; row <= table->row_count; row++) {
        grid->rows[grid->row_count++] = (grn_row){row * width, width, width, .line = row + 1};
        GRN_TRY(row == 0 ? put_header(&work, table, error)
                         : put_row(&work, table, row - 1, packs, error));
        GRN_TRY(grn_job_check(grid->job, error));
    }
    memset(grid->text + grid->size, 0, 1 + GRN_CELL_PADDING);
cleanup:
    grn_free(work.may_pack);
    return status;
}

grn_input grn_table_input(const grn_table *table)
{
    return (grn_input){table->name, table};
}

grn_status grn_input_read(grn_input input, bool packs_numbers, const grn_options *options,
                          grn_grid *grid, grn_error **error)
{
    if (input.table != NULL)
        return make_grid(input.table, packs_numbers, options, grid, error);
    return grn_grid_read(input.name, options, GRN_SEPARATOR_DETECT, grid, error);
}

grn_status grn_input_blame(grn_input input, grn_status status, grn_error **error)
{
    return input.name != NULL ? grn_source_blame(input.name, status, error) : status;
}
