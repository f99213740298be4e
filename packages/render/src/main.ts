import { GableError, defineMain } from '@gable/core';
import { followSize } from './canvas.ts';
import contract from './contract.ts';
import { Quality } from './quality.ts';
import { Renderer } from './renderer.ts';
import { drawsInSoftware } from './software.ts';

export default defineMain(contract, (ctx) => {
  const { canvas } = ctx;
  if (!canvas) return;
  const { fit, onPage } = followSize(ctx, canvas);
  const isSoftware = ctx.options.quality === 'auto' && drawsInSoftware();
  const quality = new Quality(ctx, onPage, isSoftware);
  fit(quality.ratio);
  // A phone's GPU can keep a canvas's samples on its chip, which it cannot do for a framebuffer of ours.
  const isPhone = matchMedia('(pointer: coarse)').matches;
  const drawsOnCanvas = isPhone || !quality.isSmooth;
  const gl = canvas.getContext('webgl2', {
    alpha: false,
    antialias: isPhone && quality.isSmooth,
    depth: drawsOnCanvas,
    stencil: drawsOnCanvas,
    powerPreference: 'high-performance',
  });
  if (!gl)
    throw new GableError(
      'This game needs WebGL2, which this browser or device does not offer. Update the browser, or turn on hardware acceleration.',
    );
  const renderer = new Renderer(ctx, gl, quality, fit);
  ctx.provide((user) => renderer.apiFor(user));

  const lost = (event: Event) => {
    // Without this, the browser never gives the context back.
    event.preventDefault();
    renderer.contextLost();
  };
  // What was made while there was no context is as dead as what was made before.
  for (const type of ['webglcontextlost', 'webglcontextrestored']) {
    canvas.addEventListener(type, lost);
    ctx.onDispose(() => canvas.removeEventListener(type, lost));
  }

  ctx.system('receive', renderer.gizmos.clear);
  ctx.system('draw', (frame) => {
    quality.noteFrame();
    try {
      if (!gl.isContextLost()) renderer.draw(frame);
    } catch (error) {
      if (!gl.isContextLost()) throw error;
    }
  });
});
