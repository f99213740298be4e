/** Every few ticks a character takes stock: whether it is there, whether its route still holds, and whether it needs another. */
import { areaAround } from '../area.ts';
import { distance } from '../graph/graph.ts';
import { canStroll } from '../graph/moves.ts';
import type { Place } from '../graph/spots.ts';
import type { Finding } from '../state.ts';
import type { Point } from '../terrain/section.ts';
import { pack, pointAt, unpack, vectorOf, walkTo } from '../waypoints.ts';
import { aim, nearestWaypoint } from './aim.ts';
import { noteSetback, wayLeft } from './crowd.ts';
import { type Traveller, headFor, isUnderWay } from './traveller.ts';

/** The fewest ticks between two searches for one character, and between two that are not expected to help. */
const PAUSE = 20;
const LONG_PAUSE = 60;
/** A target within this many cells that can be walked straight to needs no search. */
const IN_SIGHT = 10;
/** One who has arrived stays so until its target is this much further off, or nearer if it flees. */
const LEEWAY = 0.5;

function take(traveller: Traveller, finding: Finding | null): void {
  const { progress } = traveller;
  traveller.finding = finding;
  traveller.waypoints = unpack(finding?.points ?? []);
  progress.base = 0;
  headFor(traveller, 0);
}

function cancelSearch({ progress }: Traveller): void {
  progress.waiting = 0;
  progress.search = 0;
}

/** Takes over what a search has found. The character may have walked on since the search began. */
export function adopt(traveller: Traveller, finding: Finding, place: Place): void {
  const { progress, order } = traveller;
  // A swimmer or a climber may be between the places that routes know, and have sunk to one a moment later.
  if (finding.end === 'stuck' && !place.onFloor) {
    lose(traveller, PAUSE);
    return;
  }
  const wasUnderWay = isUnderWay(traveller);
  const leftBefore = wayLeft(traveller);
  take(traveller, finding);
  const hasFailed = finding.end !== 'arrived';
  progress.pause = hasFailed && order.kind !== 'flee' ? LONG_PAUSE : PAUSE;
  if (!isUnderWay(traveller)) {
    traveller.status = finding.end;
    return;
  }
  if (traveller.status !== 'stuck') traveller.status = 'moving';
  const nearest = wasUnderWay ? nearestWaypoint(traveller, 0, traveller.waypoints.length - 1) : 0;
  progress.base = nearest;
  headFor(traveller, nearest);
  if (!aim(traveller, place)) {
    // Another search from the same place would find the same route.
    lose(traveller, PAUSE);
    return;
  }
  // A new route is no headway, or one who is stuck and searches again would never notice.
  progress.least = wayLeft(traveller) + (wasUnderWay ? Math.min(progress.least - leftBefore, 0) : 0);
}

/** It has been pushed off its route, or the route has been cut. It searches again after `pause` ticks. */
function lose(traveller: Traveller, pause = 0): void {
  take(traveller, null);
  noteSetback(traveller, 0.5);
  traveller.progress.pause = traveller.status === 'stuck' ? LONG_PAUSE : pause;
}

/** It has come to the end of its waypoints. */
export function finish(traveller: Traveller): void {
  const { end } = traveller.finding!;
  // A route that ended at the search's limit is only a stage, and the review decides about a target that moves.
  if (end === 'gave-up' || (end === 'arrived' && traveller.order.kind === 'flee')) take(traveller, null);
  else if (end !== 'arrived' || traveller.order.kind === 'go' || !hasTargetMoved(traveller)) traveller.status = end;
  traveller.progress.review = 0;
  traveller.progress.record = -1;
}

export function review(traveller: Traveller, place: Place): void {
  const { world, order, progress } = traveller;
  const target = world.targetOf(order);
  if (!target || isThere(traveller, target)) {
    take(traveller, null);
    cancelSearch(traveller);
    traveller.status = target || order.kind === 'flee' ? 'arrived' : 'no-way';
    return;
  }
  if (goStraight(traveller, place, target)) return;
  if (isUnderWay(traveller) && progress.aside === 0 && !aim(traveller, place)) lose(traveller);
  if (progress.waiting > 0 || progress.pause > 0) return;
  if (isOutOfDate(traveller)) progress.record = -1;
  else if (!isAstray(traveller)) return;
  progress.waiting = 1;
  if (traveller.status === 'arrived') traveller.status = 'searching';
}

/** Whether one who follows or flees is where it wants to be. */
function isThere(traveller: Traveller, target: Point): boolean {
  const { order, feet, status, finding, view } = traveller;
  const leeway = status === 'arrived' ? LEEWAY : 0;
  const gap = distance(feet, target);
  if (order.kind === 'flee') return gap >= order.range - leeway;
  if (order.kind === 'go' || gap > order.range + leeway) return false;
  // Being near is not enough with a wall in between.
  const isNearOnRoute = finding?.end === 'arrived' && wayLeft(traveller) <= order.range && !hasTargetMoved(traveller);
  return status === 'arrived' || isNearOnRoute || canStroll(view.graph.terrain, feet, target, order.range);
}

/** Heads straight for whom it follows, if that is in sight. */
function goStraight(traveller: Traveller, place: Place, target: Point): boolean {
  const { order, progress, view, world } = traveller;
  if (order.kind !== 'follow' || !place.onFloor || distance(place, target) > IN_SIGHT) return false;
  if (!canStroll(view.graph.terrain, place, target, 0.1)) return false;
  const area = areaAround(place.x, place.z, 0);
  const stamp = world.stampOf(view, area);
  const leftBefore = isUnderWay(traveller) ? wayLeft(traveller) : 0;
  const points = pack([walkTo(target)]);
  if (!traveller.finding || distance(target, pointAt(traveller.finding.target)) > 0.1) progress.record = -1;
  take(traveller, { points, end: 'arrived', from: vectorOf(place), target: vectorOf(target), area, stamp });
  cancelSearch(traveller);
  progress.least = wayLeft(traveller) + Math.min(progress.least - leftBefore, 0);
  if (traveller.status !== 'stuck') traveller.status = 'moving';
  return true;
}

/** The further off a target is, the further it may move before the route to it is out of date. */
function hasTargetMoved(traveller: Traveller): boolean {
  const target = traveller.world.targetOf(traveller.order);
  const tolerance = traveller.order.kind === 'flee' ? 2 : Math.max(1, wayLeft(traveller) / 4);
  return !target || distance(target, pointAt(traveller.finding!.target)) > tolerance;
}

/** Whether the world, the character's abilities or the target have changed since its route was found. */
function isOutOfDate(traveller: Traveller): boolean {
  const { finding, progress, world, view } = traveller;
  if (!finding) return false;
  return progress.stale === 1 || world.stampOf(view, finding.area) !== finding.stamp || hasTargetMoved(traveller);
}

/** Whether it has no route, or has been carried off from where it had to stop. */
function isAstray(traveller: Traveller): boolean {
  const { finding, feet, waypoints } = traveller;
  if (!finding || finding.end === 'stuck') return true;
  return !isUnderWay(traveller) && distance(feet, waypoints.at(-1) ?? pointAt(finding.from)) > 2;
}

/** One who follows takes stock in every tick of its last few cells, so that it stops in time. */
export function watchIfNear(traveller: Traveller): void {
  const { order, finding, progress } = traveller;
  if (order.kind === 'follow' && finding?.end === 'arrived' && wayLeft(traveller) <= order.range) progress.review = 0;
}
