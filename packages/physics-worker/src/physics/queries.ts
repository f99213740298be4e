import * as R from '@dimforge/rapier3d';
import {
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
  cellsOf,
  check,
  clamp,
  grow,
  overlaps,
  union,
  vec,
} from '@gable/core';
import { BODY_KINDS, checkShape } from '@gable/core/host';
import { solidBoxes } from '../grid/boxes.ts';
import type { ReadonlyGrid } from '../grid/grid.ts';
import { castGridRay } from '../grid/ray.ts';
import type { Bodies, Tracked } from './bodies.ts';
import {
  AT_REST,
  FLUSH,
  UNTURNED,
  boundsOf,
  centreOf,
  cuboidOf,
  fromVector,
  toRotation,
  toShape,
  toVector,
} from './shapes.ts';

/** Something solid, by its bounds. */
export interface Solid extends Box {
  /** `null` for voxels. */
  readonly entity: Entity | null;
  /** Whether it fills its bounds, as voxels and unturned boxes do. */
  readonly exact: boolean;
}

export type Hidden = (x: number, y: number, z: number) => boolean;

const KINDS = [...BODY_KINDS, 'voxels'] as const;
const USUAL_KINDS = KINDS.filter((kind) => kind !== 'sensor');
const FILTER_KEYS = ['kinds', 'layers', 'exclude', 'cells', 'visibleOnly'];
const RAY_KEYS = [...FILTER_KEYS, 'origin', 'direction', 'reach', 'escape'];
const SHAPE_KEYS = [...FILTER_KEYS, 'shape', 'position', 'rotation'];
const LONGEST_REACH = 10_000;
const LARGEST_SHAPE = 256;
/** A sweep meets the voxels a stretch of this length at a time. */
const STRETCH = 8;

/** Rays, sweeps and overlaps over voxels and bodies together. Voxels are read from the grid, never from colliders. */
export class Queries {
  readonly #world: R.World;
  readonly #grid: ReadonlyGrid;
  readonly #bodies: Bodies;
  readonly #hidden: Hidden;

  constructor(world: R.World, grid: ReadonlyGrid, bodies: Bodies, hidden: Hidden) {
    this.#world = world;
    this.#grid = grid;
    this.#bodies = bodies;
    this.#hidden = hidden;
  }

  raycast(query: RayQuery): Hit | null {
    const { origin, direction } = check.ray(query);
    const { voxels, bodies, groups, accepts } = this.#filter(query, RAY_KEYS);
    const reach = check.number('reach', query.reach ?? 256, 0, LONGEST_REACH);
    const trait =
      check.choice('cells', query.cells ?? 'solid', ['solid', 'filled']) === 'solid' ? Trait.SOLID : Trait.FILLED;
    const skip = query.visibleOnly ? this.#hidden : undefined;
    const cell = voxels
      ? castGridRay(this.#grid, origin, direction, { reach, trait, skip, escape: query.escape })
      : null;
    if (!bodies) return cell;
    const ray = new R.Ray(toVector(origin), toVector(direction));
    const hit = this.#world.castRayAndGetNormal(
      ray,
      cell?.distance ?? reach,
      true,
      undefined,
      groups,
      undefined,
      undefined,
      accepts,
    );
    if (!hit) return cell;
    const distance = hit.timeOfImpact;
    return {
      distance,
      point: add(origin, direction, distance),
      normal: fromVector(hit.normal),
      entity: this.#entityOf(hit.collider),
      cell: null,
    };
  }

  sweep(query: SweepQuery): Hit | null {
    const { shape, position, rotation, bounds } = placed(query);
    const { voxels, bodies, groups, accepts } = this.#filter(query, [...SHAPE_KEYS, 'direction', 'reach']);
    const direction = check.direction('direction', query.direction);
    let reach = check.number('reach', query.reach, 0, LONGEST_REACH);
    const [from, velocity] = [toVector(position), toVector(direction)];
    let best: Hit | null = null;
    const take = (distance: number, point: Vec3, normal: Vec3, entity: Entity | null, cell: Vec3 | null) => {
      reach = distance;
      // The shape was shrunk, so it went a little too far.
      best = { distance: Math.max(0, distance - FLUSH), point, normal: distance > 0 ? normal : ZERO, entity, cell };
    };

    const hit =
      bodies &&
      this.#world.castShape(
        from,
        rotation,
        velocity,
        shape,
        0,
        reach,
        true,
        undefined,
        groups,
        undefined,
        undefined,
        accepts,
      );
    if (hit)
      take(hit.time_of_impact, fromVector(hit.witness1), fromVector(hit.normal1), this.#entityOf(hit.collider), null);

    const moved = (by: number): Box => ({ min: add(bounds.min, direction, by), max: add(bounds.max, direction, by) });
    for (let along = 0; voxels && along <= reach; along += STRETCH) {
      for (const box of this.#voxelsIn(union(moved(along), moved(Math.min(reach, along + STRETCH))))) {
        // Relative to the box, for precision far from the origin.
        const centre = centreOf(box);
        const start = toVector(add(position, centre, -1));
        const met = cuboidOf(box).castShape(
          AT_REST,
          UNTURNED,
          AT_REST,
          shape,
          start,
          rotation,
          velocity,
          0,
          reach,
          true,
        );
        if (!met) continue;
        const point = met.time_of_impact > 0 ? add(centre, fromVector(met.witness1)) : position;
        const cell = cellAt(vec((axis) => clamp(point[axis], box.min[axis] + FLUSH, box.max[axis] - FLUSH)));
        take(met.time_of_impact, point, fromVector(met.normal1), null, cell);
      }
    }
    return best;
  }

