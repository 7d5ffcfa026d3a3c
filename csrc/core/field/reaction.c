/* The field is cut into one band of rows for each lane, and the bands are stepped side by side. Where the height does
 * not divide, the last lanes run on round the torus and repeat its first rows, so no size is a special case.
 *
 * A field that overflows the cache would pass through it once for each step, and wait for memory. So it is also
 * cut into strips of columns, and each strip takes several steps while it is in the cache. A strip cannot run ahead of
 * its neighbours at its edges, so it narrows with each step, and a second stage fills the gaps that this leaves:
 *
 *   third step   ggg..........gggggg..........ggg     . a strip
 *   second step  gg............gggg............gg     g a gap
 *   first step   ................................
 *
 * Two generations of cells are enough, since a strip never overwrites a column that a gap has yet to read. */
#include "core/field/reaction.h"

/* With fewer cells, a step is over before another thread could wake for it. */
#define FEWEST_SHARED_CELLS (1 << 17)
#define STRIP_CELLS (96 << 10) /* which take 768 KB */
#define NARROWEST_STRIP 64     /* columns, so that the gaps on its two sides never meet */
#define STRIP_STEPS 16         /* at once */
/* Spare columns after each row. Without them, at a width such as 1024 all of a strip's rows share their cache sets. */
#define STAGGER 69
#define PIECE_WIDTH 64 /* columns */
#define BLOCK 8        /* cells converted at once */
#define MARGIN 32      /* values before and after the cells, for the loads that are some lanes along */

static int16_t *row_at(const MgReaction *run, size_t step, size_t row) {
  return run->cells + MARGIN + (step % 2 * run->band + row) * run->row_length;
}

static int16_t *drains_at(const MgReaction *run, size_t row) {
  return run->drains + (run->field.kill_map ? row * run->row_length / 2 : 0);
}

/* Where the field's row `y` begins, in its lane. */
static const int16_t *field_row(const MgReaction *run, size_t step, size_t y) {
  return row_at(run, step, y % run->band) + y / run->band;
}

/* Packing and unpacking go by pieces of a row of vectors, small enough to stay in the cache for all their lanes. */
typedef struct {
  size_t row, left, width;
} Piece;

static size_t pieces_in_row(const MgReaction *run) { return ((size_t)run->u.width + PIECE_WIDTH - 1) / PIECE_WIDTH; }

static Piece piece_at(const MgReaction *run, size_t item) {
  size_t left = item % pieces_in_row(run) * PIECE_WIDTH, rest = (size_t)run->u.width - left;
  return (Piece){item / pieces_in_row(run), left, rest < PIECE_WIDTH ? rest : PIECE_WIDTH};
}

/* In blocks, because a fixed count vectorises. */
static void pack_line(int16_t *to, size_t stride, const float *from, size_t count) {
  size_t x = 0;
  for (; x + BLOCK <= count; x += BLOCK) {
    int16_t block[BLOCK];
    for (size_t i = 0; i < BLOCK; i++) block[i] = mg_concentration(from[x + i]);
#pragma GCC unroll 8
    for (size_t i = 0; i < BLOCK; i++) to[(x + i) * stride] = block[i];
  }
  for (; x < count; x++) to[x * stride] = mg_concentration(from[x]);
}

static void unpack_line(float *to, const int16_t *from, size_t stride, size_t count) {
  size_t x = 0;
  for (; x + BLOCK <= count; x += BLOCK) {
    for (size_t i = 0; i < BLOCK; i++) to[x + i] = mg_concentration_value(from[(x + i) * stride]);
  }
  for (; x < count; x++) to[x] = mg_concentration_value(from[x * stride]);
}

static void pack_pieces(void *kernel, size_t first, size_t end) {
  const MgReaction *run = kernel;
  const MgField *field = &run->field;
  size_t lanes = run->instruction_set.lanes;
  for (size_t item = first; item < end; item++) {
    Piece piece = piece_at(run, item);
    int16_t *cells = row_at(run, 0, piece.row) + 2 * lanes * piece.left;
    int16_t *drains = drains_at(run, piece.row) + lanes * piece.left;
    for (size_t lane = 0; lane < lanes; lane++) {
      size_t start = (lane * run->band + piece.row) % (size_t)run->u.height * (size_t)run->u.width + piece.left;
      pack_line(cells + lane, 2 * lanes, field->u->values + start, piece.width);
      pack_line(cells + lanes + lane, 2 * lanes, field->v->values + start, piece.width);
      if (piece.row > 0 && !field->kill_map) continue;
      for (size_t x = 0; x < piece.width; x++) drains[x * lanes + lane] = mg_field_drain(field, start + x);
    }
  }
}

