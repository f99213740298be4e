import { type Block, type Box, Cell, type Entity, type Vec3, add, check, contains, sameVec, union } from '@gable/core';
import type { Saved } from '@gable/physics-worker';
import { Container, Drop } from '../components.ts';
import contract from '../contract.ts';
import { itemOfBlock } from '../kinds.ts';
import { MOST_SLOTS, type Slots, added, emptySlots } from '../stacks.ts';
import type { Catalogue } from './catalogue.ts';
import type { InventoryContext } from './context.ts';
import type { Drops } from './drops.ts';

/** How many spilled containers are remembered, in case an undo brings them back. */
const MOST_REMEMBERED = 1000;

const CHEST = {
  name: 'chest',
  colour: '#a9742f',
  roof: false,
  shape: [[1, 0, 1, 15, 14, 15]],
  textures: { side: contract.asset('chest-side.png'), top: contract.asset('chest-top.png') },
  data: { slots: 27 },
} as const;

/** The slots of the container that a block has, or 0 if it has none. */
export function slotsIn(block: Block): number {
  const size = block.data?.slots;
  return typeof size === 'number' && size >= 1 ? Math.min(size, MOST_SLOTS) : 0;
}

/**
 * The containers on cells. The engine destroys a cell's entity before anybody hears of the edit, so this keeps a copy
 * of what each held, from which it is spilled. A player's copy of a server's world neither makes nor spills any.
 */
export class Chests {
  readonly #ctx: InventoryContext;
  readonly #catalogue: Catalogue;
  readonly #drops: Drops;
  readonly #known = new Map<Entity, { cell: Vec3; slots: Slots }>();
  readonly #spilled: Saved<readonly Entity[]>;
  readonly #changes;
  readonly #moves;

  constructor(ctx: InventoryContext, catalogue: Catalogue, drops: Drops) {
    this.#ctx = ctx;
    this.#catalogue = catalogue;
    this.#drops = drops;
    this.#spilled = ctx.saved<readonly Entity[]>({ version: 1, initial: [] });
    check.list('The spilled containers', this.#spilled.value);
    this.#changes = ctx.changes(Container);
    this.#moves = ctx.changes(Cell);
    if (ctx.side === 'replica') return;
    if (ctx.options.chest && ctx.grid.palette.find(CHEST.name) === undefined) ctx.voxels.define(CHEST);

    this.catchUp();
    // Cells may have been edited while this plugin was off.
    this.#endReplaced([...this.#known.keys()]);
    ctx.voxels.onEdit(({ boxes }) => {
      this.catchUp();
      this.#endReplaced(this.#within(boxes.reduce(union)));
    });
  }

  /** Gives the container of a cell, and makes it when it is first asked for. */
  at = (place: Vec3): Entity | undefined => {
    const ctx = this.#ctx;
    const cell = check.cell('cell', place);
    const block = ctx.grid.palette.blocks[ctx.grid.get(...cell)]!;
    const containers = ctx.store(Container);
    const found = ctx.cells.find(cell);
    if (found !== undefined && containers.has(found)) return found;
    const size = slotsIn(block);
    if (size === 0 || ctx.side === 'replica') return undefined;
    const { name, label } = this.#catalogue.kindOf(itemOfBlock(block));
    const entity = ctx.cells.entityOf(cell);
    containers.add(entity, { slots: emptySlots(size), label, block: name });
    this.catchUp();
    return entity;
  };

  /** Call it after each write to a container, so that the copy is right when an edit comes. */
  catchUp(): void {
    const ctx = this.#ctx;
    if (ctx.side === 'replica') return;
    for (const entity of this.#moves.take().written.map(ctx.entities.idOf)) {
      const known = this.#known.get(entity);
      if (known) known.cell = this.#cellOf(entity);
    }
    const { removed, written } = this.#changes.take();
    if (removed.length + written.length === 0) return;
    const containers = ctx.store(Container);
    const gone = removed.map(({ entity }) => entity).filter((entity) => !containers.has(entity));
    const changed = written.map(ctx.entities.idOf).filter((entity) => containers.get(entity)!.block !== '');
    for (const entity of gone.sort((a, b) => a - b)) this.#spill(entity);
    for (const entity of changed) {
      if (!this.#known.has(entity) && this.#spilled.value.includes(entity)) this.#takeBack(entity);
      this.#known.set(entity, { cell: this.#cellOf(entity), slots: containers.get(entity)!.slots });
    }
  }

  #cellOf(entity: Entity): Vec3 {
    const { x, y, z } = this.#ctx.store(Cell).get(entity)!;
    return [x, y, z];
  }

  #within(box: Box): Entity[] {
    // Nearly every edit in play is of one cell, and must not cost by the number of containers.
    if (!sameVec(box.min, box.max)) return [...this.#known.keys()].filter((one) => contains(box, this.#cellOf(one)));
    const found = this.#ctx.cells.find(box.min);
    return found !== undefined && this.#known.has(found) ? [found] : [];
  }

  /** Ends the containers whose block has been replaced by another, which the engine leaves in place. */
  #endReplaced(candidates: readonly Entity[]): void {
    const { entities, grid } = this.#ctx;
    const containers = this.#ctx.store(Container);
    for (const entity of candidates) {
      const cell = this.#cellOf(entity);
      const now = itemOfBlock(grid.palette.blocks[grid.get(...cell)]!);
      if (now !== containers.get(entity)!.block) entities.destroy(entity);
    }
    this.catchUp();
  }

  #spill(entity: Entity): void {
    const known = this.#known.get(entity);
    this.#known.delete(entity);
    if (!known) return;
    const stacks = known.slots.filter((stack) => stack !== null);
    for (const stack of stacks) this.#drops.make(stack, add(known.cell, [0.5, 0.5, 0.5]), {}, entity);
    // An empty one is noted too, because the undo of an older edit may still hold what it once had.
    this.#spilled.set([...this.#spilled.value, entity].slice(-MOST_REMEMBERED));
  }

  /** An undo has brought a container back full. It gets only those of its items that still lie where they spilled. */
  #takeBack(entity: Entity): void {
    const containers = this.#ctx.store(Container);
    const lying = this.#ctx.store(Drop);
    let slots = emptySlots(containers.get(entity)!.slots.length);
    for (const drop of lying.all().filter((one) => lying.get(one)!.source === entity)) {
      const stack = this.#drops.stackOf(drop);
      const result = added(slots, stack, this.#catalogue.kindOf(stack.item).stack);
      slots = result.slots;
      this.#drops.setCount(drop, result.left);
    }
    containers.set(entity, { slots });
    this.#spilled.set(this.#spilled.value.filter((other) => other !== entity));
  }
}
