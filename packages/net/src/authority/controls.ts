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
  readonly #known = new Set<string>();
  readonly #held = new Map<string, Action>();
  /** What the player still holds, as far as is known, and the world has been told to let go of. */
  readonly #suspended = new Map<string, Action>();

  constructor(from: PlayerId, post: (message: Message) => void) {
    this.#from = from;
    this.#post = post;
  }

  /** It throws a `GableError` to refuse the action. */
  take(given: Action): void {
    const action = this.#checked(given);
    const key = `${action.kind} ${action.name}`;
    if (!this.#known.has(key) && this.#known.size >= MOST_ACTION_NAMES) {
      throw new GableError(`A player may use at most ${MOST_ACTION_NAMES} actions.`);
    }
    this.#known.add(key);
    this.#suspended.delete(key);
    if (isHeld(action)) this.#held.set(key, action);
    else this.#held.delete(key);
    this.#post(action);
  }

  suspend(): void {
    if (this.#held.size === 0) return;
    for (const [key, action] of this.#held) {
      this.#suspended.set(key, action);
      this.#post(released(action));
    }
    this.#held.clear();
  }

  /** Holds again what was suspended, which is no press. */
  resume(): void {
    if (this.#suspended.size === 0) return;
    for (const [key, action] of this.#suspended) {
      this.#held.set(key, action);
      this.#post(action.kind === 'button' ? { ...action, already: true } : action);
    }
    this.#suspended.clear();
  }

  /** Lets go of everything for good. */
  release(): void {
    this.suspend();
    this.#suspended.clear();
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
