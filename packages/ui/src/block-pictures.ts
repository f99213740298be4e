import { type Axis, type Block, type BlockTextures, type Box, type Files, type Vec3, boxesOf, vec } from '@gable/core';
import { type Signal, signal } from '@preact/signals';

/** Pixels across a picture, which is enough for a tile on a dense screen. */
export const PICTURE_SIZE = 96;
/** A face without a texture is this many specks across, as it is in the world. */
const SPECKS = 4;
/** How much darker than the top the faces are that look along each axis. */
const SHADES = [0.36, 0, 0.16];

type Canvas = CanvasRenderingContext2D;

/** Where a point of the unit cell is in the picture, seen from +X, +Y and +Z. */
function project([x, y, z]: Vec3): [number, number] {
  return [PICTURE_SIZE * (0.5 + (x - z) * 0.41), PICTURE_SIZE * (0.52 + (x + z) * 0.21 - y * 0.47)];
}

/** The point on a face that is at `u`, `v` in its texture. */
function pointOn(axis: Axis, level: number, u: number, v: number): Vec3 {
  if (axis === 0) return [level, 1 - v, 1 - u];
  return axis === 1 ? [u, level, v] : [u, 1 - v, level];
}

const isBehind = (one: Box, other: Box) => one.max.some((high, axis) => high <= other.min[axis]!);

/** The boxes in an order in which each may be painted over those before it. */
function backToFront(boxes: readonly Box[]): Box[] {
  const left = [...boxes];
  const sorted: Box[] = [];
  const hides = (one: Box, other: Box) => isBehind(other, one) && !isBehind(one, other);
  while (left.length > 0) {
    const next = left.findIndex((box) => !left.some((other) => hides(box, other)));
    sorted.push(...left.splice(Math.max(next, 0), 1));
  }
  return sorted;
}

/** A fence's rails pass through its post, so they are cut there to give each part a place in the order. */
function boxesToPaint({ shape, rotation }: Block): Box[] {
  const boxes = boxesOf(shape, rotation);
  if (shape !== 'fence' || rotation !== 0) return boxes;
  const [post, ...rails] = boxes as [Box, ...Box[]];
  const withX = (point: Vec3, x: number): Vec3 => [x, point[1], point[2]];
  const halves = rails.flatMap(({ min, max }) => [
    { min, max: withX(max, post.min[0]) },
    { min: withX(min, post.max[0]), max },
  ]);
  return [post, ...halves];
}

/** One whole face, flat and darkened by the share `shade`. Holes stay clear only in a cut-out. */
function faceOf(block: Block, axis: Axis, image: ImageBitmap | undefined, shade = SHADES[axis]!): OffscreenCanvas {
  const size = image ? Math.min(image.width, PICTURE_SIZE) : SPECKS;
  const face = new OffscreenCanvas(size, size);
  const paint = face.getContext('2d', { willReadFrequently: true })!;
  paint.fillStyle = block.colour;
  if (!image || !block.cutout) paint.fillRect(0, 0, size, size);
  if (image) paint.drawImage(image, 0, 0, size, size);
  paint.globalCompositeOperation = 'source-atop';
  const speck = size / SPECKS;
  for (let index = 0; index < SPECKS ** 2; index++) {
    const noise = Math.sin((index + axis * 17) ** 2 * 12.9898);
    paint.fillStyle = `rgb(${noise > 0 ? '255 255 255' : '0 0 0'} / ${Math.abs(noise) * block.grain * 0.22})`;
    paint.fillRect((index % SPECKS) * speck, Math.floor(index / SPECKS) * speck, speck, speck);
  }
  paint.fillStyle = `rgb(10 16 36 / ${shade * (1 - block.glow * 0.75)})`;
  paint.fillRect(0, 0, size, size);
  return face;
}

