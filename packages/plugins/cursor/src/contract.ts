import { type Dispose, type Ray, type Vec3, check, definePlugin, option, port, service } from '@gable/core';

/**
 * The voxel that the cursor is on. It follows the display and can arrive late, so simulation code must not depend on
 * it.
 */
export interface Pick {
  /** The cell that was hit. */
  readonly cell: Vec3;
  /** The unit vector that points out of the face that was hit. */
  readonly normal: Vec3;
  /** Where the ray met that face, in world coordinates. */
  readonly point: Vec3;
  /** How far along the ray that is, in cells. */
  readonly distance: number;
  /** The cell where a new voxel would go, which is in front of that face. */
  readonly placement: Vec3;
  /** The middle of the cell `placement`. */
  readonly position: Vec3;
  /** The palette index of what is in `cell`. 0 on the plane y = 0, and where the keyboard has put it in the air. */
  readonly block: number;
  /** Why a solid voxel could not go in `placement`, or `null`. */
  readonly refusal: string | null;
}

/** What to pick with: the pointer's ray, the cell that the keyboard has chosen, or `null` for nothing. */
export type Aim =
  | {
      /** The ray to follow to the first voxel that shows. */
      readonly ray: Ray;
    }
  | {
      /** The cell to pick, whatever is in it. */
      readonly cell: Vec3;
    }
  | null;

/** Which cell gets the cursor's box: the one where a voxel would go, the one that was hit, or none. */
export type Indicator = 'placement' | 'cell' | 'none';

/**
 * The `cursor` plugin's service on the main thread.
 *
 * @example
 * ```ts
 * const pointing = ctx.use(cursor).service;
 * ctx.input.button('dig', { bindings: ['KeyK'] }).onPress(async () => {
 *   const pick = await pointing.resolve();
 *   if (pick) await ctx.voxels.edit({ cell: pick.cell, block: 'air' });
 * });
 * ```
 */
export interface Cursor {
  /** What the cursor is on, or `null`. It is a frame behind the pointer. */
  readonly pick: Pick | null;
  /** Where the player points at this instant. */
  readonly aim: Aim;
  /** Picks afresh. Use it for a click, which may come before the pointer's last move was answered. */
  resolve(aim?: Aim): Promise<Pick | null>;
  /** Puts the cursor on a cell, in keyboard mode. `null` gives it back to the pointer. */
  moveTo(cell: Vec3 | null): void;
  /** Takes over the `indicator` option until the result is called. */
  indicate(indicator: () => Indicator): Dispose;
}

/** The `cursor` plugin's service in the worker. */
export interface Interactions {
  /**
   * Calls `listener` when the player uses the `interact` action on a filled cell. It is given the `cell`, the `normal`
   * of the face and the `block`'s palette index. Return `true` to keep later plugins from hearing of it.
   *
   * @example
   * ```ts
   * // In a worker half: the player takes away the block that they interact with.
   * ctx.use(cursor).service.onInteract(({ cell }) => {
   *   ctx.voxels.edit({ cell, block: 'air' });
   *   return true;
   * });
   * ```
   */
  onInteract(
    listener: (on: { readonly cell: Vec3; readonly normal: Vec3; readonly block: number }) => boolean | void,
  ): Dispose;
}

function checkInteraction(payload: unknown): { cell: Vec3; normal: Vec3 } {
  const { cell, normal } = check.record('The interaction', payload);
  return { cell: check.cell('cell', cell), normal: check.cell('normal', check.vector('normal', normal, -1, 1)) };
}

/** Finds the voxel that the player points at, and draws a box there. It can be moved by keyboard and gamepad too. */
export default definePlugin({
  id: 'cursor',
  source: import.meta.url,
  runs: 'both',
  personal: ['reach', 'plane', 'indicator', 'colour'],
  options: {
    /** How far from the camera it picks, in cells. */
    reach: option.number(256, { min: 0, max: 10_000 }),
    /** On a server: how far from their character a guest can interact, in cells. */
    guestReach: option.number(8, { min: 0, max: 10_000 }),
    /** Picks the plane y = 0 where no voxel is hit, so that an empty world can be built in. */
    plane: option.boolean(true),
    /** Which cell gets the box: the one where a voxel would go, the one that was hit, or none. */
    indicator: option.choice<Indicator>('placement', ['placement', 'cell', 'none']),
    /** The colour of the box. It is red where a voxel would be refused. */
    colour: option.colour('#ffffff'),
  },
  ports: {
    /** Where the player points. The plugin's main half sets it. */
    aim: port.input<Aim>(null, { viewer: true }),
    /** What the cursor is on, or `null`. */
    pick: port.state<Pick | null>(null, { viewer: true }),
    /** Picks once, for the service's `resolve`. */
    resolve: port.request<Aim, Pick | null>({ viewer: true }),
    /** Tells the worker's `onInteract` listeners of a cell. */
    interact: port.command<{
      /** The cell that is used. */
      cell: Vec3;
      /** The unit vector that points out of the face that is used. */
      normal: Vec3;
    }>({ from: 'anyone', schema: checkInteraction, perSecond: 10 }),
    /** On a server: this player has tried to interact with a cell that they cannot reach. */
    outOfReach: port.event({ viewer: true }),
  },
  mainService: service<Cursor>(),
  workerService: service<Interactions>(),
});
