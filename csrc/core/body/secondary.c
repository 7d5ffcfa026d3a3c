#include "core/body/secondary.h"

#include "core/base/simd.h"

#define STIFFNESS 260.0F        /* of the spring, for a unit mass: it swings about two and a half times a second */
#define DRAG 11.0F              /* against the air, which is why a runner's ears stream behind it */
#define LONGEST_STEP (1 / 60.F) /* seconds */
#define MOST_TRAIL 0.8F         /* radians */
#define ENDING 0.15F            /* the share of a clip that plays once in which the spring is brought to rest */

#define ROOT_SHARE 0.25F  /* of a chain's size; nearer to its root, no bend would move a point far enough */
#define BASE_LENGTH 0.4F  /* of a chain's length: how far its base runs along it */
#define BASE_RADIUS 0.7F  /* and how far from its root */
#define BASE_DEPTH 0.25F  /* of a collider's radius: how far a base may sink into it */
#define TOLERANCE 0.012F  /* of a chain's size */
#define DEEP 0.15F        /* of a chain's size; from deeper in a collider, the nearest way out may be on its far side */
#define MOST_PUSH 0.3F    /* radians for a bone, in one push */
#define ROUNDING 0.01F    /* of a collider's radius; far more than a float can be out by */
#define SKIN_MARGIN 1.02F /* colliders are grown by this, since the skin's fillets stand proud of them */

/* The last few pushes heed only the floor, so that it wins where a limb is pinched between it and the body. */
enum { MOST_PUSHES = 14, FLOOR_PUSHES = 4, BISECTIONS = 5, MOST_SUBSTEPS = 16 };

enum { LANES = 8 }; /* points that are tested at once */

typedef struct {
  vec3 position, velocity;
} Spring;

/* Implicit Euler steps, which are stable however far apart the frames are. */
static void pull(Spring *spring, vec3 from, vec3 to, float seconds, float speed) {
  int steps = (int)mg_clampf(ceilf(seconds / LONGEST_STEP), 1, MOST_SUBSTEPS);
  float dt = seconds / (float)steps;
  for (int step = 1; step <= steps; step++) {
    for (int axis = 0; axis < 3; axis++) {
      float stretch = mg_mixf(from[axis], to[axis], (float)step / (float)steps) - spring->position[axis];
      float force = STIFFNESS * stretch - (axis == 2 ? DRAG * speed : 0);
      spring->velocity[axis] = (spring->velocity[axis] + dt * force) / (1 + dt * DRAG + dt * dt * STIFFNESS);
      spring->position[axis] += dt * spring->velocity[axis];
    }
  }
}

/* Shares out among the bones a turn that is given as a vector in the chain's own axes. */
static void bend(MgTransform *joints, const MgBoneChain *chain, vec3 turn) {
  float radians = glm_vec3_norm(turn) / MOST_TRAIL;
  versor share, before;
  glm_vec3_scale(turn, 1 / (sqrtf(1 + radians * radians) * (float)chain->count), turn);
  mg_turn_by(turn, share);
  for (size_t bone = 0; bone < chain->count; bone++) {
    float *rotation = joints[chain->joints[bone]].rotation;
    glm_quat_copy(rotation, before);
    glm_quat_mul(before, share, rotation);
  }
}

void mg_trail(MgFrames *frames, MgBoneChain *chain, float amount, float speed, float least_length) {
  size_t count = frames->count;
  float length = glm_vec3_norm(chain->reach);
  if (length <= 0 || count == 0) return;
  MgTransform tips[MG_MAX_FRAMES], tip = MG_NO_TRANSFORM;
  glm_vec3_copy(chain->reach, tip.translation);
  for (size_t frame = 0; frame < count; frame++) {
    tips[frame] = mg_follow(mg_locate(frames->skeleton, mg_frame(frames, frame), chain->joints[0]), tip);
  }
  /* A loop is run for a second beforehand, so that the spring ends it as it begins it. */
  size_t rehearsals = frames->loops ? (size_t)mg_clampf(ceilf(1 / (frames->step * (float)count)), 1, 8) : 0;
  Spring spring = {0};
  glm_vec3_copy(tips[0].translation, spring.position);
  for (size_t i = 0; i < (rehearsals + 1) * count; i++) {
    size_t frame = i % count;
    if (i > 0) pull(&spring, tips[(i - 1) % count].translation, tips[frame].translation, frames->step, speed);
    if (i < rehearsals * count) continue;
    vec3 lag, turn;
    glm_vec3_sub(spring.position, tips[frame].translation, lag);
    mg_unturn(tips[frame].rotation, lag, lag);
    glm_vec3_cross(chain->reach, lag, turn);
    float fade = frames->loops ? 1 : mg_smoothstepf(0, ENDING, (float)(count - 1 - frame) / (float)count);
    glm_vec3_scale(turn, fade * amount / (length * mg_maxf(length, least_length)), turn);
    bend(mg_frame(frames, frame), chain, turn);
  }
}

