/** What a character does when it is not getting on: it joins those who have arrived, waits its turn, or steps aside. */
import { type Entity, TICK_RATE, Transform, sameVec } from '@gable/core';
import { flat } from '../area.ts';
import { Journey } from '../contract.ts';
import { distance } from '../graph/graph.ts';
import { canStroll } from '../graph/moves.ts';
import { Order } from '../state.ts';
import { type Traveller, halt } from './traveller.ts';

/** Ticks without headway after which it looks at who is in its way. */
const HINDERED = 10;
/** After this many setbacks it is stuck. A wait in a queue counts for a fraction of one. */
const STUCK = 3;
const QUEUEING = 0.2;
/** One who is suddenly this many cells further from its goal has been moved, and starts afresh. */
const FRESH_START = 24;
/** Each try at going round those who have arrived counts for this much of a setback. */
const CIRCLING = 0.2;
const STEP_ASIDE = 1.2;

/** Cells along its route to the end. */
export function wayLeft({ feet, progress, waypoints }: Traveller): number {
  const waypoint = waypoints[progress.next];
  return waypoint ? distance(feet, waypoint) + waypoint.left : 0;
}

/** Call it in each tick of a character that is under way. */
export function noteHeadway(traveller: Traveller): void {
  const { progress } = traveller;
  const left = wayLeft(traveller);
  const isHelpless = traveller.state.knocked || traveller.state.stunned;
  if (!isHelpless) progress.stalled++;
  if (left < progress.least - 0.25) {
    progress.least = left;
    progress.stalled = 0;
  }
  // One who fails at the same jump again and again makes headway each time, but breaks no record.
  if (progress.record < 0 || left > progress.record + FRESH_START) progress.record = left;
  if (left > progress.record - 0.5) return;
  progress.record = left;
  progress.setbacks = Math.max(0, progress.setbacks - 1);
  if (traveller.status === 'stuck' && progress.setbacks === 0) traveller.status = 'moving';
}

export function noteSetback(traveller: Traveller, weight: number): void {
  const { progress } = traveller;
  progress.setbacks = Math.min(progress.setbacks + weight, STUCK);
  if (progress.setbacks === STUCK) traveller.status = 'stuck';
}

/** Call it when a character that is under way takes stock. `travellers` are all that have an order. */
export function copeWithDelay(traveller: Traveller, travellers: readonly Entity[]): void {
  const { progress, order, state, view } = traveller;
  const ticksACell = TICK_RATE / Math.max(view.graph.terrain.gait.speed * order.pace, 0.1);
  if (progress.stalled < HINDERED + ticksACell / 4) return;
  const isFedUp = progress.stalled > TICK_RATE + ticksACell * 2;
  const { arrived, touchesArrived, touchesMoving } = companyOf(traveller, travellers);

  if (touchesArrived && order.kind === 'go' && traveller.finding!.end === 'arrived') {
    // A crowd fills a disc round its goal. Where walls leave no room for that, it ends as a queue.
    const disc = state.radius * (3 + 1.4 * Math.sqrt(arrived)) + order.range;
    const isOutside = wayLeft(traveller) > disc;
    if (isOutside && goRound(traveller)) return;
    if (!isOutside || isFedUp) {
      halt(traveller);
      traveller.status = 'arrived';
      return;
    }
  }
  if (!isFedUp) return;
  progress.stalled = 0;
  progress.least = wayLeft(traveller);
  if (touchesArrived) return;
  noteSetback(traveller, touchesMoving ? QUEUEING : 1);
  if (!touchesMoving) progress.waiting = Math.max(progress.waiting, 1);
  stepAside(traveller);
}

const isSame = (a: Order['target'], b: Order['target']) =>
  typeof a === 'number' || typeof b === 'number' ? a === b : sameVec(a, b);

/** How many have arrived at its goal, and whether it touches one of them, or anyone who is still on their way. */
function companyOf({ ctx, world, entity, order, state, view }: Traveller, travellers: readonly Entity[]) {
  const { x, y, z } = ctx.store(Transform);
  const statuses = ctx.store(Journey).status;
  const targets = ctx.store(Order).target;
  const own = ctx.entities.indexOf(entity);
  const reach = state.radius * 2 + 0.3;
  const company = { arrived: 0, touchesArrived: false, touchesMoving: false };
  for (const other of travellers) {
    const index = ctx.entities.indexOf(other);
    const isNear = Math.abs(x[index]! - x[own]!) < reach && flat(x[index]! - x[own]!, z[index]! - z[own]!) < reach;
    const isBeside = isNear && other !== entity && Math.abs(y[index]! - y[own]!) < state.height;
    const touches = isBeside && view.graph.terrain.gait.layers.includes(world.characters.tuningOf(other).layer);
    if (statuses[index] === 'arrived' && isSame(targets[index]!, order.target)) {
      company.arrived++;
      company.touchesArrived ||= touches;
    } else if (touches && statuses[index] === 'moving') {
      company.touchesMoving = true;
    }
  }
  return company;
}

/** Looks further round a crowd for a place nearer its middle. It keeps to one side, and so gets round. */
function goRound(traveller: Traveller): boolean {
  const { entity, progress, state } = traveller;
  const reach = (entity % 2 === 0 ? 1 : -1) * state.radius * 3;
  if (progress.setbacks + CIRCLING >= STUCK) return false;
  if (!stepBy(traveller, reach, 0) && !stepBy(traveller, -reach, 0)) return false;
  progress.setbacks += CIRCLING;
  return true;
}

/** Walks a little to one side, or else back, to get round whatever is in the way or to let another by. */
function stepAside(traveller: Traveller): void {
  const { ctx, state } = traveller;
  // Two who meet head on must not do the same each time.
  const reach = (STEP_ASIDE + state.radius * 2 * ctx.random()) * (ctx.random() < 0.5 ? 1 : -1);
  if (stepBy(traveller, reach, 0) || stepBy(traveller, -reach, 0)) return;
  if (reach > 0) stepBy(traveller, 0, -reach);
}

/** Leaves its route for a moment, by so many cells to the side and ahead. It returns whether the ground allows that. */
function stepBy(traveller: Traveller, aside: number, ahead: number): boolean {
  const { feet, state, progress, waypoints, order, view } = traveller;
  const { terrain } = view.graph;
  const waypoint = waypoints[progress.next]!;
  const gap = flat(waypoint.x - feet.x, waypoint.z - feet.z);
  if (!state.grounded || gap === 0) return false;
  const alongX = (waypoint.x - feet.x) / gap;
  const alongZ = (waypoint.z - feet.z) / gap;
  const x = feet.x + alongX * ahead - alongZ * aside;
  const z = feet.z + alongZ * ahead + alongX * aside;
  if (!canStroll(terrain, feet, { x, y: feet.y, z })) return false;
  const seconds = flat(aside, ahead) / Math.max(terrain.gait.speed * order.pace, 0.1);
  progress.aside = Math.ceil(seconds * TICK_RATE) + HINDERED;
  progress.asideX = x;
  progress.asideZ = z;
  progress.stalled = -progress.aside;
  return true;
}
