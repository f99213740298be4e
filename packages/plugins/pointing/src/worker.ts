import {
  type Entity,
  Focus,
  GableError,
  type Ray,
  Transform,
  type Vec3,
  WORLD_LIMIT,
  ZERO,
  add,
  check,
  length,
  normalize,
  sameVec,
} from '@gable/core';
import { defineWorker, isWalledOff } from '@gable/physics-worker';
import contract, { type Target } from './contract.ts';
import { clearFrom, firstVoxel, stretchOf } from './rays.ts';

/** From an entity's middle to its eyes, as a share of its height. The first-person camera has the same. */
const EYES = 0.4;
/** A point this many cells behind a surface is in the cell that was hit. */
const JUST_INSIDE = 0.01;
const BODIES = ['fixed', 'dynamic', 'kinematic'] as const;

const inWorld = (point: Vec3) => point.every((part) => Math.abs(part) < WORLD_LIMIT - 1);

export default defineWorker(contract, (ctx) => {
  const { grid, options, players, ports } = ctx;
  const transforms = ctx.store(Transform);
  const focuses = ctx.store(Focus);

  function eyesOf(by: Entity): Vec3 {
    const middle = transforms.get(by);
    if (!middle) throw new GableError(`Entity ${by} has no Transform, so it has no eyes.`);
    return [middle.x, middle.y + (focuses.get(by)?.height ?? 0) * EYES, middle.z];
  }

  function rayOf(by: Entity): Ray | null {
    const player = players.get(players.ownerOf(by));
    if (player?.entity !== by || !transforms.has(by)) return null;
    const direction = player.actions.vector('point');
    const from = player.actions.vector('point.from');
    if (!(length(direction) > 1e-6)) return null;
    return { origin: sameVec(from, ZERO) ? eyesOf(by) : from, direction: normalize(direction) };
  }

  function targetOf(by: Entity, reach = options.reach): Target | null {
    check.number('reach', reach, 0, 256);
    const ray = rayOf(by);
    if (!ray) return null;
    const eyes = eyesOf(by);
    const stretch = stretchOf(ray, eyes, reach);
    if (!stretch) return null;
    const { direction } = ray;
    const origin = add(ray.origin, direction, stretch.from);
    if (!inWorld(origin)) return null;

    const voxel = firstVoxel(grid, origin, direction, stretch.to - stretch.from);
    const open = voxel?.distance ?? stretch.to - stretch.from;
    const hit = ctx.physics.raycast({ origin, direction, reach: open, kinds: BODIES, exclude: [by] }) ?? voxel;
    if (!hit || !inWorld(hit.point)) return null;
    const { cell, entity, point, normal } = hit;
    const distance = length(add(point, eyes, -1));
    if (distance > reach) return null;
    if (ctx.side !== 'alone' && isWalledOff(grid, eyes, add(point, normal, -JUST_INSIDE), reach)) return null;
    return { cell, block: cell ? grid.get(...cell) : 0, entity, point, normal, distance };
  }

  ctx.provide(() => ({ targetOf, eyesOf, directionOf: (by) => rayOf(by)?.direction ?? null }));

  if (ctx.side === 'authority') return;

  function clearOfCuts(by: Entity): number {
    const sight = ports.sight.value;
    if (!sight || !transforms.has(by)) return 0;
    const stretch = stretchOf(sight, eyesOf(by), options.reach);
    return stretch ? clearFrom(grid, sight, stretch, ctx.visibility.isHidden) : 0;
  }

  // A player points nowhere before the first tick, so this never asks for Rapier while that is still downloading.
  ctx.system('publish', () => {
    const { entity } = players.me;
    const clear = entity === undefined ? 0 : clearOfCuts(entity);
    const target = entity === undefined ? null : targetOf(entity);
    if (clear !== ports.clearFrom.value) ports.clearFrom.set(clear);
    if (JSON.stringify(target) !== JSON.stringify(ports.target.value)) ports.target.set(target);
  });
});
