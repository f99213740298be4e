/** Draws the map in its frame. The first picture does without it. */
import { type MainContext, Pose, type Vec3, add, viewAxes } from '@gable/core';
import type occlusion from '@gable/plugin-occlusion';
import type contract from './contract.ts';
import { type Picture, STRIDE } from './contract.ts';

export { showMarks } from './marks.ts';

const OUTLINE = [255, 200, 87, 255];

/** Returns what gives the point of the world that is in the middle of the frame. */
export function showPicture(ctx: MainContext<typeof contract>, canvas: HTMLCanvasElement): () => Vec3 {
  const { ports, options, view } = ctx;
  const poses = ctx.store(Pose);
  let middle: Vec3 = [0, 0, 0];
  /** Where the camera and the player were when the picture was last placed. */
  let seenFrom: readonly unknown[] | undefined;
  ctx.onOptions(() => {
    seenFrom = undefined;
  });

  function paint(picture: Picture | null): void {
    seenFrom = undefined;
    if (canvas.width !== picture?.size) {
      canvas.width = picture?.size ?? 1;
      canvas.height = canvas.width;
      Object.assign(canvas.style, { width: `${canvas.width}px`, height: `${canvas.height}px` });
    }
    if (!picture) return;
    const { x0, z0, size } = picture;
    const image = new ImageData(picture.pixels.slice(), size);
    for (const { floors, width, ...region } of ctx.find<typeof occlusion>('occlusion')?.ports.regions.value ?? []) {
      const inside = (index: number) => Number.isFinite(floors[index]);
      for (let index = width; index < floors.length - width; index++) {
        if (
          inside(index) ||
          !(inside(index - 1) || inside(index + 1) || inside(index - width) || inside(index + width))
        )
          continue;
        const x = region.x0 + (index % width) - x0;
        const z = region.z0 + Math.floor(index / width) - z0;
        if (Math.min(x, z) >= 0 && Math.max(x, z) < size) image.data.set(OUTLINE, (z * size + x) * 4);
      }
    }
    canvas.getContext('2d', { willReadFrequently: true })!.putImageData(image, 0, 0);
  }
  ports.picture.on(paint);
  paint(ports.picture.value);
  ctx.when<typeof occlusion>('occlusion', (peer) => peer.ports.regions.on(() => ports.redraw.send()));

  let placed = '';
  ctx.system('update', () => {
    const player = ctx.input.context === 'edit' ? undefined : ctx.focus();
    const index = player !== undefined && poses.has(player) ? ctx.entities.indexOf(player) : 0;
    if (index && seenFrom?.[0] === view.yaw && seenFrom[1] === poses.x[index] && seenFrom[2] === poses.z[index]) return;
    const [x, , z] = index
      ? [poses.x[index]!, 0, poses.z[index]!]
      : add(view.position, viewAxes(view).forward, view.focusDistance);
    seenFrom = [view.yaw, x, z];
    middle = [x, 0, z];
    const centre = ports.centre.value;
    if (!centre || Math.max(Math.abs(x - centre[0]), Math.abs(z - centre[1])) > STRIDE * 0.75)
      ports.centre.set([Math.round(x), Math.round(z)]);
    const picture = ports.picture.value;
    if (!picture) return;
    // The compositor turns and moves the picture, so that walking repaints nothing.
    const shift = `translate(${(picture.x0 - x).toFixed(2)}px, ${(picture.z0 - z).toFixed(2)}px)`;
    const transform = `rotate(${view.yaw.toFixed(3)}rad) scale(${options.size / options.span}) ${shift}`;
    if (transform === placed) return;
    placed = transform;
    canvas.style.transform = transform;
  });

  return () => middle;
}
