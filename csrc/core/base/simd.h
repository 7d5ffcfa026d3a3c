/* For a loop that is compiled twice: once for any processor, and once for AVX2, with the same bits from both. Its
 * body is MG_INLINE, a wrapper round it is MG_AVX2, and MG_HAS_AVX2 chooses between them. */
#ifndef MG_SIMD_H
#define MG_SIMD_H

#include <stdbool.h>

#define MG_INLINE static inline __attribute__((always_inline))

#ifdef __x86_64__
#define MG_AVX2 __attribute__((target("avx2")))
#define MG_HAS_AVX2 __builtin_cpu_supports("avx2")
#else
#define MG_AVX2
#define MG_HAS_AVX2 false
#endif

#endif
