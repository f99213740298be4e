import type { Entity, EntityOptions } from '../ecs/component.ts';
import type { Quat, Ray, Vec3 } from '../math.ts';

/**
 * The shape of a body or a query, about its centre. Lengths are in cells, from 0.001 to 10,000, or to 128 for a body
 * that moves.
 */
export type Shape =
  | {
      /** A cuboid. */
      readonly type: 'box';
      /** Its whole width, height and depth. */
      readonly size: Vec3;
    }
  | {
      /** A sphere. */
      readonly type: 'ball';
      /** Half of its width. */
      readonly radius: number;
    }
  | {
      /** Both stand along Y. A capsule has round ends, and a cylinder flat ones. */
      readonly type: 'capsule' | 'cylinder';
      /** Half of its width. */
      readonly radius: number;
      /** Its whole height, which includes a capsule's ends. */
      readonly height: number;
    }
  | {
      /** The smallest convex shape that holds some points. */
      readonly type: 'hull';
      /** From 4 to 256 points, measured from the body's position. */
      readonly points: readonly Vec3[];
    };

/**
 * How a body moves.
 *
 * - `fixed` stays where it is put.
 * - `dynamic` falls, and is pushed by forces and by other bodies.
 * - `kinematic` goes where `moveTo` sends it, and pushes and carries dynamic bodies.
 * - `sensor` blocks nothing, and only reports what enters it.
 */
export type BodyKind = 'fixed' | 'dynamic' | 'kinematic' | 'sensor';

/** What a body is made of. The `Body` component holds one, and {@link Spawn} gives one with most fields optional. */
export interface BodySpec {
  /** How it moves. */
  readonly kind: BodyKind;
  /** The shape that it collides with. */
  readonly shape: Shape;
  /** Its collision layer: `default` by default, or a name from the option `physics.layers`. */
  readonly layer: string;
  /** Its mass for each cubic cell, 1 by default. It floats if this is below the option `physics.liquidDensity`. */
  readonly density: number;
  /**
   * How well it grips, from 0 to 100, and 0.6 by default. Where two surfaces meet, their mean counts, or the lower if
   * either is below 0.6.
   */
  readonly friction: number;
  /** The share of its speed that it keeps in a bounce, 0 by default. Where two surfaces meet, the higher counts. */
  readonly restitution: number;
  /** Multiplies the gravity that it feels. It is 1 by default, and at 0 the body does not fall. */
  readonly gravityScale: number;
  /** How fast it slows by itself, as in air. It is 0 by default. At 1 it loses about 63% of its speed in a second. */
  readonly linearDamping: number;
  /** How fast its spin dies away, on the scale of `linearDamping`. It is 0.1 by default. */
  readonly angularDamping: number;
  /** Keeps collisions and forces from turning it. False by default. */
  readonly lockRotation: boolean;
  /**
   * Keeps a fast body, such as a bullet, from passing through moving bodies between two ticks. False by default.
   * Against voxels and fixed bodies this continuous collision detection is always on.
   */
  readonly ccd: boolean;
  /** Reports its contacts to `ctx.physics.onContact`. False by default, but a sensor always reports them. */
  readonly events: boolean;
}

/**
 * A body to make with `ctx.physics.spawn`. Only `kind`, `shape` and `position` are required.
 *
 * @example
 * ```ts
 * const ball: Spawn = {
 *   kind: 'dynamic',
 *   shape: { type: 'ball', radius: 0.5 },
 *   position: [0, 9, 0],
 *   restitution: 0.8,
 *   colour: '#e8a33d',
 * };
 * ```
 */
export interface Spawn
  extends Pick<BodySpec, 'kind' | 'shape'>, Partial<Omit<BodySpec, 'kind' | 'shape'>>, EntityOptions {
  /** Where its centre is, in cells. */
  readonly position: Vec3;
  /** How it is turned. By default it is not. */
  readonly rotation?: Quat;
  /** The velocity that a dynamic body starts with, in cells a second, up to 400. By default it is at rest. */
  readonly velocity?: Vec3;
  /**
   * How fast a dynamic body turns at first, in radians a second about each axis. More than 47.1 in all is slowed to
   * that.
   */
  readonly spin?: Vec3;
  /**
   * The colour that it is drawn in, as `#rrggbb`, or `null` to draw nothing. By default a fixed body is grey, a dynamic
   * one brown and a kinematic one blue, and a sensor is not drawn.
   */
  readonly colour?: string | null;
}