static void unpack_pieces(void *kernel, size_t first, size_t end) {
  const MgReaction *run = kernel;
  size_t lanes = run->instruction_set.lanes;
  for (size_t item = first; item < end; item++) {
    Piece piece = piece_at(run, item);
    const int16_t *cells = row_at(run, run->steps, piece.row) + 2 * lanes * piece.left;
    for (size_t y = piece.row; y < (size_t)run->u.height; y += run->band, cells++) {
      unpack_line(mg_grid_row(&run->u, y) + piece.left, cells, 2 * lanes, piece.width);
      unpack_line(mg_grid_row(&run->v, y) + piece.left, cells + lanes, 2 * lanes, piece.width);
    }
  }
}

/* North of each band lies the last row of the band before, and south of it the first row of the band after: the same
 * memory, one lane along. Beyond the first band and the last, the field wraps round. */
static void find_neighbours(const MgReaction *run, size_t step, size_t row, MgGrayScottRow *job) {
  size_t last = run->band - 1, height = (size_t)run->u.height;
  job->near = row_at(run, step, row == 0 ? 1 : row - 1);
  if (row == 0) {
    job->far = row_at(run, step, last) - 1;
    job->seam_lane = 0;
    job->seam = field_row(run, step, height - 1);
  } else if (row == last) {
    job->far = row_at(run, step, 0) + 1;
    job->seam_lane = job->lanes - 1;
    job->seam = field_row(run, step, job->lanes * run->band % height) - job->seam_lane;
  } else {
    job->far = row_at(run, step, row + 1);
    job->seam = NULL;
  }
}

static MgGrayScottRow new_job(const MgReaction *run, size_t left, size_t right) {
  return (MgGrayScottRow){.width = (size_t)run->u.width,
                          .lanes = run->instruction_set.lanes,
                          .left = left,
                          .right = right,
                          .rates = run->field.rates};
}

static void step_row(const MgReaction *run, size_t step, size_t row, MgGrayScottRow *job) {
  find_neighbours(run, step, row, job);
  job->middle = row_at(run, step, row);
  job->drains = drains_at(run, row);
  job->next = row_at(run, step + 1, row);
  run->instruction_set.step(job);
}

/* Items count whole rows, and run on from one step into the next. */
static void step_rows(void *kernel, size_t first, size_t end) {
  const MgReaction *run = kernel;
  MgGrayScottRow job = new_job(run, 0, (size_t)run->u.width);
  size_t step = run->first_step + first / run->band, row = first % run->band;
  for (size_t item = first; item < end; item++) {
    step_row(run, step, row, &job);
    if (++row == run->band) {
      row = 0;
      step++;
    }
  }
}

static void step_columns(const MgReaction *run, size_t step, size_t left, size_t right) {
  MgGrayScottRow job = new_job(run, left, right);
  for (size_t row = 0; row < run->band; row++) step_row(run, step, row, &job);
}

static size_t left_edge(const MgReaction *run, size_t strip) { return strip * (size_t)run->u.width / run->strips; }

/* How many columns a strip leaves out on each side. It is never 1, since a row is stepped at least 2 at a time. */
static size_t inset(const MgReaction *run, size_t step) {
  return step == run->first_step ? 0 : step - run->first_step + 1;
}

static void step_strips(void *kernel, size_t first, size_t end) {
  const MgReaction *run = kernel;
  for (size_t strip = first; strip < end; strip++) {
    size_t left = left_edge(run, strip), right = left_edge(run, strip + 1);
    for (size_t step = run->first_step; step < run->next_step; step++) {
      step_columns(run, step, left + inset(run, step), right - inset(run, step));
    }
  }
}

/* Each item is the gap at the left edge of a strip. The first lies half on each side of the field. */
static void step_gaps(void *kernel, size_t first, size_t end) {
  const MgReaction *run = kernel;
  size_t width = (size_t)run->u.width;
  for (size_t strip = first; strip < end; strip++) {
    size_t edge = left_edge(run, strip);
    for (size_t step = run->first_step + 1; step < run->next_step; step++) {
      size_t reach = inset(run, step);
      step_columns(run, step, strip == 0 ? 0 : edge - reach, edge + reach);
      if (strip == 0) step_columns(run, step, width - reach, width);
    }
  }
}

