/* Straight-line arithmetic over batches of floats, which fills grids and paints pictures.
 * One instruction works on a whole batch, so interpreting it costs little beside the arithmetic. */
#ifndef MG_FORMULA_H
#define MG_FORMULA_H

#include <stdint.h>

#include "core/base/task.h"
#include "core/image/image.h"

#define MG_FORMULA_REGISTERS 64 /* values in use at once */
#define MG_FORMULA_GRIDS 64
#define MG_FORMULA_LANES 8
#define MG_FORMULA_BATCH 128

/* Each operation with the name that the compiler knows it by. Those from OVER on have no result. */
#define MG_FORMULA_OPERATIONS(X)                                                     \
  X(ADD, "add")                                                                      \
  X(SUBTRACT, "subtract")                                                            \
  X(MULTIPLY, "multiply")                                                            \
  X(PRODUCT_PLUS, "product_plus")   /* a * b + c, rounded twice like the next two */ \
  X(PRODUCT_MINUS, "product_minus") /* a * b - c */                                  \
  X(MINUS_PRODUCT, "minus_product") /* c - a * b */                                  \
  X(DIVIDE, "divide")                                                                \
  X(MIN, "min")                                                                      \
  X(MAX, "max")                                                                      \
  X(ABS, "abs")                                                                      \
  X(FLOOR, "floor")                                                                  \
  X(SQRT, "sqrt")                                                                    \
  X(LESS, "less")                                                                    \
  X(EQUAL, "equal")                                                                  \
  X(SELECT, "select") /* a ? b : c */                                                \
  X(CLAMP, "clamp")   /* a, from b to c */                                           \
  X(MIX, "mix")       /* from a to b by c */                                         \
  X(EASE, "ease")     /* the smooth step of (a - b) * c */                           \
  X(SINE, "sine")     /* of degrees */                                               \
  X(ANGLE, "angle")   /* of the point (b, a), in degrees */                          \
  X(EXP2, "exp2")                                                                    \
  X(LOG2, "log2")                                                                    \
  X(NOISE, "noise")   /* at (a, b), with seed c */                                   \
  X(SAMPLE, "sample") /* grid `extra` at (a, b) */                                   \
  X(COLUMN, "column") /* this cell's value in grid `extra` */                        \
  X(ACROSS, "across") /* the cell's centre, from 0 to 1 */                           \
  X(DOWN, "down")                                                                    \
  X(MASK, "mask")     /* a from 0 to 1, times b; goes to `extra` if all are 0 */     \
  X(OVER, "over")     /* lays the colour in the uniforms from `extra` on, by a */    \
  X(FILL, "fill")     /* lays it everywhere */                                       \
  X(TINT, "tint")     /* multiplies by it */                                         \
  X(GLOW, "glow")     /* adds it */                                                  \
  X(CUT, "cut")       /* takes away the share a of alpha */                          \
  X(OUTPUT, "output") /* a is the value for a grid */

#define MG_FORMULA_ENUMERATE(code, name) MG_OP_##code,
typedef enum { MG_FORMULA_OPERATIONS(MG_FORMULA_ENUMERATE) MG_OP_COUNT } MgOperation;

/* An operand below MG_FORMULA_REGISTERS is a register; the others number the uniforms. `out` is never an operand. */
typedef struct {
  uint16_t operation, out, a, b, c, extra;
} MgInstruction;

/* A number that is the same for every cell, repeated to fill a vector. */
typedef struct {
  float lanes[MG_FORMULA_LANES];
} MgUniform;

typedef struct {
  MgInstruction *code;
  size_t length;
  size_t prologue; /* this many instructions come first, run once, and compute uniforms */
  MgUniform *uniforms;
  size_t uniform_count;
  const MgGrid *grids[MG_FORMULA_GRIDS];
  size_t grid_count;
} MgFormula;

/* Which cells to compute, and where they go: into `grid`, or else into `image`. */
typedef struct {
  MgFormula formula;
  int width, height;
  MgGrid *grid;
  MgImage *image;
  int left, top;         /* of the rectangle in the image */
  const MgGrid *targets; /* in place of the rectangle, each cell's own pixel, counted along the rows */
  bool keep;             /* paint over the pixels that are there, and not over opaque black */
  bool is_raw;           /* the grid is only for other formulas, so it takes NaN and infinity as they are */
  bool started;
} MgFormulaRun;

/* Whether every operand, grid and jump is in bounds for a run over `cells` cells. */
bool mg_formula_is_sound(const MgFormula *formula, size_t cells);

bool mg_formula_next(void *kernel, MgStage *stage);
void mg_formula_release(void *kernel);

/* The rest is between the evaluator and the run. */

typedef struct {
  _Alignas(64) float registers[MG_FORMULA_REGISTERS][MG_FORMULA_BATCH];
  _Alignas(64) float channels[4][MG_FORMULA_BATCH];
  _Alignas(64) uint32_t pixels[MG_FORMULA_BATCH]; /* before, if it keeps them, and after, if it paints */
  const float *contents[MG_FORMULA_REGISTERS];    /* each register's own floats, or a column's where they lie */
  bool paints, keeps;
  size_t first, count; /* cells */
  int width, height;
} MgBatch;

void mg_formula_start_batches(MgBatch *batch);
void mg_formula_run_prologue(const MgFormula *formula, MgBatch *batch);
void mg_formula_run_batch(const MgFormula *formula, MgBatch *batch);

#endif
