/* Makes a mesh of a glTF primitive's unpacked arrays. Points and lines become triangles with no area. */
#ifndef MG_PRIMITIVE_H
#define MG_PRIMITIVE_H

#include "core/base/task.h"
#include "core/mesh/mesh.h"

#define MG_MAX_JOINT_SETS 4

/* glTF's own numbers. */
typedef enum {
  MG_POINTS,
  MG_LINES,
  MG_LINE_LOOP,
  MG_LINE_STRIP,
  MG_TRIANGLES,
  MG_TRIANGLE_STRIP,
  MG_TRIANGLE_FAN,
} MgPrimitiveMode;

/* Each array has an element for every vertex. All but `positions` may be NULL. */
typedef struct {
  /* Given */
  MgPrimitiveMode mode;
  size_t vertex_count, index_count; /* without indices, the two are equal */
  size_t first_used, last_used;     /* only these vertices are kept, since primitives often share their arrays */
  const float *indices, *positions, *normals, *uvs, *tangents, *colors;
  size_t color_width;
  float uv_transform[2][3];
  size_t joint_sets;
  const float *joints[MG_MAX_JOINT_SETS], *weights[MG_MAX_JOINT_SETS];
  size_t target_count;
  const float *target_positions[MG_MAX_TARGETS], *target_normals[MG_MAX_TARGETS];
  /* Made */
  MgMesh mesh;        /* starts empty, with its heap */
  size_t joints_used; /* one past the highest that pulls a vertex */
  /* Private */
  int stages;
} MgPrimitive;

/* Triangles without normals are shaded flat, so each gets vertices of its own. */
void mg_primitive_size(const MgPrimitive *primitive, size_t *vertices, size_t *triangles);

bool mg_primitive_next(void *primitive, MgStage *stage);

#endif
