import { component, definePlugin } from '@gable/core';
import { net } from '@gable/net';

/** Marks the entity that a player plays, which is normally their character. Every page has it for every player. */
export const Avatar = component(
  'Avatar',
  {
    /** The id of the player. */
    player: '',
    /** The entity's whole height, in cells. Its `Transform` is its centre. */
    height: 1.8,
  },
  { replicated: true },
);

/** Lets people play together on a server that `gable serve` runs. */
export default definePlugin({
  id: 'online',
  source: import.meta.url,
  requires: [net],
  optional: ['character'],
  components: [Avatar],
});
