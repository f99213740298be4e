import { Appearance, type Entity, type Marker, Pose, type Vec3, add, length, rgb, writeYawPitch } from '@gable/core';
import type lights from '@gable/plugin-lights';
import type models from '@gable/plugin-models';
import { type Ui, effect } from '@gable/ui';
import type { Context, Game } from './game.ts';
import type { Sparks } from './sparks.ts';

const STAR = 'models/star.glb';
const KEEPER = 'models/keeper.glb';
/** Cells within which the keeper turns to the player and speaks. */
const EARSHOT = 6.5;

/** A plain shape, and a model in its place where the build has them. */
function addThing(
  ctx: Context,
  [x, y, z]: Vec3,
  look: Partial<typeof Appearance.defaults>,
  model: { source: string; clip: string; lift?: number },
): Entity {
  const entity = ctx.entities.create();
  ctx.store(Pose).add(entity, { x, y, z });
  ctx.store(Appearance).add(entity, look);
  ctx.find<typeof models>('models')?.service.store.add(entity, model);
  return entity;
}

export function addStar(ctx: Context, at: Vec3): Entity {
  const look = { shape: 'ball', width: 0.6, height: 0.6, depth: 0.6, colour: rgb('#ffd23e'), glow: 1 } as const;
  const entity = addThing(ctx, at, look, { source: STAR, clip: 'spin' });
  ctx.find<typeof lights>('lights')?.service.store.add(entity, { colour: rgb('#ffd98a'), range: 4.5, strength: 1.2 });
  return entity;
}

/** In radians. */
function keeperHeading(markers: readonly Marker[]): number {
  const { yaw } = (markers.find(({ kind }) => kind === 'keeper')?.data ?? {}) as { yaw?: unknown };
  return typeof yaw === 'number' ? (yaw * Math.PI) / 180 : 0;
}

function speechOf({ progress, missing, stars }: Game): string {
  const left = missing.value.length;
  const all = stars.value.length;
  if (progress.value.done) return 'What a night! Build all you like.';
  if (left === all && all === 1)
    return 'A star fell in the night,\nand the festival is this evening!\nWill you bring it back to me?';
  if (left === all)
    return `${all} stars fell in the night,\nand the festival is this evening!\nWill you bring them back to me?`;
  if (left === 0) return 'You have them all! Come here!';
  return `${left} to go. Every third star\nearns you another plank.`;
}

/** The stars that are still out there, and the keeper. */
export function showScene(game: Game, ui: Ui, sparks: Sparks): void {
  const { ctx } = game;
  let keeper: Entity | undefined;
  let heading = 0;
  ctx.when<typeof models>('models', ({ service }) => Promise.all([STAR, KEEPER].map(service.load)));
  ctx.ports.found.on(({ position }) => sparks(position, '#ffd23e', 28, 6));

  const shown = new Map<string, Entity>();
  ctx.onDispose(
    effect(() => {
      const wanted = new Map(game.missing.value.map(({ position }) => [position.join(), position]));
      for (const [key, entity] of shown) {
        if (wanted.has(key)) continue;
        shown.delete(key);
        ctx.entities.destroy(entity);
      }
      for (const [key, position] of wanted) if (!shown.has(key)) shown.set(key, addStar(ctx, position));
    }),
  );
  ctx.onDispose(
    effect(() => {
      const feet = game.keeper.value;
      const look = { shape: 'capsule', width: 0.8, height: 1.8, depth: 0.8, colour: rgb('#4660a8') } as const;
      if (keeper !== undefined) ctx.entities.destroy(keeper);
      keeper = feet && addThing(ctx, add(feet, [0, 0.9, 0]), look, { source: KEEPER, clip: 'idle', lift: -0.9 });
      heading = keeperHeading(game.markers.value);
    }),
  );

  ctx.system('update', ({ dt }) => {
    const feet = game.keeper.value;
    const player = game.player();
    const toPlayer = feet && player && add(player, feet, -1);
    const near = toPlayer !== undefined && length(toPlayer) < EARSHOT;
    game.listening.value = near;
    if (keeper === undefined) return;
    const calling = (game.progress.value.found.length === 0 && near) || game.missing.value.length === 0;
    const store = ctx.find<typeof models>('models')?.service.store;
    const index = ctx.entities.indexOf(keeper);
    if (store?.has(keeper)) store.write(index).clip[index] = calling ? 'wave' : 'idle';
    // The designer must see the way that the marker faces.
    if (ctx.input.context === 'edit') {
      heading = keeperHeading(game.markers.value);
    } else if (near) {
      const toTurn = Math.atan2(toPlayer[0], toPlayer[2]) - heading;
      heading += Math.atan2(Math.sin(toTurn), Math.cos(toTurn)) * (1 - Math.exp(-dt * 5));
    }
    writeYawPitch(ctx.store(Pose).write(index), index, heading);
  });
  ui.label({
    text: () => speechOf(game),
    keepClear: true,
    position: () =>
      game.listening.value && ctx.input.context === 'play' ? add(game.keeper.value!, [0, 2.5, 0]) : null,
  });
}
