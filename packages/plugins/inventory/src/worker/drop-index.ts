import { type Box, type Entity, type Vec3, vec } from '@gable/core';

/** The side of a bucket, in cells. */
const SIZE = 4;

const bucketAt = (point: Vec3) => vec((axis) => Math.floor(point[axis] / SIZE));
/** Buckets that are far apart can share a key, which only adds candidates. */
const keyOf = (x: number, y: number, z: number) => ((x & 1023) << 20) | ((y & 1023) << 10) | (z & 1023);

/** Finds the drops near a place, so that those elsewhere cost nothing. */
export class DropIndex {
  readonly #buckets = new Map<number, Set<Entity>>();
  readonly #keys = new Map<Entity, number>();

  set(drop: Entity, at: Vec3): void {
    const key = keyOf(...bucketAt(at));
    if (this.#keys.get(drop) === key) return;
    this.delete(drop);
    const bucket = this.#buckets.get(key) ?? new Set();
    bucket.add(drop);
    this.#buckets.set(key, bucket);
    this.#keys.set(drop, key);
  }

  delete(drop: Entity): void {
    const key = this.#keys.get(drop);
    if (key === undefined) return;
    const bucket = this.#buckets.get(key)!;
    bucket.delete(drop);
    if (bucket.size === 0) this.#buckets.delete(key);
    this.#keys.delete(drop);
  }

  /** All the drops in a region and some beyond it, in no set order. */
  near(region: Box): Entity[] {
    const min = bucketAt(region.min);
    const max = bucketAt(region.max);
    const buckets = (max[0] - min[0] + 1) * (max[1] - min[1] + 1) * (max[2] - min[2] + 1);
    if (this.#keys.size < buckets) return [...this.#keys.keys()];
    const found: Entity[] = [];
    for (let x = min[0]; x <= max[0]; x++) {
      for (let y = min[1]; y <= max[1]; y++) {
        for (let z = min[2]; z <= max[2]; z++) {
          for (const drop of this.#buckets.get(keyOf(x, y, z)) ?? []) found.push(drop);
        }
      }
    }
    return found;
  }
}
