import {
  Focus,
  type MainContext,
  Pose,
  type Vec3,
  WORLD_LIMIT,
  ZERO,
  add,
  boxBetween,
  cellAt,
  clamp,
  grow,
  length,
  scale,
  viewAxes,
} from '@gable/core';
import type contract from './contract.ts';

/** Seconds between two looks. The fade takes longer than this, so nobody sees the wait. */
const REST = 0.1;

/** The fade round the line from the camera to the player. It comes on only while something covers them. */
export function sightLine(ctx: MainContext<typeof contract>) {
  const { options, view } = ctx;
  let middle: Vec3 = ZERO;
  let covered = false;
  let asking = false;
  let weight = 0;
  let rest = 0;
  const poses = ctx.store(Pose);

  const toEye = () =>
    view.orthographicHeight > 0 ? scale(viewAxes(view).forward, -view.focusDistance) : add(view.position, middle, -1);

  async function ask(height: number): Promise<void> {
    const direction = toEye();
    if (length(direction) < 1 || middle.some((part) => Math.abs(part) > WORLD_LIMIT - height)) {
      covered = false;
      return;
    }
    const query = {
      direction,
      reach: Math.min(length(direction), 1000),
      kinds: ['voxels', 'fixed'],
      visibleOnly: true,
    } as const;
    asking = true;
    try {
      const hits = await Promise.all(
        [0, 0.35].map((up) => ctx.physics.raycast({ ...query, origin: add(middle, [0, up * height, 0]) })),
      );
      covered = hits.some((hit) => hit !== null);
    } finally {
      asking = false;
    }
  }

  /** The scene that was last asked about, with lengths in eighths of a cell. */
  const asked: unknown[] = [];
  /** Remembers one part of the scene, and returns whether it has changed. */
  function note(slot: number, part: unknown): boolean {
    const changed = asked[slot] !== part;
    asked[slot] = part;
    return changed;
  }

  function isNew(): boolean {
    let changed = note(0, ctx.map.revision);
    if (note(1, ctx.ports.regions.value)) changed = true;
    for (let axis = 0; axis < 3; axis++) {
      if (note(2 + axis, Math.round(middle[axis]! * 8))) changed = true;
      if (note(5 + axis, Math.round(view.position[axis]! * 8))) changed = true;
    }
    return changed;
  }

  return {
    active: () => weight > 0,
    /** The shader ends the fade a cell behind the camera. */
    bounds: () => grow(boxBetween(middle, add(middle, toEye())), options.radius + 2),
    update(step: number, dt: number): void {
      const entity = ctx.focus() ?? 0;
      const index = poses.has(entity) ? ctx.entities.indexOf(entity) : 0;
      const on =
        index > 0 &&
        !view.firstPerson &&
        options.radius > 0 &&
        (options.mode === 'shader' || options.mode === 'hybrid');
      if (index > 0) middle = [poses.x[index]!, poses.y[index]!, poses.z[index]!];
      rest -= dt;
      if (rest <= 0 && on && !asking && isNew()) {
        rest = REST;
        ask(ctx.store(Focus).height[index]!).catch((error: unknown) => ctx.fail('sight line', error));
      }
      weight = clamp(weight + (on && covered ? step : -step), 0, 1);
    },
    uniforms: () => ({
      cutSight: [...add(middle, cellAt(view.position), -1), weight],
      cutSightShape: [options.radius, options.heightThreshold, options.falloff, options.minOpacity],
    }),
  };
}
