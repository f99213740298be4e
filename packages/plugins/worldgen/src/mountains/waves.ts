/** Gradient noise, which shows its grid less than `noise` does. It too needs only hashes and the four operations. */

/** Sixteen directions, as the x of each. Its z is the entry four further on. */
const TURN = Float64Array.of(
  0.98,
  0.83,
  0.56,
  0.2,
  -0.2,
  -0.56,
  -0.83,
  -0.98,
  -0.98,
  -0.83,
  -0.56,
  -0.2,
  0.2,
  0.56,
  0.83,
  0.98,
);

function rise(corner: number, x: number, z: number): number {
  const scrambled = Math.imul(corner ^ (corner >>> 15), 0x2c1b3c6d);
  const direction = Math.imul(scrambled ^ (scrambled >>> 13), 0x297a2d39) >>> 28;
  return TURN[direction]! * x + TURN[(direction + 4) & 15]! * z;
}

/** From about -1 to 1, changing over about one unit. */
export function wave(salt: number, x: number, z: number): number {
  // Without a shift of its own, every wave would be 0 at the origin.
  const shiftedX = x + (salt & 255) / 256;
  const shiftedZ = z + ((salt >> 8) & 255) / 256;
  const cx = Math.floor(shiftedX);
  const cz = Math.floor(shiftedZ);
  const dx = shiftedX - cx;
  const dz = shiftedZ - cz;
  const west = salt ^ Math.imul(cx, 0x27d4eb2f);
  const east = salt ^ Math.imul(cx + 1, 0x27d4eb2f);
  const north = Math.imul(cz, 0x165667b1);
  const south = Math.imul(cz + 1, 0x165667b1);
  const across = dx * dx * (3 - 2 * dx);
  const down = dz * dz * (3 - 2 * dz);
  const upper = rise(west ^ north, dx, dz) * (1 - across) + rise(east ^ north, dx - 1, dz) * across;
  const lower = rise(west ^ south, dx, dz - 1) * (1 - across) + rise(east ^ south, dx - 1, dz - 1) * across;
  return (upper + (lower - upper) * down) * 1.6;
}
