#include "score/kinetic/algebra.h"

#include "core/memory.h"

/* Vectors here have one width on every instruction set, and none crosses a call that is not
 * inlined. */
typedef int32_t block_mask __attribute__((vector_size(sizeof(grn_block_row)), aligned(4)));
typedef float half_row __attribute__((vector_size(sizeof(grn_block_row) / 2), aligned(4)));

#define HIGH_HALF(row) __builtin_shufflevector(row, row, 4, 5, 6, 7)
#define LOW_HALF(row) __builtin_shufflevector(row, row, 0, 1, 2, 3)
#define JOIN_HALVES(a, b) __builtin_shufflevector(a, b, 0, 1, 2, 3, 4, 5, 6, 7)
#define LARGER(a, b)                                                                               \
    ((grn_block_row)((((a) > (b)) & (block_mask)(a)) | (~((a) > (b)) & (block_mask)(b))))

static void whiten_response(const grn_noise *noise, const grn_row *rows, const double *values,
                            grn_lanes *whitened)
{
    grn_lanes carried = {};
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
    grn_lanes carried = {};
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
    grn_block_row even[4], odd[4];
    for (size_t i = 0; i < count; i++)
        even[i] = odd[i] = (grn_block_row){};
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

/* Two blocks' rows, regrouped so that each lane is one of their eight candidates. */
typedef struct paired_row {
    grn_block_row levels, bends;
} paired_row;

static inline paired_row pair_rows(const grn_block_row *a, const grn_block_row *b)
{
    const half_row *first = (const half_row *)a, *second = (const half_row *)b;
    return (paired_row){JOIN_HALVES(first[0], second[0]), JOIN_HALVES(first[1], second[1])};
}

/* Projects the regression out of two blocks. Leaves in `outcome` what each candidate multiplies the
 * determinant by, and then what it multiplies the residual by. */
static inline void try_pair(const grn_trial *trial, const grn_block_square *squares, size_t a,
                            size_t b, grn_block_row *outcome)
{
    const size_t count = trial->count;
    paired_row own = pair_rows(&squares[a].own, &squares[b].own);
    paired_row cross = pair_rows(&trial->products[count][a], &trial->products[count][b]);
    grn_block_row partner = pair_rows(&squares[a].partner, &squares[b].partner).levels;
    const float *factor = trial->factor, *last = factor + grn_packed(count, 0);
    grn_block_row *solved = trial->spare;
    for (size_t i = 0; i < count; factor += ++i) {
        paired_row value = pair_rows(&trial->products[i][a], &trial->products[i][b]);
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
    const grn_block_row zeros = {}, first = LARGER(own.levels, zeros) + trial->ridge;
    const grn_block_row inverse = 1 / first, slope = partner * inverse;
    const grn_block_row rest = own.bends - slope * partner;
    const grn_block_row second = LARGER(rest, zeros) + trial->ridge;
    cross.bends -= slope * cross.levels;
    outcome[0] = first * second * (1 / (trial->ridge * trial->ridge));
    outcome[1] = 1 - (cross.levels * cross.levels * inverse + cross.bends * cross.bends / second) *
                         (1 / trial->residual);
}

/* The logarithms have a loop of their own, where they need not wait for the projections. */
static float try_blocks(const grn_trial *trial, const grn_block_square *squares,
                        const uint32_t *blocks, size_t block_count, float *gains)
{
    enum { TILE = 32 };
    const grn_trial local = *trial;
    const grn_block_row tiny = (grn_block_row){} + 1e-7F;
    grn_block_row negated_least = (grn_block_row){} - 1, outcomes[TILE];
    for (size_t start = 0; start < block_count; start += TILE, blocks += TILE) {
        const size_t count = grn_min(block_count - start, TILE);
        for (size_t i = 0; i < count; i += 2)
            try_pair(&local, squares, blocks[i], blocks[grn_min(i + 1, count - 1)], outcomes + i);
        for (size_t i = 0; i < count; i += 2) {
            grn_block_row left = LARGER(outcomes[i + 1], tiny);
            negated_least = LARGER(-left, negated_least);
            take_logs(&outcomes[i]);
            take_logs(&left);
            const grn_block_row gain = -0.5F * (outcomes[i] + local.degrees * left);
            half_row *block_gains = (half_row *)gains;
            block_gains[blocks[grn_min(i + 1, count - 1)]] = HIGH_HALF(gain);
            block_gains[blocks[i]] = LOW_HALF(gain);
        }
    }
    float least = 1;
    for (size_t lane = 0; lane < GRN_BLOCK_COLUMNS; lane++)
        least = -negated_least[lane] < least ? -negated_least[lane] : least;
    return least;
}

const grn_algebra GRN_KERNEL(grn_kinetic_algebra) = {
    whiten_response, whiten_column, load,           dot,        finish_inverse,
    factor,          square_block,  multiply_block, try_blocks,
};
