/* The field is cut into one band of rows for each lane, and the bands are stepped side by side. Where the height does
 * not divide, the last lanes run on round the torus and repeat its first rows, so no size is a special case. */
#include "core/field/reaction.h"

#include <string.h>

/* With fewer cells, a step is over before another thread could wake for it. */
#define FEWEST_SHARED_CELLS (1 << 17)

static int16_t *row_at(const MgReaction *run, size_t step, size_t row) {
  return run->cells + (step % 2 * run->band + row) * run->row_length;
}

static int16_t *loss_at(const MgReaction *run, size_t row) {
  return run->loss + (run->field.kill_map ? row * run->row_length / 2 : 0);
}

/* Where the field's row `y` begins, in its lane. */
static const int16_t *field_row(const MgReaction *run, size_t step, size_t y) {
  return row_at(run, step, y % run->band) + y / run->band;
}

static void pack_rows(void *kernel, size_t first, size_t end) {
  const MgReaction *run = kernel;
  const MgField *field = &run->field;
  size_t width = (size_t)field->u->width, lanes = run->stencil.lanes;
  for (size_t item = first; item < end; item++) {
    size_t row = item / lanes, lane = item % lanes;
    size_t start = (lane * run->band + row) % (size_t)field->u->height * width;
    int16_t *cells = row_at(run, 0, row) + lane, *loss = loss_at(run, row) + lane;
    for (size_t x = 0; x < width; x++) {
      cells[2 * x * lanes] = mg_concentration(field->u->values[start + x]);
      cells[(2 * x + 1) * lanes] = mg_concentration(field->v->values[start + x]);
    }
    if (row > 0 && !field->kill_map) continue;
    for (size_t x = 0; x < width; x++) loss[x * lanes] = mg_field_loss(field, start + x);
  }
}

static void unpack_rows(void *kernel, size_t first, size_t end) {
  const MgReaction *run = kernel;
  size_t lanes = run->stencil.lanes;
  for (size_t y = first; y < end; y++) {
    const int16_t *cells = field_row(run, run->steps, y);
    float *u = mg_grid_row(&run->u, y), *v = mg_grid_row(&run->v, y);
    for (size_t x = 0; x < (size_t)run->u.width; x++) {
      u[x] = mg_concentration_value(cells[2 * x * lanes]);
      v[x] = mg_concentration_value(cells[(2 * x + 1) * lanes]);
    }
  }
}

static void copy_lane(const MgReaction *run, int16_t *to, const int16_t *from) {
  size_t length = run->row_length, lanes = run->stencil.lanes;
  for (size_t i = 0; i < length; i += 2 * lanes) {
    to[i] = from[i];
    to[i + lanes] = from[i + lanes];
  }
}

/* North of each band lies the last row of the band before: the same memory, one lane along. */
static const int16_t *north_halo(const MgReaction *run, size_t step) {
  int16_t *halo = run->cells + 2 * run->band * run->row_length;
  memcpy(halo + 1, row_at(run, step, run->band - 1), (run->row_length - 1) * sizeof *halo);
  copy_lane(run, halo, field_row(run, step, (size_t)run->u.height - 1));
  return halo;
}

static const int16_t *south_halo(const MgReaction *run, size_t step) {
  int16_t *halo = run->cells + (2 * run->band + 1) * run->row_length;
  size_t lanes = run->stencil.lanes;
  memcpy(halo, row_at(run, step, 0) + 1, (run->row_length - 1) * sizeof *halo);
  copy_lane(run, halo + lanes - 1, field_row(run, step, lanes * run->band % (size_t)run->u.height));
  return halo;
}

/* Items count rows, and run on from one step into the next. */
static void step_rows(void *kernel, size_t first, size_t end) {
  static const int16_t DITHER[4] = {0, 2, 1, 3};
  const MgReaction *run = kernel;
  MgStencilRow job = {.width = (size_t)run->u.width, .lanes = run->stencil.lanes, .rates = run->field.rates};
  size_t step = run->first_step + first / run->band, row = first % run->band;
  for (size_t item = first; item < end; item++) {
    job.north = row == 0 ? north_halo(run, step) : row_at(run, step, row - 1);
    job.middle = row_at(run, step, row);
    job.south = row == run->band - 1 ? south_halo(run, step) : row_at(run, step, row + 1);
    job.loss = loss_at(run, row);
    job.next = row_at(run, step + 1, row);
    job.dither = DITHER[(run->field.age + step) % 4];
    run->stencil.step(&job);
    if (++row == run->band) {
      row = 0;
      step++;
    }
  }
}

static bool allocate(MgReaction *run) {
  int width = run->field.u->width, height = run->field.u->height;
  size_t lanes = run->stencil.lanes;
  run->band = ((size_t)height + lanes - 1) / lanes;
  run->row_length = 2 * lanes * (size_t)width;
  run->cells = mg_alloc(run->heap, (2 * run->band + 2) * run->row_length, sizeof *run->cells);
  run->loss = mg_alloc(run->heap, (run->field.kill_map ? run->band : 1) * run->row_length / 2, sizeof *run->loss);
  return run->cells && run->loss && mg_grid_reserve(&run->u, run->heap, width, height) &&
         mg_grid_reserve(&run->v, run->heap, width, height);
}

/* A large field takes a stage for each step, whose rows threads can share. A small one takes all its steps in one. */
static MgStage stepping_stage(MgReaction *run) {
  bool shared = mg_grid_cells(&run->u) >= FEWEST_SHARED_CELLS;
  run->first_step = run->next_step;
  run->next_step = shared ? run->first_step + 1 : run->steps;
  size_t row_cost = run->stencil.lanes == 1 ? 10 * (size_t)run->u.width : 6 * (size_t)run->u.width;
  float progress = (float)run->next_step / (float)(run->steps + 1);
  return (MgStage){step_rows, (run->next_step - run->first_step) * run->band, mg_grain_of(row_cost), shared, progress};
}

bool mg_reaction_next(void *kernel, MgStage *stage) {
  MgReaction *run = kernel;
  size_t copy_grain = mg_grain_of(6 * (size_t)run->field.u->width);
  if (run->phase == MG_REACTION_NEW) {
    if (!allocate(run)) return false;
    run->phase = MG_REACTION_STEPPING;
    *stage = (MgStage){pack_rows, run->band * run->stencil.lanes, copy_grain, false, 0};
  } else if (run->next_step < run->steps) {
    *stage = stepping_stage(run);
  } else if (run->phase == MG_REACTION_STEPPING) {
    run->phase = MG_REACTION_DONE;
    *stage = (MgStage){unpack_rows, (size_t)run->u.height, copy_grain, true, 1};
  }
  return true;
}

void mg_reaction_release(void *kernel) {
  MgReaction *run = kernel;
  mg_free(run->cells);
  mg_free(run->loss);
  mg_grid_release(&run->u);
  mg_grid_release(&run->v);
}
