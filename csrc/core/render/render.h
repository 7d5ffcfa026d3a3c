/* The preview renderer, as a task. It poses and frames the scene, looks at it from the key light, from the floor and
 * from the camera to find the shadows, and then paints the picture. */
#ifndef MG_RENDER_H
#define MG_RENDER_H

#include "core/base/task.h"
#include "core/render/picture.h"

#define MG_MAX_RENDER_SIDE 8192

/* Its `low` is above its `high` while it holds nothing. */
typedef struct {
  vec3s low, high;
} MgBox;

typedef struct {
  int width, height;
  float yaw, pitch; /* of the camera, in degrees */
  vec3s backdrop, shade;
  bool transparent;
  /* Both are fitted to the scene unless given. */
  bool has_box, has_window;
  MgBox box;    /* in the world; it sets the centre, the scale of the lighting and the floor */
  MgBox window; /* what the picture must hold, on a screen through the centre of the box */
  bool measure_only;
} MgShot;

typedef struct {
  MgHeap *heap;
  MgShot shot;
  MgSet set;
  MgRaster raster;
  MgPicture picture;
  bool too_crowded; /* the task ended early, past MG_MAX_OVERLAPS */
  size_t step, view;
  size_t texture_count; /* that have been begun */
  int level;            /* of the last of them */
  float turn_sine, turn_cosine;
} MgRender;

/* The caller sets `heap`, `shot` and `set.scene` in a zeroed MgRender. */
bool mg_render_next(void *kernel, MgStage *stage);
void mg_render_release(void *kernel);

#endif
