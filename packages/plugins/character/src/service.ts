import type { Dispose, Entity, PlayerId, Vec3 } from '@gable/core';
import type { Tuning } from './tuning-options.ts';

/** Where a character is and what it is doing, from the service's `stateOf`. */
export interface CharacterState {
  /** The middle of its underside, in cells. */
  readonly feet: Vec3;
  /** Its velocity in cells a second. The sideways part is what it really made, so a wall lessens it. */
  readonly velocity: Vec3;
  /** The level direction that it faces, with a length of 1. A new character faces +Z. */
  readonly facing: Vec3;
  /** Whether it is told to sprint, and is not crouching. */
  readonly sprinting: boolean;
  /** Whether it is crouching, because it is told to or because it has no room to stand up. */
  readonly crouching: boolean;
  /** Whether a knock is carrying it, so that it cannot steer. */
  readonly knocked: boolean;
  /** Whether it stands on something. */
  readonly grounded: boolean;
  /** Whether it is in a liquid that is too deep to wade in. */
  readonly swimming: boolean;
  /** Whether it is steered up a ladder, or up a bank out of a liquid. */
  readonly climbing: boolean;
  /** The body that is crushing it, or `null`. */
  readonly crushedBy: Entity | null;
  /** Its height, in cells. That is less than its tuning says while it crouches. */
  readonly height: number;
  /** Half of its width, in cells. */
  readonly radius: number;
}

/** A body has come into a character that had no room to give way. */
export interface Crush {
  /** The character that is being crushed. */
  readonly entity: Entity;
  /** The body that has come into it. */
  readonly by: Entity;
}

/** A player's character has appeared. */
export interface Arrival {
  /** The character. */
  readonly entity: Entity;
  /** Whose it is. */
  readonly player: PlayerId;
  /**
   * True if the player has only just got it. False if it came with a saved game, came back after a crash of the worker,
   * or was there before the listener was added.
   */
  readonly fresh: boolean;
}

/**
 * The `character` plugin's service in the worker. It moves the players' characters, and can make a character of any
 * entity.
 *
 * Characters keep 256 cells from the world's edge. One that is put nearer goes to the nearest place that is allowed,
 * and one that gets there by itself respawns.
 *
 * @example
 * ```ts
 * // In a worker half:
 * const characters = ctx.use(character).service;
 * const guard = ctx.entities.create();
 * characters.attach(guard, [4, 1, 4], { speed: 2 });
 * characters.steer(guard, 1, 0);
 * ```
 */
