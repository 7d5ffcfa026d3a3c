#include "core/mesh/simplify.h"

#include <string.h>

#include "core/base/vector.h"
#include "core/mesh/collapse_cost.h"

#define DECAL_REACH 0.03F /* of the mesh's diagonal */

enum { COLLAPSES_A_STAGE = 32 };
enum { WELDING, LINKING, MEASURING, PROTECTING, PRICING, COLLAPSING };

struct MgCollapse {
  float cost;
  uint32_t point;
};

static void price(void *kernel, size_t first, size_t end) {
  MgSimplifier *simplifier = kernel;
  for (uint32_t point = (uint32_t)first, to; point < end; point++) {
    MgCollapse entry = {mg_cheapest_move(simplifier, point, -1, &to), point};
    if (to == MG_NO_INDEX) continue;
    size_t place = simplifier->queue_length++;
    for (; place > 0 && simplifier->queue[(place - 1) / 2].cost > entry.cost; place = (place - 1) / 2) {
      simplifier->queue[place] = simplifier->queue[(place - 1) / 2];
    }
    simplifier->queue[place] = entry;
  }
}

static void replace_cheapest(MgSimplifier *simplifier, MgCollapse entry) {
  MgCollapse *queue = simplifier->queue;
  size_t place = 0;
  for (size_t child = 1; child < simplifier->queue_length; place = child, child = 2 * child + 1) {
    if (child + 1 < simplifier->queue_length && queue[child + 1].cost < queue[child].cost) child++;
    if (queue[child].cost >= entry.cost) break;
    queue[place] = queue[child];
  }
  queue[place] = entry;
}

/* Costs mostly rise as neighbours move, so each is brought up to date only when it comes first in the queue. */
static void collapse_cheapest(void *kernel, size_t first, size_t end) {
  MgSimplifier *simplifier = kernel;
  for (size_t i = first; i < end && simplifier->remaining > simplifier->budget; i++) {
    MgCollapse cheapest = simplifier->queue[0];
    uint32_t to;
    float cost = mg_cheapest_move(simplifier, cheapest.point, cheapest.cost, &to);
    if (to != MG_NO_INDEX && cost > cheapest.cost) {
      replace_cheapest(simplifier, (MgCollapse){cost, cheapest.point});
      continue;
    }
    if (to != MG_NO_INDEX) mg_collapse(simplifier, cheapest.point, to);
    replace_cheapest(simplifier, simplifier->queue[--simplifier->queue_length]);
  }
}

static void copy_vertex(const MgMesh *mesh, const MgSimplifiedCorner *corner, MgMesh *simple, size_t to) {
  glm_vec3_copy(mesh->positions[corner->point], simple->positions[to]);
  glm_vec3_copy(mesh->normals[corner->vertex], simple->normals[to]);
  glm_vec2_copy(mesh->uvs[corner->vertex], simple->uvs[to]);
  if (simple->colors) glm_vec4_copy(mesh->colors[corner->vertex], simple->colors[to]);
  if (simple->joints) {
    memcpy(simple->joints[to], mesh->joints[corner->point], sizeof *simple->joints);
    glm_vec4_copy(mesh->weights[corner->point], simple->weights[to]);
  }
  for (size_t i = 0; i < mesh->target_count; i++) {
    glm_vec3_copy(mesh->targets[i].positions[corner->point], simple->targets[i].positions[to]);
  }
}

/* Gives a number to the vertex of a corner, and of all others at its point that look the same. */
static void number_vertex(MgSimplifier *simplifier, const MgSimplifiedCorner *corner, uint32_t number) {
  for (uint32_t other = simplifier->points[corner->point].first_corner; other != MG_NO_INDEX;) {
    if (simplifier->corners[other].vertex == corner->vertex) simplifier->corners[other].output = number;
    other = simplifier->corners[other].next;
  }
}

