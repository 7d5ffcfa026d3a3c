#include "core/body/drape.h"

#include <string.h>

#include "core/base/vector.h"

enum { LAST = MG_RELIEF_SIDE - 1, MIDDLE = LAST / 2 };
enum { SORT_VERTICES = 1, RECORD, CLOSE_SEAMS, SMOOTH };

/* How many points of the grid smoothing reaches each way, and the most that it adds, as a share of the radius. */
enum { SMOOTHING_REACH = 2 };
#define MOST_SMOOTHING 0.06F

/* UVs that jump by this many of their usual steps have crossed a seam. */
#define SEAM_STEPS 3.5F

static float dot(const float a[3], const float b[3]) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

static void to_window(const MgRelief *relief, const float direction[3], float turned[3]) {
  for (int axis = 0; axis < 3; axis++) turned[axis] = dot(direction, relief->axes[axis]);
}

/* Recording */

typedef struct {
  vec3 position, normal; /* in the window's frame and units */
  uint32_t vertex;
} Corner;

/* Unrolls one coordinate of a corner from round a centre that lies `wrap` behind the window, and at `middle` along that
 * coordinate. The projection is stereographic, which needs no trigonometry and stays near the length of the arc for a
 * quarter turn each way. */
static void unroll(float wrap, int axis, float middle, Corner *corner) {
  float x = corner->position[axis] - middle, z = corner->position[2] + wrap;
  float distance = mg_maxf(sqrtf(x * x + z * z), FLT_MIN), along = corner->normal[axis], outward = corner->normal[2];
  corner->position[axis] = middle + 2 * wrap * x / (distance + z + FLT_MIN);
  corner->position[2] = distance - wrap;
  corner->normal[axis] = (along * z - outward * x) / distance;
  corner->normal[2] = (along * x + outward * z) / distance;
}

/* The inverse of unroll, for a point. */
static void roll(float wrap, int axis, float middle, float point[3]) {
  float tangent = (point[axis] - middle) / (2 * wrap), reach = (point[2] + wrap) / (1 + tangent * tangent);
  point[axis] = middle + reach * 2 * tangent;
  point[2] = reach * (1 - tangent * tangent) - wrap;
}

/* The height of a smooth surface through the corners, by Phong tessellation (Boubekeur and Alexa, 2008). */
static float rounded_height(Corner corners[3], const float weights[3]) {
  vec3 flat = {0};
  for (int i = 0; i < 3; i++) glm_vec3_muladds(corners[i].position, weights[i], flat);
  float bulge = 0, facing = 0;
  for (int i = 0; i < 3; i++) {
    vec3 offset;
    glm_vec3_sub(corners[i].position, flat, offset);
    bulge += weights[i] * dot(offset, corners[i].normal) / 2;
    facing += weights[i] * corners[i].normal[2];
  }
  return flat[2] + mg_maxf(bulge, 0) / mg_maxf(facing, 0.3F);
}

static float side_of(const float *from, const float *to, float x, float y) {
  return (to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0]);
}

static void record_skin(const MgMesh *mesh, const Corner corners[3], const float weights[3], float *point) {
  memset(point + MG_RELIEF_UV, 0, (MG_RELIEF_CHANNELS - MG_RELIEF_UV) * sizeof *point);
  for (int i = 0; i < 3; i++) {
    glm_vec2_muladds(mesh->uvs[corners[i].vertex], weights[i], point + MG_RELIEF_UV);
    glm_vec3_muladds(mesh->normals[corners[i].vertex], weights[i], point + MG_RELIEF_NORMAL);
  }
}

static float uv_area(const MgMesh *mesh, const Corner corners[3]) {
  const float *third = mesh->uvs[corners[2].vertex];
  return side_of(mesh->uvs[corners[0].vertex], mesh->uvs[corners[1].vertex], third[0], third[1]);
}

