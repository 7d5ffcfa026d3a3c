/* Flat drawing on an image: boxes, other images and letters. All of it is clipped to the image. */
#ifndef MG_RENDER_CANVAS_H
#define MG_RENDER_CANVAS_H

#include "core/image/image.h"

typedef struct {
  int left, top, width, height;
} MgRect;

/* Colours are encoded sRGB from 0 to 1. */
void mg_canvas_fill(MgImage *canvas, MgRect rect, const float color[3]);
/* Lays the rows of `picture` from `first_row` on over `rect`. */
void mg_canvas_paste(MgImage *canvas, MgRect rect, const MgImage *picture, int first_row);

/* Letters are printable ASCII, measured in dots: a capital is 7 tall. `dot` is the size of one in pixels. */
int mg_letter_width(char letter);
void mg_canvas_letter(MgImage *canvas, char letter, float left, float top, float dot, const float color[3]);

#endif
