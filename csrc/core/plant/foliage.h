/* Leaves that are drawn from the twigs that bear them, and are no modules. Tasks in turn place them, shade them as one
 * crown, perhaps gather them into clumps, and join copies of a mesh. */
#ifndef MG_FOLIAGE_H
#define MG_FOLIAGE_H

#include "core/figure/figure.h"
#include "core/plant/stance.h"

#define MG_MOST_LEAVES (1 << 21) /* of one kind on one plant */
#define MG_MOST_LEAVES_ON_TWIG 64

/* The results of a leaf's program. */
enum { MG_LEAF_ALONG, MG_LEAF_OUT, MG_LEAF_SIZE, MG_LEAF_SHADE, MG_LEAF_AIM, MG_LEAF_FACING = 7, MG_LEAF_FIELDS = 10 };

typedef struct {
  float position[3], heading[3], facing[3];
  float size, shade;
  float rank; /* random, from 0 to 1; a coarse mesh keeps the lowest */
  uint32_t limb;
  float normal[3]; /* of the mass of foliage round it */
  float openness;  /* to the sky, from 0 to 1 */
} MgLeaf;

typedef struct {
  size_t count, capacity;
  MgLeaf *leaves;
  float length, width; /* of a leaf at rest */
} MgLeaves;

static inline void mg_leaf_middle(const MgLeaves *leaves, const MgLeaf *leaf, float middle[3]) {
  glm_vec3_copy((float *)leaf->position, middle);
  glm_vec3_muladds((float *)leaf->heading, leaves->length * leaf->size / 2, middle);
}

/* Placing (foliage.c) */

typedef struct {
  const MgStance *stance;
  unsigned symbol, reads;
  size_t count_program, leaf_program;
  uint64_t salt; /* tells this foliage from another on the same twigs */
  MgLeaves *leaves;
  bool too_many;

  bool started, no_memory;
} MgLeafing;

bool mg_leafing_next(void *kernel, MgStage *stage);

/* Shading (crown.c) */

#define MG_MOST_FOLIAGE_KINDS 16

typedef struct {
  MgHeap *heap;
  size_t kind_count;
  MgLeaves *kinds[MG_MOST_FOLIAGE_KINDS];

  size_t phase;
  MgBox bounds;
  float cell, origin[3];
  float *density, *sky;
} MgCrown;

bool mg_crown_next(void *kernel, MgStage *stage);
void mg_crown_release(void *kernel);

/* Clumping (clumps.c) */

/* A task that replaces the leaves in each cell of a grid by one large leaf. Where very few can be drawn, this covers a
 * crown evenly and keeps its outline, while a random choice would leave holes. */
typedef struct {
  MgHeap *heap;
  MgLeaves *leaves;
  size_t most; /* that may be left; at least 1 */

  int phase;
  float cell;
  MgBox bounds;
  size_t count; /* of the clumps */
  struct MgClump *clumps;
  uint32_t *table; /* clumps from 1, by a hash of their cells */
} MgClumping;

bool mg_clumping_next(void *kernel, MgStage *stage);
void mg_clumping_release(void *kernel);

/* Meshing (foliage.c) */

typedef struct {
  const MgStance *stance;
  const MgLeaves *leaves;
  size_t shade_count;
  const MgMesh *shades[MG_MOST_SHADES]; /* with the same vertices and triangles */
  const float *joints;                  /* for each limb, if the mesh has a skin */
  float share;                          /* of the leaves that are kept; those are made larger, to cover as much */
  float rounding;                       /* how far normals lean from the leaf's own to the crown's */
  MgColorList gloom;                    /* what multiplies a leaf that sees no sky, from its first shade to its last */
  /* Each triangle is made twice, since a viewer would reverse the normals on the back of a double-sided one. */
  bool is_sheet;
  bool is_single; /* a sheet is made once after all, with its front to the outside, for a double-sided material */
  MgMesh *mesh;   /* empty, with colours */

  bool started;
  size_t room; /* for more leaves */
} MgLeafMeshing;

bool mg_leaf_meshing_next(void *kernel, MgStage *stage);

#endif
