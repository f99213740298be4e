import {
  Body,
  type Entity,
  type Quat,
  type Shape,
  Transform,
  type Vec3,
  add,
  invertQuat,
  length,
  multiplyQuats,
  rotate,
  sameVec,
  unrotate,
} from '@gable/core';
import type { Size } from './collision/obstacle.ts';
import { Character } from './contract.ts';
import type { CharacterContext } from './tunings.ts';

/** A body that went further than this in a tick was teleported. It takes nobody with it, and sweeps nobody aside. */
export const FARTHEST_RIDE = 4;

interface Pose {
  readonly position: Vec3;
  readonly rotation: Quat;
  readonly jumps: number;
}

interface Move {
  readonly entity: Entity;
  readonly from: Pose;
  readonly to: Pose;
  /** No point of the body was further than this from where its centre is now. */
  readonly reach: number;
}

/** How a body has moved in this tick, as one character meets it. */
export interface Passage {
  /** How far the character would have gone, had it moved with the body. */
  readonly carried: Vec3;
  /** About the most that the body's surface has moved anywhere on the character. */
  readonly travel: number;
}

/** Follows the kinematic bodies from tick to tick, so that even a thin and fast one meets a character in its path. */
export class Movers {
  readonly #ctx: CharacterContext;
  readonly #changes;
  readonly #known = new Map<Entity, { pose: Pose; radius: number }>();
  readonly #teleported = new Set<Entity>();
  #moves: Move[] = [];

  constructor(ctx: CharacterContext) {
    this.#ctx = ctx;
    this.#changes = ctx.changes(Body);
    // The bodies of a world that has just been opened must be known before any plugin moves them.
    this.#findBodies();
    ctx.system('commands', () => this.#findBodies());
  }

  /** Call it once a tick, before the characters move. */
  update(): void {
    this.#findBodies();
    this.#moves = [];
    this.#teleported.clear();
    for (const [entity, body] of this.#known) {
      const from = body.pose;
      const to = this.#poseOf(entity);
      body.pose = to;
      if (to.jumps !== from.jumps) {
        this.#teleported.add(entity);
      } else if (!isSamePlace(from, to)) {
        this.#moves.push({ entity, from, to, reach: body.radius + length(add(to.position, from.position, -1)) });
      }
    }
  }

  wasTeleported(entity: Entity): boolean {
    return this.#teleported.has(entity);
  }

  /** The bodies that may have met a character whose feet were at `feet`, or nothing if there are none. */
  near(feet: Vec3, { radius, height }: Size): Map<Entity, Passage> | undefined {
    if (this.#moves.length === 0) return undefined;
    const centre = add(feet, [0, height / 2, 0]);
    const size = radius + height / 2;
    const found = new Map<Entity, Passage>();
    for (const { entity, from, to, reach } of this.#moves) {
      if (length(add(centre, to.position, -1)) > reach + size) continue;
      const spot = unrotate(add(centre, from.position, -1), from.rotation);
      const carried = add(add(to.position, rotate(spot, to.rotation)), centre, -1);
      if (length(carried) > FARTHEST_RIDE) continue;
      const [x, y, z] = multiplyQuats(to.rotation, invertQuat(from.rotation));
      found.set(entity, { carried, travel: length(carried) + 2 * length([x, y, z]) * size });
    }
    return found.size > 0 ? found : undefined;
  }

  #findBodies(): void {
    const { entities, store } = this.#ctx;
    const { removed, written } = this.#changes.take();
    for (const { entity } of removed) this.#known.delete(entity);
    for (const index of written) {
      const entity = entities.idOf(index);
      const { kind, shape } = store(Body).spec[index]!;
      const moves = kind === 'kinematic' && !store(Character).has(entity);
      if (moves) this.#known.set(entity, { pose: this.#poseOf(entity), radius: radiusOf(shape) });
      else this.#known.delete(entity);
    }
  }

  #poseOf(entity: Entity): Pose {
    const { x, y, z, qx, qy, qz, qw, jumps } = this.#ctx.store(Transform).get(entity)!;
    return { position: [x, y, z], rotation: [qx, qy, qz, qw], jumps };
  }
}

function isSamePlace(a: Pose, b: Pose): boolean {
  return sameVec(a.position, b.position) && a.rotation.every((part, index) => part === b.rotation[index]);
}

/** At least the distance from a shape's centre to its farthest point. */
function radiusOf(shape: Shape): number {
  if (shape.type === 'box') return length(shape.size) / 2;
  if (shape.type === 'hull') return Math.max(...shape.points.map(length));
  return shape.type === 'ball' ? shape.radius : shape.radius + shape.height / 2;
}
