#include "core/field/scatter.h"

#include "core/base/random.h"

static bool is_clear(const MgPacking *run, MgDisc disc) {
  for (size_t i = 0; i < run->count; i++) {
    MgDisc other = run->discs[i];
    float dx = fabsf(disc.x - other.x), dy = fabsf(disc.y - other.y), least = disc.radius + other.radius + run->gap;
    dx = mg_minf(dx, run->size - dx);
    dy = mg_minf(dy, run->size - dy);
    if (dx * dx + dy * dy <= least * least) return false;
  }
  return true;
}

static void throw_discs(void *kernel, size_t first, size_t end) {
  MgPacking *run = kernel;
  for (size_t attempt = first; attempt < end && run->count < MG_MAX_DISCS; attempt++) {
    MgDisc disc;
    disc.x = run->size * (float)mg_next_unit(&run->stream);
    disc.y = run->size * (float)mg_next_unit(&run->stream);
    disc.radius = mg_mixf(run->largest, run->smallest, (float)attempt / (float)run->tries);
    if (is_clear(run, disc)) run->discs[run->count++] = disc;
  }
}

bool mg_packing_next(void *kernel, MgStage *stage) {
  MgPacking *run = kernel;
  if (run->discs) return true;
  run->discs = mg_alloc(run->heap, MG_MAX_DISCS, sizeof *run->discs);
  *stage = (MgStage){throw_discs, run->tries, 64, false, 1};
  return run->discs != NULL;
}

void mg_packing_release(void *kernel) { mg_free(((MgPacking *)kernel)->discs); }

typedef struct MgPlacedDisc {
  MgDisc disc;
  float sine, cosine;
} Placed;

static void place_discs(void *kernel, size_t first, size_t end) {
  const MgStamping *run = kernel;
  for (size_t i = first; i < end; i++) {
    const float *row = mg_grid_row(run->discs, i);
    double sine, cosine;
    mg_sincos_degrees(run->turn + run->spread * (2 * mg_key_unit(mg_key_at(run->key, i)) - 1), &sine, &cosine);
    float size = run->size;
    MgDisc disc = {mg_clampf(row[0], 0, size), mg_clampf(row[1], 0, size), mg_clampf(row[2], 0.01F, size)};
    run->placed[i] = (Placed){disc, (float)sine, (float)cosine};
  }
}

/* Bilinear within the shape's square, and falling away outside it. The offsets are from the square's centre. */
static float shape_distance(const MgGrid *shape, float offset_x, float offset_y) {
  float x = offset_x + (float)(shape->width - 1) / 2, y = offset_y + (float)(shape->height - 1) / 2;
  float inner_x = mg_clampf(x, 0, (float)shape->width - 1.001F),
        inner_y = mg_clampf(y, 0, (float)shape->height - 1.001F);
  int column = (int)inner_x, row = (int)inner_y;
  const float *top = mg_grid_row(shape, (size_t)row) + column, *bottom = top + shape->width;
  float across = inner_x - (float)column, down = inner_y - (float)row;
  float inner = mg_mixf(mg_mixf(top[0], top[1], across), mg_mixf(bottom[0], bottom[1], across), down);
  return inner - mg_maxf(fabsf(x - inner_x), fabsf(y - inner_y));
}

static float distance_inside(const MgGrid *shape, const Placed *placed, float dx, float dy) {
  if (!shape) return placed->disc.radius - sqrtf(dx * dx + dy * dy);
  float zoom = (float)(shape->width > shape->height ? shape->width : shape->height) / (2 * placed->disc.radius);
  float x = dx * placed->cosine - dy * placed->sine, y = dx * placed->sine + dy * placed->cosine;
  return shape_distance(shape, x * zoom, y * zoom) / zoom;
}

static void stamp_span(const MgStamping *run, const Placed *placed, size_t y, float dy, float half_span) {
  float pitch = run->size / (float)run->samples;
  float *distance = mg_grid_row(&run->distance, y);
  float *to_x = mg_grid_row(&run->to_centre_x, y), *to_y = mg_grid_row(&run->to_centre_y, y);
  int last = (int)((placed->disc.x + half_span) / pitch);
  for (int i = (int)floorf((placed->disc.x - half_span) / pitch); i <= last; i++) {
    float dx = ((float)i + 0.5F) * pitch - placed->disc.x;
    float inside = distance_inside(run->shape, placed, dx, dy);
    int x = mg_wrap(i, run->samples);
    if (inside <= distance[x]) continue;
    distance[x] = inside;
    to_x[x] = -dx;
    to_y[x] = -dy;
    mg_grid_row(&run->owner, y)[x] = (float)(placed - run->placed + 1);
  }
}

static void stamp_rows(void *kernel, size_t first, size_t end) {
  const MgStamping *run = kernel;
  for (size_t y = first; y < end; y++) {
    for (int x = 0; x < run->samples; x++) {
      mg_grid_row(&run->distance, y)[x] = -run->reach;
      mg_grid_row(&run->to_centre_x, y)[x] = mg_grid_row(&run->to_centre_y, y)[x] = 0;
      mg_grid_row(&run->owner, y)[x] = 0;
    }
    float row_y = ((float)y + 0.5F) * run->size / (float)run->samples;
    for (int i = 0; i < run->discs->height; i++) {
      const Placed *placed = &run->placed[i];
      /* A shape may fill the corners of its square. */
      float extent = placed->disc.radius * (run->shape ? 1.42F : 1) + run->reach;
      float dy = mg_wrap_offset(row_y - placed->disc.y, run->size);
      if (fabsf(dy) < extent) stamp_span(run, placed, y, dy, mg_minf(sqrtf(extent * extent - dy * dy), run->size / 2));
    }
  }
}

static bool allocate(MgStamping *run) {
  run->placed = mg_alloc(run->heap, (size_t)run->discs->height, sizeof *run->placed);
  return run->placed && mg_grid_reserve(&run->distance, run->heap, run->samples, run->samples) &&
         mg_grid_reserve(&run->to_centre_x, run->heap, run->samples, run->samples) &&
         mg_grid_reserve(&run->to_centre_y, run->heap, run->samples, run->samples) &&
         mg_grid_reserve(&run->owner, run->heap, run->samples, run->samples);
}

bool mg_stamping_next(void *kernel, MgStage *stage) {
  MgStamping *run = kernel;
  size_t samples = (size_t)run->samples, discs = (size_t)run->discs->height;
  switch (run->stages_begun++) {
    case 0: *stage = (MgStage){place_discs, discs, 512, false, 0.05F}; return allocate(run);
    case 1: *stage = (MgStage){stamp_rows, samples, mg_grain_of(30 * samples + 4 * discs), true, 1}; return true;
    default: return true;
  }
}

void mg_stamping_release(void *kernel) {
  MgStamping *run = kernel;
  mg_free(run->placed);
  mg_grid_release(&run->distance);
  mg_grid_release(&run->to_centre_x);
  mg_grid_release(&run->to_centre_y);
  mg_grid_release(&run->owner);
}
