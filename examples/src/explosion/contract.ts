import { type Vec3, definePlugin, option, port } from '@gable/core';
import particles from '@gable/plugin-particles';

/** Blows a hole, with sparks, smoke and flying chips of what was there. */
export default definePlugin({
  id: 'explosion',
  source: import.meta.url,
  requires: [particles],
  options: { debris: option.number(0.08, { min: 0, max: 1 }) },
  ports: { explode: port.command<{ at: Vec3; radius: number }>() },
});
