#include "core/mesh/collapse.h"

#include <string.h>

#include "core/base/digest.h"
#include "core/base/vector.h"

static bool is_same_point(const MgMesh *mesh, size_t a, size_t b) {
  if (!glm_vec3_eqv(mesh->positions[a], mesh->positions[b])) return false;
  if (!mesh->joints) return true;
  return glm_vec4_eqv(mesh->weights[a], mesh->weights[b]) &&
         memcmp(mesh->joints[a], mesh->joints[b], sizeof *mesh->joints) == 0;
}

void mg_mark_decals(MgSimplifier *simplifier) {
  const MgMesh *mesh = simplifier->mesh;
  for (size_t i = 3 * simplifier->first_decal; i < 3 * mesh->triangle_count; i++) {
    simplifier->points[mesh->triangles[i / 3][i % 3]].importance = MG_DECAL_IMPORTANCE;
  }
}

/* A decal's vertices stay apart, because its targets may part those that meet at rest. */
void mg_weld_points(void *kernel, size_t first, size_t end) {
  MgSimplifier *simplifier = kernel;
  const MgMesh *mesh = simplifier->mesh;
  for (size_t vertex = first; vertex < end; vertex++) {
    MgSimplifiedPoint *point = &simplifier->points[vertex];
    point->first_corner = MG_NO_INDEX;
    simplifier->welded[vertex] = (uint32_t)vertex;
    if (point->importance == MG_DECAL_IMPORTANCE) continue;
    point->importance = 1;
    vec3 place;
    glm_vec3_adds(mesh->positions[vertex], 0, place); /* which turns -0 into 0 */
    size_t slot = (size_t)(mg_digest(0, place, sizeof place) % simplifier->table_size);
    while (simplifier->table[slot] && !is_same_point(mesh, simplifier->table[slot] - 1, vertex)) {
      slot = (slot + 1) % simplifier->table_size;
    }
    if (!simplifier->table[slot]) simplifier->table[slot] = (uint32_t)vertex + 1;
    simplifier->welded[vertex] = simplifier->table[slot] - 1;
  }
}

static void attach(MgSimplifier *simplifier, uint32_t corner, uint32_t point) {
  simplifier->corners[corner].point = point;
  simplifier->corners[corner].next = simplifier->points[point].first_corner;
  simplifier->points[point].first_corner = corner;
}

void mg_link_corners(void *kernel, size_t first, size_t end) {
  MgSimplifier *simplifier = kernel;
  const uint32_t *welded = simplifier->welded;
  for (size_t triangle = first; triangle < end; triangle++) {
    const uint32_t *vertices = simplifier->mesh->triangles[triangle];
    uint32_t a = welded[vertices[0]], b = welded[vertices[1]], c = welded[vertices[2]];
    bool has_area = a != b && b != c && c != a;
    for (uint32_t i = 0, corner = 3 * (uint32_t)triangle; i < 3; i++, corner++) {
      simplifier->corners[corner] = (MgSimplifiedCorner){.point = MG_NO_INDEX, .vertex = vertices[i]};
      if (has_area) attach(simplifier, corner, welded[vertices[i]]);
    }
    simplifier->remaining += has_area;
  }
}

MgSuccessors mg_find_successors(const MgSimplifier *simplifier, uint32_t from, uint32_t to) {
  MgSuccessors found = {0};
  for (uint32_t corner = simplifier->points[from].first_corner; corner != MG_NO_INDEX;) {
    const MgSimplifiedCorner *own = &simplifier->corners[corner], *fellow = mg_fellow_at(simplifier, corner, to);
    if (fellow && found.count < MG_MOST_EDGE_FACES) {
      found.before[found.count] = own->vertex;
      found.after[found.count++] = fellow->vertex;
    }
    corner = own->next;
  }
  return found;
}

uint32_t mg_successor(const MgSuccessors *successors, uint32_t vertex) {
  for (int i = 0; i < successors->count; i++) {
    if (successors->before[i] == vertex) return successors->after[i];
  }
  return vertex;
}

void mg_collapse(MgSimplifier *simplifier, uint32_t from, uint32_t to) {
  MgSimplifiedPoint *leaving = &simplifier->points[from], *staying = &simplifier->points[to];
  MgSuccessors successors = mg_find_successors(simplifier, from, to);
  for (uint32_t corner = leaving->first_corner, next; corner != MG_NO_INDEX; corner = next) {
    next = simplifier->corners[corner].next;
    if (mg_fellow_at(simplifier, corner, to)) {
      for (uint32_t steps = 0; steps < 3; steps++) mg_round_from(simplifier, corner, steps)->point = MG_NO_INDEX;
      simplifier->remaining--;
    } else {
      simplifier->corners[corner].vertex = mg_successor(&successors, simplifier->corners[corner].vertex);
      attach(simplifier, corner, to);
    }
  }
  for (int i = 0; i < 10; i++) staying->quadric[i] += leaving->quadric[i];
  staying->area += leaving->area;
  leaving->first_corner = MG_NO_INDEX;
}

void mg_forget_lost_corners(MgSimplifier *simplifier, uint32_t point) {
  for (uint32_t *link = &simplifier->points[point].first_corner; *link != MG_NO_INDEX;) {
    MgSimplifiedCorner *corner = &simplifier->corners[*link];
    if (corner->point == MG_NO_INDEX) {
      *link = corner->next;
    } else {
      link = &corner->next;
    }
  }
}