function paintFace(canvas: Canvas, { min, max }: Box, axis: Axis, face: OffscreenCanvas): void {
  const level = max[axis];
  const first = (axis + 1) % 3;
  const corner = (along: Vec3, across: Vec3) =>
    vec((other) => {
      if (other === axis) return level;
      return other === first ? along[other] : across[other];
    });
  canvas.save();
  canvas.beginPath();
  for (const point of [corner(min, min), corner(max, min), corner(max, max), corner(min, max)]) {
    canvas.lineTo(...project(point));
  }
  canvas.clip();
  const [x, y] = project(pointOn(axis, level, 0, 0));
  const [rightX, rightY] = project(pointOn(axis, level, 1, 0));
  const [downX, downY] = project(pointOn(axis, level, 0, 1));
  canvas.setTransform(rightX - x, rightY - y, downX - x, downY - y, x, y);
  canvas.drawImage(face, 0, 0, 1, 1);
  canvas.restore();
}

function paintGlow(canvas: Canvas, { colour, glow }: Block): void {
  const middle = PICTURE_SIZE / 2;
  const halo = canvas.createRadialGradient(middle, middle, middle / 2, middle, middle, middle * 1.1);
  halo.addColorStop(0, colour);
  halo.addColorStop(1, 'transparent');
  canvas.globalAlpha = glow;
  canvas.fillStyle = halo;
  canvas.fillRect(0, 0, PICTURE_SIZE, PICTURE_SIZE);
}

/**
 * Paints blocks with their shapes and textures, on plain 2D canvases. Make one for a plugin, since it keeps the images
 * that it has read. Its calls read signals, so an `effect` that makes one runs again when an image has come.
 */
export class BlockPictures {
  readonly #files: Files;
  readonly #images = new Map<string, Signal<ImageBitmap | undefined>>();
  readonly #onError: (address: string, error: unknown) => void;

  /**
   * `files` is `ctx.files`, from which the images are read. `onError` hears of one that cannot be. By default nobody
   * does, since the terrain reports such a texture, and the block keeps its colour here as it does there.
   */
  constructor(files: Files, onError: (address: string, error: unknown) => void = () => {}) {
    this.#files = files;
    this.#onError = onError;
  }

  /** Paints a block as seen from above a corner, on a canvas of 96 by 96 pixels. */
  paint(canvas: CanvasRenderingContext2D, block: Block): void {
    const side = this.image(block.textures?.side);
    const top = this.image(block.textures?.top) ?? side;
    const faces = ([0, 1, 2] as const).map((axis) => ({ axis, face: faceOf(block, axis, axis === 1 ? top : side) }));
    canvas.clearRect(0, 0, PICTURE_SIZE, PICTURE_SIZE);
    canvas.imageSmoothingEnabled = false;
    if (block.glow > 0) paintGlow(canvas, block);
    canvas.globalAlpha = 0.3 + block.opacity * 0.7;
    for (const box of backToFront(boxesToPaint(block))) {
      for (const { axis, face } of faces) paintFace(canvas, box, axis, face);
    }
  }

  /** Gives one face of a block, flat and unlit, with its texture or else its colour and grain. */
  face(block: Block, which: keyof BlockTextures): OffscreenCanvas {
    const image = this.image(block.textures?.[which] ?? block.textures?.side);
    return faceOf(block, which === 'side' ? 0 : 1, image, 0);
  }

  /** Gives the image at an address, or `undefined` until it has come and if it cannot be read. */
  image(address: string | undefined): ImageBitmap | undefined {
    if (address === undefined) return undefined;
    const known = this.#images.get(address);
    if (known) return known.value;
    const image = signal<ImageBitmap | undefined>(undefined);
    this.#images.set(address, image);
    this.#load(address, image).catch((error: unknown) => this.#onError(address, error));
    return image.value;
  }

  async #load(address: string, image: Signal<ImageBitmap | undefined>): Promise<void> {
    const bytes = await this.#files.read(address);
    image.value = await createImageBitmap(new Blob([bytes as BlobPart]));
  }
}
