/** What the service and the ports say about characters. */
import type { Entity, PlayerId, Vec3 } from '@gable/core';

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
  /** Whether `stun` still holds it. */
  readonly stunned: boolean;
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
