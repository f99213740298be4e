import { HOST, type PlayerId, type PlayerInfo } from '../exchange/players.ts';
import { type HeldMessage, type Message, heldKey } from '../exchange/protocol.ts';
import { ZERO, sameVec } from '../math.ts';

/**
 * Who is playing and what each of them holds: buttons, directions and the values of input ports. A new world and a new
 * worker both start without these, and this is the one place that they are told from.
 */
export class HeldInput {
  readonly #guests = new Map<PlayerId, PlayerInfo>();
  readonly #held = new Map<string, HeldMessage>();

  constructor(guests: readonly PlayerInfo[] = []) {
    for (const guest of guests) this.#guests.set(guest.id, guest);
  }

  /** In the order in which they joined. */
  get guests(): PlayerInfo[] {
    return [...this.#guests.values()];
  }

  /** What tells a worker how things stand. None of it counts as a press. */
  get messages(): HeldMessage[] {
    return [...this.#held.values()];
  }

  remember(message: Message): void {
    switch (message.kind) {
      case 'input':
        return this.#keep(message, true);
      case 'vector':
        return this.#keep(message, !sameVec(message.value, ZERO));
      case 'button':
        return this.#keep({ ...message, already: true }, message.down);
      case 'join':
        this.#guests.set(message.from, { id: message.from, name: message.name });
        return;
      case 'leave':
        this.#guests.delete(message.from);
        return this.#forget(({ from = HOST }) => from === message.from);
      case 'switch':
        if (!message.on) this.#forget((held) => held.kind === 'input' && held.plugin === message.plugin);
    }
  }

  #keep(message: HeldMessage, isHeld: boolean): void {
    if (isHeld) this.#held.set(heldKey(message), message);
    else this.#held.delete(heldKey(message));
  }

  #forget(picked: (held: HeldMessage) => boolean): void {
    for (const [key, held] of this.#held) if (picked(held)) this.#held.delete(key);
  }
}
