import { type Batch, type Reply, sizeOf } from '../exchange/protocol.ts';
import type { Profile } from '../profile/profile.ts';
import type { Row, Timings } from '../profile/timings.ts';

/** Adds the worker's timings and the exchange's own figures to the profile. */
export class WorkerProfile {
  readonly #profile: Profile;
  readonly #timings: Timings;
  readonly #ownRow: number;
  /** The table that the worker's spans refer to. Each reply brings the rows that are new. */
  #rows: Row[] = [];

  constructor(profile: Profile, timings: Timings) {
    this.#profile = profile;
    this.#timings = timings;
    this.#ownRow = timings.row('engine', 'profile');
  }

  /** A new worker numbers its rows afresh. */
  forgetRows(): void {
    this.#rows = [];
  }

  add(batch: Batch, reply: Reply, roundTrip: number, droppedTicks: number): void {
    if (!reply.profile) return;
    const profile = this.#profile;
    const { counters } = profile;
    this.#timings.enter(this.#ownRow);
    this.#rows.push(...reply.profile.rows);
    for (const frame of reply.profile.frames) profile.add(frame, this.#rows);
    Object.assign(counters, reply.profile.counters);
    counters['engine.dropped ticks'] = droppedTicks;
    counters['exchange.round trip ms'] = roundTrip;
    // Measuring takes a walk over the data, so it waits until somebody is watching.
    if (profile.frameHooks.size > 0) {
      counters['exchange.bytes sent'] = sizeOf(batch);
      counters['exchange.bytes received'] = sizeOf(reply);
    }
    this.#timings.leave();
  }
}
