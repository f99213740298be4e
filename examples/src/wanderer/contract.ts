import { type Vec3, component, definePlugin, port } from '@gable/core';
import character from '@gable/plugin-character';

export const Wanderer = component('Wanderer', { name: '' }, { replicated: true, saved: true });

/** A character that strolls about under its name. */
export default definePlugin({
  id: 'wanderer',
  source: import.meta.url,
  requires: [character],
  components: [Wanderer],
  ports: { add: port.request<{ name: string; feet: Vec3 }, number>() },
});
