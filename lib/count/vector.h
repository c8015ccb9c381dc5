/* The vector types of the counting kernels, and the operations that C cannot express. */
#ifndef GRN_COUNT_VECTOR_H
#define GRN_COUNT_VECTOR_H

#include <stdint.h>

#if defined(GRN_KERNEL_AVX512) && GRN_EMULATE_AVX512
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>
#elif defined(GRN_KERNEL_AVX512) || defined(GRN_KERNEL_AVX2)
#include <immintrin.h>
#elif defined(GRN_KERNEL_NEON)
#include <arm_neon.h>
#endif

/* Inlined so that each common size gets its own unrolled copy. Instrumenting all those copies would
 * take a compiler many minutes. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SPECIALIZED static inline
#define UNROLLED
#else
#define SPECIALIZED [[gnu::always_inline]] static inline
#define UNROLLED _Pragma("GCC unroll 32")
#endif

typedef uint8_t byte_vector __attribute__((vector_size(GRN_SIMD_BYTES), may_alias));
typedef uint16_t pair_vector __attribute__((vector_size(GRN_SIMD_BYTES), may_alias));
typedef byte_vector unaligned_bytes __attribute__((aligned(1)));

static inline byte_vector high_nibbles(byte_vector bytes)
{
    return (byte_vector)((pair_vector)bytes >> 4) & 15;
}

#ifdef GRN_KERNEL_SCALAR
#define HAS_SHUFFLE 0
#else
#define HAS_SHUFFLE 1
#endif

#ifdef GRN_KERNEL_AVX512
/* table[index % 128] in each lane. */
static inline byte_vector permute(const uint8_t *table, byte_vector index)
{
    return (byte_vector)_mm512_permutex2var_epi8(_mm512_loadu_si512(table), (__m512i)index,
                                                 _mm512_loadu_si512(table + 64));
}

static inline byte_vector choose_by_top_bit(byte_vector bits, byte_vector if_clear,
                                            byte_vector if_set)
{
    return (byte_vector)_mm512_mask_blend_epi8(_mm512_movepi8_mask((__m512i)bits),
                                               (__m512i)if_clear, (__m512i)if_set);
}
#elif !HAS_SHUFFLE
/* The same, for indices below 128. */
static inline byte_vector permute(const uint8_t *table, byte_vector index)
{
    uint8_t lanes[GRN_SIMD_BYTES];
    for (int lane = 0; lane < GRN_SIMD_BYTES; lane++)
        lanes[lane] = table[index[lane]];
    byte_vector found;
    __builtin_memcpy(&found, lanes, sizeof found);
    return found;
}
#else
/* table[index] in each lane whose index is below 16, and 0 in the others. On x86 a lane is zeroed
 * by its top bit, which the saturating add sets from 16 on. */
static inline byte_vector shuffle(const uint8_t *table, byte_vector index)
{
#if defined(GRN_KERNEL_AVX2)
    const __m256i entries = _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)table));
    return (byte_vector)_mm256_shuffle_epi8(
        entries, _mm256_adds_epu8((__m256i)index, _mm256_set1_epi8(0x70)));
#else
    return (byte_vector)vqtbl1q_u8(vld1q_u8(table), (uint8x16_t)index);
#endif
}
#endif

#if HAS_SHUFFLE
static inline uint32_t count_equal(byte_vector a, byte_vector b)
{
#if defined(GRN_KERNEL_AVX512)
    return (uint32_t)__builtin_popcountll(_mm512_cmpeq_epi8_mask((__m512i)a, (__m512i)b));
#elif defined(GRN_KERNEL_AVX2)
    return (uint32_t)__builtin_popcount((uint32_t)_mm256_movemask_epi8((__m256i)(a == b)));
#else
    return vaddvq_u8((uint8x16_t)((a == b) & 1));
#endif
}
#endif

/* table[index] for indices below 16. With a shuffle, also table[index % 16] in each lane whose
 * index is below 128, and 0 in the others. */
static inline byte_vector shuffle_nibble(const uint8_t *table, byte_vector index)
{
#if defined(GRN_KERNEL_AVX512)
    return (byte_vector)_mm512_shuffle_epi8(
        _mm512_broadcast_i32x4(_mm_loadu_si128((const __m128i *)table)), (__m512i)index);
#elif defined(GRN_KERNEL_AVX2)
    return (byte_vector)_mm256_shuffle_epi8(
        _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)table)), (__m256i)index);
#elif defined(GRN_KERNEL_NEON)
    return shuffle(table, index & 0x8f);
#else
    return permute(table, index);
#endif
}

static inline bool are_all_negative(pair_vector pairs)
{
#if defined(GRN_KERNEL_AVX512)
    return _mm512_movepi16_mask((__m512i)pairs) == UINT32_MAX;
#elif defined(GRN_KERNEL_AVX2)
    return ((uint32_t)_mm256_movemask_epi8((__m256i)pairs) | 0x55555555) == UINT32_MAX;
#else
    typedef uint64_t two_words __attribute__((vector_size(GRN_SIMD_BYTES)));
    return (~(((two_words)pairs)[0] & ((two_words)pairs)[1]) & 0x8000800080008000U) == 0;
#endif
}

static inline byte_vector at_most(byte_vector values, uint8_t most)
{
    const byte_vector limit = (byte_vector){} + most;
#if defined(GRN_KERNEL_AVX512)
    return (byte_vector)_mm512_min_epu8((__m512i)values, (__m512i)limit);
#elif defined(GRN_KERNEL_AVX2)
    return (byte_vector)_mm256_min_epu8((__m256i)values, (__m256i)limit);
#else
    return values ^ ((values ^ limit) & (byte_vector)(values > limit));
#endif
}

#endif
