import {
  type Box,
  type Ray,
  type Vec3,
  WORLD_LIMIT,
  ZERO,
  add,
  boxesOf,
  defineMain,
  grow,
  sameVec,
  union,
  viewAxes,
} from '@gable/core';
import { useRender } from '@gable/render';
import contract from './contract.ts';

const inWorld = (point: Vec3) => point.every((part) => Math.abs(part) < WORLD_LIMIT);

function sameRay(one: Ray | null, other: Ray | null): boolean {
  if (!one || !other) return one === other;
  return sameVec(one.origin, other.origin) && sameVec(one.direction, other.direction);
}

export default defineMain(contract, (ctx) => {
  const { input, pointer, ports, view } = ctx;
  const isPlaying = () => input.context === 'play' && ctx.focus() !== undefined;

  function point(direction: Vec3, from: Vec3): void {
    input.send('point', direction);
    input.send('point.from', inWorld(from) ? from : ZERO);
  }

  function send(): void {
    const hasPointer = view.firstPerson || pointer.aim !== null || input.device !== 'pad';
    const ray = isPlaying() && hasPointer ? pointer.ray : null;
    // Nothing is cut away in first person.
    const sight = view.firstPerson ? null : ray;
    if (!sameRay(sight, ports.sight.value)) ports.sight.set(sight);

    if (ray) point(ray.direction, add(ray.origin, ray.direction, sight ? ports.clearFrom.value : 0));
    // With no pointer, the character looks the way that the camera does.
    else point(isPlaying() ? viewAxes(view).forward : ZERO, ZERO);
  }
  point(ZERO, ZERO);
  ctx.system('send', send);

  ctx.provide(() => ({
    get target() {
      return ports.target.value;
    },
    async settle() {
      send();
      if (view.firstPerson) return;
      await ctx.clock.settle();
      send();
    },
  }));

  /** The region that the player's block fills, which for a slab or a flower is less than its cell. */
  function outlined(): Box | undefined {
    const target = ports.target.value;
    const block = target?.cell && ctx.voxels.palette[target.block];
    if (!target?.cell || !block) return undefined;
    const { min, max } = boxesOf(block.shape, block.rotation).reduce(union);
    return grow({ min: add(target.cell, min), max: add(target.cell, max) }, 0.004);
  }

  const gizmos = useRender(ctx)?.gizmos;
  ctx.system('update', () => {
    const { outline, colour } = ctx.options;
    if (!gizmos || !outline || !isPlaying()) return;
    const region = outlined();
    if (region) gizmos.box(region, colour, 0.7);
  });

  ctx.command('target', {
    help: 'Says what the player pointed at in the last tick, if it was within reach.',
    yields: true,
    async run() {
      await ctx.clock.settle();
      return ports.target.value;
    },
  });
});
