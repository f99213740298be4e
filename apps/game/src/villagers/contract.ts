import { component, definePlugin } from '@gable/core';
import character from '@gable/plugin-character';
import navigation from '@gable/plugin-navigation';

/** The models in `public/models`. The villagers wear them in turn. */
export const LOOKS = ['baker', 'farmer', 'weaver', 'fisher'] as const;

export const Villager = component(
  'Villager',
  {
    /** Ticks for which it still stays where it is. */
    lingers: 0,
    /** Whether its latest errand is under a roof. */
    isIndoors: false,
  },
  { saved: true, motion: true },
);

/**
 * People who stroll between the map's `errand` markers, into a house and out again by turns. One starts at each
 * `villager` marker. They need the layer `villager` in `physics.layers`.
 */
export default definePlugin({
  id: 'villagers',
  source: import.meta.url,
  requires: [character, navigation],
  optional: ['models', 'editor'],
  components: [Villager],
});
