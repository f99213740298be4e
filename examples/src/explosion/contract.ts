import { type Vec3, definePlugin, option, port } from '@gable/core';

/** Blows a hole, and throws some of it about. */
export default definePlugin({
  id: 'explosion',
  source: import.meta.url,
  options: { debris: option.number(0.08, { min: 0, max: 1 }) },
  ports: { explode: port.command<{ at: Vec3; radius: number }>() },
});
