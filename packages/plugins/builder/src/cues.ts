import { type Box, type Entity, type MainContext, Pose, Transform, type Vec3, add } from '@gable/core';
import type { Gizmos } from '@gable/render';
import type contract from './contract.ts';

const GROW_SECONDS = 0.16;
const FLASH_SECONDS = 0.45;

/** The ghost, the growing of a new platform and the flash of a refusal. None of it touches the simulation. */
export function showCues(ctx: MainContext<typeof contract>, gizmos: Gizmos): void {
  const poses = ctx.store(Pose);
  const growing = new Map<Entity, number>();
  let flash: { box: Box; left: number } | undefined;

  ctx.ports.built.on(({ platform }) => growing.set(platform, 0));
  ctx.ports.refused.on(({ box }) => (flash = { box, left: FLASH_SECONDS }));

  function ghost(): void {
    const wanted = ctx.options.ghost && ctx.input.context === 'play';
    if (wanted !== ctx.ports.wantsPlan.value) ctx.ports.wantsPlan.set(wanted);
    const plan = ctx.ports.plan.value;
    const [shown, real] = [poses.get(ctx.focus() ?? 0), ctx.store(Transform).get(ctx.focus() ?? 0)];
    if (!plan || plan.refusal || !shown || !real) return;
    // The plan is as of the last tick, and the player is drawn a little behind that.
    const behind: Vec3 = [
      plan.trimmed ? 0 : shown.x - real.x,
      plan.resting ? 0 : shown.y - real.y,
      plan.trimmed ? 0 : shown.z - real.z,
    ];
    const [min, max] = [add(plan.box.min, behind), add(plan.box.max, behind)];
    for (const [x, inX] of [
      [min[0], 1],
      [max[0], -1],
    ] as const) {
      for (const [z, inZ] of [
        [min[2], 1],
        [max[2], -1],
      ] as const) {
        const ends: Vec3[] = [
          [x + inX * 0.4, max[1], z],
          [x, max[1], z + inZ * 0.4],
          [x, min[1], z],
        ];
        for (const end of ends) gizmos.line([x, max[1], z], end, ctx.options.colour, plan.resting ? 0.55 : 0.95);
      }
    }
    if (!plan.resting) gizmos.fill({ min: [min[0], max[1], min[2]], max }, ctx.options.colour, 0.14);
  }

  ctx.system('update', ({ dt }) => {
    ghost();
    for (const [platform, before] of growing) {
      const share = Math.min(1, before + dt / GROW_SECONDS);
      const size = 1 - 0.7 * (1 - share) ** 3;
      if (poses.has(platform)) poses.set(platform, { sx: size, sz: size });
      if (share < 1) growing.set(platform, share);
      else growing.delete(platform);
    }
    if (!flash || (flash.left -= dt) <= 0) return void (flash = undefined);
    gizmos.box(flash.box, '#ff4d42', flash.left / FLASH_SECONDS);
    gizmos.fill(flash.box, '#ff4d42', (0.25 * flash.left) / FLASH_SECONDS);
  });
}
