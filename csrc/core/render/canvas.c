#include "core/render/canvas.h"

#include <string.h>

#include "core/render/srgb.h"

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb/stb_easy_font.h>
#pragma GCC diagnostic pop

static MgRect clip(const MgImage *canvas, MgRect rect) {
  int left = mg_max_int(rect.left, 0), top = mg_max_int(rect.top, 0);
  return (MgRect){left, top, mg_min_int(rect.left + rect.width, canvas->width) - left,
                  mg_min_int(rect.top + rect.height, canvas->height) - top};
}

static void lay_over(uint8_t pixel[4], const uint8_t color[4]) {
  int alpha = color[3];
  if (alpha == 255) {
    memcpy(pixel, color, 4);
    return;
  }
  for (int i = 0; i < 3; i++) pixel[i] = (uint8_t)((color[i] * alpha + pixel[i] * (255 - alpha) + 127) / 255);
}

void mg_canvas_fill(MgImage *canvas, MgRect rect, const float color[3]) {
  const uint8_t bytes[4] = {mg_to_byte(color[0]), mg_to_byte(color[1]), mg_to_byte(color[2]), 255};
  rect = clip(canvas, rect);
  for (int y = rect.top; y < rect.top + rect.height; y++) {
    for (int x = rect.left; x < rect.left + rect.width; x++) memcpy(mg_pixel_at(canvas, x, y), bytes, 4);
  }
}

void mg_canvas_paste(MgImage *canvas, MgRect rect, const MgImage *picture, int first_row) {
  rect.width = mg_min_int(rect.width, picture->width);
  rect.height = mg_min_int(rect.height, picture->height - first_row);
  MgRect seen = clip(canvas, rect);
  for (int y = seen.top; y < seen.top + seen.height; y++) {
    for (int x = seen.left; x < seen.left + seen.width; x++) {
      lay_over(mg_pixel_at(canvas, x, y), mg_pixel_at(picture, x - rect.left, y - rect.top + first_row));
    }
  }
}

/* The font is a grid of square dots. A round pen that runs from dot to dot, easing each bend, gives smooth letters at
 * any size. */

enum { BORDER = 1, GLYPH_SIDE = 13, MOST_QUADS = 32, MOST_STROKES = 256, BEND_STROKES = 3 };

static const float PEN_RADIUS = 0.56F;

typedef struct {
  float x, y, across, down;
} Stroke;

typedef struct {
  bool dots[GLYPH_SIDE][GLYPH_SIDE];
  Stroke strokes[MOST_STROKES];
  int count;
} Glyph;

int mg_letter_width(char letter) {
  char text[2] = {letter, 0};
  return stb_easy_font_width(text);
}

static void mark_dots(Glyph *glyph, char letter) {
  char text[2] = {letter, 0};
  float quads[MOST_QUADS][4][4];
  int count = stb_easy_font_print(BORDER, BORDER, text, NULL, quads, sizeof quads);
  for (int i = 0; i < count; i++) {
    for (int y = (int)quads[i][0][1]; y < (int)quads[i][2][1]; y++) {
      for (int x = (int)quads[i][0][0]; x < (int)quads[i][2][0]; x++) glyph->dots[y][x] = true;
    }
  }
}

static void add_stroke(Glyph *glyph, vec3s from, vec3s to) {
  if (glyph->count == MOST_STROKES) return;
  glyph->strokes[glyph->count++] = (Stroke){from.x, from.y, to.x - from.x, to.y - from.y};
}

static void add_bend(Glyph *glyph, vec3s from, vec3s corner, vec3s to) {
  vec3s last = from;
  for (int i = 1; i <= BEND_STROKES; i++) {
    float t = (float)i / BEND_STROKES;
    vec3s next = v3_mix(v3_mix(from, corner, t), v3_mix(corner, to, t), t);
    add_stroke(glyph, last, next);
    last = next;
  }
}

/* The strokes from a dot halfway to each neighbour. A slanting one counts only if no square step leads there. */
static void trace_dot(Glyph *glyph, int x, int y) {
  vec3s middle = v3((float)(x - BORDER) + 0.5F, (float)(y - BORDER) + 0.5F, 0), ends[8];
  int count = 0;
  for (int down = -1; down <= 1; down++) {
    for (int across = -1; across <= 1; across++) {
      bool is_shortcut = across && down && (glyph->dots[y][x + across] || glyph->dots[y + down][x]);
      if ((across || down) && glyph->dots[y + down][x + across] && !is_shortcut) {
        ends[count++] = v3_along(middle, v3((float)across, (float)down, 0), 0.5F);
      }
    }
  }
  if (count == 0) {
    add_stroke(glyph, middle, middle);
  } else if (count == 2) {
    add_bend(glyph, ends[0], middle, ends[1]);
  } else {
    for (int i = 0; i < count; i++) add_stroke(glyph, middle, ends[i]);
  }
}

static float distance_to(const Glyph *glyph, float x, float y) {
  float least = 4;
  for (const Stroke *stroke = glyph->strokes; stroke < glyph->strokes + glyph->count; stroke++) {
    float dx = x - stroke->x, dy = y - stroke->y;
    if (dx * dx + dy * dy > 4) continue;
    float length = stroke->across * stroke->across + stroke->down * stroke->down + 1e-6F;
    float along = mg_saturatef((dx * stroke->across + dy * stroke->down) / length);
    dx -= along * stroke->across;
    dy -= along * stroke->down;
    least = mg_minf(least, dx * dx + dy * dy);
  }
  return sqrtf(least);
}

void mg_canvas_letter(MgImage *canvas, char letter, float left, float top, float dot, const float color[3]) {
  Glyph glyph = {0};
  mark_dots(&glyph, letter);
  for (int y = BORDER; y < GLYPH_SIDE - BORDER; y++) {
    for (int x = BORDER; x < GLYPH_SIDE - BORDER; x++) {
      if (glyph.dots[y][x]) trace_dot(&glyph, x, y);
    }
  }
  MgRect rect = {(int)left - 1, (int)top - 1, (int)((float)mg_letter_width(letter) * dot) + 3, (int)(10 * dot) + 3};
  rect = clip(canvas, rect);
  uint8_t ink[4] = {mg_to_byte(color[0]), mg_to_byte(color[1]), mg_to_byte(color[2]), 0};
  for (int y = rect.top; y < rect.top + rect.height; y++) {
    for (int x = rect.left; x < rect.left + rect.width; x++) {
      float distance = distance_to(&glyph, ((float)x + 0.5F - left) / dot, ((float)y + 0.5F - top) / dot);
      ink[3] = mg_to_byte((PEN_RADIUS - distance) * dot + 0.5F);
      lay_over(mg_pixel_at(canvas, x, y), ink);
    }
  }
}
