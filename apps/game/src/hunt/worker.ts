import type { PlayerId } from '@gable/core';
import { type WorkerContext, defineWorker } from '@gable/physics-worker';
import builder from '@gable/plugin-builder';
import character, { type CharacterState } from '@gable/plugin-character';
import { FRESH, type Progress, Stopwatch, keeperIn, planksFor, starsIn } from '../stars/contract.ts';
import { CATCH, HAND_OVER, NOTE_EVERY, NO_PLANKS, SETTLE, gapTo, standsOnLand } from '../stars/rules.ts';
import contract, { type Find, Planks } from './contract.ts';

type Context = WorkerContext<typeof contract>;

function planksOf(ctx: Context, player: PlayerId) {
  const platforms = ctx.use(builder).service.platforms();
  return platforms.filter((platform) => ctx.players.ownerOf(platform) === player);
}

const takeBackPlanks = (ctx: Context, player: PlayerId) => planksOf(ctx, player).forEach(ctx.entities.destroy);

/** This runs in a player's own worker too, so that they never step onto a plank which the server has taken back. */
function returnPlanks(ctx: Context): void {
  const characters = ctx.use(character).service;
  const limits = ctx.store(Planks);
  ctx.system('move', () => {
    for (const { id, entity, waiting } of ctx.side === 'replica' ? [ctx.players.me] : ctx.players.all) {
      if (entity === undefined || waiting || !limits.has(entity)) continue;
      const before = limits.get(entity)!.settled;
      const settled = standsOnLand(ctx, characters.stateOf(entity)) ? Math.min(before + 1, SETTLE) : 0;
      if (settled !== before) limits.set(entity, { settled });
      if (settled === SETTLE) takeBackPlanks(ctx, id);
    }
  });
}

/** This runs in a player's own worker too, so that a plank which the server would refuse is never predicted. */
function limitPlanks(ctx: Context): void {
  const limits = ctx.store(Planks);
  ctx.use(builder).service.limit((entity) => {
    const most = limits.get(entity)?.most ?? Infinity;
    return planksOf(ctx, ctx.players.ownerOf(entity)).length < most ? null : NO_PLANKS;
  });
  if (ctx.side === 'authority') return;
  ctx.system('publish', () => {
    const laid = planksOf(ctx, ctx.players.me.id).length;
    if (laid !== ctx.ports.laid.value) ctx.ports.laid.set(laid);
  });
}

/** The hunt itself, which only the server runs when there is one. */
function runHunt(ctx: Context): void {
  const { ports } = ctx;
  const characters = ctx.use(character).service;
  const limits = ctx.store(Planks);
  const stopwatches = ctx.store(Stopwatch);
  const saved = ctx.saved({ version: 1, initial: FRESH });
  let [stopwatch] = stopwatches.all();
  let ticks = stopwatch === undefined ? saved.value.ticks : stopwatches.get(stopwatch)!.ticks;
  let markers = ctx.markers;
  let stars = starsIn(markers);

  const ruled = () => stars.length > 0 && !saved.value.done;

  function change(values: Partial<Progress>): void {
    saved.set({ ...saved.value, ticks, ...values });
    ports.progress.set(saved.value);
  }

  function collect(finder: Pick<Find, 'by' | 'player'>, state: CharacterState): void {
    const missing = stars.filter(({ name }) => !saved.value.found.includes(name));
    const caught = missing.find(({ position }) => gapTo(position, state) < CATCH);
    if (caught) {
      change({ found: [...saved.value.found, caught.name] });
      ports.found.emit({ ...caught, ...finder });
      ports.shared.emit({ ...caught, ...finder });
    } else if (missing.length === 0 && gapTo(keeperIn(markers) ?? state.feet, state) < HAND_OVER) {
      change({ done: true });
      ports.finished.emit();
    }
  }

  function countTick(): void {
    ticks++;
    if (ticks % NOTE_EVERY === 0) change({});
    if (stopwatch === undefined || !stopwatches.has(stopwatch)) stopwatch = ctx.entities.create();
    stopwatches.add(stopwatch, { ticks });
  }

  function playAgainIfAgreed(present: readonly PlayerId[]): void {
    const willing = ports.willing.value;
    if (willing.length === 0 || !present.every((player) => willing.includes(player))) return;
    ctx.use(builder).service.platforms().forEach(ctx.entities.destroy);
    ports.willing.set([]);
    ticks = 0;
    change(FRESH);
  }

  ports.progress.set({ ...saved.value, ticks });
  ports.note.answer(() => {
    if (ruled() && ticks !== saved.value.ticks) change({});
  });
  ports.again.on(() => {
    if (saved.value.done) ports.willing.set([...new Set([...ports.willing.value, ctx.players.sender.id])]);
  });
  ctx.players.onLeave(({ id }) => {
    if (ruled()) takeBackPlanks(ctx, id);
    ports.willing.set(ports.willing.value.filter((player) => player !== id));
  });

  ctx.system('move', () => {
    if (markers !== ctx.markers) {
      markers = ctx.markers;
      stars = starsIn(markers);
    }
    const hunters = ctx.players.all.flatMap(({ id }) => {
      const by = characters.characterOf(id);
      return by === undefined ? [] : [{ by, player: id }];
    });
    playAgainIfAgreed(hunters.map(({ player }) => player));

    const isHunting = ruled() && ports.playing.value && hunters.length > 0;
    if (isHunting) countTick();
    for (const hunter of hunters) {
      if (!isHunting || !ruled()) break;
      collect(hunter, characters.stateOf(hunter.by));
    }

    const most = ruled() ? planksFor(saved.value) : undefined;
    for (const { by } of hunters) {
      if (limits.get(by)?.most === most) continue;
      if (most === undefined) limits.remove(by);
      else limits.add(by, { most });
    }
  });
}

export default defineWorker(contract, (ctx) => {
  limitPlanks(ctx);
  returnPlanks(ctx);
  if (ctx.side !== 'replica') runHunt(ctx);
});
