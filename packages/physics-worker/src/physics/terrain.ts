import * as R from '@dimforge/rapier3d';
import { type Box, TICK, Trait, type Vec3, add, vec } from '@gable/core';
import { solidBoxes } from '../grid/boxes.ts';
import type { Grid } from '../grid/grid.ts';
import { setSurface } from './descriptions.ts';
import type { RapierWorld } from './rapier-world.ts';
import { UNTURNED, centreOf, cuboidOf, toVector } from './shapes.ts';
import { Surfaces } from './surfaces.ts';
import type { Tracked } from './tracked.ts';

/** Cells along a region's side. A compound of merged boxes this large is quick to rebuild, and nothing sinks into it. */
const REGION = 16;
/** Cells round a body, beyond where it can get in two ticks, that have colliders. It leaves room for `slide`. */
const MARGIN = 2;
/** Ticks between two clear-outs of the regions that no body is near. */
const SWEEP_EVERY = 128;
/** Regions are half as wide as chunks, so their coordinates need a bit more than `chunkKey` has for each. */
const BIAS = 2 ** 16;

const regionAt = (at: number) => Math.floor(at / REGION) | 0;
/** Keys sort by x, then y, then z. */
const regionKey = (x: number, y: number, z: number) => (x + BIAS) * 2 ** 34 + (y + BIAS) * 2 ** 17 + (z + BIAS);

/** The regions that a body keeps colliders in. */
function claimOf({ regionX: x, regionY: y, regionZ: z, regionSpans: spans }: Tracked): Box {
  return { min: [x, y, z], max: [x + (spans & 255), y + ((spans >> 8) & 255), z + (spans >> 16)] };
}

interface Region {
  /** Its lowest cell. */
  readonly corner: Vec3;
  readonly near: Set<Tracked>;
  /** One for each kind of surface in it. */
  colliders: readonly R.Collider[];
}

/** Keeps colliders for the voxels round each body that moves. They depend on the bodies alone, never on the clock. */
export class TerrainColliders {
  readonly #regions = new Map<number, Region>();
  /** The regions that hold any liquid. */
  readonly #wet = new Set<Region>();
  readonly #stale = new Set<number>();
  readonly #rapier: RapierWorld;
  readonly #grid: Grid;
  readonly #surfaces: Surfaces;

  constructor(rapier: RapierWorld, grid: Grid) {
    this.#rapier = rapier;
    this.#grid = grid;
    this.#surfaces = new Surfaces(grid);
  }

  get size(): number {
    return this.#regions.size;
  }

