#include "core/mesh/crossing.h"

enum { RUN = 8, RUNS = 8, GROUP = RUN * RUNS };

typedef struct MgCrossingGroup {
  size_t mesh, first_triangle;
  MgBox whole, runs[RUNS], triangles[GROUP];
} Group;

/* Six times the signed volume of a tetrahedron. */
static double volume(const float *a, const float *b, const float *c, const float *d) {
  double u[3], v[3], w[3];
  for (int axis = 0; axis < 3; axis++) {
    u[axis] = (double)b[axis] - a[axis];
    v[axis] = (double)c[axis] - a[axis];
    w[axis] = (double)d[axis] - a[axis];
  }
  return w[0] * (u[1] * v[2] - u[2] * v[1]) + w[1] * (u[2] * v[0] - u[0] * v[2]) + w[2] * (u[0] * v[1] - u[1] * v[0]);
}

/* Whether an edge of `a` pierces `b`, given the side of b's plane that each corner of `a` is on. */
static bool pierces(const float *const a[3], const double sides[3], const float *const b[3]) {
  for (int from = 0; from < 3; from++) {
    int to = (from + 1) % 3;
    if (!(sides[from] * sides[to] < 0)) continue;
    double first = volume(a[from], a[to], b[0], b[1]);
    double second = volume(a[from], a[to], b[1], b[2]);
    double third = volume(a[from], a[to], b[2], b[0]);
    if ((first > 0 && second > 0 && third > 0) || (first < 0 && second < 0 && third < 0)) return true;
  }
  return false;
}

static bool straddles(const float *const a[3], const float *const plane[3], double sides[3]) {
  for (int i = 0; i < 3; i++) sides[i] = volume(plane[0], plane[1], plane[2], a[i]);
  return sides[0] * sides[1] < 0 || sides[1] * sides[2] < 0 || sides[2] * sides[0] < 0;
}

bool mg_triangles_cross(const float *const a[3], const float *const b[3]) {
  double of_a[3], of_b[3];
  return straddles(a, b, of_a) && straddles(b, a, of_b) && (pierces(a, of_a, b) || pierces(b, of_b, a));
}

static void corners_of(const MgMesh *mesh, size_t triangle, const float *corners[3]) {
  for (int i = 0; i < 3; i++) corners[i] = mesh->positions[mesh->triangles[triangle][i]];
}

static bool is_left_out(const MgCrossings *crossings, const float *const corners[3]) {
  for (int i = 0; i < 3; i++) {
    float square = 0;
    for (int axis = 0; axis < 3; axis++) {
      float apart = corners[i][axis] - crossings->center[axis];
      square += apart * apart;
    }
    if (square < crossings->radius * crossings->radius) return true;
  }
  return false;
}

/* Empty for a triangle that is left out, or past the last. */
static MgBox triangle_box(const MgCrossings *crossings, const MgMesh *mesh, size_t triangle) {
  if (triangle >= mesh->triangle_count) return mg_empty_box();
  const float *corners[3];
  corners_of(mesh, triangle, corners);
  if (crossings->radius != 0 && is_left_out(crossings, corners)) return mg_empty_box();
  return mg_triangle_box(corners[0], corners[1], corners[2]);
}

static void bound_group(MgCrossings *crossings, Group *group) {
  const MgMesh *mesh = crossings->meshes[group->mesh];
  group->whole = mg_empty_box();
  for (size_t run = 0; run < RUNS; run++) {
    MgBox around = mg_empty_box();
    for (size_t i = run * RUN; i < (run + 1) * RUN; i++) {
      MgBox box = triangle_box(crossings, mesh, group->first_triangle + i);
      group->triangles[i] = box;
      mg_box_join(&around, &box);
    }
    group->runs[run] = around;
    mg_box_join(&group->whole, &around);
  }
  mg_box_join(&crossings->mesh_boxes[group->mesh], &group->whole);
}