static void record_triangle(MgRelief *relief, Corner corners[3]) {
  float *a = corners[0].position, *b = corners[1].position, *c = corners[2].position;
  float area = side_of(a, b, c[0], c[1]), spacing = 2 * relief->radius / LAST;
  if (fabsf(area) < 1e-12F) return;
  float per_area = 1 / area;
  int first[2], last[2];
  for (int axis = 0; axis < 2; axis++) {
    float low = mg_minf(a[axis], mg_minf(b[axis], c[axis])), high = mg_maxf(a[axis], mg_maxf(b[axis], c[axis]));
    first[axis] = (int)mg_clampf(ceilf((low + relief->radius) / spacing), 0, MG_RELIEF_SIDE);
    last[axis] = (int)mg_clampf(floorf((high + relief->radius) / spacing), -1, LAST);
    if (relief->only_middle) {
      first[axis] = mg_max_int(first[axis], MIDDLE);
      last[axis] = mg_min_int(last[axis], MIDDLE + 1);
    }
  }
  for (int row = first[1]; row <= last[1]; row++) {
    for (int column = first[0]; column <= last[0]; column++) {
      float x = (float)column * spacing - relief->radius, y = (float)row * spacing - relief->radius;
      float weights[3] = {side_of(b, c, x, y) * per_area, side_of(c, a, x, y) * per_area,
                          side_of(a, b, x, y) * per_area};
      if (glm_vec3_min(weights) < -1e-3F) continue;
      float height = rounded_height(corners, weights), *point = relief->grid[row][column];
      if (!(height > point[MG_RELIEF_HEIGHT])) continue;
      point[MG_RELIEF_HEIGHT] = height;
      if (!relief->with_skin) continue;
      record_skin(relief->mesh, corners, weights, point);
      if (row == MIDDLE && column == MIDDLE) {
        relief->uv_step = spacing * sqrtf(fabsf(uv_area(relief->mesh, corners) * per_area));
      }
    }
  }
}

/* Most of a mesh is far from the window. With these bits, one test rules a triangle out. */
static void sort_vertices(void *kernel, size_t first, size_t end) {
  MgRelief *relief = kernel;
  const float *low = relief->low, *high = relief->high;
  for (size_t vertex = first; vertex < end; vertex++) {
    const float *at = relief->mesh->positions[vertex];
    int below = (at[0] < low[0]) + 2 * (at[1] < low[1]) + 4 * (at[2] < low[2]);
    int above = (at[0] > high[0]) + 2 * (at[1] > high[1]) + 4 * (at[2] > high[2]);
    relief->sides[vertex] = (uint8_t)(below + 8 * above);
  }
}

/* Whether all three corners are beyond one side of the window, or any is behind a bent window's axis. */
static bool is_outside(const MgRelief *relief, const Corner corners[3]) {
  for (int axis = 0; axis < 3; axis++) {
    float a = corners[0].position[axis], b = corners[1].position[axis], c = corners[2].position[axis];
    float low = mg_minf(a, mg_minf(b, c)), high = mg_maxf(a, mg_maxf(b, c));
    if (high < -relief->radius) return true;
    if (axis < 2 ? low > relief->radius : relief->wrap > 0 && low < -relief->wrap) return true;
  }
  return false;
}

static void record(void *kernel, size_t first, size_t end) {
  MgRelief *relief = kernel;
  const MgMesh *mesh = relief->mesh;
  for (size_t triangle = first; triangle < end; triangle++) {
    const uint32_t *vertices = mesh->triangles[triangle];
    if (relief->sides[vertices[0]] & relief->sides[vertices[1]] & relief->sides[vertices[2]]) continue;
    Corner corners[3];
    for (int i = 0; i < 3; i++) {
      vec3 offset;
      glm_vec3_sub(mesh->positions[vertices[i]], relief->origin, offset);
      glm_vec3_scale(offset, 1 / relief->scale, offset);
      to_window(relief, offset, corners[i].position);
      corners[i].vertex = vertices[i];
    }
    if (is_outside(relief, corners)) continue;
    for (int i = 0; i < 3; i++) {
      to_window(relief, mesh->normals[vertices[i]], corners[i].normal);
      if (relief->wrap == 0) continue;
      unroll(relief->wrap, 0, 0, &corners[i]);
      if (corners[i].position[1] < relief->wrap_foot) unroll(relief->wrap, 1, relief->wrap_foot, &corners[i]);
    }
    if (corners[0].normal[2] + corners[1].normal[2] + corners[2].normal[2] > 0) record_triangle(relief, corners);
  }
}

