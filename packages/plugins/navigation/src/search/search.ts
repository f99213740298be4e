import { type Entity, type Vec3, boxBetween, union } from '@gable/core';
import { areaAround, flat, join, widen } from '../area.ts';
import { type Graph, type Link, distance } from '../graph/graph.ts';
import { HEIGHT_COST, canStroll } from '../graph/moves.ts';
import type { Place, Spot } from '../graph/spots.ts';
import type { Outcome } from '../service.ts';
import type { Area, Order } from '../state.ts';
import type { Point } from '../terrain/section.ts';
import { type Leg, pointAt, vectorOf, walkTo } from '../waypoints.ts';
import { Sweep } from './sweep.ts';

/** A character that waits for a route, and where it was when the search began. */
export interface Member {
  readonly entity: Entity;
  readonly place: Place;
}

/** What is asked of a search. The same question in the same world always takes the same steps. */
export interface Question extends Pick<Order, 'kind' | 'range' | 'approach' | 'limit'> {
  readonly target: Vec3;
  readonly members: readonly Member[];
}

export type Answer = (member: Member, legs: readonly Leg[], end: Outcome) => void;

/** The members that have no answer yet, by the spot at which each joins the graph. */
type Starts = Map<Spot, Member[]>;
/** Work that yields after each step. */
type Steps<Result = void> = Generator<void, Result, void>;

/** The share of the limit that goes to a look that is only expected to be short. */
const GLANCE = 1 / 8;
/** A step of a close search counts as this many, since it tries many more moves. */
const CLOSE_STEP = 4;
/** The most steps of a close search for those who go as near as they can. They stand still until it has ended. */
const HASTY_LOOK = 250;
/** Cells by which a route that does not get there must bring a character nearer, to be worth the walk. */
const LEAST_GAIN = 0.9;
/** One who flees pays for each cell that it comes nearer to the threat than this. */
const DREAD = 4;

/** A guess at the cost of the way from a spot to the nearest point of the box round some places. */
function guessTo(places: readonly Point[]): (spot: Point) => number {
  const { min, max } = places.map((place) => boxBetween(vectorOf(place), vectorOf(place))).reduce(union);
  return ({ x, y, z }) => {
    const dx = Math.max(min[0] - x, x - max[0], 0);
    const dz = Math.max(min[2] - z, z - max[2], 0);
    const dy = Math.max(min[1] - y, y - max[1], 0);
    return Math.max(dx, dz) + Math.min(dx, dz) * (Math.SQRT2 - 1) + dy * HEIGHT_COST;
  };
}

/**
 * One search for all the characters that share a goal. It looks back from the goal, which finds everyone's route at
 * once. For those that it does not reach it looks forward, to learn whether they are shut in and how near they can get.
 */
export class Search {
  readonly steps: Steps;
  /** The sweeps so far, for the debug view. */
  readonly sweeps: Sweep[] = [];
  readonly #graph: Graph;
  readonly #question: Question;
  readonly #target: Point;
  readonly #answer: Answer;
  readonly #starts: Starts = new Map();
  readonly #goals = new Set<Spot>();
  readonly #seen: [number, number, number, number];