  overlap(query: OverlapQuery): Overlap {
    const { shape, position, rotation, bounds } = placed(query);
    const { voxels, bodies, groups, accepts } = this.#filter(query, SHAPE_KEYS);
    const entities: Entity[] = [];
    const collect = (collider: R.Collider) => entities.push(this.#entityOf(collider)) > 0;
    if (bodies)
      this.#world.intersectionsWithShape(
        toVector(position),
        rotation,
        shape,
        collect,
        undefined,
        groups,
        undefined,
        undefined,
        accepts,
      );
    const meets = (box: Box) =>
      cuboidOf(box).intersectsShape(AT_REST, UNTURNED, shape, toVector(add(position, centreOf(box), -1)), rotation);
    return { entities: entities.sort((a, b) => a - b), voxels: voxels && this.#voxelsIn(bounds).some(meets) };
  }

  solidsIn(given: Box, filter: Filter = {}): Solid[] {
    const region = check.box('region', given);
    if (region.max.some((high, axis) => high - region.min[axis]! > LARGEST_SHAPE * 2)) {
      throw new GableError(`region must be at most ${LARGEST_SHAPE * 2} long on each axis.`);
    }
    const { voxels, bodies, wants } = this.#filter(filter, FILTER_KEYS);
    const solids: Solid[] = voxels
      ? this.#voxelsIn(region).map(({ min, max }) => ({ min, max, entity: null, exact: true }))
      : [];
    if (!bodies) return solids;
    const near = new Set(this.#bodies.unsettled);
    const half = vec((axis) => (region.max[axis] - region.min[axis]) / 2 + 0.1);
    this.#world.collidersWithAabbIntersectingAabb(toVector(centreOf(region)), toVector(half), (collider) => {
      const tracked = this.#bodies.byCollider.get(collider.handle);
      if (tracked) near.add(tracked);
      return true;
    });
    for (const tracked of [...near].filter(wants).sort((a, b) => a.entity - b.entity)) {
      const bounds = this.#bodies.boundsOf(tracked);
      const exact = tracked.spec.shape.type === 'box' && Math.abs(this.#bodies.rotationOf(tracked)[3]) === 1;
      if (overlaps(bounds, region)) solids.push({ ...bounds, entity: tracked.entity, exact });
    }
    return solids;
  }

  #voxelsIn(region: Box): Box[] {
    return solidBoxes(this.#grid, cellsOf(region)).filter((box) => overlaps(box, region));
  }

  #entityOf = (collider: R.Collider) => this.#bodies.byCollider.get(collider.handle)!.entity;

  #filter(filter: Filter, keys: readonly string[]) {
    check.keys('The query', check.record('the query', filter), keys);
    const all = this.#bodies;
    const kinds = filter.kinds
      ? check.list('kinds', filter.kinds).map((kind) => check.choice('each of kinds', kind, KINDS))
      : USUAL_KINDS;
    const layers = filter.layers && check.list('layers', filter.layers).map(all.layers.check);
    const exclude = filter.exclude && check.list('exclude', filter.exclude);
    const wants = (tracked: Tracked | undefined): boolean => {
      if (!tracked || tracked.gone || !kinds.includes(tracked.spec.kind) || exclude?.includes(tracked.entity))
        return false;
      if (layers && !layers.includes(tracked.spec.layer)) return false;
      return !filter.visibleOnly || !this.#hidden(...cellAt(all.positionOf(tracked)));
    };
    return {
      voxels: kinds.includes('voxels'),
      bodies: all.byEntity.size > 0 && kinds.some((kind) => kind !== 'voxels'),
      groups: all.layers.ofQuery(undefined),
      wants,
      accepts: (collider: R.Collider) => wants(all.byCollider.get(collider.handle)),
    };
  }
}

function placed(query: OverlapQuery) {
  const shape = checkShape(check.record('the query', query).shape, LARGEST_SHAPE);
  const position = check.vector('position', query.position);
  const rotation = check.rotation('rotation', query.rotation ?? IDENTITY);
  const bounds = grow(boundsOf(shape, position, rotation), -FLUSH / 4);
  return { shape: toShape(shape, FLUSH), position, rotation: toRotation(rotation), bounds };
}
