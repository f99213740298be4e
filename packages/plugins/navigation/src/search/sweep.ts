import type { Direction, Link, Network } from '../graph/graph.ts';
import type { Spot } from '../graph/spots.ts';
import { Heap } from './heap.ts';

interface Visit {
  readonly spot: Spot;
  readonly cost: number;
  readonly rank: number;
  /** The link by which it was reached. */
  readonly link: Link | undefined;
  isSettled: boolean;
}

/** Guesses count for a little more than they are worth. A search then visits far fewer places, for a slightly longer route. */
const GREED = 1.2;

/** An A* search from one end, which is taken a step at a time. */
export class Sweep {
  readonly visits = new Map<Spot, Visit>();
  /** How many spots it has settled, and whether there are none left. */
  steps = 0;
  isSpent = false;
  readonly #graph: Network;
  readonly #direction: Direction;
  readonly #guess: (spot: Spot) => number;
  readonly #toll: ((spot: Spot) => number) | undefined;
  readonly #open = new Heap<Visit>();

  /** `guess` says how far a spot is from the other end, and `toll` what it costs to pass besides the move. */
  constructor(graph: Network, direction: Direction, guess: (spot: Spot) => number, toll?: (spot: Spot) => number) {
    this.#graph = graph;
    this.#direction = direction;
    this.#guess = guess;
    this.#toll = toll;
  }

  /** Notes a way to a spot. With no link, the search begins there. */
  reach(spot: Spot, cost = 0, link?: Link): void {
    const known = this.visits.get(spot);
    if (known && (known.isSettled || known.cost <= cost)) return;
    const visit = { spot, cost, rank: cost + this.#guess(spot) * GREED, link, isSettled: false };
    this.visits.set(spot, visit);
    this.#open.push(visit);
  }

  /** Settles the most promising spot, and returns it. */
  step(): Spot | undefined {
    let visit = this.#open.pop();
    // The heap still holds the visits that a cheaper way has replaced.
    while (visit && this.visits.get(visit.spot) !== visit) visit = this.#open.pop();
    if (!visit) {
      this.isSpent = true;
      return undefined;
    }
    visit.isSettled = true;
    this.steps++;
    for (const link of this.#graph.linksOf(visit.spot, this.#direction)) {
      const other = this.#direction === 'forward' ? link.to : link.from;
      this.reach(other, visit.cost + link.cost + (this.#toll?.(other) ?? 0), link);
    }
    return visit.spot;
  }

  /** The links between a spot and where the search began, in the order in which a character takes them. */
  linksAt(spot: Spot): Link[] {
    const isForward = this.#direction === 'forward';
    const links: Link[] = [];
    let link = this.visits.get(spot)?.link;
    while (link) {
      links.push(link);
      link = this.visits.get(isForward ? link.from : link.to)!.link;
    }
    return isForward ? links.reverse() : links;
  }
}
