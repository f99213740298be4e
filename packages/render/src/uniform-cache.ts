import type { ProgramInfo } from 'twgl.js';

interface Slot {
  readonly set: (value: unknown) => void;
  /** The numbers that the program holds. Textures are bound each time, since all programs share the units. */
  held: number[] | undefined;
}

const slotsOf = new WeakMap<ProgramInfo, Map<string, Slot>>();

/** Whether `value` is what `slot` holds. If it is numbers and is not, the slot now holds it. */
function holds(slot: Slot, value: unknown): boolean {
  const single = typeof value === 'number';
  if (!single && typeof (value as ArrayLike<unknown> | null)?.[0] !== 'number') return false;
  const count = single ? 1 : (value as number[]).length;
  let same = slot.held?.length === count;
  const held = same ? slot.held! : (slot.held = []);
  for (let at = 0; at < count; at++) {
    const part = single ? value : (value as number[])[at]!;
    same &&= held[at] === part;
    held[at] = part;
  }
  return same;
}

/** Sets uniforms through twgl's setters, and leaves out the calls that would change nothing. */
export function setChanged(program: ProgramInfo, values: object): void {
  let slots = slotsOf.get(program);
  if (!slots) {
    const entries = Object.entries(program.uniformSetters).map(([name, set]): [string, Slot] => [
      name,
      { set, held: undefined },
    ]);
    slotsOf.set(program, (slots = new Map(entries)));
  }
  for (const name in values) {
    const slot = slots.get(name);
    const value = (values as Record<string, unknown>)[name];
    if (slot && !holds(slot, value)) slot.set(value);
  }
}
