import { Pose, add, defineMain, viewAxes } from '@gable/core';
import type occlusion from '@gable/plugin-occlusion';
import { useUi } from '@gable/ui';
import contract, { type Picture, STRIDE } from './contract.ts';

/** Canvas pixels for each cell. */
const SCALE = 4;

const STYLE = `
.gable-ui .minimap { position: relative; overflow: hidden; border-radius: 50%; background: var(--paper); border: 3px solid var(--paper); box-shadow: 0 4px 16px #0004; }
.gable-ui .minimap canvas { position: absolute; inset: 50% auto auto 50%; transform-origin: 0 0; will-change: transform; }
.gable-ui .minimap::after { content: ''; position: absolute; inset: calc(50% - 5px); border-radius: 50%; background: #e4572e; border: 2px solid #fff; }
@media (max-width: 700px) { .gable-ui .minimap { display: none; } }`;

export default defineMain(contract, (ctx) => {
  const ui = useUi(ctx);
  if (!ui) return;
  const { ports, options, view } = ctx;
  const canvas = document.createElement('canvas');

  function paint(picture: Picture | null): void {
    canvas.width = canvas.height = (picture?.size ?? 1) * SCALE;
    Object.assign(canvas.style, { width: `${canvas.width}px`, height: `${canvas.height}px` });
    if (!picture) return;
    const { x0, z0, size, pixels } = picture;
    const small = new OffscreenCanvas(size, size);
    const pen = canvas.getContext('2d')!;
    small.getContext('2d')!.putImageData(new ImageData(pixels as Uint8ClampedArray<ArrayBuffer>, size), 0, 0);
    pen.imageSmoothingEnabled = false;
    pen.scale(SCALE, SCALE);
    pen.drawImage(small, 0, 0);
    pen.fillStyle = '#ffc857';
    for (const { floors, width, ...region } of ctx.find<typeof occlusion>('occlusion')?.ports.regions.value ?? []) {
      const inside = (index: number) => Number.isFinite(floors[index]);
      floors.forEach((_, index) => {
        const borders = !inside(index) && [1, -1, width, -width].some((step) => inside(index + step));
        if (borders) pen.fillRect(region.x0 + (index % width) - x0, region.z0 + Math.floor(index / width) - z0, 1, 1);
      });
    }
  }
  ports.picture.on(paint);
  ctx.when<typeof occlusion>('occlusion', (peer) => peer.ports.regions.on(() => ports.redraw.send()));

  let placed = '';
  ctx.system('update', () => {
    const pose = ctx.input.context === 'edit' ? undefined : ctx.store(Pose).get(ctx.focus() ?? 0);
    const [x, , z] = pose ? [pose.x, pose.y, pose.z] : add(view.position, viewAxes(view).forward, view.focusDistance);
    const centre = ports.centre.value;
    if (!centre || Math.max(Math.abs(x - centre[0]), Math.abs(z - centre[1])) > STRIDE * 0.75) ports.centre.set([Math.round(x), Math.round(z)]);
    const picture = ports.picture.value;
    if (!picture) return;
    // The compositor turns and moves the picture, so that walking repaints nothing.
    const shift = `translate(${((picture.x0 - x) * SCALE).toFixed(1)}px, ${((picture.z0 - z) * SCALE).toFixed(1)}px)`;
    const transform = `rotate(${view.yaw.toFixed(3)}rad) scale(${options.size / options.span / SCALE}) ${shift}`;
    if (transform !== placed) canvas.style.transform = placed = transform;
  });

  ui.style(STYLE);
  ui.hud('top-right', () => (
    <div class="minimap" role="img" aria-label="Map" style={{ width: `${options.size}px`, height: `${options.size}px` }} ref={(frame) => frame?.append(canvas)} />
  ));
});
