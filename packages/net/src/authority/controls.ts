import { GableError, type PlayerId, ZERO, check, sameVec } from '@gable/core';
import type { Message } from '@gable/core/host';
import type { PlayerMessage } from '../protocol.ts';
import { checkActionName } from './guard.ts';

export type Action = Extract<PlayerMessage, { kind: 'button' | 'vector' }>;

/** The worker keeps each name that a player has used, until they leave. */
const MOST_ACTION_NAMES = 256;

const isHeld = (action: Action) => (action.kind === 'button' ? action.down : !sameVec(action.value, ZERO));
const released = (action: Action): Action =>
  action.kind === 'button' ? { ...action, down: false, already: false } : { ...action, value: ZERO };

/** One player's buttons and directions. It checks them, passes them on, and lets go of them for a player who is absent. */
export class Controls {
  readonly #from: PlayerId;
  readonly #post: (message: Message) => void;
  /** The latest of each action that the player has used, by its kind and its name. */
  readonly #latest = { button: new Map<string, Action>(), vector: new Map<string, Action>() };
  /** Whether the world holds any of them, as far as is known. */
  #mayHold = false;
  /** What the player still holds, as far as is known, and the world has been told to let go of. */
  #suspended: Action[] = [];

  constructor(from: PlayerId, post: (message: Message) => void) {
    this.#from = from;
    this.#post = post;
  }

  /** It throws a `GableError` to refuse the action. */
  take(given: Action): void {
    const action = this.#checked(given);
    const { kind, name } = action;
    const { button, vector } = this.#latest;
    if (button.size + vector.size >= MOST_ACTION_NAMES && !this.#latest[kind].has(name)) {
      throw new GableError(`A player may use at most ${MOST_ACTION_NAMES} actions.`);
    }
    if (this.#suspended.length > 0) {
      this.#suspended = this.#suspended.filter((other) => other.kind !== kind || other.name !== name);
    }
    this.#pass(action);
  }

  suspend(): void {
    if (!this.#mayHold) return;
    const { button, vector } = this.#latest;
    for (const action of [...button.values(), ...vector.values()].filter(isHeld)) {
      this.#suspended.push(action);
      this.#pass(released(action));
    }
    this.#mayHold = false;
  }

  /** Holds again what was suspended, which is no press. */
  resume(): void {
    if (this.#suspended.length === 0) return;
    for (const action of this.#suspended) this.#pass(action.kind === 'button' ? { ...action, already: true } : action);
    this.#suspended = [];
  }

  /** Lets go of everything for good. */
  release(): void {
    this.suspend();
    this.#suspended = [];
  }

  #pass(action: Action): void {
    this.#latest[action.kind].set(action.name, action);
    this.#mayHold = true;
    this.#post(action);
  }

  /** It is built anew, so that no field of the sender's own choosing gets through. */
  #checked(action: Action): Action {
    const from = this.#from;
    const name = checkActionName(action.name);
    if (action.kind === 'vector') return { kind: 'vector', from, name, value: check.vector(name, action.value) };
    const down = check.boolean(name, action.down);
    return { kind: 'button', from, name, down, ...(action.already === true && { already: true }) };
  }
}
