import type { MaterialSource } from '@gable/render';

/** Texels in a row of the quad texture and the page table. On a GPU that allows only 2,048, they are half as wide. */
export const WIDTH = 4096;
/** Texels in a row of the palette. */
export const PALETTE_WIDTH = 256;
/** Quads in a page. All of a page's quads belong to one chunk, whose corner the page table holds. */
export const PAGE = 32;

const vertex = `
uniform usampler2D quads, palette;
uniform isampler2D pages;
out vec2 along;
flat out vec3 start, paint;
flat out vec4 shades, traits;
flat out vec2 size;
flat out ivec3 facing;
void main() {
  int quad = gl_VertexID / 6, page = quad / ${PAGE};
  int rowBits = ${Math.log2(WIDTH)} - int(textureSize(quads, 0).x < ${WIDTH}), rowMask = (1 << rowBits) - 1;
  uvec2 words = texelFetch(quads, ivec2(quad & rowMask, quad >> rowBits), 0).xy;
  ivec3 corner = texelFetch(pages, ivec2(page & rowMask, page >> rowBits), 0).xyz;
  uvec4 entry = texelFetch(palette, ivec2(words.y & 255u, (words.y >> 8) & 255u), 0);
  int face = int(words.x >> 15) & 7, axis = face >> 1;
  bool shaped = (words.x & (1u << 18)) != 0u;
  vec3 n = vec3(equal(ivec3(axis), ivec3(0, 1, 2)));
  vec3 u = axis == 0 ? vec3(0, 0, 1) : vec3(1, 0, 0), v = axis == 1 ? vec3(0, 0, 1) : vec3(0, 1, 0);

  size = (vec2((uvec2(words.x) >> uvec2(19, 24)) & 31u) + 1.0) / (shaped ? 16.0 : 1.0);
  vec3 inset = shaped ? (vec3((uvec3(words.y) >> uvec3(16, 20, 24)) & 15u) + vec3(0, 0, face & 1)) / 16.0 : vec3(0, 0, face & 1);
  start = vec3(corner - ivec3(gable.origin) + ivec3((uvec3(words.x) >> uvec3(0, 5, 10)) & 31u)) + u * inset.x + v * inset.y + n * inset.z;
  shades = shaped ? vec4(0.0) : vec4((uvec4(words.y) >> uvec4(16, 18, 20, 22)) & 3u) / 3.0;
  paint = toLinear(vec3((uvec3(entry.x) >> uvec3(16, 8, 0)) & 255u) / 255.0);
  traits = vec4((uvec4(entry.y) >> uvec4(0, 8, 16, 24)) & 255u) / 255.0;
  facing = ivec3(face, int(entry.z >> (face == 3 ? 10 : face == 2 ? 20 : 0)) & 1023, int(entry.w) | (shaped ? 2 : 0));

  int which = gl_VertexID % 6;
  vec2 unit = vec2((0x16 >> which) & 1, (0x34 >> which) & 1);
  if (face == 1 || face == 3 || face == 4) unit = unit.yx;
  along = unit * size;
  // Merged quads meet in T-junctions, where single pixels would show through unless the quads overlap a little.
  // With caps there is a back face behind every crack, and the overlap would show as lines on it.
  // Shadows are kept while the camera moves, so there the overlap is measured in the map's texels.
  float pixel = SHADOW_PASS ? gable.shadowTexel : gable.caps > 0.0 ? 0.0 : pixelSizeAt(start + u * along.x + v * along.y);
  if (traits.x == 1.0) along += (unit - 0.5) * pixel * 0.08;
  vec3 position = start + u * along.x + v * along.y;
  if (!SHADOW_PASS && gable.caps > 0.0) {
    // A back face is a cap. It is moved away a little, or it would show as a line where it meets a front face.
    vec3 ray = gable.orthographic > 0.0 ? gable.forward : normalize(position - gable.eye);
    if (dot(ray, n) * (float(face & 1) - 0.5) > 0.0) position += ray * pixelSizeAt(position) * 2.0;
  }
  gl_Position = project(position);
}`;

