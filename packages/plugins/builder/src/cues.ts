import { type Box, type Entity, type MainContext, Pose, Transform } from '@gable/core';
import type { Gizmos } from '@gable/render';
import type contract from './contract.ts';

const GROW_SECONDS = 0.16;
const FLASH_SECONDS = 0.45;
/** The length of the marks at the ghost's corners. */
const MARK = 0.4;

/** The ghost, the growing of a new platform and the flash of a refusal. None of it touches the simulation. */
export function showCues(ctx: MainContext<typeof contract>, gizmos: Gizmos): void {
  const [poses, transforms] = [ctx.store(Pose), ctx.store(Transform)];
  const growing = new Map<Entity, number>();
  let flash: { box: Box; left: number } | undefined;
  const [from, to] = [
    [0.5, 0.5, 0.5],
    [0.5, 0.5, 0.5],
  ] as [[number, number, number], [number, number, number]];

  ctx.ports.built.on(({ platform }) => growing.set(platform, 0));
  ctx.ports.refused.on(({ box }) => (flash = { box, left: FLASH_SECONDS }));

  function ghost(): void {
    const wanted = ctx.options.ghost && ctx.input.context === 'play';
    if (wanted !== ctx.ports.wantsPlan.value) ctx.ports.wantsPlan.set(wanted);
    const plan = ctx.ports.plan.value;
    const player = plan && !plan.refusal && ctx.focus();
    if (!player || !poses.has(player)) return;
    // The plan is as of the last tick, and the player is drawn a little behind that.
    const index = ctx.entities.indexOf(player);
    const dx = plan.trimmed ? 0 : poses.x[index]! - transforms.x[index]!;
    const dy = plan.resting ? 0 : poses.y[index]! - transforms.y[index]!;
    const dz = plan.trimmed ? 0 : poses.z[index]! - transforms.z[index]!;
    const { min, max } = plan.box;
    for (let mark = 0; mark < 12; mark++) {
      const way = mark >> 2;
      from[0] = (mark & 1 ? max : min)[0] + dx;
      from[1] = max[1] + dy;
      from[2] = (mark & 2 ? max : min)[2] + dz;
      to[0] = from[0] + (way !== 0 ? 0 : mark & 1 ? -MARK : MARK);
      to[1] = way === 1 ? min[1] + dy : from[1];
      to[2] = from[2] + (way !== 2 ? 0 : mark & 2 ? -MARK : MARK);
      gizmos.line(from, to, ctx.options.colour, plan.resting ? 0.55 : 0.95);
    }
    if (!plan.resting) gizmos.fill({ min: [min[0] + dx, from[1], min[2] + dz], max: from }, ctx.options.colour, 0.14);
  }

  function grow(dt: number): void {
    for (const [platform, before] of growing) {
      const share = Math.min(1, before + dt / GROW_SECONDS);
      const size = 1 - 0.7 * (1 - share) ** 3;
      if (poses.has(platform)) poses.set(platform, { sx: size, sz: size });
      if (share < 1) growing.set(platform, share);
      else growing.delete(platform);
    }
  }

  ctx.system('update', ({ dt }) => {
    ghost();
    if (growing.size > 0) grow(dt);
    if (!flash || (flash.left -= dt) <= 0) return void (flash = undefined);
    gizmos.box(flash.box, '#ff4d42', flash.left / FLASH_SECONDS);
    gizmos.fill(flash.box, '#ff4d42', (0.25 * flash.left) / FLASH_SECONDS);
  });
}
