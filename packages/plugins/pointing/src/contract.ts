import { type Entity, type Ray, type Vec3, definePlugin, option, port, service } from '@gable/core';

/** The voxel or the body that a player points at. */
export interface Target {
  /** The cell, or `null` for a body. */
  readonly cell: Vec3 | null;
  /** The palette index of the cell's block, or 0 for a body. */
  readonly block: number;
  /** The body, or `null` for a voxel. */
  readonly entity: Entity | null;
  /** Where the ray met it, in world coordinates. */
  readonly point: Vec3;
  /** The unit vector that points out of the surface there. */
  readonly normal: Vec3;
  /** The cells from the player's eyes to that point. */
  readonly distance: number;
}

/**
 * The `pointing` plugin's service in the worker. Its answers follow from the players' actions and the world alone, so
 * rules may depend on them.
 *
 * @example
 * ```ts
 * // In a worker half: a kick for the body that a player points at.
 * const pointers = ctx.use(pointing).service;
 * ctx.system('commands', () => {
 *   for (const { entity, actions } of ctx.players.all) {
 *     const target = entity !== undefined && actions.pressed('kick') ? pointers.targetOf(entity) : null;
 *     if (target?.entity) ctx.physics.applyImpulse(target.entity, [0, 8, 0]);
 *   }
 * });
 * ```
 */
export interface Pointers {
  /**
   * Gives what a player's entity points at, or `null` if that is nothing or is out of reach. `reach` is in cells from
   * the eyes, and is the option of that name by default. The ray passes through liquids and sensors. On a server,
   * it is also `null` for what walls shut off from the player, wherever their ray claims to begin.
   */
  targetOf(by: Entity, reach?: number): Target | null;
  /** Gives the unit vector along which a player's entity points, or `null` if they point nowhere. */
  directionOf(by: Entity): Vec3 | null;
  /** Gives the place from which reach is measured: the eyes of an entity that has a `Focus`. */
  eyesOf(by: Entity): Vec3;
}

/** The `pointing` plugin's service on the main thread. */
export interface Pointing {
  /** What this page's player points at, as of the last tick, or `null`. */
  readonly target: Target | null;
  /**
   * Resolves when the worker has been told where the pointer is now, past whatever is cut away there. Await it before
   * you act on a tap, which moves the pointer and presses at the same instant.
   */
  settle(): Promise<void>;
}

/**
 * Tells the worker what each player points at, and outlines that block on their page.
 *
 * A player points with two directions, which recordings hold like any other action. `point` is the way that the ray
 * goes. `point.from` is where it begins, and while that is zero it begins at their eyes.
 */
export default definePlugin({
  id: 'pointing',
  source: import.meta.url,
  runs: 'both',
  personal: ['outline', 'colour'],
  options: {
    /** How far a player reaches, in cells from their eyes. */
    reach: option.number(5.5, { min: 0, max: 256 }),
    /** Draws an outline round the block that the player points at. */
    outline: option.boolean(true),
    /** The colour of that outline. */
    colour: option.colour('#ffffff'),
  },
  ports: {
    /** The ray under the player's pointer, where it may pass through what is cut away. The main half sets it. */
    sight: port.input<Ray | null>(null, { viewer: true }),
    /** The cells along `sight` after which nothing is cut away. It follows the display. */
    clearFrom: port.state(0, { viewer: true }),
    /** What this page's player points at. */
    target: port.state<Target | null>(null, { viewer: true }),
  },
  mainService: service<Pointing>(),
  workerService: service<Pointers>(),
});
