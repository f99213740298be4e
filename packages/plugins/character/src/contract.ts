import {
  type Dispose,
  type Entity,
  type OptionValues,
  type PlayerId,
  type Vec3,
  check,
  component,
  definePlugin,
  layerNames,
  option,
  physics,
  port,
  service,
} from '@gable/core';
import { Standing } from './crowd/standing.ts';
import { Outfit } from './outfit.ts';
import type { Arrival, CharacterState, Crush } from './reports.ts';
import { STEPS } from './steps.ts';
import { Stunned } from './stun.ts';

export { feetOf } from './feet.ts';
export { Outfit } from './outfit.ts';
export type { Arrival, CharacterState, Crush } from './reports.ts';

/**
 * The state of a character's controller. Read it through the service's `stateOf`, and change it through its other
 * calls. The entity's `Transform` is the middle of its body, and not its feet.
 */
export const Character = component(
  'Character',
  {
    /** The velocity that it tries to have along X, in cells a second. */
    vx: 0,
    /** Its velocity upwards, in cells a second. */
    vy: 0,
    /** The velocity that it tries to have along Z, in cells a second. */
    vz: 0,
    /** 1 while it stands on something. */
    grounded: 0,
    /** The X of the direction that it is steered in, from -1 to 1. */
    steerX: 0,
    /** The Z of that direction. */
    steerZ: 0,
    /** The cells a second that it really went along X, which against a wall is less than `vx`. */
    paceX: 0,
    /** The cells a second that it really went along Z. */
    paceZ: 0,
    /** The X of the direction that it faces, which has a length of 1. */
    facingX: 0,
    /** The Z of that direction. */
    facingZ: 1,
    /** 1 while `face` holds that direction. Otherwise it follows the steering. */
    facingHeld: 0,
    /** Ticks for which a knock still carries it. */
    reeling: 0,
    /** 1 while it is told to sprint. */
    sprintHeld: 0,
    /** 1 while it is told to crouch. */
    crouchHeld: 0,
    /** The share of its height that its body has: 1 when it stands, and `crouchScale` when it crouches. */
    stature: 1,
    /** 1 while its jump button is held. */
    jumpHeld: 0,
    /** 1 on the way up in a jump, which letting go of the button cuts short. */
    rising: 0,
    /** Ticks for which a press of the jump button is still remembered. */
    buffered: 0,
    /** Ticks for which a jump still counts as from the ground. */
    coyote: 0,
    /** The jumps that it has made in the air since it left the ground. */
    airJumpsUsed: 0,
    /** The moving body that it stands on, or 0. */
    ground: 0,
    /** The X of the spot that it stands on, along that body's own axes. */
    groundX: 0,
    /** The Y of that spot. */
    groundY: 0,
    /** The Z of that spot. */
    groundZ: 0,
    /** The X of the velocity of the body that it stands on, or last left. `vx` does not include it. */
    driftX: 0,
    /** The Y of that velocity. In the air, `vy` includes it. */
    driftY: 0,
    /** The Z of that velocity. `vz` does not include it. */
    driftZ: 0,
    /** 1 in a liquid that is too deep to wade in. */
    swimming: 0,
    /** 1 while it is steered up a ladder. */
    climbing: 0,
    /** 1 while it is steered up a bank out of a liquid. */
    hauling: 0,
    /** 1 if something pushed it in its last turn. Other characters then make way for it. */
    pushed: 0,
    /** The body that is crushing it, or 0. */
    crusher: 0,
    /** The X of the way that this body pushed, along the body's own axes. */
    crushX: 0,
    /** The Y of that push. */
    crushY: 0,
    /** The Z of that push. */
    crushZ: 0,
    /** Its Transform's `jumps` when it last moved. Any other number means that it has been teleported since. */
    put: -1,
    /** The X of the place where its feet go after a fall out of the world. */
    homeX: 0,
    /** The Y of that place. */
    homeY: 0,
    /** The Z of that place. */
    homeZ: 0,
    /** The values that it has in place of the plugin's options, or `null`. */
    tuning: null as Partial<Tuning> | null,
  },
  { replicated: true, saved: true, motion: true, steps: STEPS },
);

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

