import { type Box, CHUNK, type MainContext, type Owner, Registry, check } from '@gable/core';
import { render } from '@gable/render';
import type contract from './contract.ts';
import type { Terrain } from './contract.ts';
import type { Handovers } from './handover.ts';

/** Tells the worker where the camera looks, and returns the part of the service that says when an area has been meshed. */
export function followView(
  ctx: MainContext<typeof contract>,
  handovers: Handovers,
): (user: Owner) => Pick<Terrain, 'isReady' | 'whenReady'> {
  const { ports, view } = ctx;
  const weather = ctx.use(render).options;
  ctx.system('send', () => {
    if (!ctx.canvas) return;
    const ahead = Math.cos(view.pitch) * view.focusDistance;
    const x = view.position[0] - Math.sin(view.yaw) * ahead;
    const z = view.position[2] - Math.cos(view.yaw) * ahead;
    // The margin covers the step by which the centre follows.
    const radius = handovers.limit(weather.viewDistance) + CHUNK / 2;
    const old = ports.view.value;
    if (old?.radius !== radius || Math.abs(x - old.x) + Math.abs(z - old.z) > CHUNK / 2)
      ports.view.set({ x, z, radius });
  });

  function isReady(area: Box): boolean {
    const { min, max } = check.box('area', area);
    const { x, z, radius } = ports.ready.value;
    return Math.hypot(Math.max(x - min[0], max[0] - x), Math.max(z - min[2], max[2] - z)) < radius;
  }

  const waiting = new Registry<() => unknown>();
  ports.ready.on(() => waiting.items.forEach((look) => look()));
  return (user) => ({
    isReady,
    whenReady: (area) =>
      new Promise((resolve) => {
        if (isReady(area)) return resolve();
        const end = waiting.add(user, () => {
          if (!isReady(area)) return;
          end();
          resolve();
        });
      }),
  });
}
