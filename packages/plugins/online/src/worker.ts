import { Focus, HOST, type PlayerId, hashText, rgb } from '@gable/core';
import { type WorkerContext, defineWorker } from '@gable/physics-worker';
import type character from '@gable/plugin-character';
import { Outfit } from '@gable/plugin-character';
import contract, { Avatar } from './contract.ts';

type Context = WorkerContext<typeof contract>;

/** A world remembers the colours of this many players. */
const MOST_REMEMBERED = 256;

/** A page has only its own player's Focus, so it could not otherwise tell who the others are. */
function markAvatars(ctx: Context): void {
  const avatars = ctx.store(Avatar);
  const focus = ctx.store(Focus);
  const changes = ctx.changes(Focus);

  function catchUp(): void {
    const { removed, written } = changes.take();
    for (const { entity } of removed) {
      if (avatars.has(entity)) avatars.remove(entity);
    }
    for (const index of written) {
      const entity = ctx.entities.idOf(index);
      avatars.add(entity, { player: ctx.players.ownerOf(entity), height: focus.height[index]! });
    }
  }

  catchUp();
  ctx.system('move', catchUp);
  ctx.when<typeof character>('character', ({ service }) => service.onAppeared(catchUp));
}

/** Gives each player the colour that they had before, or else one that is used less. Returns what looks one up. */
function shareColours(ctx: Context): (player: PlayerId) => number {
  const chosen = new Map<PlayerId, number>([[HOST, 0]]);
  const worn = ctx.saved<[PlayerId, number][]>({ version: 1, initial: [], keep: 'game' });
  const publish = () => ctx.ports.colours.set(Object.fromEntries(chosen));

  function remember(player: PlayerId, number: number): void {
    const others = worn.value.filter(([id]) => id !== player).slice(1 - MOST_REMEMBERED);
    worn.set([...others, [player, number]]);
  }

  function numberOf(player: PlayerId): number {
    const known = chosen.get(player);
    if (known !== undefined) return known;
    const count = ctx.options.colours.length;
    const taken = [...chosen.values()];
    const usesOf = (number: number) => taken.filter((other) => other === number).length;
    const before = new Map(worn.value).get(player);
    const first = before ?? hashText(player) >>> 0;
    const numbers = Array.from({ length: count }, (_, step) => (first + step) % count);
    const least = numbers.reduce((best, number) => (usesOf(number) < usesOf(best) ? number : best));
    chosen.set(player, least);
    if (least !== before) remember(player, least);
    publish();
    return least;
  }

  publish();
  for (const { id } of ctx.players.all) numberOf(id);
  ctx.players.onJoin(({ id }) => numberOf(id));
  ctx.players.onLeave(({ id }) => {
    if (id !== HOST) chosen.delete(id);
  });
  return numberOf;
}

function dressCharacters(ctx: Context, numberOf: (player: PlayerId) => number): void {
  ctx.when<typeof character>('character', ({ service, options }) =>
    service.onAppeared(({ entity, player }) => {
      const { colours, models } = ctx.options;
      const outfits = ctx.store(Outfit);
      const worn = outfits.get(entity);
      const isGamesOwn = worn !== undefined && !colours.map(rgb).includes(worn.colour);
      // An outfit with no model would turn the game's own model into a figure.
      if (isGamesOwn || (options.model !== null && models.length === 0)) return;
      const number = numberOf(player);
      const colour = rgb(colours[number % colours.length]!);
      outfits.add(entity, { colour, model: models[number % models.length] ?? '' });
    }),
  );
}

export default defineWorker(contract, (ctx) => {
  markAvatars(ctx);
  if (ctx.side !== 'alone') dressCharacters(ctx, shareColours(ctx));
});
