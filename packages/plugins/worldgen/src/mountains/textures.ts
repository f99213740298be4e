/** Each block's picture, 16 texels a side. They are `data:` addresses, so a map holds them and needs no other file. */
import { rgb } from '@gable/core';
import { chance } from '../noise.ts';

const SIZE = 16;

/** A texel's colour, and how many steps lighter than that it is. */
type Painter = (x: number, y: number) => readonly [colour: string, steps: number];

/** A whole number from `-most` to `most`, the same over patches of `wide` by `tall` texels. */
function fleck(salt: number, x: number, y: number, wide: number, tall: number, most = 1): number {
  const share = chance(salt, Math.floor((x % SIZE) / wide), Math.floor((y % SIZE) / tall));
  return Math.floor(share * (most * 2 + 1)) - most;
}

export const speckled =
  (colour: string): Painter =>
  (x, y) => [colour, fleck(1, x, y, 4, 4) + fleck(2, x + 1, y + 1, 2, 2)];

export const drifted =
  (colour: string): Painter =>
  (x, y) => [colour, Math.min(0, fleck(3, x + y * 2, y, 4, 2))];

export const blades =
  (colour: string): Painter =>
  (x, y) => [colour, fleck(4, x, y + x * 3, 1, 2) + fleck(5, x, y, 4, 4)];

export const layered =
  (colour: string): Painter =>
  (x, y) => [colour, fleck(6, x + (y >> 1) * 5, y, 8, 2, 2) + fleck(7, x, y, 2, 1)];

export const leafy =
  (colour: string): Painter =>
  (x, y) => [colour, fleck(8, x + (y >> 1), y, 2, 2) * 3 + fleck(9, x, y, 1, 1)];

export const grained =
  (colour: string): Painter =>
  (x, y) => [colour, fleck(10, x, y + x * 5, 1, 8, 2) + fleck(11, x, 0, 2, 1)];

/** Rows of tiles or boards, with a darker joint. */
export const courses =
  (colour: string, wide: number, tall: number): Painter =>
  (x, y) => {
    const shifted = x + (Math.floor(y / tall) * wide) / 2;
    const isJoint = y % tall === tall - 1 || shifted % wide === 0;
    return [colour, isJoint ? -5 : fleck(12, shifted, y, wide, tall, 2)];
  };

/** The side of a block whose cover hangs down over what is under it. */
export const overhung =
  (cover: Painter, under: Painter): Painter =>
  (x, y) =>
    y < 12 + fleck(13, x, 0, 2, 1, 2) ? cover(x, y) : under(x, y);

/** The share by which one step lightens a colour. */
const STEP = 0.028;
const HEADER_BYTES = 54;

/** A BMP file with a table of colours, which is the simplest format that every browser reads. */
export function pictureOf(paint: Painter): string {
  const table: number[] = [];
  const texels: number[] = [];
  // Its rows go from the bottom up.
  for (let y = SIZE - 1; y >= 0; y--) {
    for (let x = 0; x < SIZE; x++) {
      const colour = lightened(...paint(x, y));
      if (!table.includes(colour)) table.push(colour);
      texels.push(table.indexOf(colour));
    }
  }
  const start = HEADER_BYTES + table.length * 4;
  const bytes = new Uint8Array(start + texels.length);
  const file = new DataView(bytes.buffer);
  const onePlaneOfEightBits = 1 | (8 << 16);
  const header = [bytes.length, 0, start, 40, SIZE, SIZE, onePlaneOfEightBits, 0, texels.length, 0, 0, table.length, 0];
  bytes.set(new TextEncoder().encode('BM'));
  [...header, ...table].forEach((word, index) => file.setUint32(2 + index * 4, word, true));
  bytes.set(texels, start);
  return `data:image/bmp;base64,${btoa(String.fromCharCode(...bytes))}`;
}

function lightened(colour: string, steps: number): number {
  const part = (shift: number) =>
    Math.min(255, Math.round(((rgb(colour) >> shift) & 255) * (1 + steps * STEP))) << shift;
  return part(16) | part(8) | part(0);
}
