/* A soft studio: a warm key that wraps round, a cool fill, a rim from behind, and shade that glows in the surface's
 * own colour where physics would turn it grey. Highlights use the GGX lobe (Walter and others, 2007). */
#include "core/render/surface.h"

#define KEY_COLOR v3(1, 0.95F, 0.87F)
#define FILL_DIRECTION v3(0.755F, 0.050F, 0.654F)
#define FILL_COLOR v3(0.85F, 0.90F, 1)
#define RIM_DIRECTION v3(0.655F, 0.453F, -0.605F)
#define SKY_COLOR v3(0.92F, 0.93F, 1)
#define GROUND_COLOR v3(1.08F, 0.92F, 0.86F)
#define GLOW_COLOR v3(1, 0.72F, 0.70F)
#define THROUGH_COLOR v3(1.15F, 1.1F, 0.55F)

/* What every term wants to know. */
typedef struct {
  const MgSurface *surface;
  vec3s backdrop;
  vec3s mirror; /* the view, reflected */
  float facing; /* the key's cosine */
  float edge;   /* 0 facing the camera, 1 at the outline */
  float shadow, open;
} Angles;

static vec3s diffuse(const Angles *angles) {
  vec3s normal = angles->surface->normal, albedo = angles->surface->albedo;
  float key = mg_saturate((angles->facing + 0.4F) / 1.4F) * angles->shadow;
  float fill = mg_saturate(0.7F * v3_dot(normal, FILL_DIRECTION) + 0.3F);
  vec3s light = v3_scale(v3_mix(GROUND_COLOR, SKY_COLOR, 0.5F + 0.5F * normal.y), 0.44F * angles->open);
  light = v3_along(light, KEY_COLOR, 0.72F * key);
  light = v3_along(light, FILL_COLOR, 0.14F * fill * angles->open);
  light = v3_along(light, v3_mul(albedo, GLOW_COLOR), 0.20F * (1 - key));
  float through = mg_maxf(-angles->facing, 0) * angles->shadow + 0.25F * (1 - normal.y) + 0.12F;
  light = v3_along(light, THROUGH_COLOR, angles->surface->material->translucency * through);
  return v3_mul(albedo, light);
}

static vec3s rim(const Angles *angles) {
  const MgSurface *surface = angles->surface;
  float behind = 0.16F + 0.75F * mg_saturate(v3_dot(surface->normal, RIM_DIRECTION) + 0.45F);
  float strength = angles->edge * angles->edge * angles->edge * behind * angles->open * surface->material->rim;
  return v3_scale(v3_add(surface->albedo, v3_all(1)), 0.5F * strength);
}

/* A lamp's highlight, 1 at its centre. Brushing draws it out sideways. */
static inline float highlight(const MgSurface *surface, vec3s lamp, float roughness, float brushing) {
  vec3s off = v3_sub(v3_unit(v3_add(lamp, surface->view)), surface->normal);
  float width = roughness * roughness + 0.09F; /* a lamp has a size of its own */
  float spread = v3_dot(off, off);
  spread += brushing * (1.5F * off.y * off.y - 0.9F * (spread - off.y * off.y));
  float falloff = 1 / (1 + spread / (width * width));
  return falloff * falloff;
}

/* The lamps and the pale room, as a clear or wet surface reflects them. */
static vec3s gloss(const Angles *angles, float roughness) {
  float polish = mg_saturate(1.05F - roughness);
  polish *= polish;
  float key = highlight(angles->surface, MG_KEY_DIRECTION, roughness, 0);
  /* The smoother the surface, the more the lamp shows its outline. */
  key = mg_mixf(key, mg_smoothstepf(0.12F, 0.55F, key), mg_saturate(1.3F - 3.5F * roughness));
  float fill = highlight(angles->surface, FILL_DIRECTION, roughness, 0);
  float grazing = angles->edge * angles->edge * (0.25F + 0.75F * mg_saturate(angles->mirror.y + 0.4F));
  vec3s room = v3_scale(v3_mix(angles->backdrop, v3_all(1), 0.6F), (0.3F * grazing + 0.1F * fill) * angles->open);
  return v3_scale(v3_along(room, KEY_COLOR, 0.75F * key * angles->surface->exposure.key), polish);
}

/* A room with a bright ceiling, a dark horizon and a floor in the backdrop's colour. */
static vec3s metal(const Angles *angles) {
  const MgSurface *surface = angles->surface;
  float blur = 0.06F + 1.3F * surface->roughness * surface->roughness;
  float height = angles->mirror.y - 0.12F * angles->mirror.x;
  float above = mg_smoothstepf(-blur, blur + 0.15F, height + 0.05F);
  float below = mg_smoothstepf(-blur, blur + 0.55F, -height - 0.25F);
  vec3s room = v3_mix(v3_scale(surface->albedo, 0.36F), v3_scale(SKY_COLOR, 0.88F + 0.3F * height), above);
  room = v3_mix(room, v3_scale(v3_mix(angles->backdrop, GROUND_COLOR, 0.5F), 0.95F), below);
  float brushing = surface->material->anisotropy;
  float key = highlight(surface, MG_KEY_DIRECTION, surface->roughness + 0.15F, brushing) * angles->shadow;
  float fill = highlight(surface, FILL_DIRECTION, surface->roughness + 0.1F, brushing);
  room = v3_along(v3_scale(room, 0.25F + 0.75F * angles->open), FILL_COLOR, 0.5F * fill * angles->open);
  vec3s reflected = v3_mul(surface->albedo, v3_along(room, KEY_COLOR, 0.7F * key));
  return v3_along(reflected, KEY_COLOR, 0.4F * key * key);
}

