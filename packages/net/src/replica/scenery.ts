import { Body, type Entity, Transform } from '@gable/core';
import type { Entities } from '@gable/core/host';
import type { LiveRows, Place } from './live-rows.ts';
import type { Lookahead } from './lookahead.ts';
import type { Rows, RowsByEntity } from './rows.ts';
import { type Interval, Tracks } from './tracks.ts';
import type { Truth } from './truth.ts';

/** Brings the server's rows into the live world. What moves comes a little later, along its snapshots. */
export class Scenery {
  readonly tracks: Tracks;
  readonly #entities: Entities;
  readonly #live: LiveRows;
  readonly #truth: Truth;
  readonly #lookahead: Lookahead;

  constructor(entities: Entities, live: LiveRows, truth: Truth, lookahead: Lookahead) {
    this.tracks = new Tracks(live);
    this.#entities = entities;
    this.#live = live;
    this.#truth = truth;
    this.#lookahead = lookahead;
  }

  /** Makes these components of an entity as the server has them, at once. */
  restore(entity: Entity, names: Iterable<string>): void {
    if (!this.#truth.has(entity)) {
      this.tracks.forget(entity);
      this.#lookahead.forget(entity);
      this.#live.destroy(entity);
      return;
    }
    const isNew = !this.#entities.exists(entity);
    const rows = isNew ? this.#truth.rowsOf(entity) : this.#trueRows(entity, names);
    this.release(entity, rows);
    this.#live.write(entity, rows);
  }

  /** Stops moving these components of an entity along its snapshots. */
  release(entity: Entity, rows: Rows): void {
    this.tracks.drop(entity, rows.keys());
    if (rows.has(Transform.name)) this.#lookahead.forget(entity);
  }

  restoreAll(all: RowsByEntity): void {
    for (const [entity, rows] of all) this.restore(entity, rows.keys());
  }

  /** Shows a snapshot's news of an entity. `before` has the rows that changed, as they were. */
  follow(entity: Entity, before: Rows, { from, to }: Interval): void {
    const start = before.get(Transform.name) as Place | undefined;
    const end = this.#truth.rowOf(entity, Transform.name) as Place | undefined;
    const hasJumped = start !== undefined && start.jumps !== end?.jumps;
    // A new body counts as a jump. For an entity that is on its way, it is no reason to skip ahead.
    const isRefitted = hasJumped && before.has(Body.name) && this.tracks.has(entity);
    if (!this.#entities.exists(entity) || !this.#truth.has(entity) || (hasJumped && !isRefitted)) {
      this.restore(entity, [...before.keys(), ...this.#truth.rowsOf(entity).keys()]);
      return;
    }
    const later: Rows = new Map();
    const now: string[] = [];
    for (const [name, old] of before) {
      const row = this.#truth.rowOf(entity, name);
      const moves = this.#entities.tables.get(name)!.store.definition.motion || (isRefitted && name === Body.name);
      if (moves && old && row) later.set(name, row);
      else now.push(name);
    }
    if (now.length > 0) this.restore(entity, now);
    if (later.size === 0) return;
    const isPlainMove = start && end && !hasJumped && to > from;
    if (isPlainMove && this.#lookahead.follow(entity, { from, to, start, end })) this.tracks.handOver(entity);
    else this.tracks.add(entity, { from, to, start, rows: later });
  }

  #trueRows(entity: Entity, names: Iterable<string>): Rows {
    return new Map(Array.from(names, (name) => [name, this.#truth.rowOf(entity, name)]));
  }
}
