#include "core/formula/formula.h"
#include "core/formula/functions.h"

enum { LANES = MG_FORMULA_LANES, BATCH = MG_FORMULA_BATCH, CACHE_LINE = 64 / sizeof(float) };

/* A uniform is one vector long, so its stride is 0. */
typedef struct {
  const float *values;
  int stride;
} Operand;

MG_INLINE Operand find_operand(const MgFormula *formula, const MgBatch *batch, unsigned number) {
  if (number < MG_FORMULA_REGISTERS) return (Operand){batch->contents[number], 1};
  return (Operand){formula->uniforms[number - MG_FORMULA_REGISTERS].lanes, 0};
}

MG_INLINE float *claim_result(const MgFormula *formula, MgBatch *batch, unsigned number) {
  if (number >= MG_FORMULA_REGISTERS) return formula->uniforms[number - MG_FORMULA_REGISTERS].lanes;
  batch->contents[number] = batch->registers[number];
  return batch->registers[number];
}

/* Clang unrolls well by itself, and with the hint it takes minutes to build this file for a sanitizer. */
#ifdef __clang__
#define UNROLLED
#else
#define UNROLLED _Pragma("GCC unroll 4")
#endif

/* For WebAssembly, Clang would unroll a loop over lanes before it thought of vectors, and then leave it scalar. */
#ifdef __wasm_simd128__
#define AS_VECTORS _Pragma("clang loop vectorize(assume_safety) vectorize_width(4) interleave_count(2)")
#else
#define AS_VECTORS
#endif

/* Computes `expression` of a, b and c for each cell. The inner loop is one vector wide. */
#define EACH(expression)                                                            \
  UNROLLED for (int i = 0; i < cells; i += LANES) {                                 \
    const float *as = x.values + i * x.stride, *bs = y.values + i * y.stride;       \
    const float *cs = z.values + i * z.stride;                                      \
    AS_VECTORS for (int lane = 0; lane < LANES; lane++) {                           \
      __attribute__((unused)) const float a = as[lane], b = bs[lane], c = cs[lane]; \
      out[i + lane] = (expression);                                                 \
    }                                                                               \
  }

MG_INLINE void calculate(unsigned operation, float *restrict out, Operand x, Operand y, Operand z, int cells) {
  switch (operation) {
    case MG_OP_ADD: EACH(a + b) break;
    case MG_OP_SUBTRACT: EACH(a - b) break;
    case MG_OP_MULTIPLY: EACH(a * b) break;
    case MG_OP_PRODUCT_PLUS: EACH(a * b + c) break;
    case MG_OP_PRODUCT_MINUS: EACH(a * b - c) break;
    case MG_OP_MINUS_PRODUCT: EACH(c - a * b) break;
    case MG_OP_DIVIDE: EACH(a / b) break;
    case MG_OP_MIN: EACH(mg_minf(a, b)) break;
    case MG_OP_MAX: EACH(mg_maxf(a, b)) break;
    case MG_OP_ABS: EACH(fabsf(a)) break;
    case MG_OP_FLOOR: EACH(floorf(a)) break;
    case MG_OP_SQRT: EACH(sqrtf(mg_maxf(a, MG_ZERO))) break;
    case MG_OP_LESS: EACH(a < b ? 1.0F : 0.0F) break;
    case MG_OP_EQUAL: EACH(a == b ? 1.0F : 0.0F) break;
    case MG_OP_SELECT: EACH(a != 0 ? b : c) break;
    case MG_OP_CLAMP: EACH(mg_clampf(a, b, c)) break;
    case MG_OP_MIX: EACH(mg_mixf(a, b, c)) break;
    case MG_OP_EASE: EACH(ease((a - b) * c)) break;
    case MG_OP_SINE: EACH(sine_of_degrees(a)) break;
    case MG_OP_ANGLE: EACH(angle_in_degrees(a, b)) break;
    case MG_OP_EXP2: EACH(power_of_two(a)) break;
    case MG_OP_LOG2: EACH(logarithm_base_two(a)) break;
    case MG_OP_NOISE: EACH(value_noise(a, b, c)) break;
    default: break;
  }
}