/* The point of a chain that is deepest where it should not be. */
typedef struct {
  float depth;
  size_t bone;
  vec3 point, way_out;
} Contact;

/* What the search for a chain's deepest point works with. Each point is taken to follow its own bone alone. */
typedef struct {
  MgFrames *frames;
  const MgHull *hull;
  MgBoneChain *chain;
  MgCollider *colliders;
  size_t collider_count, frame;
  float size; /* its length, or less if it is long and thin */
  Contact deepest;
  vec3 middles[MG_MAX_COLLIDERS]; /* of the colliders, in this frame */
} Search;

MG_INLINE bool is_deepest(Search *search, vec3 point, float depth) {
  float *root = search->hull->joints[search->chain->joints[0]].origin;
  return depth > search->deepest.depth &&
         glm_vec3_distance2(point, root) >= ROOT_SHARE * ROOT_SHARE * search->size * search->size;
}

static void note_contact(Search *search, size_t bone, vec3 point, float depth, vec3 way_out) {
  search->deepest = (Contact){.depth = depth, .bone = bone};
  glm_mat4_mulv3(search->frames->matrices[search->chain->joints[bone]], point, 1, search->deepest.point);
  glm_vec3_copy(way_out, search->deepest.way_out);
}

MG_INLINE float along(const vec4 row, const vec3 point) {
  return row[0] * point[0] + row[1] * point[1] + row[2] * point[2] + row[3];
}

static void touch_floor(Search *search, size_t bone) {
  MgJointHull *own = &search->hull->joints[search->chain->joints[bone]];
  vec4 *matrix = search->frames->matrices[search->chain->joints[bone]];
  vec4 height = {matrix[0][1], matrix[1][1], matrix[2][1], matrix[3][1]};
  if (along(height, own->center) > own->radius) return;
  for (size_t i = 0; i < own->count; i++) {
    float *point = own->points[i].position;
    float depth = mg_minf(point[1], 0) - along(height, point);
    if (is_deepest(search, point, depth)) note_contact(search, bone, point, depth, GLM_YUP);
  }
}

/* The rows of the transform from a bone at rest to the space in which the posed collider is the unit ball. */
MG_INLINE void into_collider(mat4 of_bone, mat4 of_collider, const MgCollider *collider, vec4 rows[3]) {
  vec3 offset;
  glm_vec3_sub(of_bone[3], of_collider[3], offset);
  for (int axis = 0; axis < 3; axis++) {
    for (int column = 0; column < 3; column++) rows[axis][column] = glm_vec3_dot(of_collider[axis], of_bone[column]);
    rows[axis][3] = glm_vec3_dot(of_collider[axis], offset) - collider->center[axis];
    glm_vec4_scale(rows[axis], 1 / collider->radii[axis], rows[axis]);
  }
}

/* The corners of a wide base, such as an ear's, must sink into the skin a little if the limb is to tilt at all.
 * A limb of one bone, such as a beetle's wing case, is rigid, and has no base apart from the rest of it. */
MG_INLINE float sinking_at(Search *search, float base_depth, vec3 point) {
  vec3 offset;
  glm_vec3_sub(point, search->hull->joints[search->chain->joints[0]].origin, offset);
  float length_squared = glm_vec3_norm2(search->chain->reach);
  float if_near = glm_vec3_norm2(offset) < BASE_RADIUS * BASE_RADIUS * length_squared ? base_depth : 0;
  return glm_vec3_dot(offset, search->chain->reach) < BASE_LENGTH * length_squared ? if_near : 0;
}

/* How far a point is from a collider's middle, squared, where its surface is at 1. */
MG_INLINE float squared_level(vec4 rows[3], vec3 point) {
  float x = along(rows[0], point), y = along(rows[1], point), z = along(rows[2], point);
  return x * x + y * y + z * z;
}

/* The way in which the level rises at a point, in the collider's own axes. Returns how steeply it does. */
MG_INLINE float find_slope(vec4 rows[3], MgCollider *collider, vec3 point, vec3 slope) {
  vec3 inside = {along(rows[0], point), along(rows[1], point), along(rows[2], point)};
  glm_vec3_div(inside, collider->radii, slope);
  return glm_vec3_norm(slope);
}

