/* Where the camera stands, and what it must see. */
#ifndef MG_RENDER_FRAMING_H
#define MG_RENDER_FRAMING_H

#include "core/render/set.h"

typedef struct {
  vec3s low, high;
} MgBox;

typedef struct {
  float yaw, pitch; /* of the camera, in degrees */
  MgBox box;        /* in the world; it sets the centre, the scale of the lighting and the floor */
  MgBox window;     /* what the picture must hold, on a screen through the centre of the box */
  /* The rest is worked out by mg_framing_begin. */
  float turn_sine, turn_cosine, floor;
  MgLens camera;
} MgFraming;

/* Its `low` is above its `high`. */
MgBox mg_box_empty(void);
void mg_box_enclose(MgBox *box, const vec3s *points, size_t count);

/* The steps, in order, once the box is known. The window may be given, or be widened from an empty one. */
void mg_framing_begin(MgFraming *framing);
/* From the world to set space. `normals` may be NULL. */
void mg_framing_place(const MgFraming *framing, vec3s *positions, vec3s *normals, size_t count);
void mg_framing_see(MgFraming *framing, const vec3s *placed, size_t count);
void mg_framing_see_box(MgFraming *framing);
/* The camera for a picture of this many pixels. */
MgLens mg_framing_lens(const MgFraming *framing, int width, int height);

#endif
