import { CHUNK, type Vec3, vec } from '@gable/core';
import { REACH } from './contract.ts';

/** The most Lights that shine at once. The nearest win. */
export const MOST_POINTS = 8;
/** Cells along each axis of the volume. A cell's texel is its coordinates modulo this, so moving rewrites only an edge. */
export const SIZE: Vec3 = vec((axis) => (REACH[axis] * 2 + 1) * CHUNK);

export const COLOUR = `
uniform sampler3D lightsColours, lightsSky;
uniform vec3 lightsShift, lightsMiddle;
uniform vec2 lightsLevels;
uniform int lightsCount;
uniform vec4 lightsPlaces[${MOST_POINTS}];
uniform vec3 lightsTints[${MOST_POINTS}];
vec3 colour(vec3 lit, Surface s) {
  vec3 p = s.position + s.normal * 0.5, lamps = vec3(0.0);
  vec3 away = abs(p - lightsMiddle) / vec3(${REACH.map((chunks) => chunks * CHUNK - 4).join()});
  float known = 1.0 - smoothstep(0.75, 1.0, max(away.x, max(away.y, away.z))), sky = 1.0;
  if (known > 0.0) {
    vec3 at = ((p + lightsShift) / vec3(${SIZE.join()})).yzx;
    vec4 texel = textureLod(lightsColours, at, 0.0);
    // Solid cells hold no light. Dividing by the share of open ones keeps them from darkening the corners.
    known *= smoothstep(0.0, 0.02, texel.a);
    lamps = texel.rgb / max(texel.a, 1e-3);
    lamps *= lamps * 2.0 * lightsLevels.x * known;
    sky = mix(1.0, textureLod(lightsSky, at, 0.0).r / max(texel.a, 1e-3), known);
  }
  for (int i = 0; i < lightsCount; i++) {
    vec3 to = lightsPlaces[i].xyz - s.position;
    float range = lightsPlaces[i].w;
    if (dot(to, to) >= range * range) continue;
    float distance = length(to), share = 1.0 - distance / range;
    lamps += lightsTints[i] * share * share * (0.25 + 0.75 * max(dot(s.normal, to) / max(distance, 1e-3), 0.0));
  }
  // To eyes that are used to the sun, a lamp outdoors is faint.
  lamps *= mix(1.0, clamp(1.1 - 1.1 * gable.sunColour.g, 0.15, 1.0), sky * sky);
  float day = mix(lightsLevels.y, 1.0, sky * sky * (3.0 - 2.0 * sky));
  // What a surface gives off itself is as bright indoors as out.
  return mix(mix(gableEmission, lit, day) + s.colour * s.openness * lamps / (1.0 + 0.3 * lamps), lit, s.glow);
}`;
