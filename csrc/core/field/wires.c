#include "core/field/wires.h"

#define PAD_HOLE 0.42F /* of the pad's radius */

typedef struct {
  bool east, west, south, north, has_pad;
} Node;

static bool is_on(const MgWires *run, int x, int y) {
  const MgGrid *source = run->source;
  return mg_grid_row(source, (size_t)mg_wrap(y, source->height))[mg_wrap(x, source->width)] > run->level;
}

static bool links(const MgWires *run, int x, int y, int dx, int dy) {
  int half = run->pitch / 2;
  return is_on(run, x + dx * half, y + dy * half) && is_on(run, x + dx * run->pitch, y + dy * run->pitch);
}

static Node read_node(const MgWires *run, int column, int row) {
  int x = column * run->pitch, y = row * run->pitch;
  if (!is_on(run, x, y)) return (Node){0};
  Node node = {links(run, x, y, 1, 0), links(run, x, y, -1, 0), links(run, x, y, 0, 1), links(run, x, y, 0, -1), false};
  node.has_pad = run->pad > 0 && node.east + node.west + node.south + node.north <= 1;
  return node;
}

/* The offsets are from the node, in pitches. */
static float distance_inside(const MgWires *run, Node node, float x, float y) {
  float nearest = 0.5F;
  if (node.east) nearest = mg_minf(nearest, mg_maxf(fabsf(y), -x));
  if (node.west) nearest = mg_minf(nearest, mg_maxf(fabsf(y), x));
  if (node.south) nearest = mg_minf(nearest, mg_maxf(fabsf(x), -y));
  if (node.north) nearest = mg_minf(nearest, mg_maxf(fabsf(x), y));
  float inside = run->width - nearest;
  if (!node.has_pad) return inside;
  float radius = sqrtf(x * x + y * y);
  return mg_minf(mg_maxf(inside, run->pad - radius), radius - PAD_HOLE * run->pad);
}

/* Each item is the square about one node. */
static void draw_nodes(void *kernel, size_t first, size_t end) {
  const MgWires *run = kernel;
  size_t detail = (size_t)run->detail, across = (size_t)run->result.width / detail;
  float step = 1 / (float)detail;
  for (size_t item = first; item < end; item++) {
    size_t column = item % across, row = item / across;
    Node node = read_node(run, (int)column, (int)row);
    for (size_t y = 0; y < detail; y++) {
      float *values = mg_grid_row(&run->result, row * detail + y) + column * detail;
      for (size_t x = 0; x < detail; x++) {
        float inside = distance_inside(run, node, ((float)x + 0.5F) * step - 0.5F, ((float)y + 0.5F) * step - 0.5F);
        values[x] = inside * (float)run->pitch;
      }
    }
  }
}

bool mg_wires_next(void *kernel, MgStage *stage) {
  MgWires *run = kernel;
  if (run->result.values) return true;
  size_t across = (size_t)(run->source->width / run->pitch), detail = (size_t)run->detail;
  *stage = (MgStage){draw_nodes, across * across, mg_grain_of(50 + 5 * detail * detail), true, 1};
  return mg_grid_reserve(&run->result, run->heap, (int)(across * detail), (int)(across * detail));
}

void mg_wires_release(void *kernel) { mg_grid_release(&((MgWires *)kernel)->result); }
