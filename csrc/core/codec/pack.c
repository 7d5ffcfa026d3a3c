#include "core/codec/pack.h"

#include <string.h>

#include "core/base/vector.h"

enum { GRAIN = 2048, MANY_BYTES = 1 << 18 };

/* Weights are multiples of its inverse, so that floats add them without rounding. */
#define WEIGHT_STEPS 1048576.0F

static float finite_or_0(float value) { return fabsf(value) <= FLT_MAX ? value : 0; }

/* Leaves a unit vector as it is, so that reading and writing a file again changes nothing. */
static inline bool make_unit(float direction[3]) {
  float squared = glm_vec3_norm2(direction);
  if (fabsf(squared - 1) < 1e-5F) return true;
  if (!(squared > 1e-30F && squared <= FLT_MAX)) return false;
  glm_vec3_scale(direction, 1 / sqrtf(squared), direction);
  return true;
}

static inline void unit_normal(const MgMesh *mesh, size_t vertex, float normal[3]) {
  glm_vec3_copy(mesh->normals[vertex], normal);
  if (!make_unit(normal)) glm_vec3_copy((vec3){0, 1, 0}, normal);
}

static void pack_points(void *kernel, size_t first, size_t end) {
  MgPacker *packer = kernel;
  const MgMesh *mesh = packer->mesh;
  float(*points)[3] = mesh->positions, (*packed)[3] = (void *)packer->bytes;
  if (packer->array == MG_PACK_TARGET_POSITIONS) points = mesh->targets[packer->target].positions;
  MgBox bounds = packer->bounds;
  for (size_t i = first; i < end; i++) {
    vec3 point = {finite_or_0(points[i][0]), finite_or_0(points[i][1]), finite_or_0(points[i][2])};
    glm_vec3_copy(point, packed[i]);
    mg_box_include(&bounds, point);
  }
  packer->bounds = bounds;
}

static void pack_normal_offsets(void *kernel, size_t first, size_t end) {
  MgPacker *packer = kernel;
  const float *offsets = (const float *)packer->mesh->targets[packer->target].normals;
  float *packed = (void *)packer->bytes;
  for (size_t i = 3 * first; i < 3 * end; i++) packed[i] = finite_or_0(offsets[i]);
}

static void pack_normals(void *kernel, size_t first, size_t end) {
  MgPacker *packer = kernel;
  float(*packed)[3] = (void *)packer->bytes;
  for (size_t i = first; i < end; i++) unit_normal(packer->mesh, i, packed[i]);
}

static void pack_uvs(void *kernel, size_t first, size_t end) {
  MgPacker *packer = kernel;
  float(*packed)[2] = (void *)packer->bytes;
  float(*uvs)[2] = packer->mesh->uvs;
  MgBox bounds = packer->bounds;
  for (size_t i = first; i < end; i++) {
    vec3 uv = {finite_or_0(uvs[i][0]), finite_or_0(uvs[i][1]), 0};
    glm_vec2_copy(uv, packed[i]);
    mg_box_include(&bounds, uv);
  }
  packer->bounds = bounds;
}

static void pack_colors(void *kernel, size_t first, size_t end) {
  MgPacker *packer = kernel;
  float(*packed)[4] = (void *)packer->bytes;
  for (size_t i = first; i < end; i++) {
    for (int channel = 0; channel < 4; channel++)
      packed[i][channel] = mg_clampf(packer->mesh->colors[i][channel], 0, 1);
  }
}

static void sum_slopes(void *kernel, size_t first, size_t end) {
  MgPacker *packer = kernel;
  const MgMesh *mesh = packer->mesh;
  for (size_t i = first; i < end; i++) {
    const uint32_t *corners = mesh->triangles[i];
    vec3 edges[2];
    vec2 uvs[3], steps[2];
    const char *source = packer->uvs ? packer->uvs : (const char *)mesh->uvs;
    for (int corner = 0; corner < 3; corner++)
      memcpy(uvs[corner], source + corners[corner] * sizeof(vec2), sizeof(vec2));
    for (int side = 0; side < 2; side++) {
      glm_vec3_sub(mesh->positions[corners[side + 1]], mesh->positions[corners[0]], edges[side]);
      glm_vec2_sub(uvs[side + 1], uvs[0], steps[side]);
    }
    float sign = glm_vec2_cross(steps[0], steps[1]) < 0 ? -1 : 1;
    for (int corner = 0; corner < 3; corner++) {
      float(*slopes)[3] = packer->slopes[corners[corner]];
      for (int axis = 0; axis < 3; axis++) {
        slopes[0][axis] += sign * (edges[0][axis] * steps[1][1] - edges[1][axis] * steps[0][1]);
        slopes[1][axis] += sign * (edges[1][axis] * steps[0][0] - edges[0][axis] * steps[1][0]);
      }
    }
  }
}

/* A normal map's green points up the picture, which is towards smaller v. */
static void derive_tangent(float slopes[2][3], float normal[3], float tangent[4]) {
  vec3 bitangent;
  glm_vec3_copy(slopes[0], tangent);
  glm_vec3_muladds(normal, -glm_vec3_dot(normal, tangent), tangent);
  glm_vec3_cross(normal, tangent, bitangent);
  tangent[3] = glm_vec3_dot(bitangent, slopes[1]) > 0 ? -1 : 1;
}

