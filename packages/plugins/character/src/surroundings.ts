import { Body, type Box, type Entity, type Filter, type Vec3 } from '@gable/core';
import type { Solid, WorkerContext } from '@gable/physics-worker';
import type { Tuning } from './contract.ts';

/** Depths below this are rounding, not overlap. */
export const SLACK = 1e-4;
/** Rapier's casts are inexact, so they are made with a shape this much narrower than the body. */
const MARGIN = 0.02;
/** The thickness of the disc that stands for the footprint in a cast. */
const DISC = 0.1;
const BODIES = ['fixed', 'kinematic', 'dynamic'] as const;
const BODIES_AND_VOXELS = [...BODIES, 'voxels'] as const;

export interface Surface {
  readonly height: number;
  readonly normal: Vec3;
  readonly entity: Entity | null;
}

type Context = Pick<WorkerContext, 'physics' | 'store'>;

/**
 * What an upright cylinder can meet in one region. Voxels and unturned boxes are met by arithmetic, which is exact, has
 * no seams and needs no collider to be ready. Only other shapes are left to Rapier.
 */
export class Surroundings {
  readonly #ctx: Context;
  readonly #radius: number;
  readonly #height: number;
  readonly #boxes: Solid[];
  readonly #others: Solid[];
  /** Lets Rapier's queries see `#others` alone. */
  readonly #filter: Filter;

  constructor(ctx: Context, self: Entity, { radius, height, layer }: Tuning, region: Box) {
    const layers = ctx.physics.layersMeeting(layer);
    const kinds = layers.includes('voxels') ? BODIES_AND_VOXELS : BODIES;
    const solids = ctx.physics.solidsIn(region, { kinds, layers, exclude: [self] });
    this.#ctx = ctx;
    this.#radius = radius;
    this.#height = height;
    this.#boxes = solids.filter(({ exact }) => exact);
    this.#others = solids.filter(({ exact }) => !exact);
    this.#filter = {
      kinds: BODIES,
      layers,
      exclude: [self, ...this.#boxes.flatMap(({ entity }) => entity ?? [])],
    };
  }

  kindOf = (entity: Entity | null) => (entity === null ? 'fixed' : this.#ctx.store(Body).get(entity)?.spec.kind);

  /** The highest surface under the footprint, from `top` down to `bottom`. */
  floor(x: number, z: number, top: number, bottom: number): Surface | undefined {
    let best = this.#cast(x, z, top, bottom);
    for (const box of this.#boxes) {
      const height = box.max[1];
      if (height > top + SLACK || height < (best?.height ?? bottom - SLACK) || this.#depth(box, x, z) <= SLACK)
        continue;
      best = { height, normal: [0, 1, 0], entity: box.entity };
    }
    return best;
  }

  /** How high the feet can go, up to `wanted`, before the head meets something. */
  rise([x, y, z]: Vec3, wanted: number): number {
    const head = y + this.#height;
    let ceiling = this.#cast(x, z, head, wanted + this.#height)?.height ?? Infinity;
    for (const box of this.#boxes)
      if (box.min[1] > head - 0.01 && this.#depth(box, x, z) > SLACK) ceiling = Math.min(ceiling, box.min[1]);
    return Math.max(y, Math.min(wanted, ceiling - this.#height));
  }

  /** The heights between two that could be stepped onto at this spot, lowest first. Dynamic bodies are pushed instead. */
  ledges(x: number, z: number, above: number, upTo: number): number[] {
    const boxes = this.#boxes
      .filter((box) => this.#depth(box, x, z) > SLACK)
      .map(({ max, entity }) => ({ height: max[1], entity }));
    const other = this.#cast(x, z, upTo, above, -MARGIN);
    const heights = [...boxes, ...(other ? [other] : [])]
      .filter(({ entity }) => this.kindOf(entity) === 'fixed' || this.#isBox(entity))
      .map(({ height }) => height);
    return [...new Set(heights)].filter((height) => height > above && height <= upTo + SLACK).sort((a, b) => a - b);
  }

  /** Moves the feet sideways, out of the boxes that reach more than `ankle` above them. */
  pushOut([x, y, z]: Vec3, ankle: number): Vec3 {
    for (let round = 0, moved = true; moved && round < 8; round++) {
      moved = false;
      for (const box of this.#boxes) {
        const depth = this.#beside(box, y, ankle) ? this.#depth(box, x, z) : 0;
        const gap = this.#radius - depth;
        if (depth <= SLACK / 2 || gap === 0) continue;
        x += (offset(x, box, 0) / gap) * depth;
        z += (offset(z, box, 2) / gap) * depth;
        moved = true;
      }
    }
    return [x, y, z];
  }

  /** The top of the highest thing, other than a dynamic body, that the cylinder is inside of. */
  buriedTo([x, y, z]: Vec3): number | undefined {
    const inside = (box: Solid) => this.#beside(box, y, SLACK) && this.#depth(box, x, z) > SLACK * 4;
    let top: number | undefined;
    for (const box of this.#boxes) if (inside(box)) top = Math.max(top ?? y, box.max[1]);
    if (top !== undefined) return top;
    const mayBeInOther = this.#others.some((other) => this.kindOf(other.entity) === 'fixed' && inside(other));
    if (!mayBeInOther) return undefined;
    const shape = { type: 'cylinder', radius: this.#radius * 0.85, height: this.#height * 0.93 } as const;
    const { entities } = this.#ctx.physics.overlap({
      ...this.#filter,
      kinds: ['fixed'],
      shape,
      position: [x, y + this.#height / 2, z],
    });
    return entities.length > 0 ? y + this.#height / 8 : undefined;
  }

  #isBox = (entity: Entity | null) =>
    this.kindOf(entity) === 'kinematic' && this.#ctx.store(Body).get(entity!)!.spec.shape.type === 'box';

  #beside(box: Solid, feet: number, ankle: number): boolean {
    return (
      box.max[1] > feet + ankle && box.min[1] < feet + this.#height - SLACK && this.kindOf(box.entity) !== 'dynamic'
    );
  }

  /** How far the footprint reaches into a box, seen from above. */
  #depth(box: Box, x: number, z: number): number {
    const dx = offset(x, box, 0);
    const dz = offset(z, box, 2);
    return this.#radius - Math.sqrt(dx * dx + dz * dz);
  }

  /** Sweeps the footprint up or down against the shapes that are not boxes. What it starts inside of is passed over. */
  #cast(x: number, z: number, from: number, to: number, margin = MARGIN / 4): Surface | undefined {
    if (!this.#others.some((other) => this.#depth(other, x, z) > margin)) return undefined;
    const way = Math.sign(to - from) || -1;
    const shape = { type: 'cylinder', radius: this.#radius - margin, height: DISC } as const;
    const exclude = [...this.#filter.exclude!];
    for (;;) {
      const position = [x, from - way * (DISC / 2 + MARGIN), z] as const;
      const hit = this.#ctx.physics.sweep({
        ...this.#filter,
        exclude,
        shape,
        position,
        direction: [0, way, 0],
        reach: Math.abs(to - from) + MARGIN,
      });
      if (!hit) return undefined;
      if (hit.normal[1] * way < -0.05)
        return { height: from + way * (hit.distance - MARGIN), normal: hit.normal, entity: hit.entity };
      exclude.push(hit.entity!);
    }
  }
}

/** How far a point lies outside a box along one axis, with its sign. */
const offset = (at: number, { min, max }: Box, axis: 0 | 2) => at - Math.min(Math.max(at, min[axis]), max[axis]);
