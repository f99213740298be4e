import { Appearance, Body, type Entity, Focus, type MainContext, Pose, clamp, rgb, writeYawPitch } from '@gable/core';
import type modelsContract from '@gable/plugin-models';
import type { Models } from '@gable/plugin-models';
import type contract from './contract.ts';
import { Character, Outfit } from './contract.ts';
import { blocksView, figureLook, markPlayer } from './figure.ts';
import { EASING, headingOf, turnedTowards } from './heading.ts';
import type { Look, Stance } from './stance.ts';

type Context = MainContext<typeof contract>;

interface Drawn {
  readonly look: Look;
  readonly stance: Stance;
  /** The model that it is drawn as, or `null` for the figure. */
  readonly source: string | null;
}

/** The pace at which the walking clip plays at its own speed. */
const CLIP_PACE = 6.5;

/** The height of a character whose stance has a size of 1. */
const FIGURE_HEIGHT = 1.8;

/** Gives a model what the option `holds` names. Returns the new entities. */
function hold(ctx: Context, models: Models, holder: Entity): Entity[] {
  return Object.entries(ctx.options.holds).map(([bone, source]) => {
    const entity = ctx.entities.create();
    models.store.add(entity, { source });
    models.attachments.add(entity, { to: holder, bone });
    return entity;
  });
}

function modelLook(ctx: Context, models: Models, character: Entity, source: string): Look {
  const { options } = ctx;
  const poses = ctx.store(Pose);
  const shown = models.store;
  const entity = ctx.entities.create();
  poses.add(entity);
  shown.add(entity, { source, fade: 0.14 });
  models.drawAs(character, entity);
  let { holds } = options;
  let held = hold(ctx, models, entity);
  let airborne = 0;
  return {
    remove: () => [entity, ...held].forEach(ctx.entities.destroy),
    show(stance, dt) {
      if (holds !== options.holds) {
        held.forEach(ctx.entities.destroy);
        holds = options.holds;
        held = hold(ctx, models, entity);
      }
      const { x, feet, z, heading, size, pace, grounded, rising, isPlayer } = stance;
      const index = ctx.entities.indexOf(entity);
      const to = poses.write(index);
      const model = shown.write(index);
      to.x[index] = x;
      to.y[index] = feet;
      to.z[index] = z;
      writeYawPitch(to, index, heading);
      // A jump shows at once, but a fall only after a moment, because walking down a step is no fall.
      if (grounded) airborne = 0;
      else airborne += rising ? 1 : dt;
      const flying = airborne > 0.15;
      const walking = !flying && pace > 0.3;
      if (flying) model.clip[index] = rising ? options.jumpClip : options.fallClip;
      else model.clip[index] = walking ? options.walkClip : options.idleClip;
      model.speed[index] = walking ? clamp(pace / CLIP_PACE, 0.4, 2) : 1;
      // A model without a clip for crouching is squashed, so that it does not stick through a low roof.
      to.sy[index] = options.crouchClip === '' ? stance.stature : 1;
      if (options.crouchClip !== '' && stance.crouching) {
        model.clip[index] = options.crouchClip;
        if (!walking) model.speed[index] = 0;
      }
      model.scale[index] = size * (FIGURE_HEIGHT / options.modelHeight);
      model.exempt[index] = isPlayer ? 1 : 0;
      model.shadowOnly[index] = blocksView(stance, ctx.view) ? 1 : 0;
      markPlayer(ctx, entity, isPlayer);
    },
  };
}

/** Draws each character that has no look of its own. It is all picture: the worker knows nothing of it. */
export function drawCharacters(ctx: Context): void {
  const characters = ctx.store(Character);
  const poses = ctx.store(Pose);
  const bodies = ctx.store(Body);
  const appearances = ctx.store(Appearance);
  const focus = ctx.store(Focus);
  const outfits = ctx.store(Outfit);
  const drawable = ctx.select(characters, poses, bodies);
  const drawn = new Map<Entity, Drawn>();

  function settle(stance: Stance, index: number, dt: number): void {
    const { shape } = bodies.spec[index]!;
    const height = shape.type === 'cylinder' ? shape.height : 1.8;
    // A player who walks into a wall is seen to try. Anyone else stands still when held up, or a crowd would run on the spot.
    const vx = stance.isPlayer ? characters.vx[index]! : characters.paceX[index]!;
    const vz = stance.isPlayer ? characters.vz[index]! : characters.paceZ[index]!;
    const ease = 1 - Math.exp(-dt * EASING);
    const stature = clamp(characters.stature[index]!, 0.1, 1);
    stance.x = poses.x[index]!;
    stance.z = poses.z[index]!;
    stance.size = height / stature / FIGURE_HEIGHT;
    stance.crouching = stature < 1;
    const toBend = stature - stance.stature;
    stance.stature = Math.abs(toBend) < 1e-3 ? stature : stance.stature + toBend * ease;
    const climbing = characters.climbing[index] === 1;
    const speed = Math.sqrt(vx * vx + vz * vz) / stance.size;
    stance.pace = climbing ? Math.abs(characters.vy[index]!) / stance.size : speed;
    // Whoever swims or climbs moves their limbs as in a walk, and is not falling.
    stance.grounded = characters.grounded[index] === 1 || characters.swimming[index] === 1 || climbing;
    stance.rising = characters.vy[index]! > 0;
    stance.heading = turnedTowards(stance.heading, headingOf(characters, index), dt);
    // A step is taken in one tick, and shown over several.
    const feet = poses.y[index]! - height / 2;
    const lag = stance.feet - feet;
    stance.feet = feet + (stance.grounded && Math.abs(lag) <= 1.1 * stance.size ? lag * (1 - ease) : 0);
  }

  ctx.system('update', ({ dt }) => {
    const models = ctx.find<typeof modelsContract>('models')?.service;
    const sourceOf = (entity: Entity) => {
      if (!models) return null;
      return outfits.has(entity) ? outfits.model[ctx.entities.indexOf(entity)] || null : ctx.options.model;
    };
    const wanted = (entity: Entity) =>
      ctx.options.figure &&
      characters.has(entity) &&
      bodies.has(entity) &&
      !appearances.has(entity) &&
      !models?.store.has(entity);
    for (const [entity, one] of drawn) {
      if (wanted(entity) && one.source === sourceOf(entity)) continue;
      drawn.delete(entity);
      one.look.remove();
    }
    for (const index of drawable) {
      const entity = ctx.entities.idOf(index);
      if (!wanted(entity)) continue;
      let one = drawn.get(entity);
      if (!one) {
        const source = sourceOf(entity);
        const look = source === null ? figureLook(ctx) : modelLook(ctx, models!, entity, source);
        one = { look, stance: firstStance(headingOf(characters, index)), source };
        drawn.set(entity, one);
      }
      one.stance.isPlayer = focus.has(entity);
      settle(one.stance, index, dt);
      const usual = one.stance.isPlayer ? rgb(ctx.options.colour) : Outfit.defaults.colour;
      one.stance.tunic = outfits.has(entity) ? outfits.colour[index]! : usual;
      one.look.show(one.stance, dt);
    }
  });
}

/** `feet` has no height yet, so the first frame does not ease from anywhere. */
function firstStance(heading: number): Stance {
  return {
    x: 0,
    feet: NaN,
    z: 0,
    heading,
    size: 1,
    pace: 0,
    stature: 1,
    crouching: false,
    grounded: true,
    rising: false,
    isPlayer: false,
    tunic: 0,
  };
}
