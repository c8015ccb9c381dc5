#include "score/kinetic/algebra.h"

#include "core/memory.h"

#include <string.h>

/* Vectors here have one width on every instruction set, and none crosses a call that is not
 * inlined. */
typedef int32_t block_mask __attribute__((vector_size(sizeof(grn_block_row)), aligned(4)));

#define SWAP_HALVES(row) __builtin_shufflevector(row, row, 4, 5, 6, 7, 0, 1, 2, 3)
#define LOW_HALVES(a, b) __builtin_shufflevector(a, b, 0, 1, 2, 3, 8, 9, 10, 11)
#define LARGER(a, b)                                                                               \
    ((grn_block_row)((((a) > (b)) & (block_mask)(a)) | (~((a) > (b)) & (block_mask)(b))))

static void whiten_response(const grn_noise *noise, const grn_row *rows, const double *values,
                            grn_lanes *whitened)
{
    grn_lanes carried = {0};
    for (size_t i = 0; i < noise->row_count; i++) {
        const grn_noise_row *row = &noise->rows[i];
        carried =
            (values[rows[i].now] - row->retained * values[rows[i].before]) - row->lower * carried;
        whitened[i] = carried * row->scale;
    }
}

static void whiten_column(const grn_noise *noise, const grn_column *column, grn_lanes *whitened)
{
    const float *values = (const float *)column->block + column->lane;
    const grn_noise_row *rows = noise->rows;
    grn_lanes carried = {0};
    for (size_t i = column->rows.first, end = column->rows.end; i < end; i++) {
        carried = rows[i].drive * (double)values[i * GRN_BLOCK_COLUMNS] - rows[i].lower * carried;
        whitened[i] = carried * rows[i].scale;
    }
}

static inline void dot(const grn_lanes *a, const grn_lanes *b, size_t count, grn_lanes *sum)
{
    grn_lanes parts[4] = {{0}};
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
        loadings[i] = (grn_lanes){0};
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
    grn_lanes carried = {0};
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
    grn_block_row carried = {0}, own = {0}, partner = {0};
    const grn_noise_row *rows = noise->rows;
    for (size_t i = 0, end = noise->row_count; i < end; i++) {
        carried = block[i] * (float)rows[i].drive[lane] - carried * (float)rows[i].lower[lane];
        const grn_block_row value = carried * (float)rows[i].scale[lane];
        own += value * value;
        partner += value * SWAP_HALVES(value);
        spare[i] = value;
    }
    for (const grn_term *term = noise->terms; term < noise->terms + noise->term_count; term++) {
        const grn_lanes *basis = noise->basis + term->start;
        const grn_block_row *values = spare + term->rows.first;
        grn_block_row loading = {0};
        for (size_t i = 0; i < grn_span_length(term->rows); i++)
            loading += values[i] * (float)basis[i][lane];
        own -= loading * loading;
        partner -= loading * SWAP_HALVES(loading);
    }
    *square = (grn_block_square){own, partner};
}

/* Even and odd rows are summed apart, which keeps the adders busy however few the vectors. */
static inline __attribute__((always_inline)) void
multiply_few(const grn_block_row *block, size_t row_count, const float *vectors, size_t count,
             grn_block_row *products, size_t stride)
{
    grn_block_row even[4] = {{0}}, odd[4] = {{0}};
    size_t row = 0;
    for (; row + 2 <= row_count; row += 2)
        for (size_t i = 0; i < count; i++) {
            even[i] += block[row] * vectors[i * row_count + row];
            odd[i] += block[row + 1] * vectors[i * row_count + row + 1];
        }
    for (size_t i = 0; i < count; i++) {
        if (row < row_count)
            even[i] += block[row] * vectors[i * row_count + row];
        products[i * stride] = even[i] + odd[i];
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

/* With x = m 2^e and m near 1, ln x = e ln 2 + 2 artanh((m - 1) / (m + 1)). */
static inline void take_logs(grn_block_row *values)
{
    enum { ROOT_HALF = 0x3f3504f3, MANTISSA_BITS = 23 };
    const block_mask bits = (block_mask)*values, exponent = (bits - ROOT_HALF) >> MANTISSA_BITS;
    const grn_block_row mantissa = (grn_block_row)(bits - exponent * (1 << MANTISSA_BITS));
    const grn_block_row s = (mantissa - 1) / (mantissa + 1), t = s * s;
    const grn_block_row series =
        2 + t * (2.0F / 3 + t * (2.0F / 5 + t * (2.0F / 7 + t * (2.0F / 9))));
    *values = __builtin_convertvector(exponent, grn_block_row) * 0.69314718F + s * series;
}

/* Projects the regression out of a block. Leaves in `outcome` what each candidate multiplies the
 * determinant by, and then what it multiplies the residual by. */
static inline void try_block(const grn_trial *trial, const grn_block_square *square, size_t block,
                             grn_block_row *outcome)
{
    grn_block_row own = square->own, partner = square->partner;
    grn_block_row cross = trial->products[trial->count][block];
    const float *factor = trial->factor, *last = factor + grn_packed(trial->count, 0);
    grn_block_row *solved = trial->spare;
    for (size_t i = 0; i < trial->count; factor += ++i) {
        grn_block_row value = trial->products[i][block];
        for (size_t j = 0; j < i; j++)
            value -= solved[j] * factor[j];
        solved[i] = value *= factor[i];
        own -= value * value;
        partner -= value * SWAP_HALVES(value);
        cross -= value * last[i];
    }
    const grn_block_row zeros = {0}, ridge = zeros + trial->ridge;
    own = LARGER(own, zeros) + ridge;
    const grn_block_row slope = partner / own;
    grn_block_row second = SWAP_HALVES(own) - slope * partner;
    second = LARGER(second, ridge);
    const grn_block_row second_cross = SWAP_HALVES(cross) - slope * cross;
    const grn_block_row crosses = LOW_HALVES(cross, second_cross);
    const grn_block_row explained = crosses * crosses / LOW_HALVES(own, second);
    const grn_block_row left = 1 - (explained + SWAP_HALVES(explained)) * (1 / trial->residual);
    *outcome = LOW_HALVES(own * second * (1 / (trial->ridge * trial->ridge)), left);
}

static float try_blocks(const grn_trial *trial, const grn_block_square *squares,
                        const uint32_t *blocks, size_t block_count, float *gains)
{
    const grn_block_row tiny = (grn_block_row){0} + 1e-7F;
    grn_block_row negated_least = (grn_block_row){0} - 1;
    for (size_t i = 0; i < block_count; i++) {
        grn_block_row outcome;
        try_block(trial, &squares[blocks[i]], blocks[i], &outcome);
        outcome = LARGER(outcome, tiny);
        negated_least = LARGER(-outcome, negated_least);
        take_logs(&outcome);
        outcome = -0.5F * (outcome + trial->degrees * SWAP_HALVES(outcome));
        memcpy(gains + GRN_BLOCK_PARENTS * (size_t)blocks[i], &outcome, sizeof outcome / 2);
    }
    float least = 1;
    for (size_t lane = GRN_BLOCK_PARENTS; lane < GRN_BLOCK_COLUMNS; lane++)
        least = -negated_least[lane] < least ? -negated_least[lane] : least;
    return least;
}

const grn_algebra GRN_KERNEL(grn_kinetic_algebra) = {
    whiten_response, whiten_column, load,           dot,        finish_inverse,
    factor,          square_block,  multiply_block, try_blocks,
};
