#include "core/body/fit.h"

#include <string.h>

#include "core/base/vector.h"

typedef struct {
  float of[MG_MAX_SHAPES][MG_BATCH]; /* by shape and point; the nearest shape has 1 */
} Shares;

static void point_of(const MgPoints *batch, size_t i, float point[3]) {
  for (int axis = 0; axis < 3; axis++) point[axis] = batch->at[axis][i];
}

static void measure_shapes(const MgSolid *solid, const MgPoints *points, Shares *shares) {
  for (size_t shape = 0; shape < solid->count; shape++) {
    mg_shape_distances(&solid->shapes[shape], points, shares->of[shape]);
  }
}

static void distances_to_shares(Shares *shares, size_t count, float reach) {
  float nearest[MG_BATCH];
  memcpy(nearest, shares->of[0], sizeof nearest);
  for (size_t shape = 1; shape < count; shape++) {
    for (int i = 0; i < MG_BATCH; i++) nearest[i] = mg_minf(shares->of[shape][i], nearest[i]);
  }
  float per_reach = 1 / reach;
  for (size_t shape = 0; shape < count; shape++) {
    for (int i = 0; i < MG_BATCH; i++) {
      float closeness = mg_maxf(1 - (shares->of[shape][i] - nearest[i]) * per_reach, 0);
      shares->of[shape][i] = closeness * closeness * closeness;
    }
  }
}

/* Weighing */

typedef struct {
  size_t count;
  uint16_t joints[2 * MG_MAX_SHAPES];
  float weights[2 * MG_MAX_SHAPES];
} Tally;

static void tally_add(Tally *tally, uint16_t joint, float weight) {
  size_t i = 0;
  while (i < tally->count && tally->joints[i] != joint) i++;
  if (i == tally->count) {
    tally->joints[tally->count] = joint;
    tally->weights[tally->count++] = 0;
  }
  tally->weights[i] += weight;
}

static void tally_shape(Tally *tally, const MgShape *shape, const float point[3], float share) {
  if (!shape->is_cone || shape->joint_count == 1) {
    tally_add(tally, shape->joints[0], share);
    return;
  }
  float last = (float)shape->joint_count - 1;
  float place = mg_clampf(mg_cone_fraction(shape, point), 0, 1) * last;
  size_t before = (size_t)mg_minf(place, last - 1);
  float onward = mg_smoothstepf(0, 1, place - (float)before);
  tally_add(tally, shape->joints[before], share * (1 - onward));
  tally_add(tally, shape->joints[before + 1], share * onward);
}

static void keep_heaviest(Tally *tally, uint16_t joints[4], float weights[4]) {
  float total = 0;
  for (int slot = 0; slot < 4; slot++) {
    size_t best = 0;
    for (size_t i = 1; i < tally->count; i++) best = tally->weights[i] > tally->weights[best] ? i : best;
    bool matters = slot == 0 || tally->weights[best] > 0.005F * total;
    joints[slot] = matters ? tally->joints[best] : 0;
    weights[slot] = matters ? mg_maxf(tally->weights[best], FLT_MIN) : 0;
    total += weights[slot];
    tally->weights[best] = 0;
  }
  for (int slot = 0; slot < 4; slot++) weights[slot] /= total;
}

/* Lets the skin at the start of a cone stay with the shapes that the cone grows from. */
static void add_slack(const MgSolid *solid, const MgPoints *points, Shares *distances) {
  for (size_t shape = 0; shape < solid->count; shape++) {
    const MgShape *cone = &solid->shapes[shape];
    for (size_t i = 0; cone->is_cone && i < MG_BATCH; i++) {
      vec3 point;
      point_of(points, i, point);
      distances->of[shape][i] += cone->slack * (1 - mg_smoothstepf(-0.35F, 0.6F, mg_cone_fraction(cone, point)));
    }
  }
}

/* Steps out along the normal, and counts how much nearer the solid stays than it would in the open. */
static void measure_occlusion(const MgWeigh *weigh, const MgPoints *points, const MgPoints *normals, float *occlusion) {
  static const float STEPS[] = {0.37F, 0.9F, 1.6F, 2.6F}, WEIGHTS[] = {0.3F, 0.3F, 0.25F, 0.15F};
  memset(occlusion, 0, MG_BATCH * sizeof *occlusion);
  for (int step = 0; step < 4; step++) {
    float height = STEPS[step] * weigh->reach, distances[MG_BATCH];
    MgPoints above;
    for (int axis = 0; axis < 3; axis++) {
      for (int i = 0; i < MG_BATCH; i++) above.at[axis][i] = points->at[axis][i] + normals->at[axis][i] * height;
    }
    mg_solid_distances(&weigh->solid, &above, distances);
    for (int i = 0; i < MG_BATCH; i++) occlusion[i] += WEIGHTS[step] * mg_clampf(1 - distances[i] / height, 0, 1);
  }
}