/* Only the loads cannot be vectorised, so they get a loop to themselves. */
MG_INLINE void sample(const MgGrid *grid, float *restrict out, Operand x, Operand y, int cells) {
  const int width = grid->width, height = grid->height;
  int places[4][BATCH];
  float across[BATCH], down[BATCH], corners[4][BATCH];
  for (int i = 0; i < cells; i += LANES) {
    const float *xs = x.values + i * x.stride, *ys = y.values + i * y.stride;
    AS_VECTORS for (int lane = 0; lane < LANES; lane++) {
      int left, right, top, bottom;
      across[i + lane] = locate(xs[lane], width, &left, &right);
      down[i + lane] = locate(ys[lane], height, &top, &bottom);
      places[0][i + lane] = top * width + left;
      places[1][i + lane] = top * width + right;
      places[2][i + lane] = bottom * width + left;
      places[3][i + lane] = bottom * width + right;
    }
  }
  const float *values = grid->values;
  for (int i = 0; i < cells; i++) {
    corners[0][i] = values[places[0][i]];
    corners[1][i] = values[places[1][i]];
    corners[2][i] = values[places[2][i]];
    corners[3][i] = values[places[3][i]];
  }
  for (int i = 0; i < cells; i++) {
    float above = mg_mixf(corners[0][i], corners[1][i], across[i]);
    float below = mg_mixf(corners[2][i], corners[3][i], across[i]);
    out[i] = mg_mixf(above, below, down[i]);
  }
}

/* A whole batch is read where it lies. Columns are too long to stay in the cache, so the next batch is sent for. */
MG_INLINE const float *read_column(const MgGrid *grid, const MgBatch *batch, float *out) {
  const float *values = grid->values + batch->first;
  size_t left = (size_t)grid->width * (size_t)grid->height - batch->first;
  for (int i = 0; left >= 2 * (size_t)BATCH && i < BATCH; i += CACHE_LINE) __builtin_prefetch(values + BATCH + i);
  if (batch->count == BATCH) return values;
  memcpy(out, values, batch->count * sizeof *out);
  memset(out + batch->count, 0, (BATCH - batch->count) * sizeof *out);
  return out;
}

MG_INLINE void find_centres(const MgBatch *batch, bool across, float *restrict out) {
  const int width = batch->width;
  const int first_column = (int)(batch->first % (size_t)width), first_row = (int)(batch->first / (size_t)width);
  const float per_width = 1 / (float)width, per_height = 1 / (float)batch->height;
  for (int i = 0; i < BATCH; i++) {
    /* A batch that spans several rows has short ones, which a float divides exactly enough. */
    int place = first_column + i;
    int rows = width > BATCH ? place >= width : (int)(((float)place + 0.5F) * per_width);
    float column = (float)(place - rows * width), row = (float)(first_row + rows);
    out[i] = across ? (column + 0.5F) * per_width : (row + 0.5F) * per_height;
  }
}

/* Returns whether the mask covers any cell. */
MG_INLINE bool find_mask(float *restrict out, Operand x, Operand y) {
  float most[LANES] = {0};
  UNROLLED for (int i = 0; i < BATCH; i += LANES) {
    const float *own = x.values + i * x.stride, *outer = y.values + i * y.stride;
    AS_VECTORS for (int lane = 0; lane < LANES; lane++) {
      out[i + lane] = mg_saturatef(own[lane]) * outer[lane];
      most[lane] = mg_maxf(out[i + lane], most[lane]);
    }
  }
  int any = 0;
  for (int lane = 0; lane < LANES; lane++) any |= most[lane] > 0;
  return any != 0;
}

MG_INLINE void blend_channel(unsigned operation, float *restrict out, Operand x, float color) {
  const int cells = BATCH;
  const Operand y = x, z = x;
  switch (operation) {
    case MG_OP_OVER: EACH(mg_mixf(out[i + lane], color, a)) break;
    case MG_OP_TINT: EACH(out[i + lane] * mg_mixf(1, color, a)) break;
    case MG_OP_GLOW: EACH(out[i + lane] + color * a) break;
    case MG_OP_FILL: EACH(color) break;
    default: EACH(a) break;
  }
}

