#include "core/mesh/fillet.h"

#include "core/base/vector.h"

/* The height of a point above the patch: a mean over its vertices' tangent planes that favours the nearest. The sums
 * run in lanes, which lets the compiler use vectors without changing the order of any addition. */
static float height_above(const MgPatch *patch, const float point[3], vec3 normal) {
  enum { LANES = 4, HEIGHT = 3, TOTAL = 4 };
  float sums[5][LANES] = {{0}}, scale = 1 / (patch->reach * patch->reach);
  for (size_t first = 0; first < patch->count; first += LANES) {
    for (size_t lane = 0; lane < LANES; lane++) {
      size_t i = first + lane;
      float x = point[0] - patch->positions[0][i], nx = patch->normals[0][i];
      float y = point[1] - patch->positions[1][i], ny = patch->normals[1][i];
      float z = point[2] - patch->positions[2][i], nz = patch->normals[2][i];
      float nearness = 1 / ((x * x + y * y + z * z) * scale + 1e-3F);
      float weight = nearness * nearness * nearness * (nx * nx + ny * ny + nz * nz); /* 0 past the last vertex */
      sums[0][lane] += weight * nx;
      sums[1][lane] += weight * ny;
      sums[2][lane] += weight * nz;
      sums[HEIGHT][lane] += weight * (x * nx + y * ny + z * nz);
      sums[TOTAL][lane] += weight;
    }
  }
  for (int axis = 0; axis < 3; axis++) normal[axis] = glm_vec4_hadd(sums[axis]);
  glm_vec3_normalize(normal);
  return glm_vec4_hadd(sums[HEIGHT]) / glm_vec4_hadd(sums[TOTAL]);
}

void mg_patch_gather(MgPatch *patch, const MgMesh *mesh, const float center[3], float reach) {
  *patch = (MgPatch){.center = {center[0], center[1], center[2]}, .reach = reach};
  /* A dense mesh is thinned evenly: each time the list fills, every other vertex goes. */
  size_t chosen[MG_PATCH_VERTICES] = {0}, stride = 1, seen = 0;
  for (size_t i = 0; i < mesh->vertex_count; i++) {
    if (glm_vec3_distance2(mesh->positions[i], patch->center) > reach * reach) continue;
    if (seen++ % stride != 0) continue;
    chosen[patch->count++] = i;
    if (patch->count < MG_PATCH_VERTICES) continue;
    patch->count /= 2;
    stride *= 2;
    for (size_t kept = 0; kept < patch->count; kept++) chosen[kept] = chosen[2 * kept];
  }
  for (size_t i = 0; i < patch->count; i++) {
    for (int axis = 0; axis < 3; axis++) {
      patch->positions[axis][i] = mesh->positions[chosen[i]][axis];
      patch->normals[axis][i] = mesh->normals[chosen[i]][axis];
    }
  }
  if (patch->count > 0) height_above(patch, patch->center, patch->up);
}

void mg_patch_fillet(const MgPatch *patch, float height, float position[3], float normal[3]) {
  float away = glm_vec3_distance(position, (float *)patch->center) / patch->reach;
  if (patch->count == 0 || !(away < 1)) return;
  /* Skin curves away from its tangent plane, so whatever is clear of that is clear of the skin. */
  vec3 from_center, up;
  glm_vec3_sub(position, (float *)patch->center, from_center);
  if (glm_vec3_dot(from_center, (float *)patch->up) > height) return;
  float level = height_above(patch, position, up) / height;
  float facing = glm_vec3_dot(normal, up);
  float low = 1 - mg_clampf(level, 0, 1);
  /* What is buried, far off, or turned towards the patch stays as it is. */
  float amount = low * low * mg_smoothstepf(-1.5F, -0.3F, level) * mg_smoothstepf(1, 0.7F, away);
  amount *= mg_smoothstepf(-0.45F, 0.05F, facing);
  if (!(amount > 0)) return;

  glm_vec3_muladds(normal, 0.3F * height * amount * (1 - facing * facing), position);
  glm_vec3_lerp(normal, up, 0.55F * amount, normal);
  glm_vec3_normalize(normal);
}
