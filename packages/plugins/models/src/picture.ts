/** Draws a model without WebGL. A page may have only a few contexts, and the game's own has no pass for this. */
import { type Box, type Steps, type Vec3, add, cross, dot, normalize, scale, vec, viewAxes } from '@gable/core';
import { type Asset, COLOUR, CORNER, EMISSIVE_UV, type Texture, UV, copiesOf } from './asset.ts';
import { placeCorners, restMatrices } from './rest.ts';

/** Pixels a side. It is shown at half of this or less, which smooths its edges. */
const SIZE = 160;
const MARGIN = 4;
const TEXTURE_SIZE = 128;
/** From the front, which is +Z, and a little from the right and above. */
const CAMERA = viewAxes({ yaw: 0.6, pitch: -0.45 });
/** In the picture's frame: X to the right, Y down and Z away. */
const TO_LIGHT = normalize([-0.45, -0.7, -0.55]);
const AMBIENT = 0.4;
const GAMMA = 2.2;
/** Nothing is blended here. What is less opaque than this is left out, and the rest is solid. */
const FAINTEST = 0.1;
const TRIANGLES_A_STEP = 256;
/** A part whose copies have more triangles than this has only some of them drawn. */
const MOST_TRIANGLES = 200_000;

/** Gives a colour in linear light and its opacity, for texture coordinates. */
type Sampler = (u: number, v: number) => readonly number[];

const WHITE = [1, 1, 1, 1];

function contextOf(size: number): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement('canvas'), { width: size, height: size });
  return canvas.getContext('2d', { willReadFrequently: true })!;
}

function samplerOf(texture: Texture | null): Sampler {
  if (!texture) return () => WHITE;
  const context = contextOf(TEXTURE_SIZE);
  context.imageSmoothingEnabled = texture.magFilter !== WebGL2RenderingContext.NEAREST;
  context.drawImage(texture.image, 0, 0, TEXTURE_SIZE, TEXTURE_SIZE);
  const { data } = context.getImageData(0, 0, TEXTURE_SIZE, TEXTURE_SIZE);
  const texelAt = (share: number) => Math.floor((share - Math.floor(share)) * TEXTURE_SIZE);
  return (u, v) => {
    const at = (texelAt(v) * TEXTURE_SIZE + texelAt(u)) * 4;
    return [...vec((channel) => (data[at + channel]! / 255) ** GAMMA), data[at + 3]! / 255];
  };
}

/** Returns what takes a point of the model to pixels and a depth, so that its bounds fill the picture. */
function framing({ min, max }: Box): (point: Vec3) => Vec3 {
  const middle = scale(add(min, max), 0.5);
  const size = add(max, min, -1);
  const widthAlong = (way: Vec3) =>
    dot(
      size,
      vec((axis) => Math.abs(way[axis])),
    );
  const zoom = (SIZE - 2 * MARGIN) / (Math.max(widthAlong(CAMERA.right), widthAlong(CAMERA.up)) || 1);
  return (point) => {
    const offset = scale(add(point, middle, -1), zoom);
    return [SIZE / 2 + dot(offset, CAMERA.right), SIZE / 2 - dot(offset, CAMERA.up), dot(offset, CAMERA.forward)];
  };
}

/** Twice the area of the triangle between an edge and a point, with a sign for the side that the point is on. */
const sideOf = (from: Vec3, to: Vec3, x: number, y: number) =>
  (to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0]);

/** Visits the pixels that a triangle covers, with the share that each corner has in them. */
function eachPixel([a, b, c]: readonly [Vec3, Vec3, Vec3], visit: (pixel: number, shares: Vec3) => void): void {
  const area = sideOf(a, b, c[0], c[1]);
  if (area === 0) return;
  const first = (axis: 0 | 1) => Math.max(0, Math.floor(Math.min(a[axis], b[axis], c[axis])));
  const last = (axis: 0 | 1) => Math.min(SIZE - 1, Math.floor(Math.max(a[axis], b[axis], c[axis])));
  for (let row = first(1); row <= last(1); row++) {
    for (let column = first(0); column <= last(0); column++) {
      const x = column + 0.5;
      const y = row + 0.5;
      const shares: Vec3 = [sideOf(b, c, x, y) / area, sideOf(c, a, x, y) / area, sideOf(a, b, x, y) / area];
      if (shares.every((share) => share >= 0)) visit(row * SIZE + column, shares);
    }
  }
}

function lightOn([a, b, c]: readonly [Vec3, Vec3, Vec3]): number {
  const normal = normalize(cross(add(b, a, -1), add(c, a, -1)));
  const facing = normal[2] < 0 ? normal : scale(normal, -1);
  return AMBIENT + (1 - AMBIENT) * Math.max(0, dot(facing, TO_LIGHT));
}

/** Gives a PNG with a clear background, as a data address. */
export function* drawPicture(asset: Asset, bounds: Box): Steps<string> {
  const image = new ImageData(SIZE, SIZE);
  const depths = new Float32Array(SIZE * SIZE).fill(Infinity);
  const toPixels = framing(bounds);
  const matrices = restMatrices(asset);

  for (const part of asset.parts) {
    const { corners, indexes, look } = part;
    const samplePaint = samplerOf(look.texture);
    const sampleEmission = samplerOf(look.emissiveTexture);
    const cutoff = look.blends ? FAINTEST : look.cutoff;

    function drawTriangle(triangle: Vec3, positions: Float32Array): void {
      const pointOf = (corner: number) => toPixels(vec((axis) => positions[corner * 3 + axis]!));
      const points = [pointOf(triangle[0]), pointOf(triangle[1]), pointOf(triangle[2])] as const;
      const distances = vec((corner) => points[corner][2]);
      const light = look.unlit ? 1 : Math.max(lightOn(points), Math.min(look.glow, 1));
      const fieldOf = (field: number) => vec((corner) => corners[triangle[corner] * CORNER + field]!);
      eachPixel(points, (pixel, shares) => {
        const depth = dot(distances, shares);
        if (depth >= depths[pixel]!) return;
        const valueOf = (field: number) => dot(fieldOf(field), shares);
        const texel = samplePaint(valueOf(UV), valueOf(UV + 1));
        const paint = texel.map((amount, channel) => amount * valueOf(COLOUR + channel));
        if (paint[3]! < cutoff) return;
        depths[pixel] = depth;
        const emitted = sampleEmission(valueOf(EMISSIVE_UV), valueOf(EMISSIVE_UV + 1));
        const lit = vec((channel) => paint[channel]! * light + emitted[channel]! * look.emission[channel]);
        const shown = vec((channel) => lit[channel] ** (1 / GAMMA) * 255);
        image.data.set([...shown, 255], pixel * 4);
      });
    }

    const stride = Math.ceil((copiesOf(part) * indexes.length) / 3 / MOST_TRIANGLES);
    for (let copy = 0; copy < copiesOf(part); copy += stride) {
      const positions = placeCorners(part, copy, matrices);
      for (let triangle = 0; triangle < indexes.length / 3; triangle++) {
        const three = vec((corner) => indexes[triangle * 3 + corner]!);
        drawTriangle(three, positions);
        if (triangle % TRIANGLES_A_STEP === 0) yield (triangle * 3) / indexes.length;
      }
    }
  }

  const context = contextOf(SIZE);
  context.putImageData(image, 0, 0);
  return context.canvas.toDataURL();
}