static void pack_tangents(void *kernel, size_t first, size_t end) {
  MgPacker *packer = kernel;
  float(*packed)[4] = (void *)packer->bytes;
  for (size_t i = first; i < end; i++) {
    vec3 normal;
    unit_normal(packer->mesh, i, normal);
    if (packer->slopes) {
      derive_tangent(packer->slopes[i], normal, packed[i]);
    } else {
      glm_vec3_copy(packer->mesh->tangents[i], packed[i]);
      packed[i][3] = packer->mesh->tangents[i][3] < 0 ? -1 : 1;
    }
    if (!make_unit(packed[i])) {
      glm_vec3_cross(normal, fabsf(normal[0]) < 0.9F ? (vec3){1, 0, 0} : (vec3){0, 1, 0}, packed[i]);
      make_unit(packed[i]);
    }
  }
}

void mg_settle_influences(uint16_t joints[4], float weights[4], size_t joint_count) {
  if (weights[0] == 1 && weights[1] == 0 && weights[2] == 0 && weights[3] == 0 && joints[0] < joint_count) {
    joints[1] = joints[2] = joints[3] = 0;
    return;
  }
  float total = 0;
  for (int slot = 0; slot < 4; slot++) {
    weights[slot] = joints[slot] < joint_count ? mg_clampf(weights[slot], 0, 1e6F) : 0;
    total += weights[slot];
    for (int earlier = 0; earlier < slot; earlier++) {
      if (joints[earlier] != joints[slot]) continue;
      weights[earlier] += weights[slot];
      weights[slot] = 0;
    }
  }
  float scale = total > 1e-12F ? WEIGHT_STEPS / total : 0, left = 1;
  int heaviest = 0;
  for (int slot = 0; slot < 4; slot++) {
    weights[slot] = (float)(int32_t)(weights[slot] * scale + 0.5F) / WEIGHT_STEPS;
    left -= weights[slot];
    if (weights[slot] > weights[heaviest]) heaviest = slot;
    if (weights[slot] == 0) joints[slot] = 0;
  }
  weights[heaviest] += left;
}

/* Neighbouring vertices often have the same influences, which are then settled only once. */
static void pack_influences(void *kernel, size_t first, size_t end) {
  const MgPacker packer = *(MgPacker *)kernel;
  const MgMesh *mesh = packer.mesh;
  uint16_t joints[4];
  float weights[4];
  for (size_t i = first; i < end; i++) {
    if (i == first || memcmp(mesh->joints[i], mesh->joints[i - 1], sizeof joints) != 0 ||
        !glm_vec4_eqv(mesh->weights[i], mesh->weights[i - 1])) {
      memcpy(joints, mesh->joints[i], sizeof joints);
      memcpy(weights, mesh->weights[i], sizeof weights);
      mg_settle_influences(joints, weights, packer.joint_count);
    }
    memcpy(packer.weights + i * sizeof weights, weights, sizeof weights);
    if (packer.width == sizeof *joints) {
      memcpy(packer.bytes + i * sizeof joints, joints, sizeof joints);
    } else {
      for (size_t slot = 0; slot < 4; slot++) packer.bytes[i * 4 + slot] = (uint8_t)joints[slot];
    }
  }
}

static void pack_indices(void *kernel, size_t first, size_t end) {
  const MgPacker packer = *(MgPacker *)kernel;
  uint32_t(*triangles)[3] = packer.mesh->triangles;
  for (size_t i = first; i < end; i++) {
    for (size_t corner = 0; corner < packer.corners; corner++) {
      size_t place = i * packer.corners + corner;
      if (packer.width == 2) {
        ((uint16_t *)packer.bytes)[place] = (uint16_t)triangles[i][corner];
      } else {
        ((uint32_t *)packer.bytes)[place] = triangles[i][corner];
      }
    }
  }
}

static const struct {
  void (*work)(void *kernel, size_t first, size_t end);
  size_t floats; /* in an item; 0 for integers */
} PACKINGS[] = {
    [MG_PACK_POSITIONS] = {pack_points, 3},
    [MG_PACK_NORMALS] = {pack_normals, 3},
    [MG_PACK_UVS] = {pack_uvs, 2},
    [MG_PACK_COLORS] = {pack_colors, 4},
    [MG_PACK_TANGENTS] = {pack_tangents, 4},
    [MG_PACK_JOINTS] = {pack_influences, 0},
    [MG_PACK_WEIGHTS] = {NULL, 4},
    [MG_PACK_INDICES] = {pack_indices, 0},
    [MG_PACK_TARGET_POSITIONS] = {pack_points, 3},
    [MG_PACK_TARGET_NORMALS] = {pack_normal_offsets, 3},
};

static size_t item_size(const MgPacker *packer) {
  if (packer->array == MG_PACK_JOINTS) return 4 * packer->width;
  if (packer->array == MG_PACK_INDICES) return packer->corners * packer->width;
  return PACKINGS[packer->array].floats * sizeof(float);
}

