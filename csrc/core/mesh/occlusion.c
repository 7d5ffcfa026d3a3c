#include "core/mesh/occlusion.h"

#include "core/base/vector.h"

enum { SIDE = MG_OCCLUSION_SIDE };

/* Brings a right-angled crease to about a half. */
#define GAIN 1.6F

static int cell_along(const MgOcclusion *occlusion, int axis, float coordinate) {
  return (int)mg_clampf((coordinate - occlusion->low[axis]) / occlusion->cell, 0, SIDE - 1);
}

static MgDisc *disc_at(const MgOcclusion *occlusion, int x, int y, int z) {
  return &occlusion->discs[(z * SIDE + y) * SIDE + x];
}

static void gather_discs(void *kernel, size_t first, size_t end) {
  const MgOcclusion *occlusion = kernel;
  const MgMesh *mesh = occlusion->mesh;
  for (size_t i = first; i < end; i++) {
    const uint32_t *corners = mesh->triangles[i];
    vec3 edges[2], facing, center;
    for (int side = 0; side < 2; side++) {
      glm_vec3_sub(mesh->positions[corners[side + 1]], mesh->positions[corners[0]], edges[side]);
    }
    glm_vec3_cross(edges[0], edges[1], facing);
    int cell[3];
    for (int axis = 0; axis < 3; axis++) {
      center[axis] = mesh->positions[corners[0]][axis] + (edges[0][axis] + edges[1][axis]) / 3;
      cell[axis] = cell_along(occlusion, axis, center[axis]);
    }
    MgDisc *disc = disc_at(occlusion, cell[0], cell[1], cell[2]);
    float area = glm_vec3_norm(facing) / 2;
    glm_vec3_muladds(center, area, disc->center);
    glm_vec3_muladds(facing, 0.5F, disc->facing);
    disc->area += area;
  }
}

static float shade_from(MgDisc *disc, const float position[3], vec3 normal, float reach) {
  if (!(disc->area > 0)) return 0;
  vec3 towards;
  for (int axis = 0; axis < 3; axis++) towards[axis] = disc->center[axis] / disc->area - position[axis];
  float squared = glm_vec3_norm2(towards);
  float received = glm_vec3_dot(normal, towards), sent = -glm_vec3_dot(disc->facing, towards);
  if (!(received > 0 && sent > 0 && squared < reach * reach)) return 0;
  return received * sent / (squared * ((float)MG_PI * squared + disc->area)) * (1 - squared / (reach * reach));
}

static void shade_vertices(void *kernel, size_t first, size_t end) {
  const MgOcclusion *occlusion = kernel;
  for (size_t i = first; i < end; i++) {
    float *position = occlusion->mesh->positions[i], total = 0;
    int low[3], high[3];
    for (int axis = 0; axis < 3; axis++) {
      low[axis] = cell_along(occlusion, axis, position[axis] - occlusion->reach);
      high[axis] = cell_along(occlusion, axis, position[axis] + occlusion->reach);
    }
    for (int z = low[2]; z <= high[2]; z++) {
      for (int y = low[1]; y <= high[1]; y++) {
        for (int x = low[0]; x <= high[0]; x++) {
          total += shade_from(disc_at(occlusion, x, y, z), position, occlusion->mesh->normals[i], occlusion->reach);
        }
      }
    }
    occlusion->values[i] = mg_clampf(GAIN * total, 0, 1);
  }
}

bool mg_occlusion_next(void *kernel, MgStage *stage) {
  MgOcclusion *occlusion = kernel;
  const MgMesh *mesh = occlusion->mesh;
  if (occlusion->stages == 0) {
    vec3 size;
    mg_mesh_bounds(mesh, occlusion->low, size);
    glm_vec3_sub(size, occlusion->low, size);
    occlusion->cell = mg_maxf(glm_vec3_max(size) / SIDE, occlusion->reach / 4);
    occlusion->discs = mg_alloc_zeroed(mesh->heap, (size_t)SIDE * SIDE * SIDE, sizeof *occlusion->discs);
    *stage = (MgStage){gather_discs, mesh->triangle_count, 2048, false, 0.1F};
  } else if (occlusion->stages == 1) {
    *stage = (MgStage){shade_vertices, mesh->vertex_count, 32, true, 1};
  }
  occlusion->stages++;
  return occlusion->discs != NULL;
}

void mg_occlusion_release(void *kernel) { mg_free(((MgOcclusion *)kernel)->discs); }
