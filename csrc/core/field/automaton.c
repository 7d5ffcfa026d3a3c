/* Neighbours are counted eight cells at a time, a byte each in a 64-bit word, and empty words are skipped. */
#include "core/field/automaton.h"

#include <string.h>

#define WORD sizeof(uint64_t)
/* With fewer cells, a step is over before another thread could wake for it. */
#define FEWEST_SHARED_CELLS (1 << 16)

static uint8_t *states_at(const MgAutomaton *run, size_t step, size_t y) {
  return run->planes + (step % 2 * (size_t)run->result.height + y) * 2 * run->stride + 1;
}

static uint8_t *alive_at(const MgAutomaton *run, size_t step, size_t y) {
  return states_at(run, step, y) + run->stride;
}

static void fill_fates(MgAutomaton *run) {
  for (int state = 0; state < run->states; state++) {
    for (unsigned count = 0; count <= 8; count++) {
      unsigned lives = state == 0 ? run->birth : state == 1 ? run->survival : 0;
      int otherwise = state == 0 ? 0 : (state + 1) % run->states;
      run->fates[state][count] = (uint8_t)((lives >> count) & 1U ? 1 : otherwise);
    }
  }
}

static void join_ends(uint8_t *alive, size_t width) {
  alive[-1] = alive[width - 1];
  alive[width] = alive[0];
}

static void pack_rows(void *kernel, size_t first, size_t end) {
  const MgAutomaton *run = kernel;
  size_t width = (size_t)run->result.width;
  for (size_t y = first; y < end; y++) {
    for (size_t step = 0; step < 2; step++) memset(states_at(run, step, y) - 1, 0, 2 * run->stride);
    uint8_t *states = states_at(run, 0, y), *alive = alive_at(run, 0, y);
    const float *values = mg_grid_row(run->start, y);
    for (size_t x = 0; x < width; x++) {
      states[x] = (uint8_t)mg_to_fixed(values[x], 1, 0, run->states - 1);
      alive[x] = states[x] == 1;
    }
    join_ends(alive, width);
  }
}

static inline uint64_t word_at(const uint8_t *bytes) {
  uint64_t word;
  memcpy(&word, bytes, WORD);
  return word;
}

static inline uint64_t sum_of_three(const uint8_t *at) { return word_at(at - 1) + word_at(at) + word_at(at + 1); }

static void step_row(const MgAutomaton *run, size_t step, size_t y) {
  size_t width = (size_t)run->result.width, height = (size_t)run->result.height;
  const uint8_t *north = alive_at(run, step, (y + height - 1) % height), *south = alive_at(run, step, (y + 1) % height);
  const uint8_t *middle = alive_at(run, step, y), *states = states_at(run, step, y);
  uint8_t *next_states = states_at(run, step + 1, y), *next_alive = alive_at(run, step + 1, y);
  bool empty_stays_empty = run->fates[0][0] == 0;
  memset(next_states - 1, 0, 2 * run->stride);
  for (size_t x = 0; x < width; x += WORD) {
    uint64_t sums =
        sum_of_three(north + x) + sum_of_three(south + x) + word_at(middle + x - 1) + word_at(middle + x + 1);
    if (empty_stays_empty && (sums | word_at(states + x)) == 0) continue;
    uint8_t counts[WORD];
    memcpy(counts, &sums, WORD);
    for (size_t i = 0; i < WORD && x + i < width; i++) {
      uint8_t state = run->fates[states[x + i]][counts[i]];
      next_states[x + i] = state;
      next_alive[x + i] = state == 1;
    }
  }
  join_ends(next_alive, width);
}

static void step_rows(void *kernel, size_t first, size_t end) {
  const MgAutomaton *run = kernel;
  for (size_t y = first; y < end; y++) step_row(run, run->stages_begun - 2, y);
}

static void unpack_rows(void *kernel, size_t first, size_t end) {
  const MgAutomaton *run = kernel;
  for (size_t y = first; y < end; y++) {
    const uint8_t *states = states_at(run, run->steps, y);
    float *values = mg_grid_row(&run->result, y);
    for (int x = 0; x < run->result.width; x++) values[x] = states[x];
  }
}

static bool prepare(MgAutomaton *run) {
  fill_fates(run);
  run->stride = (size_t)run->start->width + 2 * WORD;
  run->planes = mg_alloc(run->heap, 4 * (size_t)run->start->height, run->stride);
  return run->planes && mg_grid_reserve(&run->result, run->heap, run->start->width, run->start->height);
}

/* The stages are packing, one for each step, and unpacking. */
bool mg_automaton_next(void *kernel, MgStage *stage) {
  MgAutomaton *run = kernel;
  size_t index = run->stages_begun++;
  if (index > run->steps + 1) return true;
  stage->work = index == 0 ? pack_rows : index <= run->steps ? step_rows : unpack_rows;
  stage->count = (size_t)run->start->height;
  stage->grain = mg_grain_of(2 * (size_t)run->start->width);
  stage->parallel = mg_grid_cells(run->start) >= FEWEST_SHARED_CELLS;
  stage->progress = (float)(index + 1) / (float)(run->steps + 2);
  return index > 0 || prepare(run);
}

void mg_automaton_release(void *kernel) {
  MgAutomaton *run = kernel;
  mg_free(run->planes);
  mg_grid_release(&run->result);
}
