#include "core/limbs/limbs.h"

#include "core/base/vector.h"

enum { X, Y, Z };

void mg_limbs_release(MgLimbs *tree) {
  mg_free(tree->limbs);
  mg_free(tree->frames);
  *tree = (MgLimbs){0};
}

bool mg_limbs_init(MgLimbs *tree, MgHeap *heap, size_t limbs, size_t frames) {
  tree->limbs = mg_alloc(heap, limbs, sizeof *tree->limbs);
  tree->frames = mg_alloc(heap, frames, sizeof *tree->frames);
  return tree->limbs && tree->frames;
}

MgLimb *mg_limbs_add(MgLimbs *tree, MgLimb numbers, size_t parent, int steps) {
  MgLimb *limb = &tree->limbs[tree->count++];
  *limb = numbers;
  limb->parent = parent;
  limb->first_frame = tree->frame_count;
  limb->steps = steps;
  tree->frame_count += (size_t)steps + 1;
  return limb;
}

static MgLimbFrame *frames_of(const MgLimbs *tree, size_t limb) { return tree->frames + tree->limbs[limb].first_frame; }

static void turn_locally(versor rotation, int axis, float degrees) {
  if (degrees == 0) return;
  vec3 direction = {0};
  direction[axis] = 1;
  versor turn, product;
  mg_quat_about(direction, degrees, turn);
  glm_quat_mul(rotation, turn, product);
  glm_quat_copy(product, rotation);
}

static void turn_in_world(versor rotation, versor turn) {
  versor product;
  glm_quat_mul(turn, rotation, product);
  glm_quat_normalize_to(product, rotation);
}

static void axis_of(const float rotation[4], int axis, vec3 direction) {
  float x = rotation[0], y = rotation[1], z = rotation[2], w = rotation[3];
  if (axis == Y) {
    glm_vec3_copy((vec3){2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)}, direction);
  } else {
    glm_vec3_copy((vec3){2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)}, direction);
  }
}

void mg_frame_axis(const MgLimbFrame *frame, int axis, float direction[3]) {
  axis_of(frame->rotation, axis, direction);
}

/* Turns the short way, so that the unit vector `from` comes to point along `to`. */
static void swing(versor rotation, vec3 from, vec3 to) {
  versor turn;
  glm_vec3_cross(from, to, turn);
  turn[3] = glm_vec3_norm(to) + glm_vec3_dot(from, to);
  if (turn[3] > 1e-6F) turn_in_world(rotation, turn);
}

/* Both pulls blend directions and not angles, so neither flips as a limb passes through the vertical. */
static void feel_gravity(versor rotation, const MgLimb *limb) {
  vec3 heading, wanted;
  if (limb->upright != 0) {
    float share = mg_clampf(limb->upright, -1, 1);
    axis_of(rotation, Y, heading);
    glm_vec3_scale(heading, 1 - fabsf(share), wanted);
    wanted[Y] += share;
    swing(rotation, heading, wanted);
  }
  if (limb->level > 0) {
    vec3 face, up = {0, 1, 0};
    axis_of(rotation, Y, heading);
    axis_of(rotation, Z, face);
    glm_vec3_muladds(heading, -heading[Y], up);
    glm_vec3_copy(face, wanted);
    glm_vec3_muladds(up, 8 * limb->level, wanted);
    swing(rotation, face, wanted);
  }
}

static void seek_light(versor rotation, const float light[2], float degrees) {
  float aside = sqrtf(light[0] * light[0] + light[1] * light[1]);
  if (degrees == 0 || aside < 1e-6F) return;
  versor turn;
  mg_quat_about((vec3){light[1] / aside, 0, -light[0] / aside}, degrees * aside, turn);
  turn_in_world(rotation, turn);
}

static MgLimbFrame root_frame(const MgLimbs *tree, size_t index) {
  const MgLimb *limb = &tree->limbs[index];
  MgLimbFrame frame = {.rotation = {0, 0, 0, 1}};
  if (limb->parent != SIZE_MAX) frame = mg_limb_frame(tree, limb->parent, limb->along);

  vec3 direction;
  if (!limb->is_aimed || limb->out != 0) turn_locally(frame.rotation, Y, limb->azimuth);
  axis_of(frame.rotation, Z, direction);
  glm_vec3_muladds(direction, -limb->out, frame.position);
  axis_of(frame.rotation, Y, direction);
  glm_vec3_muladds(direction, limb->lift, frame.position);
  if (limb->is_aimed) {
    /* The shortest turn to the very opposite direction is undefined, so that one is made in two. */
    if (glm_vec3_dot(direction, (float *)limb->aim) < -0.99F) turn_locally(frame.rotation, X, 90);
    axis_of(frame.rotation, Y, direction);
    swing(frame.rotation, direction, (float *)limb->aim);
  } else {
    turn_locally(frame.rotation, X, -limb->lean);
  }
  feel_gravity(frame.rotation, limb);
  seek_light(frame.rotation, tree->light, limb->seek);
  turn_locally(frame.rotation, Y, limb->turn);
  return frame;
}

void mg_limb_pose(MgLimbs *tree, size_t index) {
  const MgLimb *limb = &tree->limbs[index];
  MgLimbFrame *frames = frames_of(tree, index);
  frames[0] = root_frame(tree, index);
  float half_step = limb->length / (float)limb->steps / 2;
  float bias = mg_clampf(limb->bias, 0.1F, 8);
  for (int i = 1; i <= limb->steps; i++) {
    float t = mg_minf((float)i / (float)limb->steps, mg_clampf(1 - limb->stiff, 0, 1));
    frames[i] = frames[i - 1];
    glm_quat_copy(frames[0].rotation, frames[i].rotation);
    if (limb->arch != 0) turn_locally(frames[i].rotation, X, -limb->arch * (bias == 1 ? t : (float)mg_pow(t, bias)));
    turn_locally(frames[i].rotation, Y, limb->twist * t * t);
    for (int end = i - 1; end <= i; end++) {
      vec3 heading;
      axis_of(frames[end].rotation, Y, heading);
      glm_vec3_muladds(heading, half_step, frames[i].position);
    }
  }
}

void mg_limb_swing(MgLimbs *tree, size_t limb, const float from[3], const float to[3], float share) {
  MgLimb *numbers = &tree->limbs[limb];
  MgLimbFrame *frames = frames_of(tree, limb);
  versor turn = {0, 0, 0, 1};
  swing(turn, (float *)from, (float *)to);
  for (int i = 0; i <= numbers->steps; i++) {
    vec3 offset, turned;
    glm_vec3_sub(frames[i].position, frames[0].position, offset);
    glm_quat_rotatev(turn, offset, turned);
    glm_vec3_copy(frames[0].position, frames[i].position);
    glm_vec3_muladds(turned, share, frames[i].position);
    turn_in_world(frames[i].rotation, turn);
  }
  numbers->length *= share;
  numbers->stretch *= share;
}

float mg_limb_distance(const MgLimbs *tree, size_t limb, const float point[3]) {
  MgLimbFrame *frames = frames_of(tree, limb);
  float least = FLT_MAX;
  for (int i = 0; i < tree->limbs[limb].steps; i++) {
    vec3 piece, apart = {point[X], point[Y], point[Z]};
    glm_vec3_sub(frames[i + 1].position, frames[i].position, piece);
    glm_vec3_sub(apart, frames[i].position, apart);
    glm_vec3_muladds(piece, -mg_clampf(glm_vec3_dot(apart, piece) / glm_vec3_norm2(piece), 0, 1), apart);
    least = mg_minf(glm_vec3_norm(apart), least);
  }
  return least;
}
