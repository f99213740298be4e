import * as check from '../check.ts';
import { GableError } from '../errors.ts';
import { HOST, type PlayerId, type PlayerInfo } from '../exchange/players.ts';
import type { Message } from '../exchange/protocol.ts';

/** The most players in a game, the host among them. */
export const MOST_PLAYERS = 256;
const LONGEST_NAME = 64;

export function checkPlayer(given: unknown): PlayerInfo {
  const { id, name } = check.record('A guest', given);
  return { id: checkName("A guest's id", id), name: checkName("A guest's name", name) };
}

function checkName(label: string, value: unknown): string {
  const text = check.text(label, value);
  if (text !== '' && text.length <= LONGEST_NAME) return text;
  return check.refuse(label, `text of 1 to ${LONGEST_NAME} characters`, value);
}

/** Lets players other than the host in and out. They stay through a change of world and a crash of the worker. */
export class Guests {
  readonly #post: (message: Message) => void;
  readonly #present = new Map<PlayerId, PlayerInfo>();

  constructor(post: (message: Message) => void) {
    this.#post = post;
  }

  /** In the order in which they joined. */
  list(): PlayerInfo[] {
    return [...this.#present.values()];
  }

  /** A guest who comes with an id that they had before owns what they owned then. With none, they get a new one. */
  join(name: string, id: PlayerId = freshId()): PlayerInfo {
    if (id === HOST) throw new GableError(`A guest's id cannot be "${HOST}", which is the host's.`);
    const guest = checkPlayer({ id, name });
    if (this.#present.has(id)) throw new GableError(`A player with the id "${id}" is here already.`);
    if (this.#present.size + 1 >= MOST_PLAYERS)
      throw new GableError(`The game is full: it has ${MOST_PLAYERS} players.`);
    this.#present.set(id, guest);
    this.#post({ kind: 'join', from: id, name });
    return guest;
  }

  leave(id: PlayerId): void {
    const wasHere = this.#present.delete(id);
    if (wasHere) this.#post({ kind: 'leave', from: id });
  }
}

/** It is random because a map remembers what belongs to whom, and a later guest must not come into an earlier one's things. */
const freshId = (): PlayerId => `guest-${Math.random().toString(36).slice(2)}`;
