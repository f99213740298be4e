import {
  type Block,
  type Dispose,
  type Entity,
  type Vec3,
  check,
  component,
  definePlugin,
  option,
  port,
  service,
} from '@gable/core';
import inventory, { type Stack } from '@gable/plugin-inventory';
import pointing from '@gable/plugin-pointing';

/** How a block is mined. Give these fields in the block's `data`, or in the option `blocks`, which comes first. */
export interface BlockRule {
  /** Seconds that it takes to break by hand. With `null` it cannot be broken. */
  readonly hardness?: number | null;
  /** The item that it leaves, or `null` for none. By default it leaves itself. */
  readonly drops?: string | null;
}

/** A player's work on one block. */
export interface Work {
  /** The player's entity. */
  readonly by: Entity;
  /** The cell that is broken or filled. */
  readonly cell: Vec3;
  /** The block that is broken, or the one that is placed. */
  readonly block: Block;
  /** The unit vector that points out of the face that the player points at. */
  readonly normal: Vec3;
  /** What was in the player's hand, or `null`. */
  readonly held: Stack | null;
}

/** On a player's entity while they break or place blocks. The cracks are drawn from it. */
export const Mining = component(
  'mining.Mining',
  {
    /** The X of the cell that is being broken. */
    x: 0,
    /** The Y of that cell. */
    y: 0,
    /** The Z of that cell. */
    z: 0,
    /** The palette index of its block, or 0 if none is being broken. */
    block: 0,
    /** How far the breaking has come, from 0 to 1. */
    progress: 0,
    /** The ticks that have been spent on it. */
    ticks: 0,
    /** The ticks until a held button begins on the next block. */
    rest: 0,
    /** The ticks until a held button places another block, or 0 if it will not. */
    repeat: 0,
  },
  {
    replicated: true,
    saved: true,
    motion: true,
    steps: { progress: 1 / 32, ticks: Infinity, rest: Infinity, repeat: Infinity },
  },
);

/**
 * The `mining` plugin's service in the worker.
 *
 * @example
 * ```ts
 * // In a worker half: a pickaxe is quick on stone, and the lowest layer stays.
 * const mines = ctx.use(mining).service;
 * mines.speed(({ held, block }) => (held?.item === 'pickaxe' && block.name === 'stone' ? 5 : 1));
 * mines.veto(({ cell }) => (cell[1] <= 0 ? 'That is bedrock.' : null));
 * ```
 */
export interface Mines {
  /** Gives the seconds that a block takes to break by hand, or `null` if it cannot be broken. */
  hardnessOf(block: Block): number | null;
  /** Adds a factor to the speed of breaking, as a tool does. All factors are multiplied. It is asked in each tick. */
  speed(factor: (work: Work) => number): Dispose;
  /**
   * Adds a rule of your own. While `judge` returns a reason, the block is not broken or placed, and the player is shown
   * the reason. `judge` may only read. The vetoes of `ctx.voxels` hold too.
   */
  veto(judge: (work: Work, action: 'break' | 'place') => string | null | undefined): Dispose;
  /**
   * Decides what a broken block leaves. `change` gets the stacks so far, and returns others or, to leave them as they
   * are, nothing.
   */
  drops(change: (work: Work, stacks: readonly Stack[]) => readonly Stack[] | undefined): Dispose;
  /** Calls `listener` when a player has broken a block, and its drops have been made. */
  onBreak(listener: (work: Work) => unknown): Dispose;
  /** Calls `listener` when a player has placed a block. */
  onPlace(listener: (work: Work) => unknown): Dispose;
}

const workerOf = ({ by }: Work) => by;

function checkRules(name: string, value: unknown): Record<string, BlockRule> {
  const rules = check.record(name, value);
  for (const [block, given] of Object.entries(rules)) {
    const label = `${name}.${block}`;
    const rule = check.record(label, given);
    check.keys(label, rule, ['hardness', 'drops']);
    check.number(`${label}.hardness`, rule.hardness ?? 0, 0);
    check.text(`${label}.drops`, rule.drops ?? '');
  }
  return structuredClone(rules) as Record<string, BlockRule>;
}

/** Lets players break blocks by holding `mine`, and place the block in their hand with `item.use`. */
export default definePlugin({
  id: 'mining',
  source: import.meta.url,
  runs: 'both',
  personal: ['chips'],
  requires: [pointing, inventory],
  optional: ['character', 'editor', 'health', 'particles'],
  components: [Mining],
  options: {
    /** Rules by the name of a block, for blocks that you do not define yourself. They come before a block's `data`. */
    blocks: option.custom<Readonly<Record<string, BlockRule>>>({}, checkRules),
    /** Seconds that a solid block takes to break, if nothing else says. The default blocks have times of their own. */
    hardness: option.number(0.75, { min: 0, max: 3600 }),
    /** Seconds from one block to the next while a button is held. */
    repeat: option.number(0.25, { min: 0.02, max: 3600 }),
    /** Puts what a block leaves straight into the bag, and drops only what does not fit. */
    collect: option.boolean(false),
    /** Every block that can be broken breaks at once and leaves nothing, and placing uses up no item. */
    creative: option.boolean(false),
    /** Turns a standing character towards the block that it is breaking. That ends any `face` of your own. */
    face: option.boolean(true),
    /** With the `particles` plugin, chips fly from a block that is struck or broken. */
    chips: option.boolean(true),
  },
  ports: {
    /** A player has struck a block. It comes four times a second while they break one, for sounds and chips. */
    struck: port.event<Work>({ about: workerOf }),
    /** A player has broken a block. */
    broken: port.event<Work>({ about: workerOf, predicted: true }),
    /** A player has placed a block. */
    placed: port.event<Work>({ about: workerOf, predicted: true }),
    /** A veto has kept a player from breaking or placing a block. */
    refused: port.event<
      Work & {
        /** What the veto returned. */
        readonly reason: string;
      }
    >({ about: workerOf, private: true }),
  },
  workerService: service<Mines>(),
});