/* How much deeper a point is than it may be. It is 0 or less for one that is free. */
MG_INLINE float depth_of(Search *search, vec4 rows[3], MgCollider *collider, float base_depth, vec3 point) {
  vec3 at_rest, slope;
  glm_vec3_sub(point, collider->center, at_rest);
  glm_vec3_div(at_rest, collider->radii, at_rest);
  float level = sqrtf(squared_level(rows, point));
  float allowed = mg_minf(glm_vec3_norm(at_rest), SKIN_MARGIN) - sinking_at(search, base_depth, point);
  return (allowed - level) * level / mg_maxf(find_slope(rows, collider, point, slope), FLT_MIN);
}

/* The depths of a bone's points from `first` on. False if none is deeper than the deepest so far. */
MG_INLINE bool find_depths(Search *search, size_t bone, MgCollider *collider, vec4 rows[3], size_t first,
                           float *restrict depths) {
  const MgJointHull *own = &search->hull->joints[search->chain->joints[bone]];
  const float *xs = own->columns[0] + first, *ys = own->columns[1] + first, *zs = own->columns[2] + first;
  int any = 0;
  for (int i = 0; i < LANES; i++) any |= squared_level(rows, (vec3){xs[i], ys[i], zs[i]}) < SKIN_MARGIN * SKIN_MARGIN;
  if (!any) return false;
  float base_depth = bone == 0 && search->chain->count > 1 ? BASE_DEPTH : 0;
  float to_beat = search->deepest.depth;
  any = 0;
  for (int i = 0; i < LANES; i++) {
    depths[i] = depth_of(search, rows, collider, base_depth, (vec3){xs[i], ys[i], zs[i]});
    any |= depths[i] > to_beat;
  }
  return any != 0;
}

MG_INLINE void touch_collider(Search *search, size_t bone, MgCollider *collider) {
  MgJointHull *own = &search->hull->joints[search->chain->joints[bone]];
  vec4 *of_collider = search->frames->matrices[collider->joint], rows[3];
  into_collider(search->frames->matrices[search->chain->joints[bone]], of_collider, collider, rows);
  float reach = SKIN_MARGIN + ROUNDING + own->radius / glm_vec3_min(collider->radii);
  if (squared_level(rows, own->center) > reach * reach) return;
  for (size_t first = 0; first < own->count; first += LANES) {
    float depths[LANES];
    if (!find_depths(search, bone, collider, rows, first, depths)) continue;
    for (size_t i = 0; i < LANES && first + i < own->count; i++) {
      float *point = own->points[first + i].position;
      if (!is_deepest(search, point, depths[i])) continue;
      vec3 slope, way_out;
      float steepness = find_slope(rows, collider, point, slope);
      glm_vec3_divs(slope, steepness, slope);
      glm_mat4_mulv3(of_collider, slope, 0, way_out);
      note_contact(search, bone, point, depths[i], way_out);
    }
  }
}

MG_INLINE void touch_near_colliders(Search *search, size_t bone) {
  MgJointHull *own = &search->hull->joints[search->chain->joints[bone]];
  vec3 center;
  glm_mat4_mulv3(search->frames->matrices[search->chain->joints[bone]], own->center, 1, center);
  for (size_t i = 0; i < search->collider_count; i++) {
    float reach = own->radius + SKIN_MARGIN * glm_vec3_max(search->colliders[i].radii);
    if (glm_vec3_distance2(center, search->middles[i]) <= reach * reach)
      touch_collider(search, bone, &search->colliders[i]);
  }
}

MG_AVX2 static void touch_near_colliders_avx2(Search *search, size_t bone) { touch_near_colliders(search, bone); }

/* Turns each bone above the contact in proportion to its leverage, which is the least turning that frees the point. */
static void push_out(MgFrames *frames, size_t frame, const MgBoneChain *chain, Contact *contact) {
  vec3 levers[MG_MAX_CHAIN_BONES];
  float sum = 0, longest = 0;
  for (size_t bone = 0; bone <= contact->bone; bone++) {
    vec3 arm;
    glm_vec3_sub(contact->point, frames->world[chain->joints[bone]].translation, arm);
    glm_vec3_cross(arm, contact->way_out, levers[bone]);
    sum += glm_vec3_norm2(levers[bone]);
    longest = mg_maxf(glm_vec3_norm(levers[bone]), longest);
  }
  /* The depth in the divisor damps the push on a point that moves almost straight at what it has hit. */
  float gain = contact->depth / (sum + contact->depth * contact->depth);
  if (gain * longest > MOST_PUSH) gain = MOST_PUSH / longest;
  for (size_t bone = 0; bone <= contact->bone; bone++) {
    size_t joint = chain->joints[bone];
    versor turn;
    glm_vec3_scale(levers[bone], gain, levers[bone]);
    mg_turn_by(levers[bone], turn);
    mg_turn_in_world(mg_frame(frames, frame)[joint].rotation, frames->world[joint].rotation, turn);
  }
}

