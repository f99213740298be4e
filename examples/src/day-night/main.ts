import { TICK, defineMain } from '@gable/core';
import { useRender } from '@gable/render';
import contract from './contract.ts';

const GLSL = `
uniform float night;
vec3 colour(vec3 lit, Surface s) {
  return lit * mix(vec3(1.0), vec3(0.1, 0.14, 0.3), night * (1.0 - s.glow));
}`;

export default defineMain(contract, (ctx) => {
  let night = 0;
  useRender(ctx)?.colour({ glsl: GLSL, uniforms: () => ({ night }) });
  ctx.system('update', ({ tick }) => {
    // The sky is the renderer's own, so it is changed by options, and only when the change would show.
    const now = Math.round(50 - 50 * Math.cos(((tick * TICK) / ctx.options.seconds) * Math.PI * 2)) / 100;
    if (now === night) return;
    night = now;
    const blend = (day: number[], dark: number[]) =>
      `#${day
        .map((part, i) =>
          Math.round(part + (dark[i]! - part) * now)
            .toString(16)
            .padStart(2, '0'),
        )
        .join('')}`;
    ctx.plugins.setOptions('render', {
      skyColour: blend([91, 155, 230], [12, 18, 48]),
      horizonColour: blend([207, 228, 244], [52, 62, 104]),
      clouds: 0.5 * (1 - now),
    });
  });
});
