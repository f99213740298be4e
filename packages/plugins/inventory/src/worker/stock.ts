import { type Entity, GableError, type Vec3, check } from '@gable/core';
import { Container } from '../components.ts';
import type { ContainerOptions, SlotRef } from '../service.ts';
import {
  MOST_ITEMS,
  MOST_SLOTS,
  type Slots,
  type Stack,
  added,
  checkSlot,
  checkStack,
  countIn,
  emptySlots,
  removed,
  resized,
  withCount,
} from '../stacks.ts';
import type { Catalogue } from './catalogue.ts';
import type { Chests } from './chests.ts';
import type { InventoryContext } from './context.ts';
import type { Drops } from './drops.ts';
import type { Holders } from './holders.ts';

export interface Parts {
  readonly ctx: InventoryContext;
  readonly catalogue: Catalogue;
  readonly holders: Holders;
  readonly drops: Drops;
  readonly chests: Chests;
}

/** The calls that change what a holder has. Each checks all that it was given before it changes anything. */
export function createStock({ ctx, catalogue, holders, drops, chests }: Parts) {
  /** An edit that changes no cell can bring a container back unheard, with items that it no longer has. */
  function slotsOf(holder: Entity): Slots {
    chests.catchUp();
    return holders.slotsOf(holder);
  }

  function write(holder: Entity, slots: Slots): void {
    holders.write(holder, slots);
    chests.catchUp();
  }

  function placeOf(holder: Entity): Vec3 {
    const place = holders.placeOf(holder);
    if (place) return place;
    throw new GableError(`Entity ${holder} has no Transform, so there is nowhere to drop its items.`);
  }

  function give(holder: Entity, item: string, count = 1, data?: Stack['data']): number {
    const stack = catalogue.checkNew({ item, count, data });
    const { slots, left } = added(slotsOf(holder), stack, catalogue.kindOf(stack.item).stack);
    if (left > 0) drops.make({ ...stack, count: left }, placeOf(holder));
    write(holder, slots);
    return left;
  }

  function take(holder: Entity, item: string, count = 1): boolean {
    check.integer('count', count, 0, MOST_ITEMS);
    const slots = slotsOf(holder);
    if (countIn(slots, check.text('item', item)) < count) return false;
    write(holder, removed(slots, item, count));
    return true;
  }

  function put({ holder, slot }: SlotRef, stack: Stack | null): Stack | null {
    const slots = slotsOf(holder);
    write(holder, slots.with(checkSlot(slots, slot), stack === null ? null : checkStack('the stack', stack)));
    return slots[slot] ?? null;
  }

  const handOf = (by: Entity): SlotRef => ({ holder: by, slot: holders.selectedOf(by) });
  const held = (by: Entity): Stack | null => holders.slotsOf(by)[holders.selectedOf(by)] ?? null;

  function consume(by: Entity): Stack | null {
    const stack = held(by);
    if (!stack) return null;
    put(handOf(by), withCount(stack, stack.count - 1));
    return withCount(stack, 1);
  }

  function attach(entity: Entity, options: ContainerOptions = {}): void {
    check.keys('A container', check.record('options', options), ['slots', 'label', 'opens']);
    if (holders.playerOf(entity) !== undefined) throw new GableError("A player's entity has a bag already.");
    const containers = ctx.store(Container);
    const before = containers.get(entity);
    containers.add(entity, {
      slots: resized(before?.slots ?? [], check.integer('slots', options.slots ?? 9, 1, MOST_SLOTS)),
      label: check.text('label', options.label ?? 'Container'),
      opens: check.boolean('opens', options.opens ?? true) ? 1 : 0,
      block: before?.block ?? '',
    });
  }

  function spill(holder: Entity): void {
    const slots = slotsOf(holder);
    const place = placeOf(holder);
    // A player who spills is still standing there, so the items wait for them to go.
    const delay = holders.playerOf(holder) === undefined ? 0.4 : 2;
    for (const stack of slots) if (stack) drops.make(stack, place, { delay });
    write(holder, emptySlots(slots.length));
  }

  return { slotsOf, write, give, take, put, handOf, held, consume, attach, spill };
}

export type Stock = ReturnType<typeof createStock>;
