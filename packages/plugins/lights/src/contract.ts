import { type Store, type Vec3, component, definePlugin, option, port, service } from '@gable/core';

/**
 * A point light that moves with any entity that has a `Pose`. The nearest eight shine, and walls do not stop them.
 *
 * @example
 * ```ts
 * ctx.store(Light).add(entity, { colour: rgb('#ffb347'), range: 12 });
 * ```
 */
export const Light = component(
  'Light',
  {
    /** An sRGB colour as the number `0xrrggbb`. `rgb` makes one from text. */
    colour: 0xffffff,
    /** Multiplies its brightness. */
    strength: 1,
    /** How far it reaches, in cells. */
    range: 8,
    /** How far above the entity's centre it is, in cells. */
    lift: 0,
  },
  { replicated: true, saved: true },
);

/** The light in a box of one chunk's cells. In its arrays Y runs fastest, then Z and then X. */
export interface Lit {
  /** The box's lowest cell. */
  readonly corner: Vec3;
  /** The number of cells along each of the box's axes. */
  readonly size: Vec3;
  /** Four bytes a cell: the root of half the red, green and blue, and 255 where light can be. */
  readonly colours: Uint8Array;
  /** A byte a cell: how much of the sky reaches it. */
  readonly sky: Uint8Array;
}

/** Light is kept for this many chunks each way from the middle one, along x, y and z. */
export const REACH: Vec3 = [2, 1, 2];

/**
 * Makes every block with `glow` a lamp, and darkens what is under a roof. Light spreads from cell to cell, so it goes
 * through doorways and never through walls. For a light that moves, use the component {@link Light}.
 */
export default definePlugin({
  id: 'lights',
  source: import.meta.url,
  runs: 'viewer',
  components: [Light],
  /** This thread's store of `Light`, for plugins that have this one as optional, and so cannot import it. */
  mainService: service<{
    /**
     * This thread's store of `Light`, for plugins that list this one as optional and so cannot import the component.
     */
    readonly store: Store<typeof Light.defaults>;
  }>(),
  options: {
    /** How far a glowing block's light reaches, in cells. */
    range: option.integer(10, { min: 1, max: 15 }),
    /** Multiplies the brightness of glowing blocks. */
    strength: option.number(1, { min: 0, max: 16 }),
    /** The share of daylight that is left far from any opening. At 1, rooms and caves are as bright as outside. */
    indoors: option.described(option.number(0.25, { min: 0, max: 1 }), {
      label: 'Daylight indoors',
      help: 'The share of daylight that is left far from any opening. 1 keeps rooms and caves as bright as outside.',
    }),
  },
  ports: {
    /** The chunk to keep light round. With a new `epoch`, all of it is sent again. */
    watch: port.input<{
      /** The coordinates of the middle chunk. */
      readonly chunk: Vec3;
      /** A number to change when all the light should be sent again. */
      readonly epoch: number;
    } | null>(null),
    /** The light of some cells, which is new or has changed. */
    lit: port.event<Lit>(),
  },
});
