/* The formulas of one plant, as straight-line code over doubles that runs once for each module. What is the same for
 * every module is worked out only when the moment changes. */
#ifndef MG_PLANT_FORMULAS_H
#define MG_PLANT_FORMULAS_H

#include <stdint.h>

#include "core/base/heap.h"

/* Each operation, with the name that the compiler knows it by. From GENE on they read the input numbered `a`. */
/* clang-format off */
#define MG_EACH_PLANT_OPERATION(X)                                                                                   \
  X(ADD, "add") X(SUBTRACT, "subtract") X(MULTIPLY, "multiply") X(DIVIDE, "divide") X(MIN, "min") X(MAX, "max")      \
  X(ABS, "abs") X(FLOOR, "floor") X(SQRT, "sqrt") X(LESS, "less") X(EQUAL, "equal") X(SELECT, "select")              \
  X(CLAMP, "clamp") X(MIX, "mix") X(EASE, "ease") X(SINE, "sine") X(ANGLE, "angle") X(EXP2, "exp2") X(LOG2, "log2")  \
  X(NOISE, "noise") X(GENE, "gene") X(MOMENT, "moment") X(PARAMETER, "parameter") X(AGE, "age") X(VARY, "vary")      \
  X(FIDGET, "fidget") X(OWN, "own") X(RELATED, "related")
/* clang-format on */

#define MG_ENUMERATE(constant, name) MG_PLANT_##constant,
typedef enum { MG_EACH_PLANT_OPERATION(MG_ENUMERATE) MG_PLANT_OPERATIONS } MgPlantOperation;
#undef MG_ENUMERATE

/* The most numbers that OWN or RELATED may choose among. */
#define MG_MOST_COLUMNS 64

/* What the whole plant senses. */
enum { MG_TIME, MG_DAY, MG_LIGHT, MG_DAYLIGHT, MG_DIM, MG_WATER, MG_WILT, MG_SEASON, MG_MOMENT_SIZE };

typedef struct {
  double values[MG_MOMENT_SIZE];
} MgMoment;

typedef struct {
  uint16_t operation, result, a, b, c;
} MgPlantInstruction;

typedef struct {
  size_t length;
  size_t prologue; /* this many instructions come first, and read nothing of the module */
  MgPlantInstruction *code;
  size_t register_count;
  double *registers;
  size_t output_count;
  uint16_t *outputs; /* the register of each result */
  bool is_primed;    /* whether the prologue has run for the present moment */
} MgPlantProgram;

typedef struct {
  size_t count;
  MgPlantProgram *programs;
  size_t gene_count;
  double *genes;
  MgMoment moment;
} MgPlantFormulas;

/* The module that a program is run for. */
typedef struct {
  const double *parameters;
  unsigned arity;
  uint64_t key;
  double birth;
  const float *own;     /* what it senses, and what passes have found for it */
  const float *related; /* in a pass, its children's totals or its parent's values */
} MgSubject;

void mg_plant_formulas_release(MgPlantFormulas *formulas);

/* Whether every register and input that the program names exists. */
bool mg_plant_program_is_sound(const MgPlantFormulas *formulas, const MgPlantProgram *program);

/* Tasks share the registers, so each calls this at the start of every slice of its work. */
void mg_plant_formulas_set_moment(MgPlantFormulas *formulas, const MgMoment *moment);

/* Runs one program, and writes the first `count` of its results, which it must have. */
void mg_plant_evaluate(MgPlantFormulas *formulas, size_t program, const MgSubject *subject, double *results,
                       size_t count);

/* A result as a float that is safe to build with: NaN becomes 0, and nothing passes `largest`. */
static inline float mg_tame(double value, double largest) {
  if (value >= -largest && value <= largest) return (float)value;
  if (value > 0) return (float)largest;
  return value < 0 ? (float)-largest : 0;
}

#endif
