/* Life-like and Generations automata on a torus. A cell is 0 (dead), 1 (alive), or from 2 up while it fades.
 * A run reads one grid and makes another, so one that is abandoned changes nothing. */
#ifndef MG_AUTOMATON_H
#define MG_AUTOMATON_H

#include "core/base/task.h"
#include "core/field/fixed.h"

#define MG_MAX_STATES 256

typedef struct {
  MgHeap *heap;
  const MgGrid *start;
  unsigned birth, survival; /* bit n stands for n live neighbours */
  int states;
  size_t steps;
  MgGrid result;

  size_t stages_begun;
  size_t stride;   /* of a row, which has a cell from the far side at each end, and room to be read by the word */
  uint8_t *planes; /* for each of two generations, the states and then 1 where the state is 1 */
  uint8_t fates[MG_MAX_STATES][9];
} MgAutomaton;

bool mg_automaton_next(void *kernel, MgStage *stage);
void mg_automaton_release(void *kernel);

#endif
