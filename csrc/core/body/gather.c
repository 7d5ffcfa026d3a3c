#include "core/body/gather.h"

#include <string.h>

enum { SORT_TRIANGLES, FIND_RUNS, INTERPOLATE };

/* Texels are listed down narrow strips, so that neighbours in the list lie close together on the mesh. */
enum { STRIP_WIDTH = 16 };

enum { RUNS_AT_ONCE = 256, ROWS_AHEAD = 8 };

static void sort_triangles(void *kernel, size_t first, size_t end) {
  MgGather *gather = kernel;
  const float *marks = gather->marks;
  for (size_t triangle = first; triangle < end; triangle++) {
    const uint32_t *corners = gather->mesh->triangles[triangle];
    bool is_marked = marks[corners[0]] > 0 || marks[corners[1]] > 0 || marks[corners[2]] > 0;
    gather->is_taken[triangle + 1] = is_marked == gather->marked;
    gather->planes[triangle] = mg_plane_of(gather->mesh, triangle, gather->owners->width);
  }
}

/* Triangles change every few texels, too often for a branch. So each texel is written as the start of a run, and the
 * next overwrites it unless it was one. */
static void find_runs_in_row(MgGather *gather, int left, int right, int y) {
  const float *owners = gather->owners->values + (size_t)y * (size_t)gather->owners->width;
  const bool *is_taken = gather->is_taken;
  MgTexelRun *run = gather->runs + gather->run_count;
  float beyond = (float)gather->mesh->triangle_count + 1;
  uint32_t count = (uint32_t)gather->count, previous = 0, lane = 0;
  for (int x = left; x < right; x++) {
    uint32_t owner = (uint32_t)mg_clampf(owners[x], MG_ZERO, beyond);
    lane = (lane + 1) * (owner == previous) % MG_TEXEL_LANES;
    previous = owner;
    *run = (MgTexelRun){(uint16_t)x, (uint16_t)y, owner - 1, count};
    run += is_taken[owner] & (lane == 0);
    count += is_taken[owner];
  }
  gather->run_count = (size_t)(run - gather->runs);
  gather->count = count;
}

static void find_runs(void *kernel, size_t first, size_t end) {
  MgGather *gather = kernel;
  int side = gather->owners->width;
  for (int left = (int)first * STRIP_WIDTH; left < (int)end * STRIP_WIDTH; left += STRIP_WIDTH) {
    int right = left + STRIP_WIDTH < side ? left + STRIP_WIDTH : side;
    for (int y = 0; y < side; y++) {
      /* The processor does not foresee a walk down a strip. */
      size_t ahead = (size_t)mg_min_int(y + ROWS_AHEAD, side - 1);
      __builtin_prefetch(gather->owners->values + ahead * (size_t)side + left);
      find_runs_in_row(gather, left, right, y);
    }
  }
}

/* Where the texels of a run lie in their triangle. */
typedef struct {
  float second[MG_TEXEL_LANES], third[MG_TEXEL_LANES]; /* the weights of those corners */
  uint32_t corners[3];
  uint32_t offset; /* in the batch */
} Place;

/* Consecutive runs. Each writes all its lanes to `values`, and the next overwrites those that were spare. */
typedef struct {
  size_t run_count;
  size_t start, count; /* in the list of texels */
  Place places[RUNS_AT_ONCE];
  float values[RUNS_AT_ONCE * MG_TEXEL_LANES];
} Batch;

/* Finds the barycentric weights of each run, and writes its texels' places in the texture to `values`. A texel in the
 * gutter extrapolates its triangle, though never by more than the triangle's own size. */
