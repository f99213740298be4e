import { type Vec3, ZERO, sameVec } from '@gable/core';

/** The player's input as of this tick, by the names that main halves gave it. */
export interface Actions {
  down(name: string): boolean;
  /** Whether it went down for this tick. Presses that arrive together take a tick each, so none is lost. */
  pressed(name: string): boolean;
  released(name: string): boolean;
  /** A direction in world space. */
  vector(name: string): Vec3;
}

/** While time stands still, no more than this many changes of one action pile up. Even, so that presses stay paired. */
const MOST_WAITING = 64;

interface Action {
  value: Vec3;
  pressed: boolean;
  released: boolean;
  readonly waiting: Vec3[];
}

const DOWN: Vec3 = [1, 0, 0];
const isOn = (value: Vec3) => !sameVec(value, ZERO);

export class ActionQueue implements Actions {
  readonly #buttons = new Map<string, Action>();
  readonly #vectors = new Map<string, Action>();

  down = (name: string): boolean => isOn(this.#buttons.get(name)?.value ?? ZERO);
  pressed = (name: string): boolean => this.#buttons.get(name)?.pressed ?? false;
  released = (name: string): boolean => this.#buttons.get(name)?.released ?? false;
  vector = (name: string): Vec3 => this.#vectors.get(name)?.value ?? ZERO;

  setButton(name: string, down: boolean, already = false): void {
    queue(this.#buttons, name, down ? DOWN : ZERO);
    if (already) take(this.#buttons.get(name)!);
  }

  setVector(name: string, value: Vec3): void {
    queue(this.#vectors, name, value);
  }

  beginTick(): void {
    for (const action of this.#buttons.values()) {
      action.pressed = action.released = false;
      while (action.waiting.length > 0 && !(action.pressed && isOn(action.waiting[0]!))) take(action);
    }
    for (const action of this.#vectors.values()) {
      action.pressed = action.released = false;
      // A direction that was given is held for a tick at least.
      while (action.waiting.length > 0 && !action.pressed) take(action);
    }
  }
}

function take(action: Action): void {
  const value = action.waiting.shift()!;
  if (isOn(value) !== isOn(action.value)) action[isOn(value) ? 'pressed' : 'released'] = true;
  action.value = value;
}

function queue(actions: Map<string, Action>, name: string, value: Vec3): void {
  if (!actions.has(name)) actions.set(name, { value: ZERO, pressed: false, released: false, waiting: [] });
  const { waiting } = actions.get(name)!;
  if (waiting.length > 0 && isOn(waiting.at(-1)!) === isOn(value)) waiting.pop();
  if (waiting.push(value) > MOST_WAITING) waiting.splice(0, 2);
}