static void continue_uvs(const MgRelief *relief, float *inner, float *outer) {
  if (glm_vec2_distance(inner + MG_RELIEF_UV, outer + MG_RELIEF_UV) > SEAM_STEPS * relief->uv_step) {
    glm_vec2_copy(inner + MG_RELIEF_UV, outer + MG_RELIEF_UV);
  }
}

/* A triangle that took its UVs from two charts would show all that lies between them in the texture. So beyond a
 * seam, the grid repeats the last UVs of the chart at its middle. */
static void close_seams(void *kernel, size_t first, size_t end) {
  (void)first, (void)end;
  MgRelief *relief = kernel;
  for (int way = -1; way <= 1; way += 2) {
    for (int row = MIDDLE + way; row >= 0 && row <= LAST; row += way) {
      continue_uvs(relief, relief->grid[row - way][MIDDLE], relief->grid[row][MIDDLE]);
    }
  }
  for (int row = 0; row <= LAST; row++) {
    for (int way = -1; way <= 1; way += 2) {
      for (int column = MIDDLE + way; column >= 0 && column <= LAST; column += way) {
        continue_uvs(relief, relief->grid[row][column - way], relief->grid[row][column]);
      }
    }
  }
}

typedef float Heights[MG_RELIEF_SIDE][MG_RELIEF_SIDE];

/* Replaces each value by the mean of those near it, or by their largest. The reach shrinks at the edges, so that a
 * slope stays as it is. */
static void filter(Heights values, bool largest) {
  for (int pass = 0; pass < 2; pass++) {
    Heights turned;
    for (int row = 0; row <= LAST; row++) {
      for (int column = 0; column <= LAST; column++) {
        int reach = mg_min_int(SMOOTHING_REACH, mg_min_int(column, LAST - column));
        float sum = 0, most = -INFINITY;
        for (int near = column - reach; near <= column + reach; near++) {
          sum += values[row][near];
          most = mg_maxf(values[row][near], most);
        }
        turned[column][row] = largest ? most : sum / (float)(2 * reach + 1);
      }
    }
    memcpy(values, turned, sizeof turned);
  }
}

/* Blurs the heights, and raises the blur by the most that the surface stands above it nearby. An evenly curved
 * surface comes out as it went in. */
static void smooth_heights(void *kernel, size_t first, size_t end) {
  (void)first, (void)end;
  MgRelief *relief = kernel;
  Heights blurred, excess;
  for (int row = 0; row <= LAST; row++) {
    for (int column = 0; column <= LAST; column++) blurred[row][column] = relief->grid[row][column][MG_RELIEF_HEIGHT];
  }
  memcpy(excess, blurred, sizeof excess);
  filter(blurred, false);
  for (int row = 0; row <= LAST; row++) {
    for (int column = 0; column <= LAST; column++) {
      excess[row][column] = mg_minf(excess[row][column] - blurred[row][column], MOST_SMOOTHING * relief->radius);
    }
  }
  filter(excess, true);
  filter(excess, false);
  for (int row = 0; row <= LAST; row++) {
    for (int column = 0; column <= LAST; column++) {
      float *height = &relief->grid[row][column][MG_RELIEF_HEIGHT];
      *height = mg_maxf(blurred[row][column] + excess[row][column], *height);
    }
  }
}