/* Places the chain and all that hangs from it. */
static void place_again(Search *search) {
  const MgSkeleton *skeleton = search->frames->skeleton;
  for (size_t root = search->chain->joints[0], joint = root; joint < skeleton->count; joint++) {
    size_t ancestor = joint;
    while (ancestor > root && ancestor != MG_NO_PARENT) ancestor = skeleton->parents[ancestor];
    if (ancestor == root) mg_frames_place(search->frames, search->hull, search->frame, joint, joint + 1);
  }
}

/* Starts a new search, and returns how deep the chain is in the colliders. */
static float touch_colliders(Search *search) {
  search->deepest.depth = 0;
  for (size_t bone = 0; bone < search->chain->count; bone++) {
    if (MG_HAS_AVX2) {
      touch_near_colliders_avx2(search, bone);
    } else {
      touch_near_colliders(search, bone);
    }
  }
  return search->deepest.depth;
}

/* Bends the chain by a share of the rotations that are wanted, and returns how deep it then is. */
static float try_share(Search *search, versor *wanted, float share) {
  for (size_t bone = 0; bone < search->chain->count; bone++) {
    float *rotation = mg_frame(search->frames, search->frame)[search->chain->joints[bone]].rotation;
    mg_slerp(GLM_QUAT_IDENTITY, wanted[bone], share, rotation);
  }
  place_again(search);
  return touch_colliders(search);
}

/* Takes a chain that is bent deep into the body back towards its rest, until pushes can be trusted to free it. */
static void back_out(Search *search) {
  versor wanted[MG_MAX_CHAIN_BONES];
  for (size_t bone = 0; bone < search->chain->count; bone++) {
    glm_quat_copy(mg_frame(search->frames, search->frame)[search->chain->joints[bone]].rotation, wanted[bone]);
  }
  float deep = DEEP * search->size, low = 0, high = 1;
  if (try_share(search, wanted, 0) > deep) low = 1; /* it is the body that has moved into it */
  for (int step = 0; step < BISECTIONS && low < 1; step++) {
    float middle = (low + high) / 2;
    *(try_share(search, wanted, middle) > deep ? &high : &low) = middle;
  }
  try_share(search, wanted, low);
}

static void free_chain(Search *search) {
  MgBoneChain *chain = search->chain;
  float size = search->size = mg_minf(glm_vec3_norm(chain->reach), 3 * search->hull->joints[chain->joints[0]].radius);
  /* A clip may take the whole body underground, and then its limbs go with it. */
  bool is_above_floor = search->frames->world[chain->joints[0]].translation[1] > 0;
  if (touch_colliders(search) > DEEP * size) back_out(search);
  for (int push = 1; push <= MOST_PUSHES; push++) {
    for (size_t bone = 0; is_above_floor && bone < chain->count; bone++) touch_floor(search, bone);
    if (search->deepest.depth <= TOLERANCE * size) return;
    search->deepest.depth -= TOLERANCE * size / 2;
    push_out(search->frames, search->frame, chain, &search->deepest);
    place_again(search);
    if (push == MOST_PUSHES - FLOOR_PUSHES) search->collider_count = 0;
    touch_colliders(search);
  }
}

void mg_keep_clear(MgFrames *frames, const MgHull *hull, size_t frame, MgBoneChain *chains, size_t chain_count,
                   MgCollider *colliders, size_t collider_count) {
  Search search = {.frames = frames, .hull = hull, .colliders = colliders, .frame = frame};
  mg_frames_place(frames, hull, frame, 0, frames->skeleton->count);
  for (size_t i = 0; i < collider_count; i++) {
    glm_mat4_mulv3(frames->matrices[colliders[i].joint], colliders[i].center, 1, search.middles[i]);
  }
  for (size_t i = 0; i < chain_count; i++) {
    search.chain = &chains[i];
    search.collider_count = collider_count;
    free_chain(&search);
  }
}
