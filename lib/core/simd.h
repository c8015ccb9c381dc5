/* The choice of instruction set.
 *
 * A kernel is a source file that the build compiles once for each instruction set, with GRN_SIMD
 * defined as its name and GRN_SIMD_BYTES as its vector width. It names its entry points with
 * GRN_KERNEL(name); a header declares them all with GRN_DECLARE_KERNEL, and callers pick one with
 * GRN_PICK_KERNEL. Every build of a kernel must give the same bits. */
#ifndef GRN_CORE_SIMD_H
#define GRN_CORE_SIMD_H

#include "core/error.h"

typedef enum grn_simd { GRN_SIMD_SCALAR, GRN_SIMD_NEON, GRN_SIMD_AVX2, GRN_SIMD_AVX512 } grn_simd;

/* The widest set that this machine has, or the one that GRN_SIMD names. */
grn_status grn_simd_choose(grn_simd *simd, grn_error **error);

#define GRN_JOIN_(a, b) a##_##b
#define GRN_JOIN(a, b) GRN_JOIN_(a, b)
#define GRN_KERNEL(name) GRN_JOIN(name, GRN_SIMD)

/* `type` is a function type, or the const type of a table of functions. */
#define GRN_DECLARE_KERNEL(type, name)                                                             \
    extern type name##_scalar, name##_neon, name##_avx2, name##_avx512

#if defined(__x86_64__)
#define GRN_PICK_KERNEL(name, simd)                                                                \
    ((simd) == GRN_SIMD_AVX512 ? &name##_avx512                                                    \
     : (simd) == GRN_SIMD_AVX2 ? &name##_avx2                                                      \
                               : &name##_scalar)
#elif defined(__aarch64__)
#define GRN_PICK_KERNEL(name, simd) ((simd) == GRN_SIMD_NEON ? &name##_neon : &name##_scalar)
#else
#define GRN_PICK_KERNEL(name, simd) (&name##_scalar)
#endif

#endif
