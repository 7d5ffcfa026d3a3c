/* Blades: sheets with an outline, along a curved midrib. A blade starts at the origin, runs along +Y and looks at +Z.
 * t goes from 0 at its base to 1 at its tip, and v from -1 to 1 across. Lengths are in metres and angles in degrees.
 * The triangles depend only on the counts and flags, so two blades that share those are each other's blend shapes. */
#ifndef MG_BLADE_H
#define MG_BLADE_H

#include "core/mesh/mesh.h"

#define MG_MAX_BLADE_ROWS 96
#define MG_MAX_BLADE_COLUMNS 32
#define MG_MAX_BLADELET_PAIRS 40

typedef struct {
  float peak;     /* the t of the widest place */
  float base;     /* the share of the width left at t = 0 */
  float shoulder; /* below the peak: .5 is round, and more is narrower */
  float taper;    /* the same, above the peak */
  float tip;      /* how much of the end is drawn out into a point, up to .4 */
} MgOutline;

typedef struct {
  int rows, columns;
  bool closed;    /* has a belly, which meets the top in a rounded edge */
  bool two_faced; /* has a second sheet that looks the other way */
  float length, width, thickness;
  MgOutline outline;
  float arch, bias; /* the midrib turns towards -Z by arch * t^bias */
  float turn;       /* and towards +X by turn * t */
  float twist;      /* the cross-section turns about the midrib by twist * t^2 */
  float fold, cup;  /* the slope of each half: at the midrib, and what it gains by the edge */
  float roll, roll_radius;
  float coil; /* the share of the midrib that is wound into a spiral */
  float ripple, waves, phase;
  float top_u[2], belly_u[2]; /* the texture's u at v = -1 and v = 1; its other coordinate is t */
} MgBlade;

/* Small blades in staggered pairs along the midrib of a compound one. They stay shut inside its coil. */
typedef struct {
  int pairs;
  float from;        /* the t of the first pair */
  float sweep[2];    /* how far the first and the last pair point forward */
  float lift;        /* how far they rise out of the plane */
  MgOutline profile; /* their size, along the midrib */
  MgBlade blade;     /* the largest */
} MgBladelets;

/* Both append to the mesh, and fail only when memory runs out. */
bool mg_blade(MgMesh *mesh, const MgBlade *blade);
bool mg_bladelets(MgMesh *mesh, const MgBlade *carrier, const MgBladelets *bladelets);

/* The frame of the midrib at t, which is where bones and other parts go. */
void mg_blade_frame(const MgBlade *blade, float t, float position[3], float rotation[4]);

#endif
