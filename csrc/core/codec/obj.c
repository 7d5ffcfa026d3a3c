#include "core/codec/obj.h"

#include "core/base/maths.h"

#define LARGEST 1e12F

enum {
  MILLION = 1000000,
  NUMBER_ROOM = 22, /* a space, a sign, 13 digits, a point and 6 decimals; or an index and its separator */
  LINE_ROOM = 3,    /* a keyword and a newline */
  VERTEX_ROOM = 11 * NUMBER_ROOM + 3 * LINE_ROOM,
  FACE_ROOM = 9 * NUMBER_ROOM + LINE_ROOM,
};

static void put_text(MgObjWriter *writer, const char *text) {
  while (*text) writer->text[writer->length++] = *text++;
}

static void put_integer(MgObjWriter *writer, uint64_t value) {
  char digits[NUMBER_ROOM];
  size_t count = 0;
  do {
    digits[count++] = (char)('0' + value % 10);
    value /= 10;
  } while (value > 0);
  while (count > 0) writer->text[writer->length++] = digits[--count];
}

static void put_number(MgObjWriter *writer, float value) {
  uint64_t millionths = (uint64_t)((double)mg_clampf(fabsf(value), 0, LARGEST) * MILLION + 0.5);
  put_text(writer, value < 0 && millionths > 0 ? " -" : " ");
  put_integer(writer, millionths / MILLION);
  uint32_t rest = (uint32_t)(millionths % MILLION);
  if (rest > 0) put_text(writer, ".");
  for (; rest > 0; rest = rest * 10 % MILLION) writer->text[writer->length++] = (char)('0' + rest * 10 / MILLION);
}

static float encode_srgb(float linear) {
  linear = mg_clampf(linear, 0, 1);
  return linear <= 0.0031308F ? 12.92F * linear : (float)(1.055 * mg_pow(linear, 1 / 2.4) - 0.055);
}

/* Colours follow the position, as Blender and MeshLab read them. An .obj's v runs up the picture. */
static void write_vertices(void *kernel, size_t first, size_t end) {
  MgObjWriter *writer = kernel;
  const MgMesh *mesh = writer->mesh;
  for (size_t i = first; i < end; i++) {
    put_text(writer, "v");
    for (int axis = 0; axis < 3; axis++) put_number(writer, mesh->positions[i][axis]);
    for (int channel = 0; mesh->colors && channel < 3; channel++)
      put_number(writer, encode_srgb(mesh->colors[i][channel]));
    put_text(writer, "\nvt");
    put_number(writer, mesh->uvs[i][0]);
    put_number(writer, 1 - mesh->uvs[i][1]);
    put_text(writer, "\nvn");
    for (int axis = 0; axis < 3; axis++) put_number(writer, mesh->normals[i][axis]);
    put_text(writer, "\n");
  }
}

static void write_faces(void *kernel, size_t first, size_t end) {
  static const char *const KEYWORDS[] = {"", "p", "l", "f"};
  MgObjWriter *writer = kernel;
  int references = writer->corners == 3 ? 3 : 1;
  for (size_t i = first; i < end; i++) {
    put_text(writer, KEYWORDS[writer->corners]);
    for (size_t corner = 0; corner < writer->corners; corner++) {
      for (int reference = 0; reference < references; reference++) {
        put_text(writer, reference == 0 ? " " : "/");
        put_integer(writer, writer->earlier_vertices + writer->mesh->triangles[i][corner] + 1);
      }
    }
    put_text(writer, "\n");
  }
}

bool mg_obj_next(void *kernel, MgStage *stage) {
  MgObjWriter *writer = kernel;
  const MgMesh *mesh = writer->mesh;
  if (writer->stages == 0) {
    uint64_t room = (uint64_t)mesh->vertex_count * VERTEX_ROOM + (uint64_t)mesh->triangle_count * FACE_ROOM;
    writer->text = room < SIZE_MAX ? mg_alloc(mesh->heap, (size_t)room, 1) : NULL;
    *stage = (MgStage){.work = write_vertices, .count = mesh->vertex_count, .grain = 128, .progress = 0.6F};
  } else if (writer->stages == 1) {
    *stage = (MgStage){.work = write_faces, .count = mesh->triangle_count, .grain = 256, .progress = 1};
  }
  writer->stages++;
  return writer->text != NULL;
}

void mg_obj_release(void *kernel) { mg_free(((MgObjWriter *)kernel)->text); }
