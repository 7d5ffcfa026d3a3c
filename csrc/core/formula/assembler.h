/* Gathers instructions for the evaluator. It computes each distinct value once, moves what is the same for all cells
 * into a prologue, drops what nothing needs, and fits the rest into registers. */
#ifndef MG_ASSEMBLER_H
#define MG_ASSEMBLER_H

#include "core/formula/formula.h"

#define MG_ASSEMBLER_VALUES 8191
#define MG_ASSEMBLER_INPUTS 32768 /* so that an instruction can name any uniform in 16 bits */
#define MG_ASSEMBLER_BUCKETS 256

/* What is asked of the assembler beyond the evaluator's own operations. */
enum {
  MG_OP_INPUT = MG_OP_COUNT, /* uniform number `extra`, which is given anew for each run */
  MG_OP_QUOTIENT,            /* a / b, or a times the reciprocal of a uniform, which is quicker */
  MG_OP_CONSTANT,
};

/* Numbers a value. 0 is always there, and stands for an operand that is not used. */
typedef uint16_t MgValueId;

typedef struct {
  uint16_t operation, extra; /* a mask's `extra` is the first value after its end */
  MgValueId operands[3];
  float constant;
  bool is_uniform;
  bool is_forgotten; /* it lies under a mask that has ended, so it may not have been computed */
  MgValueId next;    /* in its bucket */

  /* For finishing. */
  bool is_needed;
  uint16_t home;  /* its register or uniform, as an instruction names it */
  uint16_t place; /* how many instructions come before it */
} MgValue;

/* Once something has gone wrong, every value is 0. */
typedef enum {
  MG_ASSEMBLED,
  MG_TOO_MANY_VALUES,
  MG_TOO_MANY_REGISTERS,
  MG_ASSEMBLER_NO_MEMORY,
} MgAssemblerStatus;

typedef struct {
  MgHeap *heap;
  MgAssemblerStatus status;
  size_t input_count;
  MgValue *values;
  size_t count, capacity;
  MgValueId buckets[MG_ASSEMBLER_BUCKETS];
} MgAssembler;

typedef struct {
  MgInstruction *code;
  size_t length, prologue;
  float *constants; /* the uniforms after the inputs, with 0 where the prologue's results go */
  size_t constant_count;
} MgAssembled;

/* False when memory runs out. */
bool mg_assembler_init(MgAssembler *assembler, MgHeap *heap, size_t input_count);
void mg_assembler_release(MgAssembler *assembler);

MgValueId mg_assembler_constant(MgAssembler *assembler, float number);

/* The result of an operation. What follows a mask is passed over, up to its end, in each batch where it is all 0. */
MgValueId mg_assembler_emit(MgAssembler *assembler, unsigned operation, MgValueId a, MgValueId b, MgValueId c,
                            unsigned extra);
void mg_assembler_end_mask(MgAssembler *assembler, MgValueId mask);

/* The program's two arrays must each have room for `count` items. */
MgAssemblerStatus mg_assembler_finish(MgAssembler *assembler, MgAssembled *program);

#endif
