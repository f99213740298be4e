import { type Entity, type Vec3, component, definePlugin, option, port } from '@gable/core';

/** On each snowball in flight. It is saved, so a snowball still melts after a reload. */
export const Snowball = component('Snowball', { meltsAt: 0 }, { saved: true });

export default definePlugin({
  id: 'snowballs',
  source: import.meta.url,
  components: [Snowball],
  options: { speed: option.number(25, { min: 1, max: 400 }) },
  ports: {
    throw: port.command<{ direction: Vec3 }>(),
    hit: port.event<{ target: Entity }>(),
  },
});
