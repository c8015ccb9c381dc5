#include "score/kinetic/algebra.h"

#include "core/memory.h"

/* No vector crosses a call that is not inlined. Hot loops work on as much of one as a register
 * holds, since on wider ones GCC compares lane by lane and spreads a scalar through memory. */
enum { PIECES = GRN_SIMD_BYTES < sizeof(grn_block_row) ? 2 : 1 };
typedef float piece
    __attribute__((vector_size(sizeof(grn_block_row) / PIECES), aligned(4), may_alias));
typedef int32_t piece_mask __attribute__((vector_size(sizeof(piece))));
typedef double lane_piece
    __attribute__((vector_size(sizeof(grn_lanes) / PIECES), aligned(8), may_alias));
typedef float half_row
    __attribute__((vector_size(sizeof(grn_block_row) / 2), aligned(4), may_alias));

#define LANES_AT(lanes, at) (((lane_piece *)&(lanes))[at])
#define HIGH_HALF(row) __builtin_shufflevector(row, row, 4, 5, 6, 7)
#define LOW_HALF(row) __builtin_shufflevector(row, row, 0, 1, 2, 3)
#define JOIN_HALVES(a, b) __builtin_shufflevector(a, b, 0, 1, 2, 3, 4, 5, 6, 7)

static void whiten_response(const grn_noise *noise, const grn_row *rows, const double *values,
                            grn_lanes *whitened)
{
    lane_piece carried[PIECES] = {};
    for (size_t i = 0; i < noise->row_count; i++) {
        const grn_noise_row *row = &noise->rows[i];
        const double now = values[rows[i].now], before = values[rows[i].before];
        for (size_t at = 0; at < PIECES; at++) {
            carried[at] = (now - LANES_AT(row->retained, at) * before) -
                          LANES_AT(row->lower, at) * carried[at];
            LANES_AT(whitened[i], at) = carried[at] * LANES_AT(row->scale, at);
        }
    }
}

static void whiten_column(const grn_noise *noise, const grn_column *column, grn_lanes *whitened)
{
    const float *values = (const float *)column->block + column->lane;
    const grn_noise_row *rows = noise->rows;
    lane_piece carried[PIECES] = {};
    for (size_t i = column->rows.first, end = column->rows.end; i < end; i++) {
        const double value = values[i * GRN_BLOCK_COLUMNS];
        for (size_t at = 0; at < PIECES; at++) {
            carried[at] =
                LANES_AT(rows[i].drive, at) * value - LANES_AT(rows[i].lower, at) * carried[at];
            LANES_AT(whitened[i], at) = carried[at] * LANES_AT(rows[i].scale, at);
        }
    }
}

static inline void dot(const grn_lanes *a, const grn_lanes *b, size_t count, grn_lanes *sum)
{
    grn_lanes parts[4] = {};
    size_t i = 0;
    for (; i + 4 <= count; i += 4)
        for (size_t part = 0; part < 4; part++)
            parts[part] += a[i + part] * b[i + part];
    for (; i < count; i++)
        parts[0] += a[i] * b[i];
    *sum = (parts[0] + parts[1]) + (parts[2] + parts[3]);
}

static void load(const grn_noise *noise, const grn_lanes *whitened, grn_span rows,
                 grn_lanes *loadings)
{
    for (size_t i = 0; i < noise->term_count; i++) {
        const grn_term *term = &noise->terms[i];
        const size_t first = grn_max(rows.first, term->rows.first);
        const size_t end = grn_min(rows.end, term->rows.end);
        loadings[i] = (grn_lanes){};
        if (first < end)
            dot(noise->basis + term->start + (first - term->rows.first), whitened + first,
                end - first, &loadings[i]);
    }
}

static void finish_inverse(const grn_noise *noise, const grn_lanes *loadings, grn_lanes *whitened)
{
    for (size_t t = 0; t < noise->term_count; t++) {
        const grn_span rows = noise->terms[t].rows;
        const grn_lanes *basis = noise->basis + noise->terms[t].start, loading = loadings[t];
        for (size_t i = rows.first; i < rows.end; i++)
            whitened[i] -= loading * basis[i - rows.first];
    }
    grn_lanes carried = {};
    for (size_t i = noise->row_count; i-- > 0;) {
        const grn_lanes value = whitened[i] * noise->rows[i].scale - carried;
        carried = value * noise->rows[i].lower;
        whitened[i] = value;
    }
}

