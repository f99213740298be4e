/** The GLSL that every material is built round. */
import { COVERED_TILES, TILES } from './shadows/tiles.ts';

export const MOST_CASCADES = 3;

/** Keep it in step with `FrameUniforms`. */
export const PRELUDE = `#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp sampler2DArray;
precision highp sampler3D;
precision highp sampler2DArrayShadow;
precision highp isampler2D;
precision highp isampler2DArray;
precision highp usampler2D;
layout(std140) uniform Gable {
  mat4 viewProjection;
  mat4 shadowMatrices[${MOST_CASCADES}];
  vec3 origin; float time;
  vec3 eye; float orthographic;
  vec3 forward; float pixelSize;
  vec3 sun; float cascades;
  vec3 sunColour; float viewDistance;
  vec3 skyColour; float exposure;
  vec3 horizonColour; float clouds;
  vec3 capColour; float focusDistance;
  vec3 shadowTexels; float shadowStep;
  vec3 offset; float echo;
  vec2 resolution; float pixelRatio; float caps;
  vec3 silhouetteColour; float silhouette;
  vec4 shadowLimits[${MOST_CASCADES}];
  float shadowTexel;
} gable;
vec4 project(vec3 position) { return gable.viewProjection * vec4(position + gable.offset, 1.0); }
float pixelSizeAt(vec3 position) {
  return gable.pixelSize * mix(max(dot(position - gable.eye, gable.forward), 0.0), 1.0, gable.orthographic);
}
vec3 toLinear(vec3 c) { return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), step(0.04045, c)); }
float hash(ivec3 cell) {
  uvec3 v = uvec3(cell) * uvec3(1597334673u, 3812015801u, 2798796415u);
  uint h = v.x ^ v.y ^ v.z;
  h = (h ^ (h >> 15)) * 2246822519u;
  return float((h ^ (h >> 13)) >> 8) / 16777216.0;
}
`;

export const SURFACE = `
const int VOXEL = 0, BODY = 1, EXEMPT = 2;
struct Surface { vec3 position; vec3 normal; vec3 colour; float opacity; float openness; float glow; int kind; };
// A material sets this in surface() for leaves and the like, which fade where other things are cut.
bool gableFoliage = false;
// A material sets this in surface() to the light that it gives off itself, which is added to what it reflects.
vec3 gableEmission = vec3(0.0);
ivec3 cellOf(Surface s) { return ivec3(floor(s.position - s.normal * 0.004)) + ivec3(gable.origin); }
`;

export const SKY = `
vec3 skyIn(vec3 direction) {
  vec3 sky = mix(gable.horizonColour, gable.skyColour, 1.0 - exp(-3.2 * max(direction.y, 0.0)));
  return sky + gable.sunColour * 0.22 * pow(max(dot(direction, gable.sun), 0.0), 10.0);
}
vec3 toScreen(vec3 c) {
  c *= gable.exposure;
  // Leaves most colours as they were given, and rolls the brightest off towards white.
  float peak = max(c.r, max(c.g, c.b));
  float rolled = peak < 0.76 ? peak : 1.0 - 0.0576 / (peak - 0.52);
  c = mix(c * rolled / max(peak, 1e-5), vec3(rolled), 1.0 - 1.0 / (0.15 * (peak - rolled) + 1.0));
  return mix(c * 12.92, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c));
}
`;

const DITHER = `
float dither() {
  ivec2 p = ivec2(gl_FragCoord.xy);
  int a = p.x ^ p.y, b = p.y;
  return (float((a & 1) << 5 | (b & 1) << 4 | (a & 2) << 2 | (b & 2) << 1 | (a & 4) >> 1 | (b & 4) >> 2) + 0.5) / 64.0;
}`;

