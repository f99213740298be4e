import { CHUNK, Trait, rgb } from '@gable/core';
import { defineWorker } from '@gable/physics-worker';
import contract, { STRIDE } from './contract.ts';

/** A first edit shows at once. In a run of edits, the picture is drawn again only this often. */
const [REST_MS, REST_TICKS] = [500, 30];

export default defineWorker(contract, (ctx) => {
  const { grid, ports } = ctx;

  /** The highest cell that the player can see. */
  function topOf(x: number, z: number): number | undefined {
    for (const layer of grid.layersAt(x >> 5, z >> 5)) {
      const base = layer * CHUNK;
      for (let bits = grid.column(x, base, z, Trait.FILLED); bits !== 0; bits &= ~(1 << (31 - Math.clz32(bits)))) {
        const y = base + 31 - Math.clz32(bits);
        if (!ctx.visibility.isHidden(x, y, z)) return y;
      }
    }
    return undefined;
  }

  const job = ctx.job('draw', function* () {
    const centre = ports.centre.value;
    if (!centre) return;
    const size = (ctx.options.span & ~1) + STRIDE * 2;
    const [x0, z0] = [centre[0] - size / 2, centre[1] - size / 2];
    const pixels = new Uint8ClampedArray(size * size * 4);
    const before: (number | undefined)[] = [];
    for (let row = 0; row < size; row++) {
      for (let column = 0; column < size; column++) {
        const y = topOf(x0 + column, z0 + row);
        const slope =
          y === undefined ? 0 : Math.sign(y - (before[column] ?? y)) + Math.sign(y - (before[column - 1] ?? y));
        before[column] = y;
        if (y === undefined) continue;
        const colour = rgb(grid.palette.blocks[grid.get(x0 + column, y, z0 + row)]!.colour);
        const at = (row * size + column) * 4;
        for (let part = 0; part < 3; part++)
          pixels[at + part] = ((colour >> (16 - part * 8)) & 255) * (0.95 + slope * 0.1);
        pixels[at + 3] = 255;
      }
      if (row % 4 === 3) yield;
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
    Object.assign(last, { time: performance.now(), tick: ctx.tick });
    edited = false;
    job.start();
  });
});
