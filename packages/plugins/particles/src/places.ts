import { Cell, type Entity, GableError, type Store, type Vec3, check } from '@gable/core';

type Placed = Pick<Store<{ x: number; y: number; z: number }>, 'get'>;

/** Finds entities' centres, by a Transform or a Pose, or else by the cell that they are tied to. */
export class Places {
  readonly #placed: Placed;
  readonly #cells: Placed;

  constructor(ctx: { store(component: typeof Cell): Placed }, placed: Placed) {
    this.#placed = placed;
    this.#cells = ctx.store(Cell);
  }

  find(entity: Entity): Vec3 | undefined {
    const centre = this.#placed.get(entity);
    if (centre) return [centre.x, centre.y, centre.z];
    const cell = this.#cells.get(entity);
    return cell && [cell.x + 0.5, cell.y + 0.5, cell.z + 0.5];
  }

  /** The place of a burst. */
  check(at: Vec3 | Entity): Vec3 {
    if (typeof at !== 'number') return check.vector('at', at);
    const centre = this.find(at);
    if (!centre) throw new GableError(`Entity ${at} has no place for a burst. It may have been removed.`);
    return centre;
  }
}

export const checkSeconds = (seconds: unknown): number | undefined =>
  seconds === undefined ? undefined : check.number('seconds', seconds, 0);
