#include "core/plant/wood.h"

#include "core/base/vector.h"

enum { X, Y, Z };
enum { CLEAR, WEIGH, TRACE, SWEEP };
enum { FLARE_PIECES = 3, PLAIN_BELOW = 7, TRUNK_SIDES = 25 };

#define SHORTEST 1e-4F
#define FLARE_HEIGHT 2.6F /* in radii of the trunk */
#define BUTTRESS 0.34F    /* how far the five roots stand out from the flare, as a share of it */

void mg_wood_release(void *kernel) {
  MgWood *wood = kernel;
  mg_stems_release(&wood->stems);
  mg_figure_release(&wood->figure);
  mg_free(wood->carried);
  mg_free(wood->ends);
}

static float radius_of(const MgWood *wood, size_t limb) {
  return mg_stance_organ(wood->stance, limb)->radius * wood->stance->tree->limbs[limb].girth;
}

static bool is_stem(const MgWood *wood, size_t limb) {
  return wood->stance->members[limb].symbol == wood->symbol && wood->stance->tree->limbs[limb].length >= SHORTEST &&
         radius_of(wood, limb) > 0;
}

/* Choosing what to draw */

static void clear(void *kernel, size_t first, size_t end) {
  for (size_t limb = first; limb < end; limb++) ((MgWood *)kernel)->carried[limb] = 0;
}

/* From the tips down. A smooth tube has several rings for each segment. */
static void weigh(void *kernel, size_t first, size_t end) {
  MgWood *wood = kernel;
  const MgLimbs *tree = wood->stance->tree;
  for (size_t back = first; back < end; back++) {
    size_t limb = tree->count - 1 - back;
    if (is_stem(wood, limb)) {
      size_t sides = (size_t)mg_tube_sides(&wood->stems.tubes, 2 * radius_of(wood, limb));
      uint32_t rank = ++wood->carried[limb] < MG_WOOD_RANKS ? wood->carried[limb] : MG_WOOD_RANKS - 1;
      wood->costs[rank] += (size_t)tree->limbs[limb].steps * sides * (sides < PLAIN_BELOW ? 4 : 16);
    }
    if (limb > 0) wood->carried[tree->limbs[limb].parent] += wood->carried[limb];
  }
}

static uint32_t fewest_within_budget(const MgWood *wood) {
  uint32_t rank = MG_WOOD_RANKS - 1;
  for (size_t total = wood->costs[rank]; rank > 1 && total + wood->costs[rank - 1] <= wood->budget; rank--) {
    total += wood->costs[rank - 1];
  }
  return rank;
}

/* Tracing the figure */

/* From 1 at the foot to 0 at the top of the flare. */
static float nearness_to_foot(const MgWood *wood, float height) {
  return mg_clampf(1 - height / wood->trunk.height, 0, 1);
}

static void add_segment(MgWood *wood, MgSegment segment) {
  MgFigure *figure = &wood->figure;
  if (!mg_reserve(wood->stems.tubes.heap, &figure->segments, &figure->segment_capacity, figure->segment_count + 1,
                  sizeof segment)) {
    wood->no_memory = true;
    return;
  }
  figure->segments[figure->segment_count++] = segment;
}

/* The foot of the trunk is cut finer, so that its widths can follow the curve of the flare. */
static void add_flared(MgWood *wood, MgSegment whole) {
  float length = glm_vec3_distance(whole.start, whole.end);
  MgSegment piece = whole;
  for (int i = 0; i < FLARE_PIECES; i++) {
    float nearness = nearness_to_foot(wood, wood->trunk.reached + length * ((float)i + 0.5F) / FLARE_PIECES);
    piece.width = whole.width * (1 + wood->flare * nearness * nearness * nearness);
    glm_vec3_lerp(whole.start, whole.end, (float)(i + 1) / FLARE_PIECES, piece.end);
    if (piece.stem == MG_NOWHERE && piece.end[Y] > piece.start[Y] + SHORTEST) { /* it stands flat on the ground */
      piece.start[X] = piece.end[X];
      piece.start[Z] = piece.end[Z];
    }
    add_segment(wood, piece);
    glm_vec3_copy(piece.end, piece.start);
    piece.stem = wood->trunk.segment = (uint32_t)wood->figure.segment_count - 1;
    piece.is_lateral = false;
  }
  wood->trunk.reached += length;
}

static void begin_trunk(MgWood *wood, const MgSegment *first) {
  glm_vec3_copy((float *)first->start, wood->trunk.foot);
  wood->trunk.radius = first->width / 2;
  wood->trunk.height = wood->flare > 0 ? FLARE_HEIGHT * wood->trunk.radius : 0;
}

static bool is_in_flare(const MgWood *wood, const MgSegment *segment) {
  bool is_trunk = wood->figure.segment_count == 0 || (segment->stem == wood->trunk.segment && !segment->is_lateral);
  return is_trunk && wood->trunk.reached < wood->trunk.height;
}

