import type { Block } from '@gable/core';
import { INSTANCE_GLSL, type InstanceMesh, type Render } from '@gable/render';
import { type ReadonlySignal, computed } from '@gable/ui';
import type { ItemKind } from '../kinds.ts';
import type { Page } from '../page.ts';
import { looksLikeBlock, spriteOf } from '../sprites.ts';
import { FIELDS, blockCorners, spriteCorners } from './shapes.ts';

/** Texels across one face of a block, and the most across a flat item. */
const TEXELS = 32;

/**
 * `instance0` is a rotation. `instance1` has the size, a phase in which it spins and bobs or else -1, the glow, and 1
 * for the item in the hand. That one casts no shadow, and is drawn in front of everything.
 */
const VERTEX = `${INSTANCE_GLSL}
layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 facing;
layout(location = 2) in vec2 place;
out vec3 position, normal;
out vec2 uv;
flat out vec2 traits;
vec3 turned(vec3 v, vec4 turn) { return v + 2.0 * cross(turn.xyz, cross(turn.xyz, v) + turn.w * v); }
void main() {
  vec4 turn = instance0;
  vec3 middle = instancePosition();
  if (instance1.y >= 0.0) {
    float angle = gable.time * 0.6 + instance1.y;
    turn = vec4(0.0, sin(angle), 0.0, cos(angle));
    middle.y += sin(angle * 4.0) * 0.05;
  }
  position = middle + turned(corner * instance1.x + instance2.xyz, turn);
  normal = turned(facing, turn);
  uv = place;
  traits = instance1.zw;
  gl_Position = project(position);
  if (instance1.w > 0.0) gl_Position.z = SHADOW_PASS ? 2.0 * gl_Position.w : mix(-gl_Position.w, gl_Position.z, 0.02);
}`;

const FRAGMENT = `
uniform sampler2D itemPicture;
uniform float itemOpacity;
in vec3 position, normal;
in vec2 uv;
flat in vec2 traits;
Surface surface() {
  vec4 texel = texture(itemPicture, uv);
  if (texel.a < 0.5 || (!SHADOW_PASS && !gl_FrontFacing)) discard;
  return Surface(position, normalize(normal), toLinear(texel.rgb), itemOpacity, 1.0, traits.x, traits.y > 0.0 ? EXEMPT : BODY);
}`;

/** An item as a thing in the world. */
export interface Look {
  readonly mesh: InstanceMesh;
  readonly isFlat: boolean;
  readonly glow: number;
}

function pixelsOf(images: readonly (ImageBitmap | OffscreenCanvas)[], size: number): ImageData {
  const paint = new OffscreenCanvas(size * images.length, size).getContext('2d', { willReadFrequently: true })!;
  for (const [tile, image] of images.entries()) {
    paint.imageSmoothingEnabled = image.width > size;
    paint.drawImage(image, tile * size, 0, size, size);
  }
  return paint.getImageData(0, 0, size * images.length, size);
}

/** Returns what gives an item's look. That is another object when its kind has changed, or an image has come. */
export function createLooks({ pictures, kindOf }: Page, render: Render): (item: string) => Look {
  const material = render.material({ vertex: VERTEX, fragment: FRAGMENT, sameFlats: true });
  const looks = new Map<string, ReadonlySignal<Look>>();

  /** Returns what gives an item's one texture, with these pixels in it. */
  function createTexture(): (pixels: ImageData) => WebGLTexture {
    const resource = render.resource(
      (gl) => ({ gl, texture: gl.createTexture(), pixels: undefined as ImageData | undefined }),
      (gl, { texture }) => gl.deleteTexture(texture),
    );
    return (pixels) => {
      const kept = resource();
      const { gl, texture } = kept;
      if (kept.pixels === pixels) return texture;
      kept.pixels = pixels;
      // This runs within a pass, whose own texture must stay bound.
      const bound = gl.getParameter(gl.TEXTURE_BINDING_2D) as WebGLTexture | null;
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
      for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER])
        gl.texParameteri(gl.TEXTURE_2D, filter, gl.NEAREST);
      for (const wrap of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T])
        gl.texParameteri(gl.TEXTURE_2D, wrap, gl.CLAMP_TO_EDGE);
      gl.bindTexture(gl.TEXTURE_2D, bound);
      return texture;
    };
  }

  function shapeOfBlock(block: Block) {
    const faces = (['side', 'top', 'bottom'] as const).map((which) => pictures.face(block, which));
    return { pixels: pixelsOf(faces, TEXELS), corners: blockCorners(block) };
  }

  function shapeOfSprite(kind: ItemKind) {
    const sprite = spriteOf(kind, pictures);
    const pixels = pixelsOf([sprite], Math.min(sprite.width, TEXELS));
    return { pixels, corners: spriteCorners(pixels) };
  }

  function follow(item: string): ReadonlySignal<Look> {
    const textureWith = createTexture();
    return computed(() => {
      const kind = kindOf(item);
      const block = looksLikeBlock(kind) ? kind.block : null;
      const { pixels, corners } = block ? shapeOfBlock(block) : shapeOfSprite(kind);
      const itemOpacity = block && block.opacity < 1 ? 0.3 + block.opacity * 0.7 : 1;
      const uniforms = () => ({ itemPicture: textureWith(pixels), itemOpacity });
      const mesh = { parts: [{ material, corners, fields: FIELDS, blends: itemOpacity < 1, uniforms }] };
      return { mesh, isFlat: !block, glow: block?.glow ?? 0 };
    });
  }

  return (item) => {
    const look = looks.get(item) ?? follow(item);
    looks.set(item, look);
    return look.value;
  };
}
