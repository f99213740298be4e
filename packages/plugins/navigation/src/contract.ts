import { type Entity, type Vec3, check, component, definePlugin, option, port, service } from '@gable/core';
import character from '@gable/plugin-character';
import type { Navigation, Report, Status } from './service.ts';
import { Order, Progress, Route, Searches } from './state.ts';

export type {
  DoorKind,
  FleeOptions,
  GoalOptions,
  Navigation,
  Outcome,
  Report,
  Status,
  TravelOptions,
} from './service.ts';

/** Marks a character that has an order. The page can read it, to choose an animation or a sign over its head. */
export const Journey = component(
  'navigation.Journey',
  {
    /** What it is doing about the order. */
    status: 'searching' as Status,
  },
  { replicated: true, saved: true, motion: true },
);

/** Marks a character that the command `npc` has added. */
export const Npc = component('navigation.Npc', {}, { replicated: true, saved: true });

function checkCosts(name: string, value: unknown): Record<string, number | null> {
  const entries = Object.entries(check.record(name, value));
  const checked = (block: string, cost: unknown) =>
    cost === null ? null : check.number(`${name}.${block}`, cost, 1, 1000);
  return Object.fromEntries(entries.map(([block, cost]) => [block, checked(block, cost)]));
}

/**
 * Lets characters find their own way: to a place, after an entity, or away from one. Routes are found on the live grid,
 * for each character's own size and abilities. The command `routes` shows them.
 */
export default definePlugin({
  id: 'navigation',
  source: import.meta.url,
  requires: [character],
  components: [Journey, Npc, Order, Route, Progress, Searches],
  options: {
    /** How many places all searches together may visit in one tick. */
    budget: option.integer(200, { min: 1, max: 1_000_000 }),
    /** How many places one search may visit from one end before it gives up. An order can set its own. */
    limit: option.integer(20_000, { min: 16, max: 200_000 }),
    /** The deepest drop that a route takes, in cells. An order can set its own. */
    maxDrop: option.number(6, { min: 0, max: 64 }),
    /**
     * For each name of a block, how many cells of plain ground a cell on it or in it counts as, from 1 to 1,000. Routes
     * keep off a block whose cost is `null`. By default all cost 1.
     */
    costs: option.custom<Readonly<Record<string, number | null>>>({}, checkCosts),
    /** Draws each character's route, and the places that searches have visited. */
    show: option.boolean(false),
  },
  ports: {
    /** Adds a character with its feet at a place, and answers with its id. Only a host may. */
    npc: port.request<Vec3, Entity>(),
    /** Sends a character to a place. A guest on the host's page may send only their own, and one on a server none. */
    goTo: port.request<{
      /** The character. */
      entity: Entity;
      /** Where its feet are to go. */
      place: Vec3;
    }>(),
    /** Lists the characters that `npc` has added, oldest first. */
    npcs: port.request<
      void,
      {
        /** The character. */
        id: Entity;
        /** The middle of its underside. */
        feet: Vec3;
        /** What it is doing about its order, or `null` if it has none. */
        status: Status | null;
      }[]
    >({ from: 'anyone', perSecond: 5 }),
    /** Sent when a character's status becomes an outcome. In the worker, use the service's `onOutcome`. */
    outcome: port.event<Report>({ about: ({ entity }) => entity }),
    /** The lines that `show` draws, by their colour, as six numbers each: the x, y and z of both ends. */
    lines: port.state<Readonly<Record<string, readonly number[]>>>({}),
  },
  workerService: service<Navigation>(),
});