  /** The bodies that may be in liquid, once for each region. In a dry world this costs nothing. */
  eachNearLiquid(visit: (tracked: Tracked) => void): void {
    for (const { near } of this.#wet) for (const tracked of near) visit(tracked);
  }

  /** Runs for every awake body in every tick, so it makes nothing unless the body has reached other regions. */
  follow(tracked: Tracked, { x, y, z }: R.Vector, velocity: R.Vector): void {
    if (!tracked.dynamic && tracked.spec.kind !== 'kinematic') return;
    // Its travel counts both ways, because it may bounce. A helper for this is not inlined, and then makes garbage.
    const atRest = tracked.radius + MARGIN;
    const dx = atRest + Math.min(Math.abs(velocity.x) * (2 * TICK), REGION);
    const dy = atRest + Math.min(Math.abs(velocity.y) * (2 * TICK), REGION);
    const dz = atRest + Math.min(Math.abs(velocity.z) * (2 * TICK), REGION);
    const x0 = regionAt(x - dx);
    const y0 = regionAt(y - dy);
    const z0 = regionAt(z - dz);
    const spans = (regionAt(x + dx) - x0) | ((regionAt(y + dy) - y0) << 8) | ((regionAt(z + dz) - z0) << 16);
    if (tracked.regionSpans !== spans || tracked.regionX !== x0 || tracked.regionY !== y0 || tracked.regionZ !== z0)
      this.#claim(tracked, x0, y0, z0, spans);
  }

  release(tracked: Tracked): void {
    if (tracked.regionSpans < 0) return;
    eachRegion(claimOf(tracked), (key) => this.#regions.get(key)!.near.delete(tracked));
    tracked.regionSpans = -1;
  }

  edited(boxes: readonly Box[]): void {
    for (const { min, max } of boxes) {
      const regions = { min: vec((axis) => regionAt(min[axis])), max: vec((axis) => regionAt(max[axis])) };
      eachRegion(regions, (key) => {
        if (this.#regions.has(key)) this.#stale.add(key);
      });
    }
  }

  /** For when a block has been redefined, or the layers have changed. */
  rebuildAll(): void {
    this.#surfaces.forget();
    for (const key of this.#regions.keys()) this.#stale.add(key);
  }

  flush(tick: number, groups: number): void {
    if (tick % SWEEP_EVERY === 0) this.#dropUnused();
    if (this.#stale.size === 0) return;
    for (const key of [...this.#stale].sort((a, b) => a - b)) {
      this.#build(this.#regions.get(key)!, groups);
      // The largest body has thousands of regions round it, and in an endless world their land may have to be made.
      this.#grid.signs.beat();
    }
    this.#stale.clear();
  }

  #claim(tracked: Tracked, regionX: number, regionY: number, regionZ: number, regionSpans: number): void {
    this.release(tracked);
    tracked.regionX = regionX;
    tracked.regionY = regionY;
    tracked.regionZ = regionZ;
    tracked.regionSpans = regionSpans;
    eachRegion(claimOf(tracked), (key, x, y, z) => {
      let region = this.#regions.get(key);
      if (!region) {
        region = { corner: [x * REGION, y * REGION, z * REGION], near: new Set(), colliders: [] };
        this.#regions.set(key, region);
        this.#stale.add(key);
      }
      region.near.add(tracked);
    });
  }

  #dropUnused(): void {
    for (const [key, region] of this.#regions) {
      if (region.near.size > 0) continue;
      for (const collider of region.colliders) this.#rapier.world.removeCollider(collider, false);
      this.#regions.delete(key);
      this.#wet.delete(region);
      this.#stale.delete(key);
    }
  }

  #build(region: Region, groups: number): void {
    const old = region.colliders;
    for (const collider of old) this.#rapier.world.removeCollider(collider, true);
    region.colliders = this.#collidersAt(region.corner, groups);
    const wasWet = this.#wet.delete(region);
    const isWet = this.#holdsLiquid(region.corner);
    if (isWet) this.#wet.add(region);
    if (old.length === 0 && region.colliders.length === 0 && !wasWet && !isWet) return;
    for (const { body, dynamic } of region.near) if (dynamic) body?.wakeUp();
  }

  #holdsLiquid([x0, y0, z0]: Vec3): boolean {
    const chunk = this.#grid.chunk(x0 >> 5, y0 >> 5, z0 >> 5);
    if (chunk.filled === 0) return false;
    const columns = chunk.mask(Trait.LIQUID);
    let heights = 0;
    for (let x = x0; x < x0 + REGION; x++) {
      for (let z = z0; z < z0 + REGION; z++) heights |= columns[((x & 31) << 5) | (z & 31)]!;
    }
    return ((heights >>> (y0 & 31)) & ((1 << REGION) - 1)) !== 0;
  }

  #collidersAt(corner: Vec3, groups: number): R.Collider[] {
    if (this.#grid.chunk(corner[0] >> 5, corner[1] >> 5, corner[2] >> 5).filled === 0) return [];
    const solids = solidBoxes(this.#grid, { min: corner, max: add(corner, [1, 1, 1], REGION - 1) });
    if (solids.length === 0) return [];
    return Array.from(this.#surfaces.sort(solids), ([{ friction, bounce }, boxes]) => {
      const places = boxes.map((box) => toVector(add(centreOf(box), corner, -1)));
      const rotations = boxes.map(() => UNTURNED);
      const compound = R.ColliderDesc.compound(boxes.map(cuboidOf), places, rotations);
      compound.setTranslation(...corner);
      compound.setCollisionGroups(groups);
      setSurface(compound, friction, bounce);
      return this.#rapier.world.createCollider(compound);
    });
  }
}

function eachRegion({ min, max }: Box, visit: (key: number, x: number, y: number, z: number) => unknown): void {
  for (let x = min[0]; x <= max[0]; x++) {
    for (let y = min[1]; y <= max[1]; y++) for (let z = min[2]; z <= max[2]; z++) visit(regionKey(x, y, z), x, y, z);
  }
}