static bool begin_recording(MgRelief *relief) {
  relief->sides = mg_alloc(relief->mesh->heap, relief->mesh->vertex_count, sizeof *relief->sides);
  relief->grid = mg_alloc_zeroed(relief->mesh->heap, MG_RELIEF_SIDE, sizeof *relief->grid);
  if (!relief->sides || !relief->grid) return false;
  float breadth = relief->only_middle ? 2.0F / LAST : 1; /* in radii */
  for (int axis = 0; axis < 3; axis++) {
    float spread =
        breadth * (fabsf(relief->axes[0][axis]) + fabsf(relief->axes[1][axis])) + fabsf(relief->axes[2][axis]);
    relief->low[axis] = relief->origin[axis] - spread * relief->radius * relief->scale;
    relief->high[axis] = relief->origin[axis] + spread * relief->radius * relief->scale;
  }
  for (int row = 0; row <= LAST; row++) {
    for (int column = 0; column <= LAST; column++) relief->grid[row][column][MG_RELIEF_HEIGHT] = -relief->radius;
  }
  return true;
}

bool mg_relief_next(void *kernel, MgStage *stage) {
  MgRelief *relief = kernel;
  relief->stage++;
  if (relief->stage == SORT_VERTICES) {
    *stage = (MgStage){sort_vertices, relief->mesh->vertex_count, 16384, false, 0.1F};
    return begin_recording(relief);
  }
  if (relief->stage == RECORD) {
    *stage = (MgStage){record, relief->mesh->triangle_count, 1024, false, 0.95F};
  } else if (relief->stage == CLOSE_SEAMS) {
    *stage = (MgStage){close_seams, relief->with_skin ? 1 : 0, 1, false, 1};
  } else if (relief->stage == SMOOTH && relief->smooth) {
    *stage = (MgStage){smooth_heights, 1, 1, false, 1};
  }
  return true;
}

void mg_relief_release(void *kernel) {
  MgRelief *relief = kernel;
  mg_free(relief->sides);
  mg_free(relief->grid);
}

/* Draping */

static float sample(const MgRelief *relief, int channel, float x, float y) {
  float per_spacing = LAST / (2 * relief->radius);
  float across = mg_clampf((x + relief->radius) * per_spacing, 0, LAST - 1e-3F);
  float up = mg_clampf((y + relief->radius) * per_spacing, 0, LAST - 1e-3F);
  int column = (int)across, row = (int)up;
  across -= (float)column;
  float below = mg_mixf(relief->grid[row][column][channel], relief->grid[row][column + 1][channel], across);
  float above = mg_mixf(relief->grid[row + 1][column][channel], relief->grid[row + 1][column + 1][channel], across);
  return mg_mixf(below, above, up - (float)row);
}

static void lay(const MgRelief *relief, const MgLaying *laying, const float flat[3], float position[3]) {
  float x = flat[0] * laying->scale[0], y = flat[1] * laying->scale[1] + x * laying->shear;
  float ground = laying->rigid ? sample(relief, MG_RELIEF_HEIGHT, 0, 0) : sample(relief, MG_RELIEF_HEIGHT, x, y);
  vec3 point = {x, y, flat[2] * laying->scale[2] + ground};
  if (relief->wrap > 0) {
    if (y < relief->wrap_foot) roll(relief->wrap, 1, relief->wrap_foot, point);
    roll(relief->wrap, 0, 0, point);
  }
  for (int axis = 0; axis < 3; axis++) {
    float offset =
        point[0] * relief->axes[0][axis] + point[1] * relief->axes[1][axis] + point[2] * relief->axes[2][axis];
    position[axis] = relief->origin[axis] + offset * relief->scale;
  }
}

static void take_skin(const MgRelief *relief, const MgLaying *laying, const float place[2], float uv[2],
                      float normal[3]) {
  float x = place[0] * laying->scale[0], y = place[1] * laying->scale[1] + x * laying->shear;
  for (int axis = 0; axis < 2; axis++) uv[axis] = sample(relief, MG_RELIEF_UV + axis, x, y);
  for (int axis = 0; axis < 3; axis++) normal[axis] = sample(relief, MG_RELIEF_NORMAL + axis, x, y);
}