/* Nothing is traced. The backdrop shows through, the colour deepens towards the outline, and the key gathers on the
 * far side as it does in a drop of water. */
static vec3s glass(const Angles *angles) {
  const MgSurface *surface = angles->surface;
  vec3s stain = v3_mul(surface->albedo, surface->material->attenuation);
  float depth = mg_smoothstepf(0.05F, 0.65F, angles->edge);
  vec3s tint = v3_mix(v3_mix(surface->albedo, v3_all(1), 0.12F), v3_mul(stain, v3_mix(stain, v3_all(1), 0.3F)), depth);
  float gathered = mg_smoothstepf(0.55F, -0.35F, angles->facing) * (1 - depth * depth * 0.5F);
  vec3s behind = v3_scale(v3_mix(angles->backdrop, v3_all(1), 0.35F), 0.62F + 0.25F * angles->open);
  return v3_along(v3_mul(tint, behind), v3_mix(surface->albedo, KEY_COLOR, 0.12F), 0.55F * gathered);
}

/* A smooth wave from 0 to 1 with a period of 1. */
static float wave(float phase) { return mg_smoothstepf(0, 0.5F, fabsf(phase - floorf(phase) - 0.5F)); }

/* A thin film's colours shift with the angle of view. They average 1, so the surface keeps its lightness. */
static vec3s film(const Angles *angles) {
  const MgSurface *surface = angles->surface;
  float phase = surface->material->film_thickness / 400 + 1.1F * angles->edge + 0.3F * surface->normal.y;
  vec3s bands = v3(wave(phase), wave(phase + 0.36F), wave(phase + 0.64F));
  vec3s tint = v3_add(v3_all(0.62F), v3_scale(bands, 0.76F));
  return v3_mix(v3_all(1), tint, surface->material->iridescence * mg_saturate(0.45F + 1.5F * angles->edge));
}

/* Fibres catch the light at the outline and look deeper face on. */
static vec3s with_sheen(const Angles *angles, vec3s color) {
  const MgMaterial *material = angles->surface->material;
  float amount = glms_vec3_max(material->sheen);
  float halo = angles->edge * mg_mixf(angles->edge, 1, material->sheen_roughness);
  float light = (0.55F + 0.45F * mg_saturate(angles->facing + 0.5F) * angles->shadow) * angles->open;
  return v3_along(v3_scale(color, 1 - 0.25F * amount), material->sheen, 0.95F * halo * light);
}

/* Tones pass unchanged up to 0.8 and then roll off, keeping their hue until they are very bright. */
static vec3s tone(vec3s color) {
  float peak = glms_vec3_max(color);
  if (peak <= 0.8F) return color;
  float toned = 1 - 0.04F / (peak - 0.6F);
  return v3_mix(v3_all(toned), v3_scale(color, toned / peak), 1 / (1 + 0.15F * (peak - toned)));
}

vec3s mg_light_surface(const MgSurface *surface, vec3s backdrop) {
  const MgMaterial *material = surface->material;
  if (material->unlit) return surface->albedo;
  float towards = mg_saturate(v3_dot(surface->normal, surface->view));
  Angles angles = {
      .surface = surface,
      .backdrop = backdrop,
      .mirror = v3_sub(v3_scale(surface->normal, 2 * towards), surface->view),
      .facing = v3_dot(surface->normal, MG_KEY_DIRECTION),
      .edge = 1 - towards,
      .shadow = 0.15F + 0.85F * surface->exposure.key,
      .open = 0.3F + 0.7F * surface->exposure.sky,
  };
  vec3s color = diffuse(&angles);
  if (material->transmission > 0) color = v3_mix(color, glass(&angles), mg_saturate(1.3F * material->transmission));
  if (surface->metallic > 0) color = v3_mix(color, metal(&angles), surface->metallic);
  if (material->iridescence > 0) color = v3_mul(color, film(&angles));
  if (glms_vec3_max(material->sheen) > 0) color = with_sheen(&angles, color);
  color = v3_add(color, rim(&angles));
  color = v3_along(color, gloss(&angles, surface->roughness), material->specular * (1 - 0.5F * surface->metallic));
  if (material->clearcoat > 0) {
    color = v3_along(color, gloss(&angles, material->clearcoat_roughness), 0.7F * material->clearcoat);
  }
  return tone(v3_add(color, surface->emission));
}
