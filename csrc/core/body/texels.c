#include "core/body/texels.h"

#include <string.h>

#include "core/base/maths.h"

/* The weights of a triangle's second and third corners, as linear functions of a texel's column and row. */
typedef struct {
  float x, y; /* of the first corner */
  float per_x[2], per_y[2];
} Plane;

/* A triangle with no area in the texture gives all its weight to the first corner. */
static Plane plane_of(const MgMesh *mesh, size_t triangle, int side) {
  const uint32_t *corners = mesh->triangles[triangle];
  const float *a = mesh->uvs[corners[0]], *b = mesh->uvs[corners[1]], *c = mesh->uvs[corners[2]];
  float bx = b[0] - a[0], by = b[1] - a[1], cx = c[0] - a[0], cy = c[1] - a[1];
  float area = (bx * cy - by * cx) * (float)side;
  float per_area = fabsf(area) > 1e-12F ? 1 / area : 0;
  return (Plane){a[0] * (float)side - 0.5F,
                 a[1] * (float)side - 0.5F,
                 {cy * per_area, -by * per_area},
                 {-cx * per_area, bx * per_area}};
}

static float weight_at(const Plane *plane, int corner, int x, int y) {
  return ((float)x - plane->x) * plane->per_x[corner] + ((float)y - plane->y) * plane->per_y[corner];
}

/* Covering */

static void span_of(const MgCover *cover, size_t triangle, int axis, int *first, int *last) {
  float side = (float)cover->owners->width, low = INFINITY, high = -INFINITY;
  for (int corner = 0; corner < 3; corner++) {
    float place = cover->mesh->uvs[cover->mesh->triangles[triangle][corner]][axis] * side - 0.5F;
    low = mg_minf(place, low);
    high = mg_maxf(place, high);
  }
  *first = (int)mg_clampf(ceilf(low), 0, side);
  *last = (int)mg_clampf(floorf(high), -1, side - 1);
}

static void claim(MgCover *cover, size_t texel, size_t triangle) {
  cover->owners->values[texel] = (float)(triangle + 1);
  cover->rings[texel] = 1;
}

/* A chart too small to hold the centre of any texel still gets one. */
static void claim_corner(MgCover *cover, size_t triangle) {
  int side = cover->owners->width;
  const float *uv = cover->mesh->uvs[cover->mesh->triangles[triangle][0]];
  size_t x = (size_t)mg_clampf(uv[0] * (float)side, 0, (float)side - 1);
  size_t y = (size_t)mg_clampf(uv[1] * (float)side, 0, (float)side - 1);
  if (!cover->rings[y * side + x]) claim(cover, y * side + x, triangle);
}

/* Triangles may be of any size, so an item here is a fixed amount of work. */
static void rasterize(void *kernel, size_t first, size_t end) {
  (void)first, (void)end;
  MgCover *cover = kernel;
  int side = cover->owners->width;
  for (int budget = 16384; budget > 0 && cover->triangle < cover->mesh->triangle_count; budget -= 32) {
    Plane plane = plane_of(cover->mesh, cover->triangle, side);
    int left, right, top, bottom;
    span_of(cover, cover->triangle, 0, &left, &right);
    span_of(cover, cover->triangle, 1, &top, &bottom);
    for (int y = top + cover->row; y <= bottom; y++, cover->row++, budget -= right - left + 2) {
      if (budget <= 0) return;
      for (int x = left; x <= right; x++) {
        float second = weight_at(&plane, 0, x, y), third = weight_at(&plane, 1, x, y);
        if (second >= 0 && third >= 0 && second + third <= 1) claim(cover, (size_t)y * side + x, cover->triangle);
      }
    }
    claim_corner(cover, cover->triangle++);
    cover->row = 0;
  }
}

static void spread(MgCover *cover, size_t from, size_t to) {
  if (cover->rings[to]) return;
  cover->owners->values[to] = cover->owners->values[from];
  cover->rings[to] = cover->rings[from] + 1;
}

/* Each stage adds one ring, by spreading the last. */
static void widen(void *kernel, size_t first, size_t end) {
  MgCover *cover = kernel;
  size_t side = (size_t)cover->owners->width;
  for (size_t y = first; y < end; y++) {
    const uint8_t *row = cover->rings + y * side;
    for (size_t x = 0; x < side; x++) {
      if (row[x] != cover->stage) {
        const uint8_t *found = memchr(row + x, cover->stage, side - x);
        if (!found) break;
        x = (size_t)(found - row);
      }
      size_t texel = y * side + x;
      spread(cover, texel, texel - (x > 0));
      spread(cover, texel, texel + (x + 1 < side));
      spread(cover, texel, y > 0 ? texel - side : texel);
      spread(cover, texel, y + 1 < side ? texel + side : texel);
    }
  }
}

bool mg_cover_next(void *kernel, MgStage *stage) {
  MgCover *cover = kernel;
  size_t side = (size_t)cover->owners->width, triangles = cover->mesh->triangle_count;
  if (!cover->rings) cover->rings = mg_alloc_zeroed(cover->mesh->heap, side, side);
  if (cover->triangle < triangles) {
    *stage = (MgStage){rasterize, 1, 1, false, 0.5F * (float)cover->triangle / (float)triangles};
  } else if (cover->stage++ < cover->gutter) {
    *stage = (MgStage){widen, side, 16384 / side, false, 0.5F + 0.5F * (float)cover->stage / (float)cover->gutter};
  }
  return cover->rings != NULL;
}

