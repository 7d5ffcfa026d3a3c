#include "core/grammar/stems.h"

#include "core/base/vector.h"

enum { LINK, MEASURE, COUNT, BUILD, FINISHED };
enum { SEGMENTS_AT_ONCE = 32, MOST_SIDES = 32, MOST_BEND_STEPS = 12 };

#define STRAIGHT 0.004F /* a swerve below this needs no bend */
#define FOLDED 0.98F    /* and above this the path doubles back, so its tube starts afresh */
#define BEDDING 0.9F    /* of its parent's radius: where a side branch starts, it is hidden */
#define ROUNDNESS 1.25F /* twice the share of its radius by which a tube cuts a corner */

/* A point on the axis of a tube. */
typedef struct {
  vec3 center, heading;
  float radius, color, reach;
} Station;

/* A parabola that rounds the corner between two segments. */
typedef struct {
  Station from, to;
  vec3 corner;
  float swerve;
} Bend;

static float length_of(const MgSegment *segment) {
  return glm_vec3_distance((float *)segment->start, (float *)segment->end);
}

static void heading_of(const MgSegment *segment, vec3 heading) {
  glm_vec3_sub((float *)segment->end, (float *)segment->start, heading);
  glm_vec3_divs(heading, length_of(segment), heading);
}

/* The sine of half the angle between two segments. */
static float swerve_between(const MgSegment *a, const MgSegment *b) {
  vec3 before, after;
  heading_of(a, before);
  heading_of(b, after);
  return glm_vec3_distance(before, after) / 2;
}

/* Linking */

/* A tube goes on through the thickest and straightest child, and prefers one outside brackets. */
static float claim_of(const MgSegment *stem, const MgSegment *child) {
  float swerve = swerve_between(stem, child);
  return swerve > FOLDED ? 0 : child->width * (1.1F - swerve) * (child->is_lateral ? 1 : 1.5F);
}

static void link_segments(void *kernel, size_t first, size_t end) {
  MgStems *stems = kernel;
  const MgSegment *segments = stems->figure->segments;
  for (size_t i = first; i < end; i++) {
    const MgSegment *segment = &segments[i];
    MgStemLink *link = &stems->links[i];
    *link = (MgStemLink){MG_NOWHERE, length_of(segment), segment->width};
    if (segment->stem != MG_NOWHERE) {
      const MgSegment *stem = &segments[segment->stem];
      MgStemLink *above = &stems->links[segment->stem];
      link->reach += above->reach;
      float to_beat = above->heir == MG_NOWHERE ? 0 : claim_of(stem, &segments[above->heir]);
      if (stem->width > 0 && claim_of(stem, segment) > to_beat) above->heir = (uint32_t)i;
    }
    stems->longest = mg_maxf(stems->longest, link->reach);
  }
}

static void measure_tubes(void *kernel, size_t first, size_t end) {
  MgStems *stems = kernel;
  for (size_t back = first; back < end; back++) {
    MgStemLink *link = &stems->links[stems->figure->segment_count - 1 - back];
    if (link->heir != MG_NOWHERE) link->thickest = mg_maxf(link->thickest, stems->links[link->heir].thickest);
  }
}

/* Shape */

static bool is_heir(const MgStems *stems, uint32_t index) {
  uint32_t stem = stems->figure->segments[index].stem;
  return stem != MG_NOWHERE && stems->links[stem].heir == index;
}

/* Where a stem divides into side branches of much the same size, each takes its shape as the heir does. */
static bool continues_stem(const MgStems *stems, uint32_t index) {
  const MgSegment *segments = stems->figure->segments, *segment = &segments[index];
  uint32_t heir = segment->stem == MG_NOWHERE ? MG_NOWHERE : stems->links[segment->stem].heir;
  if (heir == index || heir == MG_NOWHERE) return heir == index;
  return segments[heir].is_lateral && segment->width > 0.7F * segments[heir].width;
}

/* A segment has its own width and colour at its middle, and shares them with its neighbours towards its ends. */
static Station station_on(const MgStems *stems, uint32_t index, float fraction) {
  const MgSegment *segments = stems->figure->segments, *segment = &segments[index];
  const MgSegment *before = continues_stem(stems, index) ? &segments[segment->stem] : segment;
  uint32_t heir = stems->links[index].heir;
  const MgSegment *other = fraction < 0.5F ? before : heir != MG_NOWHERE ? &segments[heir] : segment;
  float length = length_of(segment), offset = fabsf(fraction - 0.5F);
  float share = 2 * offset * length / (length + length_of(other));

  Station station = {
      .radius = mg_mixf(segment->width, other->width, share) / 2,
      .color = mg_mixf(segment->color, other->color, share),
      .reach = stems->links[index].reach - (1 - fraction) * length,
  };
  /* A tip carries on the taper that led to it. */
  if (fraction > 0.5F && heir == MG_NOWHERE && before->width > segment->width) {
    station.radius *= mg_mixf(1, segment->width / before->width, offset);
  }
  glm_vec3_lerp((float *)segment->start, (float *)segment->end, fraction, station.center);
  heading_of(segment, station.heading);
  return station;
}

