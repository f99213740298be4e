import { type Entity, type Vec3, check, component, definePlugin, option, port } from '@gable/core';

/** On each snowball in flight. It is saved, so a snowball still melts after a reload. */
export const Snowball = component('Snowball', { meltsAt: 0, by: 0 as Entity }, { saved: true });

function checkThrow(payload: unknown): { direction: Vec3 } {
  return { direction: check.direction('direction', check.record('A throw', payload).direction) };
}

export default definePlugin({
  id: 'snowballs',
  source: import.meta.url,
  components: [Snowball],
  options: { speed: option.number(25, { min: 1, max: 400 }) },
  ports: {
    // On a server anyone may throw, and only the thrower hears of a hit.
    throw: port.command<{ direction: Vec3 }>({ from: 'anyone', schema: checkThrow, perSecond: 5 }),
    hit: port.event<{ target: Entity; by: Entity }>({ about: ({ by }) => by, private: true }),
  },
});
