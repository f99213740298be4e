import { type Columns, type Entity, Transform, type Vec3, ZERO, add, length, scale } from '@gable/core';
import type { Entities } from '@gable/core/host';
import { type Place, positionOf } from './live-rows.ts';

/** The share of an error that is left after a tick. Half of it goes in about 70 ms. */
const KEPT = 0.85;
/** Cells. A smaller error is over, and a larger one is shown at once. */
const SMALLEST = 0.002;
const LARGEST = 8;

interface Fade {
  /** From where the entity is to where it is drawn. */
  offset: Vec3;
  /** Its Transform's `jumps`. A teleport ends the fade. */
  readonly jumps: number;
}

/** Hides corrections. The page is told of a place that closes on the true one, while the plugins here see the true one. */
export class Fades {
  readonly #entities: Entities;
  readonly #fades = new Map<Entity, Fade>();

  constructor(entities: Entities) {
    this.#entities = entities;
  }

  /** An entity has been moved from one place to another in no time. */
  corrected(entity: Entity, from: Place, to: Place): void {
    const error = add(positionOf(from), positionOf(to), -1);
    const offset = add(this.#fades.get(entity)?.offset ?? ZERO, error);
    if (from.jumps === to.jumps && length(offset) <= LARGEST) this.#fades.set(entity, { offset, jumps: to.jumps });
    else this.#end(entity);
  }

  tick(): void {
    for (const [entity, fade] of this.#fades) {
      fade.offset = scale(fade.offset, KEPT);
      this.#resend(entity);
      if (length(fade.offset) < SMALLEST) this.#fades.delete(entity);
    }
  }

  endAll(): void {
    for (const entity of this.#fades.keys()) this.#end(entity);
  }

  /** Runs `take` with the entities where they are to be drawn. */
  whileDrawn<T>(take: () => T): T {
    const transforms = this.#entities.store(Transform);
    const moved = new Map<Entity, Vec3>();
    for (const [entity, { offset, jumps }] of this.#fades) {
      const place = transforms.get(entity);
      if (place?.jumps !== jumps) continue;
      moved.set(entity, positionOf(place));
      this.#putUnseen(entity, add(positionOf(place), offset));
    }
    const taken = take();
    for (const [entity, position] of moved) this.#putUnseen(entity, position);
    return taken;
  }

  #end(entity: Entity): void {
    if (this.#fades.delete(entity)) this.#resend(entity);
  }

  #resend(entity: Entity): void {
    const table = this.#entities.table(Transform);
    if (table.store.has(entity)) table.unsent!.noteWritten(this.#entities.indexOf(entity));
  }

  #putUnseen(entity: Entity, [x, y, z]: Vec3): void {
    const index = this.#entities.indexOf(entity);
    const columns = this.#entities.store(Transform) as unknown as Columns<Place>;
    columns.x[index] = x;
    columns.y[index] = y;
    columns.z[index] = z;
  }
}
