/** All that is known of a character with an order. It is in saved components, so that a load changes nothing. */
import { type Entity, type Vec3, component } from '@gable/core';
import type { Outcome } from './service.ts';

/** A rectangle of the world as seen from above: the least x and z, and then the greatest. */
export type Area = readonly [x0: number, z0: number, x1: number, z1: number];

const KEPT = { saved: true, motion: true };

/** An order, with its options filled in. */
export const Order = component(
  'navigation.Order',
  {
    kind: 'go' as 'go' | 'follow' | 'flee',
    target: [0, 0, 0] as Entity | Vec3,
    /** How near it must get or, if it flees, how far away. */
    range: 0,
    approach: false,
    pace: 1,
    maxDrop: 0,
    limit: 0,
  },
  KEPT,
);
export type Order = typeof Order.defaults;

/** What a search has found for one character. */
export interface Finding {
  /** The waypoints, packed as numbers. There are none if it is to stay where it is. */
  readonly points: readonly number[];
  /** What holds at the last waypoint. */
  readonly end: Outcome;
  /** Where the character and its target were when the search began. */
  readonly from: Vec3;
  readonly target: Vec3;
  /** A change in this area is a reason to search again. */
  readonly area: Area;
  /** A hash of the character's abilities and of the fixed bodies in that area. */
  readonly stamp: number;
}

/** The finding that a character follows, and a newer one that waits until its feet are on the ground. */
export const Route = component(
  'navigation.Route',
  { now: null as Finding | null, offer: null as Finding | null },
  KEPT,
);

/**
 * The searches that are under way, on one entity. They are in a component and not in saved state, because as `motion`
 * they set off no autosave.
 */
export const Searches = component('navigation.Searches', { tickets: [] as readonly unknown[] }, KEPT);

/** How a character is getting on. Times are in ticks. */
export const Progress = component(
  'navigation.Progress',
  {
    /** Ticks until it next takes stock. */
    review: 0,
    /** The waypoint that it is at or has last passed, and the one that it heads for. */
    base: 0,
    next: 0,
    /** The move that takes it to `next` from where it is, as an index into `MOVES`, and that move's level. */
    move: 0,
    level: 0,
    /** Ticks for which it has wanted a route, or 0. */
    waiting: 0,
    /** The search that it is a part of, or 0. */
    search: 0,
    /** Ticks until it may ask for a route again. */
    pause: 0,
    /** 1 if there has been an edit in its finding's area. */
    stale: 0,
    /** The least that has been left of its route, in cells, and the ticks since that last shrank. */
    least: 0,
    stalled: 0,
    /** The least that has been left of any route to the same goal in the same world, or -1. */
    record: -1,
    /** How often it has been held up since it last broke that record. */
    setbacks: 0,
    /** Ticks for which it still steps aside, and the point that it steps to. */
    aside: 0,
    asideX: 0,
    asideZ: 0,
  },
  KEPT,
);
export type Progress = typeof Progress.defaults;
