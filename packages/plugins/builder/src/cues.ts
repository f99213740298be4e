import { type Box, type Entity, type MainContext, Pose, Transform, add, sameVec, scale } from '@gable/core';
import type { Gizmos } from '@gable/render';
import type contract from './contract.ts';
import { Platform } from './contract.ts';

const GROW_SECONDS = 0.16;
const FLASH_SECONDS = 0.45;
const FLASH_COLOUR = '#ff4d42';
/** The length of the marks at the ghost's corners. */
const MARK = 0.4;

/** The ghost, the growing of a new platform and the flash of a refusal. None of it touches the simulation. */
export function showCues(ctx: MainContext<typeof contract>, gizmos: Gizmos): void {
  const poses = ctx.store(Pose);
  const transforms = ctx.store(Transform);
  /** How far each new platform has grown, from 0 to 1. */
  const growing = new Map<{ platform: Entity; box: Box }, number>();
  let flash: { box: Box; left: number } | undefined;
  // The ends of a mark are reused, so that the ghost makes no garbage.
  const from: [number, number, number] = [0.5, 0.5, 0.5];
  const to: [number, number, number] = [0.5, 0.5, 0.5];

  ctx.ports.built.on((built) => growing.set(built, 0));
  ctx.ports.refused.on(({ box, by }) => {
    if (by === ctx.focus()) flash = { box, left: FLASH_SECONDS };
  });

  /** Draws a line from the corner that `from` holds. */
  function mark(dx: number, dy: number, dz: number, opacity: number): void {
    to[0] = from[0] + dx;
    to[1] = from[1] + dy;
    to[2] = from[2] + dz;
    gizmos.line(from, to, ctx.options.colour, opacity);
  }

  function ghost(): void {
    const wanted = ctx.options.ghost && ctx.input.context === 'play';
    if (wanted !== ctx.ports.wantsPlan.value) ctx.ports.wantsPlan.set(wanted);
    const plan = ctx.ports.plan.value;
    if (!plan || plan.refusal) return;
    const player = ctx.focus();
    if (player === undefined || !poses.has(player)) return;
    // The plan is as of the last tick, and the player is drawn a little behind that.
    const index = ctx.entities.indexOf(player);
    const dx = plan.trimmed ? 0 : poses.x[index]! - transforms.x[index]!;
    const dy = plan.resting ? 0 : poses.y[index]! - transforms.y[index]!;
    const dz = plan.trimmed ? 0 : poses.z[index]! - transforms.z[index]!;
    const { min, max } = plan.box;
    const opacity = plan.resting ? 0.55 : 0.95;
    for (let corner = 0; corner < 4; corner++) {
      const highX = corner % 2 === 1;
      const highZ = corner >= 2;
      from[0] = (highX ? max : min)[0] + dx;
      from[1] = max[1] + dy;
      from[2] = (highZ ? max : min)[2] + dz;
      mark(highX ? -MARK : MARK, 0, 0, opacity);
      mark(0, min[1] - max[1], 0, opacity);
      mark(0, 0, highZ ? -MARK : MARK, opacity);
    }
    // The last corner is the highest on every axis.
    if (!plan.resting) gizmos.fill({ min: [min[0] + dx, from[1], min[2] + dz], max: from }, ctx.options.colour, 0.14);
  }

  /** On a server, a predicted platform may be replaced by the real one while it grows. */
  function platformIn({ min, max }: Box): Entity | undefined {
    const centre = scale(add(min, max), 0.5);
    return ctx
      .store(Platform)
      .all()
      .findLast((platform) => {
        const at = transforms.get(platform);
        return at !== undefined && sameVec([at.x, at.y, at.z], centre);
      });
  }

  function grow(dt: number): void {
    for (const [built, before] of growing) {
      const platform = poses.has(built.platform) ? built.platform : platformIn(built.box);
      const share = Math.min(1, before + dt / GROW_SECONDS);
      const size = 1 - 0.7 * (1 - share) ** 3;
      if (platform !== undefined) poses.set(platform, { sx: size, sz: size });
      if (share < 1) growing.set(built, share);
      else growing.delete(built);
    }
  }

  function fade(dt: number): void {
    if (!flash) return;
    flash.left -= dt;
    if (flash.left <= 0) {
      flash = undefined;
      return;
    }
    const strength = flash.left / FLASH_SECONDS;
    gizmos.box(flash.box, FLASH_COLOUR, strength);
    gizmos.fill(flash.box, FLASH_COLOUR, strength / 4);
  }

  ctx.system('update', ({ dt }) => {
    ghost();
    if (growing.size > 0) grow(dt);
    fade(dt);
  });
}
