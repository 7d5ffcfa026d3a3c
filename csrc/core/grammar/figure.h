/* What a turtle leaves behind. */
#ifndef MG_FIGURE_H
#define MG_FIGURE_H

#include "core/grammar/word.h"

#define MG_MAX_MARKS (1 << 22)
#define MG_MAX_CORNERS (1 << 20) /* of all polygons together */

/* A segment, or a module that stands for a component. */
typedef struct {
  uint32_t module, value; /* where it is in the word */
  uint32_t parent;        /* the last mark on the way to the root, or MG_NOWHERE */
  uint32_t stem;          /* the segment that ends where this starts, or MG_NOWHERE */
  bool is_segment;
  bool is_lateral; /* a "[" lies between it and its stem */
  float start[3], end[3];
  float rotation[4]; /* takes +Y to the heading and +Z to the turtle's up */
  float width;       /* a diameter */
  float color;       /* a place in the list of colours, from 0; fractions blend */
} MgMark;

typedef struct {
  size_t first, count; /* its corners */
  float color;
} MgPolygon;

typedef struct {
  size_t mark_count, mark_capacity;
  MgMark *marks;
  size_t polygon_count, polygon_capacity;
  MgPolygon *polygons;
  size_t corner_count, corner_capacity;
  float (*corners)[3];
} MgFigure;

static inline void mg_figure_release(MgFigure *figure) {
  mg_free(figure->marks);
  mg_free(figure->polygons);
  mg_free(figure->corners);
  *figure = (MgFigure){0};
}

#endif
