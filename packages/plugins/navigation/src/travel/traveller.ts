import type { Entity } from '@gable/core';
import type { CharacterState } from '@gable/plugin-character';
import { MOVES, type Move, type MoveKind } from '../graph/moves.ts';
import type { Status } from '../service.ts';
import type { Finding, Order, Progress } from '../state.ts';
import type { Point } from '../terrain/section.ts';
import type { Waypoint } from '../waypoints.ts';
import type { Context, View, World } from '../world.ts';

/** A character with an order, during its turn in a tick. What is changed here is written back when the turn ends. */
export interface Traveller {
  readonly ctx: Context;
  readonly world: World;
  readonly entity: Entity;
  readonly order: Order;
  readonly view: View;
  readonly state: CharacterState;
  readonly feet: Point;
  readonly progress: Progress;
  status: Status;
  finding: Finding | null;
  /** The finding's waypoints. While `progress.next` is past the last, it stands still. */
  waypoints: readonly Waypoint[];
}

export const isUnderWay = ({ progress, waypoints }: Traveller): boolean => progress.next < waypoints.length;

/** Heads for a waypoint, by the route's own move to it unless another is given. */
export function headFor(traveller: Traveller, index: number, move?: Pick<Move, 'kind' | 'level'>): void {
  const { progress, waypoints } = traveller;
  const { kind = 'walk', level = 0 } = move ?? waypoints[index] ?? {};
  progress.next = index;
  progress.move = MOVES.indexOf(kind);
  progress.level = level;
}

export const moveInHand = ({ progress }: Traveller): MoveKind => MOVES[progress.move] ?? 'walk';

export function halt({ progress, waypoints }: Traveller): void {
  progress.next = waypoints.length;
  progress.aside = 0;
}