static void trace_limb(MgWood *wood, size_t index) {
  const MgLimbs *tree = wood->stance->tree;
  const MgLimb *limb = &tree->limbs[index];
  const MgMember *member = &wood->stance->members[index];
  const MgLimbFrame *frames = tree->frames + limb->first_frame;
  for (int step = 0; step < limb->steps && !wood->no_memory; step++) {
    MgSegment segment = {
        .stem = wood->ends[index],
        .is_lateral = member->is_lateral && step == 0,
        .joint = wood->joints ? (uint16_t)wood->joints[index] : 0,
        .up = {1, 0, 0}, /* so the bark is mirrored at the sides, and not down the front */
        .width = 2 * radius_of(wood, index),
        .color = member->shade * (float)(wood->stems.colors.count > 0 ? wood->stems.colors.count - 1 : 0),
    };
    glm_vec3_copy((float *)frames[step].position, segment.start);
    glm_vec3_copy((float *)frames[step + 1].position, segment.end);
    if (segment.stem != MG_NOWHERE) glm_vec3_copy(wood->figure.segments[segment.stem].end, segment.start);
    if (glm_vec3_distance(segment.start, segment.end) < SHORTEST / 2) continue;
    if (wood->figure.segment_count == 0) begin_trunk(wood, &segment);
    (is_in_flare(wood, &segment) ? add_flared : add_segment)(wood, segment);
    wood->ends[index] = (uint32_t)wood->figure.segment_count - 1;
  }
}

static void trace(void *kernel, size_t first, size_t end) {
  MgWood *wood = kernel;
  const MgLimbs *tree = wood->stance->tree;
  for (size_t index = first; index < end && !wood->no_memory; index++) {
    const MgLimb *limb = &tree->limbs[index];
    wood->ends[index] = MG_NOWHERE;
    if (index == 0) continue;
    float *base = tree->frames[limb->first_frame].position;
    bool starts_at_tip = glm_vec3_distance(base, (float *)mg_limb_tip(tree, limb->parent)->position) < SHORTEST;
    bool is_drawn = is_stem(wood, index) && wood->carried[index] >= wood->fewest_carried;
    if (starts_at_tip && (is_drawn || limb->length < SHORTEST)) wood->ends[index] = wood->ends[limb->parent];
    if (is_drawn) trace_limb(wood, index);
  }
}

/* Finishing the mesh */

/* Raises five ridges on the flare, by the cosine of five times the angle round the trunk. */
static void raise_buttresses(const MgWood *wood, vec3 position, vec3 normal) {
  vec3 out = {position[X] - wood->trunk.foot[X], 0, position[Z] - wood->trunk.foot[Z]};
  float distance = glm_vec3_norm(out), nearness = nearness_to_foot(wood, position[Y] - wood->trunk.foot[Y]);
  if (nearness == 0 || distance < SHORTEST || distance > (2 + wood->flare) * wood->trunk.radius) return;
  float c = out[X] / distance, s = out[Z] / distance;
  float ridge = c * (5 + c * c * (16 * c * c - 20)), flank = s * (5 + s * s * (16 * s * s - 20));
  float depth = BUTTRESS * wood->flare / (1 + wood->flare) * nearness * nearness;
  glm_vec3_muladds(out, depth * ridge * (1.2F + 0.5F * s), position);
  glm_vec3_muladds((vec3){-s, 0, c}, 4 * depth * flank * (normal[X] * c + normal[Z] * s), normal);
  glm_vec3_normalize(normal);
}

static void finish_vertices(void *kernel, size_t first, size_t end) {
  MgWood *wood = kernel;
  MgMesh *mesh = wood->stems.mesh;
  for (size_t i = first; i < end; i++) {
    mesh->uvs[i][0] *= 2; /* the texture is mirrored, so it has no seam */
    mesh->uvs[i][1] *= wood->stems.tubes.longest / wood->bark_length;
    if (wood->trunk.height > 0) raise_buttresses(wood, mesh->positions[i], mesh->normals[i]);
    MgNearest inside; /* a stem that has thickened against a wall is flattened by it */
    if (mg_surroundings_nearest(&wood->stance->surroundings, mesh->positions[i], 0, -INFINITY, &inside)) {
      glm_vec3_muladds(inside.normal, -1.05F * inside.distance + SHORTEST, mesh->positions[i]);
    }
  }
}

static bool begin(MgWood *wood) {
  MgTubes *tubes = &wood->stems.tubes;
  const MgBox *bounds = &wood->stance->canopy.bounds;
  tubes->figure = &wood->figure;
  tubes->size = mg_maxf(glm_vec3_distance((float *)bounds->low, (float *)bounds->high), SHORTEST);
  tubes->plain_below = PLAIN_BELOW;
  tubes->trunk_sides = wood->flare > 0 ? mg_min_int((int)(TRUNK_SIDES * tubes->detail), MG_MOST_TUBE_SIDES) : 0;
  wood->carried = mg_alloc(tubes->heap, wood->stance->tree->count, sizeof *wood->carried);
  wood->ends = mg_alloc(tubes->heap, wood->stance->tree->count, sizeof *wood->ends);
  return wood->carried && wood->ends;
}

bool mg_wood_next(void *kernel, MgStage *stage) {
  MgWood *wood = kernel;
  size_t limbs = wood->stance->tree->count;
  if (wood->no_memory) return false;
  if (wood->phase == SWEEP) {
    /* The stems come first in the kernel, so their stages can work on it as it is. */
    if (wood->figure.segment_count > 0 && !mg_stems_next(&wood->stems, stage)) return false;
    if (stage->work) return true;
  }
  switch (wood->phase++) {
    case CLEAR: *stage = (MgStage){.work = clear, .count = limbs, .grain = 65536}; return begin(wood);
    case WEIGH: *stage = (MgStage){.work = weigh, .count = limbs, .grain = 2048}; return true;
    case TRACE:
      wood->fewest_carried = fewest_within_budget(wood);
      *stage = (MgStage){.work = trace, .count = limbs, .grain = 512};
      return true;
    case SWEEP:
      *stage = (MgStage){.work = finish_vertices, .count = wood->stems.mesh->vertex_count, .grain = 512, .progress = 1};
      return true;
    default: return true;
  }
}
