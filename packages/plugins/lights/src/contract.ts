import { type Store, type Vec3, component, definePlugin, option, port, service } from '@gable/core';

/** A point light on any entity with a Pose. It shines through walls. `colour` is a number, as `rgb` gives it. */
export const Light = component(
  'Light',
  { colour: 0xffffff, strength: 1, range: 8, lift: 0 },
  { replicated: true, saved: true },
);

/** The light in a box of one chunk's cells, with height running fastest and then z. */
export interface Lit {
  readonly corner: Vec3;
  readonly size: Vec3;
  /** Four bytes a cell: the root of half the red, green and blue, and 255 where light can be. */
  readonly colours: Uint8Array;
  /** A byte a cell: how much of the sky reaches it. */
  readonly sky: Uint8Array;
}

/** Light is kept for this many chunks each way from the middle one, along x, y and z. */
export const REACH: Vec3 = [2, 1, 2];

export default definePlugin({
  id: 'lights',
  source: import.meta.url,
  components: [Light],
  /** This thread's store of `Light`, for plugins that have this one as optional, and so cannot import it. */
  mainService: service<{ readonly store: Store<typeof Light.defaults> }>(),
  options: {
    /** Cells that a glowing block lights. */
    range: option.integer(10, { min: 1, max: 15 }),
    /** How brightly it does. */
    strength: option.number(1, { min: 0, max: 16 }),
    indoors: option.described(option.number(0.25, { min: 0, max: 1 }), {
      label: 'Daylight indoors',
      help: 'The share of daylight that is left far from any opening. 1 keeps rooms and caves as bright as outside.',
    }),
  },
  ports: {
    /** The chunk to keep light round. With a new `epoch`, all of it is sent again. */
    watch: port.input<{ readonly chunk: Vec3; readonly epoch: number } | null>(null),
    lit: port.event<Lit>(),
  },
});
