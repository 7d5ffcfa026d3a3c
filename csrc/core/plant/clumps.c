#include <string.h>

#include "core/base/vector.h"
#include "core/plant/foliage.h"

#define COARSER 1.04F /* each try's cells, beside the last's */
#define FULLNESS 2.1F /* the side of the most area that a clump covers, in cells */
#define LONGEST 3.2F  /* in cells */
#define OUTWARD 0.6F  /* the share of the way that a clump turns to face along its crown's normal */
#define LEAST_CELL 1e-4F

enum { BEGIN, MEASURED, GATHERED, FINISHED };

struct MgClump {
  uint64_t cell;
  MgLeaf leaf; /* the one that is kept */
  float middles[3], area;
  size_t count;
};

void mg_clumping_release(void *kernel) {
  MgClumping *clumping = kernel;
  mg_free(clumping->clumps);
  mg_free(clumping->table);
}

static size_t table_size(const MgClumping *clumping) { return 2 * clumping->most + 3; }

static void measure(void *kernel, size_t first, size_t end) {
  MgClumping *clumping = kernel;
  for (size_t i = first; i < end; i++) {
    vec3 middle;
    mg_leaf_middle(clumping->leaves, &clumping->leaves->leaves[i], middle);
    mg_box_include(&clumping->bounds, middle);
  }
}

static struct MgClump *clump_at(MgClumping *clumping, const vec3 point) {
  uint64_t cell = 0;
  for (int axis = 0; axis < 3; axis++)
    cell = cell << 16U | (uint64_t)mg_clampf((point[axis] - clumping->bounds.low[axis]) / clumping->cell, 0, 65535);
  size_t at = (size_t)(cell * 2654435761U % table_size(clumping));
  while (clumping->table[at] != 0 && clumping->clumps[clumping->table[at] - 1].cell != cell)
    at = (at + 1) % table_size(clumping);
  if (clumping->table[at] == 0) {
    clumping->clumps[clumping->count++] = (struct MgClump){.cell = cell};
    clumping->table[at] = (uint32_t)clumping->count;
  }
  return &clumping->clumps[clumping->table[at] - 1];
}

/* It gives up at the first clump too many. */
static void gather(void *kernel, size_t first, size_t end) {
  MgClumping *clumping = kernel;
  for (size_t i = first; i < end && clumping->count <= clumping->most; i++) {
    const MgLeaf *leaf = &clumping->leaves->leaves[i];
    vec3 middle;
    mg_leaf_middle(clumping->leaves, leaf, middle);
    struct MgClump *clump = clump_at(clumping, middle);
    if (clump->count++ == 0 || leaf->rank < clump->leaf.rank) clump->leaf = *leaf;
    glm_vec3_add(clump->middles, middle, clump->middles);
    clump->area += leaf->size * leaf->size;
  }
}

/* A viewer lights the back of a card by its normal reversed, so cards lean to show their fronts to the outside. */
static void turn_outward(MgLeaf *leaf) {
  glm_vec3_muladds(leaf->normal, -OUTWARD * glm_vec3_dot(leaf->heading, leaf->normal), leaf->heading);
  glm_vec3_normalize(leaf->heading);
  vec3 facing;
  glm_vec3_scale(leaf->facing, glm_vec3_dot(leaf->facing, leaf->normal) < 0 ? OUTWARD - 1 : 1 - OUTWARD, facing);
  glm_vec3_muladds(leaf->normal, OUTWARD, facing);
  glm_vec3_muladds(leaf->heading, -glm_vec3_dot(facing, leaf->heading), facing);
  glm_vec3_normalize_to(facing, leaf->facing);
}

/* A clump's leaf has the area of all that it stands for, as far as its cell allows, and is centred on them. */
static void replace_leaves(void *kernel, size_t first, size_t end) {
  MgClumping *clumping = kernel;
  MgLeaves *leaves = clumping->leaves;
  float largest = clumping->cell * mg_minf(FULLNESS / sqrtf(leaves->length * leaves->width), LONGEST / leaves->length);
  for (size_t i = first; i < end; i++) {
    struct MgClump *clump = &clumping->clumps[i];
    MgLeaf *leaf = &leaves->leaves[i];
    *leaf = clump->leaf;
    if (clump->count > 1) turn_outward(leaf);
    leaf->size = mg_maxf(mg_minf(largest, sqrtf(clump->area)), leaf->size);
    glm_vec3_divs(clump->middles, (float)clump->count, leaf->position);
    glm_vec3_muladds(leaf->heading, -leaves->length * leaf->size / 2, leaf->position);
  }
  leaves->count = end;
}

bool mg_clumping_next(void *kernel, MgStage *stage) {
  MgClumping *clumping = kernel;
  size_t count = clumping->leaves->count;
  if (clumping->phase == FINISHED || count <= clumping->most) return true;
  if (clumping->phase == BEGIN) {
    clumping->phase = MEASURED;
    clumping->bounds = mg_empty_box();
    clumping->clumps = mg_alloc(clumping->heap, clumping->most + 1, sizeof *clumping->clumps);
    clumping->table = mg_alloc(clumping->heap, table_size(clumping), sizeof *clumping->table);
    *stage = (MgStage){.work = measure, .count = count, .grain = 4096};
    return clumping->clumps && clumping->table;
  }
  if (clumping->phase == GATHERED && clumping->count <= clumping->most) {
    clumping->phase = FINISHED;
    *stage = (MgStage){.work = replace_leaves, .count = clumping->count, .grain = 1024, .progress = 1};
    return true;
  }
  /* The first cells are fine enough for leaves that lie thinly on a sheet, as a climber's do. */
  float finest = glm_vec3_distance(clumping->bounds.low, clumping->bounds.high) / (4 * sqrtf((float)clumping->most));
  clumping->cell = mg_maxf(mg_maxf(finest, LEAST_CELL), COARSER * clumping->cell);
  clumping->phase = GATHERED;
  clumping->count = 0;
  memset(clumping->table, 0, table_size(clumping) * sizeof *clumping->table);
  *stage = (MgStage){.work = gather, .count = count, .grain = 1024};
  return true;
}
