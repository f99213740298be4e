import { type Entity, GableError, TICK, TICK_RATE, add, blockInPatch, sameVec } from '@gable/core';
import inventory, { type Stack } from '@gable/plugin-inventory';
import pointing from '@gable/plugin-pointing';
import type { Mining, Work } from './contract.ts';
import { type MiningContext, type Rules, dropOf, hardnessOf } from './rules.ts';

export type Progress = Omit<typeof Mining.defaults, 'repeat'>;

export const IDLE: Progress = { x: 0, y: 0, z: 0, block: 0, progress: 0, ticks: 0, rest: 0 };
const TICKS_A_STRIKE = TICK_RATE / 4;
/** Adding up a tick's share sixty times can fall a hair short of 1. */
const DONE = 1 - 1e-9;

/** Returns what does one tick's work for a player who holds `mine`, and gives how far they have come. */
export function createBreaking(ctx: MiningContext, rules: Rules) {
  const { grid, options, ports } = ctx;
  const items = ctx.use(inventory).service;
  const pointers = ctx.use(pointing).service;

  /** A block stays if what it leaves cannot be made, as when the plugin that defines that item is off. */
  function faultInDrop({ block }: Work): string | null {
    const item = options.creative ? null : dropOf(block, options);
    try {
      if (item !== null) items.check({ item, count: 1 });
      return null;
    } catch (error) {
      if (error instanceof GableError) return `Block "${block.name}" has nothing to leave. ${error.message}`;
      throw error;
    }
  }

  function refusalOf(work: Work): string | null {
    const container = items.containerAt(work.cell);
    const lock = container === undefined ? null : items.lockOf(work.by, container);
    return rules.vetoes.first(work, 'break') || lock || faultInDrop(work);
  }

  function leaveDrops(work: Work): void {
    const item = options.creative ? null : dropOf(work.block, options);
    let stacks: readonly Stack[] = item === null ? [] : [{ item, count: 1 }];
    for (const change of rules.drops.items) stacks = change(work, stacks) ?? stacks;
    const collects = options.collect && ctx.players.all.some(({ entity }) => entity === work.by);
    for (const stack of stacks) {
      if (collects) items.give(work.by, stack.item, stack.count, stack.data);
      else items.drop(stack, add(work.cell, [0.5, 0.3, 0.5]));
    }
  }

  function finish(work: Work): void {
    ctx.voxels.edit({ cell: work.cell, block: 'air' }, ({ changed, refused, undo }) => {
      if (refused) ports.refused.emit({ ...work, reason: refused });
      // Another player may have broken it in the same tick, or an earlier edit may have changed it.
      if (changed === 0) return;
      const done = { ...work, block: grid.palette.blocks[blockInPatch(undo, ...work.cell)!]! };
      if (ctx.side !== 'replica') leaveDrops(done);
      ports.broken.emit(done);
      rules.broken.call(done);
    });
  }

  function shareOfTick(work: Work, hardness: number): number {
    const speed = rules.speeds.items.reduce((product, factor) => product * (factor(work) ?? 1), 1);
    if (speed === 0) return 0;
    return options.creative || hardness === 0 ? 1 : (TICK * speed) / hardness;
  }

  return function dig(by: Entity, before: Progress, pressed: boolean): Progress {
    if (before.rest > 0 && !pressed) return { ...IDLE, rest: before.rest - 1 };
    const target = pointers.targetOf(by);
    if (!target?.cell) return IDLE;
    const { cell, normal } = target;
    const block = grid.palette.blocks[target.block]!;
    const hardness = hardnessOf(block, options);
    if (hardness === null) return IDLE;

    const work = { by, cell, block, normal, held: items.held(by) };
    const goesOn = before.block === target.block && sameVec(cell, [before.x, before.y, before.z]);
    const reason = refusalOf(work) || (!goesOn && ctx.voxels.vetoOf({ cell, block: 'air' }));
    if (reason) {
      if (pressed) ports.refused.emit({ ...work, reason });
      return IDLE;
    }

    const { progress: reached, ticks } = goesOn ? before : IDLE;
    const progress = reached + shareOfTick(work, hardness);
    if (progress >= DONE) {
      finish(work);
      return { ...IDLE, rest: Math.round(options.repeat * TICK_RATE) };
    }
    if (ticks % TICKS_A_STRIKE === 0) ports.struck.emit(work);
    const [x, y, z] = cell;
    return { x, y, z, block: target.block, progress, ticks: ticks + 1, rest: 0 };
  };
}
