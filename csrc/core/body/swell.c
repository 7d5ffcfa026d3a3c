#include "core/body/swell.h"

#include "core/base/vector.h"

enum { BISECTIONS = 13 };

/* A surface that faces the focus, or nearly so, would fold over if it were pushed away from it. */
#define LEAST_FACING 0.15F

/* How steeply a swelling may rise from the edge of a spared patch, and how fast that slope grows with distance. */
#define SPARED_SLOPE 0.6F
#define SPARED_STEEPENING 12

/* A batch of vertices. Near each one, the mesh is taken for the plane through it. */
typedef struct {
  MgPoints positions, normals;
  MgPoints rays; /* unit directions away from the focus */
} Batch;

/* The distance to the smooth union of each vertex's plane and the shapes. */
static void measure(const MgSolid *solid, const Batch *batch, const MgPoints *points, float distances[MG_BATCH]) {
  for (int i = 0; i < MG_BATCH; i++) {
    distances[i] = 0;
    for (int axis = 0; axis < 3; axis++) {
      distances[i] += (points->at[axis][i] - batch->positions.at[axis][i]) * batch->normals.at[axis][i];
    }
  }
  for (size_t shape = 0; shape < solid->count; shape++) mg_melt_shape(&solid->shapes[shape], points, distances);
}

static void step_along_rays(const Batch *batch, const float lengths[MG_BATCH], MgPoints *points) {
  for (int axis = 0; axis < 3; axis++) {
    for (int i = 0; i < MG_BATCH; i++) {
      points->at[axis][i] = batch->positions.at[axis][i] + batch->rays.at[axis][i] * lengths[i];
    }
  }
}

/* Fills in the rays, and how far each vertex might move along its own: 0 for one that stays. False if all stay. */
static bool aim(const MgSwell *swell, Batch *batch, float spans[MG_BATCH]) {
  float distances[MG_BATCH];
  measure(&swell->solid, batch, &batch->positions, distances);
  bool any = false;
  for (size_t i = 0; i < MG_BATCH; i++) {
    vec3 ray = {0}, normal;
    spans[i] = 0;
    if (distances[i] < 0) {
      mg_point_of(&batch->positions, i, ray);
      mg_point_of(&batch->normals, i, normal);
      for (int axis = 0; axis < 3; axis++) ray[axis] -= swell->focus[axis];
      float length = mg_maxf(glm_vec3_norm(ray), FLT_MIN);
      glm_vec3_divs(ray, length, ray);
      if (glm_vec3_dot(ray, normal) > LEAST_FACING) spans[i] = mg_maxf(swell->farthest - length, 0);
    }
    for (int axis = 0; axis < 3; axis++) batch->rays.at[axis][i] = ray[axis];
    any |= spans[i] > 0;
  }
  return any;
}

static void find_exits(const MgSolid *solid, const Batch *batch, const float spans[MG_BATCH], MgPoints *exits) {
  float inside[MG_BATCH] = {0}, tried[MG_BATCH], distances[MG_BATCH], share = 1;
  for (int round = 0; round < BISECTIONS; round++) {
    share /= 2;
    for (int i = 0; i < MG_BATCH; i++) tried[i] = inside[i] + spans[i] * share;
    step_along_rays(batch, tried, exits);
    measure(solid, batch, exits, distances);
    for (int i = 0; i < MG_BATCH; i++) inside[i] = distances[i] < 0 ? tried[i] : inside[i];
  }
  step_along_rays(batch, inside, exits);
}

static void find_slopes(const MgSolid *solid, const Batch *batch, const MgPoints *points, MgPoints *slopes) {
  for (int axis = 0; axis < 3; axis++) {
    MgPoints ahead = *points, behind = *points;
    for (int i = 0; i < MG_BATCH; i++) {
      ahead.at[axis][i] += solid->detail;
      behind.at[axis][i] -= solid->detail;
    }
    float distances[MG_BATCH];
    measure(solid, batch, &ahead, slopes->at[axis]);
    measure(solid, batch, &behind, distances);
    for (int i = 0; i < MG_BATCH; i++) slopes->at[axis][i] -= distances[i];
  }
}

/* The share of a movement of some length that a vertex makes: none in a spared patch, and nearly all far from one. */
static float share_of(MgSwell *swell, float position[3], float normal[3], float length) {
  float share = 1;
  for (size_t i = 0; i < swell->spared_count; i++) {
    MgSpared *spared = &swell->spared[i];
    if (glm_vec3_dot(normal, spared->axis) <= 0) continue;
    vec3 offset, aside;
    glm_vec3_sub(position, spared->origin, offset);
    glm_vec3_cross(offset, spared->axis, aside);
    float beyond = glm_vec3_norm(aside) / spared->radius - 1;
    if (beyond <= 0) return 0;
    float excess = length / (spared->radius * beyond * (SPARED_SLOPE + SPARED_STEEPENING * beyond));
    share /= sqrtf(1 + excess * excess);
  }
  return share;
}

static void swell_batch(void *kernel, size_t first, size_t end) {
  MgSwell *swell = kernel;
  MgMesh *mesh = swell->mesh;
  Batch batch;
  mg_points_load(&batch.positions, (const float(*)[3])mesh->positions + first, end - first);
  mg_points_load(&batch.normals, (const float(*)[3])mesh->normals + first, end - first);
  float spans[MG_BATCH];
  if (!aim(swell, &batch, spans)) return;
  MgPoints exits, slopes;
  find_exits(&swell->solid, &batch, spans, &exits);
  find_slopes(&swell->solid, &batch, &exits, &slopes);
  for (size_t i = 0; i < end - first; i++) {
    if (spans[i] == 0) continue;
    float *position = mesh->positions[first + i], *normal = mesh->normals[first + i];
    vec3 outside, slope;
    mg_point_of(&exits, i, outside);
    mg_point_of(&slopes, i, slope);
    float share = share_of(swell, position, normal, glm_vec3_distance(position, outside));
    glm_vec3_lerp(position, outside, share, position);
    float length = glm_vec3_norm(slope);
    if (!(length > 0)) continue;
    glm_vec3_divs(slope, length, slope);
    glm_vec3_lerp(normal, slope, share, normal);
    glm_vec3_normalize(normal);
  }
}

bool mg_swell_next(void *kernel, MgStage *stage) {
  MgSwell *swell = kernel;
  if (swell->started) return true;
  swell->started = true;
  for (size_t i = 0; i < swell->solid.count; i++) {
    MgShape *shape = &swell->solid.shapes[i];
    float distance = glm_vec3_distance(shape->from, swell->focus);
    if (shape->is_cone) distance = mg_maxf(distance, glm_vec3_distance(shape->to, swell->focus));
    swell->farthest = mg_maxf(swell->farthest, distance + glm_vec3_max(shape->radii) + shape->blend);
  }
  *stage = (MgStage){swell_batch, swell->mesh->vertex_count, MG_BATCH, true, 1};
  return true;
}
