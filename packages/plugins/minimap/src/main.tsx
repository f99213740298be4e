import { Registry, check, defineMain } from '@gable/core';
import { useUi } from '@gable/ui';
import contract, { type Mark } from './contract.ts';

const STYLE = `
.gable-ui .minimap { position: relative; isolation: isolate; color: #e4572e; overflow: hidden; border-radius: 50%; background: var(--paper); border: 3px solid var(--paper); box-shadow: 0 4px 16px #0004; }
.gable-ui .minimap canvas { position: absolute; inset: 50% auto auto 50%; transform-origin: 0 0; will-change: transform; image-rendering: pixelated; }
.gable-ui .minimap i { position: absolute; inset: 0; z-index: 1; }
.gable-ui .minimap::after, .gable-ui .minimap i::after { content: ''; position: absolute; inset: calc(50% - 5px); border-radius: 50%; background: currentColor; border: 2px solid #fff; }
@container gable (max-width: 700px) or (max-height: 480px) { .gable-ui .minimap { max-width: 76px; max-height: 76px; } }`;

export default defineMain(contract, (ctx) => {
  const marks = new Registry<Mark>();
  ctx.provide((user) => ({
    addMark: ({ colour, position }) =>
      marks.add(user, { colour: check.colour("A mark's colour", colour), position: user.guard('mark', position) }),
  }));
  const ui = useUi(ctx);
  if (!ui) return;
  const { options } = ctx;
  const canvas = document.createElement('canvas');
  const layer = document.createElement('div');

  let isRunning = true;
  ctx.onDispose(() => {
    isRunning = false;
  });
  async function draw(): Promise<void> {
    const { showMarks, showPicture } = await import('./late.ts');
    if (!isRunning) return;
    const middle = showPicture(ctx, canvas);
    showMarks(ctx, marks, layer, middle);
  }
  // The worker has the first frame to mesh before it has a map to draw.
  ctx.ready.then(ctx.guard('loading', draw)).catch(() => {});

  ui.style(STYLE);
  const Minimap = () => (
    <div
      class="minimap"
      role="img"
      aria-label="Map"
      style={{ width: `${options.size}px`, height: `${options.size}px` }}
      ref={(frame) => frame?.append(canvas, layer)}
    />
  );
  ui.hud('top-right', Minimap, { label: 'Map' });
});
