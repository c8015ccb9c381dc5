#include "count/screen.h"

#include "core/memory.h"

#include <math.h>
#include <string.h>

/* Further rows of a cell would mostly fall to the cap. */
enum { MOST_CELL_ROWS = 200, CHUNKS_PER_CELL = MOST_CELL_ROWS / GRN_CHUNK_ROWS };

void grn_screen_clear(grn_screen *screen)
{
    grn_free(screen->candidates);
    grn_free(screen->kinds);
    grn_free(screen->columns);
    grn_free(screen->memory);
}

static uint8_t *align(uint8_t *memory)
{
    return memory + -(uintptr_t)memory % GRN_LANES;
}

static size_t blocks_of(size_t count)
{
    return (count + GRN_LANES - 1) / GRN_LANES;
}

/* Forgets the candidates, if it must grow. */
static grn_status make_room(grn_screen *screen, size_t positions, size_t count, grn_error **error)
{
    if (count <= screen->capacity)
        return GRN_OK;
    grn_screen_clear(screen);
    *screen = (grn_screen){};
    const size_t capacity = 2 * blocks_of(count) * GRN_LANES;
    GRN_CHECK(GRN_ALLOCATE(screen->candidates, capacity, error));
    GRN_CHECK(GRN_ALLOCATE(screen->kinds, capacity, error));
    GRN_CHECK(GRN_ALLOCATE(screen->columns, grn_product(capacity, positions + 1), error));
    screen->capacity = capacity;
    return GRN_OK;
}

static size_t levels_of(const grn_counter *counter, grn_parent parent)
{
    return grn_counter_level_count(counter, grn_source_of(parent));
}

static bool append(grn_screen *screen, const grn_counter *counter, grn_parent candidate)
{
    const size_t lag = grn_lag_of(candidate), positions = counter->position_count;
    size_t kind = 0;
    while (kind < screen->kind_count &&
           (grn_lag_of(screen->examples[kind]) != lag ||
            levels_of(counter, screen->examples[kind]) != levels_of(counter, candidate)))
        kind++;
    if (kind == GRN_SCREEN_KINDS || levels_of(counter, candidate) > GRN_SCREEN_LEVELS)
        return false;
    if (kind == screen->kind_count)
        screen->examples[screen->kind_count++] = candidate;

    static const uint8_t CODES[GRN_SCREEN_LEVELS] = {0, 0x01, 0x10};
    const size_t lane = screen->count++;
    const uint8_t *levels = grn_counter_levels(counter, grn_source_of(candidate));
    uint8_t *column =
        align(screen->columns) + lane / GRN_LANES * (positions + 1) * GRN_LANES + lane % GRN_LANES;
    for (size_t position = lag; position < positions; position++)
        column[position * GRN_LANES] = CODES[levels[position - lag]];
    screen->candidates[lane] = candidate;
    screen->kinds[lane] = (uint8_t)kind;
    return true;
}

grn_status grn_screen_load(grn_screen *screen, const grn_counter *counter,
                           const grn_parent *candidates, size_t count, bool *fits,
                           grn_error **error)
{
    GRN_CHECK(make_room(screen, counter->position_count + 1, count, error));
    if (memcmp(screen->candidates, candidates,
               grn_min(count, screen->count) * sizeof *candidates) != 0)
        screen->count = screen->kind_count = 0;
    for (*fits = true; *fits && screen->count < count;)
        *fits = append(screen, counter, candidates[screen->count]);
    return GRN_OK;
}

static grn_status tabulate_costs(grn_screen *screen, grn_tally *tally,
                                 const grn_screen_question *question, grn_error **error)
{
    const size_t levels = question->level_count, largest = levels * GRN_COUNT_CAP;
    if (screen->level_count == levels && grn_weights_are_equal(screen->weights, question->weights))
        return GRN_OK;
    const grn_terms *terms = nullptr;
    GRN_CHECK(grn_term_cache_get(&tally->terms, question->weights, largest, &terms, error));
    const double *cell = terms->cell.exact, *group = terms->group.exact;
    grn_screening *work = &screen->work;
    screen->weights = question->weights;
    screen->level_count = levels;
    work->bias = (int16_t)(levels + 1);
    screen->units =
        (UINT8_MAX - 1 - work->bias) / -(group[largest] + (double)levels * cell[GRN_COUNT_CAP]);
    for (size_t n = 0; n <= GRN_COUNT_CAP; n++)
        work->cell_costs[n] = (uint8_t)(int64_t)floor(-screen->units * cell[n]);
    for (size_t n = 0; n <= largest; n++)
        work->group_costs[n] = (uint8_t)((int64_t)floor(-screen->units * group[n]) + work->bias);
    for (size_t n = 0; n <= largest; n++)
        work->group_steps[n] =
            (uint8_t)(work->group_costs[n] - (n >= 16 ? work->group_costs[n - 16] : 0));
    return GRN_OK;
}

/* The next stretch of one block of memory, which is only measured if it is NULL. */
static void *carve(uint8_t *memory, size_t *used, size_t size)
{
    const size_t start = *used;
    *used += blocks_of(size) * GRN_LANES;
    return memory != nullptr ? memory + start : nullptr;
}

