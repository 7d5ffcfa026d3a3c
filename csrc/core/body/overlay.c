#include "core/body/overlay.h"

#include <string.h>

/* A joint may dip by this share of its hull's radius. With no slack, a tail that lies on the floor would flicker
 * between all of its turn and none. */
#define SLACK 0.02F

enum { BISECTIONS = 4 };

/* The floor as a joint sees it: a point at `offset` from the joint is at `height + dot(up, offset)` in the world. */
typedef struct {
  vec3 up;
  float height;
} Floor;

typedef struct {
  const MgHull *hull;
  MgTransform *transforms;
  Floor *floors; /* one for each joint */
} Body;

/* The floor of the joint's parent must be up to date. */
static void find_floor(Body *body, size_t joint) {
  size_t parent = body->hull->skeleton->parents[joint];
  Floor outer = parent == MG_NO_PARENT ? (Floor){{0, 1, 0}, 0} : body->floors[parent];
  MgTransform *transform = &body->transforms[joint];
  Floor *own = &body->floors[joint];
  own->height = outer.height + glm_vec3_dot(outer.up, transform->translation);
  mat3 axes;
  mg_rotation_axes(transform->rotation, axes);
  for (int axis = 0; axis < 3; axis++) own->up[axis] = transform->scale[axis] * glm_vec3_dot(axes[axis], outer.up);
}

/* The height of a joint's lowest point, or `lowest` if that is lower. Each point follows its own joint alone. */
static float lowest_of(Body *body, size_t joint, float lowest) {
  MgJointHull *own = &body->hull->joints[joint];
  Floor *floor = &body->floors[joint];
  float base = floor->height - glm_vec3_dot(floor->up, own->origin);
  if (base + glm_vec3_dot(floor->up, own->center) - own->radius * glm_vec3_norm(floor->up) >= lowest) return lowest;
  for (size_t i = 0; i < own->count; i++) {
    lowest = mg_minf(base + glm_vec3_dot(floor->up, own->points[i].position), lowest);
  }
  return lowest;
}

/* The same for a joint and all that hangs from it. */
static float lowest_under(Body *body, size_t root, float lowest) {
  const MgSkeleton *skeleton = body->hull->skeleton;
  bool hangs[MG_MAX_OVERLAY_JOINTS];
  for (size_t joint = root; joint < skeleton->count; joint++) {
    size_t parent = skeleton->parents[joint];
    hangs[joint] = joint == root || (parent != MG_NO_PARENT && parent >= root && hangs[parent]);
    if (!hangs[joint]) continue;
    find_floor(body, joint);
    lowest = lowest_of(body, joint, lowest);
  }
  return lowest;
}

/* Turns a joint towards a rotation, as far as the floor allows. */
static void turn_clear(Body *body, size_t joint, versor wanted) {
  float *rotation = body->transforms[joint].rotation;
  versor start;
  glm_quat_copy(rotation, start);
  glm_quat_copy(wanted, rotation);
  float sunk_height = lowest_under(body, joint, 0);
  if (sunk_height >= 0) return;

  float slack = SLACK * body->hull->joints[joint].radius, clear = 0, sunk = 1;
  glm_quat_copy(start, rotation);
  float clear_height = lowest_under(body, joint, INFINITY), limit = mg_minf(clear_height, 0) - slack;
  if (sunk_height >= limit) {
    glm_quat_copy(wanted, rotation);
    return;
  }
  for (int step = 0; step < BISECTIONS; step++) {
    float share = (clear + sunk) / 2;
    mg_slerp(start, wanted, share, rotation);
    float height = lowest_under(body, joint, clear_height);
    *(height < limit ? &sunk : &clear) = share;
    *(height < limit ? &sunk_height : &clear_height) = height;
  }
  /* Interpolating the last step keeps the share continuous from one frame to the next. */
  mg_slerp(start, wanted, mg_mixf(clear, sunk, (clear_height - limit) / (clear_height - sunk_height)), rotation);
}

/* Whether all that has moved from an earlier pose is above the floor. It usually is, and this one pass settles it. */
static bool is_clear(Body *body, MgTransform *earlier) {
  const MgSkeleton *skeleton = body->hull->skeleton;
  bool moved[MG_MAX_OVERLAY_JOINTS];
  for (size_t joint = 0; joint < skeleton->count; joint++) {
    size_t parent = skeleton->parents[joint];
    moved[joint] = (parent != MG_NO_PARENT && moved[parent]) ||
                   !glm_vec4_eqv(body->transforms[joint].rotation, earlier[joint].rotation);
    find_floor(body, joint);
    if (moved[joint] && lowest_of(body, joint, 0) < 0) return false;
  }
  return true;
}

void mg_overlay(MgPose *pose, const MgHull *hull, const MgClip *clip, float time, float amount) {
  size_t count = hull->skeleton->count, bytes = count * sizeof(MgTransform);
  MgTransform *wanted = pose->now.transforms;
  MgTransform *earlier = memcpy(pose->spare.transforms, wanted, bytes);
  mg_pose_add(pose, clip, time, amount);
  Floor floors[MG_MAX_OVERLAY_JOINTS];
  Body body = {hull, wanted, floors};
  if (count > MG_MAX_OVERLAY_JOINTS || is_clear(&body, earlier)) return;
  body.transforms = earlier;
  for (size_t joint = 0; joint < count; joint++) {
    if (!glm_vec4_eqv(wanted[joint].rotation, body.transforms[joint].rotation)) {
      turn_clear(&body, joint, wanted[joint].rotation);
    }
    find_floor(&body, joint);
  }
  memcpy(pose->now.transforms, body.transforms, bytes);
}
