import { type Block, Hooks, type OptionsOf, Registry } from '@gable/core';
import type { WorkerContext } from '@gable/physics-worker';
import { type Stack, itemOfBlock } from '@gable/plugin-inventory';
import type contract from './contract.ts';
import type { Work } from './contract.ts';

export type MiningContext = WorkerContext<typeof contract>;
type Options = OptionsOf<typeof contract>;

/** Seconds for the blocks that every world begins with. */
const USUAL = new Map(
  Object.entries({
    stone: 1.5,
    brick: 1.5,
    slab: 1.2,
    plaster: 1,
    wood: 1.2,
    pillar: 1,
    planks: 0.9,
    stairs: 0.9,
    fence: 0.7,
    grass: 0.5,
    dirt: 0.5,
    sand: 0.4,
    lamp: 0.3,
    glass: 0.25,
    leaves: 0.2,
  }),
);

/** A block's `data` is the game's own, so a field of another type is taken to mean something else. */
export function hardnessOf(block: Block, options: Options): number | null {
  const name = itemOfBlock(block);
  for (const given of [options.blocks[name]?.hardness, block.data?.hardness]) {
    if (given === null || (typeof given === 'number' && given >= 0)) return given;
  }
  return USUAL.get(name) ?? (block.solid ? options.hardness : 0);
}

export function dropOf(block: Block, options: Options): string | null {
  const name = itemOfBlock(block);
  for (const given of [options.blocks[name]?.drops, block.data?.drops]) {
    if (given === null || typeof given === 'string') return given;
  }
  return name;
}

/** What other plugins have added through the service. */
export class Rules {
  readonly speeds = new Registry<(work: Work) => number | undefined>();
  readonly vetoes = new Hooks<[Work, 'break' | 'place'], string | null | undefined>('veto');
  readonly drops = new Registry<DropsHook>();
  readonly broken = new Hooks<[Work]>('broken');
  readonly placed = new Hooks<[Work]>('placed');
}

type DropsHook = (work: Work, stacks: readonly Stack[]) => readonly Stack[] | undefined;
