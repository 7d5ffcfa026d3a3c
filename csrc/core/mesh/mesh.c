#include "core/mesh/mesh.h"

#include <string.h>

#include "core/base/digest.h"
#include "core/mesh/box.h"

/* One array with an item for each vertex. `array` is the address of its pointer. */
typedef struct {
  void *array;
  size_t item_size;
} Column;

enum { MAX_COLUMNS = 7 + 2 * MG_MAX_TARGETS };

#define COLUMN(pointer) ((Column){(void *)&(pointer), sizeof *(pointer)})

static size_t list_columns(const MgMesh *mesh, Column columns[MAX_COLUMNS]) {
  size_t count = 0;
  columns[count++] = COLUMN(mesh->positions);
  columns[count++] = COLUMN(mesh->normals);
  columns[count++] = COLUMN(mesh->uvs);
  if (mesh->attributes & MG_MESH_COLORS) columns[count++] = COLUMN(mesh->colors);
  if (mesh->attributes & MG_MESH_SKIN) {
    columns[count++] = COLUMN(mesh->joints);
    columns[count++] = COLUMN(mesh->weights);
  }
  if (mesh->attributes & MG_MESH_TANGENTS) columns[count++] = COLUMN(mesh->tangents);
  for (size_t i = 0; i < mesh->target_count; i++) {
    columns[count++] = COLUMN(mesh->targets[i].positions);
    if (mesh->targets[i].normals) columns[count++] = COLUMN(mesh->targets[i].normals);
  }
  return count;
}

static unsigned char *bytes_of(Column column) {
  unsigned char *bytes;
  memcpy(&bytes, column.array, sizeof bytes);
  return bytes;
}

void mg_mesh_init(MgMesh *mesh, MgHeap *heap, unsigned attributes) {
  *mesh = (MgMesh){.heap = heap, .attributes = attributes};
}

void mg_mesh_release(MgMesh *mesh) {
  Column columns[MAX_COLUMNS];
  size_t count = list_columns(mesh, columns);
  for (size_t i = 0; i < count; i++) mg_free(bytes_of(columns[i]));
  mg_free(mesh->triangles);
  mg_free(mesh->targets);
  *mesh = (MgMesh){0};
}

static bool reserve_vertices(MgMesh *mesh, size_t vertices) {
  if (vertices <= mesh->vertex_capacity) return true;
  Column columns[MAX_COLUMNS];
  size_t count = list_columns(mesh, columns);
  size_t capacity = 0;
  for (size_t i = 0; i < count; i++) {
    capacity = mesh->vertex_capacity;
    if (!mg_reserve(mesh->heap, columns[i].array, &capacity, vertices, columns[i].item_size)) return false;
  }
  mesh->vertex_capacity = capacity;
  return true;
}

bool mg_mesh_reserve(MgMesh *mesh, size_t vertices, size_t triangles) {
  if (vertices > MG_MAX_VERTICES || triangles > MG_MAX_TRIANGLES) return false;
  return reserve_vertices(mesh, vertices) &&
         mg_reserve(mesh->heap, &mesh->triangles, &mesh->triangle_capacity, triangles, sizeof *mesh->triangles);
}

bool mg_mesh_extend(MgMesh *mesh, size_t vertices, size_t triangles) {
  if (vertices > MG_MAX_VERTICES || triangles > MG_MAX_TRIANGLES) return false;
  if (!mg_mesh_reserve(mesh, mesh->vertex_count + vertices, mesh->triangle_count + triangles)) return false;

  Column columns[MAX_COLUMNS];
  size_t count = vertices > 0 ? list_columns(mesh, columns) : 0;
  for (size_t i = 0; i < count; i++) {
    memset(bytes_of(columns[i]) + mesh->vertex_count * columns[i].item_size, 0, vertices * columns[i].item_size);
  }
  if (triangles > 0) memset(mesh->triangles + mesh->triangle_count, 0, triangles * sizeof *mesh->triangles);
  mesh->vertex_count += vertices;
  mesh->triangle_count += triangles;
  return true;
}

MgTarget *mg_mesh_add_target(MgMesh *mesh, bool with_normals) {
  size_t count = mesh->target_count + 1;
  if (count > MG_MAX_TARGETS) return NULL;
  if (!mg_reserve(mesh->heap, &mesh->targets, &mesh->target_capacity, count, sizeof *mesh->targets)) return NULL;

  MgTarget target = {0};
  target.positions = mg_alloc_zeroed(mesh->heap, mesh->vertex_capacity, sizeof *target.positions);
  if (with_normals) target.normals = mg_alloc_zeroed(mesh->heap, mesh->vertex_capacity, sizeof *target.normals);
  if (!target.positions || (with_normals && !target.normals)) {
    mg_free(target.positions);
    mg_free(target.normals);
    return NULL;
  }
  mesh->targets[mesh->target_count] = target;
  return &mesh->targets[mesh->target_count++];
}

void mg_mesh_bounds(const MgMesh *mesh, float low[3], float high[3]) {
  MgBox box = mg_empty_box();
  for (size_t i = 0; i < mesh->vertex_count; i++) mg_box_include(&box, mesh->positions[i]);
  memcpy(low, box.low, sizeof box.low);
  memcpy(high, box.high, sizeof box.high);
}

uint64_t mg_mesh_digest(const MgMesh *mesh) {
  Column columns[MAX_COLUMNS];
  size_t count = list_columns(mesh, columns);
  uint64_t digest = mg_digest(mesh->attributes, mesh->triangles, mesh->triangle_count * sizeof *mesh->triangles);
  for (size_t i = 0; i < count; i++) {
    digest = mg_digest(digest, bytes_of(columns[i]), mesh->vertex_count * columns[i].item_size);
  }
  return digest;
}
