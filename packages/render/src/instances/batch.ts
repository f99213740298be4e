import type { Box } from '@gable/core';
import { Bounds, FLOATS } from './rows.ts';
import type { InstanceMesh } from './types.ts';

/** Where the store keeps one instance. */
export interface Slot {
  batch: Batch;
  /** Its row in the batch. */
  index: number;
  /** The frame in which it last changed, or `Infinity` while it is animated. */
  changed: number;
}

/** Up to this many instances are told of one by one, since a few that are far apart have a large box round them all. */
const MOST_LISTED = 32;

/** The instances of one mesh that are drawn together. It has no GL object, so it outlives a lost context. */
export class Batch {
  readonly mesh: InstanceMesh;
  readonly player: boolean;
  readonly moving: boolean;
  /** Whether any part of the mesh casts a shadow. */
  readonly casts: boolean;
  readonly slots: Slot[] = [];
  /** It holds every instance, and may be larger than they need. */
  readonly bounds = new Bounds();
  rows = new Float32Array(FLOATS * 4);
  /** The rows that the GPU has yet to get. There are none when `unsentEnd` is 0. */
  unsentStart = Infinity;
  unsentEnd = 0;
  /** The last frame in which it had an instance. */
  used = 0;
  readonly #regions: Bounds[] = [];

  constructor(mesh: InstanceMesh, player: boolean, moving: boolean) {
    this.mesh = mesh;
    this.player = player;
    this.moving = moving;
    this.casts = mesh.parts.some((part) => !part.blends);
  }

  add(slot: Slot, row: Float32Array): void {
    if (this.slots.length * FLOATS === this.rows.length) {
      const larger = new Float32Array(this.rows.length * 2);
      larger.set(this.rows);
      this.rows = larger;
    }
    slot.batch = this;
    slot.index = this.slots.length;
    this.slots.push(slot);
    this.write(slot.index, row);
  }

  write(index: number, row: Float32Array): void {
    this.rows.set(row, index * FLOATS);
    this.bounds.include(row, 0);
    this.#noteUnsent(index);
  }

  read(index: number, row: Float32Array): void {
    for (let at = 0; at < FLOATS; at++) row[at] = this.rows[index * FLOATS + at]!;
  }

  holds(index: number, row: Float32Array): boolean {
    for (let at = 0; at < FLOATS; at++) if (row[at] !== this.rows[index * FLOATS + at]) return false;
    return true;
  }

  /** The last instance takes its place. */
  remove(index: number): void {
    const last = this.slots.pop()!;
    if (this.slots.length === 0) this.bounds.empty();
    if (last.index === index) return;
    this.rows.copyWithin(index * FLOATS, last.index * FLOATS, (last.index + 1) * FLOATS);
    last.index = index;
    this.slots[index] = last;
    this.#noteUnsent(index);
  }

  shrinkBounds(): void {
    this.bounds.empty();
    for (let index = 0; index < this.slots.length; index++) this.bounds.include(this.rows, index * FLOATS);
  }

  /** Adds boxes that between them hold every instance. They are used again by the next call. */
  listRegions(regions: Box[]): void {
    if (this.slots.length > MOST_LISTED) {
      regions.push(this.bounds);
      return;
    }
    for (let index = 0; index < this.slots.length; index++) {
      this.#regions[index] ??= new Bounds();
      const region = this.#regions[index]!;
      region.empty();
      region.include(this.rows, index * FLOATS);
      regions.push(region);
    }
  }

  noteSent(): void {
    this.unsentStart = Infinity;
    this.unsentEnd = 0;
  }

  #noteUnsent(index: number): void {
    this.unsentStart = Math.min(this.unsentStart, index);
    this.unsentEnd = Math.max(this.unsentEnd, index + 1);
  }
}
