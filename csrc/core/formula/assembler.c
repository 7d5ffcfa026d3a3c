#include "core/formula/assembler.h"

#include <string.h>

#include "core/base/random.h"

static bool has_effect(unsigned operation) { return operation >= MG_OP_OVER && operation < MG_OP_COUNT; }

static bool reads_cells(unsigned operation) { return operation > MG_OP_SAMPLE && operation < MG_OP_COUNT; }

static MgValueId append(MgAssembler *assembler, const MgValue *value) {
  if (assembler->status != MG_ASSEMBLED) return 0;
  if (assembler->count > MG_ASSEMBLER_VALUES) {
    assembler->status = MG_TOO_MANY_VALUES;
    return 0;
  }
  if (!mg_reserve(assembler->heap, &assembler->values, &assembler->capacity, assembler->count + 1, sizeof *value)) {
    assembler->status = MG_ASSEMBLER_NO_MEMORY;
    return 0;
  }
  assembler->values[assembler->count] = *value;
  return (MgValueId)assembler->count++;
}

bool mg_assembler_init(MgAssembler *assembler, MgHeap *heap, size_t input_count) {
  *assembler = (MgAssembler){.heap = heap, .input_count = input_count};
  append(assembler, &(MgValue){.operation = MG_OP_CONSTANT, .is_uniform = true});
  return assembler->status == MG_ASSEMBLED;
}

void mg_assembler_release(MgAssembler *assembler) { mg_free(assembler->values); }

/* All that tells one value of an operation from another. */
static uint64_t identity_of(const MgValue *value) {
  uint32_t bits;
  memcpy(&bits, &value->constant, sizeof bits);
  uint64_t identity = value->extra;
  for (int i = 0; i < 3; i++) identity = identity << 16U | value->operands[i];
  return value->operation == MG_OP_CONSTANT ? bits : identity;
}

static MgValueId find_or_append(MgAssembler *assembler, MgValue wanted) {
  uint64_t identity = identity_of(&wanted);
  MgValueId *bucket = &assembler->buckets[mg_key_at(wanted.operation, identity) % MG_ASSEMBLER_BUCKETS];
  for (MgValueId id = *bucket; id != 0; id = assembler->values[id].next) {
    const MgValue *known = &assembler->values[id];
    if (!known->is_forgotten && known->operation == wanted.operation && identity_of(known) == identity) return id;
  }
  wanted.next = *bucket;
  MgValueId id = append(assembler, &wanted);
  if (id != 0) *bucket = id;
  return id;
}

MgValueId mg_assembler_constant(MgAssembler *assembler, float number) {
  return find_or_append(assembler, (MgValue){.operation = MG_OP_CONSTANT, .constant = number, .is_uniform = true});
}

static MgValueId add_value(MgAssembler *assembler, unsigned operation, MgValueId a, MgValueId b, MgValueId c,
                           unsigned extra) {
  const MgValue *values = assembler->values;
  MgValue value = {.operation = (uint16_t)operation, .extra = (uint16_t)extra, .operands = {a, b, c}};
  value.is_uniform = !reads_cells(operation) && values[a].is_uniform && values[b].is_uniform && values[c].is_uniform;
  return operation == MG_OP_MASK || has_effect(operation) ? append(assembler, &value)
                                                          : find_or_append(assembler, value);
}

static bool is_varying_product(const MgValue *value) {
  return value->operation == MG_OP_MULTIPLY && !value->is_uniform;
}

/* A sum takes in the product on either side of it, which spares a pass over the batch. */
static MgValueId add_sum(MgAssembler *assembler, unsigned operation, MgValueId a, MgValueId b) {
  const MgValue *first = &assembler->values[a], *second = &assembler->values[b];
  if (is_varying_product(first)) {
    unsigned joined = operation == MG_OP_ADD ? MG_OP_PRODUCT_PLUS : MG_OP_PRODUCT_MINUS;
    return add_value(assembler, joined, first->operands[0], first->operands[1], b, 0);
  }
  if (is_varying_product(second)) {
    unsigned joined = operation == MG_OP_ADD ? MG_OP_PRODUCT_PLUS : MG_OP_MINUS_PRODUCT;
    return add_value(assembler, joined, second->operands[0], second->operands[1], a, 0);
  }
  return add_value(assembler, operation, a, b, 0, 0);
}

static MgValueId add_quotient(MgAssembler *assembler, MgValueId a, MgValueId b) {
  if (assembler->values[a].is_uniform || !assembler->values[b].is_uniform) {
    return add_value(assembler, MG_OP_DIVIDE, a, b, 0, 0);
  }
  MgValueId reciprocal = add_value(assembler, MG_OP_DIVIDE, mg_assembler_constant(assembler, 1), b, 0, 0);
  return add_value(assembler, MG_OP_MULTIPLY, a, reciprocal, 0, 0);
}

