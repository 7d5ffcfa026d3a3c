/* The model is Gray and Scott's (1984), on a grid as in Pearson, "Complex Patterns in a Simple System" (1993).
 * Define MG_NO_SIMD to build the scalar twin alone. */
#if defined(__GNUC__) && !defined(__clang__)
/* Keeps the vector operations in the order in which they are written, which spaces the multiplies out. */
#pragma GCC optimize("no-schedule-insns2", "no-tree-ter")
#endif

#include "core/field/gray_scott.h"

#include "core/field/fixed.h"

/* What pmulhrsw and sqrdmulh compute. */
static inline int multiply(int a, int b) { return (a * b + 16384) >> 15; }

static inline int mean(int a, int b) { return (a + b + 1) >> 1; }

static inline int saturated(int sum) { return mg_clamp_int(sum, INT16_MIN, INT16_MAX); }

/* Offsets in a row of one cell and its neighbours. */
typedef struct {
  size_t west, centre, east;
} Columns;

static inline int sag_at(const MgGrayScottRow *row, size_t at) {
  const int16_t *far = row->seam && (at & (row->lanes - 1)) == row->seam_lane ? row->seam : row->far;
  return mean(row->near[at], far[at]) - row->middle[at];
}

static inline int blend_at(const MgGrayScottRow *row, size_t at, MgDiffusion rates) {
  return row->middle[at] + multiply(sag_at(row, at), rates.share);
}

/* One chemical's next value. */
static inline int16_t advance(const MgGrayScottRow *row, size_t chemical, Columns at, MgDiffusion rates, int growth,
                              int drain) {
  int sides = mean(blend_at(row, chemical + at.west, rates), blend_at(row, chemical + at.east, rates));
  int down = multiply(sag_at(row, chemical + at.centre), rates.down);
  int gained = saturated(multiply(sides, rates.across) + saturated(down + growth));
  return (int16_t)mg_clamp_int(gained - multiply(row->middle[chemical + at.centre], drain), 0, MG_FULL);
}

static void step_scalar(const MgGrayScottRow *row) {
  const MgRates rates = row->rates;
  size_t lanes = row->lanes, stride = 2 * lanes, last = row->width - 1;
  for (size_t lane = 0; lane < lanes; lane++) {
    for (size_t x = row->left; x < row->right; x++) {
      size_t west = x == 0 ? last : x - 1, east = x == last ? 0 : x + 1;
      Columns at = {west * stride + lane, x * stride + lane, east * stride + lane};
      int u = row->middle[at.centre], v = row->middle[at.centre + lanes], reaction = multiply(multiply(u, v), v);
      row->next[at.centre] = advance(row, 0, at, rates.u, rates.feed - reaction, mg_drain(rates.feed, rates.u));
      row->next[at.centre + lanes] = advance(row, lanes, at, rates.v, reaction, row->drains[x * lanes + lane]);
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
#define SUBTRACT_SATURATING _mm_subs_epi16
#define MEAN _mm_avg_epu16
#define MAX _mm_max_epi16
#include "core/field/gray_scott_lanes.h"

#define NAME(name) name##_avx2
#define TARGET __attribute__((target("avx2")))
#define LANES 16
#define NATIVE __m256i
#define MULTIPLY _mm256_mulhrs_epi16
#define ADD_SATURATING _mm256_adds_epi16
#define SUBTRACT_SATURATING _mm256_subs_epi16
#define MEAN _mm256_avg_epu16
#define MAX _mm256_max_epi16
#include "core/field/gray_scott_lanes.h"

#define NAME(name) name##_avx512
#define TARGET __attribute__((target("avx512bw")))
#define LANES 32
#define NATIVE __m512i
#define MULTIPLY _mm512_mulhrs_epi16
#define ADD_SATURATING _mm512_adds_epi16
#define SUBTRACT_SATURATING _mm512_subs_epi16
#define MEAN _mm512_avg_epu16
#define MAX _mm512_max_epi16
#include "core/field/gray_scott_lanes.h"

static size_t add_vector_sets(MgInstructionSet *sets, size_t count) {
  if (__builtin_cpu_supports("ssse3")) sets[count++] = (MgInstructionSet){"ssse3", 8, step_ssse3};
  if (__builtin_cpu_supports("avx2")) sets[count++] = (MgInstructionSet){"avx2", 16, step_avx2};
  if (__builtin_cpu_supports("avx512bw")) sets[count++] = (MgInstructionSet){"avx512", 32, step_avx512};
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
#define SUBTRACT_SATURATING vqsubq_s16
#define MEAN vrhaddq_s16
#define MAX vmaxq_s16
#include "core/field/gray_scott_lanes.h"

static size_t add_vector_sets(MgInstructionSet *sets, size_t count) {
  sets[count] = (MgInstructionSet){"neon", 8, step_neon};
  return count + 1;
}

#elif !defined(MG_NO_SIMD) && defined(__wasm_simd128__)
#include <wasm_simd128.h>

#define NAME(name) name##_simd128
#define TARGET
#define LANES 8
#define NATIVE v128_t
#define MULTIPLY wasm_i16x8_q15mulr_sat
#define ADD_SATURATING wasm_i16x8_add_sat
#define SUBTRACT_SATURATING wasm_i16x8_sub_sat
#define MEAN wasm_u16x8_avgr
#define MAX wasm_i16x8_max
#include "core/field/gray_scott_lanes.h"

static size_t add_vector_sets(MgInstructionSet *sets, size_t count) {
  sets[count] = (MgInstructionSet){"simd128", 8, step_simd128};
  return count + 1;
}

#else
static size_t add_vector_sets(MgInstructionSet *sets, size_t count) {
  (void)sets;
  return count;
}
#endif

size_t mg_list_instruction_sets(MgInstructionSet sets[MG_MAX_INSTRUCTION_SETS]) {
  sets[0] = (MgInstructionSet){"scalar", 1, step_scalar};
  /* The widest layout, for the specs of machines that have no vectors so wide. */
  sets[1] = (MgInstructionSet){"scalar32", 32, step_scalar};
  return add_vector_sets(sets, 2);
}
