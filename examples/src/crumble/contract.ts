import { component, definePlugin, option } from '@gable/core';
import character from '@gable/plugin-character';

/** On the cell of a block that someone has stepped on. */
export const Crumbling = component('Crumbling', { fallsAt: 0 }, { saved: true });

export default definePlugin({
  id: 'crumble',
  source: import.meta.url,
  requires: [character],
  components: [Crumbling],
  options: { seconds: option.number(0.5, { min: 0 }) },
});
