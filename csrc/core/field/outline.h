/* Turns a drawn mask into the distance from its outline, which stays sharp at any scale and can be thinned or
 * fattened by a threshold. White and opaque is inside; black or clear is outside. The picture is taken to tile. */
#ifndef MG_OUTLINE_H
#define MG_OUTLINE_H

#include "core/base/task.h"
#include "core/field/fixed.h"

#define MG_MOST_OUTLINE_PIECES (1 << 18)

typedef struct {
  MgHeap *heap;
  const MgImage *image;
  int width, height; /* of the result */
  int reach;         /* cells of the result, beyond which the distance is held */
  MgGrid result;     /* positive inside */
  size_t pieces;     /* of outline, a pixel long; past the most, the result is unfinished */
  int stages_begun;
} MgOutline;

bool mg_outline_next(void *kernel, MgStage *stage);
void mg_outline_release(void *kernel);

#endif
