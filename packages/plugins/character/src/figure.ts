import {
  Appearance,
  type MainContext,
  Pose,
  Silhouette,
  type Entity,
  type Vec3,
  type View,
  clamp,
  rgb,
  writeYawPitch,
} from '@gable/core';
import type contract from './contract.ts';
import type { Look, Stance } from './stance.ts';

interface Part {
  /** For a figure 1.8 tall that faces +Z: where the part turns, its middle from there, and its size. */
  readonly pivot: Vec3;
  readonly middle: Vec3;
  readonly size: Vec3;
  readonly colour: string | undefined;
  /** How it swings with the stride. */
  readonly swing: number;
}

const part = (pivot: Vec3, middle: Vec3, size: Vec3, colour?: string, swing = 0): Part => ({
  pivot,
  middle,
  size,
  colour,
  swing,
});
const SKIN = '#f2c49b';
const PARTS: readonly Part[] = [
  part([0, 0.62, 0], [0, 0.3, 0], [0.56, 0.6, 0.36]),
  part([0, 1.22, 0], [0, 0.24, 0], [0.52, 0.48, 0.48], SKIN),
  part([0, 1.22, 0], [0, 0.49, -0.02], [0.57, 0.18, 0.55], '#5a3825'),
  part([0, 1.22, 0], [0, 0.26, -0.2], [0.56, 0.34, 0.18], '#5a3825'),
  part([0, 0.62, 0], [0, 0.33, -0.26], [0.4, 0.42, 0.18], '#e9b44c'),
  ...[-1, 1].flatMap((side) => [
    part([0, 1.22, 0], [side * 0.12, 0.24, 0.24], [0.08, 0.12, 0.03], '#26221f'),
    part([side * 0.14, 0.64, 0], [0, -0.32, 0], [0.25, 0.64, 0.28], '#33476b', side),
    part([side * 0.37, 1.15, 0], [0, -0.15, 0], [0.18, 0.4, 0.22], undefined, -side),
    part([side * 0.37, 1.15, 0], [0, -0.43, 0], [0.16, 0.16, 0.2], SKIN, -side),
  ]),
];

/** A camera within this many cells of the head of a character 1.8 tall would see little else. */
const TOO_CLOSE = 1.3;

/** Whether this is the player, and the camera is in its head or right behind it. */
export function blocksView({ x, feet, z, size, stature, isPlayer }: Stance, { position, firstPerson }: View): boolean {
  if (!isPlayer) return false;
  return (
    firstPerson ||
    Math.hypot(position[0] - x, position[1] - feet - 1.45 * size * stature, position[2] - z) < TOO_CLOSE * size
  );
}

/** Gives an entity that draws the player a silhouette, and takes it from one that no longer does. */
export function markPlayer(ctx: MainContext<typeof contract>, entity: Entity, isPlayer: boolean): void {
  const silhouettes = ctx.store(Silhouette);
  if (silhouettes.has(entity) === isPlayer) return;
  if (isPlayer) silhouettes.add(entity);
  else silhouettes.remove(entity);
}

/** The heights of the hips, the neck and the crown of a figure that stands. */
const HIPS = 0.62;
const NECK = 1.22;
const CROWN = 1.8;
/** The stature at which it is bent as far as it goes. It then has these shorter legs, lean and shift of its hips. */
const FULLY_BENT = 0.55;
const BENT_LEGS = 0.42;
const BENT_LEAN = 1.15;
const BENT_SHIFT = -0.3;

/** How a figure bends to crouch. `fit` scales what is left, so that it is no taller than its body. */
function bendFor(stature: number) {
  const bend = clamp((1 - stature) / (1 - FULLY_BENT), 0, 1);
  const legs = 1 - bend * (1 - BENT_LEGS);
  const lean = bend * BENT_LEAN;
  const crown = HIPS * legs + (NECK - HIPS) * Math.cos(lean) + CROWN - NECK;
  return { legs, lean, shift: bend * BENT_SHIFT, fit: Math.min((stature * CROWN) / crown, 1) };
}

/** A character as a few boxes that turn and stride. */
export function figureLook(ctx: MainContext<typeof contract>): Look {
  const poses = ctx.store(Pose);
  const looks = ctx.store(Appearance);
  const parts = PARTS.map(({ size: [width, height, depth], colour }) => {
    const entity = ctx.entities.create();
    poses.add(entity);
    looks.add(entity, { width, height, depth, colour: rgb(colour ?? '#000000') });
    return entity;
  });
  let stride = 0;
  let tunic: number | undefined;
  let isPlayer = false;

  function dress(stance: Stance): void {
    tunic = stance.tunic;
    isPlayer = stance.isPlayer;
    parts.forEach((entity, number) => {
      const index = ctx.entities.indexOf(entity);
      const look = looks.write(index);
      if (!PARTS[number]!.colour) look.colour[index] = stance.tunic;
      look.exempt[index] = isPlayer ? 1 : 0;
      markPlayer(ctx, entity, isPlayer);
    });
  }

  return {
    remove: () => parts.forEach(ctx.entities.destroy),
    show(stance, dt) {
      if (stance.tunic !== tunic || stance.isPlayer !== isPlayer) dress(stance);
      const { x, feet, z, heading, pace, grounded } = stance;
      const { legs, lean, shift, fit } = bendFor(stance.stature);
      const size = stance.size * fit;
      const spineUp = Math.cos(lean);
      const spineAhead = Math.sin(lean);
      stride += pace * dt * 1.9;
      const swing = grounded ? Math.sin(stride) * clamp(pace / 6, 0, 1) * 0.85 : 0.6;
      const aheadX = Math.sin(heading);
      const aheadZ = Math.cos(heading);
      const shownSize = stance.hidden ? 0 : size;
      for (let number = 0; number < PARTS.length; number++) {
        const { pivot, middle, swing: share } = PARTS[number]!;
        const isLeg = share !== 0 && pivot[1] < 1;
        const isTrunk = pivot[1] === HIPS;
        const stretch = isLeg ? legs : 1;
        const pitch = isTrunk ? lean : swing * share;
        const sin = Math.sin(pitch);
        const cos = Math.cos(pitch);
        const across = (pivot[0] + middle[0]) * size;
        const up = (HIPS * legs + (pivot[1] - HIPS) * spineUp + middle[1] * stretch * cos - middle[2] * sin) * size;
        const ahead = (shift + (pivot[1] - HIPS) * spineAhead + middle[1] * stretch * sin + middle[2] * cos) * size;
        const index = ctx.entities.indexOf(parts[number]!);
        const to = poses.write(index);
        to.x[index] = x + across * aheadZ + ahead * aheadX;
        to.y[index] = feet + up;
        to.z[index] = z - across * aheadX + ahead * aheadZ;
        writeYawPitch(to, index, heading, pitch);
        to.sx[index] = shownSize;
        to.sy[index] = shownSize * stretch;
        to.sz[index] = shownSize;
      }
    },
  };
}
