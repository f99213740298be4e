import { type BlockDefinition, GableError, type Half, check } from '@gable/core';
import { type Batch, GENERATING, type HostedPlugin, type Palette, type Timings, defaultsOf } from '@gable/core/host';
import type { CheckedLand, ChunkGenerator, Land } from '../grid/generator.ts';

/** Every chunk from the bottom to the top is made for each column in view. */
const TALLEST = 1024;
const NO_LAND: Land = { bottom: 0, top: 0, spawn: [0.5, 0, 0.5], fill() {} };

/** The generators of worker halves. They are kept apart, because one runs whether or not its plugin is on. */
export const generators = new WeakMap<Half, ChunkGenerator<never>>();

/** Sets up a map's generator, timed under its plugin. Its first failure is reported, and whatever fails is air. */
export function landOf(
  { map: { seed, generator }, hungGenerator }: NonNullable<Batch['start']>,
  palette: Palette,
  plugins: readonly HostedPlugin[],
  timings: Timings,
  fail: (plugin: string, error: unknown) => void,
): CheckedLand {
  const { plugin, version, options } = generator!;
  const row = timings.row(plugin, GENERATING);
  let failed = false;
  function attempt<T>(work: () => T): T | undefined {
    try {
      return timings.measure(row, work);
    } catch (error) {
      if (!failed) fail(plugin, error);
      failed = true;
      return undefined;
    }
  }

  const block = (given: string | BlockDefinition) =>
    typeof given === 'string' ? palette.resolve(given) : (palette.find(given.name) ?? palette.define(given));
  const land =
    !hungGenerator &&
    attempt(() => {
      const { contract, half } = plugins.find((one) => one.contract.id === plugin) ?? {};
      const create = half && (generators.get(half) as ChunkGenerator | undefined);
      if (!create) throw new GableError('It has no generator. Give one to defineWorker, as its third argument.');
      const made = create({ seed, version, options: { ...defaultsOf(contract!.options), ...options }, block });
      check.record('What a generator returns', made);
      check.integer('top', made.top, check.integer('bottom', made.bottom), made.bottom + TALLEST - 1);
      check.vector('spawn', made.spawn);
      return made;
    });
  const why = `The generator "${plugin}" has failed. An edit now would be saved against the wrong land, so none is made.`;
  if (!land) return { ...NO_LAND, broken: why };

  return {
    ...land,
    get broken() {
      return failed ? why : undefined;
    },
    fill(cells, cx, cy, cz) {
      const whole = attempt(() => {
        land.fill(cells, cx, cy, cz);
        // One quick pass clears nearly every chunk: no block is above all the blocks' bits together.
        const [pairs, blocks] = [new Int32Array(cells.buffer), palette.blocks.length];
        let bits = 0;
        for (let at = 0; at < pairs.length; at++) bits |= pairs[at]!;
        if (((bits | (bits >>> 16)) & 0xffff) < blocks) return true;
        for (let at = 0; at < cells.length; at++)
          if (cells[at]! >= blocks) check.refuse('Each cell', 'an index that block() gave', cells[at]);
        return true;
      });
      if (!whole) cells.fill(0);
    },
  };
}
