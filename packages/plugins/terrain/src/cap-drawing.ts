/** Draws caps. It is loaded after the first picture, and only if some plugin asks for caps. */
import type { Registry } from '@gable/core';
import { type MaterialSource, type Render, createDataTexture, linear } from '@gable/render';
import type { Caps } from './contract.ts';

/** Faces in a row of a texture. */
const ROW = 1024;

const vertex = `
uniform isampler2D capFaces;
uniform usampler2D palette;
out vec2 along;
flat out vec3 start, paint;
flat out ivec4 look;
void main() {
  int index = gl_VertexID / 6, which = gl_VertexID % 6;
  ivec4 words = texelFetch(capFaces, ivec2(index % ${ROW}, index / ${ROW}), 0);
  uvec4 entry = texelFetch(palette, ivec2(words.w & 255, (words.w >> 8) & 255), 0);
  int face = (words.w >> 16) & 7, axis = face >> 1;
  start = vec3(words.xyz - ivec3(gable.origin)) + vec3(equal(ivec3(axis), ivec3(0, 1, 2))) * float(face & 1);
  paint = toLinear(vec3((uvec3(entry.x) >> uvec3(16, 8, 0)) & 255u) / 255.0);
  // A block's underside is the best guess at its inside: a cut through grass shows dirt.
  look = ivec4(face, int(entry.z >> 20) & 1023, words.w >> 19, entry.w);
  along = vec2((0x16 >> which) & 1, (0x34 >> which) & 1);
  if (face == 1 || face == 3 || face == 4) along = along.yx;
  gl_Position = project(start + (axis == 0 ? vec3(0.0, along.yx) : axis == 1 ? vec3(along.x, 0.0, along.y) : vec3(along, 0.0)));
}`;

const fragment = `
uniform sampler2DArray images;
uniform vec3 capOutline;
in vec2 along;
flat in vec3 start, paint;
flat in ivec4 look;
Surface surface() {
  int axis = look.x >> 1;
  vec3 normal = vec3(equal(ivec3(axis), ivec3(0, 1, 2))) * (float(look.x & 1) * 2.0 - 1.0);
  vec2 inside = clamp(along, 0.002, 0.998), slopeX = dFdx(along), slopeY = dFdy(along);
  vec3 position = start + (axis == 0 ? vec3(0.0, inside.yx) : axis == 1 ? vec3(inside.x, 0.0, inside.y) : vec3(inside, 0.0));
  Surface s = Surface(position, normal, paint, 1.0, 1.0, 1.0, VOXEL);
  if (!gl_FrontFacing) discard;
  gableFoliage = look.w == 0;
  if (look.y > 0) s.colour = textureGrad(images, vec3(inside, look.y - 1), slopeX, slopeY).rgb;
  // A cap is darker and greyer than any real surface, so that nobody takes it for a floor.
  s.colour = mix(s.colour * 0.36, capOutline, 0.12) * (axis == 1 ? 1.0 : axis == 0 ? 0.45 : 0.6);
  // Strata, blocks and chips give a wide cut through rock its scale.
  ivec3 cell = cellOf(s), chip = ivec3(floor((position - normal * 0.004) * 3.0)) + ivec3(gable.origin) * 3;
  float detail = 1.0 - smoothstep(0.1, 0.3, length(slopeX) + length(slopeY));
  s.colour *= ((cell.y & 1) == 0 ? 1.1 : 0.85) * (0.8 + 0.4 * hash(cell)) * (hash(chip) > 0.88 ? 1.0 - 0.3 * detail : 1.0);
  vec4 toEdges = vec4(inside.x, 1.0 - inside.x, inside.y, 1.0 - inside.y) + vec4(1 - ((ivec4(look.z) >> ivec4(0, 1, 2, 3)) & 1));
  float toEdge = min(min(toEdges.x, toEdges.y), min(toEdges.z, toEdges.w));
  float blur = min(0.1, 0.25 * (length(slopeX) + length(slopeY)));
  // No light gets inside a solid, so a cap glows instead. Glow brightens by 1.9, which the division undoes.
  s.colour = mix(capOutline, s.colour, smoothstep(0.12 - blur, 0.12 + blur, toEdge)) / 1.9;
  return s;
}`;

const CAP_MATERIAL: MaterialSource = { vertex, fragment, noAttributes: true, sameFlats: true };

function upload(gl: WebGL2RenderingContext, faces: Int32Array): WebGLTexture {
  const rows = Math.ceil(faces.length / 4 / ROW);
  const padded = new Int32Array(rows * ROW * 4);
  padded.set(faces);
  const texture = createDataTexture(gl, gl.RGBA32I, ROW, rows);
  gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, ROW, rows, gl.RGBA_INTEGER, gl.INT, padded);
  return texture;
}

/** `looks` gives the textures of the palette and of the blocks' images. */
export function drawCaps(
  render: Render,
  sources: Registry<() => Caps | null | undefined>,
  looks: () => { palette: WebGLTexture | null; images: WebGLTexture | null },
): void {
  const material = render.material(CAP_MATERIAL);
  const gpu = render.resource(
    () => new Map<Int32Array, WebGLTexture>(),
    (gl, textures) => textures.forEach((texture) => gl.deleteTexture(texture)),
  );

  render.drawStill((pass) => {
    if (pass.kind !== 'opaque') return;
    const { gl } = pass;
    const textures = gpu();
    const all = sources.items.flatMap((source) => source() ?? []);
    for (const [faces, texture] of textures) {
      if (all.some(({ lists }) => lists.includes(faces))) continue;
      gl.deleteTexture(texture);
      textures.delete(faces);
    }
    for (const { lists, outline } of all) {
      for (const faces of lists) {
        if (faces.length === 0) continue;
        if (!textures.has(faces)) textures.set(faces, upload(gl, faces));
        const { palette, images } = looks();
        const uniforms = { palette, images, capFaces: textures.get(faces), capOutline: linear(outline) };
        if (pass.use(material, uniforms)) gl.drawArrays(gl.TRIANGLES, 0, (faces.length / 4) * 6);
      }
    }
  });
}