const fragment = `
uniform float occlusionDepth;
uniform sampler2DArray images;
in vec2 along;
flat in vec3 start, paint;
flat in vec4 shades, traits;
flat in vec2 size;
flat in ivec3 facing;
Surface surface() {
  int axis = facing.x >> 1;
  vec3 normal = vec3(equal(ivec3(axis), ivec3(0, 1, 2))) * (float(facing.x & 1) * 2.0 - 1.0);
  // The overlap and multisampling both reach past the quad, into cells that are not its own.
  vec2 inside = clamp(along, vec2(0.002), size - 0.002);
  vec3 position = start + (axis == 0 ? vec3(0.0, inside.yx) : axis == 1 ? vec3(inside.x, 0.0, inside.y) : vec3(inside, 0.0));
  Surface s = Surface(position, normal, paint, traits.x, 1.0, traits.z, VOXEL);
  vec2 slopeX = dFdx(along), slopeY = dFdy(along);
  // A cut through a tree shows what is behind it. Only what can be a roof gets a cap.
  if (GABLE_CUT && !SHADOW_PASS && !gl_FrontFacing && (facing.z & 1) == 0) discard;
  gableFoliage = facing.z == 0;
  if (facing.y > 0) {
    vec2 uv = axis == 0 ? vec2(-position.z * normal.x, -position.y) : axis == 1 ? position.xz : vec2(position.x * normal.z, -position.y);
    vec4 texel = textureGrad(images, vec3(uv, facing.y - 1), slopeX, slopeY);
    #ifdef HOLES
    // Its back faces show through its own holes, and are no caps.
    if (traits.w > 0.0 && (texel.a < 0.5 || !gl_FrontFacing)) discard;
#endif
    s.colour = texel.rgb;
  }
  if (SHADOW_PASS) return s;

  vec2 t = fract(inside);
  float shade = mix(mix(shades.x, shades.y, t.x), mix(shades.z, shades.w, t.x), t.y);
  s.openness = 1.0 - occlusionDepth * shade * (0.55 + 0.45 * shade) * 1.15;
  float detail = 1.0 - smoothstep(0.05, 0.2, length(slopeX) + length(slopeY));
  ivec3 speck = ivec3(floor((position - normal * 0.004) * 4.0)) + ivec3(gable.origin) * 4;
  float grain = hash(cellOf(s)) - 0.5 + (hash(speck) - 0.5) * 0.7 * detail;
  s.colour *= 1.0 + grain * traits.y * 0.75;
  return s;
}`;

/** A shader that can discard loses the early depth test, so only chunks with cut-out blocks use the second. */
export const SOLID_MATERIAL: MaterialSource = { vertex, fragment, noAttributes: true, sameFlats: true };
export const HOLED_MATERIAL: MaterialSource = { ...SOLID_MATERIAL, fragment: `#define HOLES\n${fragment}` };

/** How a block looks from afar, for other plugins' vertex shaders. The last mipmap of an image is its mean. */
export const BLOCK_LOOK = `
uniform usampler2D blockPalette;
uniform sampler2DArray blockImages;
struct BlockLook { vec3 colour; float opacity; float grain; float glow; };
BlockLook blockLook(int block, int face) {
  uvec4 entry = texelFetch(blockPalette, ivec2(block & 255, block >> 8), 0);
  vec4 traits = vec4((uvec4(entry.y) >> uvec4(0, 8, 16, 24)) & 255u) / 255.0;
  int image = int(entry.z >> (face == 3 ? 10 : face == 2 ? 20 : 0)) & 1023;
  vec3 plain = toLinear(vec3((uvec3(entry.x) >> uvec3(16, 8, 0)) & 255u) / 255.0);
  vec3 mean = textureLod(blockImages, vec3(0.5, 0.5, float(max(image - 1, 0))), 16.0).rgb;
  return BlockLook(image > 0 ? mean : plain, traits.x, traits.y, traits.z);
}`;
