/* Lays a straight mesh along a limb. Each vertex follows the frame at its own height in the rest mesh, in every blend
 * shape too, which is what skinning would do with a bone for every row. */
#include <string.h>

#include "core/base/vector.h"
#include "core/limbs/limbs.h"

/* Where one height of the rest mesh goes. */
typedef struct {
  float height;
  vec3 origin, scale;
  mat3 turn;
  uint16_t joints[4];
  float weights[4];
} Station;

static inline void move_station(Station *station, const MgLimbs *tree, size_t limb, const MgBending *bending,
                                float height) {
  float t = mg_clampf(height / bending->length, 0, 1);
  MgLimbFrame frame = mg_limb_frame(tree, limb, t);
  station->height = height;
  glm_quat_mat3(frame.rotation, station->turn);
  glm_vec3_copy(frame.position, station->origin);
  glm_vec3_muladds(station->turn[1], -t * bending->length * station->scale[1], station->origin);

  float place = t * (float)bending->bones, share = place - (float)(int)place;
  station->joints[0] = (uint16_t)(bending->first_joint + (int)place);
  station->joints[1] = share == 0 ? 0 : (uint16_t)(station->joints[0] + 1);
  station->weights[0] = 1 - share;
  station->weights[1] = share;
}

static inline void carry_offset(const Station *station, const vec3 offset, vec3 carried) {
  vec3 scaled = {offset[0] * station->scale[0], offset[1] * station->scale[1], offset[2] * station->scale[2]};
  glm_mat3_mulv((vec3 *)station->turn, scaled, carried);
}

static inline void carry_normal(const Station *station, const vec3 normal, vec3 carried) {
  vec3 scaled = {normal[0] * station->scale[1], normal[1] * station->scale[0], normal[2] * station->scale[1]};
  glm_mat3_mulv((vec3 *)station->turn, scaled, carried);
  float length = glm_vec3_norm(carried);
  if (length > 1e-18F) {
    glm_vec3_scale(carried, 1 / length, carried);
  } else {
    glm_vec3_copy((float *)station->turn[2], carried);
  }
}

/* Results are made in locals and stored once, since the compiler must assume that the meshes' arrays overlap. */
static inline void bend_vertex(MgMesh *mesh, size_t vertex, const MgBending *bending, size_t source,
                               const Station *station) {
  const MgMesh *rest = bending->rest;
  vec3 position, normal, offset, bent_normal;
  glm_vec3_copy(rest->positions[source], position);
  glm_vec3_copy(rest->normals[source], normal);
  for (size_t i = 0; i < bending->stage_count && !bending->as_targets; i++) {
    if (bending->weights[i] == 0) continue;
    glm_vec3_sub(bending->stages[i]->positions[source], rest->positions[source], offset);
    glm_vec3_muladds(offset, bending->weights[i], position);
    glm_vec3_sub(bending->stages[i]->normals[source], rest->normals[source], offset);
    glm_vec3_muladds(offset, bending->weights[i], normal);
  }
  carry_offset(station, position, offset);
  glm_vec3_add(offset, (float *)station->origin, mesh->positions[vertex]);
  carry_normal(station, normal, bent_normal);
  glm_vec3_copy(bent_normal, mesh->normals[vertex]);
  if (mesh->joints) {
    memcpy(mesh->joints[vertex], station->joints, sizeof station->joints);
    memcpy(mesh->weights[vertex], station->weights, sizeof station->weights);
  }

  for (size_t i = 0; i < bending->stage_count && bending->as_targets; i++) {
    glm_vec3_sub(bending->stages[i]->positions[source], position, offset);
    carry_offset(station, offset, mesh->targets[i].positions[vertex]);
    carry_normal(station, bending->stages[i]->normals[source], normal);
    glm_vec3_sub(normal, bent_normal, mesh->targets[i].normals[vertex]);
  }
}

void mg_limb_bend_vertices(MgMesh *mesh, size_t first, const MgLimbs *tree, size_t limb, const MgBending *bending) {
  const MgMesh *rest = bending->rest;
  const MgLimb *numbers = &tree->limbs[limb];
  Station station = {.scale = {numbers->girth, numbers->stretch, numbers->girth}};
  for (size_t i = 0; i < rest->vertex_count; i++) {
    float height = rest->positions[i][1];
    if (i == 0 || height != station.height) move_station(&station, tree, limb, bending, height);
    bend_vertex(mesh, first + i, bending, i, &station);
  }
  if (rest->vertex_count > 0) memcpy(mesh->uvs + first, rest->uvs, rest->vertex_count * sizeof *rest->uvs);
}

bool mg_limb_bend(MgMesh *mesh, const MgLimbs *tree, size_t limb, const MgBending *bending) {
  const MgMesh *rest = bending->rest;
  size_t first = mesh->vertex_count, first_triangle = mesh->triangle_count;
  if (!mg_mesh_reserve(mesh, first + rest->vertex_count, first_triangle + rest->triangle_count)) return false;
  mesh->vertex_count += rest->vertex_count;
  mesh->triangle_count += rest->triangle_count;
  while (bending->as_targets && mesh->target_count < bending->stage_count) {
    if (!mg_mesh_add_target(mesh, true)) return false;
  }

  mg_limb_bend_vertices(mesh, first, tree, limb, bending);
  for (size_t i = 0; i < rest->triangle_count; i++) {
    for (int corner = 0; corner < 3; corner++) {
      mesh->triangles[first_triangle + i][corner] = (uint32_t)first + rest->triangles[i][corner];
    }
  }
  return true;
}
