#include "core/body/cover.h"

#include <string.h>

/* The work of one item, in texels, and how many of them setting up a triangle is worth. */
enum { BRIEF_WORK = 16384, TRIANGLE_WORK = 32 };

/* Texels, with both ends included. It is empty when `last` is below `first`. */
typedef struct {
  int first, last;
} Span;

static Span span_of(const MgCover *cover, size_t triangle, int axis) {
  float side = (float)cover->owners->width, low = INFINITY, high = -INFINITY;
  for (int corner = 0; corner < 3; corner++) {
    float place = cover->mesh->uvs[cover->mesh->triangles[triangle][corner]][axis] * side - 0.5F;
    low = mg_minf(place, low);
    high = mg_maxf(place, high);
  }
  return (Span){(int)mg_clampf(ceilf(low), 0, side), (int)mg_clampf(floorf(high), -1, side - 1)};
}

static void claim_row(float *restrict owners, MgPlane plane, Span across, int y, float owner) {
  for (int left = across.first - across.first % MG_TEXEL_LANES; left <= across.last; left += MG_TEXEL_LANES) {
    float *lanes = owners + left;
    for (int lane = 0; lane < MG_TEXEL_LANES; lane++) {
      int x = left + lane;
      float second = mg_plane_weight(&plane, 0, x, y), third = mg_plane_weight(&plane, 1, x, y);
      int is_inside = (x >= across.first) & (x <= across.last) & (second >= 0) & (third >= 0) & (second + third <= 1);
      /* Later triangles have greater numbers, so this overwrites without a branch. */
      lanes[lane] = mg_maxf(is_inside ? owner : 0, lanes[lane]);
    }
  }
}

/* A chart too small to hold the centre of any texel still gets one. */
static void claim_corner(MgCover *cover, size_t triangle) {
  int side = cover->owners->width;
  const float *uv = cover->mesh->uvs[cover->mesh->triangles[triangle][0]];
  size_t x = (size_t)mg_clampf(uv[0] * (float)side, 0, (float)side - 1);
  size_t y = (size_t)mg_clampf(uv[1] * (float)side, 0, (float)side - 1);
  float *owner = &cover->owners->values[y * side + x];
  if (*owner == 0) *owner = (float)(triangle + 1);
}

/* Triangles may be of any size, so an item here is a fixed amount of work. */
static void rasterize(void *kernel, size_t first, size_t end) {
  (void)first, (void)end;
  MgCover *cover = kernel;
  int side = cover->owners->width, work = 0;
  while (work < BRIEF_WORK && cover->triangle < cover->mesh->triangle_count) {
    MgPlane plane = mg_plane_of(cover->mesh, cover->triangle, side);
    Span across = span_of(cover, cover->triangle, 0), down = span_of(cover, cover->triangle, 1);
    for (int y = down.first + cover->row; y <= down.last; y++) {
      if (work >= BRIEF_WORK) return;
      claim_row(cover->owners->values + (size_t)y * side, plane, across, y, (float)(cover->triangle + 1));
      work += across.last - across.first + MG_TEXEL_LANES;
      cover->row++;
    }
    claim_corner(cover, cover->triangle++);
    work += TRIANGLE_WORK;
    cover->row = 0;
  }
}

static void mark_owned(void *kernel, size_t first, size_t end) {
  MgCover *cover = kernel;
  const float *owners = cover->owners->values;
  uint8_t *rings = cover->rings;
  for (size_t texel = first; texel < end; texel++) rings[texel] = owners[texel] > 0;
}

static void spread(const MgCover *cover, size_t from, size_t to) {
  if (cover->rings[to]) return;
  cover->owners->values[to] = cover->owners->values[from];
  cover->rings[to] = cover->rings[from] + 1;
}

/* Adds one ring, by spreading the last. */
static void widen(void *kernel, size_t first, size_t end) {
  const MgCover *cover = kernel;
  size_t side = (size_t)cover->owners->width;
  for (size_t y = first; y < end; y++) {
    const uint8_t *row = cover->rings + y * side;
    for (size_t x = 0; x < side; x++) {
      if (row[x] != cover->ring) {
        const uint8_t *found = memchr(row + x, cover->ring, side - x);
        if (!found) break;
        x = (size_t)(found - row);
      }
      size_t texel = y * side + x;
      if (x > 0) spread(cover, texel, texel - 1);
      if (x + 1 < side) spread(cover, texel, texel + 1);
      if (y > 0) spread(cover, texel, texel - side);
      if (y + 1 < side) spread(cover, texel, texel + side);
    }
  }
}

bool mg_cover_next(void *kernel, MgStage *stage) {
  MgCover *cover = kernel;
  size_t side = (size_t)cover->owners->width, triangles = cover->mesh->triangle_count;
  if (cover->triangle < triangles) {
    *stage = (MgStage){rasterize, 1, 1, false, 0.5F * (float)cover->triangle / (float)triangles};
  } else if (!cover->rings) {
    cover->rings = mg_alloc(cover->mesh->heap, side, side);
    *stage = (MgStage){mark_owned, side * side, BRIEF_WORK, false, 0.5F};
    return cover->rings != NULL;
  } else if (cover->ring++ < cover->gutter) {
    float progress = 0.5F + 0.5F * (float)cover->ring / (float)cover->gutter;
    *stage = (MgStage){widen, side, BRIEF_WORK / side, false, progress};
  }
  return true;
}

void mg_cover_release(void *kernel) { mg_free(((MgCover *)kernel)->rings); }
