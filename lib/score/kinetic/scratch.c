/* One thread's room for scoring, and what it remembers about its current target. */
#include "score/kinetic/model.h"

#include "core/memory.h"

#include <math.h>

enum { FIRST_COLUMN_CAPACITY = 24, SLOTS_PER_COLUMN = 2 };

grn_status grn_kinetic_scratch_new(void *self, void **result, grn_error **error)
{
    const grn_kinetic_model *model = self;
    grn_status status = GRN_OK;
    grn_kinetic_scratch *scratch = nullptr;
    GRN_CHECK(GRN_ALLOCATE(scratch, 1, error));
    scratch->target = SIZE_MAX;
    GRN_TRY(GRN_ALLOCATE(scratch->own_squares, model->block_count, error));
    GRN_TRY(GRN_ALLOCATE(scratch->bonuses, model->course.gene_count, error));
    GRN_TRY(GRN_ALLOCATE(scratch->cache.filled, model->block_count, error));
    GRN_TRY(GRN_ALLOCATE(scratch->listed, model->block_count + 1, error));
    GRN_TRY(GRN_ALLOCATE(scratch->is_listed, model->block_count, error));
    GRN_TRY(GRN_ALLOCATE(scratch->block_bonuses, model->block_count, error));
    GRN_TRY(GRN_ALLOCATE(scratch->gains, model->block_count * GRN_BLOCK_PARENTS, error));
    *result = scratch;
    return GRN_OK;
cleanup:
    grn_kinetic_scratch_free(scratch);
    return status;
}

static void free_columns(grn_kinetic_scratch *scratch)
{
    void *const arrays[] = {
        scratch->columns,        scratch->whitened,      scratch->loadings,
        scratch->matrix,         scratch->spare,         scratch->slots,
        scratch->exact_factor,   scratch->factor,        (void *)scratch->product_rows,
        scratch->block_spare,    scratch->cache.columns, scratch->cache.inverses,
        scratch->cache.products,
    };
    for (size_t i = 0; i < GRN_LENGTH(arrays); i++)
        grn_free(arrays[i]);
}

void grn_kinetic_scratch_free(void *self)
{
    grn_kinetic_scratch *scratch = self;
    for (size_t i = 0; i < GRN_LENGTH(scratch->own_noises); i++)
        grn_noise_clear(&scratch->own_noises[i]);
    free_columns(scratch);
    grn_free(scratch->own_squares);
    grn_free(scratch->bonuses);
    grn_free(scratch->cache.filled);
    grn_free(scratch->listed);
    grn_free(scratch->is_listed);
    grn_free(scratch->gains);
    grn_free(scratch->block_bonuses);
    grn_free(scratch->batch_sums);
    grn_free(scratch);
}

/* Replaces every array whose size depends on the number of columns, even if some allocation fails.
 */
static grn_status make_room(const grn_kinetic_model *model, grn_kinetic_scratch *scratch,
                            size_t columns, grn_error **error)
{
    const size_t rows = model->course.row_count, slots = SLOTS_PER_COLUMN * columns;
    const size_t triangle = grn_packed(columns, 0);
    grn_product_cache *cache = &scratch->cache;
    free_columns(scratch);
    const grn_status statuses[] = {
        GRN_ALLOCATE(scratch->columns, columns, error),
        GRN_ALLOCATE(scratch->whitened, grn_product(columns, rows), error),
        GRN_ALLOCATE(scratch->loadings, grn_product(columns, model->terms[1].count), error),
        GRN_ALLOCATE(scratch->matrix, triangle, error),
        GRN_ALLOCATE(scratch->spare, columns, error),
        GRN_ALLOCATE(scratch->slots, columns, error),
        GRN_ALLOCATE(scratch->exact_factor, triangle, error),
        GRN_ALLOCATE(scratch->factor, triangle, error),
        GRN_ALLOCATE(scratch->product_rows, columns, error),
        GRN_ALLOCATE(scratch->block_spare, grn_max(2 * columns, rows), error),
        GRN_ALLOCATE(cache->columns, slots, error),
        GRN_ALLOCATE(cache->inverses, grn_product(slots, rows), error),
        GRN_ALLOCATE(cache->products, grn_product(slots, model->block_count), error),
    };
    scratch->column_capacity = cache->slot_count = 0;
    for (size_t i = 0; i < GRN_LENGTH(statuses); i++)
        GRN_CHECK(statuses[i]);
    scratch->column_capacity = columns;
    cache->slot_capacity = slots;
    return GRN_OK;
}

static grn_status turn_to(const grn_kinetic_model *model, grn_kinetic_scratch *scratch,
                          size_t target, grn_error **error)
{
    scratch->target = SIZE_MAX;
    scratch->noises = model->is_clamped[target] ? scratch->own_noises : model->noises;
    if (model->is_clamped[target])
        GRN_CHECK(grn_kinetic_make_noises(model, target, scratch->own_noises, error));
    for (size_t gene = 0; gene < model->course.gene_count; gene++)
        scratch->bonuses[gene] = NAN;
    scratch->target = target;
    return GRN_OK;
}

grn_status grn_kinetic_begin(const grn_kinetic_model *model, grn_kinetic_scratch *scratch,
                             size_t target, const grn_parent *parents, size_t parent_count,
                             size_t *column_count, grn_error **error)
{
    const size_t needed = 2 * parent_count + 1, genes = model->course.gene_count;
    if (needed > scratch->column_capacity)
        GRN_CHECK(
            make_room(model, scratch, grn_max(needed + needed / 2, FIRST_COLUMN_CAPACITY), error));
    if (target != scratch->target)
        GRN_CHECK(turn_to(model, scratch, target, error));

    size_t count = 0;
    for (size_t i = 0; i < parent_count; i++) {
        const size_t place = grn_kinetic_place(model, parents[i]),
                     source = grn_source_of(parents[i]);
        grn_column column = {grn_kinetic_block(model, place / GRN_BLOCK_PARENTS),
                             place % GRN_BLOCK_PARENTS,
                             {0, model->course.row_count}};
        if (source >= genes)
            column.rows = model->inputs[source - genes].rows;
        scratch->columns[count++] = column;
        column.lane += GRN_BLOCK_PARENTS;
        if (source < genes)
            scratch->columns[count++] = column;
    }
    scratch->columns[count] = (grn_column){.rows = {0, model->course.row_count}};
    *column_count = count;
    return GRN_OK;
}

float grn_kinetic_bonus(const grn_kinetic_model *model, grn_kinetic_scratch *scratch, size_t source)
{
    const size_t target = scratch->target, genes = model->course.gene_count;
    if (source >= genes)
        return 0;
    float *bonus = &scratch->bonuses[source];
    if (!isnan(*bonus))
        return *bonus;
    if (model->is_measured_input[source] || model->is_measured_input[target] ||
        grn_genes_are_twins(model, source, target))
        return *bonus = -INFINITY;
    double log_odds = grn_replicate_odds(&model->course, source, target);
    if (model->knockout_rows != nullptr && model->knockout_rows[source] != SIZE_MAX)
        log_odds += model->knockout_odds[model->knockout_rows[source] * genes + target];
    return *bonus = (float)(log_odds / model->temper);
}

double grn_kinetic_set_bonus(const grn_kinetic_model *model, grn_kinetic_scratch *scratch,
                             const grn_parent *parents, size_t parent_count)
{
    double sum = 0;
    for (size_t i = 0; i < parent_count; i++)
        sum += grn_kinetic_bonus(model, scratch, grn_source_of(parents[i]));
    return sum;
}