static void weigh_vertices(void *kernel, size_t first, size_t end) {
  MgWeigh *weigh = kernel;
  MgMesh *mesh = weigh->mesh;
  MgPoints points, normals;
  mg_points_load(&points, (const float(*)[3])mesh->positions + first, end - first);
  mg_points_load(&normals, (const float(*)[3])mesh->normals + first, end - first);
  Shares shares;
  measure_shapes(&weigh->solid, &points, &shares);
  add_slack(&weigh->solid, &points, &shares);
  distances_to_shares(&shares, weigh->solid.count, weigh->reach);
  float occlusion[MG_BATCH];
  measure_occlusion(weigh, &points, &normals, occlusion);

  for (size_t vertex = first; vertex < end; vertex++) {
    Tally tally = {0};
    for (size_t shape = 0; shape < weigh->solid.count; shape++) {
      float share = shares.of[shape][vertex - first];
      if (share > 0) tally_shape(&tally, &weigh->solid.shapes[shape], mesh->positions[vertex], share);
    }
    keep_heaviest(&tally, mesh->joints[vertex], mesh->weights[vertex]);
    weigh->occlusion[vertex] = occlusion[vertex - first];
  }
}

bool mg_weigh_next(void *kernel, MgStage *stage) {
  MgWeigh *weigh = kernel;
  if (!weigh->started) *stage = (MgStage){weigh_vertices, weigh->mesh->vertex_count, MG_BATCH, true, 1};
  weigh->started = true;
  return true;
}

/* Refitting */

/* Where a point goes when it keeps its place relative to a shape that changes. */
static void carry(const MgShape *from, const MgShape *to, const float point[3], float carried[3]) {
  if (!from->is_cone) {
    for (int axis = 0; axis < 3; axis++) {
      carried[axis] = to->from[axis] + (point[axis] - from->from[axis]) * to->radii[axis] / from->radii[axis];
    }
    return;
  }
  float t = mg_clampf(mg_cone_fraction(from, point), 0, 1);
  float growth = mg_mixf(to->radii[0], to->radii[1], t) / mg_mixf(from->radii[0], from->radii[1], t);
  for (int axis = 0; axis < 3; axis++) {
    float offset = point[axis] - mg_mixf(from->from[axis], from->to[axis], t);
    carried[axis] = mg_mixf(to->from[axis], to->to[axis], t) + offset * growth;
  }
}

static void carry_batch(const MgRefit *refit, MgPoints *points) {
  Shares shares;
  measure_shapes(&refit->from, points, &shares);
  distances_to_shares(&shares, refit->from.count, refit->reach);
  for (size_t i = 0; i < MG_BATCH; i++) {
    vec3 point, carried, sum = {0};
    float total = FLT_MIN;
    point_of(points, i, point);
    for (size_t shape = 0; shape < refit->from.count; shape++) {
      float share = shares.of[shape][i];
      if (share <= 0) continue;
      carry(&refit->from.shapes[shape], &refit->to.shapes[shape], point, carried);
      glm_vec3_muladds(carried, share, sum);
      total += share;
    }
    for (int axis = 0; axis < 3; axis++) points->at[axis][i] = sum[axis] / total;
  }
}

static size_t leader_of(const MgRefit *refit, size_t vertex) {
  return refit->leaders ? (size_t)mg_clampf(refit->leaders[vertex], 0, (float)vertex) : vertex;
}

static bool is_same_shape(const MgShape *a, const MgShape *b) {
  bool same = a->blend == b->blend;
  for (int axis = 0; axis < 3; axis++) {
    same &= a->from[axis] == b->from[axis] && a->to[axis] == b->to[axis] && a->radii[axis] == b->radii[axis];
  }
  return same;
}

static void mark_near(const MgShape *shape, const MgPoints *points, float reach, bool near[MG_BATCH]) {
  float distances[MG_BATCH];
  mg_shape_distances(shape, points, distances);
  for (int i = 0; i < MG_BATCH; i++) near[i] |= distances[i] < reach + shape->blend;
}

