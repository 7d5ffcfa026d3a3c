/* Turns a drawn mask into the distance from its outline, which stays sharp at any scale and can be thinned or
 * fattened by a threshold. White and opaque is inside; black or clear is outside. The picture is taken to tile. */
#ifndef MG_OUTLINE_H
#define MG_OUTLINE_H

#include "core/base/task.h"
#include "core/field/fixed.h"

typedef struct {
  MgHeap *heap;
  const MgImage *image;
  int width, height; /* of the result */
  int reach;         /* cells of the result, beyond which the distance is held */
  MgGrid result;     /* positive inside */
  int stages_begun;
} MgOutline;

bool mg_outline_next(void *kernel, MgStage *stage);
void mg_outline_release(void *kernel);

#endif
