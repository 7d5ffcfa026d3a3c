#include "core/mesh/collapse_cost.h"

#include "core/base/vector.h"

/* How firmly an open edge and a seam keep their lines, beside a face's hold on its plane. */
#define BORDER_WEIGHT 3.0
#define SEAM_WEIGHT 0.1

/* What a move costs beyond its quadric error, as shares of the square of its length. */
#define ANY_MOVE 0.001 /* so that flat places lose their short edges first */
#define SKIN_CHANGE 0.03
#define TEXTURE_STRETCH 0.3
#define FLIP 2.0

/* The cost of pinching a stalk flat, after which it would soon vanish, as a share of the square of a face's length. */
#define PINCH 0.1

/* The cost of the area that a move takes away. A thin stem is close to its planes even as it vanishes, so the quadric
 * error alone would give it up too soon. */
#define LOST_AREA 0.3

#define UNDER_DECAL_IMPORTANCE 6

enum { MOST_MOVES = 32 };

static void add_plane(MgQuadric quadric, vec3 normal, vec3 through, double weight) {
  const double plane[4] = {normal[0], normal[1], normal[2], -glm_vec3_dot(normal, through)};
  for (int row = 0, i = 0; row < 4; row++) {
    for (int column = row; column < 4; column++) quadric[i++] += weight * plane[row] * plane[column];
  }
}

static double quadric_error(const MgQuadric q, const float place[3]) {
  double x = place[0], y = place[1], z = place[2];
  return fabs(x * (q[0] * x + 2 * (q[1] * y + q[2] * z + q[3])) + y * (q[4] * y + 2 * (q[5] * z + q[6])) +
              z * (q[7] * z + 2 * q[8]) + q[9]);
}

/* Its length is twice the area. */
static void face_normal(vec3 a, vec3 b, vec3 c, vec3 normal) {
  vec3 ab, ac;
  glm_vec3_sub(b, a, ab);
  glm_vec3_sub(c, a, ac);
  glm_vec3_cross(ab, ac, normal);
}

/* How firmly the edge that leaves a corner keeps its line. */
static double edge_weight(const MgSimplifier *simplifier, uint32_t corner) {
  const MgSimplifiedCorner *start = &simplifier->corners[corner], *end = mg_round_from(simplifier, corner, 1);
  for (uint32_t other = simplifier->points[end->point].first_corner; other != MG_NO_INDEX;) {
    const MgSimplifiedCorner *back = &simplifier->corners[other], *ahead = mg_round_from(simplifier, other, 1);
    if (ahead->point == start->point)
      return ahead->vertex == start->vertex && back->vertex == end->vertex ? 0 : SEAM_WEIGHT;
    other = back->next;
  }
  return BORDER_WEIGHT;
}

void mg_measure_quadrics(void *kernel, size_t first, size_t end) {
  MgSimplifier *simplifier = kernel;
  float(*positions)[3] = simplifier->mesh->positions;
  for (uint32_t corner = (uint32_t)first; corner < end; corner++) {
    uint32_t a = simplifier->corners[corner].point, b = mg_round_from(simplifier, corner, 1)->point;
    if (a == MG_NO_INDEX) continue;
    vec3 normal, edge, aside;
    face_normal(positions[a], positions[b], positions[mg_round_from(simplifier, corner, 2)->point], normal);
    double area = glm_vec3_norm(normal) / 2, weight = edge_weight(simplifier, corner);
    glm_vec3_normalize(normal);
    add_plane(simplifier->points[a].quadric, normal, positions[a], area);
    simplifier->points[a].area += area;
    if (weight == 0) continue;
    glm_vec3_sub(positions[b], positions[a], edge);
    glm_vec3_crossn(edge, normal, aside);
    add_plane(simplifier->points[a].quadric, aside, positions[a], weight * glm_vec3_norm2(edge));
    add_plane(simplifier->points[b].quadric, aside, positions[a], weight * glm_vec3_norm2(edge));
  }
}

/* If the surface under a decal rose, it would hide the decal. */
void mg_protect_under_decals(void *kernel, size_t first, size_t end) {
  MgSimplifier *simplifier = kernel;
  const MgMesh *mesh = simplifier->mesh;
  float squared_reach = simplifier->decal_reach * simplifier->decal_reach;
  for (size_t vertex = first; vertex < end; vertex++) {
    MgSimplifiedPoint *point = &simplifier->points[vertex];
    if (point->first_corner == MG_NO_INDEX) continue;
    for (size_t i = simplifier->first_decal; i < mesh->triangle_count && point->importance == 1; i++) {
      if (glm_vec3_distance2(mesh->positions[vertex], mesh->positions[mesh->triangles[i][0]]) < squared_reach) {
        point->importance = UNDER_DECAL_IMPORTANCE;
      }
    }
  }
}

/* From 0 for points that follow the same joints to 1 for those that share none. */
static double skin_difference(const MgMesh *mesh, uint32_t a, uint32_t b) {
  if (!mesh->joints) return 0;
  float shared = 0;
  for (int i = 0; i < 4; i++) {
    for (int k = 0; k < 4; k++) {
      if (mesh->joints[a][i] == mesh->joints[b][k]) shared += mg_minf(mesh->weights[a][i], mesh->weights[b][k]);
    }
  }
  return mg_maxf(1 - shared, 0);
}

