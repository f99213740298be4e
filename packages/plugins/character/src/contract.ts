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

const tuning = {
  height: option.described(option.number(1.8, { min: 0.2, max: 64 }), { help: 'In cells.' }),
  radius: option.number(0.4, { min: 0.05, max: 16 }),
  speed: option.described(option.number(6.5, { min: 0, max: 200 }), { help: 'Cells a second.' }),
  /** Cells a second, a second. */
  acceleration: option.number(60, { min: 0, max: 10_000 }),
  /** The share of the acceleration that it has in the air. */
  airControl: option.number(0.5, { min: 0, max: 1 }),
  /** Times the world's gravity. */
  gravityScale: option.number(1.25, { min: 0, max: 20 }),
  fallSpeed: option.number(55, { min: 0, max: 400 }),
  jumpHeight: option.described(option.number(1.6, { min: 0, max: 200 }), { help: 'In cells, with the button held.' }),
  /** In cells, with a tap. */
  tapJumpHeight: option.number(0.7, { min: 0, max: 200 }),
  airJumps: option.described(option.integer(1, { min: 0, max: 100 }), { help: '1 is a double jump.' }),
  /** Seconds after walking off an edge in which a jump still counts as from the ground. */
  coyoteTime: option.number(0.1, { min: 0, max: 2 }),
  /** Seconds before landing in which a jump is remembered. */
  jumpBuffer: option.number(0.12, { min: 0, max: 2 }),
  stepHeight: option.number(1, { min: 0, max: 8 }),
  /** The drop that it follows without leaving the ground. */
  snapDistance: option.number(0.55, { min: 0, max: 8 }),
  /** Degrees. It slides down anything steeper. */
  maxSlope: option.number(50, { min: 0, max: 89 }),
  /** Without it, a wall stops the character dead. */
  slide: option.boolean(true),
  /** The most force that it pushes dynamic bodies with. */
  pushForce: option.number(120, { min: 0, max: 1e6 }),
  /** It is carried along by what it stands on. */
  ride: option.boolean(true),
  /** Without it, the character takes no notice of liquid blocks. */
  swim: option.boolean(true),
  /** The share of its speed that it has when it swims. Wading slows it less. */
  swimPace: option.number(0.55, { min: 0, max: 10 }),
  /** Cells a second at which a swimmer goes up with the jump button held, and down without. */
  riseSpeed: option.number(4, { min: 0, max: 200 }),
  sinkSpeed: option.number(1.5, { min: 0, max: 200 }),
  /** Cells a second up a ladder. It slides down at half of that. At 0 it takes no notice of ladders. */
  climbSpeed: option.number(4, { min: 0, max: 200 }),
  /** It comes back after falling `fallLimit` below the lowest voxel or fixed body, and never above y = -fallLimit. */
  respawn: option.boolean(true),
  fallLimit: option.number(64, { min: 1, max: 100_000 }),
  /** Its collision layer: `default`, or one of `physics.layers`. */
  layer: option.text('default'),
};

export type Tuning = OptionValues<typeof tuning>;

/** The controller's state. The entity's Transform is the middle of its body, not its feet. */
export const Character = component(
  'Character',
  {
    /** Cells a second. */
    vx: 0,
    vy: 0,
    vz: 0,
    grounded: 0,
    /** Where it is steered, in world space. */
    steerX: 0,
    steerZ: 0,
    /** How fast it really went sideways, which against a wall is less than `vx` and `vz`. */
    paceX: 0,
    paceZ: 0,
    jumpHeld: 0,
    /** 1 on the way up in a jump, which letting go of the button cuts short. */
    rising: 0,
    /** Ticks for which a press of the jump button is still remembered. */
    buffered: 0,
    /** Ticks for which a jump still counts as from the ground. */
    coyote: 0,
    airJumpsUsed: 0,
    /** The moving body that it stands on, and where, in that body's frame. */
    ground: 0,
    groundX: 0,
    groundY: 0,
    groundZ: 0,
    /** The velocity of the body that it stands on, or last left. `vy` includes it in the air; `vx` and `vz` do not. */
    driftX: 0,
    driftY: 0,
    driftZ: 0,
    /** 1 in a liquid that is too deep to wade in. */
    swimming: 0,
    /** 1 while it is steered up a ladder, and up a bank out of a liquid. */
    climbing: 0,
    hauling: 0,
    /** 1 if something pushed it in its last turn. Other characters then make way for it. */
    pushed: 0,
    /** The body that is crushing it, and the way that the body pushed, in the body's own frame. */
    crusher: 0,
    crushX: 0,
    crushY: 0,
    crushZ: 0,
    /** Its Transform's `jumps` when it last moved. Any other number means that it has been teleported since. */
    put: -1,
    /** Where its feet go after a fall out of the world. */
    homeX: 0,
    homeY: 0,
    homeZ: 0,
    /** What differs from the plugin's options. */
    tuning: null as Partial<Tuning> | null,
  },
  { replicated: true, saved: true, motion: true },
);

