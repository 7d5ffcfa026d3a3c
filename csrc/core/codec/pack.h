/* The arrays of a mesh, packed as glTF and engines want them: finite, with unit normals and weights that sum to 1. */
#ifndef MG_PACK_H
#define MG_PACK_H

#include "core/base/task.h"
#include "core/mesh/box.h"
#include "core/mesh/mesh.h"

typedef enum {
  MG_PACK_POSITIONS,
  MG_PACK_NORMALS,
  MG_PACK_UVS,
  MG_PACK_COLORS,
  MG_PACK_TANGENTS, /* made from the UVs if the mesh has none */
  MG_PACK_JOINTS,
  MG_PACK_WEIGHTS,
  MG_PACK_INDICES,
  MG_PACK_TARGET_POSITIONS,
  MG_PACK_TARGET_NORMALS,
} MgPackedArray;

typedef struct {
  /* Given */
  const MgMesh *mesh; /* must have the array */
  MgPackedArray array;
  size_t target;      /* from 0 */
  size_t width;       /* bytes of a joint number (1 or 2) or an index (2 or 4) */
  size_t corners;     /* indices kept of each triangle: 3, or 2 for lines and 1 for points */
  size_t joint_count; /* the pull of any joint past these is dropped */
  const char *uvs;    /* for tangents: two packed floats for each vertex, or NULL for the mesh's own */
  /* Made */
  uint8_t *bytes;
  size_t size;
  MgBox bounds; /* of positions or UVs */
  /* Private */
  bool is_begun;
  uint8_t *weights;      /* the bytes of the weights, which are packed with the joints */
  float (*slopes)[2][3]; /* for each vertex, the summed directions of growing u and v */
} MgPacker;

bool mg_pack_next(void *packer, MgStage *stage);
void mg_pack_release(void *packer);

#define MG_MOST_PACKED_ARRAYS 16

/* A task that packs a mesh's arrays in turn, from number `next` on: those that MgPackedArray lists, and then the last
 * two again for each further target. It takes fewer once it has many bytes, so that handing them over is brief. */
typedef struct {
  MgPacker packer; /* the caller sets its mesh, corners, joint count and UVs; with no joints the skin is left out */
  size_t index_width, joint_width;
  bool with_tangents;
  size_t next;
  size_t count;
  MgPacker packed[MG_MOST_PACKED_ARRAYS];

  uint8_t *block; /* holds all their bytes, since a plant has hundreds of small meshes and allocating is slow */
  size_t done;
} MgMeshPacker;

static inline size_t mg_array_count(const MgMesh *mesh) { return MG_PACK_TARGET_POSITIONS + 2 * mesh->target_count; }

bool mg_mesh_pack_next(void *packer, MgStage *stage);
void mg_mesh_pack_release(void *packer);

/* Merges repeated joints, drops the unusable, and makes the weights sum to exactly 1. */
void mg_settle_influences(uint16_t joints[4], float weights[4], size_t joint_count);

#endif
