/** One tick of one character: it is carried, it is pushed, and then it makes its own move. */
import { TICK, type Vec3, add, sameVec } from '@gable/core';
import { comeUp } from './burial.ts';
import { type Hit, flatLength, isHard, overlapOf } from './collision/obstacle.ts';
import { type Slide, type Surroundings, alongWall } from './collision/surroundings.ts';
import { PERSONAL_SPACE, amongOthers } from './crowd/crowding.ts';
import { land, settle } from './landing.ts';
import { makeWay } from './make-way.ts';
import { FLOATING_DEPTH, type Medium, SWIMMING_DEPTH, mediumAt } from './medium.ts';
import { makeRoom, pinned } from './pushes.ts';
import { ride } from './ride.ts';
import { shoveBodies } from './shove.ts';
import { accelerate, jump, riseOf, rounded, setDrift } from './speeds.ts';
import { type Turn, lookAround } from './turn.ts';
import { STEEPEST_GRADE, type Stride, stepUp, walk } from './walk.ts';

/** The cosine of the widest angle from straight on at which steering into a wall climbs the ladder on it. */
const FACING_LADDER = 0.7;
/** Cells by which a swimmer may be lower than it floats, and still reach a bank of its full step height. */
const BANK_SLACK = 0.25;

/** It changes `turn.state`, and returns where the feet end up. */
export function advance(turn: Turn, start: Vec3): { feet: Vec3; jumped: boolean } {
  const { state, tuning } = turn;
  const wasPut = isNewlyPut(turn);
  const stood = state.grounded === 1;
  let feet = wasPut ? start : ride(turn, start);

  const medium = mediumAt(turn, feet);
  state.swimming = medium.depth >= tuning.height * SWIMMING_DEPTH ? 1 : 0;
  accelerate(turn, feet, medium);
  const jumped = jump(turn);
  // In the tick of a jump, the platform has carried it already.
  const rise = riseOf(turn, medium) - (stood && jumped ? state.driftY * TICK : 0);
  const driftX = stood ? 0 : rounded(state.driftX);
  const driftZ = stood ? 0 : rounded(state.driftZ);
  const by: Vec3 = [(state.vx + driftX) * TICK, 0, (state.vz + driftZ) * TICK];

  const look = (from: Vec3) => lookAhead(turn, from, by, rise);
  let around = look(feet);
  if (isBuried(around, feet, wasPut)) {
    const way = comeUp(turn, feet);
    state.crusher = 0;
    if (!way.free) {
      // It goes on in the next tick, as if it had been put here.
      state.put = -1;
      return { feet: way.feet, jumped };
    }
    feet = way.feet;
    around = look(feet);
  }

  const pushedTo = yieldToOthers(turn, around, wasPut ? undefined : start, feet);
  state.pushed = sameVec(pushedTo, feet) ? 0 : 1;
  if (state.pushed) around = look(pushedTo);
  if (state.crusher !== 0) around = pinned(turn, around);
  feet = pushedTo;

  const across = moveSideways(
    turn,
    { grid: turn.ctx.grid, around, feet, by: amongOthers(turn, around, feet, by) },
    medium,
  );
  const end = settle(turn, around, across, rise);
  state.paceX = rounded((end.feet[0] - feet[0]) / TICK);
  state.paceZ = rounded((end.feet[2] - feet[2]) / TICK);
  land(turn, feet, end);
  return { feet: end.feet, jumped };
}

/** In place of `advance`, for one whose player's input is late. Bodies carry and push it, and it makes no move of its own. */
export function standBy(turn: Turn, start: Vec3): { feet: Vec3; jumped: boolean } {
  const { scene, self, state, movers, tuning } = turn;
  if (state.put !== scene.transforms.jumps[self.index]) return { feet: start, jumped: false };
  const carried = ride(turn, start);
  const passages = movers.near(start, tuning);
  return { feet: passages ? makeRoom(turn, start, carried, passages) : carried, jumped: false };
}

/** Whether it has been teleported, or given a body, since its last turn. */
function isNewlyPut({ scene, self, state }: Turn): boolean {
  const jumps = scene.transforms.jumps[self.index]!;
  const isNew = state.put !== jumps;
  state.put = jumps;
  return isNew;
}

