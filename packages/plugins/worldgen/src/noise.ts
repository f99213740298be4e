/** Noise from whole-number hashes and the four operations alone, so that it is the same in every browser. */

/** From 0 to 1. */
export function chance(salt: number, x: number, z: number, y = 0): number {
  let bits = salt ^ Math.imul(x, 0x27d4eb2f) ^ Math.imul(z, 0x165667b1) ^ Math.imul(y, 0x2545f491);
  bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
  bits = Math.imul(bits ^ (bits >>> 12), 0x297a2d39);
  return ((bits ^ (bits >>> 15)) >>> 8) / 0x1000000;
}

export const between = (from: number, to: number, share: number): number => from + (to - from) * share;
const smooth = (t: number) => t * t * (3 - 2 * t);

/** 0 below `from`, 1 above `to`, and smooth between. */
export const ramp = (from: number, to: number, value: number): number =>
  smooth(Math.min(1, Math.max(0, (value - from) / (to - from))));

/** From 0 to 1, changing over about one unit. */
export function noise(salt: number, x: number, z: number, layer = 0): number {
  const cx = Math.floor(x);
  const cz = Math.floor(z);
  const across = smooth(x - cx);
  return between(
    between(chance(salt, cx, cz, layer), chance(salt, cx + 1, cz, layer), across),
    between(chance(salt, cx, cz + 1, layer), chance(salt, cx + 1, cz + 1, layer), across),
    smooth(z - cz),
  );
}

export function noise3(salt: number, x: number, y: number, z: number): number {
  const layer = Math.floor(y);
  return between(noise(salt, x, z, layer), noise(salt, x, z, layer + 1), smooth(y - layer));
}
