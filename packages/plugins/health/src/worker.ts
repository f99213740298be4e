import { type Entity, GableError, check } from '@gable/core';
import { defineWorker } from '@gable/physics-worker';
import type character from '@gable/plugin-character';
import contract, { Health, type HealthOrder, type HealthState, type Healths } from './contract.ts';
import { fallWatcher } from './falls.ts';
import { Fates } from './fates.ts';
import { Ledger, ticksIn } from './ledger.ts';
import { placeOf, stunDead } from './places.ts';
import { followServer } from './replica.ts';
import { checkRules } from './rules.ts';
import { timerRunner } from './timers.ts';
import { keepWounds } from './wounds.ts';

export default defineWorker(contract, (ctx) => {
  if (ctx.side === 'replica') return followServer(ctx);
  const health = ctx.store(Health);
  const ledger = new Ledger(ctx);
  const fates = new Fates(ctx, ledger);
  const restoreWounds = ctx.side === 'authority' ? keepWounds(ctx, ledger) : undefined;

  /** Gives a player's entity its health, if it is still without. Returns the entity. */
  function enrolled(entity: Entity): Entity {
    const lacks = ctx.options.players && !ledger.has(entity) && ctx.entities.exists(entity);
    if (!lacks || !ledger.isPlayer(entity)) return entity;
    ledger.add(entity, null, placeOf(ctx, entity));
    restoreWounds?.(entity);
    return entity;
  }

  function having(entity: Entity): Entity {
    ledger.require(enrolled(entity));
    return entity;
  }

  ctx.provide((user): Healths => ({
    ...fates.listeningFor(user),
    attach: (entity, rules) => ledger.add(entity, rules === undefined ? null : checkRules(rules), placeOf(ctx, entity)),
    detach: (entity) => ledger.remove(entity),
    retune: (entity, rules) => ledger.retune(having(entity), checkRules(rules)),
    stateOf: (entity) => ledger.stateOf(entity),
    isAlive: ledger.isAlive,
    damage: (entity, amount, options) => fates.damage(enrolled(entity), amount, options),
    heal: (entity, amount, cause) => fates.heal(entity, amount, cause),
    kill: (entity, cause) => fates.kill(enrolled(entity), cause),
    protect: (entity, seconds) =>
      ledger.setTimer(having(entity), 'grace', ticksIn(check.number('seconds', seconds, 0))),
    respawn: (entity, at) => fates.respawn(having(entity), at),
  }));

  function followOptions(): void {
    for (const entity of health.all()) ledger.followRules(entity);
  }
  followOptions();
  ctx.onOptions(followOptions);

  ctx.when<typeof character>('character', ({ service }) => service.onAppeared(({ entity }) => enrolled(entity)));
  ctx.system('commands', () => {
    for (const { entity } of ctx.players.all) if (entity !== undefined) enrolled(entity);
  });

  const dead = new Set<Entity>();
  const changed = ctx.changes(Health);
  ctx.system('simulate', () => {
    const { removed, written } = changed.take();
    for (const { entity } of removed) dead.delete(entity);
    for (const index of written) {
      if (health.points[index]! > 0) dead.delete(ctx.entities.idOf(index));
      else dead.add(ctx.entities.idOf(index));
    }
    for (const entity of dead) stunDead(ctx, entity);
  });

  const watchFalls = fallWatcher(ctx, ledger, fates);
  const runTimers = timerRunner(ctx, ledger, fates);
  ctx.system('queries', () => {
    watchFalls();
    runTimers();
  });

  function obey(order: HealthOrder): HealthState {
    check.record('The order', order);
    const { sender } = ctx.players;
    const entity = order.entity ?? sender.entity;
    if (entity === undefined) throw new GableError('There is no player. Name an entity.');
    const hurt = check.number('hurt', order.hurt ?? 0, 0, 1e9);
    const heal = check.number('heal', order.heal ?? 0, 0, 1e9);
    // A server lets only its hosts send an order.
    const isHost = sender.host || ctx.side === 'authority';
    if (hurt + heal > 0 && !isHost) throw new GableError('Only the host may hurt or heal by an order.');
    having(check.integer('entity', entity, 1, Number.MAX_SAFE_INTEGER));
    const { max } = ledger.stateOf(entity)!;
    fates.damage(entity, hurt, { steady: true });
    fates.heal(entity, heal);
    return ledger.stateOf(entity) ?? { points: 0, max, dead: true, grace: 0 };
  }
  ctx.ports.order.answer(obey);
  ctx.ports.ask.answer((entity) => obey({ entity: entity ?? undefined }));
});
