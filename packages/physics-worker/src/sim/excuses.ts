import { Cancelled, GableError, HOST, type PlayerId, type Side, messageOf } from '@gable/core';
import type { Output } from '@gable/core/host';

interface ExcuseParts {
  readonly side: Side;
  readonly players: { readonly sender: { readonly id: PlayerId } };
  readonly hub: { push(output: Output): void };
}

/** What a handler threw after an `await`, when its sender could no longer be told from the context. */
class LateError extends GableError {
  readonly sender: PlayerId;

  constructor(sender: PlayerId, error: unknown) {
    super(messageOf(error));
    this.sender = sender;
  }
}

/** After a trap, Rapier's memory cannot be trusted, whoever led to it. */
const isTrap = (error: unknown) => error instanceof WebAssembly.RuntimeError;

/** On a server, a throw that a guest's message leads to refuses that message. It must not stop a plugin for everyone. */
export class Excuses {
  readonly #parts: ExcuseParts;

  constructor(parts: ExcuseParts) {
    this.#parts = parts;
  }

  /** Takes what a port's handler returned. If that is a promise, its rejection will name the guest. */
  readonly follow = (result: unknown): unknown => {
    const sender = this.#guest;
    if (sender === undefined || !(result instanceof Promise)) return result;
    return result.catch((error: unknown) => {
      throw error instanceof Cancelled || isTrap(error) ? error : new LateError(sender, error);
    });
  };

  /** Whether a guest led to the error, which is then reported as a warning. */
  readonly covers = (plugin: string, error: unknown): boolean => {
    const sender = error instanceof LateError ? error.sender : this.#guest;
    if (sender === undefined || isTrap(error)) return false;
    this.#parts.hub.push({ kind: 'warning', sender, text: `"${plugin}" refused a message: ${messageOf(error)}` });
    return true;
  };

  get #guest(): PlayerId | undefined {
    const { id } = this.#parts.players.sender;
    return this.#parts.side === 'authority' && id !== HOST ? id : undefined;
  }
}
