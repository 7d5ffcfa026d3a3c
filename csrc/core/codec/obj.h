/* A mesh as the v, vt, vn and f lines of a Wavefront .obj, with six decimals and a point in every locale. */
#ifndef MG_OBJ_H
#define MG_OBJ_H

#include "core/base/task.h"
#include "core/mesh/mesh.h"

typedef struct {
  /* Given */
  const MgMesh *mesh;
  uint64_t earlier_vertices; /* in the file */
  size_t corners;            /* 3, or 2 for lines and 1 for points */
  /* Made */
  char *text;
  size_t length;
  /* Private */
  int stages;
} MgObjWriter;

bool mg_obj_next(void *writer, MgStage *stage);
void mg_obj_release(void *writer);

#endif
