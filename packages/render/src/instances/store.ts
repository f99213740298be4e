import type { Box } from '@gable/core';
import { Batch, type Slot } from './batch.ts';
import { Bounds, FLOATS, writeRow } from './rows.ts';
import type { Instance, InstanceMesh, Instances } from './types.ts';

/** An instance that has not changed for this many frames counts as still. */
export const FRAMES_TO_REST = 30;
/** An empty batch is kept for this many frames, so that a mesh which comes and goes is not sent each time. */
export const FRAMES_TO_FREE = 120;
/** Still instances are grouped, for culling, in squares of this many cells. One is centred on the world's origin. */
const REGION = 256;

export interface StoreListener {
  /** A still instance that casts a shadow has come or gone here. The box is used again afterwards. */
  shadowChanged(region: Box): void;
  /** This batch will not be drawn again. */
  freed(batch: Batch): void;
}

/** Sorts instances into batches: by mesh, and by whether they move. A frame walks the moving ones alone. */
export class InstanceStore implements Instances {
  /** It is replaced whenever a batch comes or goes. */
  batches: readonly Batch[] = [];
  readonly #listener: StoreListener;
  readonly #slots = new Map<number, Slot>();
  readonly #byMesh = new Map<InstanceMesh, Map<string, Batch>>();
  readonly #row = new Float32Array(FLOATS);
  readonly #region = new Bounds();
  #frame = 0;

  constructor(listener: StoreListener) {
    this.#listener = listener;
  }

  set(id: number, mesh: InstanceMesh, instance: Instance): void {
    const { player = false, animated = false } = instance;
    const row = this.#row;
    writeRow(instance, row);
    const changed = animated ? Infinity : this.#frame;
    const slot = this.#slots.get(id);
    if (!slot) {
      // Most things that appear, such as all that a map holds, never move.
      const batch = this.#batchFor(mesh, player, animated);
      const added = { batch, index: 0, changed };
      this.#slots.set(id, added);
      this.#enter(added, batch);
      return;
    }

    const { batch, index } = slot;
    const sameKind = batch.mesh === mesh && batch.player === player;
    const wasAnimated = slot.changed === Infinity;
    if (sameKind && animated === wasAnimated && batch.holds(index, row)) return;
    slot.changed = changed;
    if (sameKind && batch.moving) {
      batch.write(index, row);
      return;
    }
    this.#leave(slot);
    this.#enter(slot, this.#batchFor(mesh, player, true));
  }

  delete(id: number): void {
    const slot = this.#slots.get(id);
    if (!slot) return;
    this.#slots.delete(id);
    this.#leave(slot);
  }

  /** Call it once a frame, after the changes and before drawing. */
  advance(): void {
    this.#frame++;
    for (const batch of this.batches) {
      if (batch.slots.length > 0) {
        batch.used = this.#frame;
        if (batch.moving) this.#settle(batch);
      } else if (this.#frame - batch.used > FRAMES_TO_FREE) {
        this.#free(batch);
      }
    }
  }

  /** Moves the instances that have come to rest into the still batches. */
  #settle(batch: Batch): void {
    for (let index = batch.slots.length - 1; index >= 0; index--) {
      const slot = batch.slots[index]!;
      if (this.#frame - slot.changed <= FRAMES_TO_REST) continue;
      batch.read(index, this.#row);
      this.#leave(slot);
      this.#enter(slot, this.#batchFor(batch.mesh, batch.player, false));
    }
    batch.shrinkBounds();
  }

  /** Puts the row at hand into a batch. */
  #enter(slot: Slot, batch: Batch): void {
    batch.add(slot, this.#row);
    this.#tellOfShadow(slot);
  }

  #leave(slot: Slot): void {
    this.#tellOfShadow(slot);
    slot.batch.remove(slot.index);
  }

  #tellOfShadow({ batch, index }: Slot): void {
    if (batch.moving || !batch.casts) return;
    this.#region.empty();
    this.#region.include(batch.rows, index * FLOATS);
    this.#listener.shadowChanged(this.#region);
  }

  /** The batch in which the row at hand belongs. */
  #batchFor(mesh: InstanceMesh, player: boolean, moving: boolean): Batch {
    const row = this.#row;
    const place = moving ? 'moving' : `${Math.round(row[0]! / REGION)} ${Math.round(row[2]! / REGION)}`;
    const key = `${place} ${player}`;
    const batches = this.#byMesh.get(mesh) ?? new Map<string, Batch>();
    const known = batches.get(key);
    if (known) return known;

    const batch = new Batch(mesh, player, moving);
    batch.used = this.#frame;
    batches.set(key, batch);
    this.#byMesh.set(mesh, batches);
    this.batches = [...this.batches, batch];
    return batch;
  }

  #free(batch: Batch): void {
    const batches = this.#byMesh.get(batch.mesh)!;
    for (const [key, other] of batches) if (other === batch) batches.delete(key);
    if (batches.size === 0) this.#byMesh.delete(batch.mesh);
    this.batches = this.batches.filter((other) => other !== batch);
    this.#listener.freed(batch);
  }
}
