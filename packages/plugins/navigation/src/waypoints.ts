import type { Vec3 } from '@gable/core';
import { distance } from './graph/graph.ts';
import { MOVES, type MoveKind } from './graph/moves.ts';
import type { Point } from './terrain/section.ts';

/** A place on a route, with the move that leads to it. */
export interface Leg extends Point {
  readonly kind: MoveKind;
  readonly level: number;
  readonly onFloor: boolean;
}

export interface Waypoint extends Leg {
  /** The cells that are left from here to the end. */
  readonly left: number;
}

export const pointAt = ([x, y, z]: Vec3): Point => ({ x, y, z });
export const vectorOf = ({ x, y, z }: Point): Vec3 => [x, y, z];

/** The leg that walks to a point. */
export const walkTo = ({ x, y, z }: Point): Leg => ({ x, y, z, kind: 'walk', level: y, onFloor: true });

const NUMBERS_A_LEG = 6;

/** A route is saved as one list of numbers, which is copied to the main thread many times faster than objects are. */
export function pack(legs: readonly Leg[]): number[] {
  return legs.flatMap(({ x, y, z, kind, level, onFloor }) => [x, y, z, MOVES.indexOf(kind), level, Number(onFloor)]);
}

const unpacked = new WeakMap<readonly number[], Waypoint[]>();

export function unpack(numbers: readonly number[]): readonly Waypoint[] {
  const known = unpacked.get(numbers);
  if (known) return known;
  const waypoints: Waypoint[] = [];
  for (let at = numbers.length - NUMBERS_A_LEG; at >= 0; at -= NUMBERS_A_LEG) {
    const [x = 0, y = 0, z = 0, move = 0, level = 0, onFloor] = numbers.slice(at, at + NUMBERS_A_LEG);
    const following = waypoints.at(-1);
    const left = following ? following.left + distance({ x, y, z }, following) : 0;
    waypoints.push({ x, y, z, kind: MOVES[move] ?? 'walk', level, onFloor: onFloor === 1, left });
  }
  unpacked.set(numbers, waypoints.reverse());
  return waypoints;
}
