import { Pose, Transform } from '../ecs/builtin.ts';
import type { Entities } from '../ecs/entities.ts';

/** The most snapshots that wait to be shown. After the worker has stalled, the picture runs many ticks behind for a while. */
const KEPT = 16;
/** Time, position, rotation. */
const SAMPLE = 8;

interface Track {
  /** Oldest first. */
  readonly samples: Float64Array;
  count: number;
}

/** Blends each moving entity's Pose from the Transforms that the worker sent. Entities at rest cost nothing. */
export class Poses {
  readonly #entities: Entities;
  readonly #moving = new Map<number, Track>();
  readonly #jumps: number[] = [];

  constructor(entities: Entities) {
    this.#entities = entities;
  }

  forget(index: number): void {
    this.#moving.delete(index);
  }

  /** The entities at `indexes` have new Transforms as of `time`; the reply before was as of `before`. */
  record(indexes: readonly number[], before: number, time: number): void {
    const from = this.#entities.store(Transform);
    const poses = this.#entities.store(Pose);
    const { present } = this.#entities.tables.get(Pose.name)!;
    for (const index of indexes) {
      const jumps = from.jumps[index]!;
      if (!present[index] || this.#jumps[index] !== jumps) {
        if (!present[index]) poses.add(this.#entities.idOf(index));
        this.#jumps[index] = jumps;
        this.#moving.delete(index);
        const to = poses.write(index);
        for (const field of FIELDS) to[field][index] = from[field][index]!;
        continue;
      }
      let track = this.#moving.get(index);
      if (!track) {
        track = { samples: new Float64Array(KEPT * SAMPLE), count: 0 };
        this.#moving.set(index, track);
        append(track, before, poses, index);
      }
      append(track, time, from, index);
    }
  }

  blend(time: number): void {
    if (this.#moving.size === 0) return;
    const poses = this.#entities.store(Pose);
    for (const [index, track] of this.#moving) {
      const { samples } = track;
      const last = (track.count - 1) * SAMPLE;
      let b = 0;
      while (b < last && samples[b]! < time) b += SAMPLE;
      const a = Math.max(0, b - SAMPLE);
      const t = a === b ? 1 : Math.min(1, (time - samples[a]!) / (samples[b]! - samples[a]!));
      const s = 1 - t;
      const to = poses.write(index);
      to.x[index] = samples[a + 1]! * s + samples[b + 1]! * t;
      to.y[index] = samples[a + 2]! * s + samples[b + 2]! * t;
      to.z[index] = samples[a + 3]! * s + samples[b + 3]! * t;

      let agreement = 0;
      for (let part = 4; part < SAMPLE; part++) agreement += samples[a + part]! * samples[b + part]!;
      const u = agreement < 0 ? -t : t;
      const qx = samples[a + 4]! * s + samples[b + 4]! * u;
      const qy = samples[a + 5]! * s + samples[b + 5]! * u;
      const qz = samples[a + 6]! * s + samples[b + 6]! * u;
      const qw = samples[a + 7]! * s + samples[b + 7]! * u;
      const size = Math.sqrt(qx * qx + qy * qy + qz * qz + qw * qw);
      to.qx[index] = qx / size;
      to.qy[index] = qy / size;
      to.qz[index] = qz / size;
      to.qw[index] = qw / size;
      if (time >= samples[last]!) this.#moving.delete(index);
      if (a === 0) continue;
      for (let i = a; i < last + SAMPLE; i++) samples[i - a] = samples[i]!;
      track.count -= a / SAMPLE;
    }
  }
}

const FIELDS = ['x', 'y', 'z', 'qx', 'qy', 'qz', 'qw'] as const;
type Placed = Readonly<Record<(typeof FIELDS)[number], { readonly [index: number]: number }>>;

function append(track: Track, time: number, from: Placed, index: number): void {
  const { samples } = track;
  if (track.count > 0 && samples[(track.count - 1) * SAMPLE] === time) track.count--;
  else if (track.count === KEPT) {
    samples.copyWithin(0, SAMPLE);
    track.count--;
  }
  const at = track.count * SAMPLE;
  track.count++;
  samples[at] = time;
  samples[at + 1] = from.x[index]!;
  samples[at + 2] = from.y[index]!;
  samples[at + 3] = from.z[index]!;
  samples[at + 4] = from.qx[index]!;
  samples[at + 5] = from.qy[index]!;
  samples[at + 6] = from.qz[index]!;
  samples[at + 7] = from.qw[index]!;
}
