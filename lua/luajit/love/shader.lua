-- The shader of morphogen.love. Its light is that of the previews (csrc/core/render/light.c), less their shadows.
return [[
#pragma language glsl3

varying vec3 place, bent_normal;
varying vec4 tint;

uniform vec3 eye;
uniform bool is_shadow;

#ifdef VERTEX
attribute vec3 normal;
attribute vec4 joints, weights;
attribute vec2 wind;

uniform mat4 projection;
uniform vec4 placement; // the position, and the scale
uniform vec2 heading;   // the sine and cosine of the yaw
uniform vec2 breeze;    // its strength, and the time

uniform Image matrices; // one in each row
uniform int row;        // of an unskinned node's matrix, or -1 for a skin

uniform Image targets;  // for each target, the offsets of all positions and then those of all normals
uniform int vertex_count, blend_count;
uniform vec2 blends[8]; // a target, and its weight

mat4 matrix(int y) {
  return mat4(texelFetch(matrices, ivec2(0, y), 0), texelFetch(matrices, ivec2(1, y), 0),
              texelFetch(matrices, ivec2(2, y), 0), texelFetch(matrices, ivec2(3, y), 0));
}

vec3 offset(int block) {
  int width = textureSize(targets, 0).x, first = 3 * (block * vertex_count + love_VertexID);
  ivec2 at = ivec2(first % width, first / width);
  return vec3(texelFetch(targets, at, 0).r, texelFetch(targets, at + ivec2(1, 0), 0).r,
              texelFetch(targets, at + ivec2(2, 0), 0).r);
}

vec3 turned(vec3 v) { return vec3(heading.y * v.x + heading.x * v.z, v.y, heading.y * v.z - heading.x * v.x); }

vec4 position(mat4 unused, vec4 vertex) {
  vec3 point = vertex.xyz, facing = normal;
  for (int i = 0; i < blend_count; i++) {
    point += blends[i].y * offset(2 * int(blends[i].x));
    facing += blends[i].y * offset(2 * int(blends[i].x) + 1);
  }
  // LÖVE has no integer attributes, so the joints arrive divided by 65535.
  ivec4 rows = ivec4(joints * 65535.0 + 0.5);
  mat4 pose = row >= 0 ? matrix(row)
                       : weights.x * matrix(rows.x) + weights.y * matrix(rows.y) + weights.z * matrix(rows.z) +
                         weights.w * matrix(rows.w);
  point = turned((pose * vec4(point, 1)).xyz);
  float phase = 1.6 * breeze.y - 1.5 * placement.x;
  point += breeze.x * wind.x * sin(phase) * vec3(0.95, 0, 0.3);
  point += breeze.x * wind.y * sin(3.0 * phase + 9.0 * (point.x + point.z)) * vec3(0.5, 1, 0.5);
  place = placement.xyz + placement.w * point;
  bent_normal = turned(mat3(pose) * facing);
  tint = VertexColor;
  return projection * vec4(place, 1);
}
#endif

#ifdef PIXEL
uniform Image glow_image, metal_rough_image;
uniform vec4 material[5];
uniform vec3 daylight;

#define COLOR material[0]
#define GLOW material[1].rgb
#define CUTOFF material[1].a
#define SHEEN material[2].rgb
#define TRANSLUCENCY material[2].a
#define ROUGHNESS material[3].x
#define METALLIC material[3].y
#define SPECULAR material[3].z
#define RIM material[3].w
#define CLEARCOAT material[4].x
#define IS_UNLIT (material[4].y > 0.0)
#define IS_BLENDED (material[4].z > 0.0)

const vec3 KEY = vec3(-0.4954, 0.6143, 0.6143), FILL = vec3(0.755, 0.05, 0.654);
const vec3 BEHIND = vec3(0.655, 0.453, -0.605), WINDOW = vec3(-0.545, 0.825, 0.15);

float saturated(float x) { return clamp(x, 0.0, 1.0); }

float highlight(vec3 n, vec3 view, float roughness) {
  vec3 off = normalize(WINDOW + view) - n;
  float width = roughness * roughness + 0.15, falloff = 1.0 / (1.0 + dot(off, off) / (width * width));
  float polish = saturated(1.55 * (0.74 - roughness));
  return 0.8 * falloff * falloff * polish * polish;
}

vec3 lit(vec3 albedo, vec3 glow, float roughness, float metallic) {
  vec3 n = normalize(gl_FrontFacing ? bent_normal : -bent_normal), view = normalize(eye - place);
  float facing = dot(n, KEY), edge = 1.0 - saturated(dot(n, view));
  float wrapped = saturated((facing + 0.4) / 1.4), key = wrapped * (0.55 + 0.45 * wrapped);
  // In place of traced shade, whatever is low or faces the ground sees less of the sky.
  float open = 0.95 - 0.12 * saturated(-n.y) - 0.2 * saturated(1.0 - place.y / 0.07);

  vec3 light = 0.43 * mix(vec3(1.24, 1.05, 0.95), vec3(0.92, 0.93, 1), 0.5 + 0.5 * n.y);
  light += 0.8 * key * vec3(1, 0.95, 0.87) + 0.16 * saturated(0.7 * dot(n, FILL) + 0.3) * vec3(0.85, 0.9, 1);
  light = open * light + 0.2 * (1.0 - key) * albedo * vec3(1, 0.72, 0.7);
  light += TRANSLUCENCY * (max(-facing, 0.0) + 0.25 * (1.0 - n.y) + 0.12) * vec3(1.15, 1.1, 0.55);

  vec3 mirror = reflect(-view, n);
  float bright = smoothstep(-0.25, 0.25, dot(mirror, vec3(-0.3, 0.8, 0.52)) - 0.42);
  vec3 room = mix(0.1 + 0.42 * albedo, vec3(1.05 + 0.5 * mirror.y), max(bright, 0.6 * edge));
  vec3 color = albedo * mix(light, room, metallic);
  color = color * (1.0 - 0.14 * SHEEN.g) + 1.5 * SHEEN * edge * (0.5 + 0.5 * edge) * (0.4 + 0.45 * wrapped);
  // A level face, such as the soil in a pot, is seen edge-on without being an outline. The rim would turn it grey.
  float rim = 0.6 * RIM * (1.0 - 0.85 * smoothstep(0.94, 0.985, n.y));
  color += glow + rim * (albedo + 1.0) * edge * edge * edge * (0.16 + 0.75 * saturated(dot(n, BEHIND) + 0.45));

  float peak = max(color.r, max(color.g, color.b));
  if (peak > 0.8) color *= (1.0 - 0.04 / (peak - 0.6)) / peak;
  return mix(color, vec3(1), saturated(SPECULAR * highlight(n, view, roughness) + CLEARCOAT * highlight(n, view, 0.1)));
}

vec4 effect(vec4 unused, Image color_image, vec2 uv, vec2 pixel) {
  vec4 texel = Texel(color_image, uv), surface = COLOR * tint * vec4(gammaToLinearFast(texel.rgb), texel.a);
  if (surface.a < CUTOFF) discard;
  if (is_shadow) return vec4(1, saturated(1.0 - place.y / 0.12), 0, 1);
  vec3 glow = GLOW * gammaToLinearFast(Texel(glow_image, uv).rgb), finish = Texel(metal_rough_image, uv).rgb;
  vec3 color = IS_UNLIT ? surface.rgb : lit(surface.rgb, glow, ROUGHNESS * finish.g, METALLIC * finish.b);
  return gammaCorrectColor(vec4(daylight * linearToGammaFast(color), IS_BLENDED ? surface.a : 1.0));
}
#endif
]]