/* The widest bend that keeps the corner inside the tube, so that whatever grows from the corner stays attached. */
static Bend bend_into(const MgStems *stems, uint32_t index) {
  const MgSegment *segment = &stems->figure->segments[index], *stem = &stems->figure->segments[segment->stem];
  Bend bend = {.swerve = swerve_between(stem, segment)};
  float radius = station_on(stems, segment->stem, 1).radius;
  float setback = ROUNDNESS * radius / mg_maxf(bend.swerve, STRAIGHT);
  if (bend.swerve < STRAIGHT) setback = is_heir(stems, index) ? 0 : 3 * radius;
  if (!continues_stem(stems, index)) setback = mg_minf(setback, 3 * radius);
  bend.from = station_on(stems, segment->stem, 1 - mg_minf(setback / length_of(stem), 0.5F));
  bend.to = station_on(stems, index, mg_minf(setback / length_of(segment), 0.5F));
  glm_vec3_copy((float *)segment->start, bend.corner);
  return bend;
}

static Station station_in(const Bend *bend, float t) {
  Station station = {
      .radius = mg_mixf(bend->from.radius, bend->to.radius, t),
      .color = mg_mixf(bend->from.color, bend->to.color, t),
      .reach = mg_mixf(bend->from.reach, bend->to.reach, t),
  };
  vec3 early, late;
  glm_vec3_lerp((float *)bend->from.center, (float *)bend->corner, t, early);
  glm_vec3_lerp((float *)bend->corner, (float *)bend->to.center, t, late);
  glm_vec3_lerp(early, late, t, station.center);
  glm_vec3_lerp((float *)bend->from.heading, (float *)bend->to.heading, t, station.heading);
  glm_vec3_normalize(station.heading);
  return station;
}

/* Rings */

static void paint_vertices(MgStems *stems, size_t first) {
  MgMesh *mesh = stems->mesh;
  size_t ring = 0;
  for (size_t i = first; i < mesh->vertex_count; i++) {
    float along = mesh->uvs[i][1];
    if (along < stems->rings[ring].along) ring = 0; /* a flat cap comes after the rest */
    while (ring + 1 < stems->ring_count && along > stems->rings[ring].along) ring++;
    mg_color_at(&stems->colors, stems->ring_colors[ring], mesh->colors[i]);
  }
}

/* Sweeps the rings in hand, and keeps the last to carry on from. */
static void flush(MgStems *stems, MgCap end) {
  size_t sides = (size_t)stems->sweep.sides, first = stems->mesh->vertex_count, last = stems->ring_count - 1;
  stems->sweep.end = end;
  if (stems->is_dry_run) {
    size_t caps = (stems->sweep.start != MG_CAP_NONE) + (end != MG_CAP_NONE);
    stems->vertices += (stems->ring_count + caps * (sides / 3 + 2)) * (sides + 1);
    stems->too_large = stems->vertices > MG_MAX_VERTICES;
  } else if (last > 0 && !mg_sweep(stems->mesh, stems->rings, stems->ring_count, &stems->sweep)) {
    stems->no_memory = true;
  } else if (stems->mesh->colors) {
    paint_vertices(stems, first);
  }
  stems->rings[0] = stems->rings[last];
  stems->ring_colors[0] = stems->ring_colors[last];
  stems->ring_count = 1;
  stems->sweep.start = MG_CAP_NONE;
}

static void carry_face(vec3 face, vec3 heading) {
  glm_vec3_muladds(heading, -glm_vec3_dot(face, heading), face);
  if (glm_vec3_norm2(face) < 1e-6F) glm_vec3_cross(heading, fabsf(heading[0]) < 0.7F ? GLM_XUP : GLM_YUP, face);
  glm_vec3_normalize(face);
}

static void add_ring(MgStems *stems, Station station) {
  if (stems->ring_count > 0) {
    float *previous = stems->rings[stems->ring_count - 1].center;
    if (glm_vec3_distance(previous, station.center) <= 1e-6F * stems->size) return;
  }
  if (stems->ring_count == MG_STEM_RINGS) flush(stems, MG_CAP_NONE);
  stems->ring_colors[stems->ring_count] = station.color;
  MgRing *ring = &stems->rings[stems->ring_count++];
  carry_face(stems->face, station.heading);
  glm_vec3_copy(station.center, ring->center);
  glm_vec3_copy(stems->face, ring->face);
  glm_vec3_cross(station.heading, stems->face, ring->side);
  ring->width = ring->depth = station.radius;
  ring->along = mg_clampf(station.reach / stems->longest, 0, 1);
}

/* A bend is divided about as finely as the tube's girth. */
static void add_bend(MgStems *stems, const Bend *bend) {
  int steps = (int)mg_clampf(ceilf(bend->swerve * (float)stems->sweep.sides * 0.75F), 1, MOST_BEND_STEPS);
  for (int step = 0; step <= steps; step++) add_ring(stems, station_in(bend, (float)step / (float)steps));
}

/* Tubes */

