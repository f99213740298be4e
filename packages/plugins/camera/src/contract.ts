import { type Dispose, type Vec3, definePlugin, option, port, service } from '@gable/core';

/** The `camera` plugin's service on the main thread. */
export interface Camera {
  /** The point that it looks at and turns round. */
  readonly target: Vec3;
  /**
   * Stops following the player until the returned function is called. The camera then orbits a point or flies, moved by
   * its own keys in the `edit` input context.
   */
  roam(how: 'orbit' | 'fly'): Dispose;
  /**
   * Moves the camera. `yaw` and `pitch` are in radians as in `ctx.view`, so a negative pitch looks down, and `distance`
   * is in cells. What is left out stays as it is. A `target` is kept only while there is nobody to follow.
   *
   * @example
   * ```ts
   * ctx.use(camera).service.place({ yaw: Math.PI / 4, pitch: -0.9, distance: 30 });
   * ```
   */
  place(where: { target?: Vec3; yaw?: number; pitch?: number; distance?: number }): void;
  /**
   * Says that whatever is over the player's head is being cut away, until the result is called. While the player is
   * under a roof, the camera may then be in or behind terrain.
   */
  openRoofs(): Dispose;
  /**
   * In first person, takes the pointer as a click on the picture would. Call it as the player closes a menu of yours.
   * If the browser refuses, their next click takes it.
   */
  lockPointer(): void;
}

/** Where a following camera would like to be, before it avoids the terrain. */
export interface Boom {
  /** The point that it looks at. */
  readonly target: Vec3;
  /** Its angle about Y, in radians. */
  readonly yaw: number;
  /** Radians above the horizon that it looks. It is negative when the camera looks down. */
  readonly pitch: number;
  /** Its distance from the target, in cells. */
  readonly distance: number;
  /** The least distance that it may come to, in cells. */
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
  /** The `serial` of the {@link Boom} that this answers. */
  readonly serial: number;
}

/** A cube of cells round the camera, with a bit for each cell that stops it. */
export interface Walls {
  /** The cube's lowest cell. */
  readonly corner: Vec3;
  /** The number of cells along each side. */
  readonly size: number;
  /** The column (x, z) has `size / 32` words, from the bottom up. It is the column number `x * size + z`. */
  readonly bits: Int32Array;
}

/**
 * A camera that follows the player from behind, in isometric view or in first person, and keeps out of the terrain. To
 * write your own, leave this plugin out and set `ctx.view` in an `input` system.
 */
export default definePlugin({
  id: 'camera',
  source: import.meta.url,
  runs: 'viewer',
  mainService: service<Camera>(),
  options: {
    /** The projection. The isometric view has no perspective, and turns in quarters. */
    view: option.described(option.choice('perspective', ['perspective', 'isometric']), {
      help: 'The isometric view has no perspective, and turns in quarters.',
    }),
    /** Its distance from the player at the start, in cells. */
    distance: option.described(option.number(20, { min: 1, max: 1000 }), {
      help: 'Cells from the player at the start.',
    }),
    /** The way that it looks at the start, in degrees. At 0 it looks along -Z, and it turns left as this grows. */
    yaw: option.number(35, { min: -360, max: 360 }),
    /** Degrees above the horizon that it looks at the start. A negative pitch looks down on the player. */
    pitch: option.number(-34, { min: -89, max: 89 }),
    /** The nearest that the player can zoom in, in cells. */
    minDistance: option.number(3, { min: 0.5, max: 1000 }),
    /** The farthest that the player can zoom out, in cells. */
    maxDistance: option.number(160, { min: 1, max: 1000 }),
    /** The vertical field of view, in degrees. */
    fov: option.number(48, { min: 10, max: 120 }),
    /** Degrees that it turns for each pixel that the pointer is dragged. */
    sensitivity: option.number(0.3, { min: 0.01, max: 5 }),
    /** Seconds that it takes to catch up with the player. */
    lag: option.number(0.09, { min: 0, max: 2 }),
    /** Looks through the player's eyes. A click locks the pointer. */
    firstPerson: option.described(option.boolean(false), { help: "Looks through the player's eyes." }),
    /** The vertical field of view in first person, in degrees. */
    firstPersonFov: option.number(72, { min: 10, max: 120 }),
    /** Comes closer rather than let voxels or fixed boxes stand between it and whom it follows. */
    avoidWalls: option.boolean(false),
    /** Rises or comes closer rather than be inside terrain, and stays above the floor when it looks up. */
    avoidTerrain: option.boolean(true),
    /** Degrees that it turns in a second, with a stick pushed all the way. */
    stickSpeed: option.number(150, { min: 1, max: 1000 }),
    /** Swaps up and down when the player looks round. */
    invertY: option.boolean(false),
    /** Lets the player switch to first person with F2 or the right stick's click, and zoom with = and -. Read once, at the start. */
    extraBindings: option.boolean(false),
  },
  ports: {
    /** The cube of cells that the main half wants in `walls`. */
    watch: port.input<Omit<Walls, 'bits'> | null>(null),
    /** The cells that stop the camera, which each frame is checked against. */
    walls: port.state<Walls | null>(null),
    /** Where the main half would like the camera to be. */
    boom: port.input<Boom | null>(null),
    /** The worker's answer to `boom`: how to get out of the terrain. */
    perch: port.state<Perch>({ rise: 0, share: 1, indoors: false, serial: -1 }),
  },
});
