#include "core/body/hull.h"

/* They lie closest together in the planes in which a body pitches and rolls. Their lengths do not matter. */
static const float AXES[MG_HULL_AXES][3] = {
    {1, 0, 0},  {0, 1, 0},  {0, 0, 1},  {1, 1, 0},  {1, -1, 0}, {1, 0, 1},  {1, 0, -1}, {0, 1, 1},  {0, 1, -1},
    {1, 1, 1},  {1, 1, -1}, {1, -1, 1}, {-1, 1, 1}, {2, 1, 0},  {2, -1, 0}, {1, 2, 0},  {1, -2, 0}, {0, 2, 1},
    {0, 2, -1}, {0, 1, 2},  {0, 1, -2}, {1, 2, 1},  {1, 2, -1}, {-1, 2, 1}, {-1, 2, -1}};

enum { NO_VERTEX = -1 };

bool mg_hull_init(MgHull *hull, MgHeap *heap, const MgSkeleton *skeleton) {
  hull->skeleton = skeleton;
  hull->joints = mg_alloc_zeroed(heap, skeleton->count, sizeof *hull->joints);
  for (size_t joint = 0; hull->joints && joint < skeleton->count; joint++) {
    MgTransform rest = mg_locate(skeleton, skeleton->rest.transforms, joint);
    glm_vec3_copy(rest.translation, hull->joints[joint].origin);
    for (int i = 0; i < MG_HULL_DIRECTIONS; i++) {
      hull->joints[joint].extents[i] = -INFINITY;
      hull->joints[joint].outermost[i] = NO_VERTEX;
    }
  }
  return hull->joints != NULL;
}

void mg_hull_release(MgHull *hull) {
  mg_free(hull->joints);
  *hull = (MgHull){0};
}

/* Fills in a vertex's point, and returns the joint that carries most of it. */
static size_t take_point(const MgHull *hull, const MgMesh *mesh, size_t vertex, MgHullPoint *point) {
  int heaviest = 0;
  *point = (MgHullPoint){0};
  glm_vec3_copy(mesh->positions[vertex], point->position);
  for (int slot = 0; slot < 4; slot++) {
    if (mesh->joints[vertex][slot] >= hull->skeleton->count) continue;
    point->joints[slot] = mesh->joints[vertex][slot];
    point->weights[slot] = mesh->weights[vertex][slot];
    if (point->weights[slot] > point->weights[heaviest]) heaviest = slot;
  }
  return point->joints[heaviest];
}

/* Reservoir sampling, with a multiplicative hash for its random numbers. */
static void offer_sample(MgJointHull *own, const MgHullPoint *point) {
  uint32_t seen = (uint32_t)own->seen++;
  size_t sample = seen < MG_HULL_SAMPLES ? seen : (seen * 2654435761U >> 8U) % (seen + 1);
  if (sample < MG_HULL_SAMPLES) own->points[2 * (size_t)MG_HULL_AXES + sample] = *point;
}

void mg_hull_add(MgHull *hull, const MgMesh *mesh, size_t first, size_t end) {
  float directions[3][MG_HULL_DIRECTIONS] = {{0}};
  for (int i = 0; i < 2 * MG_HULL_AXES; i++) {
    for (int axis = 0; axis < 3; axis++) directions[axis][i] = i % 2 == 0 ? AXES[i / 2][axis] : -AXES[i / 2][axis];
  }
  for (size_t vertex = first; vertex < end; vertex++) {
    MgHullPoint point;
    MgJointHull *own = &hull->joints[take_point(hull, mesh, vertex, &point)];
    offer_sample(own, &point);
    const float x = point.position[0], y = point.position[1], z = point.position[2];
    for (int i = 0; i < MG_HULL_DIRECTIONS; i++) {
      float along = directions[0][i] * x + directions[1][i] * y + directions[2][i] * z;
      int32_t so_far = own->outermost[i];
      own->outermost[i] = so_far + (along > own->extents[i]) * ((int32_t)vertex - so_far);
      own->extents[i] = mg_maxf(along, own->extents[i]);
    }
  }
  for (MgJointHull *own = hull->joints; own < hull->joints + hull->skeleton->count; own++) {
    for (int i = 0; i < 2 * MG_HULL_AXES; i++) {
      if (own->outermost[i] != NO_VERTEX) take_point(hull, mesh, (size_t)own->outermost[i], &own->points[i]);
      own->outermost[i] = NO_VERTEX;
    }
  }
}

static void finish_joint(MgJointHull *own) {
  size_t filled = 2 * (size_t)MG_HULL_AXES + (own->seen < MG_HULL_SAMPLES ? own->seen : MG_HULL_SAMPLES);
  for (size_t slot = 0; own->seen > 0 && slot < filled; slot++) {
    size_t same = 0;
    while (same < own->count && !glm_vec3_eqv(own->points[same].position, own->points[slot].position)) same++;
    if (same == own->count) own->points[own->count++] = own->points[slot];
  }
  if (own->count == 0) glm_vec3_copy(own->origin, own->center);
  for (size_t i = 0; i < own->count; i++) glm_vec3_muladds(own->points[i].position, 1 / (float)own->count, own->center);
  for (size_t i = 0; i < own->count; i++) {
    own->radius = mg_maxf(glm_vec3_distance(own->points[i].position, own->center), own->radius);
    for (int axis = 0; axis < 3; axis++) own->columns[axis][i] = own->points[i].position[axis];
    for (int slot = 0; slot < 4; slot++) {
      if (own->points[i].joints[slot] > own->last_joint) own->last_joint = own->points[i].joints[slot];
    }
  }
}

void mg_hull_finish(MgHull *hull) {
  for (size_t joint = 0; !hull->is_finished && joint < hull->skeleton->count; joint++) {
    finish_joint(&hull->joints[joint]);
  }
  hull->is_finished = true;
}
