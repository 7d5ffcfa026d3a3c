/* A tree of curved limbs, each rooted on an earlier one. A limb runs along its own +Y and looks at its own +Z.
 * Lengths are in metres and angles in degrees. */
#ifndef MG_LIMBS_H
#define MG_LIMBS_H

#include "core/base/task.h"
#include "core/base/vector.h"
#include "core/mesh/mesh.h"

#define MG_MAX_LIMB_STEPS 48

/* The turns happen in this order. */
typedef struct {
  size_t parent;      /* SIZE_MAX for the world */
  size_t first_frame; /* it has one more of them than it has steps */
  int steps;
  float along;   /* where on the parent it roots, from 0 to 1 */
  float azimuth; /* about the parent's heading */
  float out;     /* from the parent's axis, towards the azimuth */
  float lift;    /* along the parent's heading */
  float lean;    /* away from the parent's heading */
  bool is_aimed; /* it then heads along `aim`, a unit vector in the world, whatever its azimuth and lean */
  float aim[3];
  float upright; /* the share of the way to straight up, or if negative to straight down */
  float level;   /* how firmly it rolls to look up */
  float seek;    /* how far it tips towards a light on the horizon */
  float turn;    /* about its own heading */
  float length;
  float arch, bias; /* it curves towards -Z by arch * t^bias */
  float twist;      /* and about itself by twist * t^2 */
  float stiff;      /* the share at its tip that stays straight */
  float girth;      /* how its mesh is scaled across */
  float stretch;    /* and along */
} MgLimb;

typedef struct {
  float position[3], rotation[4];
} MgLimbFrame;

typedef struct {
  MgLimb *limbs;
  size_t count, frame_count;
  MgLimbFrame *frames; /* in the world */
  float light[2];      /* the X and Z of the unit vector towards the light */
} MgLimbs;

/* Makes room for all the limbs and frames that there will be. */
bool mg_limbs_init(MgLimbs *tree, MgHeap *heap, size_t limbs, size_t frames);
void mg_limbs_release(MgLimbs *tree);

/* Appends a limb, which has no frames until it is posed. */
MgLimb *mg_limbs_add(MgLimbs *tree, MgLimb numbers, size_t parent, int steps);

/* Finds a limb's frames from its numbers and its parent's frames. */
void mg_limb_pose(MgLimbs *tree, size_t limb);

static inline MgLimbFrame mg_limb_frame(const MgLimbs *tree, size_t limb, float t) {
  float place = mg_clampf(t, 0, 1) * (float)tree->limbs[limb].steps;
  int before = (int)place;
  const MgLimbFrame *frames = tree->frames + tree->limbs[limb].first_frame + before;
  MgLimbFrame frame = frames[0];
  float share = place - (float)before;
  if (share == 0) return frame;
  for (int i = 0; i < 3; i++) frame.position[i] = mg_mixf(frames[0].position[i], frames[1].position[i], share);
  for (int i = 0; i < 4; i++) frame.rotation[i] = mg_mixf(frames[0].rotation[i], frames[1].rotation[i], share);
  glm_quat_normalize(frame.rotation);
  return frame;
}

static inline const MgLimbFrame *mg_limb_tip(const MgLimbs *tree, size_t limb) {
  return &tree->frames[tree->limbs[limb].first_frame + (size_t)tree->limbs[limb].steps];
}

/* The frame's heading for axis 1, and the way that it looks for axis 2. */
void mg_frame_axis(const MgLimbFrame *frame, int axis, float direction[3]);

/* Turns a posed limb about its base, as takes one unit vector to another, and shortens it to `share` of its length. */
void mg_limb_swing(MgLimbs *tree, size_t limb, const float from[3], const float to[3], float share);

/* From a point to the limb's axis. */
float mg_limb_distance(const MgLimbs *tree, size_t limb, const float point[3]);

/* Frames as joints (joints.c) */

/* A frame as its parent sees it. */
MgLimbFrame mg_frame_within(const MgLimbFrame *parent, const MgLimbFrame *frame);

/* The matrix, by column, from the world to the frame. */
void mg_frame_inverse(const MgLimbFrame *frame, float matrix[4][4]);

/* The rotations of a joint at `count` even moments of one swing about a unit vector in the world, which is quicker one
 * way than the other. `rest` is its rotation within its parent, and `phase` delays it by degrees of the cycle. */
void mg_frame_swing(const MgLimbFrame *frame, const float rest[4], const float hinge[3], float degrees, float phase,
                    size_t count, float (*keys)[4]);

/* Bending a mesh along a limb (bend.c) */

/* A mesh that stands along +Y from the origin, to be laid along a limb. */
typedef struct {
  const MgMesh *rest;
  float length;                         /* of the rest mesh */
  const MgMesh *stages[MG_MAX_TARGETS]; /* other shapes of it, with the same vertices */
  float weights[MG_MAX_TARGETS];
  size_t stage_count;
  bool as_targets; /* the stages become blend shapes; otherwise they are mixed in by their weights */
  int first_joint; /* of the `bones + 1` joints along the limb */
  int bones;
} MgBending;

/* Overwrites as many vertices as the rest mesh has, from `first` on. */
void mg_limb_bend_vertices(MgMesh *mesh, size_t first, const MgLimbs *tree, size_t limb, const MgBending *bending);

/* Appends to `mesh`, which has no colours or tangents, and must be empty if it is to take targets. False when memory
 * runs out. */
bool mg_limb_bend(MgMesh *mesh, const MgLimbs *tree, size_t limb, const MgBending *bending);

/* Settling (settle.c) */

#define MG_HULL_PIECES 6

/* A coarse stand-in for a rest mesh: at each station its left edge, top, right edge and belly, as X and Z. */
typedef struct {
  float points[MG_HULL_PIECES + 1][4][2];
} MgHull;

MgHull mg_hull_of(const MgMesh *rest, float length);

typedef struct {
  const MgHull *hull; /* nothing can hit a limb without one */
  float step[2];      /* the azimuth and lean by which its first tries move it; 0 for a limb that never moves */
  float offset[2];    /* how far it has been turned so far; the task replaces this with the new offset */
} MgSettler;

/* A task that turns limbs, with all that they carry, until they cross no others. */
typedef struct {
  MgHeap *heap;
  MgLimbs *tree;       /* a limb with a hull has MG_HULL_PIECES steps */
  MgSettler *settlers; /* one for each limb; owned */
  float radius, top;   /* an upright cylinder on the origin, to keep out of, as is everything below the origin */
  size_t start;        /* the limb whose turn comes first */
  int effort;          /* it stops after about this many tests of one piece against another */
  struct MgPlacedHull *placed;
  int stage;
} MgSettling;

bool mg_settling_next(void *kernel, MgStage *stage);
void mg_settling_release(void *kernel);

#endif
