import { component, definePlugin, option, port, type Vec3 } from '@gable/core';
import character from '@gable/plugin-character';

export const JumpPad = component('JumpPad', {}, { saved: true });

/** A sensor that throws characters and loose bodies into the air. */
export default definePlugin({
  id: 'jump-pad',
  source: import.meta.url,
  requires: [character],
  components: [JumpPad],
  options: { speed: option.number(22, { min: 0, max: 400 }) },
  ports: { place: port.request<Vec3>() },
});