  constructor(graph: Graph, question: Question, answer: Answer) {
    this.#graph = graph;
    this.#question = question;
    this.#target = pointAt(question.target);
    this.#answer = answer;
    const aroundGoal = areaAround(this.#target.x, this.#target.z, question.kind === 'go' ? question.range : 0);
    this.#seen = [...question.members.map(({ place }) => areaAround(place.x, place.z, 0)).reduce(join, aroundGoal)];
    this.steps = this.#run();
  }

  /** All that the search has read so far is in this area. */
  get area(): Area {
    return widen(this.#seen, this.#graph.reach + 2);
  }

  *#run(): Steps {
    const { kind, limit, approach, members } = this.#question;
    const starts = this.#starts;
    for (const member of members) {
      const spot = this.#graph.entryFrom(member.place);
      if (spot) starts.set(spot, [...(starts.get(spot) ?? []), member]);
      else this.#answer(member, [], 'stuck');
      yield;
    }
    if (starts.size === 0) return;
    if (kind === 'flee') {
      for (const start of starts.keys()) yield* this.#flee(start);
      return;
    }

    yield* this.#findGoals();
    const back = this.#sweepBack(this.#goals);
    // One character is better served from its own end, unless the goal is near or is shut in.
    yield* this.#gather(back, starts, starts.size > 1 ? limit : limit * GLANCE, 'arrived');
    if (back.isSpent) yield* this.#lookCloselyBack();
    for (const start of starts.keys()) {
      if (back.isSpent && !approach) this.#settle(start, [], 'no-way');
      else yield* this.#scout(start, back);
    }
  }

  *#findGoals(): Steps {
    const { kind, range } = this.#question;
    const target = this.#target;
    const { radius } = this.#graph.terrain.gait;
    // Whom it follows may be in the air, or thinner than itself. A place may be the cell that is to be stood on.
    const isFollowing = kind === 'follow';
    const leeway = isFollowing ? 1.5 : Math.max(0.75, radius);
    const near = this.#graph.spotsNear(target, isFollowing ? 8 : 1.5, isFollowing ? 0.6 : 1);
    const nearest = near.find(({ x, z }) => flat(x - target.x, z - target.z) <= leeway);
    if (nearest) this.#goals.add(nearest);
    if (isFollowing || range === 0) return;
    for (let x = Math.floor(target.x - range); x <= target.x + range; x++) {
      for (let z = Math.floor(target.z - range); z <= target.z + range; z++) {
        const spots = this.#graph.spotsAt(x, z, target.y - range, target.y + range);
        for (const spot of spots) if (distance(spot, target) <= range) this.#goals.add(spot);
        yield;
      }
    }
  }

  #sweepBack(ends: Iterable<Spot>): Sweep {
    const sweep = new Sweep(this.#graph, 'back', guessTo([...this.#starts.keys()]));
    for (const end of ends) sweep.reach(end);
    this.sweeps.push(sweep);
    return sweep;
  }

