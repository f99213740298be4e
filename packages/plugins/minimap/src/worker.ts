import { CHUNK, Trait, rgb } from '@gable/core';
import { defineWorker } from '@gable/physics-worker';
import contract, { STRIDE } from './contract.ts';

/** A first edit shows at once. In a run of edits, the picture is drawn again only this often. */
const REST_MS = 500;
const REST_TICKS = 30;

/** What is seen from above in a square of columns, row by row. Where nothing is, the block is 0. */
interface Tops {
  readonly x0: number;
  readonly z0: number;
  readonly size: number;
  readonly heights: Int32Array;
  readonly blocks: Uint16Array;
}

export default defineWorker(contract, (ctx) => {
  const { grid, ports } = ctx;

  /** The highest cell of one column of a chunk that the player can see. */
  function topIn(bits: number, x: number, base: number, z: number): number | undefined {
    for (let left = bits; left !== 0; left &= ~(1 << (31 - Math.clz32(left)))) {
      const y = base + 31 - Math.clz32(left);
      if (!ctx.visibility.isHidden(x, y, z)) return y;
    }
    return undefined;
  }

  /** Finds the tops in one column of chunks. It reads each chunk once, from the highest, until every top is found. */
  function* survey(tops: Tops, cx: number, cz: number): Generator<void, void> {
    const { x0, z0, size, heights, blocks } = tops;
    let open: number[] = [];
    for (let z = Math.max(z0, cz * CHUNK); z < Math.min(z0 + size, (cz + 1) * CHUNK); z++) {
      for (let x = Math.max(x0, cx * CHUNK); x < Math.min(x0 + size, (cx + 1) * CHUNK); x++)
        open.push((z - z0) * size + x - x0);
    }
    for (const layer of grid.layersAt(cx, cz)) {
      if (open.length === 0) return;
      const mask = grid.chunk(cx, layer, cz).mask(Trait.FILLED);
      const stillOpen: number[] = [];
      for (const pixel of open) {
        const x = x0 + (pixel % size);
        const z = z0 + Math.floor(pixel / size);
        const y = topIn(mask[((x & 31) << 5) | (z & 31)]!, x, layer * CHUNK, z);
        if (y === undefined) {
          stillOpen.push(pixel);
          continue;
        }
        heights[pixel] = y;
        blocks[pixel] = grid.get(x, y, z);
      }
      open = stillOpen;
      yield;
    }
  }

  /** A cell is lighter where the land rises from its neighbours to the north and west, and darker where it falls. */
  function paintRow({ size, heights, blocks }: Tops, row: number, pixels: Uint8ClampedArray): void {
    for (let pixel = row * size; pixel < (row + 1) * size; pixel++) {
      if (blocks[pixel] === 0) continue;
      let slope = 0;
      if (row > 0 && blocks[pixel - size] !== 0) slope += Math.sign(heights[pixel]! - heights[pixel - size]!);
      if (pixel > row * size && blocks[pixel - 1] !== 0) slope += Math.sign(heights[pixel]! - heights[pixel - 1]!);
      const colour = rgb(grid.palette.blocks[blocks[pixel]!]!.colour);
      for (let part = 0; part < 3; part++)
        pixels[pixel * 4 + part] = ((colour >> (16 - part * 8)) & 255) * (0.95 + slope * 0.1);
      pixels[pixel * 4 + 3] = 255;
    }
  }

  const job = ctx.job('draw', function* () {
    const centre = ports.centre.value;
    if (!centre) return;
    const size = (ctx.options.span & ~1) + STRIDE * 2;
    const x0 = centre[0] - size / 2;
    const z0 = centre[1] - size / 2;
    const tops = { x0, z0, size, heights: new Int32Array(size * size), blocks: new Uint16Array(size * size) };
    for (let cx = x0 >> 5; cx <= (x0 + size - 1) >> 5; cx++) {
      for (let cz = z0 >> 5; cz <= (z0 + size - 1) >> 5; cz++) yield* survey(tops, cx, cz);
    }
    const pixels = new Uint8ClampedArray(size * size * 4);
    for (let row = 0; row < size; row++) {
      paintRow(tops, row, pixels);
      if (row % 16 === 15) yield;
    }
    ports.picture.set({ x0, z0, size, pixels }, [pixels.buffer]);
  });

  for (const listen of [ports.centre.on, ports.redraw.on, ctx.onOptions]) listen(() => job.start());

  let edited = false;
  const last = { time: -Infinity, tick: 0 };
  function noteEdit(): void {
    edited = true;
  }
  ctx.voxels.onEdit(noteEdit);
  ctx.voxels.onRedefine(noteEdit);
  ctx.system('publish', () => {
    if (!edited || (performance.now() - last.time < REST_MS && ctx.tick - last.tick < REST_TICKS)) return;
    last.time = performance.now();
    last.tick = ctx.tick;
    edited = false;
    job.start();
  });
});
