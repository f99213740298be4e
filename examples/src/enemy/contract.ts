import { type Vec3, component, definePlugin, port } from '@gable/core';
import character from '@gable/plugin-character';
import health from '@gable/plugin-health';
import navigation from '@gable/plugin-navigation';

/** `home` is where it waits while no player is near. */
export const Enemy = component('Enemy', { home: [0, 0, 0] as Vec3 }, { saved: true });

export default definePlugin({
  id: 'enemy',
  source: import.meta.url,
  requires: [character, health, navigation],
  components: [Enemy],
  ports: { add: port.request<Vec3, number>() },
});
