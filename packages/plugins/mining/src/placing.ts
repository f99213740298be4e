import { type Entity, Trait, type Vec3, add } from '@gable/core';
import inventory from '@gable/plugin-inventory';
import pointing, { type Target } from '@gable/plugin-pointing';
import type { Work } from './contract.ts';
import type { MiningContext, Rules } from './rules.ts';
import { turnedName } from './turning.ts';

/**
 * Returns what places the block in a player's hand against their target. That returns false if there is nothing to
 * place, or nowhere to put it. With `quietly` it does not tell the player of a veto.
 */
export function createPlacing(ctx: MiningContext, rules: Rules) {
  const { grid, options, ports } = ctx;
  const items = ctx.use(inventory).service;
  const pointers = ctx.use(pointing).service;
  /** The cells whose edits wait for this tick's end. Two players must not both pay for one. */
  const claimed = new Set<string>();

  function isFree(cell: Vec3): boolean {
    const isEmpty = grid.get(...cell) === 0 || grid.is(...cell, Trait.LIQUID);
    return isEmpty && !claimed.has(cell.join());
  }

  function commit(work: Work, name: string): void {
    const { by, cell } = work;
    // The item goes now, so that nothing else can spend it before the edit is made.
    const paid = options.creative ? null : items.consume(by);
    claimed.add(cell.join());
    const only = grid.get(...cell) === 0 ? 'empty' : 'filled';
    ctx.voxels.edit({ cell, block: name, only }, ({ changed, refused }) => {
      claimed.delete(cell.join());
      if (changed > 0) {
        const done = { ...work, block: grid.palette.blocks[ctx.voxels.resolve(name)]! };
        ports.placed.emit(done);
        rules.placed.call(done);
        return;
      }
      if (refused) ports.refused.emit({ ...work, reason: refused });
      if (!paid) return;
      if (ctx.players.all.some(({ entity }) => entity === by)) items.give(by, paid.item, 1, paid.data);
      else items.drop(paid, add(cell, [0.5, 0.5, 0.5]));
    });
  }

  return function place(by: Entity, target: Target | null, quietly = false): boolean {
    const held = items.held(by);
    const block = held && items.kindOf(held.item).block;
    if (!block || !target?.cell) return false;
    const { normal } = target;
    const cell = add(target.cell, normal);
    if (!isFree(cell)) return false;

    const work = { by, cell, block, normal, held };
    const name = turnedName(block, target, pointers.directionOf(by)!);
    // Only the server can add a rotation to the palette, so the first block that has it shows a round trip later.
    if (ctx.side === 'replica' && grid.palette.find(name) === undefined) {
      return true;
    }
    const reason = rules.vetoes.first(work, 'place') || ctx.voxels.vetoOf({ cell, block: name });
    if (reason && !quietly) ports.refused.emit({ ...work, reason });
    if (!reason) commit(work, name);
    return !reason;
  };
}
