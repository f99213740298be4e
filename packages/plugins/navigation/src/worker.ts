import { Body, type Entity, GableError, Hooks, Registry, check, regionOf } from '@gable/core';
import { defineWorker } from '@gable/physics-worker';
import { Character } from '@gable/plugin-character';
import { areaOf, meet } from './area.ts';
import contract, { Journey, Npc } from './contract.ts';
import { linesOf } from './lines.ts';
import { ordersOf } from './orders.ts';
import { Planner } from './search/planner.ts';
import type { Search } from './search/search.ts';
import type { DoorKind, Navigation, Report } from './service.ts';
import { type Area, Order, Progress, Route } from './state.ts';
import { takeTurns } from './travel/turns.ts';
import { World } from './world.ts';

const EVERYWHERE: Area = [-Infinity, -Infinity, Infinity, Infinity];
/** Ticks for which the debug view goes on showing the last searches. */
const LINGER = 60;

export default defineWorker(contract, (ctx) => {
  const doors = new Registry<DoorKind>();
  const listeners = new Hooks<[Report]>('onOutcome');
  const world = new World(ctx, doors);
  const planner = new Planner(ctx, world);
  const orders = ordersOf(ctx, world);
  const { characters } = world;
  const withOrders = ctx.select(Journey, Order, Route, Progress, Character, Body);
  /** Oldest first, because a query's own order differs after a load. */
  const travellers = (): Entity[] => Array.from(withOrders, ctx.entities.idOf).sort((a, b) => a - b);

  ctx.provide((user): Navigation => ({
    ...orders,
    onOutcome: (listener) => listeners.add(user, listener),
    addDoor(door) {
      const block = check.text('block', check.record('door', door).block);
      if (typeof door.open !== 'function') check.refuse('open', 'a function', door.open);
      const open = user.guard('open', (...args: Parameters<DoorKind['open']>) => door.open(...args));
      const mayOpen = user.guard('mayOpen', (entity: Entity) => door.mayOpen?.(entity) ?? true);
      return doors.add(user, { block, open, ...(door.mayOpen && { mayOpen: (entity) => Boolean(mayOpen(entity)) }) });
    },
  }));

  function noteChange(area: Area): void {
    planner.spoil(area);
    const routes = ctx.store(Route);
    const progresses = ctx.store(Progress);
    for (const index of withOrders) {
      const finding = routes.offer[index] ?? routes.now[index];
      if (finding && meet(finding.area, area)) progresses.write(index).stale[index] = 1;
    }
  }
  ctx.voxels.onEdit(({ boxes }) => {
    for (const area of boxes.map(regionOf).map(areaOf)) {
      world.forget(area);
      noteChange(area);
    }
  });
  ctx.voxels.onRedefine(() => {
    world.forgetAll();
    noteChange(EVERYWHERE);
  });

  // It hears of no edits while it is off.
  const wasOff = ctx.saved({ version: 1, initial: false, keep: 'game' });

  let shown: { searches: Search[]; until: number } = { searches: [], until: 0 };
  ctx.system('simulate', (tick) => {
    if (wasOff.value) {
      wasOff.set(false);
      noteChange(EVERYWHERE);
    }
    const all = travellers();
    if (all.length > 0) planner.release(world.update());
    const { reports, openings } = takeTurns(ctx, world, doors, all);
    planner.run(all);
    const searches = ctx.options.show ? [...planner.searches.values(), ...planner.ended] : [];
    if (searches.length > 0 || tick > shown.until) shown = { searches, until: tick + LINGER };

    for (const open of openings.values()) open();
    for (const report of reports) {
      // An earlier listener may have destroyed this character, or given it a new order.
      if (orders.statusOf(report.entity) !== report.outcome) continue;
      ctx.ports.outcome.emit(report);
      listeners.call(report);
    }
  });

  let sentAt: number | undefined;
  ctx.system('publish', () => {
    const wanted = ctx.options.show ? ctx.tick : undefined;
    if (wanted === sentAt) return;
    sentAt = wanted;
    ctx.ports.lines.set(ctx.options.show ? linesOf(ctx, world, travellers(), shown.searches) : {});
  });

  // With nobody to steer them, they would walk on in a straight line. This also runs when the half is set up afresh, so
  // of a character it may change only what the next tick sets again.
  ctx.onDispose(() => {
    if (travellers().length > 0) wasOff.set(true);
    for (const entity of travellers().filter((one) => orders.routeOf(one).length > 0)) {
      characters.steer(entity, 0, 0);
      // A swimmer goes on treading water.
      if (!characters.stateOf(entity).swimming) characters.jump(entity, false);
    }
  });

  /** A server lets only its hosts send through these ports. */
  const isFromHost = () => ctx.players.sender.host || ctx.side === 'authority';
  ctx.ports.npc.answer((given) => {
    if (!isFromHost()) throw new GableError('Only the host can add a character.');
    const feet = check.vector('feet', given);
    const entity = ctx.entities.create();
    ctx.store(Npc).add(entity);
    characters.attach(entity, feet);
    return entity;
  });
  ctx.ports.goTo.answer((message) => {
    const entity = check.integer('entity', check.record('the message', message).entity);
    characters.tuningOf(entity);
    if (!isFromHost() && ctx.players.ownerOf(entity) !== ctx.players.sender.id) {
      throw new GableError('A guest can send only their own characters.');
    }
    orders.goTo(entity, message.place);
  });
  ctx.ports.npcs.answer(() => {
    const ids = ctx.store(Npc).all().filter(ctx.store(Character).has);
    return ids.map((id) => ({ id, feet: characters.stateOf(id).feet, status: orders.statusOf(id) ?? null }));
  });
});
