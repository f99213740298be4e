/** Chooses the waypoint to head for from where a character really is. That cuts corners, and copes with being pushed. */
import { flat } from '../area.ts';
import { distance } from '../graph/graph.ts';
import { type Move, canHurry, canStroll, leapBetween, moveBetween } from '../graph/moves.ts';
import type { Place } from '../graph/spots.ts';
import type { Point } from '../terrain/section.ts';
import { type Waypoint, walkTo } from '../waypoints.ts';
import { canTurnTo } from './drive.ts';
import { type Traveller, headFor, moveInHand } from './traveller.ts';

/** How many waypoints ahead it tries to walk straight to. */
const LOOKS = [8, 4, 2, 1];
/** How far from a waypoint it may begin the move that leads there. */
const ONE_MOVE = 1.8;
/** A move that cannot be made from where it is, but can from the waypoint, is begun this near to that. */
const ON_THE_SPOT = 0.12;
/** How far from its route a swimmer or a climber may be. */
const ADRIFT = 3;

/** The nearest of the waypoints between two indexes. Of equals it is the later one. */
export function nearestWaypoint({ feet, waypoints }: Traveller, first: number, last: number): number {
  let nearest = first;
  for (let index = first; index <= last; index++) {
    if (distance(feet, waypoints[index]!) <= distance(feet, waypoints[nearest]!)) nearest = index;
  }
  return nearest;
}

/** Chooses the next waypoint. It returns false if the character can no longer get onto its route from where it is. */
export function aim(traveller: Traveller, place: Place): boolean {
  const { progress, waypoints, view } = traveller;
  if (!place.onFloor || place.medium === 'water') {
    const waypoint = waypoints[progress.next]!;
    const isOnCourse = place.medium === 'ladder' || ['swim', 'climb'].includes(moveInHand(traveller));
    if (isOnCourse) return distance(place, waypoint) < ADRIFT + view.graph.terrain.gait.drop;
    // It has got into deep water, as by cutting a corner.
    const move = moveTo(traveller, place, waypoint);
    if (move) headFor(traveller, progress.next, move);
    return move !== undefined;
  }
  progress.base = nearestWaypoint(traveller, progress.base, Math.max(progress.base, progress.next - 1));
  return cutCorner(traveller, place) || goOnward(traveller, place) || goBack(traveller, place);
}

/** Heads for the furthest waypoint that it can walk straight to, short of the next move that is not a walk. */
function cutCorner(traveller: Traveller, place: Place): boolean {
  const { progress, waypoints, view } = traveller;
  const { base } = progress;
  let walks = 0;
  // One who has been held up keeps to its route.
  const furthest = progress.setbacks < 1 ? LOOKS[0]! : 1;
  while (walks < furthest && waypoints[base + walks + 1]?.kind === 'walk') walks++;
  for (const look of new Set(LOOKS.map((most) => Math.min(most, walks)))) {
    const waypoint = waypoints[base + look]!;
    const isSmooth = look === 1 || (look > 1 && canTurnTo(traveller, waypoint));
    if (!isSmooth || !canHurry(view.graph.terrain, place, waypoint)) continue;
    headFor(traveller, base + look);
    return true;
  }
  return false;
}

/** Makes the next move from where it is. In a crowd, few get to the very spot at which a jump or a drop begins. */
function goOnward(traveller: Traveller, place: Place): boolean {
  const { progress, waypoints } = traveller;
  const { base, next } = progress;
  const following = waypoints[base + 1];
  if (!following) return false;
  const from = waypoints[base]!;
  const isOnCourse = next > base && (isAt(place, from) || isBetween(traveller, place, from, following));
  const move = moveTo(traveller, place, following);
  if (!move && !(isOnCourse && isLinked(traveller, from, following))) return false;
  headFor(traveller, base + 1, move);
  return true;
}

/** Returns to the waypoint that it last passed, unless it is there already and the way on has been cut. */
function goBack(traveller: Traveller, place: Place): boolean {
  const { progress, waypoints, view } = traveller;
  const waypoint = waypoints[progress.base]!;
  if (progress.next > progress.base && isAt(place, waypoint)) return false;
  const move = canStroll(view.graph.terrain, place, waypoint) ? walkTo(waypoint) : moveTo(traveller, place, waypoint);
  if (move) headFor(traveller, progress.base, move);
  return move !== undefined;
}

const isAt = (place: Place, { x, y, z }: Waypoint) =>
  flat(x - place.x, z - place.z) < ON_THE_SPOT && Math.abs(y - place.y) < 0.5;

/** Whether it is on the line of a walk or a drop. It then goes on, even if that move would not be begun from there. */
function isBetween({ view }: Traveller, place: Place, from: Waypoint, to: Waypoint): boolean {
  const apart = (a: Point, b: Point) => flat(a.x - b.x, a.z - b.z);
  const isOnLine = apart(from, place) + apart(place, to) < apart(from, to) + 0.02;
  // The line may lead over the corner of a step that is higher than both its ends.
  const highest = Math.max(from.y, to.y) + Math.max(view.graph.terrain.gait.step, 0.5);
  const isLevel = place.y > Math.min(from.y, to.y) - 0.1 && place.y < highest + 0.1;
  return isOnLine && isLevel && (to.kind === 'walk' || to.kind === 'drop');
}

function placeAt({ view }: Traveller, { x, y, z, onFloor }: Waypoint): Place {
  return { x, y, z, onFloor, medium: view.graph.terrain.mediumAt(x, y, z), cost: 1 };
}

function moveTo(traveller: Traveller, place: Place, waypoint: Waypoint): Move | undefined {
  if (flat(waypoint.x - place.x, waypoint.z - place.z) > ONE_MOVE) return undefined;
  return moveBetween(traveller.view.graph.terrain, place, placeAt(traveller, waypoint));
}

/** Whether the move from one waypoint to the next can still be made. */
function isLinked(traveller: Traveller, from: Waypoint, to: Waypoint): boolean {
  const { graph } = traveller.view;
  const between = to.kind === 'leap' ? leapBetween : moveBetween;
  const hasEnd = to.kind === 'walk' || graph.hasSpotAt(to);
  return hasEnd && between(graph.terrain, placeAt(traveller, from), placeAt(traveller, to)) !== undefined;
}
