import { definePlugin, option } from '@gable/core';

export default definePlugin({
  id: 'autosave',
  source: import.meta.url,
  options: {
    /** Tells this game's saves from those of others on the same site. By default, the page's path. */
    slot: option.text(''),
    /** Seconds from a change to its save. */
    delay: option.number(1, { min: 0, max: 3600 }),
    /** Says so when a save is opened at the start, and offers to start afresh. A game with a title screen has no need. */
    announce: option.boolean(true),
  },
});
