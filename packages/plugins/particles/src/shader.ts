import type { MaterialSource } from '@gable/render';
import { FLOATS, PER_ROW } from './pool.ts';

/** Times on the GPU are taken modulo this many seconds, which keeps them exact. It is over twice the longest life. */
export const TIME_WRAP = 256;
/** In the order of the shader's constants. */
export const SHAPES = ['cube', 'puff', 'square', 'streak'] as const;
/** A cube is drawn as the three faces that the camera can see. */
export const CUBE_VERTICES = 18;
export const SPRITE_VERTICES = 6;

const SHARED = `
const int CUBE = 0, PUFF = 1, SQUARE = 2, STREAK = 3;`;

/**
 * Every vertex finds its particle in a texture, since drawing one small instance for each is very slow in software
 * renderers. Keep the motion in step with flight.ts, and the texels with spawner.ts.
 */
const VERTEX = `${SHARED}
uniform sampler2D particleData;
uniform usampler2D particleList;
uniform int particleFirst, particleVertices;
uniform float particleTime;
uniform vec3 particleRight;
out vec3 particlePosition, particleNormal;
out vec2 particleCorner;
flat out vec4 particlePaint;
flat out vec2 particleLook;
const vec2 CORNERS[6] = vec2[](vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, -1), vec2(1, 1), vec2(-1, 1));

vec3 colourOf(float number) {
  int bits = int(number);
  return toLinear(vec3(bits >> 16, (bits >> 8) & 255, bits & 255) / 255.0);
}

vec3 turned(vec3 v, vec3 axis, float angle) {
  return mix(axis * dot(axis, v), v, cos(angle)) + cross(axis, v) * sin(angle);
}

void main() {
  int place = particleFirst + gl_VertexID / particleVertices, vertex = gl_VertexID % particleVertices;
  int slot = int(texelFetch(particleList, ivec2(place % ${PER_ROW}, place / ${PER_ROW}), 0).r);
  ivec2 at = ivec2(slot % ${PER_ROW} * ${FLOATS / 4}, slot / ${PER_ROW});
  vec4 cellBirth = texelFetch(particleData, at, 0);
  vec4 startLife = texelFetch(particleData, at + ivec2(1, 0), 0);
  vec4 velocityDrag = texelFetch(particleData, at + ivec2(2, 0), 0);
  vec3 pull = texelFetch(particleData, at + ivec2(3, 0), 0).xyz;
  // The age at which it stops along X, its headroom, the age at which it stops along Z, and that at which it lands.
  vec4 stops = texelFetch(particleData, at + ivec2(4, 0), 0);
  vec4 sizeGrowColours = texelFetch(particleData, at + ivec2(5, 0), 0);
  vec4 opacityGlowSpinShape = texelFetch(particleData, at + ivec2(6, 0), 0);
  vec2 angleLands = texelFetch(particleData, at + ivec2(7, 0), 0).xy;

  float age = max(mod(particleTime - cellBirth.w + 1.0, ${TIME_WRAP}.0) - 1.0, 0.0);
  float spent = min(age / startLife.w, 1.0), flown = min(age, stops.w), drag = velocityDrag.w;
  vec3 ages = min(vec3(flown), vec3(stops.x, flown, stops.z));
  vec3 kept = exp(-drag * ages), coasted = drag > 0.0 ? (1.0 - kept) / drag : ages;
  vec3 travel = velocityDrag.xyz * coasted + pull * (drag > 0.0 ? (ages - coasted) / drag : 0.5 * ages * ages);
  vec3 velocity = (velocityDrag.xyz * kept + pull * coasted) * step(vec3(age), ages);

  int shape = int(opacityGlowSpinShape.w);
  float size = sizeGrowColours.x * mix(1.0, sizeGrowColours.y, spent), opacity = opacityGlowSpinShape.x;
  float leaving = 1.0 - smoothstep(shape == PUFF ? 0.3 : 0.75, 1.0, spent);
  if (shape == CUBE) size *= leaving;
  else opacity *= leaving;
  if (shape == PUFF) opacity *= mix(0.4, 1.0, smoothstep(0.0, 0.1, spent));
  // A flight is that of a point. What lands is drawn above that point, and below it under a ceiling.
  float clearance = angleLands.y * size * (shape == PUFF ? 0.25 : 0.5);
  travel.y = min(travel.y + clearance, stops.y - clearance);
  vec3 centre = cellBirth.xyz - gable.origin + startLife.xyz + travel;
  vec3 toEye = gable.orthographic > 0.0 ? -gable.forward : normalize(gable.eye - centre);

  vec2 corner = CORNERS[vertex % 6];
  float angle = angleLands.x + opacityGlowSpinShape.z * flown;
  vec3 across, along, normal;
  if (shape == CUBE) {
    vec3 axis = normalize(vec3(sin(angleLands.x * 7.0), cos(angleLands.x * 13.0), 0.6));
    vec3 face = vec3(equal(ivec3(vertex / 6), ivec3(0, 1, 2)));
    normal = turned(face, axis, angle);
    normal *= dot(normal, toEye) < 0.0 ? -1.0 : 1.0;
    across = turned(face.zxy, axis, angle) * size * 0.5;
    along = cross(normal, across);
    centre += normal * size * 0.5;
  } else {
    // What is thinner than a pixel would flicker, so it is drawn a pixel wide and fainter.
    float width = max(size, pixelSizeAt(centre) * 1.2);
    opacity *= size / max(width, 1e-6);
    // A raindrop that passes close by the camera would be a broad stripe.
    float shareOfPicture = width / max(pixelSizeAt(centre) * gable.resolution.y, 1e-6);
    if (shape == STREAK && opacityGlowSpinShape.x < 1.0) opacity *= 1.0 - 0.8 * smoothstep(0.004, 0.012, shareOfPicture);
    // What is about to cover the whole picture fades away.
    if (gable.orthographic == 0.0) opacity *= smoothstep(0.3, 1.2, distance(gable.eye, centre) - size * 0.5);
    vec3 right = particleRight, up = cross(right, gable.forward);
    if (shape == STREAK) {
      vec3 tail = velocity * min(opacityGlowSpinShape.z, age), side = cross(tail, toEye);
      across = (length(side) > 1e-5 ? normalize(side) : right) * width * 0.5;
      along = tail * 0.5 + cross(toEye, across);
      centre -= tail * 0.5;
    } else {
      across = (right * cos(angle) + up * sin(angle)) * width * 0.5;
      along = cross(-gable.forward, across);
    }
    // Flat things are lit as if they leant back, so that the sky and a high sun reach them from every side.
    normal = toEye * 0.8 + vec3(0.0, 0.7, 0.0) + (across * corner.x + along * corner.y) / width * (shape == PUFF ? 0.7 : 0.0);
  }

  particlePosition = centre + across * corner.x + along * corner.y;
  particleNormal = normal;
  particleCorner = corner;
  particlePaint = vec4(mix(colourOf(sizeGrowColours.z), colourOf(sizeGrowColours.w), spent), opacity);
  particleLook = vec2(opacityGlowSpinShape.y, shape);
  gl_Position = project(particlePosition);
}`;

const FRAGMENT = `${SHARED}
in vec3 particlePosition, particleNormal;
in vec2 particleCorner;
flat in vec4 particlePaint;
flat in vec2 particleLook;
Surface surface() {
  int shape = int(particleLook.y);
  float opacity = particlePaint.a, glow = particleLook.x;
  if (shape == PUFF) opacity *= 1.0 - smoothstep(0.25, 1.0, length(particleCorner));
  if (shape == STREAK) opacity *= smoothstep(-1.2, 0.4, particleCorner.y);
  // What glows is drawn at 1.9 times its colour, which would bleach a flame.
  vec3 paint = particlePaint.rgb * mix(1.0, 0.7, glow);
  return Surface(particlePosition, normalize(particleNormal), paint, opacity, 1.0, glow, BODY);
}`;

export const MATERIAL: MaterialSource = { vertex: VERTEX, fragment: FRAGMENT, noAttributes: true, sameFlats: true };