export interface Characters {
  /**
   * Gives the host's character, or `undefined` until they have entered. In the handler of a message that a guest sent,
   * it gives that guest's.
   */
  player(): Entity | undefined;
  /** A player's character, once they have entered. */
  characterOf(player: PlayerId): Entity | undefined;
  /**
   * Makes a character of one of your entities, with its feet at `feet`, and gives it a kinematic body. `tuning` takes
   * the place of the plugin's options for this one.
   */
  attach(entity: Entity, feet: Vec3, tuning?: Partial<Tuning>): void;
  /** Gives all the values that decide how it moves: its own, and the plugin's options for the rest. */
  tuningOf(entity: Entity): Tuning;
  /**
   * Changes some of its tuning, and keeps the rest. A value of `undefined` gives that one back to the plugin's option.
   * A new size or layer takes effect in its next move, and one that grows into something comes out as if buried.
   *
   * @example
   * ```ts
   * // In a worker half: slows the player down, and ends that again.
   * const characters = ctx.use(character).service;
   * characters.retune(entity, { speed: characters.tuningOf(entity).speed / 2 });
   * characters.retune(entity, { speed: undefined });
   * ```
   */
  retune(entity: Entity, changes: { readonly [Name in keyof Tuning]?: Tuning[Name] | undefined }): void;
  /** Gives where a character is and what it is doing. */
  stateOf(entity: Entity): CharacterState;
  /**
   * Sets the direction in which it walks, in world space, until it is steered again. A length of 1 is its full `speed`,
   * and `0, 0` stops it. A player's own input steers their character again in every tick.
   */
  steer(entity: Entity, x: number, z: number): void;
  /**
   * Turns it at once to face a direction in world space, and holds it so however it is steered. `null` lets it face the
   * way that it is steered again. Only X and Z count, and where both are 0 it keeps the facing that it has.
   */
  face(entity: Entity, direction: Vec3 | null): void;
  /**
   * Multiplies its speed by `sprintPace` until it is called with `false`. With the option `canSprint`, a player's own
   * input sets this again at the start of every tick.
   */
  sprint(entity: Entity, on: boolean): void;
  /**
   * Makes it crouch from its next move on, which makes it lower and slower. After `false`, it stands up as soon as it has
   * room. With the option `canCrouch`, a player's own input sets this again at the start of every tick.
   */
  crouch(entity: Entity, on: boolean): void;
  /** Works its jump button: `true` presses and holds it, and `false` lets go. */
  jump(entity: Entity, held: boolean): void;
  /**
   * Holds its jump button without pressing it, so that it swims up or climbs a ladder and does not jump.
   * `jump(entity, false)` lets go.
   */
  rise(entity: Entity): void;
  /**
   * Replaces its velocity, in cells a second, as a jump pad would. It goes on steering, which brakes the sideways part:
   * in the air, by `acceleration` × `airControl` in each second.
   *
   * @example
   * ```ts
   * // In a worker half: throws the player into the air.
   * const characters = ctx.use(character).service;
   * const player = characters.player();
   * if (player !== undefined) characters.launch(player, [0, 18, 0]);
   * ```
   */
  launch(entity: Entity, velocity: Vec3): void;
  /**
   * Knocks it back at a velocity, in cells a second. The sideways part fades evenly over `knockTime`, in which it cannot
   * steer. So by default a speed of 9 carries it 2.25 cells. A Y other than 0 replaces its upward speed. A second knock
   * takes the place of the first.
   *
   * @example
   * ```ts
   * // In a worker half: throws a character backwards, and a little up.
   * const characters = ctx.use(character).service;
   * const [x, , z] = characters.stateOf(entity).facing;
   * characters.knock(entity, [-9 * x, 4, -9 * z]);
   * ```
   */
  knock(entity: Entity, velocity: Vec3): void;
  /**
   * Stops it, and for so many seconds it takes no notice of `steer`, `jump` and `face`, or of its player's input. It
   * still falls, and can be knocked. A second call takes the place of the first, so 0 ends it.
   */
  stun(entity: Entity, seconds: number): void;
  /** Whether the entity exists and is a character. */
  has(entity: Entity): boolean;
  /** Puts its feet at a place, at rest. It will also respawn there. */
  teleport(entity: Entity, feet: Vec3): void;
  /** Raises its feet to the Y `height`, and keeps its speed. */
  lift(entity: Entity, height: number): void;
  /** Whether it would be clear of all but dynamic bodies and other characters with its feet there. */
  fits(entity: Entity, feet: Vec3): boolean;
  /**
   * Hears when a character begins to be crushed, once all characters have moved in that tick. The character stays where
   * it is. The listener may teleport or destroy it, or move the body back.
   */
  onCrushed(listener: (crush: Crush) => unknown): Dispose;
  /**
   * Hears once of each player's character. For one that `enter` or `teleport` makes, it is called at once. For one that
   * is there already, as after a load or when the listener is added late, it is called at the start of the next tick,
   * with `fresh` false. A respawn after a fall keeps the character, and so is not heard.
   *
   * @example
   * ```ts
   * // In a worker half:
   * const characters = ctx.use(character).service;
   * characters.onAppeared(({ entity, fresh }) => {
   *   if (fresh) characters.retune(entity, { airJumps: 0 });
   * });
   * ```
   */
  onAppeared(listener: (arrival: Arrival) => unknown): Dispose;
}