/* What a move does to the faces that it stretches, as a share of the square of its length. */
static double harm(const MgSimplifier *simplifier, uint32_t from, uint32_t to) {
  float(*positions)[3] = simplifier->mesh->positions;
  MgSuccessors successors = mg_find_successors(simplifier, from, to);
  bool flips = false, stretches = false;
  for (uint32_t corner = simplifier->points[from].first_corner; corner != MG_NO_INDEX;
       corner = simplifier->corners[corner].next) {
    uint32_t b = mg_round_from(simplifier, corner, 1)->point, c = mg_round_from(simplifier, corner, 2)->point;
    if (b == to || c == to) continue;
    vec3 before, after;
    face_normal(positions[from], positions[b], positions[c], before);
    face_normal(positions[to], positions[b], positions[c], after);
    flips = flips || glm_vec3_dot(before, after) <= 0.3F * glm_vec3_norm(before) * glm_vec3_norm(after);
    stretches = stretches ||
                mg_successor(&successors, simplifier->corners[corner].vertex) == simplifier->corners[corner].vertex;
  }
  return FLIP * flips + TEXTURE_STRETCH * stretches + SKIN_CHANGE * skin_difference(simplifier->mesh, from, to);
}

static double lost_area(const MgSimplifier *simplifier, uint32_t from, uint32_t to) {
  float(*positions)[3] = simplifier->mesh->positions, lost = 0;
  for (uint32_t corner = simplifier->points[from].first_corner; corner != MG_NO_INDEX;
       corner = simplifier->corners[corner].next) {
    uint32_t b = mg_round_from(simplifier, corner, 1)->point, c = mg_round_from(simplifier, corner, 2)->point;
    vec3 before, after;
    face_normal(positions[from], positions[b], positions[c], before);
    face_normal(positions[to], positions[b], positions[c], after);
    lost += (glm_vec3_norm(before) - glm_vec3_norm(after)) / 2;
  }
  return mg_maxf(lost, 0);
}

/* Whether some triangle at point `a` also has `b` and `c`, which may be the same. */
static bool has_face(const MgSimplifier *simplifier, uint32_t a, uint32_t b, uint32_t c) {
  for (uint32_t corner = simplifier->points[a].first_corner; corner != MG_NO_INDEX;
       corner = simplifier->corners[corner].next) {
    if (mg_fellow_at(simplifier, corner, b) && mg_fellow_at(simplifier, corner, c)) return true;
  }
  return false;
}

/* A move pinches the surface when its ends have a common neighbour with which they share no face. */
static double pinching(const MgSimplifier *simplifier, uint32_t from, uint32_t to) {
  float(*positions)[3] = simplifier->mesh->positions, longest = 0;
  bool pinches = false;
  for (uint32_t corner = simplifier->points[from].first_corner; corner != MG_NO_INDEX;
       corner = simplifier->corners[corner].next) {
    uint32_t neighbour = mg_round_from(simplifier, corner, 1)->point;
    longest = mg_maxf(glm_vec3_distance2(positions[from], positions[neighbour]), longest);
    if (pinches || mg_fellow_at(simplifier, corner, to)) continue;
    pinches = has_face(simplifier, to, neighbour, neighbour) && !has_face(simplifier, from, to, neighbour);
  }
  return pinches ? PINCH * longest : 0;
}

typedef struct {
  double error;
  uint32_t to;
} Move;

/* Lists a point's moves by their quadric errors, least first, and returns how many there are. */
static int list_moves(const MgSimplifier *simplifier, uint32_t from, Move moves[MOST_MOVES]) {
  const MgSimplifiedPoint *point = &simplifier->points[from];
  float(*positions)[3] = simplifier->mesh->positions;
  int count = 0;
  for (uint32_t corner = point->first_corner; corner != MG_NO_INDEX; corner = simplifier->corners[corner].next) {
    for (uint32_t steps = 1; steps < 3 && count < MOST_MOVES; steps++) {
      Move move = {.to = mg_round_from(simplifier, corner, steps)->point};
      int place = 0;
      while (place < count && moves[place].to != move.to) place++;
      if (place < count) continue;
      move.error = quadric_error(point->quadric, positions[move.to]) / (point->area + DBL_MIN) +
                   ANY_MOVE * glm_vec3_distance2(positions[from], positions[move.to]);
      for (count++; place > 0 && moves[place - 1].error > move.error; place--) moves[place] = moves[place - 1];
      moves[place] = move;
    }
  }
  return count;
}

static float cost_of(const MgSimplifiedPoint *point, double error) {
  double cost = error * sqrt(point->area + DBL_MIN) * point->importance;
  if (point->importance == MG_DECAL_IMPORTANCE) cost += MG_DECAL_IMPORTANCE;
  return cost < FLT_MAX ? (float)cost : FLT_MAX;
}

float mg_cheapest_move(MgSimplifier *simplifier, uint32_t from, float limit, uint32_t *to) {
  mg_forget_lost_corners(simplifier, from);
  const MgSimplifiedPoint *point = &simplifier->points[from];
  float(*positions)[3] = simplifier->mesh->positions;
  Move moves[MOST_MOVES];
  int count = list_moves(simplifier, from, moves);
  *to = count > 0 ? moves[0].to : MG_NO_INDEX;
  if (count == 0) return 0;
  if (cost_of(point, moves[0].error) > limit) return cost_of(point, moves[0].error);
  double least = INFINITY;
  for (const Move *move = moves; move < moves + count && move->error < least; move++) {
    double squared_length = glm_vec3_distance2(positions[from], positions[move->to]);
    double error = move->error + squared_length * harm(simplifier, from, move->to);
    if (error < least) error += LOST_AREA * lost_area(simplifier, from, move->to);
    if (error < least) error += pinching(simplifier, from, move->to);
    if (error < least) {
      least = error;
      *to = move->to;
    }
  }
  return cost_of(point, least);
}
