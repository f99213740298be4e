import {
  AXES,
  Body,
  type BodySpec,
  type Box,
  type Quat,
  Transform,
  type Vec3,
  hashText,
  readQuat,
  scale,
  unrotate,
  vec,
} from '@gable/core';
import type { WorkerContext } from '@gable/physics-worker';
import { areaOf, columnKey, meet } from '../area.ts';
import type { Area } from '../state.ts';
import { type Plane, planesOf, reachOf } from './slices.ts';

export interface FixedBody {
  readonly bounds: Box;
  readonly area: Area;
  readonly layer: string;
  /** A box that is square to the grid has none, because its bounds say it all. */
  readonly planes: readonly Plane[] | undefined;
  readonly hash: number;
}

const TILE = 16;
const NONE: readonly FixedBody[] = [];

function describe({ shape, layer }: BodySpec, position: Vec3, rotation: Quat): FixedBody {
  const axes = AXES.map((axis) => vec((other) => Number(other === axis))).map((axis) => unrotate(axis, rotation));
  const bounds = {
    min: vec((axis) => position[axis] - reachOf(shape, scale(axes[axis]!, -1))),
    max: vec((axis) => position[axis] + reachOf(shape, axes[axis]!)),
  };
  const isSquare = shape.type === 'box' && axes.every((axis) => axis.some((part) => Math.abs(part) > 1 - 1e-9));
  const planes = isSquare ? undefined : planesOf(shape, position, rotation);
  return { bounds, area: areaOf(bounds), layer, planes, hash: hashText(JSON.stringify([bounds, rotation, layer])) };
}

/** The world's fixed bodies. They are read from components, since Rapier does not know a new body until its next step. */
export class FixedBodies {
  readonly #bodies;
  readonly #transforms;
  readonly #readers;
  readonly #byIndex = new Map<number, FixedBody>();
  readonly #tiles = new Map<number, readonly FixedBody[]>();
  #hashes = new WeakMap<Area, number>();

  constructor(ctx: Pick<WorkerContext, 'store' | 'changes'>) {
    this.#bodies = ctx.store(Body);
    this.#transforms = ctx.store(Transform);
    this.#readers = { bodies: ctx.changes(Body), transforms: ctx.changes(Transform) };
  }

  /** Catches up with the world, and returns the areas in which a fixed body has come or gone. */
  update(): Area[] {
    const changed: Area[] = [];
    const { removed, written } = this.#readers.bodies.take();
    for (const { index } of removed) this.#replace(index, undefined, changed);
    for (const index of written) this.#replace(index, this.#read(index), changed);
    for (const index of this.#readers.transforms.take().written) {
      if (this.#byIndex.has(index)) this.#replace(index, this.#read(index), changed);
    }
    if (changed.length > 0) {
      this.#tiles.clear();
      this.#hashes = new WeakMap();
    }
    return changed;
  }

  /** The bodies that may reach into a column of cells. */
  near(x: number, z: number): readonly FixedBody[] {
    if (this.#byIndex.size === 0) return NONE;
    const x0 = Math.floor(x / TILE) * TILE;
    const z0 = Math.floor(z / TILE) * TILE;
    let bodies = this.#tiles.get(columnKey(x0, z0));
    if (!bodies) {
      bodies = this.#within([x0, z0, x0 + TILE, z0 + TILE]);
      this.#tiles.set(columnKey(x0, z0), bodies);
    }
    return bodies;
  }

  /** A number that changes when the bodies in an area do. Unlike a count of changes, it is the same after a load. */
  hashOf(area: Area): number {
    const hash = this.#hashes.get(area) ?? this.#within(area).reduce((sum, body) => (sum + body.hash) | 0, 0);
    this.#hashes.set(area, hash);
    return hash;
  }

  #within(area: Area): FixedBody[] {
    return [...this.#byIndex.values()].filter((body) => meet(body.area, area));
  }

  #read(index: number): FixedBody | undefined {
    const spec = this.#bodies.spec[index]!;
    if (spec.kind !== 'fixed') return undefined;
    const { x, y, z } = this.#transforms;
    return describe(spec, [x[index]!, y[index]!, z[index]!], readQuat(this.#transforms, index));
  }

  #replace(index: number, body: FixedBody | undefined, changed: Area[]): void {
    const old = this.#byIndex.get(index);
    if (old?.hash === body?.hash) return;
    if (old) changed.push(old.area);
    if (body) changed.push(body.area);
    if (body) this.#byIndex.set(index, body);
    else this.#byIndex.delete(index);
  }
}
