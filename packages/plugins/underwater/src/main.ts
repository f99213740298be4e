import { WORLD_LIMIT, boxAround, cellAt, defineMain, rgb, sameVec } from '@gable/core';
import { useRender } from '@gable/render';
import contract from './contract.ts';

/** `underwaterTint` is the liquid's colour in linear light. `underwaterMurk` is 1 over the visibility, or 0 in the air. */
const GLSL = `uniform vec3 underwaterTint;
uniform float underwaterMurk;
vec3 colour(vec3 lit, Surface s) {
  if (underwaterMurk == 0.0) return lit;
  float clearness = exp(-distance(s.position, gable.eye) * underwaterMurk);
  return mix(underwaterTint * 0.6, lit * (underwaterTint + 0.15), clearness * 0.9);
}`;

/** The sky is no material, so a veil covers it. It lies at twice the visibility, or at `FARTHEST_VEIL` cells. */
const VEIL_OPACITY = 0.85;
const FARTHEST_VEIL = 30;

const linear = (colour: number) => [16, 8, 0].map((shift) => (((colour >> shift) & 255) / 255) ** 2.2);

export default defineMain(contract, (ctx) => {
  const render = useRender(ctx);
  if (!render) return;
  const { ports, view, options } = ctx;
  const uniforms = { underwaterTint: [0, 0, 0], underwaterMurk: 0 };
  render.colour({ glsl: GLSL, uniforms: () => uniforms });

  function watchEye(): void {
    const cell = cellAt(view.position);
    const known = ports.eye.value;
    if (known && sameVec(known, cell)) return;
    ports.eye.set(cell.every((at) => Math.abs(at) < WORLD_LIMIT) ? cell : null);
  }

  ctx.system('update', () => {
    watchEye();
    const colour = ports.colour.value;
    uniforms.underwaterMurk = colour ? 1 / options.visibility : 0;
    if (!colour) return;
    uniforms.underwaterTint = linear(rgb(colour));
    const width = 2 * Math.min(options.visibility * 2, FARTHEST_VEIL);
    render.gizmos.fill(boxAround(view.position, [width, width, width]), colour, VEIL_OPACITY);
  });
});
