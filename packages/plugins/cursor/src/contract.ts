import { type Dispose, type Ray, type Vec3, definePlugin, option, port, service } from '@gable/core';

/** What the cursor is on. */
export interface Pick {
  readonly cell: Vec3;
  /** Of the face that was hit. */
  readonly normal: Vec3;
  readonly point: Vec3;
  readonly distance: number;
  /** The cell where a new voxel would go, and that cell's middle. */
  readonly placement: Vec3;
  readonly position: Vec3;
  /** The palette index of what is in `cell`. 0 on the plane y = 0, and where the keyboard has put it in the air. */
  readonly block: number;
  /** Why a solid voxel could not go in `placement`, or `null`. */
  readonly refusal: string | null;
}

/** What to pick with: the pointer's ray, or the cell that the keyboard has chosen. */
export type Aim = { readonly ray: Ray } | { readonly cell: Vec3 } | null;

/** Which cell gets the wireframe box. */
export type Indicator = 'placement' | 'cell' | 'none';

export interface Cursor {
  /** The latest answer, which is a frame behind the pointer. */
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

export interface Interactions {
  /** Hears of the `interact` action on a filled cell. Return `true` to keep later plugins from hearing it. */
  onInteract(
    listener: (on: { readonly cell: Vec3; readonly normal: Vec3; readonly block: number }) => boolean | void,
  ): Dispose;
}

export default definePlugin({
  id: 'cursor',
  source: import.meta.url,
  options: {
    reach: option.number(256, { min: 0, max: 10_000 }),
    /** Where no voxel is hit, the plane y = 0 is. */
    plane: option.boolean(true),
    indicator: option.choice<Indicator>('placement', ['placement', 'cell', 'none']),
    colour: option.colour('#ffffff'),
  },
  ports: {
    aim: port.input<Aim>(null),
    pick: port.state<Pick | null>(null),
    resolve: port.request<Aim, Pick | null>(),
    interact: port.command<{ cell: Vec3; normal: Vec3 }>(),
  },
  mainService: service<Cursor>(),
  workerService: service<Interactions>(),
});
