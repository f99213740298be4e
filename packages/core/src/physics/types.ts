import type { Entity, EntityOptions } from '../ecs/component.ts';
import type { Quat, Ray, Vec3 } from '../math.ts';

/** Sizes are whole extents. Capsules and cylinders stand along Y, and a capsule's height includes its caps. */
export type Shape =
  | { readonly type: 'box'; readonly size: Vec3 }
  | { readonly type: 'ball'; readonly radius: number }
  | { readonly type: 'capsule' | 'cylinder'; readonly radius: number; readonly height: number }
  | { readonly type: 'hull'; readonly points: readonly Vec3[] };

/** A kinematic body goes where it is told and pushes dynamic ones. A sensor only reports what enters it. */
export type BodyKind = 'fixed' | 'dynamic' | 'kinematic' | 'sensor';

export interface BodySpec {
  readonly kind: BodyKind;
  readonly shape: Shape;
  /** One of the `physics.layers` option's names. */
  readonly layer: string;
  /** Mass for each unit of volume. */
  readonly density: number;
  /** From 0 to 100; 0.6 by default. Two surfaces meet with their mean, or with the lower if either is below 0.6. */
  readonly friction: number;
  /** The share of its speed that it keeps in a bounce; 0 by default. Two surfaces meet with the higher. */
  readonly restitution: number;
  readonly gravityScale: number;
  readonly linearDamping: number;
  readonly angularDamping: number;
  readonly lockRotation: boolean;
  /** Continuous collision against moving bodies too, for bullets and the like. */
  readonly ccd: boolean;
  /** Reports its contacts. Sensors always do. */
  readonly events: boolean;
}

export interface Spawn
  extends Pick<BodySpec, 'kind' | 'shape'>, Partial<Omit<BodySpec, 'kind' | 'shape'>>, EntityOptions {
  /** Of its centre. */
  readonly position: Vec3;
  readonly rotation?: Quat;
  readonly velocity?: Vec3;
  /** Radians a second about each axis. More than 47.1 in all is slowed to that. */
  readonly spin?: Vec3;
  /** `#rrggbb`, or `null` for a body that is not drawn, which is the default for sensors. */
  readonly colour?: string | null;
}

export interface JointSpec {
  readonly type: 'fixed' | 'hinge' | 'ball';
  readonly a: Entity;
  readonly b: Entity;
  /** Where the two are joined, in each body's own frame. */
  readonly anchorA: Vec3;
  readonly anchorB: Vec3;
  /** The joint's frame in each body's own. A hinge turns about that frame's X axis. */
  readonly frameA: Quat;
  readonly frameB: Quat;
  readonly limits: readonly [number, number] | null;
}

/** Joins two bodies as they stand now. */
export interface JointOptions {
  readonly type: JointSpec['type'];
  readonly a: Entity;
  readonly b: Entity;
  /** In world space. */
  readonly anchor: Vec3;
  /** A hinge's axis in world space. */
  readonly axis?: Vec3;
  /** A hinge's least and greatest angle, in radians from where it stands now. */
  readonly limits?: readonly [number, number];
}

/** What a query may see. It has nothing to do with what collides with what. */
export interface Filter {
  /** By default everything but sensors. */
  readonly kinds?: readonly (BodyKind | 'voxels')[];
  /** Only bodies in these layers. Voxels are governed by `kinds` alone. */
  readonly layers?: readonly string[];
  readonly exclude?: readonly Entity[];
  /** For rays: which voxels count. `solid` ones (the default), or any `filled` ones, water too. */
  readonly cells?: 'solid' | 'filled';
  /** For rays: pass through what is hidden from the player. That belongs to the picture, so simulation must not use it. */
  readonly visibleOnly?: boolean;
}

/** Voxels and fixed bodies. */
export const STATIC: Filter = { kinds: ['voxels', 'fixed'] };

export interface RayQuery extends Ray, Filter {
  /** 256 by default. */
  readonly reach?: number;
  /** A ray that starts inside voxels passes through them until it is out, instead of hitting at once. */
  readonly escape?: boolean;
}

export interface OverlapQuery extends Filter {
  readonly shape: Shape;
  readonly position: Vec3;
  readonly rotation?: Quat;
}

export interface SweepQuery extends OverlapQuery {
  readonly direction: Vec3;
  readonly reach: number;
}

export interface Hit {
  readonly distance: number;
  readonly point: Vec3;
  /** Of the surface that was hit. Zero when the query began inside it. */
  readonly normal: Vec3;
  /** The body that was hit, or `null` for a voxel. */
  readonly entity: Entity | null;
  /** The voxel that was hit, or `null` for a body. */
  readonly cell: Vec3 | null;
}

/** Shapes that only touch do not overlap. */
export interface Overlap {
  readonly entities: readonly Entity[];
  readonly voxels: boolean;
}

export interface Contact {
  /** The body that reports its contacts; the sensor, where there is one. */
  readonly entity: Entity;
  /** `null` for voxels. */
  readonly other: Entity | null;
  readonly sensor: boolean;
  /** False when the two have parted, or one has gone. Then `other`, or a sensor itself, may no longer exist. */
  readonly started: boolean;
}
