/** Works a character's controls, to take it to its next waypoint. */
import { BLOCK_FRICTION, Focus, TICK, clamp } from '@gable/core';
import { Character } from '@gable/plugin-character';
import { flat } from '../area.ts';
import { MARGIN, type MoveKind } from '../graph/moves.ts';
import { type Point, SLACK, Section } from '../terrain/section.ts';
import type { Waypoint } from '../waypoints.ts';
import { meetsLintel, shortOfRoof } from './overhead.ts';
import { type Traveller, moveInHand } from './traveller.ts';

/** How near a waypoint counts as at it: on the way, and where it must stand still. */
const NEAR = 0.25;
const EXACT = 0.1;
/** How far the feet may be above or below a waypoint that they are at. A ramp is only roughly where routes take it to be. */
const LEVEL = 0.45;
/** Below this many cells a second it counts as standing still. */
const STILL = 1;
/** How far it may swing wide at a corner. */
const SWING = 0.2;
/** It rises in its own column until it is this far below the level at which it crosses. */
const RUN_UP = 0.6;

const gapTo = ({ feet }: Traveller, { x, z }: Point) => flat(x - feet.x, z - feet.z);

/** Whether it must come to rest at its next waypoint: at the end, and before any move that needs care. */
function mustStop({ progress, waypoints, view }: Traveller): boolean {
  const following = waypoints[progress.next + 1];
  if (!following) return true;
  // One who climbs out of a liquid goes straight up from where it meets the bank.
  const rise = following.level - waypoints[progress.next]!.y;
  const climbsOut = following.kind === 'swim' && following.onFloor && rise > Math.min(view.graph.terrain.gait.step, 1);
  return climbsOut || following.kind === 'leap' || following.kind === 'climb';
}

export function hasReached(traveller: Traveller): boolean {
  const { feet, state, progress, waypoints, view } = traveller;
  const waypoint = waypoints[progress.next]!;
  const stride = view.graph.terrain.gait.speed * TICK;
  if (gapTo(traveller, waypoint) > (mustStop(traveller) ? EXACT : Math.max(NEAR, stride))) return false;
  // A swimmer need not touch the floor. But it must be out of the water if the next move is one on foot.
  const isDeep = () => view.graph.terrain.mediumAt(waypoint.x, waypoint.y, waypoint.z) === 'water';
  if (waypoint.onFloor && !(state.swimming ? isDeep() : state.grounded)) return false;
  // A leap is planned from a standstill, and cannot be steered back onto its line in time.
  const isStill = flat(state.velocity[0], state.velocity[2]) < STILL;
  if (waypoints[progress.next + 1]?.kind === 'leap' && !isStill) return false;
  // On the way up a ladder it may shoot past.
  const isRising = !waypoint.onFloor && (waypoints[progress.next + 1]?.y ?? -Infinity) > waypoint.y;
  return feet.y > waypoint.y - LEVEL && (isRising || feet.y < waypoint.y + LEVEL);
}

/** Stops it once, and then leaves the steering to the game or the player. At the surface of a liquid it treads water. */
export function rest(traveller: Traveller, wasUnderWay: boolean): void {
  const { ctx, world, entity, state, feet, view } = traveller;
  if (ctx.store(Focus).has(entity)) return;
  if (wasUnderWay) world.characters.steer(entity, 0, 0);
  hold(traveller, state.swimming && view.graph.terrain.depthAt(feet.x, feet.y, feet.z) < state.height);
}

export function drive(traveller: Traveller): void {
  const { progress, waypoints, feet } = traveller;
  if (progress.aside > 0) {
    steerAt(traveller, { x: progress.asideX, y: feet.y, z: progress.asideZ }, 0, traveller.order.pace);
    hold(traveller, false);
    return;
  }
  const waypoint = waypoints[progress.next]!;
  const previous = waypoints[progress.next - 1] ?? waypoint;
  const move = moveInHand(traveller);
  const isOnLip = traveller.state.grounded && feet.y > waypoint.y + LEVEL && gapTo(traveller, waypoint) < EXACT;
  const descends = (move === 'drop' || move === 'swim') && feet.y > waypoint.y + LEVEL;
  const opening = descends ? shortOfRoof(traveller, waypoint) : undefined;
  if (isOnLip) steerAt(traveller, justPast(previous, waypoint), 0, 1);
  else if (meetsLintel(traveller, move, previous, waypoint)) steerAt(traveller, feet, 0, 1);
  else if (opening) steerAt(traveller, opening, 0, 1);
  else if (move === 'walk') steerAt(traveller, waypoint, cornerSpeed(traveller, waypoint), traveller.order.pace);
  else if (staysInColumn(traveller, move, previous, waypoint)) steerAt(traveller, previous, 0, 1);
  else steerAt(traveller, waypoint, move === 'swim' ? cornerSpeed(traveller, waypoint) : 0, 1);
  workJumpButton(traveller, move, waypoint);
}

/** A place that is flush with a cliff is only fallen to from a hair further out. */
function justPast(previous: Point, { x, y, z }: Point): Point {
  const share = 0.03 / (flat(x - previous.x, z - previous.z) || 1);
  return { x: x + (x - previous.x) * share, y, z: z + (z - previous.z) * share };
}

/** Whether it is in its waypoint's column, so that it has only to go up or down. */
const hasCrossed = (traveller: Traveller, waypoint: Point) =>
  gapTo(traveller, waypoint) < Math.max(0.5 - traveller.state.radius, EXACT);

