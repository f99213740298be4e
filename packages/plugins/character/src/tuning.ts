import { type OptionValues, option } from '@gable/core';

/** The options that can differ from one character to another. */
export const tuning = {
  /** The character's height, in cells. */
  height: option.described(option.number(1.8, { min: 0.2, max: 64 }), { help: 'In cells.' }),
  /** Half of its width, in cells. It is an upright cylinder. */
  radius: option.number(0.4, { min: 0.05, max: 16 }),
  /** Its top speed when it walks, in cells a second. */
  speed: option.described(option.number(6.5, { min: 0, max: 200 }), { help: 'Cells a second.' }),
  /** Multiplies its speed while it sprints. */
  sprintPace: option.number(1.5, { min: 0, max: 10 }),
  /** Multiplies its speed while it crouches. */
  crouchPace: option.number(0.45, { min: 0, max: 10 }),
  /** The share of its height that it has when it crouches. With the defaults it then fits under a roof 1 cell high. */
  crouchScale: option.number(0.55, { min: 0.1, max: 0.99 }),
  /** Seconds for which a knock carries it. It cannot steer in that time. */
  knockTime: option.number(0.5, { min: 0, max: 10 }),
  /** How fast it gains and loses speed on the ground, in cells a second squared. */
  acceleration: option.number(60, { min: 0, max: 10_000 }),
  /** The share of the acceleration that it has in the air. */
  airControl: option.number(0.5, { min: 0, max: 1 }),
  /** Multiplies the world's gravity for it. */
  gravityScale: option.number(1.25, { min: 0, max: 20 }),
  /** The fastest that it falls, in cells a second. */
  fallSpeed: option.number(55, { min: 0, max: 400 }),
  /** How high it jumps with the button held, in cells. */
  jumpHeight: option.described(option.number(1.6, { min: 0, max: 200 }), { help: 'In cells, with the button held.' }),
  /** How high it jumps when the button is only tapped, in cells. */
  tapJumpHeight: option.number(0.7, { min: 0, max: 200 }),
  /** How many more times it can jump before it lands. 1 is a double jump. */
  airJumps: option.described(option.integer(1, { min: 0, max: 100 }), { help: '1 is a double jump.' }),
  /** Seconds after walking off an edge in which a jump still counts as from the ground. */
  coyoteTime: option.number(0.1, { min: 0, max: 2 }),
  /** Seconds before landing in which a jump is remembered. */
  jumpBuffer: option.number(0.12, { min: 0, max: 2 }),
  /** The highest step that it walks up without a jump, in cells. */
  stepHeight: option.number(1, { min: 0, max: 8 }),
  /** The deepest drop that it follows without leaving the ground, in cells. */
  snapDistance: option.number(0.55, { min: 0, max: 8 }),
  /** The steepest slope that it can stand on, in degrees. It slides down anything steeper. */
  maxSlope: option.number(50, { min: 0, max: 89 }),
  /** Lets it slide along a wall that it walks into. Without this, a wall stops it dead. */
  slide: option.boolean(true),
  /**
   * When it makes room for other characters. With `walking` it does while it is steered, but not for a player. With
   * `always` it also steps aside while it stands still, and for players. A player's own character never does.
   */
  yields: option.choice('walking', ['never', 'walking', 'always']),
  /** The most force that it pushes dynamic bodies with, in units of mass times cells a second squared. */
  pushForce: option.number(120, { min: 0, max: 1e6 }),
  /** Lets a moving body that it stands on carry it along. */
  ride: option.boolean(true),
  /** Lets it wade and swim. Without this, it takes no notice of liquid blocks. */
  swim: option.boolean(true),
  /** The share of its speed that it has when it swims. Wading slows it less. */
  swimPace: option.number(0.55, { min: 0, max: 10 }),
  /** Cells a second at which a swimmer rises while the jump button is held. */
  riseSpeed: option.number(4, { min: 0, max: 200 }),
  /** Cells a second at which a swimmer sinks otherwise. */
  sinkSpeed: option.number(1.5, { min: 0, max: 200 }),
  /** Cells a second up a ladder. It slides down at half of that. At 0 it takes no notice of ladders. */
  climbSpeed: option.number(4, { min: 0, max: 200 }),
  /** Brings it back when it has fallen out of the world, to where it was last put. */
  respawn: option.boolean(true),
  /**
   * How many cells below the lowest voxel or fixed body it must fall to respawn. It never does above y = -fallLimit.
   */
  fallLimit: option.number(64, { min: 1, max: 100_000 }),
  /** Its collision layer: `default`, or one of `physics.layers`. */
  layer: option.text('default'),
};

/** The values that decide how one character moves. `attach` takes any of them in place of the plugin's options. */
export type Tuning = OptionValues<typeof tuning>;
