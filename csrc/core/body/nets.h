/* Meshes a solid by surface nets (Gibson, 1998), then relaxes the net along the surface towards its curved parts. */
#ifndef MG_NETS_H
#define MG_NETS_H

#include "core/base/task.h"
#include "core/body/solid.h"
#include "core/mesh/mesh.h"

#define MG_MAX_NET_SAMPLES (1 << 21)

typedef struct {
  /* The caller sets these, and then calls mg_nets_lay_grid. */
  MgSolid solid;
  float cell;
  MgMesh *mesh; /* empty; receives positions, normals and triangles */

  int stage;
  float origin[3]; /* of the first sample, in cells */
  size_t sides[3], strides[3], sample_count;
  float *samples;
  uint32_t *cell_vertices; /* by the sample at a cell's low corner */
  bool mended;             /* in the last pass over the samples */
  int mendings;
  size_t vertex_count, quad_count, quads_made;
  uint32_t (*quads)[4];
  float (*pulls)[4]; /* for each vertex, a weighted sum of its neighbours, and the sum of the weights */
} MgNets;

/* False when the grid would pass MG_MAX_NET_SAMPLES. */
bool mg_nets_lay_grid(MgNets *nets);
bool mg_nets_next(void *kernel, MgStage *stage);
void mg_nets_release(void *kernel);

#endif
