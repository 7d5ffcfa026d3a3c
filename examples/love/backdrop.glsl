// The sky, the hills, the fence and the lawn, found by following each pixel's ray. Colours are sRGB.
uniform vec3 eye, corner, across, down; // a pixel's ray is corner + x * across + y * down
uniform vec3 moonlight, lamplight;       // which are white by day
uniform float time, darkness, reach;
uniform Image shadows;

const float FENCE = -1.3;

float noise(vec2 cell) { return fract(sin(dot(cell, vec2(127.1, 311.7))) * 43758.5); }

// 1 where a signed distance is negative, with an edge that is `soft` wide.
float inside(float distance, float soft) { return 1.0 - smoothstep(-soft, soft, distance); }

vec3 sky(vec2 p) {
  vec3 color = mix(vec3(1, 0.96, 0.82), vec3(0.85, 0.96, 0.96), smoothstep(0.38, 0.72, p.y));
  color = mix(color, vec3(0.64, 0.86, 0.99), smoothstep(0.55, 1.1, p.y));
  color = mix(color, mix(vec3(0.95, 0.7, 0.74), vec3(0.24, 0.28, 0.56), smoothstep(0.25, 0.9, p.y)), darkness);
  color = mix(color, vec3(1, 0.76, 0.68), 3.0 * darkness * (1.0 - darkness) * (1.0 - smoothstep(0.3, 1.2, p.y)));
  vec2 moon = p - vec2(-0.45, 0.83);
  float crescent = max(length(moon) - 0.07, 0.06 - length(moon - vec2(0.035, 0.02)));
  color += darkness * vec3(1.3, 1.15, 0.5) * (inside(crescent, 0.003) + 0.14 * inside(length(moon) - 0.08, 0.14));
  float x = mod(p.x + 0.012 * time, 1.5) - 0.75, y = p.y - 0.8 - 0.12 * noise(vec2(floor((p.x + 0.012 * time) / 1.5)));
  float puffs = min(length(vec2(x, y - 0.02)) - 0.1, length(vec2(abs(x) - 0.13, y + 0.005)) - 0.065);
  puffs = min(puffs, length(vec2(max(abs(x) - 0.13, 0.0), y + 0.03)) - 0.04); // fills the notches between them
  color = mix(color, vec3(1), (0.85 - 0.7 * darkness) * inside(max(puffs, -0.05 - y), 0.008));
  vec2 cell = floor(p * 9.0), spot = fract(p * 9.0) - 0.2 - 0.6 * vec2(noise(cell), noise(cell + 5.0));
  float twinkle = 1.0 + 0.4 * sin(2.0 * time + cell.x);
  color += 1.5 * darkness * twinkle * inside(length(spot) - 0.035 * noise(cell + 9.0), 0.02);
  vec3 distant = mix(vec3(1), vec3(0.6, 0.58, 0.74), darkness);
  color = mix(color, distant * vec3(0.76, 0.89, 0.8), inside(p.y - 0.52 - 0.08 * sin(1.9 * p.x + 2.0), 0.004));
  return mix(color, distant * vec3(0.64, 0.83, 0.62), inside(p.y - 0.38 - 0.06 * sin(2.6 * p.x - 1.0), 0.004));
}

vec3 fence(vec2 p) {
  float x = abs(mod(p.x, 0.13) - 0.065), picket = length(vec2(x, max(p.y - 0.27, 0.0))) - 0.043;
  vec3 color = mix(sky(p), vec3(0.9, 0.82, 0.72), inside(abs(abs(p.y - 0.15) - 0.07) - 0.016, 0.003));
  vec3 paint = mix(vec3(0.9, 0.86, 0.76), vec3(1, 0.98, 0.92), smoothstep(-0.03, 0.16, p.y));
  color = mix(color, paint - 0.05 * smoothstep(-0.014, 0.0, picket), inside(picket, 0.003));
  return mix(color, vec3(0.58, 0.78, 0.46), inside(p.y - 0.012 - 0.03 * abs(sin(38.0 * p.x) * sin(7.0 * p.x)), 0.003));
}

