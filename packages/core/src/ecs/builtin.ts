import type { BodySpec, JointSpec } from '../physics/types.ts';
import { component } from './component.ts';

const SHARED = { replicated: true, saved: true };

/** On every entity: who made it, how long it lasts, and the saved components whose plugins are off. */
export const Origin = component(
  'Origin',
  { plugin: '', session: 0, dormant: null as Readonly<Record<string, object>> | null },
  { saved: true },
);

/** Where an entity is in the simulation. `jumps` counts teleports, across which the picture does not blend. */
export const Transform = component(
  'Transform',
  { x: 0, y: 0, z: 0, qx: 0, qy: 0, qz: 0, qw: 1, jumps: 0 },
  { ...SHARED, motion: true },
);

/** A dynamic body's linear and angular velocity. */
export const Motion = component('Motion', { vx: 0, vy: 0, vz: 0, wx: 0, wy: 0, wz: 0 }, { saved: true, motion: true });

export const Body = component('Body', { spec: null as unknown as BodySpec }, SHARED);
export const Joint = component('Joint', { spec: null as unknown as JointSpec }, { saved: true });

export type VisibleShape = 'box' | 'ball' | 'capsule' | 'cylinder' | 'hull';

/** Draws an entity as a plain shape. `exempt` 1 keeps it in view whatever is cut away around it. */
export const Appearance = component(
  'Appearance',
  { shape: 'box' as VisibleShape, width: 1, height: 1, depth: 1, colour: 0xb0b6bd, glow: 0, opacity: 1, exempt: 0 },
  SHARED,
);

/** Marks whom the game is about. Cameras follow it and cutaways open for it. Its Transform is its centre. */
export const Focus = component('Focus', { height: 1.8, radius: 0.4 }, SHARED);

/**
 * Main thread only: where an entity is drawn. The engine blends it from the Transform in each frame's receive phase;
 * set it yourself on entities made on the main thread. The scale changes the picture alone.
 */
export const Pose = component('Pose', { x: 0, y: 0, z: 0, qx: 0, qy: 0, qz: 0, qw: 1, sx: 1, sy: 1, sz: 1 });

/**
 * On the main thread: what is drawn for this entity is a part of the player, and shows as a silhouette where it is
 * covered. The focus entity needs none. The name has a dot so that it cannot clash with a plugin's own.
 */
export const Silhouette = component('gable.Silhouette', {});

/** On an entity that `ctx.cells` has tied to a cell. */
export const Cell = component('Cell', { x: 0, y: 0, z: 0 }, SHARED);

/**
 * On an entity that belongs to a guest, with that player's id. Every other entity is the host's. The name has a dot so
 * that it cannot clash with a plugin's own.
 */
export const Belonging = component('gable.Belonging', { player: '' }, SHARED);

export const BUILTIN_COMPONENTS = [Origin, Transform, Motion, Body, Joint, Appearance, Focus, Cell, Belonging];

/** `#rrggbb` as the number that an Appearance holds. */
export const rgb = (colour: string): number => Number.parseInt(colour.slice(1), 16);