static size_t item_count(const MgPacker *packer) {
  return packer->array == MG_PACK_INDICES ? packer->mesh->triangle_count : packer->mesh->vertex_count;
}

/* The next stage of a packer that has its bytes, if any is left. */
static bool next_stage(MgPacker *packer, MgStage *stage) {
  const MgMesh *mesh = packer->mesh;
  if (packer->is_begun) return true;
  if (packer->array == MG_PACK_TANGENTS && !mesh->tangents && !packer->slopes) {
    packer->slopes = mg_alloc_zeroed(mesh->heap, mesh->vertex_count, sizeof *packer->slopes);
    *stage = (MgStage){.work = sum_slopes, .count = mesh->triangle_count, .grain = GRAIN, .progress = 0.5F};
    return packer->slopes != NULL;
  }
  packer->is_begun = true;
  packer->bounds = mg_empty_box();
  *stage = (MgStage){.work = PACKINGS[packer->array].work, .count = item_count(packer), .grain = GRAIN, .progress = 1};
  return true;
}

bool mg_pack_next(void *kernel, MgStage *stage) {
  MgPacker *packer = kernel;
  if (!packer->bytes) {
    packer->size = item_count(packer) * item_size(packer);
    packer->bytes = mg_alloc(packer->mesh->heap, packer->size, 1);
  }
  return packer->bytes && next_stage(packer, stage);
}

void mg_pack_release(void *kernel) {
  MgPacker *packer = kernel;
  mg_free(packer->bytes);
  mg_free(packer->slopes);
}

/* Sets the packer to the next array, and tells whether that one is there and wanted. */
static bool choose_array(MgMeshPacker *all) {
  MgPacker *packer = &all->packer;
  size_t number = all->next++, beyond = number < MG_PACK_TARGET_POSITIONS ? 0 : number - MG_PACK_TARGET_POSITIONS;
  packer->target = beyond / 2;
  packer->array = (MgPackedArray)(number - 2 * packer->target);
  packer->width = packer->array == MG_PACK_INDICES ? all->index_width : all->joint_width;
  switch (packer->array) {
    case MG_PACK_COLORS: return packer->mesh->attributes & MG_MESH_COLORS;
    case MG_PACK_TANGENTS: return all->with_tangents;
    case MG_PACK_JOINTS:
    case MG_PACK_WEIGHTS: return packer->joint_count > 0 && packer->mesh->attributes & MG_MESH_SKIN;
    case MG_PACK_TARGET_NORMALS: return packer->mesh->targets[packer->target].normals;
    default: return true;
  }
}

/* Keeps the next array's floats aligned. */
static size_t padded(size_t size) { return (size + 3) / 4 * 4; }

/* Whether the mesh holds the array just as it is to be packed. */
static bool is_ready(const MgPacker *packer) {
  return packer->array == MG_PACK_INDICES && item_size(packer) == sizeof *packer->mesh->triangles && packer->size > 0;
}

/* Joints never come without their weights. */
static bool takes_more(const MgMeshPacker *all, size_t size) {
  if (all->next == mg_array_count(all->packer.mesh)) return false;
  return all->next == MG_PACK_WEIGHTS || (all->count < MG_MOST_PACKED_ARRAYS && size < MANY_BYTES);
}

/* Lists the arrays that this task takes, and gives each its place in the block. */
static bool plan_arrays(MgMeshPacker *all) {
  MgPacker *packer = &all->packer;
  size_t size = 0, room = 0;
  while (takes_more(all, size)) {
    if (!choose_array(all)) continue;
    size += packer->size = item_count(packer) * item_size(packer);
    room += is_ready(packer) ? 0 : padded(packer->size);
    all->packed[all->count++] = *packer;
  }
  uint8_t *next = all->block = mg_alloc(packer->mesh->heap, room, 1);
  for (MgPacker *each = all->packed; next && each < all->packed + all->count; each++) {
    each->bytes = is_ready(each) ? (uint8_t *)packer->mesh->triangles : next;
    each->is_begun = is_ready(each) || each->array == MG_PACK_WEIGHTS;
    if (each->array == MG_PACK_WEIGHTS) each[-1].weights = next;
    if (!is_ready(each)) next += padded(each->size);
  }
  return all->block != NULL;
}

/* The packer comes first in the kernel, so its stages can work on the kernel as it is. */
bool mg_mesh_pack_next(void *kernel, MgStage *stage) {
  MgMeshPacker *all = kernel;
  MgPacker *packer = &all->packer;
  if (!all->block) {
    if (!plan_arrays(all)) return false;
    if (all->count > 0) *packer = all->packed[0];
  }
  while (all->done < all->count && packer->is_begun) {
    all->packed[all->done++].bounds = packer->bounds;
    if (all->done == all->count) break;
    mg_free(packer->slopes);
    *packer = all->packed[all->done];
  }
  return all->done == all->count || next_stage(packer, stage);
}

void mg_mesh_pack_release(void *kernel) {
  MgMeshPacker *all = kernel;
  mg_free(all->packer.slopes);
  mg_free(all->block);
}