static void factor(grn_lanes *matrix, size_t size, grn_lanes *spare)
{
    for (size_t i = 0; i < size; i++) {
        grn_lanes *row = matrix + grn_packed(i, 0);
        for (size_t j = 0; j <= i; j++) {
            const grn_lanes *other = matrix + grn_packed(j, 0);
            grn_lanes rest = row[j];
            for (size_t k = 0; k < j; k++)
                rest -= spare[k] * other[k];
            spare[j] = rest;
            row[j] = j < i ? rest / other[j] : rest;
        }
    }
}

static void square_block(const grn_noise *noise, size_t lane, const grn_block_row *block,
                         grn_block_row *spare, grn_block_square *square)
{
    grn_block_row carried = {}, own = {};
    half_row partner = {};
    const grn_noise_row *rows = noise->rows;
    for (size_t i = 0, end = noise->row_count; i < end; i++) {
        carried = block[i] * (float)rows[i].drive[lane] - carried * (float)rows[i].lower[lane];
        const grn_block_row value = carried * (float)rows[i].scale[lane];
        own += value * value;
        partner += LOW_HALF(value) * HIGH_HALF(value);
        spare[i] = value;
    }
    for (const grn_term *term = noise->terms; term < noise->terms + noise->term_count; term++) {
        const grn_lanes *basis = noise->basis + term->start;
        const grn_block_row *values = spare + term->rows.first;
        grn_block_row loading = {};
        for (size_t i = 0; i < grn_span_length(term->rows); i++)
            loading += values[i] * (float)basis[i][lane];
        own -= loading * loading;
        partner -= LOW_HALF(loading) * HIGH_HALF(loading);
    }
    *square = (grn_block_square){own, JOIN_HALVES(partner, partner)};
}

/* Even and odd rows are summed apart, which keeps the adders busy however few the vectors. */
[[gnu::always_inline]] static inline void multiply_few(const grn_block_row *block, size_t row_count,
                                                       const float *vectors, size_t count,
                                                       grn_block_row *products, size_t stride)
{
    const piece(*values)[PIECES] = (const void *)block;
    piece even[4][PIECES] = {}, odd[4][PIECES] = {};
    size_t row = 0;
    for (; row + 2 <= row_count; row += 2)
        for (size_t i = 0; i < count; i++)
            for (size_t at = 0; at < PIECES; at++) {
                even[i][at] += values[row][at] * vectors[i * row_count + row];
                odd[i][at] += values[row + 1][at] * vectors[i * row_count + row + 1];
            }
    for (size_t i = 0; i < count; i++)
        for (size_t at = 0; at < PIECES; at++) {
            if (row < row_count)
                even[i][at] += values[row][at] * vectors[i * row_count + row];
            ((piece *)&products[i * stride])[at] = even[i][at] + odd[i][at];
        }
}

static void multiply_block(const grn_block_row *block, size_t row_count, const float *vectors,
                           size_t count, grn_block_row *products, size_t stride)
{
    for (; count >= 4; count -= 4, vectors += 4 * row_count, products += 4 * stride)
        multiply_few(block, row_count, vectors, 4, products, stride);
    if (count == 3)
        multiply_few(block, row_count, vectors, 3, products, stride);
    else if (count == 2)
        multiply_few(block, row_count, vectors, 2, products, stride);
    else if (count == 1)
        multiply_few(block, row_count, vectors, 1, products, stride);
}

static inline piece larger(piece a, piece b)
{
    const piece_mask is_above = a > b;
    return (piece)((is_above & (piece_mask)a) | (~is_above & (piece_mask)b));
}

/* With x = m 2^e and m near 1, ln x = e ln 2 + 2 artanh((m - 1) / (m + 1)). */
static inline piece take_logs(piece values)
{
    enum { ROOT_HALF = 0x3f3504f3, MANTISSA_BITS = 23 };
    const piece_mask bits = (piece_mask)values, exponent = (bits - ROOT_HALF) >> MANTISSA_BITS;
    const piece mantissa = (piece)(bits - exponent * (1 << MANTISSA_BITS));
    const piece s = (mantissa - 1) / (mantissa + 1), t = s * s;
    const piece series = 2 + t * (2.0F / 3 + t * (2.0F / 5 + t * (2.0F / 7 + t * (2.0F / 9))));
    return __builtin_convertvector(exponent, piece) * 0.69314718F + s * series;
}