static void face_normal(const MgMesh *mesh, const uint32_t triangle[3], float normal[3]) {
  vec3 first_edge, second_edge;
  glm_vec3_sub(mesh->positions[triangle[1]], mesh->positions[triangle[0]], first_edge);
  glm_vec3_sub(mesh->positions[triangle[2]], mesh->positions[triangle[0]], second_edge);
  glm_vec3_cross(first_edge, second_edge, normal);
}

static void append_triangles(MgMesh *mesh, const MgRelief *relief, const MgMesh *patch, const MgLaying *laying,
                             size_t base) {
  vec3 axes[3], outward;
  memcpy(axes, relief->axes, sizeof axes);
  glm_vec3_cross(axes[0], axes[1], outward);
  bool mirrored = dot(outward, axes[2]) * laying->scale[0] < 0;
  uint32_t(*triangles)[3] = mesh->triangles + mesh->triangle_count - patch->triangle_count;
  for (size_t i = 0; i < patch->triangle_count; i++) {
    for (int corner = 0; corner < 3; corner++) {
      triangles[i][mirrored ? 2 - corner : corner] = (uint32_t)base + patch->triangles[i][corner];
    }
    if (laying->of_skin) continue;
    vec3 normal;
    face_normal(mesh, triangles[i], normal);
    for (int corner = 0; corner < 3; corner++) glm_vec3_muladds(normal, 1, mesh->normals[triangles[i][corner]]);
  }
  for (size_t i = base; i < mesh->vertex_count; i++) {
    float length = glm_vec3_norm(mesh->normals[i]);
    glm_vec3_divs(length > 0 ? mesh->normals[i] : axes[2], length > 0 ? length : 1, mesh->normals[i]);
  }
}

static void morph_vertex(MgMesh *mesh, const MgRelief *relief, const MgMesh *patch, const MgLaying *laying, size_t i,
                         size_t vertex) {
  vec3 poses[MG_MAX_TARGETS + 1];
  glm_vec3_copy(mesh->positions[vertex], poses[0]);
  for (size_t target = 0; target < patch->target_count; target++) {
    float *flat = patch->targets[target].positions[i];
    if (glm_vec3_eqv(flat, patch->positions[i])) {
      glm_vec3_copy(poses[0], poses[target + 1]);
    } else {
      lay(relief, laying, flat, poses[target + 1]);
    }
  }
  for (const MgMorph *morph = laying->morphs; morph < laying->morphs + laying->morph_count; morph++) {
    glm_vec3_sub(poses[morph->to], poses[morph->from], mesh->targets[morph->slot].positions[vertex]);
  }
}

bool mg_drape(MgMesh *mesh, const MgRelief *relief, const MgMesh *patch, const MgLaying *laying) {
  size_t base = mesh->vertex_count;
  if (!mg_mesh_extend(mesh, patch->vertex_count, patch->triangle_count)) return false;
  for (size_t i = 0; i < patch->vertex_count; i++) {
    size_t vertex = base + i;
    lay(relief, laying, patch->positions[i], mesh->positions[vertex]);
    glm_vec2_copy(patch->uvs[i], mesh->uvs[vertex]);
    if (laying->uv_mirror > 0) mesh->uvs[vertex][0] = 2 * laying->uv_mirror - patch->uvs[i][0];
    if (laying->of_skin) take_skin(relief, laying, patch->uvs[i], mesh->uvs[vertex], mesh->normals[vertex]);
    mesh->joints[vertex][0] = laying->joint;
    mesh->weights[vertex][0] = 1;
    morph_vertex(mesh, relief, patch, laying, i, vertex);
  }
  append_triangles(mesh, relief, patch, laying, base);
  return true;
}
