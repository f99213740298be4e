import type { Marker, StoreReader } from '@gable/core';
import type { Simulation } from '@gable/physics-worker/host';
import type { Halves } from './halves.ts';

/** JSON by the name of a part of the world, or `null` for a part that has gone. */
export type Parts = Record<string, string | null>;

/** What one tick changed. Two plays that have agreed so far go on agreeing for as long as these are equal. */
export interface TracedTick {
  readonly tick: number;
  readonly saved: Parts;
  /** Components that are replicated and not saved. */
  readonly shown: Parts;
  /** What the plugin that is being tried sent to the page. */
  readonly sent: Parts;
}

function asJson(value: unknown): string {
  try {
    return JSON.stringify(value) ?? 'undefined';
  } catch {
    // A port can carry what JSON cannot, such as a BigInt.
    return 'not JSON';
  }
}

/** Writes down how a world changes from tick to tick, in parts that a report can name. */
export class Tracer {
  readonly ticks: TracedTick[] = [];
  readonly #halves: Halves;
  readonly #last = new Map<string, string>();
  readonly #readers = new Map<string, StoreReader>();
  #markers: readonly Marker[] | undefined;
  #sent: Parts = {};

  constructor(halves: Halves) {
    this.#halves = halves;
  }

  /** The play goes on in another level. */
  beginWorld(): void {
    this.#readers.clear();
    this.#last.clear();
    this.#markers = undefined;
  }

  noteSent(port: string, value: unknown): void {
    this.#sent[`what it sends on its port "${port}"`] = asJson(value);
  }

  noteTick(sim: Simulation): void {
    const traced: TracedTick = { tick: sim.tick, saved: {}, shown: {}, sent: this.#sent };
    this.#sent = {};
    for (const [id, { saved }] of this.#halves.runs) {
      for (const [keep, { value }] of saved)
        this.#put(traced.saved, `the saved ${keep === 'game' ? 'game ' : ''}state of "${id}"`, asJson(value));
    }
    this.#noteEntities(sim, traced);
    this.#put(traced.saved, 'the hash of the voxels', String(sim.grid.hash()));
    if (sim.markers !== this.#markers) this.#put(traced.saved, 'the list of markers', asJson(sim.markers));
    this.#markers = sim.markers;
    this.ticks.push(traced);
  }

  #noteEntities({ entities }: Simulation, traced: TracedTick): void {
    for (const [name, table] of entities.tables) {
      const { saved, replicated } = table.store.definition;
      if (!saved && !replicated) continue;
      if (!this.#readers.has(name)) this.#readers.set(name, table.addReader());
      const { removed, written } = this.#readers.get(name)!.take();
      const rows = new Map<number, string | null>(removed.map(({ entity }) => [entity, null]));
      for (const index of written) rows.set(entities.idOf(index), asJson(table.read(index)));
      // Every entity has an Origin, so that row stands for the entity itself.
      const prefix = name === 'Origin' ? '' : `the ${name} of `;
      for (const [entity, row] of rows)
        this.#put(saved ? traced.saved : traced.shown, `${prefix}entity ${entity}`, row);
    }
  }

  #put(parts: Parts, name: string, json: string | null): void {
    if ((this.#last.get(name) ?? null) === json) return;
    parts[name] = json;
    if (json === null) this.#last.delete(name);
    else this.#last.set(name, json);
  }
}
