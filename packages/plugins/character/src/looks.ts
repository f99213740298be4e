import {
  Appearance,
  Body,
  type Entity,
  Focus,
  type MainContext,
  Pose,
  type StoreReader,
  clamp,
  rgb,
  writeYawPitch,
} from '@gable/core';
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

/** Cells. The feet stop easing once this little is left, so that the picture comes to rest. */
const STEPPED = 1e-6;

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
  return {
    remove: () => [entity, ...held].forEach(ctx.entities.destroy),
    show(stance) {
      if (holds !== options.holds) {
        held.forEach(ctx.entities.destroy);
        holds = options.holds;
        held = hold(ctx, models, entity);
      }
      const { x, feet, z, heading, size, pace, flying, rising, isPlayer } = stance;
      const index = ctx.entities.indexOf(entity);
      const to = poses.write(index);
      const model = shown.write(index);
      to.x[index] = x;
      to.y[index] = feet;
      to.z[index] = z;
      writeYawPitch(to, index, heading);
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
      model.shadowOnly[index] = stance.hidden ? 1 : 0;
      markPlayer(ctx, entity, isPlayer);
    },
  };
}

/**
 * Draws each character that has no look of its own. It is all picture: the worker knows nothing of it. A character whose
 * picture has come to rest costs nothing until something that it is drawn from changes.
 */
export function drawCharacters(ctx: Context): void {
  const characters = ctx.store(Character);
  const poses = ctx.store(Pose);
  const bodies = ctx.store(Body);
  const appearances = ctx.store(Appearance);
  const focus = ctx.store(Focus);
  const outfits = ctx.store(Outfit);
  const players = ctx.select(characters, focus);
  const readers = [Character, Pose, Body, Appearance, Focus, Outfit].map((component) => ctx.changes(component));
  const drawn = new Map<Entity, Drawn>();
  /** The entities whose picture may change. A frame looks at no others. */
  const awake = new Set<Entity>();
  let models: Models | undefined;
  let modelReader: StoreReader | undefined;

  /** Moves the stance towards the character's state. Returns whether time alone will change the picture no more. */
  function settle(stance: Stance, index: number, dt: number): boolean {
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
    // A jump shows at once, but a fall only after a moment, because walking down a step is no fall.
    if (stance.grounded) stance.airborne = 0;
    else stance.airborne += stance.rising ? 1 : dt;
    stance.flying = stance.airborne > 0.15;
    const heading = headingOf(characters, index);
    stance.heading = turnedTowards(stance.heading, heading, dt);
    // A step is taken in one tick, and shown over several.
    const feet = poses.y[index]! - height / 2;
    const lag = stance.feet - feet;
    const isStep = stance.grounded && Math.abs(lag) > STEPPED && Math.abs(lag) <= 1.1 * stance.size;
    stance.feet = isStep ? feet + lag * (1 - ease) : feet;
    const isEasing = isStep || stance.heading !== heading || stance.stature !== stature;
    return !isEasing && stance.pace === 0 && (stance.grounded || stance.flying);
  }

  /** The model to draw it as, `null` for the figure, or nothing if this plugin does not draw it. */
  function sourceOf(entity: Entity): string | null | undefined {
    const isDrawable = characters.has(entity) && poses.has(entity) && bodies.has(entity);
    if (!ctx.options.figure || !isDrawable || appearances.has(entity) || models?.store.has(entity)) return undefined;
    if (!models) return null;
    return outfits.has(entity) ? outfits.model[ctx.entities.indexOf(entity)] || null : ctx.options.model;
  }

  /** Brings an entity's picture up to date. Returns whether it is at rest. */
  function draw(entity: Entity, dt: number): boolean {
    const source = sourceOf(entity);
    let one = drawn.get(entity);
    if (one && one.source !== source) {
      drawn.delete(entity);
      one.look.remove();
      one = undefined;
    }
    if (source === undefined) return true;
    const index = ctx.entities.indexOf(entity);
    if (!one) {
      const look = source === null ? figureLook(ctx) : modelLook(ctx, models!, entity, source);
      one = { look, stance: firstStance(headingOf(characters, index)), source };
      drawn.set(entity, one);
    }
    const { look, stance } = one;
    stance.isPlayer = focus.has(entity);
    const isAtRest = settle(stance, index, dt);
    const usual = stance.isPlayer ? rgb(ctx.options.colour) : Outfit.defaults.colour;
    stance.tunic = outfits.has(entity) ? outfits.colour[index]! : usual;
    stance.hidden = blocksView(stance, ctx.view);
    look.show(stance, dt);
    return isAtRest;
  }

  function wakeAll(): void {
    for (const entity of characters.all()) awake.add(entity);
  }

  function follow(reader: StoreReader): void {
    const { removed, written } = reader.take();
    for (const { entity } of removed) awake.add(entity);
    for (const index of written) {
      const entity = ctx.entities.idOf(index);
      if (characters.has(entity)) awake.add(entity);
    }
  }

  /** The plugin `models` can be switched on and off at any time. */
  function followModels(): void {
    const before = models;
    models = ctx.find<typeof modelsContract>('models')?.service;
    if (models !== before) wakeAll();
    if (!models) return;
    modelReader ??= ctx.changes(models.store);
    follow(modelReader);
  }

  /** The camera is in no store, and can come too close to a player who stands still. */
  function followView(): void {
    for (const index of players) {
      const entity = ctx.entities.idOf(index);
      const stance = drawn.get(entity)?.stance;
      if (stance && stance.hidden !== blocksView(stance, ctx.view)) awake.add(entity);
    }
  }

  ctx.onOptions(wakeAll);
  ctx.system('update', ({ dt }) => {
    readers.forEach(follow);
    followModels();
    followView();
    for (const entity of awake) {
      const isAtRest = draw(entity, dt);
      if (isAtRest) awake.delete(entity);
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
    airborne: 0,
    flying: false,
    isPlayer: false,
    hidden: false,
    tunic: 0,
  };
}
