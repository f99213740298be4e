import { type Entity, Transform } from '@gable/core';
import type { LiveRows, Place } from './live-rows.ts';
import type { Rows } from './rows.ts';

/** The server's ticks at one snapshot and at the next. */
export interface Interval {
  readonly from: number;
  readonly to: number;
}

/** How an entity changed from one snapshot to the next. */
export interface Stretch extends Interval {
  /** Its Transform at the start. */
  readonly start: Place | undefined;
  /** The rows that changed, as they were at the end. */
  readonly rows: Rows;
}

/** Moves entities along their snapshots. Those at rest cost nothing. */
export class Tracks {
  readonly #live: LiveRows;
  /** Oldest first. */
  readonly #stretches = new Map<Entity, Stretch[]>();

  constructor(live: LiveRows) {
    this.#live = live;
  }

  has(entity: Entity): boolean {
    return this.#stretches.has(entity);
  }

  add(entity: Entity, stretch: Stretch): void {
    const stretches = this.#stretches.get(entity);
    if (stretches) stretches.push(stretch);
    else this.#stretches.set(entity, [stretch]);
  }

  /** Drops what has yet to be shown of these components. */
  drop(entity: Entity, names: Iterable<string>): void {
    const stretches = this.#stretches.get(entity);
    if (!stretches) return;
    for (const name of names) {
      for (const { rows } of stretches) rows.delete(name);
    }
    if (stretches.every(({ rows }) => rows.size === 0)) this.forget(entity);
  }

  /** Something else moves the entity from now on. What was still to be shown besides its place is shown at once. */
  handOver(entity: Entity): void {
    for (const { rows } of this.#stretches.get(entity) ?? []) {
      rows.delete(Transform.name);
      if (rows.size > 0) this.#live.write(entity, rows);
    }
    this.forget(entity);
  }

  forget(entity: Entity): void {
    this.#stretches.delete(entity);
  }

  /** Puts everything where it was at this time of the server's. */
  show(time: number): void {
    this.#stretches.forEach((stretches, entity) => {
      let reached: Place | undefined;
      while (stretches.length > 0 && stretches[0]!.to <= time) {
        const { rows } = stretches.shift()!;
        const end = rows.get(Transform.name) as Place | undefined;
        const onlyMoves = end !== undefined && rows.size === 1;
        if (!onlyMoves) this.#live.write(entity, rows);
        reached = end ?? reached;
      }
      const place = (stretches[0] && placeOn(stretches[0], time)) ?? reached;
      if (place) this.#live.move(entity, place);
      if (stretches.length === 0) this.forget(entity);
    });
  }
}

/** It is nothing before the stretch begins, and where the entity does not glide along it. */
function placeOn({ from, to, start, rows }: Stretch, time: number): Place | undefined {
  const end = rows.get(Transform.name) as Place | undefined;
  if (time <= from || !start || !end || start.jumps !== end.jumps) return undefined;
  return blend(start, end, (time - from) / (to - from));
}

/** The place that is a share of the way from one to another. A share above 1 goes on beyond. */
export function blend(a: Place, b: Place, share: number): Place {
  const agreement = a.qx * b.qx + a.qy * b.qy + a.qz * b.qz + a.qw * b.qw;
  const rest = agreement < 0 ? share - 1 : 1 - share;
  const qx = a.qx * rest + b.qx * share;
  const qy = a.qy * rest + b.qy * share;
  const qz = a.qz * rest + b.qz * share;
  const qw = a.qw * rest + b.qw * share;
  const size = Math.sqrt(qx * qx + qy * qy + qz * qz + qw * qw) || 1;
  return {
    x: a.x + (b.x - a.x) * share,
    y: a.y + (b.y - a.y) * share,
    z: a.z + (b.z - a.z) * share,
    qx: qx / size,
    qy: qy / size,
    qz: qz / size,
    qw: qw / size,
    jumps: b.jumps,
  };
}
