#include "core/body/drape.h"

#include <string.h>

#include "core/base/vector.h"

enum { LAST = MG_RELIEF_SIDE - 1 };

static float dot(const float a[3], const float b[3]) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

static void to_window(const MgRelief *relief, const float direction[3], float turned[3]) {
  for (int axis = 0; axis < 3; axis++) turned[axis] = dot(direction, relief->axes[axis]);
}

/* Recording */

typedef struct {
  vec3 position, normal; /* in the window's frame and units */
} Corner;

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

static float side_of(const float from[3], const float to[3], float x, float y) {
  return (to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0]);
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
  }
  for (int row = first[1]; row <= last[1]; row++) {
    for (int column = first[0]; column <= last[0]; column++) {
      float x = (float)column * spacing - relief->radius, y = (float)row * spacing - relief->radius;
      float weights[3] = {side_of(b, c, x, y) * per_area, side_of(c, a, x, y) * per_area,
                          side_of(a, b, x, y) * per_area};
      if (glm_vec3_min(weights) < -1e-3F) continue;
      relief->heights[row][column] = mg_maxf(rounded_height(corners, weights), relief->heights[row][column]);
    }
  }
}

/* A quick test that rules out most of a mesh: whether all three corners are beyond one side of the window's box. */
static bool is_far(const MgRelief *relief, const uint32_t vertices[3]) {
  float(*positions)[3] = relief->mesh->positions;
  for (int axis = 2; axis >= 0; axis--) {
    float a = positions[vertices[0]][axis], b = positions[vertices[1]][axis], c = positions[vertices[2]][axis];
    if (mg_maxf(a, mg_maxf(b, c)) < relief->low[axis] || mg_minf(a, mg_minf(b, c)) > relief->high[axis]) return true;
  }
  return false;
}

static void record(void *kernel, size_t first, size_t end) {
  MgRelief *relief = kernel;
  const MgMesh *mesh = relief->mesh;
  for (size_t triangle = first; triangle < end; triangle++) {
    const uint32_t *vertices = mesh->triangles[triangle];
    if (is_far(relief, vertices)) continue;
    Corner corners[3];
    for (int i = 0; i < 3; i++) {
      vec3 offset;
      glm_vec3_sub(mesh->positions[vertices[i]], relief->origin, offset);
      glm_vec3_scale(offset, 1 / relief->scale, offset);
      to_window(relief, offset, corners[i].position);
      to_window(relief, mesh->normals[vertices[i]], corners[i].normal);
    }
    if (corners[0].normal[2] + corners[1].normal[2] + corners[2].normal[2] > 0) record_triangle(relief, corners);
  }
}

bool mg_relief_next(void *kernel, MgStage *stage) {
  MgRelief *relief = kernel;
  if (relief->started) return true;
  relief->started = true;
  for (int axis = 0; axis < 3; axis++) {
    float spread = fabsf(relief->axes[0][axis]) + fabsf(relief->axes[1][axis]) + fabsf(relief->axes[2][axis]);
    relief->low[axis] = relief->origin[axis] - spread * relief->radius * relief->scale;
    relief->high[axis] = relief->origin[axis] + spread * relief->radius * relief->scale;
  }
  for (int row = 0; row <= LAST; row++) {
    for (int column = 0; column <= LAST; column++) relief->heights[row][column] = -relief->radius;
  }
  *stage = (MgStage){record, relief->mesh->triangle_count, 2048, false, 1};
  return true;
}

/* Draping */

static float height_at(const MgRelief *relief, float x, float y) {
  float per_spacing = LAST / (2 * relief->radius);
  float across = mg_clampf((x + relief->radius) * per_spacing, 0, LAST - 1e-3F);
  float up = mg_clampf((y + relief->radius) * per_spacing, 0, LAST - 1e-3F);
  int column = (int)across, row = (int)up;
  const float *below = relief->heights[row] + column, *above = relief->heights[row + 1] + column;
  across -= (float)column;
  return mg_mixf(mg_mixf(below[0], below[1], across), mg_mixf(above[0], above[1], across), up - (float)row);
}

static void lay(const MgRelief *relief, const MgLaying *laying, const float flat[3], float position[3]) {
  float x = flat[0] * laying->scale[0], y = flat[1] * laying->scale[1] + x * laying->shear;
  float height = flat[2] * laying->scale[2] + height_at(relief, x, y);
  for (int axis = 0; axis < 3; axis++) {
    float offset = x * relief->axes[0][axis] + y * relief->axes[1][axis] + height * relief->axes[2][axis];
    position[axis] = relief->origin[axis] + offset * relief->scale;
  }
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
    vec3 normal;
    face_normal(mesh, triangles[i], normal);
    for (int corner = 0; corner < 3; corner++) glm_vec3_muladds(normal, 1, mesh->normals[triangles[i][corner]]);
  }
  for (size_t i = base; i < mesh->vertex_count; i++) {
    float length = glm_vec3_norm(mesh->normals[i]);
    glm_vec3_divs(length > 0 ? mesh->normals[i] : axes[2], length > 0 ? length : 1, mesh->normals[i]);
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
    mesh->joints[vertex][0] = laying->joint;
    mesh->weights[vertex][0] = 1;
    for (size_t target = 0; target < patch->target_count; target++) {
      vec3 moved;
      lay(relief, laying, patch->targets[target].positions[i], moved);
      glm_vec3_sub(moved, mesh->positions[vertex], mesh->targets[laying->slots[target]].positions[vertex]);
    }
  }
  append_triangles(mesh, relief, patch, laying, base);
  return true;
}
