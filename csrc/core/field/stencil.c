/* The model is Gray and Scott's (1984), on a grid as in Pearson, "Complex Patterns in a Simple System" (1993).
 * Define MG_NO_SIMD to build the scalar twin alone. */
#if defined(__GNUC__) && !defined(__clang__)
/* Spreads the multiplies among the sums. On x86 GCC does not schedule before it gives out registers unless asked. */
#pragma GCC optimize("schedule-insns", "sched-pressure")
#endif

#include "core/field/stencil.h"

#include "core/field/fixed.h"

/* What pmulhrsw and sqrdmulh compute. */
static inline int multiply(int a, int b) { return (a * b + 16384) >> 15; }

/* Offsets in a row of one cell and its neighbours. */
typedef struct {
  size_t west, centre, east;
} Columns;

static inline int diffuse(const MgStencilRow *row, size_t chemical, Columns at, MgDiffusion rates) {
  const int16_t *north = row->north + chemical, *middle = row->middle + chemical, *south = row->south + chemical;
  int twice = 2 * middle[at.centre];
  int corners = north[at.west] + north[at.east] + south[at.west] + south[at.east];
  return multiply(middle[at.west] + middle[at.east] - twice, rates.across) +
         multiply(north[at.centre] + south[at.centre] - twice, rates.down) +
         multiply(mg_clamp_int(corners - 2 * twice, INT16_MIN, INT16_MAX), rates.diagonal);
}

/* `change` has two more fraction bits than `value`, and wraps at 16 bits as it does in a vector. */
static inline int16_t advance(int value, int change) {
  return (int16_t)mg_clamp_int(value + ((int16_t)(uint16_t)change >> 2), 0, MG_FULL);
}

static void step_scalar(const MgStencilRow *row) {
  size_t lanes = row->lanes, stride = 2 * lanes, last = row->width - 1;
  for (size_t lane = 0; lane < lanes; lane++) {
    for (size_t x = 0; x <= last; x++) {
      size_t west = x == 0 ? last : x - 1, east = x == last ? 0 : x + 1;
      Columns at = {west * stride + lane, x * stride + lane, east * stride + lane};
      int u = row->middle[at.centre], v = row->middle[at.centre + lanes];
      int reaction = multiply(4 * mg_clamp_int(multiply(2 * u, 2 * v), 0, MG_MOST_PRODUCT), v);
      int fed = multiply(MG_FULL - u, row->rates.feed);
      int lost = multiply(v, row->loss[x * lanes + lane]);
      row->next[at.centre] = advance(u, diffuse(row, 0, at, row->rates.u) + fed + row->dither - reaction);
      row->next[at.centre + lanes] = advance(v, diffuse(row, lanes, at, row->rates.v) - lost + row->dither + reaction);
    }
  }
}

#if !defined(MG_NO_SIMD) && defined(__GNUC__) && (defined(__x86_64__) || defined(__i386__))
#include <immintrin.h>

#define NAME(name) name##_ssse3
#define TARGET __attribute__((target("ssse3")))
#define LANES 8
#define NATIVE __m128i
#define MULTIPLY _mm_mulhrs_epi16
#define ADD_SATURATING _mm_adds_epi16
#define MIN _mm_min_epi16
#define MAX _mm_max_epi16
#include "core/field/stencil_lanes.h"

#define NAME(name) name##_avx2
#define TARGET __attribute__((target("avx2")))
#define LANES 16
#define NATIVE __m256i
#define MULTIPLY _mm256_mulhrs_epi16
#define ADD_SATURATING _mm256_adds_epi16
#define MIN _mm256_min_epi16
#define MAX _mm256_max_epi16
#include "core/field/stencil_lanes.h"

#define NAME(name) name##_avx512
#define TARGET __attribute__((target("avx512bw")))
#define LANES 32
#define NATIVE __m512i
#define MULTIPLY _mm512_mulhrs_epi16
#define ADD_SATURATING _mm512_adds_epi16
#define MIN _mm512_min_epi16
#define MAX _mm512_max_epi16
#include "core/field/stencil_lanes.h"

static size_t add_vector_stencils(MgStencil *stencils, size_t count) {
  if (__builtin_cpu_supports("ssse3")) stencils[count++] = (MgStencil){"ssse3", 8, step_ssse3};
  if (__builtin_cpu_supports("avx2")) stencils[count++] = (MgStencil){"avx2", 16, step_avx2};
  if (__builtin_cpu_supports("avx512bw")) stencils[count++] = (MgStencil){"avx512", 32, step_avx512};
  return count;
}

#elif !defined(MG_NO_SIMD) && defined(__GNUC__) && defined(__ARM_NEON)
#include <arm_neon.h>

#define NAME(name) name##_neon
#define TARGET
#define LANES 8
#define NATIVE int16x8_t
#define MULTIPLY vqrdmulhq_s16
#define ADD_SATURATING vqaddq_s16
#define MIN vminq_s16
#define MAX vmaxq_s16
#include "core/field/stencil_lanes.h"

static size_t add_vector_stencils(MgStencil *stencils, size_t count) {
  stencils[count] = (MgStencil){"neon", 8, step_neon};
  return count + 1;
}

#else
static size_t add_vector_stencils(MgStencil *stencils, size_t count) {
  (void)stencils;
  return count;
}
#endif

size_t mg_list_stencils(MgStencil stencils[MG_MAX_STENCILS]) {
  stencils[0] = (MgStencil){"scalar", 1, step_scalar};
  /* The widest layout, for the specs of machines that have no vectors so wide. */
  stencils[1] = (MgStencil){"scalar32", 32, step_scalar};
  return add_vector_stencils(stencils, 2);
}
