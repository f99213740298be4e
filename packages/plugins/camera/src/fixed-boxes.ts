import {
  Body,
  type Entity,
  type MainContext,
  Pose,
  type Quat,
  type Vec3,
  add,
  invertQuat,
  length,
  readQuat,
} from '@gable/core';

/** A fixed body in the shape of a box, which the camera keeps out of. */
export interface FixedBox {
  readonly centre: Vec3;
  /** The rotation from the world into the box's own space. */
  readonly back: Quat;
  readonly size: Vec3;
}

/** Boxes are gathered this many cells beyond the reach that is asked for, so that the camera can move a while without a search. */
const SLACK = 8;

type Context = Pick<MainContext, 'store' | 'changes' | 'entities'>;

/** Follows the fixed boxes by their changes, so that bodies which stand still cost the camera nothing. */
export class FixedBoxes {
  readonly #ctx: Context;
  readonly #readers;
  readonly #all = new Map<Entity, FixedBox>();
  /** Those that touch the ball of the last search. */
  readonly #near = new Map<Entity, FixedBox>();
  #centre: Vec3 = [0, 0, 0];
  #radius = -Infinity;

  constructor(ctx: Context) {
    this.#ctx = ctx;
    this.#readers = [ctx.changes(Body), ctx.changes(Pose)];
  }

  /** At least all the boxes that lie within `reach` cells of a point. */
  near(point: Vec3, reach: number): Iterable<FixedBox> {
    this.#follow();
    const covered = length(add(point, this.#centre, -1)) + reach <= this.#radius;
    if (!covered) this.#search(point, reach + SLACK);
    return this.#near.values();
  }

  #search(centre: Vec3, radius: number): void {
    this.#centre = centre;
    this.#radius = radius;
    this.#near.clear();
    for (const [entity, box] of this.#all) if (this.#isNear(box)) this.#near.set(entity, box);
  }

  #isNear({ centre, size }: FixedBox): boolean {
    return length(add(centre, this.#centre, -1)) <= this.#radius + length(size) / 2;
  }

  #follow(): void {
    const { entities } = this.#ctx;
    for (const reader of this.#readers) {
      const { removed, written } = reader.take();
      for (const { entity } of removed) this.#refresh(entity);
      for (const index of written) this.#refresh(entities.idOf(index));
    }
  }

  #refresh(entity: Entity): void {
    const box = this.#boxOf(entity);
    if (box) this.#all.set(entity, box);
    else this.#all.delete(entity);
    if (box && this.#isNear(box)) this.#near.set(entity, box);
    else this.#near.delete(entity);
  }

  #boxOf(entity: Entity): FixedBox | undefined {
    const bodies = this.#ctx.store(Body);
    const poses = this.#ctx.store(Pose);
    if (!bodies.has(entity)) return undefined;
    const index = this.#ctx.entities.indexOf(entity);
    const { kind, shape } = bodies.spec[index]!;
    if (kind !== 'fixed' || shape.type !== 'box' || !poses.has(entity)) return undefined;
    const centre: Vec3 = [poses.x[index]!, poses.y[index]!, poses.z[index]!];
    return { centre, back: invertQuat(readQuat(poses, index)), size: shape.size };
  }
}
