/* Treats all the leaves as one soft mass, so that a crown is shaded in lobes and not leaf by leaf. The mass is a
 * blurred grid of their areas. It follows the leaves smoothly, so nothing jumps as a plant grows. */
#include "core/base/vector.h"
#include "core/plant/foliage.h"

enum { X, Y, Z };
enum { SIDE = 32, MARGIN = 3, CELLS = SIDE * SIDE * SIDE, GRAIN = 256 };

#define DIMMING 0.2F /* of the sky, by a layer of leaves */

static const size_t STRIDES[3] = {1, (size_t)SIDE *SIDE, SIDE};

void mg_crown_release(void *kernel) {
  MgCrown *crown = kernel;
  mg_free(crown->density);
  mg_free(crown->sky);
}

/* The phases are: a stage for each kind to measure, another for each to add, the blur, the sky, and one for each kind
 * to shade. */
static MgLeaves *kind_in_hand(const MgCrown *crown) {
  size_t phase = crown->phase - 1, kinds = crown->kind_count;
  return crown->kinds[(phase < 2 * kinds ? phase : phase - 2) % kinds];
}

static void measure(void *kernel, size_t first, size_t end) {
  MgCrown *crown = kernel;
  const MgLeaves *leaves = kind_in_hand(crown);
  for (size_t i = first; i < end; i++) mg_box_include(&crown->bounds, leaves->leaves[i].position);
  crown->cell = mg_maxf(crown->cell, 0.8F * leaves->length);
}

/* The lowest of the eight cells round a point, and the weight of each. */
static size_t locate(const MgCrown *crown, const vec3 point, float weights[8]) {
  size_t cell = 0;
  float shares[3][2];
  for (int axis = 0; axis < 3; axis++) {
    float place = mg_clampf((point[axis] - crown->origin[axis]) / crown->cell, 1, SIDE - 2.001F);
    cell += (size_t)place * STRIDES[axis];
    shares[axis][1] = place - floorf(place);
    shares[axis][0] = 1 - shares[axis][1];
  }
  for (unsigned i = 0; i < 8; i++) weights[i] = shares[X][i & 1U] * shares[Y][i >> 1U & 1U] * shares[Z][i >> 2U];
  return cell;
}

static size_t corner(size_t cell, unsigned which) {
  return cell + (which & 1U) * STRIDES[X] + (which >> 1U & 1U) * STRIDES[Y] + (which >> 2U) * STRIDES[Z];
}

static float sample(const float *grid, size_t cell, const float weights[8]) {
  float sum = 0;
  for (unsigned i = 0; i < 8; i++) sum += grid[corner(cell, i)] * weights[i];
  return sum;
}

static void add_leaves(void *kernel, size_t first, size_t end) {
  MgCrown *crown = kernel;
  const MgLeaves *leaves = kind_in_hand(crown);
  float area = 0.5F * leaves->length * leaves->width / (crown->cell * crown->cell);
  for (size_t i = first; i < end; i++) {
    const MgLeaf *leaf = &leaves->leaves[i];
    float middle[3], weights[8];
    mg_leaf_middle(leaves, leaf, middle);
    size_t cell = locate(crown, middle, weights);
    for (unsigned k = 0; k < 8; k++) crown->density[corner(cell, k)] += area * leaf->size * leaf->size * weights[k];
  }
}

/* Each item is one axis. */
static void blur(void *kernel, size_t first, size_t end) {
  MgCrown *crown = kernel;
  for (size_t axis = first; axis < end; axis++) {
    float *from = crown->density, *to = crown->sky;
    size_t stride = STRIDES[axis];
    for (size_t i = stride; i < CELLS - stride; i++)
      to[i] = 0.5F * from[i] + 0.25F * (from[i - stride] + from[i + stride]);
    crown->density = to;
    crown->sky = from;
  }
}

