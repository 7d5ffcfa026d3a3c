#include "core/mesh/sweep.h"

#include "core/base/vector.h"

enum { MAX_CAP_RINGS = 8 };

/* A run of rings that is shaded as one smooth surface, in three stretches: start cap, path and end cap. */
typedef struct {
  const MgRing *rings[3];
  size_t counts[3];
} Strip;

static size_t strip_length(const Strip *strip) { return strip->counts[0] + strip->counts[1] + strip->counts[2]; }

static const MgRing *ring_at(const Strip *strip, size_t row) {
  if (row < strip->counts[0]) return &strip->rings[0][row];
  row -= strip->counts[0];
  return row < strip->counts[1] ? &strip->rings[1][row] : &strip->rings[2][row - strip->counts[1]];
}

static bool is_point(const MgRing *ring) { return ring->width <= 0; }

static void heading_of(const MgRing *ring, vec3 heading) {
  glm_vec3_cross((float *)ring->face, (float *)ring->side, heading);
}

void mg_circle_section(int sides, float (*section)[2]) {
  for (int i = 0; i < sides; i++) {
    double sine, cosine;
    mg_sincos_degrees(360.0 * i / sides - 180, &sine, &cosine);
    section[i][0] = (float)sine;
    section[i][1] = (float)cosine;
  }
}

static void place_ring(MgMesh *mesh, size_t first, const MgRing *ring, const MgSweep *sweep) {
  for (int i = 0; i <= sweep->sides; i++) {
    const float *point = sweep->section[i < sweep->sides ? i : 0];
    float across = point[0] * ring->width, forward = point[1] * ring->depth;
    for (int axis = 0; axis < 3; axis++) {
      mesh->positions[first + i][axis] = ring->center[axis] + ring->side[axis] * across + ring->face[axis] * forward;
    }
    mesh->uvs[first + i][0] = (float)i / (float)sweep->sides;
    mesh->uvs[first + i][1] = ring->along;
  }
}

/* Unlike glm_vec3_normalize, this keeps the direction of the tiniest vector. */
static bool normalize(vec3 vector) {
  float length = glm_vec3_norm(vector);
  if (!(length > 1e-18F)) return false;
  glm_vec3_scale(vector, 1 / length, vector);
  return true;
}

/* The mean of the directions into and out of `here`, which weighs short and long steps alike. */
static void tangent_at(float *before, float *here, float *after, vec3 tangent) {
  vec3 in, out;
  glm_vec3_sub(here, before, in);
  glm_vec3_sub(after, here, out);
  normalize(in);
  normalize(out);
  glm_vec3_add(in, out, tangent);
}

static void shade_ring(MgMesh *mesh, size_t first, const Strip *strip, size_t row, size_t sides) {
  const MgRing *ring = ring_at(strip, row);
  float(*here)[3] = mesh->positions + first;
  float(*before)[3] = row > 0 ? here - (sides + 1) : here;
  float(*after)[3] = row + 1 < strip_length(strip) ? here + (sides + 1) : here;
  for (size_t i = 0; i < sides; i++) {
    vec3 round, onward;
    float *normal = mesh->normals[first + i];
    tangent_at(here[i > 0 ? i - 1 : sides - 1], here[i], here[i + 1], round);
    tangent_at(before[i], here[i], after[i], onward);
    glm_vec3_cross(round, onward, normal);
    if (is_point(ring) || !normalize(normal)) {
      heading_of(ring, normal);
      if (row == 0) glm_vec3_negate(normal);
    }
  }
  glm_vec3_copy(mesh->normals[first], mesh->normals[first + sides]);
}

static void add_triangle(MgMesh *mesh, size_t *next, size_t a, size_t b, size_t c) {
  uint32_t *corners = mesh->triangles[(*next)++];
  corners[0] = (uint32_t)a;
  corners[1] = (uint32_t)b;
  corners[2] = (uint32_t)c;
}