/** The definitions of the options that can differ from one character to another, with their defaults and ranges. */
export const TUNING = {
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
export type Tuning = OptionValues<typeof TUNING>;

function checkTexts(name: string, value: unknown): Record<string, string> {
  const entries = Object.entries(check.record(name, value));
  return Object.fromEntries(entries.map(([key, text]) => [key, check.text(`${name}.${key}`, text)]));
}

/**
 * Gives each player a character that walks, jumps, swims and climbs, and lets other plugins make more. It appears at
 * the map's `spawn` marker when a map is opened to be played.
 */
export default definePlugin({
  id: 'character',
  source: import.meta.url,
  optional: ['models'],
  runs: 'both',
  components: [Character, Standing, Stunned, Outfit],
  options: {
    ...TUNING,
    /** Lets players sprint, with the action `character.sprint`: Shift, a press of the left stick, or a touch button. */
    canSprint: option.boolean(false),
    /** Lets players crouch, with the action `character.crouch`: Z, the left trigger, or a touch button. */
    canCrouch: option.boolean(false),
    /** Draws each character as a small figure. Switch it off to draw your own. */
    figure: option.boolean(true),
    /** The colour of the tunic of the player's figure. */
    colour: option.colour('#e4572e'),
    /** With the `models` plugin: a model to draw in the figure's place. It faces +Z and stands on its origin. */
    model: option.orNull(option.text('')),
    /** How tall that model is in its own units. It is scaled from that to the character's height. */
    modelHeight: option.number(1.8, { min: 0.001, max: 10_000 }),
    /** The name of the model's animation for standing still. */
    idleClip: option.text('idle'),
    /** The name of its animation for walking, which plays faster and slower with the character's speed. */
    walkClip: option.text('walk'),
    /** The name of its animation for rising through the air. */
    jumpClip: option.text('jump'),
    /** The name of its animation for falling. */
    fallClip: option.text('fall'),
    /** The name of its animation for creeping, which pauses when it stops. With none, a crouching model is squashed. */
    crouchClip: option.text(''),
    /** What every character's model holds: the source of a model for each name of a bone. By default nothing. */
    holds: option.custom<Readonly<Record<string, string>>>({}, checkTexts),
    /** For each name of an action, a clip that a player's model plays once when they press it. By default none. */
    actionClips: option.custom<Readonly<Record<string, string>>>({}, checkTexts),
    /** Those clips move only this bone and the ones below it, so that the legs go on walking. By default they move all. */
    actionBone: option.text(''),
  },
  checkOptions({ layer }, optionsOf) {
    check.choice('character.layer', layer, layerNames(optionsOf(physics)));
  },
  ports: {
    /**
     * Makes the sender's character, if they have none, at the map's `spawn` marker or else on open ground. On a server,
     * a player who has been there before is put where they left.
     */
    enter: port.command({ from: 'anyone' }),
    /** Puts the feet of the sender's character at a place, and makes the character if they have none. */
    teleport: port.request<Vec3>({ from: 'editors', schema: (feet) => check.vector('feet', feet) }),
    /** A character has jumped, landed or respawned. */
    moved: port.event<{
      /** The character. */
      entity: Entity;
      /** What it did. */
      how: 'jumped' | 'landed' | 'respawned';
    }>({ about: ({ entity }) => entity, predicted: true }),
    /** Sent when a character begins to be crushed. In the worker, use the service's `onCrushed`. */
    crushed: port.event<Crush>({ about: ({ entity }) => entity }),
    /**
     * Sent when a player's character has been made, and in the first tick of a world that came with one. In the worker,
     * use the service's `onAppeared`.
     */
    appeared: port.event<Arrival>(),
  },
  workerService: service<Characters>(),
});