static size_t lay_out(grn_screening *work, const grn_cells *cells, size_t kind_count,
                      uint8_t *memory)
{
    const size_t lanes = work->block_count * GRN_LANES;
    const size_t chunks = cells->row_count / GRN_CHUNK_ROWS + cells->cell_count;
    const size_t group_chunks = grn_min(chunks, GRN_SCREEN_CELLS * CHUNKS_PER_CELL);
    size_t used = 0;
    work->groups = carve(memory, &used, cells->group_count * sizeof *work->groups);
    work->cell_sizes = carve(memory, &used, cells->cell_count);
    work->rows = carve(memory, &used, chunks * GRN_CHUNK_ROWS * sizeof *work->rows);
    work->budgets = carve(memory, &used, lanes * sizeof *work->budgets);
    work->discounts = carve(memory, &used, kind_count * lanes * sizeof *work->discounts);
    work->in_play = carve(memory, &used, lanes);
    work->subsets = carve(memory, &used, chunks * lanes);
    work->margins = carve(memory, &used, 2 * cells->cell_count * lanes);
    work->left = carve(memory, &used, 2 * lanes * GRN_LANES);
    work->open = carve(memory, &used, lanes * sizeof *work->open);
    work->table = carve(memory, &used, group_chunks * GRN_CHUNK_SUBSETS * 2 * GRN_LANES);
    return used;
}

static void add_cell(grn_screening *work, grn_screen_group *group, const uint32_t *rows,
                     uint32_t size)
{
    uint32_t *chunks = work->rows + work->chunk_count * GRN_CHUNK_ROWS;
    work->cell_sizes[work->cell_count++] = (uint8_t)size;
    group->largest += (uint32_t)grn_min(size, GRN_COUNT_CAP);
    memcpy(chunks, rows, size * sizeof *rows);
    for (; size % GRN_CHUNK_ROWS != 0; size++)
        chunks[size] = (uint32_t)work->position_count - 1;
    work->chunk_count += size / GRN_CHUNK_ROWS;
    group->chunk_count += size / GRN_CHUNK_ROWS;
}

static void list_groups(grn_screening *work, const grn_cells *cells)
{
    const uint32_t *rows = cells->rows;
    work->cell_count = work->chunk_count = work->group_count = 0;
    for (uint32_t i = 0, cell = 0; i < cells->group_count; i++) {
        grn_screen_group group = {(uint32_t)work->cell_count, cells->group_ends[i] - cell,
                                  .first_chunk = (uint32_t)work->chunk_count};
        uint32_t majority = 0;
        for (; cell < cells->group_ends[i]; rows += cells->cell_sizes[cell++]) {
            majority = (uint32_t)grn_max(majority, cells->cell_sizes[cell]);
            add_cell(work, &group, rows,
                     (uint32_t)grn_min(cells->cell_sizes[cell], MOST_CELL_ROWS));
        }
        group.minority = cells->group_sizes[i] - majority;
        size_t at = work->group_count++;
        for (; at > 0 && work->groups[at - 1].minority < group.minority; at--)
            work->groups[at] = work->groups[at - 1];
        work->groups[at] = group;
    }
}

static int16_t clamp(double units, double least, double most)
{
    return (int16_t)(units >= most ? most : units > least ? units : least);
}

/* Each budget is rounded up, and each discount down. */
static void set_budgets(const grn_screen *screen, const grn_screen_question *question)
{
    const grn_screening *work = &screen->work;
    const size_t lanes = work->block_count * GRN_LANES;
    const double units = screen->units, bonus_units = units * question->bonus_scale;
    double most[GRN_SCREEN_KINDS];
    for (size_t kind = 0; kind < screen->kind_count; kind++) {
        const double *needed = question->needed[kind];
        most[kind] = -INFINITY;
        for (size_t j = 0; j < work->count; j++) {
            const double allowed =
                bonus_units * question->bonuses[j] - units * needed[work->kinds[j]];
            most[kind] = allowed > most[kind] ? allowed : most[kind];
        }
        for (size_t j = 0; j < lanes; j++) {
            const double allowed = j < work->count ? bonus_units * question->bonuses[j] -
                                                         units * needed[work->kinds[j]]
                                                   : -INFINITY;
            work->discounts[kind * lanes + j / GRN_LANES * GRN_LANES + j % 2 * (GRN_LANES / 2) +
                            j % GRN_LANES / 2] = clamp(most[kind] - allowed, 0, GRN_MOST_BUDGET);
        }
    }
    for (size_t i = 0; i < work->count; i++) {
        const double allowed = most[work->kinds[i]] + bonus_units * question->bonuses[i];
        work->budgets[i] = clamp(allowed + 1, -1, GRN_MOST_BUDGET);
        work->in_play[i] = work->budgets[i] == GRN_MOST_BUDGET;
    }
}

grn_status grn_screen_pairs(grn_screen *screen, grn_tally *tally,
                            const grn_screen_question *question, uint8_t *in_play,
                            grn_error **error)
{
    if (question->level_count < 2 || question->level_count > GRN_SCREEN_CELLS)
        return GRN_OK;
    GRN_CHECK(tabulate_costs(screen, tally, question, error));
    grn_screening *work = &screen->work;
    work->count = question->count;
    work->block_count = blocks_of(question->count);
    work->position_count = tally->counter->position_count + 1;
    work->columns = align(screen->columns);
    work->kinds = screen->kinds;
    work->is_binary = true;
    for (size_t kind = 0; kind < screen->kind_count; kind++)
        work->is_binary &= levels_of(tally->counter, screen->examples[kind]) <= 2;
    const size_t size = lay_out(work, &tally->cells, screen->kind_count, nullptr) + GRN_LANES;
    GRN_CHECK(GRN_RESERVE(screen->memory, screen->memory_size, size, error));
    lay_out(work, &tally->cells, screen->kind_count, align(screen->memory));

    list_groups(work, &tally->cells);
    set_budgets(screen, question);
    GRN_PICK_KERNEL(grn_screening_run, tally->counter->simd)(work);
    memcpy(in_play, work->in_play, question->count);
    return GRN_OK;
}