static void choose_moving(void *kernel, size_t first, size_t end) {
  MgRefit *refit = kernel;
  MgPoints points;
  mg_points_load(&points, (const float(*)[3])refit->source->positions + first, end - first);
  bool near[MG_BATCH] = {0};
  for (size_t shape = 0; shape < refit->from.count; shape++) {
    if (is_same_shape(&refit->from.shapes[shape], &refit->to.shapes[shape])) continue;
    mark_near(&refit->from.shapes[shape], &points, refit->reach, near);
    mark_near(&refit->to.shapes[shape], &points, refit->reach, near);
  }
  for (size_t vertex = first; vertex < end; vertex++) {
    bool moves = !refit->leaders || (near[vertex - first] && leader_of(refit, vertex) == vertex);
    if (moves) refit->moving[refit->moving_count++] = (uint32_t)vertex;
  }
}

static void copy_vertices(void *kernel, size_t first, size_t end) {
  MgRefit *refit = kernel;
  const MgMesh *source = refit->source;
  MgMesh *mesh = refit->mesh;
  size_t count = end - first;
  memcpy(mesh->positions + first, source->positions + first, count * sizeof *mesh->positions);
  memcpy(mesh->normals + first, source->normals + first, count * sizeof *mesh->normals);
  memcpy(mesh->uvs + first, source->uvs + first, count * sizeof *mesh->uvs);
  if (mesh->joints) {
    memcpy(mesh->joints + first, source->joints + first, count * sizeof *mesh->joints);
    memcpy(mesh->weights + first, source->weights + first, count * sizeof *mesh->weights);
  }
}

static void copy_triangles(void *kernel, size_t first, size_t end) {
  MgRefit *refit = kernel;
  memcpy(refit->mesh->triangles + first, refit->source->triangles + first, (end - first) * sizeof(uint32_t[3]));
}

static void move_leaders(void *kernel, size_t first, size_t end) {
  MgRefit *refit = kernel;
  MgMesh *mesh = refit->mesh;
  float listed[MG_BATCH][3] = {{0}};
  for (size_t i = first; i < end; i++) glm_vec3_copy(mesh->positions[refit->moving[i]], listed[i - first]);
  MgPoints points, normals;
  mg_points_load(&points, (const float(*)[3])listed, end - first);
  carry_batch(refit, &points);
  mg_solid_project(&refit->to, &points);
  mg_solid_normals(&refit->to, &points, &normals);
  for (size_t i = first; i < end; i++) {
    point_of(&points, i - first, mesh->positions[refit->moving[i]]);
    point_of(&normals, i - first, mesh->normals[refit->moving[i]]);
  }
}

static void follow_leaders(void *kernel, size_t first, size_t end) {
  MgRefit *refit = kernel;
  MgMesh *mesh = refit->mesh;
  for (size_t vertex = first; vertex < end; vertex++) {
    size_t leader = leader_of(refit, vertex);
    bool is_opposite = (refit->source->positions[vertex][0] < 0) != (refit->source->positions[leader][0] < 0);
    vec3 reflection = {is_opposite ? -1 : 1, 1, 1};
    glm_vec3_mul(mesh->positions[leader], reflection, mesh->positions[vertex]);
    glm_vec3_mul(mesh->normals[leader], reflection, mesh->normals[vertex]);
  }
}

bool mg_refit_next(void *kernel, MgStage *stage) {
  MgRefit *refit = kernel;
  size_t vertices = refit->source->vertex_count, triangles = refit->source->triangle_count;
  switch (refit->stage++) {
    case 0:
      *stage = (MgStage){copy_vertices, vertices, 2048, false, 0.05F};
      refit->moving = mg_alloc(refit->mesh->heap, vertices, sizeof *refit->moving);
      return refit->moving && mg_mesh_extend(refit->mesh, vertices, triangles);
    case 1: *stage = (MgStage){copy_triangles, triangles, 16384, false, 0.1F}; return true;
    case 2: *stage = (MgStage){choose_moving, vertices, MG_BATCH, false, 0.2F}; return true;
    case 3: *stage = (MgStage){move_leaders, refit->moving_count, MG_BATCH, true, 0.95F}; return true;
    case 4: *stage = (MgStage){follow_leaders, vertices, 8192, false, 1}; return true;
    default: return true;
  }
}

void mg_refit_release(void *kernel) { mg_free(((MgRefit *)kernel)->moving); }