static bool add_strip(MgMesh *mesh, const Strip *strip, const MgSweep *sweep) {
  size_t rows = strip_length(strip), sides = (size_t)sweep->sides, stride = sides + 1;
  size_t first = mesh->vertex_count, next = mesh->triangle_count, triangles = 0;
  for (size_t row = 0; row + 1 < rows; row++) {
    triangles += sides * (size_t)(!is_point(ring_at(strip, row)) + !is_point(ring_at(strip, row + 1)));
  }
  if (!mg_mesh_extend(mesh, rows * stride, triangles)) return false;

  for (size_t row = 0; row < rows; row++) place_ring(mesh, first + row * stride, ring_at(strip, row), sweep);
  for (size_t row = 0; row < rows; row++) shade_ring(mesh, first + row * stride, strip, row, sides);
  for (size_t row = 0; row + 1 < rows; row++) {
    bool has_lower = !is_point(ring_at(strip, row)), has_upper = !is_point(ring_at(strip, row + 1));
    for (size_t i = 0; i < sides; i++) {
      size_t low = first + row * stride + i, high = low + stride;
      if (has_lower) add_triangle(mesh, &next, low, low + 1, high + 1);
      if (has_upper) add_triangle(mesh, &next, low, high + 1, high);
    }
  }
  return true;
}

/* The rings of a dome that continues the tube's taper from `inner` past `rim`, outermost last. `way` is 1 along the
 * heading or -1 against it. */
static size_t dome_rings(const MgRing *rim, const MgRing *inner, float way, int sides, MgRing dome[MAX_CAP_RINGS]) {
  float step = glm_vec3_distance((float *)rim->center, (float *)inner->center);
  float slope = mg_clampf((float)(mg_atan2(inner->width - rim->width, step) / MG_RADIANS), -20, 65);
  size_t count = (size_t)mg_clampf((90 - slope) / 360 * (float)sides + 0.5F, 1, MAX_CAP_RINGS);
  double rim_sine, rim_cosine;
  mg_sincos_degrees(slope, &rim_sine, &rim_cosine);
  vec3 heading;
  heading_of(rim, heading);
  for (size_t i = 0; i < count; i++) {
    double sine = 1, cosine = 0;
    if (i + 1 < count) mg_sincos_degrees(slope + (90 - slope) * (float)(i + 1) / (float)count, &sine, &cosine);
    dome[i] = *rim;
    dome[i].width *= (float)(cosine / rim_cosine);
    dome[i].depth *= (float)(cosine / rim_cosine);
    glm_vec3_muladds(heading, way * rim->width * (float)((sine - rim_sine) / rim_cosine), dome[i].center);
  }
  return count;
}

static bool add_disc(MgMesh *mesh, const MgRing *rim, bool is_start, const MgSweep *sweep) {
  MgRing rings[2] = {*rim, *rim};
  MgRing *middle = &rings[is_start ? 0 : 1];
  middle->width = middle->depth = 0;
  return is_point(rim) || add_strip(mesh, &(Strip){{rings}, {2}}, sweep);
}

bool mg_sweep(MgMesh *mesh, const MgRing *rings, size_t count, const MgSweep *sweep) {
  float circle[MG_MAX_SIDES][2];
  MgSweep full = *sweep;
  if (!full.section) {
    mg_circle_section(full.sides, circle);
    full.section = (const float(*)[2])circle;
  }

  const MgRing *last = &rings[count - 1];
  MgRing outwards[MAX_CAP_RINGS], start[MAX_CAP_RINGS], end[MAX_CAP_RINGS];
  Strip strip = {{start, rings, end}, {0, count, 0}};
  if (full.start == MG_CAP_ROUND && !is_point(rings)) {
    strip.counts[0] = dome_rings(rings, rings + 1, -1, full.sides, outwards);
    for (size_t i = 0; i < strip.counts[0]; i++) start[i] = outwards[strip.counts[0] - 1 - i];
  }
  if (full.end == MG_CAP_ROUND && !is_point(last)) strip.counts[2] = dome_rings(last, last - 1, 1, full.sides, end);

  return add_strip(mesh, &strip, &full) && (full.start != MG_CAP_FLAT || add_disc(mesh, rings, true, &full)) &&
         (full.end != MG_CAP_FLAT || add_disc(mesh, last, false, &full));
}
