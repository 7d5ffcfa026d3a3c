#include "core/formula/formula.h"
#include "core/formula/functions.h"

enum { LANES = MG_FORMULA_LANES, BATCH = MG_FORMULA_BATCH };

/* A uniform is one vector long, so its stride is 0. */
typedef struct {
  float *values;
  int stride;
} Operand;

MG_INLINE Operand find_operand(const MgFormula *formula, MgBatch *batch, unsigned number) {
  if (number < MG_FORMULA_REGISTERS) return (Operand){batch->registers[number], 1};
  return (Operand){formula->uniforms[number - MG_FORMULA_REGISTERS].lanes, 0};
}

/* Computes `expression` of a, b and c for each cell. The inner loop is one vector wide. */
#define EACH(expression)                                                            \
  for (int i = 0; i < cells; i += LANES) {                                          \
    const float *as = x.values + i * x.stride, *bs = y.values + i * y.stride;       \
    const float *cs = z.values + i * z.stride;                                      \
    for (int lane = 0; lane < LANES; lane++) {                                      \
      __attribute__((unused)) const float a = as[lane], b = bs[lane], c = cs[lane]; \
      out[i + lane] = (expression);                                                 \
    }                                                                               \
  }

MG_INLINE void calculate(unsigned operation, float *restrict out, Operand x, Operand y, Operand z, int cells) {
  switch (operation) {
    case MG_OP_ADD: EACH(a + b) break;
    case MG_OP_SUBTRACT: EACH(a - b) break;
    case MG_OP_MULTIPLY: EACH(a * b) break;
    case MG_OP_DIVIDE: EACH(a / b) break;
    case MG_OP_MIN: EACH(mg_minf(a, b)) break;
    case MG_OP_MAX: EACH(mg_maxf(a, b)) break;
    case MG_OP_ABS: EACH(fabsf(a)) break;
    case MG_OP_FLOOR: EACH(floorf(a)) break;
    case MG_OP_SQRT: EACH(sqrtf(mg_maxf(a, 0))) break;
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

/* Finding the cells vectorises, so it is kept apart from loading them, which does not. */
MG_INLINE void sample(const MgGrid *grid, float *restrict out, Operand x, Operand y, int cells) {
  const int width = grid->width, height = grid->height;
  int left[BATCH], right[BATCH], top[BATCH], bottom[BATCH];
  float across[BATCH], down[BATCH];
  for (int i = 0; i < cells; i += LANES) {
    const float *xs = x.values + i * x.stride, *ys = y.values + i * y.stride;
    for (int lane = 0; lane < LANES; lane++) {
      across[i + lane] = locate(xs[lane], width, &left[i + lane], &right[i + lane]);
      down[i + lane] = locate(ys[lane], height, &top[i + lane], &bottom[i + lane]);
    }
  }
  for (int i = 0; i < cells; i++) {
    const float *upper = grid->values + top[i] * width, *lower = grid->values + bottom[i] * width;
    float above = mg_mixf(upper[left[i]], upper[right[i]], across[i]);
    float below = mg_mixf(lower[left[i]], lower[right[i]], across[i]);
    out[i] = mg_mixf(above, below, down[i]);
  }
}

MG_INLINE void read_column(const MgGrid *grid, const MgBatch *batch, float *out) {
  memcpy(out, grid->values + batch->first, batch->count * sizeof *out);
  if (batch->count < BATCH) memset(out + batch->count, 0, (BATCH - batch->count) * sizeof *out);
}

MG_INLINE void find_centres(const MgBatch *batch, bool across, float *restrict out) {
  int column = (int)(batch->first % (size_t)batch->width), row = (int)(batch->first / (size_t)batch->width);
  for (int i = 0; i < BATCH; i++) {
    out[i] = (float)(across ? column : row);
    if (++column == batch->width) {
      column = 0;
      row++;
    }
  }
  float size = (float)(across ? batch->width : batch->height);
  for (int i = 0; i < BATCH; i++) out[i] = (out[i] + 0.5F) / size;
}

MG_INLINE bool is_zero(Operand mask) {
  int any = 0;
  if (mask.stride == 0) return !(mask.values[0] > 0);
  for (int i = 0; i < BATCH; i++) any |= mask.values[i] > 0;
  return any == 0;
}

MG_INLINE void blend_channel(unsigned operation, float *restrict out, Operand x, float color) {
  const int cells = BATCH;
  const Operand y = x, z = x;
  switch (operation) {
    case MG_OP_OVER: EACH(mg_mixf(out[i + lane], color, a)) break;
    case MG_OP_TINT: EACH(out[i + lane] * mg_mixf(1, color, a)) break;
    case MG_OP_GLOW: EACH(out[i + lane] + color * a) break;
    default: EACH(a) break;
  }
}

MG_INLINE void run(const MgFormula *formula, MgBatch *batch, size_t first, size_t end, int cells) {
  for (size_t next = first; next < end;) {
    const MgInstruction *step = &formula->code[next++];
    float *out = find_operand(formula, batch, step->out).values;
    Operand a = find_operand(formula, batch, step->a);
    Operand b = find_operand(formula, batch, step->b);
    switch (step->operation) {
      case MG_OP_SAMPLE: sample(formula->grids[step->extra], out, a, b, cells); break;
      case MG_OP_COLUMN: read_column(formula->grids[step->extra], batch, out); break;
      case MG_OP_ACROSS:
      case MG_OP_DOWN: find_centres(batch, step->operation == MG_OP_ACROSS, out); break;
      case MG_OP_SKIP: next = is_zero(a) ? step->extra : next; break;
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

void mg_formula_run_prologue(const MgFormula *formula, MgBatch *batch) {
  run(formula, batch, 0, formula->prologue, LANES);
}

#ifdef __x86_64__
__attribute__((target("avx2"))) static void run_batch_avx2(const MgFormula *formula, MgBatch *batch) {
  run(formula, batch, formula->prologue, formula->length, BATCH);
}
#endif

void mg_formula_run_batch(const MgFormula *formula, MgBatch *batch) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) {
    run_batch_avx2(formula, batch);
    return;
  }
#endif
  run(formula, batch, formula->prologue, formula->length, BATCH);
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
    case MG_OP_SKIP: return step->extra > place;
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
