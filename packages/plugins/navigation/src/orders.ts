import { type Entity, GableError, Transform, type Vec3, check } from '@gable/core';
import { Character } from '@gable/plugin-character';
import { Journey } from './contract.ts';
import type { Navigation, TravelOptions } from './service.ts';
import { Order, Progress, Route } from './state.ts';
import { unpack, vectorOf } from './waypoints.ts';
import type { Context, World } from './world.ts';

export type Orders = Omit<Navigation, 'onOutcome' | 'addDoor'>;

const SHARED = ['pace', 'maxDrop', 'limit'];

/** The calls that give and take orders. They check all that they are given before they change anything. */
export function ordersOf(ctx: Context, { characters }: World): Orders {
  const journeys = ctx.store(Journey);
  const orders = ctx.store(Order);
  const routes = ctx.store(Route);
  const progresses = ctx.store(Progress);

  function checkShared(options: TravelOptions, own: readonly string[]) {
    check.keys('options', check.record('options', options), [...SHARED, ...own]);
    return {
      pace: check.number('pace', options.pace ?? 1, 0.05, 1),
      maxDrop: check.number('maxDrop', options.maxDrop ?? ctx.options.maxDrop, 0, 64),
      limit: check.integer('limit', options.limit ?? ctx.options.limit, 16, 200_000),
    };
  }

  function checkTarget(name: string, target: Entity, entity: Entity): Entity {
    if (target === entity) throw new GableError(`${name} must be another entity than the character itself.`);
    if (ctx.store(Transform).has(target)) return target;
    return check.refuse(name, 'the id of an entity that has a Transform', target);
  }

  const checkPlace = (name: string, place: Vec3): Vec3 => [...check.vector(name, place)];

  function give(entity: Entity, order: Order): void {
    characters.tuningOf(entity);
    const before = orders.get(entity);
    const names = Object.keys(order) as (keyof Order)[];
    const isSame = before && names.every((name) => String(before[name]) === String(order[name]));
    const isOver = order.kind === 'go' && journeys.get(entity)?.status === 'arrived';
    if (isSame && !isOver) return;
    orders.add(entity, order);
    journeys.add(entity);
    routes.add(entity);
    progresses.add(entity);
    characters.steer(entity, 0, 0);
  }

  return {
    goTo(entity, place, options = {}) {
      const shared = checkShared(options, ['within', 'approach']);
      const range = check.number('within', options.within ?? 0, 0, 32);
      const approach = check.boolean('approach', options.approach ?? false);
      give(entity, { kind: 'go', target: checkPlace('place', place), range, approach, ...shared });
    },

    follow(entity, target, options = {}) {
      const shared = checkShared(options, ['within', 'approach']);
      const range = check.number('within', options.within ?? 1.5, 0, 32);
      const approach = check.boolean('approach', options.approach ?? true);
      give(entity, { kind: 'follow', target: checkTarget('target', target, entity), range, approach, ...shared });
    },

    flee(entity, threat, options = {}) {
      const shared = checkShared(options, ['distance']);
      const range = check.number('distance', options.distance ?? 12, 0, 10_000);
      const target = typeof threat === 'number' ? checkTarget('threat', threat, entity) : checkPlace('threat', threat);
      give(entity, { kind: 'flee', target, range, approach: true, ...shared });
    },

    stop(entity) {
      if (!orders.has(entity)) return;
      for (const store of [journeys, orders, routes, progresses]) store.remove(entity);
      if (!ctx.store(Character).has(entity)) return;
      characters.steer(entity, 0, 0);
      characters.jump(entity, false);
    },

    statusOf: (entity) => journeys.get(entity)?.status,

    routeOf(entity) {
      const waypoints = unpack(routes.get(entity)?.now?.points ?? []);
      return waypoints.slice(progresses.get(entity)?.next).map(vectorOf);
    },
  };
}
