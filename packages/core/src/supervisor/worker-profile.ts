import { type Batch, type Reply, sizeOf } from '../exchange/protocol.ts';
import type { Profile } from '../profile/profile.ts';
import type { PortTraffic, Row, Timings } from '../profile/timings.ts';

/** Adds the worker's timings and the exchange's own figures to the profile. */
export class WorkerProfile {
  readonly #profile: Profile;
  readonly #timings: Timings;
  readonly #ownRow: number;
  /** The table that the worker's spans refer to. Each reply brings the rows that are new. */
  #rows: Row[] = [];
  /** The port of each request that has been measured, by its id. Its answer names no port. */
  readonly #asked = new Map<number, Pick<PortTraffic, 'plugin' | 'port'>>();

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
    // Measuring takes a walk over the data, so it waits until somebody is watching.
    const measures = profile.frameHooks.size > 0;
    if (batch.start || !measures) this.#asked.clear();
    const traffic = measures ? this.#trafficOf(batch, reply) : undefined;
    const { frames } = reply.profile;
    for (const frame of frames) profile.add(frame, this.#rows, frame === frames.at(-1) ? traffic : undefined);
    Object.assign(counters, reply.profile.counters);
    counters['engine.dropped ticks'] = droppedTicks;
    counters['exchange.round trip ms'] = roundTrip;
    if (measures) {
      counters['exchange.bytes sent'] = sizeOf(batch);
      counters['exchange.bytes received'] = sizeOf(reply);
    }
    this.#timings.leave();
  }

  #trafficOf({ messages }: Batch, { outputs = [] }: Reply): PortTraffic[] {
    const traffic: PortTraffic[] = [];
    for (const one of [...messages, ...outputs]) {
      if ('port' in one) traffic.push({ plugin: one.plugin, port: one.port, messages: 1, bytes: sizeOf(one.payload) });
      if (one.kind === 'request') this.#asked.set(one.id, { plugin: one.plugin, port: one.port });
      if (one.kind !== 'answer' && one.kind !== 'refusal') continue;
      const address = this.#asked.get(one.id);
      this.#asked.delete(one.id);
      if (address && one.kind === 'answer') traffic.push({ ...address, messages: 0, bytes: sizeOf(one.value) });
    }
    return traffic;
  }
}
