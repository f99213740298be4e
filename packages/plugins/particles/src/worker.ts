import { type Entity, TICK_RATE, Transform } from '@gable/core';
import { defineWorker } from '@gable/physics-worker';
import { withBlockName } from './blocks.ts';
import contract, { Emitter, EmitterTimer, type Particles } from './contract.ts';
import { type Effect, checkEffect, checkEffects } from './effect.ts';
import { Places, checkSeconds } from './places.ts';
import { surveyGround } from './survey.ts';

/** The most bursts in one reply to the page. The rest are left out, so that a flood of them cannot fill the port. */
const MOST_BURSTS = 2000;

export default defineWorker(contract, (ctx) => {
  const emitters = ctx.store(Emitter);
  const timers = ctx.store(EmitterTimer);
  const places = new Places(ctx, ctx.store(Transform));
  const named = (effect: Effect) => withBlockName(ctx.grid.palette.blocks, effect);
  let bursts = 0;

  function detach(entity: Entity): void {
    emitters.remove(entity);
    timers.remove(entity);
  }

  ctx.provide((): Particles => ({
    burst(at, effect) {
      const burst = { at: places.check(at), effect: named(checkEffect(effect)), tick: ctx.tick };
      bursts++;
      if (bursts <= MOST_BURSTS) ctx.ports.burst.emit(burst);
    },
    attach(entity, given, duration) {
      const effects = checkEffects(given).map(named);
      const seconds = checkSeconds(duration);
      // The same again is no change, so a rule may attach in every tick.
      const isNew = JSON.stringify(emitters.get(entity)?.effects) !== JSON.stringify(effects);
      if (isNew) emitters.add(entity, { effects });
      if (seconds === undefined) timers.remove(entity);
      else timers.add(entity, { ticks: Math.round(seconds * TICK_RATE) });
    },
    detach,
  }));

  function countDown(): void {
    for (const entity of timers.all()) {
      const { ticks } = timers.get(entity)!;
      if (ticks > 0) timers.set(entity, { ticks: ticks - 1 });
      else detach(entity);
    }
  }
  if (ctx.side !== 'replica') ctx.system('commands', countDown);
  ctx.system('publish', () => {
    bursts = 0;
  });
  if (ctx.side !== 'authority') surveyGround(ctx);
});
