import type { MaterialSource } from '@gable/render';

/** Bars in one draw call. Each takes two of the 256 uniform vectors that WebGL2 guarantees. */
export const BATCH = 64;

/**
 * A bar is a quad that faces the camera, and is depth-tested like anything else. The renderer is told that all of it
 * lies at its entity's centre, so a cutaway hides the bar exactly when it hides the entity.
 */
export const BAR: MaterialSource = {
  noAttributes: true,
  sameFlats: true,
  vertex: `
// The entity's centre and the bar's height above it; then the shares that are left and lately lost, and its kind.
uniform vec4 healthPlaces[${BATCH}], healthShares[${BATCH}];
uniform vec3 healthRight;
out vec2 healthAt;
flat out vec3 healthCentre, healthShare;
const vec2 CORNERS[6] = vec2[](vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, -1), vec2(1, 1), vec2(-1, 1));
void main() {
  int bar = gl_VertexID / 6;
  vec4 place = healthPlaces[bar];
  healthCentre = place.xyz;
  healthShare = healthShares[bar].xyz;
  healthAt = CORNERS[gl_VertexID % 6] * vec2(7.0, 1.0);
  // It keeps a size on the screen that can be read, but never grows enough to reach through a wall one cell thick.
  float pixel = pixelSizeAt(place.xyz) * gable.pixelRatio;
  float unit = min(clamp(0.065, pixel * 3.2, pixel * 7.0), 0.14);
  // From above, the head would cover a bar that lay right on it.
  float lift = place.w + 0.03 + unit + 0.4 * abs(gable.forward.y);
  vec3 up = cross(healthRight, gable.forward);
  gl_Position = project(place.xyz + vec3(0.0, lift, 0.0) + (healthRight * healthAt.x + up * healthAt.y) * unit);
}`,
  fragment: `
in vec2 healthAt;
flat in vec3 healthCentre, healthShare;
Surface surface() {
  float fromAxis = length(vec2(max(abs(healthAt.x) - 6.0, 0.0), healthAt.y));
  if (fromAxis > 1.0) discard;
  float along = healthAt.x / 13.3 + 0.5, left = healthShare.x;
  vec3 paint = mix(vec3(0.85, 0.06, 0.07), vec3(0.9, 0.55, 0.05), smoothstep(0.25, 0.45, left));
  paint = mix(paint, vec3(0.14, 0.68, 0.12), smoothstep(0.5, 0.7, left)) * (1.0 + 0.3 * healthAt.y);
  // Whoever is alive shows a sliver.
  if (along > max(left, 0.06)) paint = along < healthShare.y ? vec3(0.95, 0.85, 0.65) : vec3(0.05, 0.055, 0.07);
  paint = mix(paint, vec3(0.008, 0.01, 0.016), smoothstep(0.58, 0.72, fromAxis));
  // What glows is drawn at 1.9 times its colour.
  return Surface(healthCentre, vec3(0.0, 1.0, 0.0), paint / 1.9, 1.0, 1.0, 1.0, int(healthShare.z));
}`,
};
