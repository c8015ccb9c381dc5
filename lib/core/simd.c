#include "core/simd.h"

#include <stdlib.h>
#include <string.h>

static const char *const NAMES[] = {
    [GRN_SIMD_SCALAR] = "scalar",
    [GRN_SIMD_NEON] = "neon",
    [GRN_SIMD_AVX2] = "avx2",
    [GRN_SIMD_AVX512] = "avx512",
};

static bool is_supported(grn_simd simd)
{
#if defined(__x86_64__)
    if (simd == GRN_SIMD_AVX2)
        return __builtin_cpu_supports("avx2");
    if (simd == GRN_SIMD_AVX512)
        return GRN_EMULATE_AVX512 ||
               (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
                __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512vbmi"));
#elif defined(__aarch64__)
    if (simd == GRN_SIMD_NEON)
        return true;
#endif
    return simd == GRN_SIMD_SCALAR;
}

grn_status grn_simd_choose(grn_simd *simd, grn_error **error)
{
    const char *forced = getenv("GRN_SIMD");
    const bool any = forced == nullptr || *forced == '\0';
    for (int widest = GRN_SIMD_AVX512; widest >= GRN_SIMD_SCALAR; widest--) {
        *simd = (grn_simd)widest;
        if (is_supported(*simd) && (any || strcmp(forced, NAMES[*simd]) == 0))
            return GRN_OK;
    }
    return GRN_FAIL(error, GRN_ERROR_OPTION,
                    "GRN_SIMD is '%s', which this machine lacks; the names are scalar, avx2, "
                    "avx512 and neon",
                    forced);
}

const char *grn_simd_name()
{
    grn_simd simd = GRN_SIMD_SCALAR;
    return grn_simd_choose(&simd, nullptr) == GRN_OK ? NAMES[simd] : nullptr;
}
