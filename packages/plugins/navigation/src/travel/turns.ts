import type { Entity, Registry } from '@gable/core';
import { Journey } from '../contract.ts';
import type { DoorKind, Report } from '../service.ts';
import { Order, Progress, Route } from '../state.ts';
import { pointAt, unpack } from '../waypoints.ts';
import type { Context, World } from '../world.ts';
import { copeWithDelay, noteHeadway } from './crowd.ts';
import { type Openings, findDoor } from './doors.ts';
import { drive, hasReached, rest } from './drive.ts';
import { adopt, finish, review, watchIfNear } from './review.ts';
import { type Traveller, headFor, isUnderWay, moveInHand } from './traveller.ts';

/** Ticks between two times that a character takes stock. */
const REVIEW = 12;
/** Ticks between two looks for a door. */
const DOOR_LOOK = 4;
const PROGRESS_FIELDS = Object.keys(Progress.defaults) as (keyof Progress)[];
const NO_POINTS: readonly number[] = [];

/** What the characters' turns leave to be done. It runs other plugins' code, so it waits until all have had theirs. */
export interface Aftermath {
  readonly reports: Report[];
  readonly openings: Openings;
}

/** Gives each character that has an order its turn in this tick. */
export function takeTurns(ctx: Context, world: World, doors: Registry<DoorKind>, all: readonly Entity[]): Aftermath {
  const journeys = ctx.store(Journey);
  const orders = ctx.store(Order);
  const routes = ctx.store(Route);
  const progresses = ctx.store(Progress);
  const aftermath: Aftermath = { reports: [], openings: new Map() };

  for (const entity of all) {
    const index = ctx.entities.indexOf(entity);
    const status = journeys.status[index]!;
    if (status === 'arrived' && orders.kind[index] === 'go') continue;
    const order = orders.get(entity)!;
    const state = world.characters.stateOf(entity);
    const finding = routes.now[index] ?? null;
    const traveller: Traveller = {
      ctx,
      world,
      entity,
      order,
      state,
      status,
      finding,
      view: world.viewOf(entity, order),
      feet: pointAt(state.feet),
      progress: progresses.get(entity)!,
      waypoints: unpack(finding?.points ?? NO_POINTS),
    };
    const wasUnderWay = isUnderWay(traveller);
    const offer = routes.offer[index];
    const place = offer ? world.placeOf(entity, traveller.view.graph) : undefined;
    if (offer && place) {
      routes.set(entity, { offer: null });
      adopt(traveller, offer, place);
    }
    think(traveller, all);
    if (isUnderWay(traveller)) drive(traveller);
    else rest(traveller, wasUnderWay);
    if (isUnderWay(traveller) && traveller.progress.review % DOOR_LOOK === 0) {
      findDoor(traveller, doors, aftermath.openings);
    }

    const columns = progresses.write(index);
    for (const field of PROGRESS_FIELDS) columns[field][index] = traveller.progress[field];
    if (traveller.finding !== finding) routes.set(entity, { now: traveller.finding });
    const outcome = traveller.status;
    if (outcome === status) continue;
    journeys.set(entity, { status: outcome });
    if (outcome !== 'searching' && outcome !== 'moving') aftermath.reports.push({ entity, outcome });
  }
  return aftermath;
}

function think(traveller: Traveller, all: readonly Entity[]): void {
  const { progress, world, entity, view, order } = traveller;
  const isDone = () => order.kind === 'go' && traveller.status === 'arrived';
  progress.review = Math.max(progress.review - 1, 0);
  progress.pause = Math.max(progress.pause - 1, 0);
  progress.aside = Math.max(progress.aside - 1, 0);
  if (progress.waiting > 0) progress.waiting++;
  if (isUnderWay(traveller)) moveOn(traveller);

  const place = progress.review === 0 && !isDone() ? world.placeOf(entity, view.graph) : undefined;
  if (place) {
    // Characters that were given their orders together take stock in different ticks.
    progress.review = REVIEW - (entity % 3);
    review(traveller, place);
    if (isUnderWay(traveller)) copeWithDelay(traveller, all);
  }
  if (!isDone()) return;
  traveller.finding = null;
  progress.waiting = 0;
  progress.search = 0;
}

/** Passes on to the next waypoint once it is at this one. */
function moveOn(traveller: Traveller): void {
  const { progress, state, feet, view } = traveller;
  noteHeadway(traveller);
  watchIfNear(traveller);
  // Before it jumps, or jumps again, it must know that it is still where the jump begins.
  const move = moveInHand(traveller);
  if (state.grounded && (move === 'jump' || move === 'leap')) progress.review = 0;
  // Beside a ladder, a walk that has strayed against a wall would turn into a climb.
  const { terrain } = view.graph;
  if (state.grounded && move === 'walk' && terrain.touchesLadder(feet.x, feet.y, feet.z)) progress.review = 0;
  if (!hasReached(traveller)) return;
  progress.base = progress.next;
  headFor(traveller, progress.next + 1);
  progress.review = 0;
  if (!isUnderWay(traveller)) finish(traveller);
}
