#include "core/render/canvas.h"

#include <string.h>

#include "core/render/srgb.h"

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb/stb_easy_font.h>
#pragma GCC diagnostic pop

static int at_least(int value, int low) { return value > low ? value : low; }
static int at_most(int value, int high) { return value < high ? value : high; }

static uint8_t *pixel_at(const MgImage *image, int x, int y) {
  return image->pixels + ((size_t)y * (size_t)image->width + (size_t)x) * 4;
}

static MgRect clip(const MgImage *canvas, MgRect rect) {
  int left = at_least(rect.left, 0), top = at_least(rect.top, 0);
  return (MgRect){left, top, at_most(rect.left + rect.width, canvas->width) - left,
                  at_most(rect.top + rect.height, canvas->height) - top};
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
    for (int x = rect.left; x < rect.left + rect.width; x++) memcpy(pixel_at(canvas, x, y), bytes, 4);
  }
}

void mg_canvas_paste(MgImage *canvas, MgRect rect, const MgImage *picture, int first_row) {
  rect.width = at_most(rect.width, picture->width);
  rect.height = at_most(rect.height, picture->height - first_row);
  MgRect seen = clip(canvas, rect);
  for (int y = seen.top; y < seen.top + seen.height; y++) {
    for (int x = seen.left; x < seen.left + seen.width; x++) {
      lay_over(pixel_at(canvas, x, y), pixel_at(picture, x - rect.left, y - rect.top + first_row));
    }
  }
}

/* The font is a grid of square dots. Joining neighbouring dots with a round pen gives smooth letters at any size. */

enum { BORDER = 2, GLYPH_SIDE = 16, MOST_QUADS = 32 };

static const float PEN_RADIUS = 0.58F;

typedef struct {
  bool dots[GLYPH_SIDE][GLYPH_SIDE];
} Glyph;

int mg_letter_width(char letter) {
  char text[2] = {letter, 0};
  return stb_easy_font_width(text);
}

static Glyph glyph_of(char letter) {
  char text[2] = {letter, 0};
  float quads[MOST_QUADS][4][4];
  int count = stb_easy_font_print(BORDER, BORDER, text, NULL, quads, sizeof quads);
  Glyph glyph = {0};
  for (int i = 0; i < count; i++) {
    for (int y = (int)quads[i][0][1]; y < (int)quads[i][2][1]; y++) {
      for (int x = (int)quads[i][0][0]; x < (int)quads[i][2][0]; x++) glyph.dots[y][x] = true;
    }
  }
  return glyph;
}

/* The squared distance to a stroke that leaves the origin. */
static float to_stroke(float x, float y, float across, float down) {
  float along = mg_saturate((x * across + y * down) / (across * across + down * down));
  return (x - along * across) * (x - along * across) + (y - along * down) * (y - along * down);
}

/* The distance to the pen's path from a point, in dots from the centre of the first. */
static float to_glyph(const Glyph *glyph, float x, float y) {
  float least = 4;
  int column = (int)x, row = (int)y;
  for (int j = at_least(row - 1, 0); j <= at_most(row + 1, GLYPH_SIDE - 2); j++) {
    for (int i = at_least(column - 1, 1); i <= at_most(column + 2, GLYPH_SIDE - 2); i++) {
      if (!glyph->dots[j][i]) continue;
      float dx = x - (float)i, dy = y - (float)j;
      least = mg_minf(least, dx * dx + dy * dy);
      if (glyph->dots[j][i + 1]) least = mg_minf(least, to_stroke(dx, dy, 1, 0));
      if (glyph->dots[j + 1][i]) least = mg_minf(least, to_stroke(dx, dy, 0, 1));
      for (int side = -1; side <= 1; side += 2) {
        bool slants = glyph->dots[j + 1][i + side] && !glyph->dots[j + 1][i] && !glyph->dots[j][i + side];
        if (slants) least = mg_minf(least, to_stroke(dx, dy, (float)side, 1));
      }
    }
  }
  return sqrtf(least);
}

void mg_canvas_letter(MgImage *canvas, char letter, float left, float top, float dot, const float color[3]) {
  Glyph glyph = glyph_of(letter);
  MgRect rect = {(int)(left - dot), (int)(top - dot), (int)((float)(mg_letter_width(letter) + 2) * dot) + 2,
                 (int)(11 * dot) + 2};
  rect = clip(canvas, rect);
  uint8_t ink[4] = {mg_to_byte(color[0]), mg_to_byte(color[1]), mg_to_byte(color[2]), 0};
  for (int y = rect.top; y < rect.top + rect.height; y++) {
    for (int x = rect.left; x < rect.left + rect.width; x++) {
      float across = ((float)x + 0.5F - left) / dot + BORDER - 0.5F,
            down = ((float)y + 0.5F - top) / dot + BORDER - 0.5F;
      float inside = (PEN_RADIUS - to_glyph(&glyph, across, down)) * dot;
      ink[3] = mg_to_byte(inside + 0.5F);
      lay_over(pixel_at(canvas, x, y), ink);
    }
  }
}