/** Only an edit can put voxels round a character. Bodies bury it only where it has been teleported into them. */
function isBuried({ obstacles }: Surroundings, feet: Vec3, wasPut: boolean): boolean {
  return obstacles.some(
    (obstacle) => (wasPut ? isHard(obstacle) : obstacle.entity === null) && overlapOf(obstacle, feet),
  );
}

/** Where bodies and other characters push the feet. `start` is where those began the tick, unless they were teleported. */
function yieldToOthers(turn: Turn, around: Surroundings, start: Vec3 | undefined, feet: Vec3): Vec3 {
  const passages = start && turn.movers.near(start, turn.tuning);
  const isPressed = passages !== undefined || turn.state.crusher !== 0 || around.buries(feet);
  const pushedTo = isPressed ? makeRoom(turn, start ?? feet, feet, passages) : feet;
  return turn.state.crusher === 0 && sameVec(pushedTo, feet) ? makeWay(turn, around, feet) : pushedTo;
}

/** How far above its feet a bank may be, for a swimmer to climb out onto it. */
const bankHeightOf = ({ tuning }: Turn) => tuning.height * FLOATING_DEPTH + tuning.stepHeight + BANK_SLACK;

/**
 * All that the character's own move can meet. That leaves out a character or a dynamic body that it is deep inside,
 * as when two enter at one spawn point, so that they can part in any direction.
 */
function lookAhead(turn: Turn, feet: Vec3, by: Vec3, rise: number): Surroundings {
  const { state, tuning } = turn;
  const sideways = Math.max(flatLength(by), turn.self.yields === 'never' ? 0 : tuning.radius * PERSONAL_SPACE);
  const step = state.swimming || state.hauling ? bankHeightOf(turn) : tuning.stepHeight;
  const down = Math.max(-rise, tuning.snapDistance);
  const up = Math.max(rise, 0) + Math.max(step, sideways * STEEPEST_GRADE);
  // A jump may be turned aside by an overhang, by up to as much as it rises.
  const around = lookAround(turn, feet, sideways + Math.max(rise, 0), down, up);
  if (around.obstacles.every(isHard)) return around;
  return around.only((obstacle) => isHard(obstacle) || !overlapOf(obstacle, feet, tuning.radius / 2));
}

function moveSideways(turn: Turn, stride: Stride, { ladder }: Medium): Vec3 {
  const { ctx, state, tuning } = turn;
  const { feet, by } = stride;
  const mayHaul = state.swimming === 1 || state.hauling === 1;
  state.climbing = 0;
  state.hauling = 0;
  if (flatLength(by) < 1e-6) return feet;

  const slide = walk(stride, state.grounded ? tuning.stepHeight : 0);
  const { to, hits } = slide;
  if (hits.length === 0) return to;
  shoveBodies(ctx.physics, hits, by, tuning.pushForce);
  loseDrift(turn, hits);
  if (ladder && hits.some((hit) => faces(turn, hit, FACING_LADDER))) state.climbing = 1;
  else if (mayHaul && reachesBank(turn, stride, slide)) state.hauling = 1;
  // A climber does not slide along the wall, or it would soon be beside the ladder.
  const slides = (tuning.slide && !state.climbing) || to[1] > feet[1];
  return slides ? to : feet;
}

/** Whether it is steered at the wall of this hit, within the angle that has this cosine. */
function faces({ state }: Turn, { obstacle, normal }: Hit, cosine: number): boolean {
  const steer: Vec3 = [state.steerX, 0, state.steerZ];
  const into = -(steer[0] * normal[0] + steer[2] * normal[2]);
  return isHard(obstacle) && into > cosine * flatLength(steer) * flatLength(normal);
}

function reachesBank(turn: Turn, stride: Stride, slide: Slide): boolean {
  if (!slide.hits.some((hit) => faces(turn, hit, 0))) return false;
  return stepUp(stride, slide, bankHeightOf(turn)) !== undefined;
}

/** A wall that stands still stops the speed that it has from a platform. One that moves may be the platform's own. */
function loseDrift({ state }: Turn, hits: readonly Hit[]): void {
  if (state.grounded || (state.driftX === 0 && state.driftZ === 0)) return;
  let drift: Vec3 = [state.driftX, 0, state.driftZ];
  for (const { obstacle, normal } of hits) if (obstacle.kind === 'fixed') drift = alongWall(drift, normal);
  setDrift(state, add(drift, [0, state.driftY, 0]));
}
