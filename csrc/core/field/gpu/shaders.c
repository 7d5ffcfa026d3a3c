#include "core/field/gpu/shaders.h"

static const char PREAMBLE[] =
    "#version 300 es\n"
    "precision highp float;\n"
    "precision highp int;\n"
    "precision highp isampler2D;\n";

static const char VERTEX[] =
    "void main() { gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0); }\n";

static const char INTERFACE[] =
    "uniform isampler2D first, second, third;\n"
    "uniform ivec4 settings[2];\n"
    "out ivec4 result;\n";

/* first: fields side by side, as u, v and v's drain. second: two texels for each field, of its rates.
 * settings: a field's width and height. Both chemicals are worked at once, as a vector. */
static const char REACT[] =
    "ivec2 multiply(ivec2 a, ivec2 b) { return (a * b + 16384) >> 15; }\n"
    "int multiply(int a, int b) { return (a * b + 16384) >> 15; }\n"
    "ivec2 at(int x, int y) { return texelFetch(first, ivec2(x, y), 0).xy; }\n"
    "ivec2 saturated(ivec2 sum) { return clamp(sum, -32768, 32767); }\n"
    "ivec2 mean(ivec2 a, ivec2 b) { return (a + b + 1) >> 1; }\n"
    "ivec2 sag(int x, ivec3 rows) { return mean(at(x, rows[0]), at(x, rows[2])) - at(x, rows[1]); }\n"
    "ivec2 blend(int x, ivec3 rows, ivec2 share) { return at(x, rows[1]) + multiply(sag(x, rows), share); }\n"
    "void main() {\n"
    "  ivec2 here = ivec2(gl_FragCoord.xy), size = settings[0].xy;\n"
    "  ivec2 field = here / size, corner = field * size;\n"
    "  ivec2 before = corner + (here - corner + size - 1) % size, after = corner + (here - corner + 1) % size;\n"
    "  ivec4 of_u = texelFetch(second, ivec2(2 * field.x, field.y), 0);\n"
    "  ivec4 of_v = texelFetch(second, ivec2(2 * field.x + 1, field.y), 0);\n"
    "  ivec4 cell = texelFetch(first, here, 0);\n"
    "  ivec3 rows = ivec3(before.y, here.y, after.y);\n"
    "  ivec2 share = ivec2(of_u.x, of_v.x), down = ivec2(of_u.y, of_v.y), across = ivec2(of_u.z, of_v.z);\n"
    "  ivec2 sides = mean(blend(before.x, rows, share), blend(after.x, rows, share));\n"
    "  int reaction = multiply(multiply(cell.x, cell.y), cell.y);\n"
    "  ivec2 growth = ivec2(of_u.w - reaction, reaction), drain = ivec2(of_v.w, cell.z);\n"
    "  ivec2 gained = saturated(multiply(sides, across) + saturated(multiply(sag(here.x, rows), down) + growth));\n"
    "  result = ivec4(clamp(gained - multiply(cell.xy, drain), 0, 32767), cell.z, 0);\n"
    "}\n";

/* first: the tile. second and third: the warp. settings: the result's width and height, and whether to warp. */
static const char UPSCALE[] =
    "ivec4 weights_at(int phase) {\n"
    "  int t = phase << 4, square = (phase * phase) >> 6, cube = (phase * phase * phase) >> 16;\n"
    "  ivec3 outer = (ivec3(2 * square - cube - t, 4 * square - 3 * cube + t, cube - square) + 4) >> 3;\n"
    "  return ivec4(outer.x, 4096 - outer.x - outer.y - outer.z, outer.yz);\n"
    "}\n"
    "int blend(ivec4 taps, ivec4 weights) {\n"
    "  ivec4 parts = taps * weights;\n"
    "  return (parts.x + parts.y + parts.z + parts.w + 2048) >> 12;\n"
    "}\n"
    "void main() {\n"
    "  ivec2 here = ivec2(gl_FragCoord.xy), cells = textureSize(first, 0);\n"
    "  ivec2 place = ((2 * here + 1) << 17) / settings[0].xy;\n"
    "  if (settings[0].z != 0) place += ivec2(texelFetch(second, here, 0).x, texelFetch(third, here, 0).x);\n"
    "  ivec2 tap = (((place & 262143) * cells) >> 8) + 512;\n"
    "  ivec4 down = weights_at(tap.y & 1023), columns, taps;\n"
    "  for (int i = 0; i < 4; i++) {\n"
    "    for (int j = 0; j < 4; j++) {\n"
    "      taps[j] = texelFetch(first, ((tap >> 10) + ivec2(i, j) + 2 * cells - 2) % cells, 0).x;\n"
    "    }\n"
    "    columns[i] = blend(taps, down);\n"
    "  }\n"
    "  result = ivec4(blend(columns, weights_at(tap.x & 1023)));\n"
    "}\n";

/* first: the picture so far, a colour packed in each texel. second: the stop's grid.
 * settings: its level, its softness, whether the picture is still bare, and the packed ground; then its colour. */
static const char STOP[] =
    "int at(ivec2 here) {\n"
    "  ivec2 size = textureSize(second, 0);\n"
    "  return texelFetch(second, (here + size) % size, 0).x;\n"
    "}\n"
    "void main() {\n"
    "  ivec2 here = ivec2(gl_FragCoord.xy), east = ivec2(1, 0), south = ivec2(0, 1);\n"
    "  ivec2 slope = abs(ivec2(at(here + east) - at(here - east), at(here + south) - at(here - south)));\n"
    "  int steepness = (123 * max(slope.x, slope.y) + 51 * min(slope.x, slope.y)) >> 7;\n"
    "  int edge = 1 + settings[0].y + ((5 * steepness) >> 3);\n"
    "  int cover = 256 * clamp(at(here) - settings[0].x + (edge >> 1), 0, edge) / edge;\n"
    "  int below = settings[0].z != 0 ? settings[0].w : texelFetch(first, here, 0).x;\n"
    "  ivec3 color = (((ivec3(below) >> ivec3(0, 8, 16)) & 255) * (256 - cover) + settings[1].xyz * cover + 128) >> "
    "8;\n"
    "  result = ivec4(color.x | (color.y << 8) | (color.z << 16));\n"
    "}\n";

static void attach(const MgGl *gl, unsigned program, unsigned kind, const char *interface, const char *body) {
  const char *pieces[] = {PREAMBLE, interface, body};
  unsigned shader = gl->CreateShader(kind);
  gl->ShaderSource(shader, 3, pieces, NULL);
  gl->CompileShader(shader);
  gl->AttachShader(program, shader);
  gl->DeleteShader(shader);
}

int mg_gpu_use(MgGpu *gpu, MgShader shader) {
  static const char *const SOURCES[MG_SHADER_COUNT] = {REACT, UPSCALE, STOP};
  static const char *const TEXTURES[] = {"first", "second", "third"};
  const MgGl *gl = &gpu->gl;
  unsigned program = gpu->programs[shader];
  if (!program) {
    program = gpu->programs[shader] = gl->CreateProgram();
    attach(gl, program, GL_VERTEX_SHADER, "", VERTEX);
    attach(gl, program, GL_FRAGMENT_SHADER, INTERFACE, SOURCES[shader]);
    gl->LinkProgram(program);
  }
  int linked = 0;
  gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
  if (!linked) return -1;
  gl->UseProgram(program);
  for (int unit = 0; unit < 3; unit++) gl->Uniform1i(gl->GetUniformLocation(program, TEXTURES[unit]), unit);
  return gl->GetUniformLocation(program, "settings");
}
