/** Memory for small packets. A buffer of its own for each would cost more than writing the packet does. */

const POOL_BYTES = 32 * 1024;
const LARGEST_POOLED = POOL_BYTES / 8;

let pool = new ArrayBuffer(0);
let used = 0;

/** Gives zeroed bytes that are never given out again. Others may lie in the same buffer, so it must not be transferred. */
export function pooledBytes(length: number): Uint8Array {
  if (length > LARGEST_POOLED) return new Uint8Array(length);
  if (used + length > pool.byteLength) {
    pool = new ArrayBuffer(POOL_BYTES);
    used = 0;
  }
  const bytes = new Uint8Array(pool, used, length);
  used += length;
  return bytes;
}
