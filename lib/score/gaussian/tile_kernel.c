#include "score/gaussian/tile.h"

#include <math.h>

typedef double reals
    __attribute__((vector_size(GRN_SIMD_BYTES), aligned(sizeof(double)), may_alias));
typedef uint64_t words __attribute__((vector_size(GRN_SIMD_BYTES)));

enum { WIDTH = GRN_SIMD_BYTES / sizeof(double), VECTORS = GRN_TILE_LANES / WIDTH, CHAINS = 8 };

[[gnu::always_inline]] static inline void multiply_vectors(const grn_tile_rows *rows,
                                                           const double *column, size_t first,
                                                           size_t count, grn_tile *products)
{
    reals sums[CHAINS] = {{0}};
    for (size_t row = 0; row < rows->count; row++) {
        const reals *values = (const reals *)(rows->values + rows->samples[row] * rows->width);
        for (size_t v = 0; v < count; v++)
            sums[v] += values[first + v] * column[row];
    }
    for (size_t v = 0; v < count; v++)
        ((reals *)products->lanes)[first + v] = sums[v];
}

static void multiply(const grn_tile_rows *rows, const double *column, grn_tile *products)
{
    size_t v = 0;
    for (; v + CHAINS <= rows->width / WIDTH; v += CHAINS)
        multiply_vectors(rows, column, v, CHAINS, products);
    for (; v < rows->width / WIDTH; v += GRN_TILE_STEP / WIDTH)
        multiply_vectors(rows, column, v, GRN_TILE_STEP / WIDTH, products);
}

static void square(const grn_tile_rows *rows, grn_tile *squares)
{
    grn_tile sums = {{0}}, totals = {{0}};
    for (size_t row = 0; row < rows->count; row++) {
        const double *values = rows->values + rows->samples[row] * rows->width;
        for (size_t lane = 0; lane < rows->width; lane++) {
            sums.lanes[lane] += values[lane];
            totals.lanes[lane] += values[lane] * values[lane];
        }
    }
    for (size_t lane = 0; lane < GRN_TILE_LANES; lane++)
        squares->lanes[lane] =
            totals.lanes[lane] - sums.lanes[lane] * sums.lanes[lane] / (double)rows->count;
}

static void project(const grn_tile *products, const double *factor_row, double response,
                    size_t index, grn_tile *loadings, grn_remainder *left)
{
    for (size_t v = 0; v < VECTORS; v++) {
        reals rest = ((const reals *)products->lanes)[v];
        for (size_t k = 0; k < index; k++)
            rest -= ((const reals *)loadings[k].lanes)[v] * factor_row[k];
        const reals loading = rest * factor_row[index];
        ((reals *)loadings[index].lanes)[v] = loading;
        ((reals *)left->square.lanes)[v] -= loading * loading;
        ((reals *)left->cross.lanes)[v] -= loading * response;
    }
}

static inline reals choose(words mask, reals if_set, reals if_clear)
{
    return (reals)(((words)if_set & mask) | ((words)if_clear & ~mask));
}

/* With x = m 2^e and m near 1, ln x = e ln 2 + 2 artanh((m - 1) / (m + 1)). Right to rounding, for
 * normal positive x. */
static inline reals logarithm(reals x)
{
    constexpr int MANTISSA_BITS = 52;
    constexpr int EXPONENT_BIAS = 1023;
    constexpr int TERMS = 10;
    const uint64_t one = (uint64_t)EXPONENT_BIAS << MANTISSA_BITS, root_half = 0x3fe6a09e667f3bcd;
    const words biased = ((words)x + (one - root_half)) >> MANTISSA_BITS;
    const reals mantissa = (reals)((words)x - (biased << MANTISSA_BITS) + one);
    /* Not every instruction set converts integers this wide, but 2^52 + n has the bits of n. */
    const reals exponent = (reals)(biased | 0x4330000000000000) - (0x1p52 + EXPONENT_BIAS);
    const reals s = (mantissa - 1) / (mantissa + 1), t = s * s;
    reals series = {};
    _Pragma("GCC unroll 16") for (int term = TERMS - 1; term >= 0; term--) series =
        series * t + 2.0 / (2 * term + 1);
    return exponent * M_LN2 + s * series;
}

static void score(const grn_remainder *left, const grn_tile_form *shared, grn_tile *scores,
                  grn_tile *margins)
{
    const grn_tile_form form = *shared;
    const reals zero = {}, least = zero + form.floor;
    for (size_t v = 0; v < VECTORS; v++) {
        const reals own = ((const reals *)left->square.lanes)[v];
        const reals cross = ((const reals *)left->cross.lanes)[v];
        const words is_new = (words)(own > least);
        const reals rest = form.residual - choose(is_new, cross * cross / own, zero);
        ((reals *)margins->lanes)[v] =
            choose(is_new, choose((words)(own < rest), own, rest), zero + (double)INFINITY);
        ((reals *)scores->lanes)[v] = choose((words)(rest > least), rest, least) * (1 / form.rows);
    }
    /* The logarithms have a loop of their own, where they need not wait for the divisions. */
    for (reals *at = (reals *)scores->lanes; at < (reals *)scores->lanes + VECTORS; at++)
        *at = form.offset - form.rows / 2 * logarithm(*at);
}

const grn_tile_kernels GRN_KERNEL(grn_gaussian_tiles) = {multiply, square, project, score};
