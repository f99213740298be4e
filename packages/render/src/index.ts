import type { Contract, MainContext } from '@gable/core';
import type { Render } from './api.ts';
import render from './contract.ts';

export type { Gizmos, Render, ShaderFunction } from './api.ts';
export type { Detail } from './detail.ts';
export { createDataTexture, linear } from './gl.ts';
export { gradient } from './gradient.ts';
export { INSTANCE_GLSL, type Instance, type InstanceMesh, type Instances, type MeshPart } from './instances/types.ts';
export type { Material, MaterialSource, Uniforms } from './material.ts';
export type { Pass } from './pass.ts';
export { render };

/**
 * Gives a main half the renderer, or `undefined` in a game without a canvas, as in tests.
 *
 * @example
 * ```ts
 * const render = useRender(ctx);
 * ctx.system('update', () => render?.gizmos.line([0, 0, 0], [0, 8, 0], '#ffcc00'));
 * ```
 */
export const useRender = <C extends Contract>(ctx: MainContext<C>): Render | undefined => ctx.use(render).service;
