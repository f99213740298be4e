import * as R from '@dimforge/rapier3d';
import {
  AXES,
  type Box,
  type Entity,
  type Filter,
  GableError,
  type Hit,
  IDENTITY,
  type Overlap,
  type OverlapQuery,
  type RayQuery,
  type SweepQuery,
  Trait,
  type Vec3,
  ZERO,
  add,
  cellAt,
  check,
  grow,
  overlaps,
  vec,
} from '@gable/core';
import { BODY_KINDS, checkShape } from '@gable/core/host';
import type { Grid } from '../grid/grid.ts';
import type { Bodies } from './bodies.ts';
import { QUERY_GROUPS } from './layers.ts';
import type { RapierWorld } from './rapier-world.ts';
import { FLUSH, type Placed, boundsOf, centreOf, fromVector, toRotation, toShape, toVector } from './shapes.ts';
import type { Tracked } from './tracked.ts';
import { overlapsVoxels, rayOnVoxels, sweepVoxels, voxelsIn } from './voxel-queries.ts';

/** Something solid that `ctx.physics.solidsIn` has found, as the axis-aligned box round it. */
export interface Solid extends Box {
  /** The body, or `null` for voxels. */
  readonly entity: Entity | null;
  /** Whether it fills its bounds, as voxels and unturned boxes do. */
  readonly exact: boolean;
}

/** Says whether a cell is cut away from the picture. */
export type Hidden = (x: number, y: number, z: number) => boolean;

const KINDS = [...BODY_KINDS, 'voxels'] as const;
const USUAL_KINDS = KINDS.filter((kind) => kind !== 'sensor');
const FILTER_KEYS = ['kinds', 'layers', 'exclude', 'cells', 'visibleOnly'];
const RAY_KEYS = [...FILTER_KEYS, 'origin', 'direction', 'reach', 'escape'];
const SHAPE_KEYS = [...FILTER_KEYS, 'shape', 'position', 'rotation'];
const SWEEP_KEYS = [...SHAPE_KEYS, 'direction', 'reach'];
const LONGEST_REACH = 10_000;
const LARGEST_SHAPE = 256;
const LARGEST_REGION = 512;

/** A checked filter. */
interface Sight {
  /** Whether there is any point in looking at the voxels, and at the bodies. */
  readonly voxels: boolean;
  readonly bodies: boolean;
  readonly wants: (tracked: Tracked | undefined) => boolean;
}

/** Rays, sweeps and overlaps over voxels and bodies together. */
export class Queries {
  readonly #rapier: RapierWorld;
  readonly #grid: Grid;
  readonly #bodies: Bodies;
  readonly #hidden: Hidden;

  constructor(rapier: RapierWorld, grid: Grid, bodies: Bodies, hidden: Hidden) {
    this.#rapier = rapier;
    this.#grid = grid;
    this.#bodies = bodies;
    this.#hidden = hidden;
  }