/** Whether it must rise where it is before it crosses. Pressing on a wall would take it under an overhang. */
function staysInColumn(traveller: Traveller, move: MoveKind, previous: Waypoint, waypoint: Waypoint): boolean {
  const { feet, state, view, progress } = traveller;
  const { terrain } = view.graph;
  if (move === 'drop' || move === 'leap' || gapTo(traveller, previous) > 0.5) return false;
  if (feet.y >= progress.level - RUN_UP || hasCrossed(traveller, waypoint)) return false;
  if (move === 'climb') return true;
  if (move === 'swim' && (!state.swimming || previous.onFloor)) return false;
  // A swimmer rises by itself only as far as the waypoint before. From there the bank takes it up.
  if (move === 'swim' && feet.y >= previous.y - MARGIN) return false;
  const section = new Section(terrain, feet, waypoint, feet.y, progress.level);
  return section.barriers.some(({ bottom }) => bottom >= feet.y - SLACK && bottom < progress.level);
}

/** Jumps, swims up or climbs while the feet are below the level at which they cross. */
function workJumpButton(traveller: Traveller, move: MoveKind, waypoint: Waypoint): void {
  const { world, entity, feet, state, view } = traveller;
  const level = hasCrossed(traveller, waypoint) ? waypoint.y : traveller.progress.level;
  const isLow = feet.y < level + (waypoint.onFloor ? -0.01 : 0.02);
  const isOnLadder = move !== 'walk' && view.graph.terrain.mediumAt(feet.x, feet.y, feet.z) === 'ladder';
  const isHeldUp = state.swimming || state.climbing || (isOnLadder && move !== 'jump' && move !== 'leap');
  // One who cannot jump so high walks up a step into deep water.
  const isTooHigh = move === 'swim' && level - feet.y >= view.graph.terrain.gait.jump;
  // A jump or a leap falls short if it begins while the character still moves the other way.
  const closing = state.velocity[0] * (waypoint.x - feet.x) + state.velocity[2] * (waypoint.z - feet.z);
  const mayJump = move === 'leap' || move === 'jump' ? closing >= 0 : !isTooHigh;
  if (state.swimming || (move === 'swim' && state.climbing)) hold(traveller, isLow);
  else if (move === 'walk' || move === 'drop') hold(traveller, false);
  else if (isHeldUp) hold(traveller, isLow);
  else if (state.grounded && mayJump && feet.y < level - 0.01) world.characters.jump(entity, true);
  else hold(traveller, state.velocity[1] > 0 && feet.y < level + (move === 'jump' ? 0.3 : 0));
}

function hold({ ctx, world, entity }: Traveller, held: boolean): void {
  if (ctx.store(Character).jumpHeld[ctx.entities.indexOf(entity)] === Number(held)) return;
  if (held) world.characters.rise(entity);
  else world.characters.jump(entity, false);
}

/** The rate at which it can count on losing speed on its way to a point, in cells a second squared. */
function brakingTo({ ctx, world, entity, feet, state }: Traveller, point: Point): number {
  const { acceleration, airControl } = world.characters.tuningOf(entity);
  const underfoot = ctx.grid.get(Math.floor(feet.x), Math.floor(feet.y - 0.01), Math.floor(feet.z));
  const friction = ctx.grid.palette.blocks[underfoot]!.friction ?? BLOCK_FRICTION;
  const grip = clamp(friction / BLOCK_FRICTION, 0.05, 1);
  const staysDown = state.grounded && point.y > feet.y - LEVEL;
  return acceleration * 0.8 * (staysDown ? grip : Math.min(grip, Math.max(airControl, 0.1)));
}

/** Whether it can head for a point at the speed that it has, and not swing wide. On ice it often cannot. */
export function canTurnTo(traveller: Traveller, point: Point): boolean {
  const { feet, state } = traveller;
  const [vx, , vz] = state.velocity;
  const sideways = (vx * (point.z - feet.z) - vz * (point.x - feet.x)) / (gapTo(traveller, point) || 1);
  return sideways * sideways <= 2 * brakingTo(traveller, feet) * SWING;
}

/** The speed at which it can take the turn at a waypoint. */
function cornerSpeed(traveller: Traveller, waypoint: Waypoint): number {
  const { feet, progress, waypoints } = traveller;
  const following = waypoints[progress.next + 1]!;
  if (mustStop(traveller) || following.kind === 'jump') return 0;
  // It cannot go on before it has come down, and any speed would only swing it to and fro above the waypoint.
  if (feet.y > waypoint.y + LEVEL) return 0;
  const ahead = (waypoint.x - feet.x) * (following.x - waypoint.x) + (waypoint.z - feet.z) * (following.z - waypoint.z);
  const lengths = gapTo(traveller, waypoint) * flat(following.x - waypoint.x, following.z - waypoint.z);
  const straightness = lengths > 0 ? Math.max(ahead / lengths, 0) : 0;
  // A slight turn is taken much faster than a square one.
  const ease = straightness * straightness * straightness * straightness;
  return Math.sqrt(2 * brakingTo(traveller, following) * (SWING + ease * 0.6));
}

/** Steers at a point, no faster than lets it slow to `endSpeed` by then. */
function steerAt(traveller: Traveller, point: Point, endSpeed: number, pace: number): void {
  const { world, entity, feet, view } = traveller;
  const { speed } = view.graph.terrain.gait;
  const gap = gapTo(traveller, point);
  if (gap < 1e-3 || speed === 0) {
    world.characters.steer(entity, 0, 0);
    return;
  }
  const safe = Math.sqrt(endSpeed * endSpeed + 2 * brakingTo(traveller, point) * gap);
  const wanted = Math.min(safe, endSpeed + gap / (2 * TICK), speed * pace);
  const scale = wanted / speed / gap;
  world.characters.steer(entity, (point.x - feet.x) * scale, (point.z - feet.z) * scale);
}
