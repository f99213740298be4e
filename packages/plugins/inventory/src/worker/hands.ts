import { type Entity, GableError, Hooks, type Vec3, ZERO, add, check, length, scale } from '@gable/core';
import { isWalledOff } from '@gable/physics-worker';
import pointing from '@gable/plugin-pointing';
import { Container } from '../components.ts';
import type { Access, SlotRef } from '../service.ts';
import { MOST_ITEMS, type Stack, added, checkSlot, moved, withCount } from '../stacks.ts';
import type { Parts, Stock } from './stock.ts';

/** Reach is measured to a surface, and a container's middle can be this many cells further. */
const TO_MIDDLE = 2;
const THROW_SPEED = 5.5;
/** Seconds before a thrown item can be picked up, in which its thrower can walk away. */
const THROW_DELAY = 1.5;

/** What a player may do with slots. Nothing is ever "on the cursor", so a closed screen or a crash loses no item. */
export function createHands({ ctx, catalogue, holders, drops }: Parts, stock: Stock) {
  const { slotsOf } = stock;
  const pointers = ctx.use(pointing);
  const locks = new Hooks<[Access], string | null | undefined>('lock');

  function isAtHand(by: Entity, container: Entity): boolean {
    if (!ctx.store(Container).get(container)?.opens || holders.playerOf(container) !== undefined) return false;
    const place = holders.placeOf(container);
    if (!place) return false;
    const eyes = pointers.service.eyesOf(by);
    const reach = pointers.options.reach + TO_MIDDLE;
    if (length(add(place, eyes, -1)) > reach) return false;
    return ctx.side === 'alone' || !isWalledOff(ctx.grid, eyes, place, reach);
  }

  function open(by: Entity, container: Entity): boolean {
    if (!isAtHand(by, container)) return false;
    const reason = locks.first({ by, container });
    if (reason) ctx.ports.locked.emit({ by, reason });
    else ctx.ports.opened.emit({ by, container });
    return !reason;
  }

  function checkHolder(by: Entity, value: unknown): Entity {
    const holder = check.integer('holder', value, 1, Number.MAX_SAFE_INTEGER);
    if (holder === by) return holder;
    const reason = isAtHand(by, holder) ? locks.first({ by, container: holder }) : 'That is out of reach.';
    if (reason) throw new GableError(reason);
    return holder;
  }

  function checkPlace(by: Entity, name: string, value: unknown): SlotRef {
    const given = check.record(name, value);
    const holder = checkHolder(by, given.holder);
    return { holder, slot: checkSlot(slotsOf(holder), given.slot) };
  }

  const stackAt = ({ holder, slot }: SlotRef) => slotsOf(holder)[slot] ?? null;

  function toss(by: Entity, from: SlotRef, stack: Stack, count: number): void {
    const direction: Vec3 = pointers.service.directionOf(by) ?? ZERO;
    const velocity = add(scale([direction[0], Math.max(0, direction[1]), direction[2]], THROW_SPEED), [0, 2.5, 0]);
    const hand = add(pointers.service.eyesOf(by), [0, -0.35, 0]);
    drops.make({ ...stack, count }, hand, { velocity, delay: THROW_DELAY });
    stock.put(from, withCount(stack, stack.count - count));
  }

  function putOn(from: SlotRef, to: SlotRef, stack: Stack, count: number): void {
    if (from.holder === to.holder && from.slot === to.slot) return;
    const [behind, arrived] = moved(stack, stackAt(to), count, catalogue.kindOf(stack.item).stack);
    // The arrival is written first, because a bag with slots beyond its size shrinks when those are emptied.
    stock.put(to, arrived);
    stock.put(from, behind);
  }

  function send(from: SlotRef, holder: Entity, stack: Stack, count: number): void {
    const inHotbar = (slot: number) => slot < holders.hotbar;
    const allows = (slot: number) => holder !== from.holder || inHotbar(slot) !== inHotbar(from.slot);
    const { slots, left } = added(slotsOf(holder), { ...stack, count }, catalogue.kindOf(stack.item).stack, allows);
    stock.write(holder, slots);
    stock.put(from, withCount(stack, stack.count - count + left));
  }

  /** Takes a message as it came, and trusts nothing in it. */
  function move(by: Entity, message: unknown): void {
    const given = check.record('A move', message);
    const from = checkPlace(by, 'from', given.from);
    const wanted = check.integer('count', given.count ?? MOST_ITEMS, 1, MOST_ITEMS);
    const stack = stackAt(from);
    if (!stack) return;
    const count = Math.min(wanted, stack.count);
    if (given.to === null) toss(by, from, stack, count);
    else if (typeof given.to === 'number') send(from, checkHolder(by, given.to), stack, count);
    else putOn(from, checkPlace(by, 'to', given.to), stack, count);
  }

  return { locks, open, move };
}
