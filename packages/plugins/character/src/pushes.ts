/** What bodies do to a character when they come into it: they push it or, where there is no room, crush it. */
import { type Entity, type Vec3, ZERO, add, length, normalize, rotate, unrotate } from '@gable/core';
import { FARTHEST_SHOVE } from './burial.ts';
import { type Obstacle, isHard, overlapOf, sweep, topOf } from './collision/obstacle.ts';
import { Surroundings } from './collision/surroundings.ts';
import { type Press, giveWay } from './give-way.ts';
import type { Passage } from './movers.ts';
import { type Turn, lookAround } from './turn.ts';

/** In a wedge a character moves faster than the body that pushes it. Where it would need more than this, it is crushed. */
const MOST_LEVERAGE = 3;
/** Cells a tick, by which a crushed character comes out of a body once there is room. */
const EASING = 0.05;
/** A character gets on top of a body that appears round it, if that is no further up than this. */
const HIGHEST_ESCAPE = 128;

type Passages = ReadonlyMap<Entity, Passage> | undefined;

/**
 * Moves the feet out of the way of the bodies that have moved or appeared, and sets `state.crusher`. The feet were at
 * `start` before the bodies moved, and have since been carried to `feet`. Without room, they stay there.
 */
export function makeRoom(turn: Turn, start: Vec3, feet: Vec3, passages: Passages): Vec3 {
  const { ctx, state, tuning } = turn;
  const travel = Math.max(0, ...Array.from(passages?.values() ?? [], (passage) => passage.travel));
  const sight = travel + length(add(feet, start, -1));
  const presses = lookAround(turn, feet, sight, sight, sight)
    .obstacles.filter((obstacle) => isHard(obstacle) && obstacle.entity !== null)
    .flatMap((obstacle) => pressOf(turn, obstacle, start, feet, passages?.get(obstacle.entity!)) ?? []);

  let at = feet;
  for (const [index, press] of presses.entries()) {
    // The bodies that it has got out of are walls by now, and the others have their turn later.
    const waiting = presses.slice(index).map(({ obstacle }) => obstacle.entity);
    const up = Math.max(press.reach + tuning.stepHeight, press.highest);
    const around = lookAround(turn, at, press.reach, press.reach, up);
    const walls = around.only((obstacle) => isHard(obstacle) && !waiting.includes(obstacle.entity));
    const next = giveWay(ctx.grid, walls, press, at);
    if (!next) {
      noteCrusher(turn, presses.find(({ obstacle }) => obstacle.entity === state.crusher) ?? press);
      return feet;
    }
    at = next;
  }
  const remaining = presses.filter(({ obstacle, goal }) => goal < 0 && overlapOf(obstacle, at));
  noteCrusher(turn, remaining.find(({ obstacle }) => obstacle.entity === state.crusher) ?? remaining[0]);
  return at;
}

function pressOf(turn: Turn, obstacle: Obstacle, start: Vec3, feet: Vec3, passage?: Passage): Press | undefined {
  const { state, tuning } = turn;
  const overlap = overlapOf(obstacle, feet);
  const travel = passage?.travel ?? 0;
  const reach = (travel + length(add(feet, start, -1))) * MOST_LEVERAGE + EASING;
  if (state.crusher !== 0 && overlap) {
    const normal = crushNormal(turn, obstacle) ?? overlap.normal;
    const goal = Math.min(0, obstacle.gapAlong(feet, normal) + travel + EASING);
    return { obstacle, normal, goal, reach: reach + EASING, highest: 0 };
  }
  if (obstacle.entity === state.crusher) return undefined;
  if (passage) {
    const normal = sweptNormal(obstacle, add(start, passage.carried), feet, travel) ?? overlap?.normal;
    return normal && { obstacle, normal, goal: 0, reach, highest: tuning.stepHeight };
  }
  if (!overlap) return undefined;
  // It was spawned or teleported here.
  const shove = tuning.radius * FARTHEST_SHOVE;
  const toTop = Math.min((topOf(obstacle, feet) ?? feet[1]) - feet[1], HIGHEST_ESCAPE);
  const highest = -overlap.gap > shove ? toTop : tuning.stepHeight;
  return { obstacle, normal: overlap.normal, goal: 0, reach: shove, highest };
}

/** As the body sees it, the character has gone from `from` to `feet`. This gives the side that it came in by, if any. */
function sweptNormal(obstacle: Obstacle, from: Vec3, feet: Vec3, travel: number): Vec3 | undefined {
  const wasInside = overlapOf(obstacle, from, travel + EASING) !== undefined;
  return wasInside ? undefined : sweep(obstacle, from, add(feet, from, -1))?.normal;
}

function noteCrusher({ ctx, state }: Turn, press: Press | undefined): void {
  const entity = press?.obstacle.entity ?? 0;
  if (entity === state.crusher) return;
  const normal = press ? unrotate(press.normal, ctx.physics.rotationOf(entity)) : ZERO;
  state.crusher = entity;
  // Adding 0 turns -0 into 0, as a save would.
  state.crushX = normal[0] + 0;
  state.crushY = normal[1] + 0;
  state.crushZ = normal[2] + 0;
}

/** The way that this obstacle pushed when it crushed the character, if it is the one that did. */
function crushNormal({ ctx, state }: Turn, { entity }: Obstacle): Vec3 | undefined {
  const stored: Vec3 = [state.crushX, state.crushY, state.crushZ];
  // The state may come from a map, which can hold any numbers.
  if (entity !== state.crusher || Math.abs(length(stored) - 1) > 0.01) return undefined;
  return normalize(rotate(stored, ctx.physics.rotationOf(entity)));
}

/**
 * The surroundings for a crushed character's own moves. However far the body has gone on, the character cannot move
 * against the way that it pushed. So it does not drop through a lift, or walk out through the back of a block.
 */
export function pinned(turn: Turn, around: Surroundings): Surroundings {
  const obstacles = around.obstacles.map((obstacle): Obstacle => {
    const normal = crushNormal(turn, obstacle);
    if (!normal) return obstacle;
    const { entity, kind, min, max, size } = obstacle;
    return { entity, kind, min, max, size, separation: () => ({ gap: 0, normal }), gapAlong: () => 0 };
  });
  return new Surroundings(obstacles, around.tuning);
}
