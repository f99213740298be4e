import type { ProgramInfo } from 'twgl.js';

interface Slot {
  readonly set: (value: unknown) => void;
  /** The numbers that the program holds. Textures are bound each time, since all programs share the units. */
  held: number[] | undefined;
}

const slotsOf = new WeakMap<ProgramInfo, Map<string, Slot>>();

/** Notes the numbers that a slot is to hold. Returns whether its setter has to be called. */
function update(slot: Slot, value: unknown): boolean {
  const single = typeof value === 'number';
  const list = value as ArrayLike<number>;
  if (!single && typeof list?.[0] !== 'number') return true;
  const count = single ? 1 : list.length;
  let changed = false;
  let { held } = slot;
  if (!held || held.length !== count) {
    held = [];
    slot.held = held;
    changed = true;
  }
  for (let at = 0; at < count; at++) {
    const part = single ? value : list[at]!;
    if (held[at] !== part) changed = true;
    held[at] = part;
  }
  return changed;
}

/** Sets uniforms through twgl's setters, and leaves out the calls that would change nothing. */
export function setChanged(program: ProgramInfo, values: object): void {
  let slots = slotsOf.get(program);
  if (!slots) {
    slots = new Map();
    for (const [name, set] of Object.entries(program.uniformSetters)) slots.set(name, { set, held: undefined });
    slotsOf.set(program, slots);
  }
  for (const name in values) {
    const slot = slots.get(name);
    const value = (values as Record<string, unknown>)[name];
    if (!slot) continue;
    const changed = update(slot, value);
    if (changed) slot.set(value);
  }
}
