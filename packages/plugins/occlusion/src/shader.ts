/** Regions that can be drawn at once, those that are fading out included. */
export const ROOM_SLOTS = 8;
/** The notch round the sight line, and the one that it replaces. */
export const NOTCH_SLOTS = 2;
export const SLOTS = ROOM_SLOTS + NOTCH_SLOTS;

export const VISIBILITY = `
uniform sampler2DArray cutHeights;
uniform ivec4 cutAreas[${SLOTS}];
uniform float cutWeights[${SLOTS}], cutTops[${SLOTS}];
uniform int cutCount, cutRooms, cutSliding;
uniform float cutShadows, cutSlideShare;
uniform vec3 cutSlice;
uniform vec4 cutSight, cutSightShape;

float cutSightLine(Surface s) {
  vec3 offset = s.position - cutSight.xyz;
  vec3 toEye = gable.orthographic > 0.0 ? -gable.forward : normalize(gable.eye - cutSight.xyz);
  float along = dot(offset, toEye);
  float nearEye = along / (gable.orthographic > 0.0 ? gable.focusDistance : distance(gable.eye, cutSight.xyz) + 1.0);
  if (nearEye > 1.0) return 1.0;
  float away = length(offset - toEye * along) / cutSightShape.x;
  // Close to the camera, a rim as wide as the one by the player would smear half of the picture.
  float rim = gable.orthographic > 0.0 ? 0.35 : mix(0.35, 0.95, smoothstep(0.2, 0.8, nearEye));
  float share = (1.0 - pow(smoothstep(rim, 1.0, away), cutSightShape.z)) * smoothstep(0.3, 1.0, along);
  // For the same reason nothing is left there, since it would sprinkle the whole picture with dots.
  float left = gable.orthographic > 0.0 ? cutSightShape.w : cutSightShape.w * (1.0 - smoothstep(0.15, 0.4, nearEye));
  return mix(1.0, left, cutSight.w * share * smoothstep(0.0, 0.25, offset.y - cutSightShape.y));
}

float visibility(Surface s) {
  if (s.kind == EXEMPT || (SHADOW_PASS && cutShadows == 0.0)) return 1.0 - gable.echo;
  ivec3 cell = cellOf(s);
  float y = float(cell.y);
  float hidden = mix(step(cutSlice.x, y), step(cutSlice.y, y), cutSlice.z);
  float sliding = 0.0;
  // Notches come after the rooms. They leave shadows as they are, and foliage to the fade.
  int count = SHADOW_PASS || gableFoliage ? cutRooms : cutCount;
  for (int i = 0; i < count; i++) {
    ivec2 column = cell.xz - cutAreas[i].xy;
    if (any(lessThan(column, ivec2(0))) || any(greaterThanEqual(column, cutAreas[i].zw))) continue;
    if (y >= cutTops[i] || y < texelFetch(cutHeights, ivec3(column, i), 0).r) continue;
    if (i == cutSliding) sliding = 1.0;
    else hidden += cutWeights[i];
  }
  // Weights are added, so what both rooms of a cross-fade hide stays hidden throughout.
  float kept = 1.0 - min(hidden, 1.0);
  if (gable.echo > 0.0) return kept * sliding * (1.0 - cutSlideShare * cutSlideShare);
  return kept * (1.0 - sliding) * (!SHADOW_PASS && gableFoliage && cutSight.w > 0.0 ? cutSightLine(s) : 1.0);
}`;
