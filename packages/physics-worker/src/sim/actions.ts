import { type Vec3, ZERO, sameVec } from '@gable/core';

/**
 * A player's input in this tick. A main half defines each action, with `ctx.input.button` or `ctx.input.send`. Reading
 * a name that none has defined logs a warning.
 *
 * @example
 * ```ts
 * ctx.system('commands', () => {
 *   if (ctx.actions.pressed('kick')) ctx.physics.applyImpulse(entity, [0, 8, 0]);
 * });
 * ```
 */
export interface Actions {
  /** Whether the button is held. */
  down(name: string): boolean;
  /** Whether it went down for this tick. Presses that arrive together take a tick each, so none is lost. */
  pressed(name: string): boolean;
  /** Whether the button came up for this tick. */
  released(name: string): boolean;
  /** The direction in world space that the main thread last gave with `ctx.input.send`. It is zero at first. */
  vector(name: string): Vec3;
}

/** Called at each read of an action that the player has not used yet, which may be one that does not exist. */
export type UnheardListener = (name: string, as: 'button' | 'vector') => void;

/** While time stands still, no more than this many changes of one action pile up. Even, so that presses stay paired. */
const MOST_WAITING = 64;

interface Action {
  value: Vec3;
  pressed: boolean;
  released: boolean;
  readonly waiting: Vec3[];
}

const DOWN: Vec3 = [1, 0, 0];
const UNUSED: Readonly<Action> = { value: ZERO, pressed: false, released: false, waiting: [] };
const isOn = (value: Vec3) => !sameVec(value, ZERO);

/** One player's input. Changes wait here until a tick begins. */
export class ActionQueue implements Actions {
  readonly buttons = new Map<string, Action>();
  readonly vectors = new Map<string, Action>();
  readonly #onUnheard: UnheardListener | undefined;

  constructor(onUnheard?: UnheardListener) {
    this.#onUnheard = onUnheard;
  }

  down = (name: string): boolean => isOn(this.#read(name, 'button').value);
  pressed = (name: string): boolean => this.#read(name, 'button').pressed;
  released = (name: string): boolean => this.#read(name, 'button').released;
  vector = (name: string): Vec3 => this.#read(name, 'vector').value;

  setButton(name: string, down: boolean, already = false): void {
    queue(this.buttons, name, down ? DOWN : ZERO);
    if (already) take(this.buttons.get(name)!);
  }

  setVector(name: string, value: Vec3): void {
    // V8 boxes the numbers of an array that has crossed threads, and then those of all arrays that meet the same code.
    queue(this.vectors, name, [value[0], value[1], value[2]]);
  }

  clear(): void {
    this.buttons.clear();
    this.vectors.clear();
  }

  /** In a tick that the player sits out, what is held stays held, and changes wait. */
  beginTick(sitsOut = false): void {
    for (const action of this.buttons.values()) {
      clearEdges(action);
      if (sitsOut) continue;
      // A second press waits for the next tick.
      while (action.waiting.length > 0 && !(action.pressed && isOn(action.waiting[0]!))) take(action);
    }
    for (const action of this.vectors.values()) {
      clearEdges(action);
      if (sitsOut) continue;
      // A direction that was given is held for a tick at least.
      while (action.waiting.length > 0 && !action.pressed) take(action);
    }
  }

  #read(name: string, as: 'button' | 'vector'): Readonly<Action> {
    const action = (as === 'button' ? this.buttons : this.vectors).get(name);
    if (action) return action;
    this.#onUnheard?.(name, as);
    return UNUSED;
  }
}

function clearEdges(action: Action): void {
  action.pressed = false;
  action.released = false;
}

function take(action: Action): void {
  const value = action.waiting.shift()!;
  if (isOn(value) && !isOn(action.value)) action.pressed = true;
  if (!isOn(value) && isOn(action.value)) action.released = true;
  action.value = value;
}

function queue(actions: Map<string, Action>, name: string, value: Vec3): void {
  if (!actions.has(name)) actions.set(name, { ...UNUSED, waiting: [] });
  const { waiting } = actions.get(name)!;
  if (waiting.length > 0 && isOn(waiting.at(-1)!) === isOn(value)) waiting.pop();
  waiting.push(value);
  if (waiting.length > MOST_WAITING) waiting.splice(0, 2);
}
