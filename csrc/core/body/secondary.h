/* Secondary motion, baked into a clip's frames: a chain of bones trails behind the body, and keeps out of it. */
#ifndef MG_SECONDARY_H
#define MG_SECONDARY_H

#include "core/body/frames.h"

#define MG_MAX_CHAIN_BONES 64
#define MG_MAX_COLLIDERS 32

typedef struct {
  size_t count;
  size_t joints[MG_MAX_CHAIN_BONES]; /* each is the parent of the next */
  vec3 reach;                        /* from the first joint to the chain's tip, at rest */
} MgBoneChain;

/* An ellipsoid that a joint carries, as it lies at rest. */
typedef struct {
  size_t joint;
  vec3 center, radii;
} MgCollider;

/* Bends the chain by `amount` towards where its tip would be on a spring, while the body moves along +Z at `speed`.
 * A chain shorter than `least_length` bends no more than one of that length would. */
void mg_trail(MgFrames *frames, MgBoneChain *chain, float amount, float speed, float least_length);

/* Bends each chain in turn as little as keeps it above y = 0, and no deeper in any collider than it is at rest. */
void mg_keep_clear(MgFrames *frames, const MgHull *hull, size_t frame, MgBoneChain *chains, size_t chain_count,
                   MgCollider *colliders, size_t collider_count);

#endif
