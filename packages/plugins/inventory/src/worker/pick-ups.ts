import { type Entity, Focus, Hooks, boxAround, grow } from '@gable/core';
import { Drop } from '../components.ts';
import type { PickUp } from '../service.ts';
import { added } from '../stacks.ts';
import type { Parts, Stock } from './stock.ts';

/** A player who walks into a great heap takes it over several ticks. */
const MOST_A_TICK = 8;

/** Puts the drops near a player into their bag. What does not fit stays where it lies. */
export function createPickUps({ ctx, catalogue, holders, drops }: Parts, stock: Stock) {
  const listeners = new Hooks<[PickUp]>('picked up');
  const lying = ctx.store(Drop);

  /** `refused` has the items for which this bag has had no room in this tick. */
  function pickUp(by: Entity, drop: Entity, refused: Set<string>): PickUp | undefined {
    const { stack, readyAt } = lying.get(drop)!;
    if (readyAt > ctx.tick || (!stack.data && refused.has(stack.item))) return undefined;
    const { slots, left } = added(holders.slotsOf(by), stack, catalogue.kindOf(stack.item).stack);
    if (left > 0 && !stack.data) refused.add(stack.item);
    if (left === stack.count) return undefined;
    const at = drops.placeOf(drop);
    stock.write(by, slots);
    drops.setCount(drop, left);
    return { by, stack: { ...stack, count: stack.count - left }, at };
  }

  function gather(by: Entity): void {
    const middle = holders.placeOf(by);
    if (!middle) return;
    const { height, radius } = ctx.store(Focus).get(by)!;
    const body = boxAround(middle, [radius * 2, height, radius * 2]);
    const done: PickUp[] = [];
    const refused = new Set<string>();
    for (const drop of drops.within(grow(body, ctx.options.pickUpRange))) {
      const result = pickUp(by, drop, refused);
      if (result) done.push(result);
      if (done.length === MOST_A_TICK) break;
    }
    // Listeners may change anything, so they hear only when the loop is over.
    for (const result of done) {
      ctx.ports.pickedUp.emit(result);
      listeners.call(result);
    }
  }

  return { listeners, gather };
}
