import type { BodySpec, JointSpec } from '../physics/types.ts';
import { component } from './component.ts';

const SHARED = { replicated: true, saved: true };

/** On every entity: who made it, how long it lasts, and the saved components whose plugins are off. */
export const Origin = component(
  'Origin',
  { plugin: '', session: 0, dormant: null as Readonly<Record<string, object>> | null },
  { saved: true },
);

/**
 * Where an entity is in the simulation. Move a body through `ctx.physics`, and not by writing this. To draw something
 * at an entity, read its {@link Pose}, which moves smoothly between ticks.
 */
export const Transform = component(
  'Transform',
  {
    /** The X of its centre, in cells. */
    x: 0,
    /** The height of its centre, in cells. */
    y: 0,
    /** The Z of its centre, in cells. */
    z: 0,
    /** The X part of its rotation, a unit quaternion. `readQuat` reads all four parts. */
    qx: 0,
    /** The Y part of its rotation. */
    qy: 0,
    /** The Z part of its rotation. */
    qz: 0,
    /** The W part of its rotation. */
    qw: 1,
    /** Counts teleports. When it changes, the entity is drawn at its new place at once, without blending. */
    jumps: 0,
  },
  { ...SHARED, motion: true },
);

/** A dynamic body's linear and angular velocity. */
export const Motion = component('Motion', { vx: 0, vy: 0, vz: 0, wx: 0, wy: 0, wz: 0 }, { saved: true, motion: true });

/** Marks an entity that has a physics body. `ctx.physics.spawn` adds it. */
export const Body = component(
  'Body',
  {
    /** The body's kind, shape and material, with the defaults filled in. */
    spec: null as unknown as BodySpec,
  },
  SHARED,
);
export const Joint = component('Joint', { spec: null as unknown as JointSpec }, { saved: true });

/** The shapes that an {@link Appearance} can have. A `hull` takes its points from the entity's body. */
export type VisibleShape = 'box' | 'ball' | 'capsule' | 'cylinder' | 'hull';

/** Draws an entity as a plain shape at its {@link Pose}. `ctx.physics.spawn` adds one that fits the body. */
export const Appearance = component(
  'Appearance',
  {
    /** What is drawn. Capsules and cylinders stand along Y. */
    shape: 'box' as VisibleShape,
    /** Its whole size along its own X, in cells. */
    width: 1,
    /** Its whole size along its own Y, in cells. */
    height: 1,
    /** Its whole size along its own Z, in cells. */
    depth: 1,
    /** An sRGB colour as the number `0xrrggbb`. `rgb` makes one from text. */
    colour: 0xb0b6bd,
    /** How much it shines by itself, from 0 to 1. */
    glow: 0,
    /** Below 1, what is behind it shows through. */
    opacity: 1,
    /** At 1 it stays in view when the roof or the walls around it are cut away. */
    exempt: 0,
  },
  SHARED,
);

/**
 * Marks the entity that the game is about, which is normally the player's character. Cameras follow it, and roofs open
 * for it. Its {@link Transform} is its centre.
 */
export const Focus = component(
  'Focus',
  {
    /** The entity's whole height, in cells. */
    height: 1.8,
    /** Half of the entity's width, in cells. */
    radius: 0.4,
  },
  SHARED,
);

/**
 * Where an entity is drawn. It exists only on the main thread. The engine blends it from the {@link Transform} in each
 * frame's `receive` phase. Set it yourself on entities that you make on the main thread.
 */
export const Pose = /* @__PURE__ */ component('Pose', {
  /** The X of its centre, in cells. */
  x: 0,
  /** The height of its centre, in cells. */
  y: 0,
  /** The Z of its centre, in cells. */
  z: 0,
  /** The X part of its rotation, a unit quaternion. `writeQuat` writes all four parts. */
  qx: 0,
  /** The Y part of its rotation. */
  qy: 0,
  /** The Z part of its rotation. */
  qz: 0,
  /** The W part of its rotation. */
  qw: 1,
  /** Its scale along its own X. A scale changes only the picture, and not the body. */
  sx: 1,
  /** Its scale along its own Y. */
  sy: 1,
  /** Its scale along its own Z. */
  sz: 1,
});

/**
 * On the main thread: what is drawn for this entity is a part of the player, and shows as a silhouette where it is
 * covered. The focus entity needs none. The name has a dot so that it cannot clash with a plugin's own.
 */
export const Silhouette = /* @__PURE__ */ component('gable.Silhouette', {});

/** The cell that an entity is tied to. The worker's `ctx.cells.entityOf` adds it, and the editor can move it. */
export const Cell = component(
  'Cell',
  {
    /** The cell's X, a whole number. */
    x: 0,
    /** The cell's Y, a whole number. */
    y: 0,
    /** The cell's Z, a whole number. */
    z: 0,
  },
  SHARED,
);

/**
 * On an entity that belongs to a guest, with that player's id. Every other entity is the host's. The name has a dot so
 * that it cannot clash with a plugin's own.
 */
export const Belonging = component('gable.Belonging', { player: '' }, SHARED);

export const BUILTIN_COMPONENTS = [Origin, Transform, Motion, Body, Joint, Appearance, Focus, Cell, Belonging];

/** Turns a colour written as `#rrggbb` into the number that an {@link Appearance} holds. */
export const rgb = (colour: string): number => Number.parseInt(colour.slice(1), 16);
