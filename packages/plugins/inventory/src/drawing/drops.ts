import { type Entity, Pose, type Vec3, add, mix } from '@gable/core';
import type { Render } from '@gable/render';
import { Drop } from '../components.ts';
import type { Page } from '../page.ts';
import type { Look } from './looks.ts';

/** A larger stack shows as two or three items, this far from the first. */
const COPIES: readonly Vec3[] = [
  [0, 0, 0],
  [0.09, 0.06, 0.07],
  [-0.08, 0.11, -0.06],
];
const SECONDS_TO_PLAYER = 0.16;

const copiesOf = (count: number) => 1 + Number(count > 1) + Number(count > 16);

/** Draws the drops, and lets what is picked up fly to its player. */
export function drawDrops({ ctx }: Page, render: Render, lookOf: (item: string) => Look): void {
  const drops = ctx.store(Drop);
  const poses = ctx.store(Pose);
  const changedDrops = ctx.changes(Drop);
  const changedPoses = ctx.changes(Pose);
  /** The look that each item was last drawn with. */
  const drawn = new Map<string, Look>();
  /** By ids below 0, which no drop has. */
  const flying = new Map<number, { item: string; from: Vec3; to: Entity; share: number }>();
  let lastFlight = 0;
  const values = new Float32Array(12);

  function put(id: number, item: string, [x, y, z]: Vec3, phase: number, copy = 0, scale = 1): void {
    const look = lookOf(item);
    const size = (look.isFlat ? 0.46 : 0.28) * scale;
    drawn.set(item, look);
    values.set([size, phase, look.glow, 0, ...COPIES[copy]!], 4);
    instances.set(id, look.mesh, { x, y: y + size / 2 + 0.08, z, radius: 0.55, values, animated: true });
  }

  function draw(drop: Entity): void {
    const pose = poses.get(drop);
    const stack = drops.get(drop)?.stack;
    for (const copy of COPIES.keys()) {
      const id = drop * COPIES.length + copy;
      if (!pose || !stack || copy >= copiesOf(stack.count)) instances.delete(id);
      else put(id, stack.item, [pose.x, pose.y, pose.z], mix(drop) % 64, copy);
    }
  }

  const instances = render.instances(() => {
    const { removed, written } = changedDrops.take();
    for (const { entity } of removed) draw(entity);
    for (const index of written) draw(ctx.entities.idOf(index));
    for (const index of changedPoses.take().written) if (drops.stack[index]) draw(ctx.entities.idOf(index));
    const isStale = [...drawn].some(([item, look]) => lookOf(item) !== look);
    if (!isStale) return;
    drawn.clear();
    for (const drop of drops.all()) draw(drop);
  });

  ctx.ports.pickedUp.on(({ by, stack, at }) => {
    lastFlight--;
    flying.set(lastFlight, { item: stack.item, from: at, to: by, share: 0 });
  });
  ctx.system('update', ({ dt }) => {
    for (const [id, flight] of flying) {
      const goal = poses.get(flight.to);
      flight.share += dt / SECONDS_TO_PLAYER;
      if (goal && flight.share < 1) {
        const way = add([goal.x, goal.y - 0.2, goal.z], flight.from, -1);
        put(id, flight.item, add(flight.from, way, flight.share ** 2), 0, 0, 1 - flight.share / 2);
      } else {
        flying.delete(id);
        instances.delete(id);
      }
    }
  });
}
