import { AXES, type Axis, type Block, type Box, type Vec3, add, boxesOf, vec } from '@gable/core';

/** Each corner has a position within a unit cube round the origin, a normal, and a place in the texture. */
export const FIELDS = [3, 3, 2];

/** The two triangles of a face, as its corners along the other two axes. */
const SQUARE = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 0],
  [1, 1],
  [0, 1],
] as const;
/** Half the thickness of a flat item. */
const HALF_DEPTH = 1 / 28;
/** Keeps a face from reading its neighbour in the texture. */
const INSET = 0.001;

type Mapping = (corner: Vec3) => readonly [u: number, v: number];

function addFace(numbers: number[], { min, max }: Box, axis: Axis, side: number, mapping: Mapping): void {
  const normal = vec((other) => (other === axis ? side * 2 - 1 : 0));
  for (const [along, across] of side ? SQUARE : SQUARE.toReversed()) {
    const highs = [side, along, across];
    const corner = vec((other) => (highs[(other - axis + 3) % 3] ? max[other] : min[other]));
    numbers.push(...add(corner, [-0.5, -0.5, -0.5]), ...normal, ...mapping(corner));
  }
}

/** A block's boxes. Its texture has the side, the top and the bottom in a row. */
export function blockCorners({ shape, rotation }: Block): Float32Array {
  const numbers: number[] = [];
  const inTile = (tile: number, u: number) => (tile + INSET + u * (1 - 2 * INSET)) / 3;
  for (const box of boxesOf(shape, rotation)) {
    for (const axis of AXES) {
      for (const side of [0, 1]) {
        addFace(numbers, box, axis, side, ([x, y, z]) => {
          if (axis === 1) return [inTile(side ? 1 : 2, x), z];
          return [inTile(0, axis === 0 ? z : x), 1 - y];
        });
      }
    }
  }
  return Float32Array.from(numbers);
}

/** A square picture with some thickness: its front, its back, and an edge wherever a texel meets a clear one. */
export function spriteCorners({ data, width: size }: ImageData): Float32Array {
  const numbers: number[] = [];
  const slice = (x0: number, y0: number, x1: number, y1: number): Box => ({
    min: [x0, y0, 0.5 - HALF_DEPTH],
    max: [x1, y1, 0.5 + HALF_DEPTH],
  });
  const isFilled = (x: number, y: number) =>
    x >= 0 && x < size && y >= 0 && y < size && data[((size - 1 - y) * size + x) * 4 + 3]! >= 128;

  for (const side of [0, 1]) addFace(numbers, slice(0, 0, 1, 1), 2, side, ([x, y]) => [x, 1 - y]);
  for (let y = 0; y < size; y++) {
    for (let x = 0; x < size; x++) {
      if (!isFilled(x, y)) continue;
      const box = slice(x / size, y / size, (x + 1) / size, (y + 1) / size);
      const middle: Mapping = () => [(x + 0.5) / size, 1 - (y + 0.5) / size];
      for (const side of [0, 1]) {
        if (!isFilled(x + side * 2 - 1, y)) addFace(numbers, box, 0, side, middle);
        if (!isFilled(x, y + side * 2 - 1)) addFace(numbers, box, 1, side, middle);
      }
    }
  }
  return Float32Array.from(numbers);
}