static void bound_groups(void *kernel, size_t first, size_t end) {
  MgCrossings *crossings = kernel;
  size_t mesh = 0;
  for (size_t i = first; i < end; i++) {
    while (crossings->first_group[mesh + 1] <= i) mesh++;
    crossings->groups[i].mesh = mesh;
    crossings->groups[i].first_triangle = (i - crossings->first_group[mesh]) * GROUP;
    bound_group(crossings, &crossings->groups[i]);
  }
}

static uint32_t count_against_triangle(const MgCrossings *crossings, const Group *group, const float *const corners[3],
                                       const MgBox *box) {
  uint32_t count = 0;
  for (size_t run = 0; run < RUNS; run++) {
    if (!mg_boxes_meet(box, &group->runs[run])) continue;
    for (size_t i = run * RUN; i < (run + 1) * RUN; i++) {
      if (!mg_boxes_meet(box, &group->triangles[i])) continue;
      const float *other[3];
      corners_of(crossings->meshes[group->mesh], group->first_triangle + i, other);
      count += mg_triangles_cross(corners, other);
    }
  }
  return count;
}

static uint32_t count_between(const MgCrossings *crossings, const Group *a, const Group *b) {
  uint32_t count = 0;
  for (size_t i = 0; i < GROUP; i++) {
    if (!mg_boxes_meet(&a->triangles[i], &b->whole)) continue;
    const float *corners[3];
    corners_of(crossings->meshes[a->mesh], a->first_triangle + i, corners);
    count += count_against_triangle(crossings, b, corners, &a->triangles[i]);
  }
  return count;
}

static void count_groups(void *kernel, size_t first, size_t end) {
  MgCrossings *crossings = kernel;
  for (const Group *group = crossings->groups + first; group < crossings->groups + end; group++) {
    for (size_t other = group->mesh + 1; other < crossings->mesh_count; other++) {
      if (!mg_boxes_meet(&group->whole, &crossings->mesh_boxes[other])) continue;
      for (size_t i = crossings->first_group[other]; i < crossings->first_group[other + 1]; i++) {
        if (crossings->wants_any && crossings->has_any) return;
        if (!mg_boxes_meet(&group->whole, &crossings->groups[i].whole)) continue;
        uint32_t count = count_between(crossings, group, &crossings->groups[i]);
        crossings->counts[group->mesh * crossings->mesh_count + other] += count;
        crossings->has_any |= count > 0;
      }
    }
  }
}

static bool allocate(MgCrossings *crossings) {
  size_t count = crossings->mesh_count;
  crossings->first_group = mg_alloc_zeroed(crossings->heap, count + 1, sizeof *crossings->first_group);
  crossings->mesh_boxes = mg_alloc(crossings->heap, count, sizeof *crossings->mesh_boxes);
  crossings->counts = mg_alloc_zeroed(crossings->heap, count * count, sizeof *crossings->counts);
  if (!crossings->first_group || !crossings->mesh_boxes || !crossings->counts) return false;
  for (size_t i = 0; i < count; i++) {
    crossings->first_group[i + 1] =
        crossings->first_group[i] + (crossings->meshes[i]->triangle_count + GROUP - 1) / GROUP;
    crossings->mesh_boxes[i] = mg_empty_box();
  }
  crossings->groups = mg_alloc(crossings->heap, crossings->first_group[count], sizeof *crossings->groups);
  return crossings->groups != NULL;
}

bool mg_crossings_next(void *kernel, MgStage *stage) {
  MgCrossings *crossings = kernel;
  int step = crossings->stage++;
  if (step == 0 && !allocate(crossings)) return false;
  size_t groups = crossings->first_group[crossings->mesh_count];
  if (step == 0) *stage = (MgStage){.work = bound_groups, .count = groups, .grain = 16, .progress = 0.2F};
  if (step == 1) *stage = (MgStage){.work = count_groups, .count = groups, .grain = 2, .progress = 1};
  return true;
}

void mg_crossings_release(void *kernel) {
  MgCrossings *crossings = kernel;
  mg_free((void *)crossings->meshes);
  mg_free(crossings->counts);
  mg_free(crossings->first_group);
  mg_free(crossings->groups);
  mg_free(crossings->mesh_boxes);
}
