import type { Entity } from '@gable/core';
import { areaAround, join, meet } from '../area.ts';
import type { Gait } from '../gait.ts';
import { type Area, Order, Progress, Route, Searches } from '../state.ts';
import { pack, vectorOf } from '../waypoints.ts';
import type { Context, World } from '../world.ts';
import { type Answer, type Member, type Question, Search } from './search.ts';

/**
 * A search as it is saved. Its sweeps are not: they follow from the question and the world, so after a load they are
 * made again by taking as many steps. For that to hold, a search starts over when anything in its area changes.
 */
interface Ticket {
  readonly id: number;
  /** Characters with the same key can share it. */
  readonly key: string;
  readonly gait: Gait;
  readonly question: Question;
  steps: number;
  area: Area;
  stamp: number;
  isSpoiled: boolean;
  /** How often it has started over, and the most steps that it had taken by then. */
  readonly restarts: number;
  readonly furthest: number;
}

/** Searches take turns of this many steps, so that a long one does not hold up the rest. */
const TURN = 25;
const MOST_AT_ONCE = 8;
/** A step that is taken again is read from the graph's memory, and so counts for less. */
const REPEAT_COST = 1 / 8;
/** After this many restarts a search looks ever less far, so that edits in every tick cannot keep it from an end. */
const PATIENCE = 24;
/** Beyond this many columns, the graphs are dropped as soon as no search needs them. */
const MOST_COLUMNS = 40_000;

/** Runs the searches, for a fixed number of steps a tick. */
export class Planner {
  /** The searches that are under way, by their tickets' ids. */
  readonly searches = new Map<number, Search>();
  /** The searches that have ended in the last tick. */
  readonly ended: Search[] = [];
  readonly #ctx: Context;
  readonly #world: World;
  readonly #progress;
  readonly #orders;
  readonly #saved;
  #tickets: Ticket[];

  constructor(ctx: Context, world: World) {
    this.#ctx = ctx;
    this.#world = world;
    this.#progress = ctx.store(Progress);
    this.#orders = ctx.store(Order);
    this.#saved = ctx.store(Searches);
    const kept = this.#saved.all().flatMap((entity) => this.#saved.get(entity)!.tickets);
    this.#tickets = structuredClone(kept) as Ticket[];
  }

  /** Makes the searches that have looked at an area start over. */
  spoil(area: Area): void {
    const spoiled = this.#tickets.filter((ticket) => !ticket.isSpoiled && meet(ticket.area, area));
    for (const ticket of spoiled) ticket.isSpoiled = true;
    if (spoiled.length > 0) this.#save();
  }

