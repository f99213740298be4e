import type { Client } from './adapt.ts';
import { runFrames } from './time.ts';

/** Milliseconds between two measurements of the round trip. */
const PING_EVERY = 2000;

/** What a page does by the wall clock while it is in a server's world. */
export class Upkeep {
  readonly #client: Client;
  #stops: (() => void)[] = [];

  constructor(client: Client) {
    this.#client = client;
  }

  /** Call it whenever the session has changed. */
  readonly follow = (): void => {
    const { page, session } = this.#client;
    const isWanted = session.state !== 'alone' && session.state !== 'ended';
    if (!isWanted) return this.stop();
    if (this.#stops.length > 0) return;
    const timer = setInterval(this.#ping, PING_EVERY);
    this.#stops.push(() => clearInterval(timer));
    if (!page.canvas) this.#stops.push(runFrames(page));
  };

  readonly stop = (): void => {
    for (const stop of this.#stops.splice(0)) stop();
  };

  readonly #ping = (): void => {
    const { session } = this.#client;
    if (session.state !== 'online') return;
    const sent = performance.now();
    function note(): void {
      session.roundTrip = Math.round(performance.now() - sent);
      session.changed.call();
    }
    session.order({ kind: 'ping' }).then(note, () => {});
  };
}