MgValueId mg_assembler_emit(MgAssembler *assembler, unsigned operation, MgValueId a, MgValueId b, MgValueId c,
                            unsigned extra) {
  if (operation == MG_OP_ADD || operation == MG_OP_SUBTRACT) return add_sum(assembler, operation, a, b);
  if (operation == MG_OP_QUOTIENT) return add_quotient(assembler, a, b);

  /* A choice between constants is made now, so that what only the other side needs is never computed. */
  const MgValue *first = &assembler->values[a], *second = &assembler->values[b];
  if (operation == MG_OP_SELECT && first->operation == MG_OP_CONSTANT) return first->constant != 0 ? b : c;
  if (operation == MG_OP_LESS && first->operation == MG_OP_CONSTANT && second->operation == MG_OP_CONSTANT) {
    return mg_assembler_constant(assembler, first->constant < second->constant ? 1 : 0);
  }
  return add_value(assembler, operation, a, b, c, extra);
}

void mg_assembler_end_mask(MgAssembler *assembler, MgValueId mask) {
  if (assembler->status != MG_ASSEMBLED) return;
  assembler->values[mask].extra = (uint16_t)assembler->count;
  for (size_t id = mask; id < assembler->count; id++) {
    assembler->values[id].is_forgotten = !assembler->values[id].is_uniform;
  }
}

/* Going backwards, a value takes a register at its last use and frees it where it is made. That is after its operands
 * have theirs, so no instruction writes over what it reads. */
static bool assign_registers(MgAssembler *assembler) {
  uint16_t spare[MG_FORMULA_REGISTERS];
  size_t spare_count = 0;
  for (int i = MG_FORMULA_REGISTERS - 1; i >= 0; i--) spare[spare_count++] = (uint16_t)i;
  for (MgValue *value = assembler->values; value < assembler->values + assembler->count; value++) {
    value->is_needed = has_effect(value->operation);
  }

  for (size_t id = assembler->count - 1; id > 0; id--) {
    MgValue *value = &assembler->values[id];
    if (!value->is_needed) continue;
    for (int i = 0; i < 3; i++) {
      MgValue *operand = &assembler->values[value->operands[i]];
      if (!operand->is_needed && !operand->is_uniform) {
        if (spare_count == 0) return false;
        operand->home = spare[--spare_count];
      }
      operand->is_needed = true;
    }
    if (!value->is_uniform && !has_effect(value->operation)) spare[spare_count++] = value->home;
  }
  return true;
}

static void write_instruction(const MgAssembler *assembler, const MgValue *value, MgAssembled *program) {
  const MgValue *values = assembler->values;
  program->code[program->length++] = (MgInstruction){
      .operation = value->operation,
      .out = value->home,
      .a = values[value->operands[0]].home,
      .b = values[value->operands[1]].home,
      .c = values[value->operands[2]].home,
      .extra = value->extra,
  };
}

static void write_prologue(MgAssembler *assembler, MgAssembled *program) {
  for (MgValue *value = assembler->values; value < assembler->values + assembler->count; value++) {
    if (!value->is_needed || !value->is_uniform) continue;
    if (value->operation == MG_OP_INPUT) {
      value->home = (uint16_t)(MG_FORMULA_REGISTERS + value->extra);
      continue;
    }
    value->home = (uint16_t)(MG_FORMULA_REGISTERS + assembler->input_count + program->constant_count);
    program->constants[program->constant_count++] = value->constant;
    if (value->operation != MG_OP_CONSTANT) write_instruction(assembler, value, program);
  }
  program->prologue = program->length;
}

static void write_body(MgAssembler *assembler, MgAssembled *program) {
  for (MgValue *value = assembler->values; value < assembler->values + assembler->count; value++) {
    value->place = (uint16_t)program->length;
    if (value->is_needed && !value->is_uniform) write_instruction(assembler, value, program);
  }
  for (MgInstruction *step = program->code; step < program->code + program->length; step++) {
    if (step->operation != MG_OP_MASK) continue;
    step->extra = step->extra < assembler->count ? assembler->values[step->extra].place : (uint16_t)program->length;
  }
}

MgAssemblerStatus mg_assembler_finish(MgAssembler *assembler, MgAssembled *program) {
  if (assembler->status != MG_ASSEMBLED) return assembler->status;
  if (!assign_registers(assembler)) return MG_TOO_MANY_REGISTERS;
  write_prologue(assembler, program);
  write_body(assembler, program);
  return MG_ASSEMBLED;
}