  #step(sweep: Sweep): Spot | undefined {
    const spot = sweep.step();
    if (!spot) return undefined;
    const seen = this.#seen;
    seen[0] = Math.min(seen[0], spot.x);
    seen[1] = Math.min(seen[1], spot.z);
    seen[2] = Math.max(seen[2], spot.x);
    seen[3] = Math.max(seen[3], spot.z);
    return spot;
  }

  /** Takes a sweep back until it has reached all of `wanted`, and gives each their route. */
  *#gather(sweep: Sweep, wanted: Starts | Set<Spot>, limit: number, end: Outcome): Steps {
    while (wanted.size > 0 && sweep.steps < limit) {
      const spot = this.#step(sweep);
      if (!spot) return;
      if (wanted.has(spot)) {
        this.#settle(spot, sweep.linksAt(spot), end);
        wanted.delete(spot);
      }
      yield;
    }
  }

  /** Takes a sweep forward until it gets to an end. It returns that spot, or else the one that `rate` gives least for. */
  *#explore(sweep: Sweep, start: Spot, limit: number, rate: (spot: Spot) => number): Steps<Spot> {
    let best = start;
    let least = rate(start);
    this.sweeps.push(sweep);
    sweep.reach(start);
    while (least > 0 && sweep.steps < limit) {
      const spot = this.#step(sweep);
      if (!spot) break;
      if (rate(spot) < least) {
        best = spot;
        least = rate(spot);
      }
      yield;
    }
    return least === 0 || least < rate(start) - LEAST_GAIN ? best : start;
  }

  /** The goal is shut in, as far as the middles of columns go. There may still be a way in along an edge. */
  *#lookCloselyBack(): Steps {
    if (this.#starts.size === 0) return;
    const sweep = new Sweep(this.#graph.close, 'back', guessTo([...this.#starts.keys()]));
    for (const goal of this.#goals) sweep.reach(goal);
    yield* this.#lookClosely(sweep, (spot) => {
      if (this.#starts.has(spot)) this.#settle(spot, sweep.linksAt(spot), 'arrived');
      return this.#starts.size === 0;
    });
  }

  /** The same for a start that is shut in. */
  *#lookCloselyFrom(start: Spot): Steps {
    const sweep = new Sweep(this.#graph.close, 'forward', guessTo([this.#target]));
    sweep.reach(start);
    yield* this.#lookClosely(sweep, (spot) => {
      if (this.#goals.has(spot)) this.#settle(start, sweep.linksAt(spot), 'arrived');
      return this.#goals.has(spot);
    });
  }

  /** Takes a close sweep on for a glance, or until `visit` returns true. */
  *#lookClosely(sweep: Sweep, visit: (spot: Spot) => boolean): Steps {
    this.sweeps.push(sweep);
    const { limit, approach } = this.#question;
    const most = Math.min(limit * GLANCE, approach ? HASTY_LOOK : Infinity);
    while (sweep.steps < most) {
      const spot = this.#step(sweep);
      if (!spot || visit(spot)) return;
      for (let count = 0; count < CLOSE_STEP; count++) yield;
    }
  }

  *#scout(start: Spot, back: Sweep): Steps {
    const { limit, approach } = this.#question;
    const starts = this.#starts;
    const forward = new Sweep(this.#graph, 'forward', guessTo([this.#target]));
    const rate = (spot: Spot) => (this.#goals.has(spot) ? 0 : distance(spot, this.#target) + 1);
    const best = yield* this.#explore(forward, start, back.isSpent ? limit * GLANCE : limit, rate);
    const isThere = this.#goals.has(best);
    if (!isThere && !back.isSpent) {
      if (forward.isSpent) yield* this.#lookCloselyFrom(start);
      else yield* this.#gather(back, starts, limit, 'arrived');
      if (back.isSpent) yield* this.#lookCloselyBack();
    }
    if (!starts.has(start)) return;

    let end: Outcome = forward.isSpent || back.isSpent ? 'no-way' : 'gave-up';
    if (isThere) end = 'arrived';
    const stays = end === 'no-way' && !approach;
    this.#settle(start, stays ? [] : forward.linksAt(best), end);

    // Whoever the scout could have walked to fares no better, and can go where it goes.
    const company = new Set([...starts.keys()].filter((spot) => forward.visits.has(spot)));
    if (!stays && company.size > 0) yield* this.#gather(this.#sweepBack([best]), company, limit, end);
    if (stays) for (const spot of company) this.#settle(spot, [], end);
  }

  *#flee(start: Spot): Steps {
    const { range, limit } = this.#question;
    const lack = (spot: Spot) => Math.max(range - distance(spot, this.#target), 0);
    const dread = (spot: Spot) => Math.max(DREAD - distance(spot, this.#target), 0) * DREAD;
    const sweep = new Sweep(this.#graph, 'forward', lack, dread);
    const best = yield* this.#explore(sweep, start, limit, lack);
    const failure = sweep.isSpent ? 'no-way' : 'gave-up';
    this.#settle(start, sweep.linksAt(best), lack(best) === 0 ? 'arrived' : failure);
  }

  /** Gives the members at a start their answer. */
  #settle(start: Spot, links: readonly Link[], end: Outcome): void {
    const legOf = ({ x, y, z, onFloor }: Place, { kind, level }: Pick<Leg, 'kind' | 'level'>): Leg => ({
      x,
      y,
      z,
      onFloor,
      kind,
      level,
    });
    const firstMove = ({ air: 'walk', ladder: 'climb', water: 'swim' } as const)[start.medium];
    const legs = [legOf(start, { kind: firstMove, level: start.y })];
    for (const link of links) {
      if (link.via) legs.push(legOf(link.via, link.via));
      legs.push(legOf(link.to, link));
    }
    if (end === 'arrived') legs.push(...this.#lastSteps(links.at(-1)?.to ?? start));
    const stays = end !== 'arrived' && links.length === 0;
    for (const member of this.#starts.get(start)!) this.#answer(member, stays ? [] : legs, end);
    this.#starts.delete(start);
  }

  /** A place is seldom in the very middle of its column. */
  #lastSteps(spot: Spot): Leg[] {
    const { kind, range } = this.#question;
    const exact = { ...this.#target, y: spot.y };
    const isWanted = kind === 'go' && spot.onFloor && distance(spot, exact) > range;
    return isWanted && canStroll(this.#graph.terrain, spot, exact) ? [walkTo(exact)] : [];
  }
}
