#include "core/body/frames.h"

#include <string.h>

bool mg_frames_init(MgFrames *frames, MgHeap *heap) {
  size_t joints = frames->skeleton->count;
  frames->transforms = mg_alloc_zeroed(heap, joints, frames->count * sizeof(MgTransform));
  frames->world = mg_alloc_zeroed(heap, joints, sizeof(MgTransform));
  frames->matrices = mg_alloc_zeroed(heap, joints, sizeof(mat4));
  if (!frames->transforms || !frames->world || !frames->matrices) return false;
  for (size_t frame = 0; frame < frames->count; frame++) {
    memcpy(mg_frame(frames, frame), frames->skeleton->rest.transforms, joints * sizeof(MgTransform));
  }
  return true;
}

void mg_frames_release(MgFrames *frames) {
  mg_free(frames->transforms);
  mg_free(frames->world);
  mg_free(frames->matrices);
  *frames = (MgFrames){0};
}

static bool can_thin(const float *keys, size_t steps, size_t width, size_t stride, float tolerance) {
  if (steps % stride != 0) return false;
  for (const float *before = keys; before < keys + steps * width; before += stride * width) {
    const float *after = before + stride * width;
    for (size_t key = 1; key < stride; key++) {
      float amount = (float)key / (float)stride;
      for (size_t i = 0; i < width; i++) {
        if (fabsf(mg_mixf(before[i], after[i], amount) - before[key * width + i]) > tolerance) return false;
      }
    }
  }
  return true;
}

size_t mg_frames_keys(const MgFrames *frames, size_t joint, MgPath path, float tolerance,
                      float keys[(MG_MAX_FRAMES + 1) * 4]) {
  size_t width = path == MG_PATH_ROTATION ? 4 : 3,
         steps = frames->loops || frames->count == 1 ? frames->count : frames->count - 1;
  for (size_t key = 0; key <= steps; key++) {
    MgTransform own = mg_frame(frames, key == frames->count ? 0 : key)[joint];
    if (path == MG_PATH_ROTATION) mg_normalize_rotation(own.rotation);
    memcpy(keys + key * width, path == MG_PATH_ROTATION ? own.rotation : own.translation, width * sizeof *keys);
  }
  float size = path == MG_PATH_ROTATION ? 1 : glm_vec3_norm(frames->skeleton->rest.transforms[joint].translation);
  size_t stride = steps > 0 ? steps : 1;
  while (stride > 1 && !can_thin(keys, steps, width, stride, tolerance * size)) stride--;
  for (size_t key = 1; key <= steps / stride; key++) {
    memmove(keys + key * width, keys + key * stride * width, width * sizeof *keys);
  }
  return steps / stride + 1;
}

void mg_frames_place(MgFrames *frames, const MgHull *hull, size_t frame, size_t first, size_t end) {
  const MgTransform *own = mg_frame(frames, frame);
  for (size_t joint = first; joint < end; joint++) {
    size_t parent = frames->skeleton->parents[joint];
    MgTransform world = parent == MG_NO_PARENT ? own[joint] : mg_follow(frames->world[parent], own[joint]);
    frames->world[joint] = world;
    mg_hull_matrix(hull, joint, world, frames->matrices[joint]);
  }
}

static float posed_height(const MgHullPoint *point, mat4 *matrices) {
  const float *at = point->position;
  float height = 0;
  for (int slot = 0; slot < 4; slot++) {
    if (point->weights[slot] == 0) continue;
    vec4 *matrix = matrices[point->joints[slot]];
    height +=
        (matrix[0][1] * at[0] + matrix[1][1] * at[1] + matrix[2][1] * at[2] + matrix[3][1]) * point->weights[slot];
  }
  return height;
}

static float lowest_of(MgFrames *frames, const MgHull *hull, size_t joint, float ceiling) {
  MgJointHull *own = &hull->joints[joint];
  vec3 posed;
  glm_mat4_mulv3(frames->matrices[joint], own->center, 1, posed);
  if (posed[1] - own->radius > ceiling) return ceiling;
  for (size_t i = 0; i < own->count; i++) ceiling = mg_minf(posed_height(&own->points[i], frames->matrices), ceiling);
  return ceiling;
}

void mg_frames_lowest(MgFrames *frames, const MgHull *hull, const size_t *joints, size_t count, float ceiling,
                      float heights[MG_MAX_FRAMES]) {
  size_t last = 0;
  for (size_t i = 0; i < count; i++) {
    if (joints[i] > last) last = joints[i];
    if (hull->joints[joints[i]].last_joint > last) last = hull->joints[joints[i]].last_joint;
  }
  for (size_t frame = 0; frame < frames->count; frame++) {
    mg_frames_place(frames, hull, frame, 0, last + 1);
    heights[frame] = ceiling;
    for (size_t i = 0; i < count; i++) heights[frame] = lowest_of(frames, hull, joints[i], heights[frame]);
  }
}
