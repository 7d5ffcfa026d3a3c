#include "core/render/framing.h"

/* Shares of the picture's shorter side that stay clear. The floor's shade needs room below. */
static const float SIDE_MARGIN = 0.06F, TOP_MARGIN = 0.06F, BOTTOM_MARGIN = 0.09F;

MgBox mg_box_empty(void) { return (MgBox){v3_all(FLT_MAX), v3_all(-FLT_MAX)}; }

void mg_box_enclose(MgBox *box, const vec3s *points, size_t count) {
  for (size_t i = 0; i < count; i++) {
    for (int axis = 0; axis < 3; axis++) {
      box->low.raw[axis] = mg_minf(points[i].raw[axis], box->low.raw[axis]);
      box->high.raw[axis] = mg_maxf(points[i].raw[axis], box->high.raw[axis]);
    }
  }
}

static vec3s turn(const MgFraming *framing, vec3s v) {
  return v3(v.x * framing->turn_cosine - v.z * framing->turn_sine, v.y,
            v.x * framing->turn_sine + v.z * framing->turn_cosine);
}

void mg_framing_place(const MgFraming *framing, vec3s *positions, vec3s *normals, size_t count) {
  vec3s center = v3_mix(framing->box.low, framing->box.high, 0.5F);
  float scale = 1 / mg_maxf(glms_vec3_max(v3_sub(framing->box.high, framing->box.low)), 1e-15F);
  for (size_t i = 0; i < count; i++) {
    positions[i] = turn(framing, v3_scale(v3_sub(positions[i], center), scale));
    if (normals) normals[i] = turn(framing, normals[i]);
  }
}

void mg_framing_begin(MgFraming *framing) {
  double sine, cosine;
  mg_sincos_degrees(framing->yaw, &sine, &cosine);
  framing->turn_sine = (float)sine;
  framing->turn_cosine = (float)cosine;
  vec3s lowest = framing->box.low;
  mg_framing_place(framing, &lowest, NULL, 1);
  framing->floor = lowest.y;
  mg_sincos_degrees(framing->pitch, &sine, &cosine);
  vec3s down = v3(0, (float)-cosine, (float)sine), back = v3(0, (float)sine, (float)cosine);
  framing->camera = (MgLens){v3(1, 0, 0), down, back, true, 1, 0, 0};
}

void mg_framing_see(MgFraming *framing, const vec3s *placed, size_t count) {
  for (size_t i = 0; i < count; i++) {
    vec3s seen = mg_lens_project(&framing->camera, placed[i]);
    mg_box_enclose(&framing->window, &seen, 1);
  }
}

void mg_framing_see_box(MgFraming *framing) {
  const vec3s low = framing->box.low, high = framing->box.high;
  vec3s corners[8];
  for (unsigned i = 0; i < 8; i++) {
    corners[i] = v3(i & 1U ? high.x : low.x, i & 2U ? high.y : low.y, i & 4U ? high.z : low.z);
  }
  mg_framing_place(framing, corners, NULL, 8);
  mg_framing_see(framing, corners, 8);
}

/* A low, wide model stays near the bottom, so that models side by side seem to share a floor. */
MgLens mg_framing_lens(const MgFraming *framing, int width, int height) {
  const MgBox *window = &framing->window;
  float shorter = (float)(width < height ? width : height);
  float room_x = (float)width - 2 * SIDE_MARGIN * shorter;
  float room_y = (float)height - (TOP_MARGIN + BOTTOM_MARGIN) * shorter;
  vec3s span = v3_sub(window->high, window->low);
  MgLens lens = framing->camera;
  lens.scale = mg_minf(room_x / mg_maxf(span.x, 0.01F), room_y / mg_maxf(span.y, 0.01F));
  float spare = room_y - span.y * lens.scale;
  lens.center_x = ((float)width - (window->low.x + window->high.x) * lens.scale) / 2;
  lens.center_y = (float)height - BOTTOM_MARGIN * shorter - 0.3F * spare - window->high.y * lens.scale;
  return lens;
}
