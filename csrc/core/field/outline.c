/* Finds where the outline passes between neighbouring pixels, to a fraction of a pixel, and spreads the distance from
 * each such piece of it over the cells within reach. */
#include "core/field/outline.h"

/* From -0.5 outside to 0.5 inside. */
static float cover_at(const MgImage *image, int x, int y) {
  size_t index = (size_t)mg_wrap(y, image->height) * (size_t)image->width + (size_t)mg_wrap(x, image->width);
  const uint8_t *pixel = image->pixels + 4 * index;
  return (float)((pixel[0] + pixel[1] + pixel[2]) * pixel[3]) / (3 * 255 * 255) - 0.5F;
}

static void clear_rows(void *kernel, size_t first, size_t end) {
  const MgOutline *run = kernel;
  float *values = run->result.values;
  for (size_t i = first * (size_t)run->width; i < end * (size_t)run->width; i++) {
    values[i] = (float)(run->reach * run->reach);
  }
}

/* A short piece of the outline, in the cells of the result. */
typedef struct {
  float x, y;               /* its middle */
  float normal_x, normal_y; /* of unit length */
  float half_length;
} Piece;

/* Until the last stage the result holds squared distances. */
static void spread_piece(const MgOutline *run, Piece piece) {
  for (int row = (int)piece.y - run->reach; row <= (int)piece.y + run->reach; row++) {
    float *squares = mg_grid_row(&run->result, (size_t)mg_wrap(row, run->height));
    for (int column = (int)piece.x - run->reach; column <= (int)piece.x + run->reach; column++) {
      float dx = (float)column - piece.x, dy = (float)row - piece.y;
      float off = dx * piece.normal_x + dy * piece.normal_y;
      float past = mg_maxf(fabsf(dx * piece.normal_y - dy * piece.normal_x) - piece.half_length, 0);
      float *square = &squares[mg_wrap(column, run->width)];
      *square = mg_minf(*square, off * off + past * past);
    }
  }
}

/* Spreads the piece that passes between a pixel and its neighbour a step east or south, if one does. */
static void spread_crossing(MgOutline *run, int x, int y, int east, int south) {
  const MgImage *image = run->image;
  float here = cover_at(image, x, y), there = cover_at(image, x + east, y + south);
  if ((here > 0) == (there > 0) || ++run->pieces > MG_MOST_OUTLINE_PIECES) return;
  float share = here / (here - there), along = there - here;
  float aside = mg_mixf(cover_at(image, x + south, y + east) - cover_at(image, x - south, y - east),
                        cover_at(image, x + 1, y + 1) - cover_at(image, x + east - south, y + south - east), share) /
                2;
  float steepness = sqrtf(along * along + aside * aside), scale = (float)run->width / (float)image->width;
  Piece piece = {
      .x = ((float)x + share * (float)east + 0.5F) * scale - 0.5F,
      .y = ((float)y + share * (float)south + 0.5F) * (float)run->height / (float)image->height - 0.5F,
      .normal_x = (east ? along : aside) / steepness,
      .normal_y = (east ? aside : along) / steepness,
      .half_length = 0.55F * scale,
  };
  spread_piece(run, piece);
}

static void spread_pixels(void *kernel, size_t first, size_t end) {
  MgOutline *run = kernel;
  for (int pixel = (int)first; pixel < (int)end; pixel++) {
    spread_crossing(run, pixel % run->image->width, pixel / run->image->width, 1, 0);
    spread_crossing(run, pixel % run->image->width, pixel / run->image->width, 0, 1);
  }
}

static bool is_inside(const MgOutline *run, int column, int row) {
  const MgImage *image = run->image;
  float x = ((float)column + 0.5F) * (float)image->width / (float)run->width - 0.5F;
  float y = ((float)row + 0.5F) * (float)image->height / (float)run->height - 0.5F;
  int left = (int)floorf(x), top = (int)floorf(y);
  float upper = mg_mixf(cover_at(image, left, top), cover_at(image, left + 1, top), x - (float)left);
  float lower = mg_mixf(cover_at(image, left, top + 1), cover_at(image, left + 1, top + 1), x - (float)left);
  return mg_mixf(upper, lower, y - (float)top) > 0;
}

static void sign_rows(void *kernel, size_t first, size_t end) {
  const MgOutline *run = kernel;
  for (size_t y = first; y < end; y++) {
    float *row = mg_grid_row(&run->result, y);
    for (int x = 0; x < run->width; x++) row[x] = is_inside(run, x, (int)y) ? sqrtf(row[x]) : -sqrtf(row[x]);
  }
}

bool mg_outline_next(void *kernel, MgStage *stage) {
  MgOutline *run = kernel;
  size_t rows = (size_t)run->height, pixels = (size_t)run->image->width * (size_t)run->image->height;
  switch (run->stages_begun++) {
    case 0:
      *stage = (MgStage){clear_rows, rows, mg_grain_of((size_t)run->width), false, 0.05F};
      return mg_grid_reserve(&run->result, run->heap, run->width, run->height);
    case 1: *stage = (MgStage){spread_pixels, pixels, 128, false, 0.9F}; return true;
    case 2: *stage = (MgStage){sign_rows, rows, mg_grain_of(20 * (size_t)run->width), true, 1}; return true;
    default: return true;
  }
}

void mg_outline_release(void *kernel) { mg_grid_release(&((MgOutline *)kernel)->result); }
