/* An indexed triangle mesh in glTF's conventions: metres, +Y up, counter-clockwise faces, UV (0, 0) at the top left. */
#ifndef MG_MESH_H
#define MG_MESH_H

#include <stdint.h>

#include "core/base/heap.h"

#define MG_MAX_VERTICES (1 << 24)
#define MG_MAX_TRIANGLES (1 << 25)
#define MG_MAX_TARGETS 256

/* The attributes beyond positions, normals and UVs, which every mesh has. */
enum {
  MG_MESH_COLORS = 1,
  MG_MESH_SKIN = 2,
  MG_MESH_TANGENTS = 4,
};

/* A blend shape, as offsets for every vertex. */
typedef struct {
  float (*positions)[3];
  float (*normals)[3]; /* may be NULL */
} MgTarget;

typedef struct {
  MgHeap *heap;
  unsigned attributes;
  size_t vertex_count, vertex_capacity;
  float (*positions)[3];
  float (*normals)[3];
  float (*uvs)[2];
  float (*colors)[4];    /* linear RGBA */
  uint16_t (*joints)[4]; /* places in the skin's list of joints, from 0 */
  float (*weights)[4];   /* sum to 1 */
  float (*tangents)[4];
  size_t triangle_count, triangle_capacity;
  uint32_t (*triangles)[3];
  size_t target_count, target_capacity;
  MgTarget *targets;
} MgMesh;

void mg_mesh_init(MgMesh *mesh, MgHeap *heap, unsigned attributes);
void mg_mesh_release(MgMesh *mesh);

/* Makes room for this many vertices and triangles in all. False when memory or a limit runs out. */
bool mg_mesh_reserve(MgMesh *mesh, size_t vertices, size_t triangles);

/* Appends zeroed vertices and triangles for the caller to fill, in the targets too. Arrays may move. */
bool mg_mesh_extend(MgMesh *mesh, size_t vertices, size_t triangles);

/* Appends a target that moves nothing yet. NULL when memory or the limit runs out. */
MgTarget *mg_mesh_add_target(MgMesh *mesh, bool with_normals);

/* Leaves `low` above `high` for a mesh with no vertices. */
void mg_mesh_bounds(const MgMesh *mesh, float low[3], float high[3]);

uint64_t mg_mesh_digest(const MgMesh *mesh);

#endif
