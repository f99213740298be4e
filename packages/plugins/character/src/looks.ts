import { Appearance, Body, type Entity, Focus, type MainContext, Pose, clamp } from '@gable/core';
import type modelsContract from '@gable/plugin-models';
import type { Models } from '@gable/plugin-models';
import type contract from './contract.ts';
import { Character } from './contract.ts';
import { figureLook } from './figure.ts';
import type { Look, Stance } from './stance.ts';

type Context = MainContext<typeof contract>;

/** The pace at which the walking clip plays at its own speed. */
const CLIP_PACE = 6.5;

function modelLook(ctx: Context, models: Models, source: string): Look {
  const { options } = ctx;
  const [poses, shown] = [ctx.store(Pose), models.store];
  const entity = ctx.entities.create();
  poses.add(entity);
  shown.add(entity, { source, fade: 0.14 });
  let airborne = 0;
  return {
    remove: () => ctx.entities.destroy(entity),
    show({ x, feet, z, heading, size, pace, grounded, rising, isPlayer }, dt) {
      const index = ctx.entities.indexOf(entity);
      const [to, model] = [poses.write(index), shown.write(index)];
      to.x[index] = x;
      to.y[index] = feet;
      to.z[index] = z;
      to.qy[index] = Math.sin(heading / 2);
      to.qw[index] = Math.cos(heading / 2);
      // Walking down a step is no fall.
      airborne = grounded ? 0 : airborne + (rising ? 1 : dt);
      const flying = airborne > 0.15;
      const walking = !flying && pace > 0.3;
      model.clip[index] = flying
        ? rising
          ? options.jumpClip
          : options.fallClip
        : walking
          ? options.walkClip
          : options.idleClip;
      model.speed[index] = walking ? clamp(pace / CLIP_PACE, 0.4, 2) : 1;
      model.scale[index] = size;
      model.exempt[index] = +isPlayer;
      model.shadowOnly[index] = +(isPlayer && ctx.view.firstPerson === true);
    },
  };
}

/** Draws each character that has no look of its own. It is all picture: the worker knows nothing of it. */
export function drawCharacters(ctx: Context): void {
  const [characters, poses, bodies] = [ctx.store(Character), ctx.store(Pose), ctx.store(Body)];
  const [appearances, focus] = [ctx.store(Appearance), ctx.store(Focus)];
  const drawable = ctx.select(characters, poses, bodies);
  const drawn = new Map<Entity, { look: Look; stance: Stance; source: string | null }>();

  function settle(stance: Stance, index: number, dt: number): void {
    const { shape } = bodies.spec[index]!;
    const height = shape.type === 'cylinder' ? shape.height : 1.8;
    const [vx, vz] = [characters.vx[index]!, characters.vz[index]!];
    const ease = 1 - Math.exp(-dt * 18);
    const toTurn = Math.atan2(vx, vz) - stance.heading;
    stance.x = poses.x[index]!;
    stance.z = poses.z[index]!;
    stance.size = height / 1.8;
    stance.pace = Math.sqrt(vx * vx + vz * vz) / stance.size;
    stance.grounded = characters.grounded[index] === 1;
    stance.rising = characters.vy[index]! > 0;
    if (stance.pace > 0.3) stance.heading += Math.atan2(Math.sin(toTurn), Math.cos(toTurn)) * ease;
    // A step is taken in one tick, and shown over several.
    const feet = poses.y[index]! - height / 2;
    const lag = stance.feet - feet;
    stance.feet = feet + (stance.grounded && Math.abs(lag) <= 1.1 * stance.size ? lag * (1 - ease) : 0);
  }

  ctx.system('update', ({ dt }) => {
    const models = ctx.find<typeof modelsContract>('models')?.service;
    const source = models ? ctx.options.model : null;
    const wanted = (entity: Entity) =>
      ctx.options.figure &&
      characters.has(entity) &&
      bodies.has(entity) &&
      !appearances.has(entity) &&
      !models?.store.has(entity);
    drawn.forEach(
      (one, entity) => (!wanted(entity) || one.source !== source) && drawn.delete(entity) && one.look.remove(),
    );
    for (const index of drawable) {
      const entity = ctx.entities.idOf(index);
      if (!wanted(entity)) continue;
      let one = drawn.get(entity);
      if (!one) {
        const stance = {
          x: 0,
          feet: NaN,
          z: 0,
          heading: ctx.view.yaw,
          size: 1,
          pace: 0,
          grounded: true,
          rising: false,
          isPlayer: false,
        };
        drawn.set(
          entity,
          (one = { look: source === null ? figureLook(ctx) : modelLook(ctx, models!, source), stance, source }),
        );
      }
      settle(one.stance, index, dt);
      one.stance.isPlayer = focus.has(entity);
      one.look.show(one.stance, dt);
    }
  });
}
