/* The frames of a clip while it is baked: a transform for every joint in each. No joint is turned at rest. */
#ifndef MG_FRAMES_H
#define MG_FRAMES_H

#include "core/body/hull.h"

#define MG_MAX_FRAMES 256

typedef struct {
  const MgSkeleton *skeleton;
  size_t count;
  float step;              /* seconds from one frame to the next */
  bool loops;              /* the first frame follows the last */
  MgTransform *transforms; /* frame by frame */
  /* For each joint, in the frame that was last placed. */
  MgTransform *world;
  mat4 *matrices;
} MgFrames;

/* Puts every frame at rest. The first four fields must be set. */
bool mg_frames_init(MgFrames *frames, MgHeap *heap);
void mg_frames_release(MgFrames *frames);

static inline MgTransform *mg_frame(const MgFrames *frames, size_t frame) {
  return frames->transforms + frame * frames->skeleton->count;
}

/* Writes a joint's translations or rotations as evenly spaced keys, end to end, and returns how many there are. A loop
 * ends on its first key again. Where keys two or more frames apart would do, it writes only those. `tolerance` is how
 * far a dropped key may be from the line between two others, in a quaternion's parts or in lengths of the bone. */
size_t mg_frames_keys(const MgFrames *frames, size_t joint, MgPath path, float tolerance,
                      float keys[(MG_MAX_FRAMES + 1) * 4]);

/* Works out `world` and `matrices` for the joints from `first` up to `end`, whose ancestors are placed already. */
void mg_frames_place(MgFrames *frames, const MgHull *hull, size_t frame, size_t first, size_t end);

/* Writes the height, in each frame, of the lowest point that some joints carry; or `ceiling` if that is lower. */
void mg_frames_lowest(MgFrames *frames, const MgHull *hull, const size_t *joints, size_t count, float ceiling,
                      float heights[MG_MAX_FRAMES]);

#endif