export interface CharacterState {
  readonly feet: Vec3;
  readonly velocity: Vec3;
  readonly grounded: boolean;
  /** Whether it is in a liquid that is too deep to wade in. */
  readonly swimming: boolean;
  /** Whether it is steered up a ladder, or up a bank out of a liquid. */
  readonly climbing: boolean;
  /** The body that is crushing it, or `null`. */
  readonly crushedBy: Entity | null;
  readonly height: number;
  readonly radius: number;
}

/** A body has come into a character that had no room to give way. */
export interface Crush {
  /** The character. */
  readonly entity: Entity;
  /** The body. */
  readonly by: Entity;
}

/**
 * Drives any entity, in the worker. Characters keep 256 cells from the world's edge: one that is put nearer than that
 * is put at the nearest place that is allowed, and one that gets there by itself respawns.
 */
export interface Characters {
  /** The character of `ctx.players.sender`: the host's, except in the handler of a guest's message. */
  player(): Entity | undefined;
  /** A player's character, once they have entered. */
  characterOf(player: PlayerId): Entity | undefined;
  /** Makes a character of an entity of yours, with a kinematic body. */
  attach(entity: Entity, feet: Vec3, tuning?: Partial<Tuning>): void;
  stateOf(entity: Entity): CharacterState;
  /** In world space, of length up to 1, until changed. */
  steer(entity: Entity, x: number, z: number): void;
  /** As the jump button: `true` presses and holds it, `false` lets go. */
  jump(entity: Entity, held: boolean): void;
  /** Throws it, as a jump pad would. */
  launch(entity: Entity, velocity: Vec3): void;
  /** Puts its feet there, at rest. */
  teleport(entity: Entity, feet: Vec3): void;
  /** Raises its feet to a height, and keeps its speed. */
  lift(entity: Entity, height: number): void;
  /** Whether it would be clear of all but dynamic bodies and other characters with its feet there. */
  fits(entity: Entity, feet: Vec3): boolean;
  /**
   * Hears when a character begins to be crushed, once all characters have moved in that tick. The character stays where
   * it is. The listener may teleport or destroy it, or move the body back.
   */
  onCrushed(listener: (crush: Crush) => unknown): Dispose;
}

/** The feet of a body with its middle there. Rounded, so that feet on a cell are never a hair inside it. */
export const feetOf = ([x, y, z]: Vec3, height: number): Vec3 => [
  x,
  Math.round((y - height / 2) * 2 ** 30) / 2 ** 30,
  z,
];

export const TUNING = tuning;

export default definePlugin({
  id: 'character',
  source: import.meta.url,
  optional: ['models'],
  components: [Character],
  options: {
    ...tuning,
    /** Draws each character as a small figure. Switch it off to draw your own. */
    figure: option.boolean(true),
    colour: option.colour('#e4572e'),
    /** With the `models` plugin: a model to draw in the figure's place. It faces +Z, stands on its origin and is 1.8 tall. */
    model: option.orNull(option.text('')),
    /** The model's clips. `walk` plays faster and slower with the character's speed. */
    idleClip: option.text('idle'),
    walkClip: option.text('walk'),
    jumpClip: option.text('jump'),
    fallClip: option.text('fall'),
  },
  checkOptions({ layer }, optionsOf) {
    check.choice('character.layer', layer, layerNames(optionsOf(physics)));
  },
  ports: {
    /** Makes the sender's character, if they have none, at the map's `spawn` marker or else on open ground. */
    enter: port.command(),
    teleport: port.request<Vec3>(),
    moved: port.event<{ entity: Entity; how: 'jumped' | 'landed' | 'respawned' }>(),
    /** Sent when a character begins to be crushed. In the worker, use the service's `onCrushed`. */
    crushed: port.event<Crush>(),
  },
  workerService: service<Characters>(),
});
