#include "core/mesh/assemble.h"

#include <string.h>

#include "core/base/vector.h"

/* Each copy takes two stages: its vertices, then its triangles. */
static const MgCopy *current_copy(const MgAssembly *assembly) { return &assembly->copies[(assembly->stages - 1) / 2]; }

/* A bone has a vertex to itself at its middle. The root stays wholly with the joint that the chain hangs from. */
static void bind_to_chain(const MgCopy *copy, float along, uint16_t joints[4], float weights[4]) {
  size_t bones = copy->joint_count - 1;
  float stretch = mg_clampf(along, 0, 1) * (float)bones;
  float place = mg_minf(stretch < 0.5F ? 2 * stretch : stretch + 0.5F, (float)bones);
  size_t lower = (size_t)place;
  float share = place - (float)lower;
  joints[0] = copy->joints[lower];
  weights[0] = 1 - share;
  if (share > 0) {
    joints[1] = copy->joints[lower + 1];
    weights[1] = share;
  }
}

static void bind_vertex(const MgCopy *copy, size_t index, uint16_t joints[4], float weights[4]) {
  const MgMesh *mesh = copy->mesh;
  if (copy->is_chain) {
    float along = copy->reach > 0 ? glm_vec3_norm(mesh->positions[index]) / copy->reach : mesh->uvs[index][1];
    bind_to_chain(copy, along, joints, weights);
    return;
  }
  for (size_t i = 0; i < copy->joint_count; i++) {
    joints[i] = copy->joints[i];
    weights[i] = copy->weights[i];
  }
}

static void copy_vertices(void *kernel, size_t first, size_t end) {
  const MgAssembly *assembly = kernel;
  const MgCopy *copy = current_copy(assembly);
  const MgMesh *mesh = copy->mesh;
  MgMesh *whole = assembly->whole;
  mat3 turn;
  glm_quat_mat3((float *)copy->rotation, turn);
  if (copy->mirror) glm_vec3_negate(turn[0]);

  for (size_t i = first; i < end; i++) {
    size_t to = assembly->first_vertex + i;
    vec3 turned;
    glm_mat3_mulv(turn, mesh->positions[i], turned);
    for (int axis = 0; axis < 3; axis++) whole->positions[to][axis] = copy->position[axis] + turned[axis] * copy->scale;
    glm_mat3_mulv(turn, mesh->normals[i], whole->normals[to]);
    if (copy->ground) mg_patch_fillet(&assembly->patch, copy->fillet, whole->positions[to], whole->normals[to]);
    for (int axis = 0; axis < 2; axis++) {
      whole->uvs[to][axis] = copy->rect[axis] + mesh->uvs[i][axis] * copy->rect[2 + axis];
    }
    if (whole->colors) memcpy(whole->colors[to], mesh->colors ? mesh->colors[i] : GLM_VEC4_ONE, sizeof(vec4));
    if (whole->joints) bind_vertex(copy, i, whole->joints[to], whole->weights[to]);
  }
}

static void copy_triangles(void *kernel, size_t first, size_t end) {
  const MgAssembly *assembly = kernel;
  const MgCopy *copy = current_copy(assembly);
  uint32_t shift = (uint32_t)assembly->first_vertex;
  for (size_t i = first; i < end; i++) {
    const uint32_t *from = copy->mesh->triangles[i];
    uint32_t *to = assembly->whole->triangles[assembly->first_triangle + i];
    to[0] = from[0] + shift;
    to[1] = from[copy->mirror ? 2 : 1] + shift;
    to[2] = from[copy->mirror ? 1 : 2] + shift;
  }
}

static bool reserve_all(const MgAssembly *assembly) {
  size_t vertices = 0, triangles = 0;
  for (size_t i = 0; i < assembly->count && vertices <= MG_MAX_VERTICES && triangles <= MG_MAX_TRIANGLES; i++) {
    vertices += assembly->copies[i].mesh->vertex_count;
    triangles += assembly->copies[i].mesh->triangle_count;
  }
  return mg_mesh_reserve(assembly->whole, vertices, triangles);
}

bool mg_assembly_next(void *kernel, MgStage *stage) {
  MgAssembly *assembly = kernel;
  if (assembly->stages == 0 && !reserve_all(assembly)) return false;
  if (assembly->stages == 2 * assembly->count) return true;

  bool is_new_copy = assembly->stages++ % 2 == 0;
  const MgCopy *copy = current_copy(assembly);
  const MgMesh *mesh = copy->mesh;
  float progress = (float)assembly->stages / (float)(2 * assembly->count);
  if (!is_new_copy) {
    *stage = (MgStage){copy_triangles, mesh->triangle_count, 16384, false, progress};
    return true;
  }
  assembly->first_vertex = assembly->whole->vertex_count;
  assembly->first_triangle = assembly->whole->triangle_count;
  if (copy->ground) mg_patch_gather(&assembly->patch, copy->ground, copy->position, copy->fillet_reach);
  *stage = (MgStage){copy_vertices, mesh->vertex_count, copy->ground ? 128 : 2048, false, progress};
  return mg_mesh_extend(assembly->whole, mesh->vertex_count, mesh->triangle_count);
}