// A string of lamps hangs on the fence, and shines at night.
vec3 with_lamps(vec3 color, vec2 p) {
  float middle = 0.13 * (floor(p.x / 0.13) + 0.5), sag = 0.09;
  float wire = p.y - 0.28 + sag * abs(sin(4.03 * p.x));
  float bulb = length(p - vec2(middle, 0.268 - sag * abs(sin(4.03 * middle))));
  color = mix(color, moonlight * vec3(0.62, 0.6, 0.48), 0.7 * inside(abs(wire) - 0.0015, 0.002));
  color = mix(color, vec3(1, 0.82, 0.48), 0.8 * darkness * pow(inside(bulb - 0.025, 0.04), 2.0));
  return mix(color, mix(vec3(1, 0.84, 0.42), vec3(1, 0.98, 0.82), darkness), inside(bulb - 0.012, 0.003));
}

vec3 lawn(vec2 p) {
  vec3 color = mix(vec3(0.58, 0.78, 0.46), vec3(0.77, 0.89, 0.56), smoothstep(FENCE, 0.1, p.y));
  color += 0.014 * smoothstep(-0.3, 0.3, sin(7.0 * p.x + 3.0 * p.y)) - 0.018 * p.x * p.x;

  vec2 cell = floor(p * 4.5), spot = (fract(p * 4.5) - 0.2 - 0.6 * vec2(noise(cell), noise(cell + 3.0))) / 4.5;
  if (noise(cell + 7.0) < 0.3) {
    vec3 petal = mix(vec3(1), vec3(1, 0.8, 0.86), step(0.6, noise(cell + 1.0)));
    color = mix(color, petal, inside(length(spot) - 0.016 - 0.012 * abs(sin(2.5 * atan(spot.y, spot.x))), 0.003));
    color = mix(color, vec3(1, 0.82, 0.3), inside(length(spot) - 0.009, 0.003));
  }

  vec2 rug = (p - vec2(0, 0.22)) * vec2(0.62, 1);
  float rim = length(rug) - 0.52 - 0.025 * abs(sin(14.0 * atan(rug.y, rug.x)));
  vec2 checks = smoothstep(-0.15, 0.15, sin(22.0 * vec2(p.x + p.y, p.x - p.y)));
  vec3 cloth = mix(vec3(1, 0.96, 0.89), vec3(1, 0.8, 0.72), 0.4 * (checks.x + checks.y));
  color *= 1.0 - 0.1 * inside(rim - 0.01, 0.02);
  color = mix(color, mix(vec3(1, 0.98, 0.94), cloth, inside(length(rug) - 0.48, 0.004)), inside(rim, 0.004));

  vec2 shade = vec2(0);
  for (float i = 0.5; i < 10.0; i++) {
    shade += Texel(shadows, 0.5 + (p + 0.012 * sqrt(i) * vec2(cos(2.4 * i), sin(2.4 * i))) / (2.0 * reach)).rg / 10.0;
  }
  return color * mix(vec3(1), vec3(0.62, 0.64, 0.76), 0.55 * shade.x + 0.55 * shade.y);
}

vec4 effect(vec4 unused, Image blank, vec2 uv, vec2 pixel) {
  vec3 ray = corner + pixel.x * across + pixel.y * down;
  vec3 upright = eye + ray * (FENCE - eye.z) / ray.z;
  if (upright.y > 0.0) return vec4(with_lamps(moonlight * fence(upright.xy), upright.xy), 1);
  vec2 ground = eye.xz - ray.xz * eye.y / ray.y;
  float from_rug = length((ground - vec2(0, 0.22)) * vec2(0.75, 1)) / reach;
  return vec4(mix(lamplight, moonlight, smoothstep(0.1, 0.55, from_rug)) * lawn(ground), 1);
}