/* The rows of one or two blocks, regrouped so that each lane is one of their candidates. */
enum { BLOCKS_AT_ONCE = 2 / PIECES };
typedef struct candidate_row {
    piece levels, bends;
} candidate_row;

static inline candidate_row regroup(const grn_block_row *a, [[maybe_unused]] const grn_block_row *b)
{
    const half_row *first = (const half_row *)a;
#if GRN_SIMD_BYTES < 32
    return (candidate_row){first[0], first[1]};
#else
    const half_row *second = (const half_row *)b;
    return (candidate_row){JOIN_HALVES(first[0], second[0]), JOIN_HALVES(first[1], second[1])};
#endif
}

/* What each candidate multiplies the regression's determinant and its residual by. */
typedef struct outcome {
    piece determinant, residual;
} outcome;

/* Projects the regression out of the blocks. */
static inline outcome try_at_once(const grn_trial *trial, const grn_block_square *squares, size_t a,
                                  size_t b)
{
    const size_t count = trial->count;
    candidate_row own = regroup(&squares[a].own, &squares[b].own);
    candidate_row cross = regroup(&trial->products[count][a], &trial->products[count][b]);
    piece partner = regroup(&squares[a].partner, &squares[b].partner).levels;
    const float *factor = trial->factor, *last = factor + grn_packed(count, 0);
    piece *solved = (piece *)trial->spare;
    for (size_t i = 0; i < count; factor += ++i) {
        candidate_row value = regroup(&trial->products[i][a], &trial->products[i][b]);
        for (size_t j = 0; j < i; j++) {
            value.levels -= solved[2 * j] * factor[j];
            value.bends -= solved[2 * j + 1] * factor[j];
        }
        value.levels *= factor[i];
        value.bends *= factor[i];
        own.levels -= value.levels * value.levels;
        own.bends -= value.bends * value.bends;
        partner -= value.levels * value.bends;
        cross.levels -= value.levels * last[i];
        cross.bends -= value.bends * last[i];
        solved[2 * i] = value.levels;
        solved[2 * i + 1] = value.bends;
    }
    const piece first = larger(own.levels, (piece){}) + trial->ridge;
    const piece inverse = 1 / first, slope = partner * inverse;
    const piece second = larger(own.bends - slope * partner, (piece){}) + trial->ridge;
    cross.bends -= slope * cross.levels;
    const piece explained =
        cross.levels * cross.levels * inverse + cross.bends * cross.bends / second;
    return (outcome){first * second * (1 / (trial->ridge * trial->ridge)),
                     1 - explained * (1 / trial->residual)};
}

/* The logarithms have a loop of their own, where they need not wait for the projections. */
static float try_blocks(const grn_trial *trial, const grn_block_square *squares,
                        const uint32_t *blocks, size_t block_count, float *gains)
{
    enum { TILE = 32 };
    const grn_trial local = *trial;
    const piece tiny = (piece){} + 1e-7F;
    piece negated_least = (piece){} - 1;
    outcome outcomes[TILE / BLOCKS_AT_ONCE];
    for (size_t start = 0; start < block_count; start += TILE, blocks += TILE) {
        const size_t count = grn_min(block_count - start, TILE);
        for (size_t i = 0; i < count; i += BLOCKS_AT_ONCE)
            outcomes[i / BLOCKS_AT_ONCE] =
                try_at_once(&local, squares, blocks[i], blocks[grn_min(i + 1, count - 1)]);
        for (size_t i = 0; i < count; i += BLOCKS_AT_ONCE) {
            const outcome *found = &outcomes[i / BLOCKS_AT_ONCE];
            const piece left = larger(found->residual, tiny);
            negated_least = larger(-left, negated_least);
            const piece gain =
                -0.5F * (take_logs(found->determinant) + local.degrees * take_logs(left));
            for (size_t at = 0; at < BLOCKS_AT_ONCE; at++)
                ((half_row *)gains)[blocks[grn_min(i + at, count - 1)]] =
                    ((const half_row *)&gain)[at];
        }
    }
    float least = 1;
    for (size_t lane = 0; lane < GRN_BLOCK_COLUMNS / PIECES; lane++)
        least = -negated_least[lane] < least ? -negated_least[lane] : least;
    return least;
}

const grn_algebra GRN_KERNEL(grn_kinetic_algebra) = {
    whiten_response, whiten_column, load,           dot,        finish_inverse,
    factor,          square_block,  multiply_block, try_blocks,
};
