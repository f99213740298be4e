import { GableError, check } from '@gable/core';

/** Some items of one kind. A stack is never changed in place. */
export interface Stack {
  /** The name of an item kind, or of a block. */
  readonly item: string;
  /** How many there are: a whole number from 1. */
  readonly count: number;
  /** JSON data of your own, such as a tool's wear. Only stacks with equal data join. By default there is none. */
  readonly data?: Readonly<Record<string, unknown>>;
}

/** What a container holds: a stack, or `null`, for each slot. */
export type Slots = readonly (Stack | null)[];

export const MOST_SLOTS = 256;
export const MOST_ITEMS = 1_000_000;

/** Gives a copy with only the fields that a stack has. */
export function checkStack(name: string, value: unknown): Stack {
  const given = check.record(name, value);
  check.keys(name, given, ['item', 'count', 'data']);
  const item = check.text(`The item of ${name}`, given.item);
  const count = check.integer(`The count of ${name}`, given.count, 1, MOST_ITEMS);
  if (given.data === undefined) return { item, count };
  const label = `The data of ${name}`;
  const text = JSON.stringify(check.json(label, check.record(label, given.data)), withSortedKeys);
  return text === '{}' ? { item, count } : { item, count, data: JSON.parse(text) as Record<string, unknown> };
}

/** Equal data then has equal text, in whatever order its fields were written. */
function withSortedKeys(_: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

export const checkSlots = (name: string, value: unknown): Slots =>
  check.list(name, value, MOST_SLOTS).map((stack, slot) => {
    return stack === null ? null : checkStack(`slot ${slot} of ${name}`, stack);
  });

export const emptySlots = (size: number): Slots => Array.from({ length: size }, () => null);

export const areAlike = (one: Stack, other: Stack): boolean =>
  one.item === other.item && JSON.stringify(one.data) === JSON.stringify(other.data);

export const withCount = (stack: Stack, count: number): Stack | null => (count > 0 ? { ...stack, count } : null);

export const countIn = (slots: Slots, item: string): number =>
  slots.reduce((sum, stack) => sum + (stack?.item === item ? stack.count : 0), 0);

/** Fills the stacks that are alike and then the empty slots, among those that `allows`. `left` did not fit. */
export function added(
  slots: Slots,
  stack: Stack,
  limit: number,
  allows: (slot: number) => boolean = () => true,
): { slots: Slots; left: number } {
  const places = [...slots.keys()].filter(allows);
  const alike = places.filter((slot) => slots[slot] && areAlike(slots[slot], stack));
  const empty = places.filter((slot) => !slots[slot]);
  const result = [...slots];
  let left = stack.count;
  for (const slot of [...alike, ...empty]) {
    const there = slots[slot]?.count ?? 0;
    const moved = Math.min(left, limit - there);
    if (moved <= 0) continue;
    result[slot] = withCount(stack, there + moved);
    left -= moved;
  }
  return { slots: result, left };
}

/** Takes items from the last slots first, so that the hotbar keeps its own. There must be enough. */
export function removed(slots: Slots, item: string, count: number): Slots {
  const result = [...slots];
  let left = count;
  for (let slot = slots.length - 1; slot >= 0 && left > 0; slot--) {
    const stack = slots[slot];
    if (stack?.item !== item) continue;
    const taken = Math.min(left, stack.count);
    result[slot] = withCount(stack, stack.count - taken);
    left -= taken;
  }
  return result;
}

/** What two slots hold after `count` items have been put from one on the other. A whole stack swaps with a stranger. */
export function moved(from: Stack, to: Stack | null, count: number, limit: number): [Stack | null, Stack | null] {
  if (to && !areAlike(from, to)) return count < from.count ? [from, to] : [to, from];
  // A stack that is over its limit, as after an update of the game, can still go whole to an empty slot.
  const room = to ? Math.max(0, limit - to.count) : Infinity;
  const going = Math.min(count, from.count, room);
  return [withCount(from, from.count - going), withCount(from, (to?.count ?? 0) + going)];
}

/** The same stacks in `size` slots, or in more if there are stacks beyond those. */
export function resized(slots: Slots, size: number): Slots {
  const needed = Math.max(size, slots.findLastIndex(Boolean) + 1);
  return needed === slots.length ? slots : Array.from({ length: needed }, (_, slot) => slots[slot] ?? null);
}

export function checkSlot(slots: Slots, slot: unknown): number {
  if (slots.length === 0) throw new GableError('That container has no slots.');
  return check.integer('slot', slot, 0, slots.length - 1);
}
