import { type Entity, check, component, definePlugin, port } from '@gable/core';

export const Flag = component('Flag', {}, { saved: true });

/** Each player has one flag, which they plant where they stand. */
export default definePlugin({
  id: 'flag',
  source: import.meta.url,
  components: [Flag],
  ports: {
    plant: port.command<string>({ from: 'anyone', schema: (colour) => check.colour('colour', colour), perSecond: 2 }),
    planted: port.event<Entity>({ about: (flag) => flag, private: true }),
  },
});
