#include "core/plant/light.h"

#include "core/base/vector.h"

enum { X, Y, Z };
enum { ALL, FOREIGN, OPAQUE = 4096 }; /* OPAQUE is the fixed-point opacity that halves the light */
enum { CELLS_ACROSS = 24, FEWEST_CELLS = 1 << 13, MOST_CELLS = 1 << 18, CELLS_FOR_A_CASTER = 32 };

#define SCATTERED 0.25F   /* the share of the light that a surface in the way passes on, so that no room is black */
#define SOURCE_BIAS 0.45F /* how much brighter the sky is towards its source */
/* A plant sets its leaves in the gaps between its own, so another plant's shade it more than their area says. */
#define FOREIGN_WEIGHT 2.5F
#define FARTHEST 1e5F

/* How far each direction moves across for every cell that it rises. */
static const int STEPS[MG_SKY_DIRECTIONS][2] = {{0, 0}, {1, 0},  {-1, 0}, {0, 1},  {0, -1},
                                                {1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
#define SIDE 0.70710678F
#define CORNER 0.57735027F
static const float DIRECTIONS[MG_SKY_DIRECTIONS][3] = {
    {0, 1, 0},
    {SIDE, SIDE, 0},
    {-SIDE, SIDE, 0},
    {0, SIDE, SIDE},
    {0, SIDE, -SIDE},
    {CORNER, CORNER, CORNER},
    {CORNER, CORNER, -CORNER},
    {-CORNER, CORNER, CORNER},
    {-CORNER, CORNER, -CORNER},
};

void mg_light_release(MgLight *light) {
  mg_free(light->neighbors);
  mg_free(light->opacity);
  mg_free(light->passed);
}

static MgLight *light_of(void *kernel) { return *(MgLight **)kernel; }

/* The part of a neighbour that can shade the plant, whose light comes in no lower than 45 degrees along either axis. */
static MgBox shading_part(const MgBox *own, const MgNeighbor *neighbor) {
  MgBox box = neighbor->canopy->bounds;
  glm_vec3_add(box.low, (float *)neighbor->offset, box.low);
  glm_vec3_add(box.high, (float *)neighbor->offset, box.high);
  float reach = box.high[Y] - own->low[Y];
  MgBox cone = {{own->low[X] - reach, own->low[Y], own->low[Z] - reach},
                {own->high[X] + reach, FARTHEST, own->high[Z] + reach}};
  if (neighbor->canopy->count == 0 || !mg_boxes_meet(&box, &cone)) return mg_empty_box();
  glm_vec3_maxv(box.low, cone.low, box.low);
  glm_vec3_minv(box.high, cone.high, box.high);
  return box;
}

/* Returns the number of cells. There is a border of open sky round them. */
static double fit_cells(MgLight *light, const MgBox *box) {
  double cells = 1;
  for (int axis = 0; axis < 3; axis++) {
    light->first[axis] = (int)floorf(mg_clampf(box->low[axis], -FARTHEST, FARTHEST) / light->cell) - 1;
    light->size[axis] =
        (int)floorf(mg_clampf(box->high[axis], -FARTHEST, FARTHEST) / light->cell) + 2 - light->first[axis];
    cells *= light->size[axis];
  }
  return cells;
}

static bool lay_out(MgLight *light) {
  MgBox box = light->own->bounds;
  vec3 extent;
  glm_vec3_sub(box.high, box.low, extent);
  light->cell = mg_clampf(mg_maxf(glm_vec3_max(extent) / CELLS_ACROSS, 1.7F * light->own->spacing), 0.02F, FARTHEST);
  for (size_t i = 0; i < light->neighbor_count; i++) {
    MgBox part = shading_part(&light->own->bounds, &light->neighbors[i]);
    if (part.low[X] > part.high[X]) light->neighbors[i].canopy = NULL;
    mg_box_join(&box, &part);
  }
  double most = mg_clampf((float)light->own->count * CELLS_FOR_A_CASTER, FEWEST_CELLS, MOST_CELLS);
  while (fit_cells(light, &box) > most) light->cell *= 1.125F;

  float total = 0;
  for (int i = 0; i < MG_SKY_DIRECTIONS; i++) {
    float facing = DIRECTIONS[i][X] * light->source[0] + DIRECTIONS[i][Z] * light->source[1];
    total += light->weights[i] = DIRECTIONS[i][Y] * (1 + SOURCE_BIAS * facing);
  }
  for (int i = 0; i < MG_SKY_DIRECTIONS; i++) light->weights[i] /= total;

  size_t cells = (size_t)fit_cells(light, &box);
  light->opacity = mg_alloc_zeroed(light->heap, cells, sizeof *light->opacity);
  light->passed = mg_alloc(light->heap, cells, sizeof *light->passed);
  return light->opacity && light->passed;
}

/* The cell that holds a point, or the nearest one. Returns whether the point lies within the border. */
static bool find_cell(const MgLight *light, const float point[3], size_t *cell) {
  int at[3];
  bool is_inside = true;
  for (int axis = 0; axis < 3; axis++) {
    at[axis] = (int)mg_clampf(point[axis] / light->cell - (float)light->first[axis], 0, (float)light->size[axis] - 1);
    is_inside = is_inside && at[axis] > 0 && at[axis] < light->size[axis] - 1;
  }
  *cell = ((size_t)at[Y] * (size_t)light->size[Z] + (size_t)at[Z]) * (size_t)light->size[X] + (size_t)at[X];
  return is_inside;
}

static uint32_t saturating_sum(uint32_t a, uint32_t b) { return a > UINT32_MAX - b ? UINT32_MAX : a + b; }

/* The sums are of integers, so they do not depend on the order of the plants. */
static void add_casters(void *kernel, size_t first, size_t end) {
  MgLight *light = light_of(kernel);
  size_t which = light->phase - 1;
  bool is_foreign = which < light->neighbor_count;
  MgNeighbor plant = is_foreign ? light->neighbors[which] : (MgNeighbor){.canopy = light->own};
  float scale = (is_foreign ? FOREIGN_WEIGHT : 1) * OPAQUE / (light->cell * light->cell);
  for (size_t i = first; i < end; i++) {
    MgCaster *caster = &plant.canopy->casters[i];
    vec3 point;
    size_t cell;
    glm_vec3_add(caster->position, plant.offset, point);
    if (!find_cell(light, point, &cell)) continue;
    uint32_t amount = (uint32_t)mg_clampf(caster->area * scale + 0.5F, 0, 1e6F), *opacity = light->opacity[cell];
    opacity[ALL] = saturating_sum(opacity[ALL], amount);
    if (is_foreign) opacity[FOREIGN] = saturating_sum(opacity[FOREIGN], amount);
  }
}

/* Rows count from the top of the grid. */
static void sweep_rows(void *kernel, size_t first, size_t end) {
  MgLight *light = light_of(kernel);
  size_t width = (size_t)light->size[X], depth = (size_t)light->size[Z], rows = depth * (size_t)light->size[Y];
  size_t sources[MG_SKY_DIRECTIONS];
  for (int i = 0; i < MG_SKY_DIRECTIONS; i++) {
    int cells = (light->size[Z] + STEPS[i][1]) * light->size[X] + STEPS[i][0];
    sources[i] = (size_t)cells;
  }
  for (size_t back = first; back < end; back++) {
    size_t row = rows - 1 - back, z = row % depth;
    bool is_border = back < depth || z == 0 || z == depth - 1;
    for (size_t x = 0, cell = row * width; x < width; x++, cell++) {
      float *passed = light->passed[cell], through = OPAQUE / (OPAQUE + (float)light->opacity[cell][ALL]);
      if (is_border || x == 0 || x == width - 1) {
        for (int i = 0; i < MG_SKY_DIRECTIONS; i++) passed[i] = 1;
      } else {
        for (int i = 0; i < MG_SKY_DIRECTIONS; i++)
          passed[i] = mg_maxf(light->passed[cell + sources[i]][i] * through, 1e-9F);
      }
    }
  }
}

bool mg_light_next(void *kernel, MgStage *stage) {
  MgLight *light = light_of(kernel);
  if (light->phase == 0 && !lay_out(light)) return false;
  size_t which = light->phase++;
  if (which <= light->neighbor_count) {
    const MgCanopy *own = light->shades_itself ? light->own : NULL;
    const MgCanopy *canopy = which < light->neighbor_count ? light->neighbors[which].canopy : own;
    *stage = (MgStage){.work = add_casters, .count = canopy ? canopy->count : 0, .grain = 2048};
  } else if (which == light->neighbor_count + 1) {
    size_t rows = (size_t)light->size[Y] * (size_t)light->size[Z];
    *stage = (MgStage){.work = sweep_rows, .count = rows, .grain = 1 + 4096 / (size_t)light->size[X], .progress = 1};
  } else {
    light->is_done = true;
  }
  return true;
}

MgLightSample mg_light_at(const MgLight *light, const float point[3]) {
  size_t cell;
  find_cell(light, point, &cell);
  /* A point lies behind half of its own cell's foliage, on average. */
  float undone = 1 + (float)light->opacity[cell][ALL] / (2 * OPAQUE), foreign = (float)light->opacity[cell][FOREIGN];
  MgLightSample sample = {.crowding = foreign / (foreign + OPAQUE / 2.0F)};
  for (int i = 0; i < MG_SKY_DIRECTIONS; i++) {
    float amount = light->weights[i] * light->passed[cell][i] * undone;
    if (light->surroundings.count > 0 &&
        mg_surroundings_cast(&light->surroundings, point, DIRECTIONS[i], FARTHEST) < FARTHEST) {
      amount *= SCATTERED;
    }
    sample.sun += amount;
    glm_vec3_muladds((float *)DIRECTIONS[i], amount, sample.sunward);
  }
  glm_vec3_scale(sample.sunward, 1 / glm_vec3_norm(sample.sunward), sample.sunward);
  return sample;
}