static bool is_large(const MgReaction *run) { return mg_grid_cells(&run->u) >= FEWEST_SHARED_CELLS; }

/* Strips cost a tenth more where the cache can keep up, so they are kept for where it cannot. 32 lanes outrun all but
 * the second level, which holds about 1 MB. 16 outrun only memory, from about 16 MB, and fewer outrun nothing. */
static size_t count_strips(size_t width, size_t height, size_t lanes) {
  size_t cells = width * height, fewest = lanes == 32 ? 1 << 17 : lanes == 16 ? 1 << 21 : SIZE_MAX;
  size_t wanted = (cells + STRIP_CELLS - 1) / STRIP_CELLS, most = width / NARROWEST_STRIP;
  if (cells < fewest) return 0;
  return wanted < most ? wanted : most;
}

static bool allocate(MgReaction *run) {
  int width = run->field.u->width, height = run->field.u->height;
  size_t lanes = run->instruction_set.lanes;
  run->band = ((size_t)height + lanes - 1) / lanes;
  if (run->band < 2) run->band = 2; /* so that no row is at both its edges */
  run->strips = count_strips((size_t)width, (size_t)height, lanes);
  run->row_length = 2 * lanes * ((size_t)width + (run->strips > 0 ? STAGGER : 0));
  run->cells = mg_alloc(run->heap, 2 * (run->band * run->row_length + MARGIN), sizeof *run->cells);
  run->drains = mg_alloc(run->heap, (run->field.kill_map ? run->band : 1) * run->row_length / 2, sizeof *run->drains);
  return run->cells && run->drains && mg_grid_reserve(&run->u, run->heap, width, height) &&
         mg_grid_reserve(&run->v, run->heap, width, height);
}

static float progress_of(const MgReaction *run) { return (float)run->next_step / (float)(run->steps + 1); }

/* A large field takes a stage for each step, whose rows threads can share. A small one takes all its steps in one.
 * A step is brief, so its rows are dealt out finely, or one thread would wait long for the other's last. */
static MgStage rows_stage(MgReaction *run) {
  run->first_step = run->next_step;
  run->next_step = is_large(run) ? run->first_step + 1 : run->steps;
  size_t row_cost = (run->instruction_set.lanes == 1 ? 10 : 5) * (size_t)run->u.width;
  size_t grain = mg_grain_of(is_large(run) ? 3 * row_cost : row_cost);
  return (MgStage){step_rows, (run->next_step - run->first_step) * run->band, grain, is_large(run), progress_of(run)};
}

static MgStage strips_stage(MgReaction *run) {
  run->first_step = run->next_step;
  run->next_step = run->steps - run->first_step > STRIP_STEPS ? run->first_step + STRIP_STEPS : run->steps;
  if (run->next_step - run->first_step > 1) run->phase = MG_REACTION_OWES_GAPS;
  return (MgStage){step_strips, run->strips, 1, true, progress_of(run)};
}

static MgStage copying_stage(const MgReaction *run, void (*copy)(void *, size_t, size_t), float progress) {
  size_t grain = mg_grain_of(4 * run->instruction_set.lanes * PIECE_WIDTH);
  return (MgStage){copy, run->band * pieces_in_row(run), grain, is_large(run), progress};
}

bool mg_reaction_next(void *kernel, MgStage *stage) {
  MgReaction *run = kernel;
  if (run->phase == MG_REACTION_NEW) {
    if (!allocate(run)) return false;
    run->phase = MG_REACTION_STEPPING;
    *stage = copying_stage(run, pack_pieces, 0);
  } else if (run->phase == MG_REACTION_OWES_GAPS) {
    run->phase = MG_REACTION_STEPPING;
    *stage = (MgStage){step_gaps, run->strips, 1, true, progress_of(run)};
  } else if (run->next_step < run->steps) {
    *stage = run->strips > 0 ? strips_stage(run) : rows_stage(run);
  } else if (run->phase == MG_REACTION_STEPPING) {
    run->phase = MG_REACTION_DONE;
    *stage = copying_stage(run, unpack_pieces, 1);
  }
  return true;
}

void mg_reaction_release(void *kernel) {
  MgReaction *run = kernel;
  mg_free(run->cells);
  mg_free(run->drains);
  mg_grid_release(&run->u);
  mg_grid_release(&run->v);
}