  raycast(query: RayQuery): Hit | null {
    const { origin, direction } = check.ray(query);
    const sight = this.#sightOf(query, RAY_KEYS);
    const reach = check.number('reach', query.reach ?? 256, 0, LONGEST_REACH);
    const cells = check.choice('cells', query.cells ?? 'solid', ['solid', 'filled']);
    const trait = cells === 'solid' ? Trait.SOLID : Trait.FILLED;
    const skip = query.visibleOnly ? this.#hidden : undefined;
    const options = { reach, trait, skip, escape: query.escape };
    const voxel = sight.voxels ? rayOnVoxels(this.#grid, origin, direction, options) : null;
    const body = sight.bodies ? this.#rayOnBodies(origin, direction, voxel?.distance ?? reach, sight) : null;
    return body ?? voxel;
  }

  sweep(query: SweepQuery): Hit | null {
    const placed = place(query);
    const sight = this.#sightOf(query, SWEEP_KEYS);
    const direction = check.direction('direction', query.direction);
    const reach = check.number('reach', query.reach, 0, LONGEST_REACH);
    const body = sight.bodies ? this.#sweepBodies(placed, direction, reach, sight) : null;
    const voxel = sight.voxels ? sweepVoxels(this.#grid, placed, direction, body?.distance ?? reach) : null;
    const hit = voxel ?? body;
    if (!hit) return null;
    // The shape was shrunk, so it went a little too far.
    return { ...hit, distance: Math.max(0, hit.distance - FLUSH) };
  }

  overlap(query: OverlapQuery): Overlap {
    const placed = place(query);
    const sight = this.#sightOf(query, SHAPE_KEYS);
    return {
      entities: sight.bodies ? this.#overlapBodies(placed, sight) : [],
      voxels: sight.voxels && overlapsVoxels(this.#grid, placed),
    };
  }

  solidsIn(given: Box, filter: Filter = {}): Solid[] {
    const region = check.box('region', given);
    if (AXES.some((axis) => region.max[axis] - region.min[axis] > LARGEST_REGION)) {
      throw new GableError(`region must be at most ${LARGEST_REGION} long on each axis.`);
    }
    const sight = this.#sightOf(filter, FILTER_KEYS);
    const voxels = sight.voxels ? voxelsIn(this.#grid, region) : [];
    const solids: Solid[] = voxels.map(({ min, max }) => ({ min, max, entity: null, exact: true }));
    if (!sight.bodies) return solids;
    for (const tracked of this.#bodiesNear(region, sight)) {
      const bounds = this.#bodies.boundsOf(tracked);
      if (!overlaps(bounds, region)) continue;
      const unturned = Math.abs(this.#bodies.rotationOf(tracked)[3]) === 1;
      solids.push({ ...bounds, entity: tracked.entity, exact: unturned && tracked.spec.shape.type === 'box' });
    }
    return solids;
  }

  #rayOnBodies(origin: Vec3, direction: Vec3, reach: number, sight: Sight): Hit | null {
    if (!this.#rapier.exists) return null;
    const ray = new R.Ray(toVector(origin), toVector(direction));
    const hit = this.#rapier.world.castRayAndGetNormal(ray, reach, true, ...this.#rapierFilter(sight));
    if (!hit) return null;
    const distance = hit.timeOfImpact;
    const point = add(origin, direction, distance);
    return { distance, point, normal: fromVector(hit.normal), entity: this.#entityOf(hit.collider), cell: null };
  }

  #sweepBodies({ shape, position, rotation }: Placed, direction: Vec3, reach: number, sight: Sight): Hit | null {
    if (!this.#rapier.exists) return null;
    const from = toVector(position);
    const velocity = toVector(direction);
    const hit = this.#rapier.world.castShape(
      from,
      rotation,
      velocity,
      shape,
      0,
      reach,
      true,
      ...this.#rapierFilter(sight),
    );
    if (!hit) return null;
    const distance = hit.time_of_impact;
    const normal = distance > 0 ? fromVector(hit.normal1) : ZERO;
    return { distance, point: fromVector(hit.witness1), normal, entity: this.#entityOf(hit.collider), cell: null };
  }

  #overlapBodies({ shape, position, rotation }: Placed, sight: Sight): Entity[] {
    if (!this.#rapier.exists) return [];
    const entities: Entity[] = [];
    const collect = (collider: R.Collider) => {
      entities.push(this.#entityOf(collider));
      return true;
    };
    this.#rapier.world.intersectionsWithShape(
      toVector(position),
      rotation,
      shape,
      collect,
      ...this.#rapierFilter(sight),
    );
    return entities.sort((a, b) => a - b);
  }

  /** Oldest first. It includes the bodies that Rapier does not know the place of yet. */
  #bodiesNear(region: Box, { wants }: Sight): Tracked[] {
    const near = this.#bodies.unsettled.near(region);
    const half = vec((axis) => (region.max[axis] - region.min[axis]) / 2 + 0.1);
    const collect = (collider: R.Collider) => {
      const tracked = this.#bodies.byCollider.get(collider.handle);
      if (tracked) near.add(tracked);
      return true;
    };
    if (this.#rapier.exists)
      this.#rapier.world.collidersWithAabbIntersectingAabb(toVector(centreOf(region)), toVector(half), collect);
    return [...near].filter(wants).sort((a, b) => a.entity - b.entity);
  }

  #entityOf(collider: R.Collider): Entity {
    return this.#bodies.byCollider.get(collider.handle)!.entity;
  }

  /** The last five arguments of each of Rapier's queries: flags, groups, a collider and a body to skip, and a test. */
  #rapierFilter({ wants }: Sight) {
    const accepts = (collider: R.Collider) => wants(this.#bodies.byCollider.get(collider.handle));
    return [undefined, QUERY_GROUPS, undefined, undefined, accepts] as const;
  }

  #sightOf(filter: Filter, keys: readonly string[]): Sight {
    check.keys('The query', check.record('the query', filter), keys);
    const bodies = this.#bodies;
    const kinds = filter.kinds
      ? check.list('kinds', filter.kinds).map((kind) => check.choice('each of kinds', kind, KINDS))
      : USUAL_KINDS;
    const layers = filter.layers && check.list('layers', filter.layers).map(bodies.layers.check);
    const exclude = filter.exclude && check.list('exclude', filter.exclude);
    const wants = (tracked: Tracked | undefined): boolean => {
      if (!tracked || tracked.gone) return false;
      if (!kinds.includes(tracked.spec.kind) || exclude?.includes(tracked.entity)) return false;
      if (layers && !layers.includes(bodies.layers.inForce(tracked.spec.layer))) return false;
      return !filter.visibleOnly || !this.#hidden(...cellAt(bodies.positionOf(tracked)));
    };
    return {
      voxels: kinds.includes('voxels'),
      bodies: bodies.byEntity.size > 0 && kinds.some((kind) => kind !== 'voxels'),
      wants,
    };
  }
}

function place(query: OverlapQuery): Placed {
  const shape = checkShape(check.record('the query', query).shape, LARGEST_SHAPE);
  const position = check.vector('position', query.position);
  const rotation = check.rotation('rotation', query.rotation ?? IDENTITY);
  const bounds = grow(boundsOf(shape, position, rotation), -FLUSH / 4);
  return { shape: toShape(shape, FLUSH), position, rotation: toRotation(rotation), bounds };
}