static void find_places(const MgGather *gather, const MgTexelRun *runs, Batch *restrict batch) {
  float least = -MG_ONE, most = 2 * MG_ONE;
  for (size_t i = 0; i < batch->run_count; i++) {
    MgPlane plane = gather->planes[runs[i].triangle];
    Place *place = &batch->places[i];
    memcpy(place->corners, gather->mesh->triangles[runs[i].triangle], sizeof place->corners);
    place->offset = runs[i].start - (uint32_t)batch->start;
    int x = runs[i].x, y = runs[i].y;
    float targets[MG_TEXEL_LANES];
    for (int lane = 0; lane < MG_TEXEL_LANES; lane++) {
      place->second[lane] = mg_clampf(mg_plane_weight(&plane, 0, x + lane, y), least, most);
      place->third[lane] = mg_clampf(mg_plane_weight(&plane, 1, x + lane, y), least, most);
      targets[lane] = (float)(y * gather->owners->width + x + lane);
    }
    memcpy(batch->values + place->offset, targets, sizeof targets);
  }
}

static void interpolate_column(const float *by_vertex, Batch *restrict batch) {
  for (size_t i = 0; i < batch->run_count; i++) {
    const Place *place = &batch->places[i];
    float base = by_vertex[place->corners[0]];
    float to_second = by_vertex[place->corners[1]] - base, to_third = by_vertex[place->corners[2]] - base;
    float values[MG_TEXEL_LANES];
    for (int lane = 0; lane < MG_TEXEL_LANES; lane++) {
      values[lane] = base + (to_second * place->second[lane] + to_third * place->third[lane]);
    }
    memcpy(batch->values + place->offset, values, sizeof values);
  }
}

static void store(const Batch *batch, MgGrid *column) {
  memcpy(column->values + batch->start, batch->values, batch->count * sizeof *batch->values);
}

static void interpolate(void *kernel, size_t first, size_t end) {
  MgGather *gather = kernel;
  Batch batch;
  batch.run_count = end - first;
  batch.start = gather->runs[first].start;
  batch.count = (end < gather->run_count ? gather->runs[end].start : gather->count) - batch.start;
  find_places(gather, gather->runs + first, &batch);
  store(&batch, &gather->targets);
  for (size_t column = 0; column < gather->column_count; column++) {
    interpolate_column(gather->by_vertex[column], &batch);
    store(&batch, &gather->by_texel[column]);
  }
}

/* The columns are left unfilled, so that their pages are first touched inside a stage, which can be sliced. */
static bool allocate_column(MgGather *gather, MgGrid *column) {
  *column = (MgGrid){(int)gather->count, 1, mg_alloc(gather->mesh->heap, gather->count, sizeof(float))};
  return column->values != NULL;
}

bool mg_gather_next(void *kernel, MgStage *stage) {
  MgGather *gather = kernel;
  MgHeap *heap = gather->mesh->heap;
  size_t side = (size_t)gather->owners->width, triangles = gather->mesh->triangle_count;
  switch (gather->stage++) {
    case SORT_TRIANGLES:
      *stage = (MgStage){sort_triangles, triangles, 4096, false, 0.05F};
      gather->is_taken = mg_alloc_zeroed(heap, triangles + 2, sizeof *gather->is_taken);
      gather->planes = mg_alloc(heap, triangles, sizeof *gather->planes);
      return gather->is_taken && gather->planes;
    case FIND_RUNS:
      *stage = (MgStage){find_runs, (side + STRIP_WIDTH - 1) / STRIP_WIDTH, 1, false, 0.3F};
      gather->runs = mg_alloc(heap, side * side, sizeof *gather->runs);
      return gather->runs != NULL;
    case INTERPOLATE:
      *stage = (MgStage){interpolate, gather->run_count, RUNS_AT_ONCE, true, 1};
      for (size_t i = 0; i < gather->column_count; i++) {
        if (!allocate_column(gather, &gather->by_texel[i])) return false;
      }
      return allocate_column(gather, &gather->targets);
    default: return true;
  }
}

void mg_gather_release(void *kernel) {
  MgGather *gather = kernel;
  mg_free(gather->is_taken);
  mg_free(gather->planes);
  mg_free(gather->runs);
  mg_grid_release(&gather->targets);
  for (size_t i = 0; i < gather->column_count; i++) mg_grid_release(&gather->by_texel[i]);
}
