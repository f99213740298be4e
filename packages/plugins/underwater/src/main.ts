import { type Vec3, type View, WORLD_LIMIT, add, boxAround, cellAt, clamp, defineMain, sameVec } from '@gable/core';
import { linear, useRender } from '@gable/render';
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

/**
 * The lowest point of the near plane, which the renderer puts at a fortieth of the focus distance. Once that point is
 * under water, the surface is cut away, and the view would be as clear as in the air.
 */
function lowestPoint({ position, pitch, fov, focusDistance }: View): Vec3 {
  const near = clamp(focusDistance / 40, 0.05, 0.5);
  const drop = near * (Math.cos(pitch) * Math.tan(fov / 2) - Math.sin(pitch));
  return add(position, [0, -Math.max(drop, 0), 0]);
}

const isInWorld = (cell: Vec3) => cell.every((at) => Math.abs(at) < WORLD_LIMIT);

export default defineMain(contract, (ctx) => {
  const render = useRender(ctx);
  if (!render) return;
  const { ports, view, options } = ctx;
  const uniforms = { underwaterTint: linear(0), underwaterMurk: 0 };
  render.colour({ glsl: GLSL, uniforms: () => uniforms });

  function watchEye(): void {
    const cells = [cellAt(view.position), cellAt(lowestPoint(view))].filter(isInWorld);
    const known = ports.eye.value;
    const isSame = known.length === cells.length && cells.every((cell, index) => sameVec(cell, known[index]!));
    if (!isSame) ports.eye.set(cells);
  }

  ctx.system('update', () => {
    watchEye();
    const colour = ports.colour.value;
    uniforms.underwaterMurk = colour ? 1 / options.visibility : 0;
    if (!colour) return;
    uniforms.underwaterTint = linear(colour);
    const width = 2 * Math.min(options.visibility * 2, FARTHEST_VEIL);
    render.gizmos.fill(boxAround(view.position, [width, width, width]), colour, VEIL_OPACITY);
  });
});