/* Moves the start of a side branch inside its parent's tube, which may itself be bending there. */
static void bed_fork(const MgStems *stems, uint32_t index, Bend *fork) {
  fork->from.radius *= BEDDING;
  if (!continues_stem(stems, index)) fork->from.radius = mg_minf(fork->from.radius, 1.3F * fork->to.radius);
  uint32_t heir = stems->links[stems->figure->segments[index].stem].heir;
  if (heir == MG_NOWHERE) return;
  Bend main = bend_into(stems, heir);
  float span = main.to.reach - main.from.reach;
  if (fork->from.reach <= main.from.reach || span <= 0) return;
  glm_vec3_copy(station_in(&main, mg_minf((fork->from.reach - main.from.reach) / span, 1)).center, fork->from.center);
}

static void open_tube(MgStems *stems, uint32_t index) {
  const MgSegment *segment = &stems->figure->segments[index];
  const MgSegment *stem = segment->stem == MG_NOWHERE ? NULL : &stems->figure->segments[segment->stem];
  float sides = (1.5F + 50 * sqrtf(stems->links[index].thickest / stems->size)) * stems->detail;
  stems->sweep = (MgSweep){.sides = (int)mg_clampf(sides + 0.5F, 4, MOST_SIDES)};
  stems->segment = index;
  stems->ring_count = 0;
  glm_vec3_copy((float *)segment->up, stems->face);

  if (stem && stem->width > 0 && swerve_between(stem, segment) <= FOLDED) {
    Bend fork = bend_into(stems, index);
    bed_fork(stems, index, &fork);
    add_bend(stems, &fork);
  } else {
    Station root = station_on(stems, index, 0);
    bool stands_on_ground = root.center[1] == 0 && root.heading[1] > 0.99F;
    stems->sweep.start = stands_on_ground ? MG_CAP_FLAT : MG_CAP_ROUND;
    add_ring(stems, root);
  }
}

static bool is_alike(const MgSegment *a, const MgSegment *b) { return a->width == b->width && a->color == b->color; }

/* Carries the open tube to the end of its next segment. A straight, even run needs no rings on the way. */
static void follow_tube(MgStems *stems) {
  const MgSegment *segments = stems->figure->segments;
  uint32_t index = stems->segment, heir = stems->links[index].heir;
  const MgSegment *segment = &segments[index];
  bool changes_before = continues_stem(stems, index) && !is_alike(segment, &segments[segment->stem]);
  if (changes_before || (heir != MG_NOWHERE && !is_alike(segment, &segments[heir]))) {
    add_ring(stems, station_on(stems, index, 0.5F));
  }
  stems->segment = heir;
  if (heir == MG_NOWHERE) {
    add_ring(stems, station_on(stems, index, 1));
    flush(stems, MG_CAP_ROUND);
  } else if (swerve_between(segment, &segments[heir]) > 1e-4F) {
    Bend bend = bend_into(stems, heir);
    add_bend(stems, &bend);
  }
}

static bool has_tubes_left(const MgStems *stems) {
  if (stems->too_large || stems->no_memory) return false;
  return stems->segment != MG_NOWHERE || stems->searched < stems->figure->segment_count;
}

static void sweep_some(void *kernel, size_t first, size_t end) {
  (void)first, (void)end;
  MgStems *stems = kernel;
  for (int turn = 0; turn < SEGMENTS_AT_ONCE && has_tubes_left(stems); turn++) {
    if (stems->segment != MG_NOWHERE) {
      follow_tube(stems);
      continue;
    }
    uint32_t index = (uint32_t)stems->searched++;
    if (!is_heir(stems, index) && stems->figure->segments[index].width > 0) open_tube(stems, index);
  }
}

static bool begin_phase(MgStems *stems, MgStage *stage) {
  size_t count = stems->figure->segment_count;
  int phase = stems->phase++;
  if (phase == LINK) {
    stems->links = mg_alloc(stems->mesh->heap, count, sizeof *stems->links);
    *stage = (MgStage){.work = link_segments, .count = count, .grain = 1024, .progress = 0.03F};
    return stems->links != NULL;
  }
  if (phase == MEASURE) {
    *stage = (MgStage){.work = measure_tubes, .count = count, .grain = 8192, .progress = 0.04F};
    return true;
  }
  if (phase == FINISHED) return true;
  stems->is_dry_run = phase == COUNT;
  stems->searched = 0;
  stems->segment = MG_NOWHERE;
  *stage = (MgStage){.work = sweep_some, .count = 1};
  return stems->is_dry_run || mg_mesh_reserve(stems->mesh, stems->vertices, 2 * stems->vertices);
}

bool mg_stems_next(void *kernel, MgStage *stage) {
  MgStems *stems = kernel;
  if (stems->too_large || stems->no_memory) return !stems->no_memory;
  if (stems->phase <= COUNT || !has_tubes_left(stems)) return begin_phase(stems, stage);
  float done = (float)stems->searched / (float)stems->figure->segment_count;
  *stage = (MgStage){.work = sweep_some, .count = 1, .progress = stems->is_dry_run ? 0.2F * done : 0.2F + 0.8F * done};
  return true;
}

void mg_stems_release(void *kernel) { mg_free(((MgStems *)kernel)->links); }