const LIGHT = `
uniform sampler2DArrayShadow gableShadows;
float sunlightAt(Surface s) {
  for (int i = 0; i < int(gable.cascades); i++) {
    vec3 p = (gable.shadowMatrices[i] * vec4(s.position + s.normal * gable.shadowTexels[i] * 2.0, 1.0)).xyz;
    // A map moves in steps, and the square of it that is used glides along inside.
    vec3 limits = gable.shadowLimits[i].xyz;
    float edge = max(abs(p.x - limits.x), abs(p.y - limits.y)) * ${TILES / COVERED_TILES};
    if (edge > 0.98 || p.z > limits.z) continue;
    p = p * 0.5 + 0.5;
    float lit = 0.0;
    for (int tap = 0; tap < 4; tap++) {
      vec2 shift = (vec2(tap & 1, tap >> 1) - 0.5) * gable.shadowStep;
      lit += texture(gableShadows, vec4(p.xy + shift, float(i), p.z));
    }
    return mix(lit * 0.25, 1.0, i + 1 == int(gable.cascades) ? smoothstep(0.85, 0.98, edge) : 0.0);
  }
  return 1.0;
}
vec3 light(Surface s) {
  float facing = max(dot(s.normal, gable.sun), 0.0);
  float direct = facing > 0.0 ? facing * sunlightAt(s) : 0.0;
  vec3 above = mix(gable.skyColour, gable.horizonColour, 0.55) * 0.52 + gable.sunColour * 0.06;
  vec3 below = gable.horizonColour * 0.14 + gable.sunColour * 0.16;
  vec3 ambient = mix(below, above, s.normal.y * 0.5 + 0.5) * (1.0 + 0.1 * s.normal.z * s.normal.z);
  vec3 lit = s.colour * (ambient * s.openness + gable.sunColour * direct * 1.05 * mix(s.openness, 1.0, 0.55));
  if (s.opacity < 1.0) {
    vec3 view = gable.orthographic > 0.0 ? gable.forward : normalize(s.position - gable.eye);
    lit = mix(lit, skyIn(reflect(view, s.normal)), 0.7 * pow(1.0 - abs(dot(view, s.normal)), 4.0));
  }
  return mix(lit, s.colour * 1.9, s.glow);
}
// A cap has no surface of its own, so its hatching lies on the level plane through the thing of interest.
vec3 capAt(vec3 position) {
  vec3 ray = gable.orthographic > 0.0 ? gable.forward : position - gable.eye;
  vec3 focus = gable.eye + gable.forward * gable.focusDistance;
  vec3 met = position + ray * (focus.y - position.y) / min(ray.y, -1e-3);
  float stripe = abs(fract(met.x + met.z) - 0.5);
  return gable.capColour * (1.0 + 0.3 * smoothstep(0.38, 0.44, stripe) * (1.0 - smoothstep(0.1, 0.3, pixelSizeAt(met))));
}
vec3 fog(vec3 c, vec3 position) {
  vec3 ray = position - gable.eye;
  float away = gable.orthographic > 0.0 ? length(ray - gable.forward * gable.focusDistance) : length(ray);
  float share = min(away / gable.viewDistance, 1.0);
  vec3 direction = gable.orthographic > 0.0 ? gable.forward : ray / away;
  return mix(c, skyIn(direction), max(smoothstep(0.6, 1.0, share), 0.7 * share * share + 0.12 * share));
}`;

/**
 * Multiplies by a 1 that the compiler cannot know. Where a material's glow is a constant 1, NVIDIA's OpenGL driver
 * reports the samplers of light and shadow as unused, and then draws nothing with the program, with no error.
 */
const HIDE_GLOW = 's.glow *= sign(gable.viewDistance);';

/** `visibilities` and `colours` are the names of the slots' functions. */
export function fragmentMain(shadow: boolean, visibilities: readonly string[], colours: readonly string[]): string {
  const visibility = visibilities.map((name) => `${name}(s)`).join(' * ');
  const test = visibility ? `if (${visibility} < dither()) discard;` : '';
  if (shadow) return `${DITHER}\nvoid main() { Surface s = surface(); ${test} }`;
  return `${DITHER}${LIGHT}
out vec4 gableColour;
void main() {
  Surface s = surface();
  ${test}
  if (gable.silhouette > 0.0) { gableColour = vec4(toScreen(gable.silhouetteColour), gable.silhouette); return; }
  // The first thing that a ray meets inside a closed solid is a back face, so these are exactly the cut's caps.
  if (!gl_FrontFacing && s.opacity == 1.0) { gableColour = vec4(toScreen(capAt(s.position)), 1.0); return; }
  ${HIDE_GLOW}
  vec3 c = light(s) + gableEmission;
  ${colours.map((name) => `c = ${name}(c, s);`).join(' ')}
  gableColour = vec4(toScreen(fog(c, s.position)), s.opacity);
}`;
}