void mg_cover_release(void *kernel) { mg_free(((MgCover *)kernel)->rings); }

/* Gathering */

static bool is_marked(const MgGather *gather, size_t triangle) {
  const uint32_t *corners = gather->mesh->triangles[triangle];
  return gather->marks[corners[0]] > 0 || gather->marks[corners[1]] > 0 || gather->marks[corners[2]] > 0;
}

static void choose_in_row(MgGather *gather, size_t first, size_t end) {
  float previous = 0;
  bool wanted = false;
  for (size_t texel = first; texel < end; texel++) {
    float owner = gather->owners->values[texel];
    if (owner != previous) {
      bool is_triangle = owner >= 1 && (double)owner <= (double)gather->mesh->triangle_count;
      wanted = is_triangle && is_marked(gather, (size_t)owner - 1) == gather->marked;
      previous = owner;
    }
    if (wanted) gather->chosen[gather->count++] = (uint32_t)texel;
  }
}

/* Texels are listed down narrow strips, so that neighbours in the list lie close together on the mesh. */
enum { STRIP_WIDTH = 16 };

static void choose(void *kernel, size_t first, size_t end) {
  MgGather *gather = kernel;
  size_t width = (size_t)gather->owners->width;
  for (size_t left = first * STRIP_WIDTH; left < end * STRIP_WIDTH; left += STRIP_WIDTH) {
    size_t right = left + STRIP_WIDTH < width ? left + STRIP_WIDTH : width;
    for (size_t y = 0; y < (size_t)gather->owners->height; y++)
      choose_in_row(gather, y * width + left, y * width + right);
  }
}

/* Where a texel lies in its triangle: the weights of the second and third corners. */
typedef struct {
  const uint32_t *corners;
  float second, third;
} Place;

/* The gutter continues its triangle's plane, though never by more than the triangle's own size. */
static Place place_of(const MgGather *gather, size_t index, size_t triangle, const Plane *plane) {
  int side = gather->owners->width, texel = (int)gather->chosen[index], y = texel / side, x = texel - y * side;
  return (Place){gather->mesh->triangles[triangle], mg_clampf(weight_at(plane, 0, x, y), -1, 2),
                 mg_clampf(weight_at(plane, 1, x, y), -1, 2)};
}

static void find_places(MgGather *gather, size_t first, size_t count, Place *places) {
  Plane plane = {0};
  float previous = 0;
  for (size_t i = 0; i < count; i++) {
    uint32_t texel = gather->chosen[first + i];
    float owner = gather->owners->values[texel];
    size_t triangle = (size_t)(int32_t)owner - 1;
    if (owner != previous) plane = plane_of(gather->mesh, triangle, gather->owners->width);
    previous = owner;
    places[i] = place_of(gather, first + i, triangle, &plane);
    gather->targets.values[first + i] = (float)texel;
  }
}

static void interpolate_column(const float *by_vertex, const Place *places, size_t count, float *restrict by_texel) {
  for (size_t i = 0; i < count; i++) {
    const uint32_t *corners = places[i].corners;
    float base = by_vertex[corners[0]];
    float change = (by_vertex[corners[1]] - base) * places[i].second + (by_vertex[corners[2]] - base) * places[i].third;
    by_texel[i] = base + change;
  }
}

/* One column is written at a time, since they all lie at the same place in their pages and would share cache sets. */
static void interpolate(void *kernel, size_t first, size_t end) {
  enum { AT_ONCE = 256 };
  MgGather *gather = kernel;
  for (size_t start = first; start < end; start += AT_ONCE) {
    Place places[AT_ONCE];
    size_t count = end - start < AT_ONCE ? end - start : AT_ONCE;
    find_places(gather, start, count, places);
    for (size_t column = 0; column < gather->column_count; column++) {
      interpolate_column(gather->by_vertex[column], places, count, gather->by_texel[column].values + start);
    }
  }
}

/* The columns are left unfilled, so that their pages are first touched inside a stage, which can be sliced. */
static bool allocate_column(MgGather *gather, MgGrid *column) {
  *column = (MgGrid){(int)gather->count, 1, mg_alloc(gather->mesh->heap, gather->count, sizeof(float))};
  return column->values != NULL;
}

bool mg_gather_next(void *kernel, MgStage *stage) {
  MgGather *gather = kernel;
  size_t texels = (size_t)gather->owners->width * (size_t)gather->owners->height;
  switch (gather->stage++) {
    case 0:
      gather->chosen = mg_alloc(gather->mesh->heap, texels, sizeof *gather->chosen);
      *stage = (MgStage){choose, ((size_t)gather->owners->width + STRIP_WIDTH - 1) / STRIP_WIDTH, 1, false, 0.2F};
      return gather->chosen != NULL;
    case 1:
      for (size_t i = 0; i < gather->column_count; i++) {
        if (!allocate_column(gather, &gather->by_texel[i])) return false;
      }
      *stage = (MgStage){interpolate, gather->count, 1024, true, 1};
      return allocate_column(gather, &gather->targets);
    default: return true;
  }
}

void mg_gather_release(void *kernel) {
  MgGather *gather = kernel;
  mg_free(gather->chosen);
  mg_grid_release(&gather->targets);
  for (size_t i = 0; i < gather->column_count; i++) mg_grid_release(&gather->by_texel[i]);
}