MG_INLINE void run(const MgFormula *formula, MgBatch *batch, size_t first, size_t end, int cells) {
  for (size_t next = first; next < end;) {
    const MgInstruction *step = &formula->code[next++];
    Operand a = find_operand(formula, batch, step->a);
    Operand b = find_operand(formula, batch, step->b);
    float *out = step->operation < MG_OP_OVER ? claim_result(formula, batch, step->out) : NULL;
    switch (step->operation) {
      case MG_OP_SAMPLE: sample(formula->grids[step->extra], out, a, b, cells); break;
      case MG_OP_COLUMN: batch->contents[step->out] = read_column(formula->grids[step->extra], batch, out); break;
      case MG_OP_ACROSS: find_centres(batch, true, out); break;
      case MG_OP_DOWN: find_centres(batch, false, out); break;
      case MG_OP_MASK: next = find_mask(out, a, b) ? next : step->extra; break;
      case MG_OP_FILL:
      case MG_OP_OVER:
      case MG_OP_TINT:
      case MG_OP_GLOW:
        for (int i = 0; i < 3; i++) {
          blend_channel(step->operation, batch->channels[i], a, formula->uniforms[step->extra + i].lanes[0]);
        }
        break;
      case MG_OP_CUT: blend_channel(MG_OP_OVER, batch->channels[3], a, 0); break;
      case MG_OP_OUTPUT: blend_channel(MG_OP_OUTPUT, batch->channels[0], a, 0); break;
      default: calculate(step->operation, out, a, b, find_operand(formula, batch, step->c), cells); break;
    }
  }
}

void mg_formula_start_batches(MgBatch *batch) {
  for (int i = 0; i < MG_FORMULA_REGISTERS; i++) batch->contents[i] = batch->registers[i];
}

void mg_formula_run_prologue(const MgFormula *formula, MgBatch *batch) {
  run(formula, batch, 0, formula->prologue, LANES);
}

MG_INLINE uint32_t to_byte(float value) { return (uint32_t)(int32_t)(mg_saturatef(value) * 255 + 0.5F); }

MG_INLINE void unpack_pixels(MgBatch *batch) {
  for (unsigned channel = 0; channel < 4; channel++) {
    for (int i = 0; i < BATCH; i++) {
      batch->channels[channel][i] = (float)(int32_t)(batch->pixels[i] >> (8 * channel) & 255U) * (1.0F / 255);
    }
  }
}

/* Opaque black, whose colour is left out if the first instruction would cover it. */
MG_INLINE void clear_channels(const MgFormula *formula, MgBatch *batch) {
  bool fills = formula->prologue < formula->length && formula->code[formula->prologue].operation == MG_OP_FILL;
  if (!fills) memset(batch->channels, 0, 3 * sizeof batch->channels[0]);
  for (int i = 0; i < BATCH; i++) batch->channels[3][i] = 1;
}

MG_INLINE void run_cells(const MgFormula *formula, MgBatch *batch) {
  if (batch->paints && batch->keeps) unpack_pixels(batch);
  if (batch->paints && !batch->keeps) clear_channels(formula, batch);
  run(formula, batch, formula->prologue, formula->length, BATCH);
  if (!batch->paints) return;
  for (int i = 0; i < BATCH; i++) {
    batch->pixels[i] = to_byte(batch->channels[0][i]) | to_byte(batch->channels[1][i]) << 8U |
                       to_byte(batch->channels[2][i]) << 16U | to_byte(batch->channels[3][i]) << 24U;
  }
}

MG_AVX2 static void run_cells_avx2(const MgFormula *formula, MgBatch *batch) { run_cells(formula, batch); }

void mg_formula_run_batch(const MgFormula *formula, MgBatch *batch) {
  if (MG_HAS_AVX2) {
    run_cells_avx2(formula, batch);
  } else {
    run_cells(formula, batch);
  }
}

static bool is_sound(const MgFormula *formula, size_t place, size_t cells) {
  const MgInstruction *step = &formula->code[place];
  size_t operands = MG_FORMULA_REGISTERS + formula->uniform_count;
  if (step->out >= operands || step->a >= operands || step->b >= operands || step->c >= operands) return false;
  bool in_prologue = place < formula->prologue;
  if (in_prologue != (step->out >= MG_FORMULA_REGISTERS) || (in_prologue && step->operation > MG_OP_SAMPLE)) {
    return false;
  }
  const MgGrid *grid = step->extra < formula->grid_count ? formula->grids[step->extra] : NULL;
  switch (step->operation) {
    case MG_OP_SAMPLE: return grid != NULL;
    case MG_OP_COLUMN: return grid != NULL && (size_t)grid->width * (size_t)grid->height == cells;
    case MG_OP_MASK: return step->extra > place;
    case MG_OP_FILL:
    case MG_OP_OVER:
    case MG_OP_TINT:
    case MG_OP_GLOW: return step->extra + 3U <= formula->uniform_count;
    default: return step->operation < MG_OP_COUNT;
  }
}

bool mg_formula_is_sound(const MgFormula *formula, size_t cells) {
  for (size_t place = 0; place < formula->length; place++) {
    if (!is_sound(formula, place, cells)) return false;
  }
  return formula->prologue <= formula->length;
}
