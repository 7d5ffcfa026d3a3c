/* Rays meet triangles by the method of Möller and Trumbore (1997). */
#include "core/mesh/surface.h"

#include "core/base/vector.h"

enum { RUN = 24 };

static size_t run_end(const MgMesh *mesh, size_t run) {
  return (run + 1) * RUN < mesh->triangle_count ? (run + 1) * RUN : mesh->triangle_count;
}

bool mg_surface_init(MgSurface *surface, const MgMesh *mesh) {
  *surface = (MgSurface){.mesh = mesh, .run_count = (mesh->triangle_count + RUN - 1) / RUN};
  surface->runs = mg_alloc(mesh->heap, surface->run_count, sizeof *surface->runs);
  if (!surface->runs) return false;

  for (size_t run = 0; run < surface->run_count; run++) {
    vec3 low = {FLT_MAX, FLT_MAX, FLT_MAX}, high = {-FLT_MAX, -FLT_MAX, -FLT_MAX};
    for (size_t i = run * RUN; i < run_end(mesh, run); i++) {
      for (int corner = 0; corner < 3; corner++) {
        glm_vec3_minv(low, mesh->positions[mesh->triangles[i][corner]], low);
        glm_vec3_maxv(high, mesh->positions[mesh->triangles[i][corner]], high);
      }
    }
    /* A little slack, for rays that run exactly along a face of the box. */
    glm_vec3_subs(low, 1e-5F, surface->runs[run][0]);
    glm_vec3_adds(high, 1e-5F, surface->runs[run][1]);
  }
  return true;
}

void mg_surface_release(MgSurface *surface) {
  mg_free(surface->runs);
  *surface = (MgSurface){0};
}

typedef struct {
  vec3 origin, direction, inverse;
  float from, to; /* the stretch that can still hold a better hit */
} Ray;

static bool meets_box(const Ray *ray, vec3 box[2]) {
  float from = ray->from, to = ray->to;
  for (int axis = 0; axis < 3; axis++) {
    float a = (box[0][axis] - ray->origin[axis]) * ray->inverse[axis];
    float b = (box[1][axis] - ray->origin[axis]) * ray->inverse[axis];
    from = mg_maxf(mg_minf(a, b), from);
    to = mg_minf(mg_maxf(a, b), to);
  }
  return from <= to;
}

static bool leaves_triangle(Ray *ray, const MgMesh *mesh, const uint32_t corners[3], MgHit *hit) {
  vec3 first, second, across, start, up;
  glm_vec3_sub(mesh->positions[corners[1]], mesh->positions[corners[0]], first);
  glm_vec3_sub(mesh->positions[corners[2]], mesh->positions[corners[0]], second);
  glm_vec3_cross(ray->direction, second, across);
  float determinant = glm_vec3_dot(first, across);
  if (!(determinant < -1e-20F)) return false;

  glm_vec3_sub(ray->origin, mesh->positions[corners[0]], start);
  glm_vec3_cross(start, first, up);
  vec3 shares = {0, glm_vec3_dot(start, across) / determinant, glm_vec3_dot(ray->direction, up) / determinant};
  shares[0] = 1 - shares[1] - shares[2];
  float distance = glm_vec3_dot(second, up) / determinant;
  if (!(glm_vec3_min(shares) >= -1e-4F && distance >= ray->from && distance <= ray->to)) return false;

  *hit = (MgHit){.distance = distance};
  glm_vec3_copy(ray->origin, hit->position);
  glm_vec3_muladds(ray->direction, distance, hit->position);
  for (int i = 0; i < 3; i++) {
    glm_vec3_muladds(mesh->normals[corners[i]], shares[i], hit->normal);
    if (shares[i] == glm_vec3_max(shares)) hit->vertex = corners[i];
  }
  glm_vec3_normalize(hit->normal);
  return true;
}

bool mg_surface_exit(const MgSurface *surface, const float origin[3], const float direction[3], float behind,
                     MgHit *hit) {
  Ray ray = {.from = -behind, .to = FLT_MAX};
  for (int axis = 0; axis < 3; axis++) {
    ray.origin[axis] = origin[axis];
    ray.direction[axis] = direction[axis];
    ray.inverse[axis] = fabsf(direction[axis]) > 1e-12F ? 1 / direction[axis] : 1e12F;
  }
  bool found = false;
  for (size_t run = 0; run < surface->run_count; run++) {
    if (!meets_box(&ray, surface->runs[run])) continue;
    for (size_t i = run * RUN; i < run_end(surface->mesh, run); i++) {
      if (!leaves_triangle(&ray, surface->mesh, surface->mesh->triangles[i], hit)) continue;
      found = true;
      ray.to = fabsf(hit->distance);
      ray.from = mg_maxf(-ray.to, ray.from);
    }
  }
  return found;
}

bool mg_surface_nearest(const MgSurface *surface, const float point[3], MgHit *hit) {
  const MgMesh *mesh = surface->mesh;
  if (mesh->vertex_count == 0) return false;
  MgHit vertex = {0};
  float least = FLT_MAX;
  for (size_t i = 0; i < mesh->vertex_count; i++) {
    float squared = glm_vec3_distance2(mesh->positions[i], (float *)point);
    if (squared < least) {
      least = squared;
      vertex.vertex = (uint32_t)i;
    }
  }
  glm_vec3_copy(mesh->positions[vertex.vertex], vertex.position);
  glm_vec3_copy(mesh->normals[vertex.vertex], vertex.normal);

  float reach = 1.5F * sqrtf(least);
  if (!mg_surface_exit(surface, point, vertex.normal, reach, hit) || hit->distance > reach) *hit = vertex;
  return true;
}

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
    if (glm_vec3_distance2(mesh->positions[i], patch->center) > reach * reach || seen++ % stride != 0) continue;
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
