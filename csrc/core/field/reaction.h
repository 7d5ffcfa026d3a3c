/* Gray-Scott reaction-diffusion on a torus. A run reads two grids and makes two new ones, so one that is abandoned
 * changes nothing. */
#ifndef MG_REACTION_H
#define MG_REACTION_H

#include "core/base/task.h"
#include "core/field/fixed.h"
#include "core/field/gray_scott.h"

/* A field and its laws. The grids are all of one size. */
typedef struct {
  const MgGrid *u, *v;
  const MgGrid *kill_map; /* added to the kill rate; may be NULL */
  MgRates rates;
  int loss; /* feed + kill */
} MgField;

static inline int16_t mg_concentration(float value) { return (int16_t)(mg_saturatef(value) * MG_FULL + 0.5F); }

static inline float mg_concentration_value(int concentration) { return (float)concentration / MG_FULL; }

/* Of v. */
static inline int16_t mg_field_drain(const MgField *field, size_t cell) {
  int extra = field->kill_map ? mg_to_fixed(field->kill_map->values[cell], MG_RATE_ONE, INT16_MIN, INT16_MAX) : 0;
  return mg_drain(mg_clamp_int(field->loss + extra, 0, INT16_MAX), field->rates.v);
}

typedef struct {
  MgHeap *heap;
  MgField field;
  MgInstructionSet instruction_set;
  size_t steps;
  MgGrid u, v; /* the result */

  enum { MG_REACTION_NEW, MG_REACTION_STEPPING, MG_REACTION_OWES_GAPS, MG_REACTION_DONE } phase;
  size_t band;                  /* rows in each lane */
  size_t row_length;            /* values from one row of vectors to the next */
  size_t strips;                /* 0 for a field that is stepped by whole rows */
  size_t first_step, next_step; /* of the current stage, and of the one after it */
  int16_t *cells;               /* two generations of `band` rows, between margins */
  int16_t *drains;              /* `band` rows, or a single one where there is no kill map */
} MgReaction;

bool mg_reaction_next(void *kernel, MgStage *stage);
void mg_reaction_release(void *kernel);

#endif
