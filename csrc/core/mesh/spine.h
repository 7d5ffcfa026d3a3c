/* The path of a tube, by iterative extrusion: step ahead, turn a little, and step again. */
#ifndef MG_SPINE_H
#define MG_SPINE_H

#include "core/mesh/sweep.h"

#define MG_MAX_PROFILE 64
#define MG_MAX_STEPS 128

/* Values spread evenly from t = 0 to t = 1. */
typedef struct {
  int count; /* at least 1 */
  float values[MG_MAX_PROFILE];
} MgProfile;

/* A smooth curve through the values that never overshoots them. */
float mg_profile_at(const MgProfile *profile, float t);
/* How much has been spent by `t`, when each value is spent evenly over its own equal stretch. */
float mg_profile_spent(const MgProfile *profile, float t);

/* It starts at the origin, heading +Y and facing +Z. */
typedef struct {
  float length;
  int steps;                   /* 1 to MG_MAX_STEPS */
  float crowding;              /* from 0 to 1: how much shorter the first steps are */
  MgProfile bend, turn, twist; /* degrees spent towards the face, towards +X, and about the heading */
  MgProfile radius, flat;      /* the depth is their product */
  float ridges, ridge_depth;   /* how many grooves ring it, and their share of the radius */
  float spin;                  /* degrees through which the cross-section turns by itself */
  bool is_round;               /* the cross-section is a circle, so it need not follow the twist */
} MgSpine;

/* Fills `steps` + 1 rings, and their rotations before any spin. It never curls so tightly that rings would cross. */
void mg_spine_trace(const MgSpine *spine, MgRing *rings, float (*rotations)[4]);

#endif