/* Each item is a layer, from the top. Light spreads sideways as it sinks. */
static void sink_light(void *kernel, size_t first, size_t end) {
  MgCrown *crown = kernel;
  for (size_t layer = first; layer < end; layer++) {
    for (size_t i = 0; i < STRIDES[Y]; i++) {
      size_t cell = (SIDE - 1 - layer) * STRIDES[Y] + i, x = i % SIDE, z = i / SIDE;
      crown->sky[cell] = 1;
      if (layer == 0 || x == 0 || z == 0 || x == SIDE - 1 || z == SIDE - 1) continue;
      const float *above = crown->sky + cell + STRIDES[Y];
      float corners = above[-SIDE - 1] + above[-SIDE + 1] + above[SIDE - 1] + above[SIDE + 1];
      crown->sky[cell] = (corners + above[0]) / 5 / (1 + DIMMING * crown->density[cell]);
    }
  }
}

static void shade_leaves(void *kernel, size_t first, size_t end) {
  MgCrown *crown = kernel;
  const MgLeaves *leaves = kind_in_hand(crown);
  vec3 center;
  glm_vec3_center(crown->bounds.low, crown->bounds.high, center);
  for (size_t i = first; i < end; i++) {
    MgLeaf *leaf = &leaves->leaves[i];
    float middle[3], weights[8], thinning[3];
    mg_leaf_middle(leaves, leaf, middle);
    size_t cell = locate(crown, middle, weights);
    for (int axis = 0; axis < 3; axis++) {
      thinning[axis] =
          sample(crown->density, cell - STRIDES[axis], weights) - sample(crown->density, cell + STRIDES[axis], weights);
    }
    float density = sample(crown->density, cell, weights);
    glm_vec3_sub(middle, center, leaf->normal);
    glm_vec3_scale_as(leaf->normal, 0.4F, leaf->normal);
    glm_vec3_muladds(thinning, 1 / (glm_vec3_norm(thinning) + 0.25F * density + 1e-6F), leaf->normal);
    leaf->normal[Y] += 0.3F;
    if (glm_vec3_norm2(leaf->normal) < 1e-6F) leaf->normal[Y] = 1;
    glm_vec3_normalize(leaf->normal);
    glm_vec3_muladds(leaf->normal, 0.6F * crown->cell, middle);
    cell = locate(crown, middle, weights);
    leaf->openness = mg_smoothstepf(0.1F, 0.95F, sample(crown->sky, cell, weights) * (0.8F + 0.2F * leaf->normal[Y]));
  }
}

static bool lay_out(MgCrown *crown) {
  vec3 extent;
  glm_vec3_sub(crown->bounds.high, crown->bounds.low, extent);
  crown->cell = mg_maxf(glm_vec3_max(extent) / (SIDE - 2 * MARGIN - 1), mg_maxf(crown->cell, 1e-4F));
  glm_vec3_subs(crown->bounds.low, MARGIN * crown->cell, crown->origin);
  crown->density = mg_alloc_zeroed(crown->heap, CELLS, sizeof(float));
  crown->sky = mg_alloc_zeroed(crown->heap, CELLS, sizeof(float));
  return crown->density && crown->sky;
}

bool mg_crown_next(void *kernel, MgStage *stage) {
  MgCrown *crown = kernel;
  size_t phase = crown->phase++, kinds = crown->kind_count;
  if (phase == 0) crown->bounds = mg_empty_box();
  if (phase == kinds && !lay_out(crown)) return false;
  if (phase == 2 * kinds) {
    *stage = (MgStage){.work = blur, .count = 3, .grain = 1};
  } else if (phase == 2 * kinds + 1) {
    *stage = (MgStage){.work = sink_light, .count = SIDE, .grain = 8};
  } else if (phase < 3 * kinds + 2) {
    *stage = (MgStage){
        .work = phase < 2 * kinds ? add_leaves : shade_leaves, .count = kind_in_hand(crown)->count, .grain = GRAIN};
    if (phase < kinds) stage->work = measure;
  }
  return true;
}
