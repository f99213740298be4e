import {
  Appearance,
  Body,
  type Entity,
  Focus,
  type MainContext,
  Pose,
  type Vec3,
  add,
  clamp,
  rgb,
  rotate,
  scale,
  turn,
} from '@gable/core';
import { Character } from './contract.ts';
import type contract from './contract.ts';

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

interface Figure {
  readonly parts: Entity[];
  heading: number;
  stride: number;
  feet: number;
}

/** Draws each character as a few boxes that turn and stride. It is all picture: the worker knows nothing of it. */
export function drawFigures(ctx: MainContext<typeof contract>): void {
  const [characters, poses, looks, bodies] = [
    ctx.store(Character),
    ctx.store(Pose),
    ctx.store(Appearance),
    ctx.store(Body),
  ];
  const figures = new Map<Entity, Figure>();

  function create(): Figure {
    const parts = PARTS.map(({ size: [width, height, depth] }) => {
      const entity = ctx.entities.create();
      poses.add(entity);
      looks.add(entity, { width, height, depth });
      return entity;
    });
    return { parts, heading: ctx.view.yaw, stride: 0, feet: NaN };
  }

  ctx.system('update', ({ dt }) => {
    const wanted = (entity: Entity) =>
      ctx.options.figure && characters.has(entity) && bodies.has(entity) && !looks.has(entity);
    for (const [entity, { parts }] of figures)
      if (!wanted(entity) && figures.delete(entity)) parts.forEach(ctx.entities.destroy);
    for (const entity of characters.all().filter(wanted)) {
      if (!figures.has(entity)) figures.set(entity, create());
      pose(entity, figures.get(entity)!, dt);
    }
  });

  function pose(entity: Entity, figure: Figure, dt: number): void {
    const { vx, vz, grounded } = characters.get(entity)!;
    const { x, y, z } = poses.get(entity)!;
    const { shape } = bodies.get(entity)!.spec;
    const height = shape.type === 'cylinder' ? shape.height : 1.8;
    const size = height / 1.8;
    const pace = Math.hypot(vx, vz) / size;
    const ease = 1 - Math.exp(-dt * 18);
    const toTurn = Math.atan2(vx, vz) - figure.heading;
    if (pace > 0.3) figure.heading += Math.atan2(Math.sin(toTurn), Math.cos(toTurn)) * ease;
    figure.stride += pace * dt * 1.9;
    // A step is taken in one tick, and shown over several.
    const lag = figure.feet - (y - height / 2);
    figure.feet = y - height / 2 + (grounded && Math.abs(lag) <= 1.1 * size ? lag * (1 - ease) : 0);

    const swing = grounded ? Math.sin(figure.stride) * clamp(pace / 6, 0, 1) * 0.85 : 0.6;
    const facing = turn([0, 1, 0], figure.heading);
    const isPlayer = ctx.store(Focus).has(entity);
    PARTS.forEach((one, number) => {
      const [sin, , , cos] = turn([1, 0, 0], swing * one.swing);
      const offset = rotate(scale(add(one.pivot, rotate(one.middle, [sin, 0, 0, cos])), size), facing);
      const index = ctx.entities.indexOf(figure.parts[number]!);
      const to = poses.write(index);
      to.x[index] = x + offset[0];
      to.y[index] = figure.feet + offset[1];
      to.z[index] = z + offset[2];
      to.qx[index] = facing[3] * sin;
      to.qy[index] = facing[1] * cos;
      to.qz[index] = -facing[1] * sin;
      to.qw[index] = facing[3] * cos;
      to.sx[index] = to.sy[index] = to.sz[index] = size;
      looks.write(index).colour[index] = rgb(one.colour ?? (isPlayer ? ctx.options.colour : '#4c9f70'));
      looks.write(index).exempt[index] = +isPlayer;
    });
  }
}
