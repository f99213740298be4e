/** The shapes of what a guest may send. The worker half then checks the slots, the reach and the locks. */
import { type Entity, check } from '@gable/core';
import type { SlotRef } from './service.ts';
import { MOST_ITEMS, MOST_SLOTS } from './stacks.ts';

export const checkHotbarSlot = (slot: unknown): number => check.integer('slot', slot, 0, 8);

const checkHolder = (holder: unknown): Entity => check.integer('holder', holder, 1, Number.MAX_SAFE_INTEGER);

function checkPlace(name: string, value: unknown): SlotRef {
  const { holder, slot } = check.record(name, value);
  return { holder: checkHolder(holder), slot: check.integer('slot', slot, 0, MOST_SLOTS - 1) };
}

function checkGoal(to: unknown): SlotRef | Entity | null {
  if (to === null) return null;
  return typeof to === 'number' ? checkHolder(to) : checkPlace('to', to);
}

export function checkMove(payload: unknown): { from: SlotRef; to: SlotRef | Entity | null; count: number } {
  const { from, to, count } = check.record('A move', payload);
  return {
    from: checkPlace('from', from),
    to: checkGoal(to),
    count: check.integer('count', count ?? MOST_ITEMS, 1, MOST_ITEMS),
  };
}