static bool write_result(MgSimplifier *simplifier) {
  const MgMesh *mesh = simplifier->mesh;
  MgMesh *simple = &simplifier->simple;
  uint32_t vertices = 0;
  size_t corner_count = 3 * mesh->triangle_count;
  for (const MgSimplifiedCorner *corner = simplifier->corners; corner < simplifier->corners + corner_count; corner++) {
    if (corner->point != MG_NO_INDEX && corner->output == 0) number_vertex(simplifier, corner, ++vertices);
  }
  mg_mesh_init(simple, mesh->heap, mesh->attributes & ~(unsigned)MG_MESH_TANGENTS);
  simplifier->kept = mg_alloc(mesh->heap, simplifier->remaining, sizeof *simplifier->kept);
  if (!simplifier->kept || !mg_mesh_extend(simple, vertices, simplifier->remaining)) return false;
  for (size_t i = 0; i < mesh->target_count; i++) {
    if (!mg_mesh_add_target(simple, false)) return false;
  }
  for (size_t i = 0, written = 0, copied = 0; i < corner_count; i++) {
    const MgSimplifiedCorner *corner = &simplifier->corners[i];
    if (corner->point == MG_NO_INDEX) continue;
    if (corner->output > copied) copy_vertex(mesh, corner, simple, copied++);
    simplifier->kept[written / 3] = (uint32_t)(i / 3);
    simple->triangles[written / 3][written % 3] = corner->output - 1;
    written++;
  }
  return true;
}

static bool begin(MgSimplifier *simplifier) {
  const MgMesh *mesh = simplifier->mesh;
  simplifier->table_size = 2 * mesh->vertex_count + 1;
  simplifier->table = mg_alloc_zeroed(mesh->heap, simplifier->table_size, sizeof *simplifier->table);
  simplifier->points = mg_alloc_zeroed(mesh->heap, mesh->vertex_count, sizeof *simplifier->points);
  simplifier->welded = mg_alloc(mesh->heap, mesh->vertex_count, sizeof *simplifier->welded);
  simplifier->queue = mg_alloc(mesh->heap, mesh->vertex_count, sizeof *simplifier->queue);
  simplifier->corners = mg_alloc(mesh->heap, 3 * mesh->triangle_count, sizeof *simplifier->corners);
  if (!simplifier->table || !simplifier->points || !simplifier->welded || !simplifier->queue || !simplifier->corners) {
    return false;
  }
  vec3 low, high;
  mg_mesh_bounds(mesh, low, high);
  simplifier->decal_reach = DECAL_REACH * glm_vec3_distance(low, high);
  mg_mark_decals(simplifier);
  return true;
}

bool mg_simplify_next(void *kernel, MgStage *stage) {
  MgSimplifier *simplifier = kernel;
  size_t vertices = simplifier->mesh->vertex_count, triangles = simplifier->mesh->triangle_count;
  if (simplifier->stage == COLLAPSING && simplifier->remaining > simplifier->budget) {
    float left = (float)(simplifier->remaining - simplifier->budget) / (float)triangles;
    *stage = (MgStage){collapse_cheapest, COLLAPSES_A_STAGE, COLLAPSES_A_STAGE, false, 1 - 0.6F * left};
    return true;
  }
  switch (simplifier->stage++) {
    case WELDING: *stage = (MgStage){mg_weld_points, vertices, 1024, false, 0.05F}; return begin(simplifier);
    case LINKING: *stage = (MgStage){mg_link_corners, triangles, 2048, false, 0.1F}; break;
    case MEASURING: *stage = (MgStage){mg_measure_quadrics, 3 * triangles, 512, false, 0.2F}; break;
    case PROTECTING: *stage = (MgStage){mg_protect_under_decals, vertices, 64, false, 0.3F}; break;
    case PRICING: *stage = (MgStage){price, vertices, 64, false, 0.4F}; break;
    case COLLAPSING: return write_result(simplifier);
    default: break;
  }
  return true;
}

void mg_simplify_release(void *kernel) {
  MgSimplifier *simplifier = kernel;
  mg_mesh_release(&simplifier->simple);
  mg_free(simplifier->kept);
  mg_free(simplifier->points);
  mg_free(simplifier->corners);
  mg_free(simplifier->welded);
  mg_free(simplifier->table);
  mg_free(simplifier->queue);
}
