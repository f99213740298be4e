import { type Block, type Box, type Vec3, ZERO, boxesOf, cellIndex, vec } from '@gable/core';
import type { GroundChunk, GroundNews } from './contract.ts';
import { REACH, keysRound } from './reach.ts';

const [WIDTH, HEIGHT, DEPTH] = vec((axis) => REACH[axis] * 2 + 1);

const isInside = ({ min, max }: Box, x: number, y: number, z: number) =>
  x >= min[0] && x <= max[0] && y >= min[1] && y <= max[1] && z >= min[2] && z <= max[2];

/** The page's copy of what particles can hit round the camera. */
export class Ground {
  readonly #palette: () => readonly Block[];
  readonly #boxes = new WeakMap<Block, readonly Box[]>();
  #byKey = new Map<number, GroundChunk>();
  /** In the order of `keysRound`. */
  #chunks: (GroundChunk | undefined)[] = [];
  /** The coordinates of the lowest chunk in reach. */
  #corner: Vec3 = ZERO;

  constructor(palette: () => readonly Block[]) {
    this.#palette = palette;
  }

  hear({ reset, middle, chunks }: GroundNews): void {
    if (reset) this.#byKey.clear();
    for (const chunk of chunks) this.#byKey.set(chunk.key, chunk);
    this.#corner = vec((axis) => middle[axis] - REACH[axis]);
    this.#chunks = keysRound(middle).map((key) => this.#byKey.get(key));
    this.#byKey = new Map(this.#chunks.flatMap((chunk) => (chunk ? [[chunk.key, chunk]] : [])));
  }

  #chunkAt(x: number, y: number, z: number): GroundChunk | undefined {
    const corner = this.#corner;
    const cx = (x >> 5) - corner[0];
    const cy = (y >> 5) - corner[1];
    const cz = (z >> 5) - corner[2];
    if (cx < 0 || cy < 0 || cz < 0 || cx >= WIDTH || cy >= HEIGHT || cz >= DEPTH) return undefined;
    return this.#chunks[(cx * HEIGHT + cy) * DEPTH + cz];
  }

  /** Whether a point is in a solid block or, with `wet`, in a liquid. What is out of reach counts as air. */
  isFilled(px: number, py: number, pz: number, wet: boolean): boolean {
    const x = Math.floor(px);
    const y = Math.floor(py);
    const z = Math.floor(pz);
    const chunk = this.#chunkAt(x, y, z);
    if (!chunk) return false;
    const column = ((x & 31) << 5) | (z & 31);
    const bit = 1 << (y & 31);
    if (wet && chunk.liquid !== null && (chunk.liquid[column]! & bit) !== 0) return true;
    if (chunk.solid === null || (chunk.solid[column]! & bit) === 0) return false;
    const shaped = chunk.shaped.get(cellIndex(x, y, z));
    return shaped === undefined || this.#isInShape(shaped, px - x, py - y, pz - z);
  }

  #isInShape(index: number, x: number, y: number, z: number): boolean {
    const block = this.#palette()[index];
    if (!block) return false;
    const boxes = this.#boxes.get(block) ?? boxesOf(block.shape, block.rotation);
    this.#boxes.set(block, boxes);
    return boxes.some((box) => isInside(box, x, y, z));
  }

  /** Whether a point is in reach, and nothing solid or liquid that is in reach is at it or above it. */
  isOutdoors(px: number, py: number, pz: number): boolean {
    const x = Math.floor(px);
    const y = Math.floor(py);
    const z = Math.floor(pz);
    const column = ((x & 31) << 5) | (z & 31);
    const top = (this.#corner[1] + HEIGHT) << 5;
    let above = -1 << (y & 31);
    for (let height = y; height < top; height += 32) {
      const chunk = this.#chunkAt(x, height, z);
      if (!chunk) return false;
      const filled = (chunk.solid?.[column] ?? 0) | (chunk.liquid?.[column] ?? 0);
      if ((filled & above) !== 0) return false;
      above = -1;
    }
    return y < top;
  }
}
