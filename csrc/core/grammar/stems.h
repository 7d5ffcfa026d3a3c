/* A figure's segments as tubes. Each segment hands its tube on to the child that follows it best, and every other child
 * starts a tube of its own, which curves out from inside its parent. */
#ifndef MG_STEMS_H
#define MG_STEMS_H

#include "core/base/task.h"
#include "core/grammar/figure.h"
#include "core/mesh/sweep.h"

#define MG_STEM_RINGS 64

typedef struct {
  uint32_t heir;  /* the segment that carries the tube on, or MG_NOWHERE */
  float reach;    /* the length of the path from the root to this segment's end */
  float thickest; /* the largest width from here to the tube's tip */
} MgStemLink;

typedef struct {
  /* The caller sets these. The mesh is empty, and has colours if the list has any. */
  const MgFigure *figure;
  MgMesh *mesh;
  MgColorList colors;
  float size;   /* of the whole figure: a tube that is thin beside it gets few sides */
  float detail; /* 1 for medium quality */

  bool too_large, no_memory;

  int phase;
  MgStemLink *links;
  float longest;   /* reach */
  bool is_dry_run; /* counts vertices, so that they are allocated once */
  size_t vertices;
  size_t searched;  /* segments looked at as the start of a tube */
  uint32_t segment; /* the next of the open tube, or MG_NOWHERE */
  MgSweep sweep;
  size_t ring_count;
  MgRing rings[MG_STEM_RINGS];
  float ring_colors[MG_STEM_RINGS];
  float face[3]; /* carried along the tube, so that it never twists */
} MgStems;

bool mg_stems_next(void *kernel, MgStage *stage);
void mg_stems_release(void *kernel);

#endif