  /**
   * Lets go of the sweeps that hold spots which the graphs have forgotten. If a body has only made way for an equal one,
   * their tickets still stand, and they are made again as after a load.
   */
  release(forgotten: readonly Area[]): void {
    for (const { id, area } of this.#tickets)
      if (forgotten.some((other) => meet(area, other))) this.searches.delete(id);
  }

  /** One tick's work for these characters, which are all that have an order. */
  run(travellers: readonly Entity[]): void {
    const hadAny = this.#tickets.length > 0;
    this.ended.length = 0;
    if (travellers.length === 0 && !hadAny) return;
    const waiting = travellers.filter((entity) => this.#read(entity, 'waiting') > 0);
    const setbacks = this.#dropUseless(waiting);
    this.#trimGraphs();

    const queue = this.#groupsOf(waiting);
    const { budget } = this.#ctx.options;
    let spent = 0;
    while (spent < budget) {
      for (const [key, entities] of queue) {
        if (this.#tickets.length >= MOST_AT_ONCE) break;
        if (this.#tickets.some((ticket) => ticket.key === key)) continue;
        queue.delete(key);
        this.#begin(key, entities, setbacks.get(key));
      }
      const ticket = this.#tickets.shift();
      if (!ticket) break;
      spent += this.#advance(ticket, Math.min(TURN, budget - spent));
    }
    this.#ctx.counter('steps', spent);
    this.#ctx.counter('searches', this.#tickets.length + this.ended.length);
    if (hadAny || this.#tickets.length > 0 || this.#saved.all().length === 0) this.#save();
  }

  #save(): void {
    const holder = this.#saved.all()[0] ?? this.#ctx.entities.create({ keep: 'session' });
    this.#saved.add(holder, { tickets: this.#tickets.map((ticket) => ({ ...ticket })) });
  }

  #read(entity: Entity, field: 'waiting' | 'search'): number {
    return this.#progress[field][this.#ctx.entities.indexOf(entity)]!;
  }

  /** Drops the searches that nobody waits for, and those whose world has changed. It returns the latter by their keys. */
  #dropUseless(waiting: readonly Entity[]): Map<string, Ticket> {
    const wanted = new Set(waiting.map((entity) => this.#read(entity, 'search')));
    const isCurrent = ({ isSpoiled, gait, area, stamp }: Ticket) =>
      !isSpoiled && this.#world.stampOf(this.#world.viewFor(gait), area) === stamp;
    const outdated = this.#tickets.filter((ticket) => !isCurrent(ticket));
    this.#tickets = this.#tickets.filter((ticket) => wanted.has(ticket.id) && !outdated.includes(ticket));
    const ids = new Set(this.#tickets.map(({ id }) => id));
    for (const id of this.searches.keys()) if (!ids.has(id)) this.searches.delete(id);
    for (const entity of waiting) {
      const search = this.#read(entity, 'search');
      if (search !== 0 && !ids.has(search)) this.#progress.set(entity, { search: 0 });
    }
    return new Map(outdated.map((ticket) => [ticket.key, ticket]));
  }

  /** If searches never let up, the graphs are dropped all the same, and the searches are made again as after a load. */
  #trimGraphs(): void {
    const inUse = this.#tickets.reduce((sum, { steps }) => sum + MOST_COLUMNS + steps * 8, 0);
    if (this.#world.size <= MOST_COLUMNS + inUse) return;
    this.#world.forgetAll();
    this.searches.clear();
  }

  /** The characters that need a search, by what they could share. Those that have waited longest come first. */
  #groupsOf(waiting: readonly Entity[]): Map<string, Entity[]> {
    const unserved = waiting.filter((entity) => this.#read(entity, 'search') === 0);
    unserved.sort((a, b) => this.#read(b, 'waiting') - this.#read(a, 'waiting'));
    const groups = new Map<string, Entity[]>();
    for (const entity of unserved) {
      const order = this.#orders.get(entity)!;
      const { kind, target, range, approach, limit } = order;
      const key = [kind, target, range, approach, limit, this.#world.viewOf(entity, order).hash].join();
      const group = groups.get(key) ?? [];
      group.push(entity);
      groups.set(key, group);
    }
    return groups;
  }

  #begin(key: string, entities: readonly Entity[], before: Ticket | undefined): void {
    const order = this.#orders.get(entities[0]!)!;
    const { graph } = this.#world.viewOf(entities[0]!, order);
    const target = this.#world.targetOf(order);
    const members = entities.flatMap((entity): Member[] => {
      const place = this.#world.placeOf(entity, graph);
      return place ? [{ entity, place }] : [];
    });
    if (!target || members.length === 0) return;

    const { kind, range, approach } = order;
    const restarts = before ? before.restarts + 1 : 0;
    const furthest = before ? Math.max(before.furthest, before.steps) : 0;
    const limit = restarts > PATIENCE ? Math.min(order.limit, furthest / (restarts - PATIENCE)) : order.limit;
    const id = Math.max(0, ...this.#tickets.map((ticket) => ticket.id)) + 1;
    const ticket: Ticket = {
      id,
      key,
      gait: graph.terrain.gait,
      question: { kind, range, approach, limit, members, target: vectorOf(target) },
      steps: 0,
      area: [0, 0, 0, 0],
      stamp: 0,
      isSpoiled: false,
      restarts,
      furthest,
    };
    for (const { entity } of members) this.#progress.set(entity, { search: id });
    this.#tickets.push(ticket);
    this.#note(ticket, this.#searchOf(ticket));
  }

  #note(ticket: Ticket, { area }: Search): void {
    ticket.area = area;
    ticket.stamp = this.#world.stampOf(this.#world.viewFor(ticket.gait), area);
  }

  /** Takes steps for up to `allowance`, and returns what they cost. Unless that ends the search, it queues up again. */
  #advance(ticket: Ticket, allowance: number): number {
    const search = this.#searchOf(ticket);
    let spent = 0;
    while (spent < allowance) {
      spent += ticket.steps < ticket.furthest ? REPEAT_COST : 1;
      ticket.steps++;
      if (!search.steps.next().done) continue;
      this.searches.delete(ticket.id);
      this.ended.push(search);
      return spent;
    }
    this.#note(ticket, search);
    this.#tickets.push(ticket);
    return spent;
  }

  #searchOf(ticket: Ticket): Search {
    const known = this.searches.get(ticket.id);
    if (known) return known;
    const view = this.#world.viewFor(ticket.gait);
    const { target } = ticket.question;

    // Those who were answered before a load no longer name this search, so they are not answered twice.
    const answer: Answer = ({ entity, place }, legs, end) => {
      if (this.#progress.get(entity)?.search !== ticket.id) return;
      const margin = ticket.gait.radius + 1;
      const area = end === 'arrived' ? legs.map(({ x, z }) => areaAround(x, z, margin)).reduce(join) : search.area;
      const stamp = this.#world.stampOf(view, area);
      const offer = { points: pack(legs), end, from: vectorOf(place), target, area, stamp };
      this.#ctx.store(Route).set(entity, { offer });
      this.#progress.set(entity, { search: 0, waiting: 0, stale: 0 });
    };
    const search = new Search(view.graph, ticket.question, answer);
    for (let step = 0; step < ticket.steps; step++) search.steps.next();
    this.searches.set(ticket.id, search);
    return search;
  }
}
