import { Appearance, type Entity, Pose, type Vec3, rgb } from '@gable/core';
import type { Context } from './game.ts';

export type Sparks = (at: Vec3, colour: string, count: number, speed: number) => void;

/** Returns what throws a burst of glowing cubes. They are entities of the main thread, and touch nothing. */
export function createSparks(ctx: Context): Sparks {
  const poses = ctx.store(Pose);
  const looks = ctx.store(Appearance);
  const flying = new Map<Entity, { velocity: number[]; left: number; life: number }>();

  ctx.system('update', ({ dt }) => {
    const drag = Math.exp(-dt * 2.2);
    flying.forEach((spark, entity) => {
      spark.left -= dt;
      if (spark.left <= 0) {
        flying.delete(entity);
        ctx.entities.destroy(entity);
        return;
      }
      const index = ctx.entities.indexOf(entity);
      const to = poses.write(index);
      const { velocity } = spark;
      velocity[1]! -= dt * 3;
      for (let axis = 0; axis < 3; axis++) velocity[axis]! *= drag;
      to.x[index]! += velocity[0]! * dt;
      to.y[index]! += velocity[1]! * dt;
      to.z[index]! += velocity[2]! * dt;
      const size = Math.sqrt(spark.left / spark.life);
      to.sx[index] = size;
      to.sy[index] = size;
      to.sz[index] = size;
    });
  });

  return ([x, y, z], colour, count, speed) => {
    for (let number = 0; number < count; number++) {
      // A spiral from pole to pole spreads them evenly.
      const up = 1 - (2 * number + 1) / count;
      const out = Math.sqrt(1 - up * up);
      const angle = number * 2.4;
      const size = 0.08 + speed * 0.016;
      const entity = ctx.entities.create();
      const life = (0.5 + speed * 0.07) * (0.8 + Math.random() * 0.4);
      poses.add(entity, { x, y, z });
      looks.add(entity, { width: size, height: size, depth: size, colour: rgb(colour), glow: 1, exempt: 1 });
      flying.set(entity, {
        velocity: [Math.cos(angle) * out, up, Math.sin(angle) * out].map((part) => part * speed),
        left: life,
        life,
      });
    }
  };
}