/** A joint as it is saved. `ctx.physics.join` works one out from {@link JointOptions}. */
export interface JointSpec {
  /** A `fixed` joint allows no movement, a `hinge` turns about one axis, and a `ball` turns every way. */
  readonly type: 'fixed' | 'hinge' | 'ball';
  /** The first body. */
  readonly a: Entity;
  /** The second body. */
  readonly b: Entity;
  /** Where the two are joined, in cells along the first body's own axes. */
  readonly anchorA: Vec3;
  /** The same point, along the second body's own axes. */
  readonly anchorB: Vec3;
  /** The joint's rotation relative to the first body. A hinge turns about the joint's X axis. */
  readonly frameA: Quat;
  /** The joint's rotation relative to the second body. */
  readonly frameB: Quat;
  /** A hinge's least and greatest angle in radians, or `null` if it turns freely. */
  readonly limits: readonly [number, number] | null;
}

/** What `ctx.physics.join` takes. The two bodies are joined as they stand at that moment. */
export interface JointOptions {
  /** A `fixed` joint allows no movement, a `hinge` turns about one axis, and a `ball` turns every way. */
  readonly type: JointSpec['type'];
  /** The first body. */
  readonly a: Entity;
  /** The second body. */
  readonly b: Entity;
  /** The point at which they are joined, in world coordinates. */
  readonly anchor: Vec3;
  /** The direction that a hinge turns about, in world coordinates. A hinge must have one. */
  readonly axis?: Vec3;
  /** A hinge's least and greatest angle, in radians from where it stands now. By default it turns freely. */
  readonly limits?: readonly [number, number];
}

/** Limits what a ray, a sweep or an overlap query can find. It has no effect on what collides with what. */
export interface Filter {
  /** The kinds of thing to find. By default they are voxels and all bodies but sensors. */
  readonly kinds?: readonly (BodyKind | 'voxels')[];
  /** Finds only bodies in these layers, and by default those in all. It has no effect on voxels. */
  readonly layers?: readonly string[];
  /** Bodies to pass through, such as the one that fires the ray. */
  readonly exclude?: readonly Entity[];
  /** For rays: which voxels count. `solid` ones (the default), or any `filled` ones, water too. */
  readonly cells?: 'solid' | 'filled';
  /**
   * For rays: passes through what is hidden from the player, such as an opened roof. False by default. What is hidden
   * depends on the display's timing, so simulation code must not use this.
   */
  readonly visibleOnly?: boolean;
}

/** A filter that finds only voxels and fixed bodies. Spread it into a query: `{ origin, direction, ...STATIC }`. */
export const STATIC: Filter = { kinds: ['voxels', 'fixed'] };

/** What `ctx.physics.raycast` takes: a ray, how far it goes, and what it can hit. */
export interface RayQuery extends Ray, Filter {
  /** How far the ray goes, in cells. It is 256 by default, and at most 10,000. */
  readonly reach?: number;
  /** Lets a ray that starts inside voxels pass through them until it is out. By default it hits them at once. */
  readonly escape?: boolean;
}

/** What `ctx.physics.overlap` takes: a shape at a place, and what it can find. */
export interface OverlapQuery extends Filter {
  /** The shape to test, up to 256 cells wide. */
  readonly shape: Shape;
  /** Where the shape's centre is. A sweep starts here. */
  readonly position: Vec3;
  /** How the shape is turned. By default it is not. */
  readonly rotation?: Quat;
}

/** What `ctx.physics.sweep` takes: a shape that moves along a straight line without turning. */
export interface SweepQuery extends OverlapQuery {
  /** The way that the shape moves. It need not be of unit length. */
  readonly direction: Vec3;
  /** How far the shape moves, in cells, up to 10,000. */
  readonly reach: number;
}

/** The first thing that a ray or a sweep met. */
export interface Hit {
  /** How far the ray or the shape had gone, in cells. */
  readonly distance: number;
  /** Where it touched, in world coordinates. */
  readonly point: Vec3;
  /** The unit vector that points out of the surface that was hit. It is zero if the query began inside it. */
  readonly normal: Vec3;
  /** The body that was hit, or `null` for a voxel. */
  readonly entity: Entity | null;
  /** The voxel that was hit, or `null` for a body. */
  readonly cell: Vec3 | null;
}

/** What a shape overlaps. Shapes that only touch do not overlap. */
export interface Overlap {
  /** The bodies that it overlaps. */
  readonly entities: readonly Entity[];
  /** Whether it overlaps any solid voxel. */
  readonly voxels: boolean;
}

/** Tells that two things have begun to touch, or have parted. `ctx.physics.onContact` hears of it. */
export interface Contact {
  /** The body that reports its contacts. If one of the two is a sensor, it is the sensor. */
  readonly entity: Entity;
  /** The body that it touches, or `null` for voxels. */
  readonly other: Entity | null;
  /** Whether `entity` is a sensor. */
  readonly sensor: boolean;
  /**
   * True when the two have begun to touch. False when they have parted or one has gone, and then `other`, or a sensor
   * itself, may no longer exist.
   */
  readonly started: boolean;
}
