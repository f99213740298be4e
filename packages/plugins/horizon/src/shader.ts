import type { MaterialSource } from '@gable/render';
import { BREADTH_SHIFT, FACE_SHIFT, LENGTH_SHIFT, LEVEL, NO_TILT, TILT_SHIFT, TILT_STEPS, Z_SHIFT } from './quads.ts';

/** Texels in a row of a bank's texture. WebGL2 promises no more. */
export const WIDTH = 2048;
/** Texels in a page. The first two say where its tile is, and each of the others is a quad. */
export const PAGE = 256;
export const HEADER = 2;

const vertex = `
uniform usampler2D tileQuads;
uniform float sunk;
out vec3 spot;
out float raised;
flat out vec3 lowest, highest, paint, traits, leaning;
flat out ivec2 facing;
uvec2 texelAt(int index) { return texelFetch(tileQuads, ivec2(index % ${WIDTH}, index / ${WIDTH}), 0).xy; }
void main() {
  int quad = gl_VertexID / 6;
  int page = quad - quad % ${PAGE};
  uvec2 words = texelAt(quad);
  ivec2 corner = ivec2(texelAt(page));
  ivec2 heightAndLevel = ivec2(texelAt(page + 1));
  int size = 1 << heightAndLevel.y;
  int face = int(words.x >> ${FACE_SHIFT}) & 7;
  int axis = face >> 1;
  ivec2 first = ivec2(words.x & 31u, (words.x >> ${Z_SHIFT}) & 31u);
  ivec2 span = ivec2((words.x >> ${LENGTH_SHIFT}) & 31u, (words.x >> ${BREADTH_SHIFT}) & 63u) + 1;
  ivec3 cell = ivec3(corner.x + first.x * size, heightAndLevel.x + int(words.y >> 16), corner.y + first.y * size);
  vec3 n = vec3(equal(ivec3(axis), ivec3(0, 1, 2)));
  vec3 u = axis == 0 ? vec3(0, 0, 1) : vec3(1, 0, 0);
  vec3 v = axis == 1 ? vec3(0, 0, 1) : vec3(0, 1, 0);
  vec3 extent = u * float(span.x * size) + v * float(axis == 1 ? span.y * size : span.y);
  lowest = vec3(cell - ivec3(gable.origin)) + n * float(axis == 1 ? 0 : (face & 1) * size) - vec3(0.0, sunk, 0.0);
  highest = lowest + extent;

  BlockLook look = blockLook(int(words.y & 65535u), face);
  paint = look.colour;
  traits = vec3(look.opacity, look.grain, look.glow);
  int tilt = int(words.x >> ${TILT_SHIFT});
  vec2 steps = vec2(ivec2(tilt & 15, tilt >> 4) - ${LEVEL}) / ${TILT_STEPS}.0;
  vec2 slope = steps / max(1.0 - abs(steps), 0.05);
  leaning = tilt == ${NO_TILT} ? n * (float(face & 1) * 2.0 - 1.0) : normalize(vec3(-slope.x, 1.0, -slope.y));
  facing = ivec2(face, heightAndLevel.y);

  int which = gl_VertexID % 6;
  vec2 unit = vec2((0x16 >> which) & 1, (0x34 >> which) & 1);
  if (face == 1 || face == 3 || face == 4) unit = unit.yx;
  raised = unit.y;
  spot = lowest + (u * unit.x + v * unit.y) * extent;
  vec3 position = spot;
  // Merged quads meet in T-junctions, where single pixels would show through unless the quads overlap a little.
  if (look.opacity == 1.0) position += (u * (unit.x - 0.5) + v * (unit.y - 0.5)) * pixelSizeAt(spot) * 0.3;

  vec3 ray = gable.orthographic > 0.0 ? gable.forward : normalize(spot - gable.eye);
  bool isBack = dot(ray, n) * (float(face & 1) - 0.5) > 0.0;
  // In a cut, a back face is a cap. Two tiles have walls in the same place, and there the cap must win.
  bool isRim = axis != 1 && (axis == 0 ? first.x : first.y) == (face & 1) * 31;
  if (isBack) position += ray * pixelSizeAt(spot) * (isRim ? -2.0 : 2.0);
  bool isLeftOut = quad - page < ${HEADER} || gable.echo > 0.0 || (isBack && !GABLE_CUT);
  gl_Position = isLeftOut ? vec4(2.0, 2.0, 2.0, 1.0) : project(position);
}`;

const fragment = `
uniform float occlusionDepth;
in vec3 spot;
in float raised;
flat in vec3 lowest, highest, paint, traits, leaning;
flat in ivec2 facing;
Surface surface() {
  int axis = facing.x >> 1;
  vec3 across = vec3(equal(ivec3(axis), ivec3(0, 1, 2)));
  vec3 normal = across * (float(facing.x & 1) * 2.0 - 1.0);
  // Multisampling reaches past the quad, into cells that are not its own.
  vec3 inset = (1.0 - across) * 0.01;
  vec3 position = clamp(spot, lowest + inset, highest - inset);
  // Beside the terrain, faces are lit as its own are. The smaller a cell is on the screen, the more the tilt counts.
  float smoothness = mix(0.25, 0.92, smoothstep(0.2, 0.8, pixelSizeAt(position)));
  vec3 lit = normalize(mix(normal, leaning, smoothness));
  // The terrain darkens the foot of each step. This is about as dark on the whole.
  float foot = axis == 1 ? 0.0 : mix(0.42, 0.14, clamp(raised, 0.0, 1.0));
  float shade = mix(foot, 0.0, smoothness) + min(1.0 - leaning.y, 0.3) * mix(axis == 1 ? 1.0 : 0.0, 0.9, smoothness);
  float openness = traits.x < 1.0 ? 1.0 : 1.0 - occlusionDepth * shade;
  ivec3 cell = ivec3(floor(position - normal * 0.25)) + ivec3(gable.origin);
  float grain = hash(cell >> facing.y) - 0.5;
  return Surface(position, lit, paint * (1.0 + grain * traits.y * 0.5), traits.x, openness, traits.z, VOXEL);
}`;

/** `blockLook` is the terrain's GLSL that gives a block's colour. */
export const materialWith = (blockLook: string): MaterialSource => ({
  vertex: blockLook + vertex,
  fragment,
  noAttributes: true,
  sameFlats: true,
});
