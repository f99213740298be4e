import { type Dispose, type Vec3, definePlugin, option, port, service } from '@gable/core';

export interface Camera {
  /** The point that it looks at and turns round. */
  readonly target: Vec3;
  /** Leaves the player, and moves by its own keys in the `edit` context, until the result is called. */
  roam(how: 'orbit' | 'fly'): Dispose;
  /** Angles are in radians, as in `ctx.view`. A target is kept only while there is nobody to follow. */
  place(where: { target?: Vec3; yaw?: number; pitch?: number; distance?: number }): void;
  /**
   * Says that whatever is over the player's head is being cut away, until the result is called. While the player is
   * under a roof, the camera may then be in or behind terrain.
   */
  openRoofs(): Dispose;
}

/** Where a following camera would like to be. Angles are in radians, and lengths in cells. */
export interface Boom {
  readonly target: Vec3;
  readonly yaw: number;
  readonly pitch: number;
  readonly distance: number;
  /** It comes no closer than this. */
  readonly nearest: number;
  /** Whether some plugin opens roofs. */
  readonly opened: boolean;
  /** Changes when the camera jumps, so that it does not ease from where it was. */
  readonly serial: number;
}

/** How a following camera gets out of the terrain. */
export interface Perch {
  /** Radians by which it swings up. */
  readonly rise: number;
  /** The share of its distance that it keeps. */
  readonly share: number;
  /** Whether it is let into the terrain, because the player is under a roof that is open or leaves it no room. */
  readonly indoors: boolean;
  /** That of the `Boom` which this answers. */
  readonly serial: number;
}

/** A cube of cells, with a bit for each that stops the camera. Column (x, z) has `size / 32` words, from the bottom up. */
export interface Walls {
  readonly corner: Vec3;
  readonly size: number;
  readonly bits: Int32Array;
}

export default definePlugin({
  id: 'camera',
  source: import.meta.url,
  mainService: service<Camera>(),
  options: {
    view: option.described(option.choice('perspective', ['perspective', 'isometric']), {
      help: 'The isometric view has no perspective, and turns in quarters.',
    }),
    distance: option.described(option.number(20, { min: 1, max: 1000 }), {
      help: 'Cells from the player at the start.',
    }),
    /** Where it starts, in degrees. */
    yaw: option.number(35, { min: -360, max: 360 }),
    pitch: option.number(-34, { min: -89, max: 89 }),
    minDistance: option.number(3, { min: 0.5, max: 1000 }),
    maxDistance: option.number(160, { min: 1, max: 1000 }),
    fov: option.number(48, { min: 10, max: 120 }),
    /** Degrees for each pixel dragged. */
    sensitivity: option.number(0.3, { min: 0.01, max: 5 }),
    /** Seconds that it takes to catch up with the player. */
    lag: option.number(0.09, { min: 0, max: 2 }),
    /** Looks through the eyes of whom it follows. A click locks the pointer. */
    firstPerson: option.described(option.boolean(false), { help: "Looks through the player's eyes." }),
    firstPersonFov: option.number(72, { min: 10, max: 120 }),
    /** Comes closer rather than let voxels or fixed boxes stand between it and whom it follows. */
    avoidWalls: option.boolean(false),
    /** Rises or comes closer rather than be inside terrain, and stays above the floor when it looks up. */
    avoidTerrain: option.boolean(true),
    /** Degrees a second with a stick pushed all the way. */
    stickSpeed: option.number(150, { min: 1, max: 1000 }),
    invertY: option.boolean(false),
    /** Lets the player switch to first person with F2 or the right stick's click, and zoom with = and -. Read once, at the start. */
    extraBindings: option.boolean(false),
  },
  ports: {
    watch: port.input<Omit<Walls, 'bits'> | null>(null),
    walls: port.state<Walls | null>(null),
    boom: port.input<Boom | null>(null),
    perch: port.state<Perch>({ rise: 0, share: 1, indoors: false, serial: -1 }),
  },
});
