import * as R from '@dimforge/rapier3d';
import { type Box, TICK, type Vec3, add, chunkCoords, chunkKey, scale } from '@gable/core';
import { solidBoxes } from '../grid/boxes.ts';
import type { ReadonlyGrid } from '../grid/grid.ts';
import type { Tracked } from './bodies.ts';
import { UNTURNED, centreOf, cuboidOf, toVector } from './shapes.ts';

/** Cells along a region's side. A compound of merged boxes this large is quick to rebuild, and nothing sinks into it. */
const REGION = 16;
/** Cells round a body, beyond where it can get in two ticks, that have colliders. It covers a character's step. */
const MARGIN = 2;
/** Ticks between two clear-outs of the regions that no body is near. */
const SWEEP_EVERY = 128;

/** It counts both ways, because the body may bounce. */
const reachOf = (radius: number, speed: number) => radius + MARGIN + Math.min(Math.abs(speed * (2 * TICK)), REGION);
const regionAt = (at: number) => Math.floor(at / REGION) | 0;

const rangeOf = ({ regionX: x, regionY: y, regionZ: z, regionSpans: spans }: Tracked) => [
  x,
  y,
  z,
  x + (spans & 255),
  y + ((spans >> 8) & 255),
  z + (spans >> 16),
];

interface Region {
  readonly near: Set<Tracked>;
  collider: R.Collider | undefined;
  boxes: readonly Box[];
}

/** Keeps colliders for the voxels round each body that moves. They depend on the bodies alone, never on the clock. */
export class TerrainColliders {
  readonly #regions = new Map<number, Region>();
  readonly #stale = new Set<number>();
  readonly #world: R.World;
  readonly #grid: ReadonlyGrid;

  constructor(world: R.World, grid: ReadonlyGrid) {
    this.#world = world;
    this.#grid = grid;
  }

  get size(): number {
    return this.#regions.size;
  }

  boxes = (): Box[] => [...this.#regions.values()].flatMap(({ boxes }) => boxes);

  follow(tracked: Tracked, { x, y, z }: R.Vector, velocity: R.Vector): void {
    const { radius } = tracked;
    if (!tracked.dynamic && tracked.spec.kind !== 'kinematic') return;
    const dx = reachOf(radius, velocity.x),
      dy = reachOf(radius, velocity.y),
      dz = reachOf(radius, velocity.z);
    const x0 = regionAt(x - dx),
      y0 = regionAt(y - dy),
      z0 = regionAt(z - dz);
    const spans = (regionAt(x + dx) - x0) | ((regionAt(y + dy) - y0) << 8) | ((regionAt(z + dz) - z0) << 16);
    if (tracked.regionSpans !== spans || tracked.regionX !== x0 || tracked.regionY !== y0 || tracked.regionZ !== z0)
      this.#claim(tracked, x0, y0, z0, spans);
  }

  #claim(tracked: Tracked, regionX: number, regionY: number, regionZ: number, regionSpans: number): void {
    this.release(tracked);
    eachKey(rangeOf(Object.assign(tracked, { regionX, regionY, regionZ, regionSpans })), (key) => {
      if (!this.#regions.has(key)) {
        this.#regions.set(key, { near: new Set(), collider: undefined, boxes: [] });
        this.#stale.add(key);
      }
      this.#regions.get(key)!.near.add(tracked);
    });
  }

  release(tracked: Tracked): void {
    if (tracked.regionSpans >= 0) eachKey(rangeOf(tracked), (key) => this.#regions.get(key)!.near.delete(tracked));
    tracked.regionSpans = -1;
  }

  edited(boxes: readonly Box[]): void {
    for (const { min, max } of boxes) {
      eachKey(
        [...min, ...max].map((cell) => Math.floor(cell / REGION)),
        (key) => this.#regions.has(key) && this.#stale.add(key),
      );
    }
  }

  rebuildAll(): void {
    for (const key of this.#regions.keys()) this.#stale.add(key);
  }

  flush(tick: number, groups: () => number): void {
    if (tick % SWEEP_EVERY === 0) {
      for (const [key, region] of this.#regions) {
        if (region.near.size > 0) continue;
        if (region.collider) this.#world.removeCollider(region.collider, false);
        this.#regions.delete(key);
        this.#stale.delete(key);
      }
    }
    if (this.#stale.size === 0) return;
    for (const key of [...this.#stale].sort((a, b) => a - b))
      this.#build(this.#regions.get(key)!, scale(chunkCoords(key), REGION), groups());
    this.#stale.clear();
  }

  #build(region: Region, corner: Vec3, groups: number): void {
    const had = region.collider;
    if (had) this.#world.removeCollider(had, true);
    region.collider = undefined;
    const empty = this.#grid.chunk(corner[0] >> 5, corner[1] >> 5, corner[2] >> 5).filled === 0;
    const boxes = (region.boxes = empty
      ? []
      : solidBoxes(this.#grid, { min: corner, max: add(corner, [1, 1, 1], REGION - 1) }));
    if (boxes.length > 0) {
      const places = boxes.map((box) => toVector(add(centreOf(box), corner, -1)));
      const compound = R.ColliderDesc.compound(
        boxes.map(cuboidOf),
        places,
        boxes.map(() => UNTURNED),
      );
      region.collider = this.#world.createCollider(
        compound
          .setTranslation(...corner)
          .setFriction(0.7)
          .setCollisionGroups(groups),
      );
    }
    if (had || region.collider) for (const { body, spec } of region.near) if (spec.kind === 'dynamic') body?.wakeUp();
  }
}

function eachKey(range: ArrayLike<number>, visit: (key: number) => unknown): void {
  for (let x = range[0]!; x <= range[3]!; x++) {
    for (let y = range[1]!; y <= range[4]!; y++) for (let z = range[2]!; z <= range[5]!; z++) visit(chunkKey(x, y, z));
  }
}
