/** The debug view, as lines for the page to draw. */
import type { Entity } from '@gable/core';
import { Journey } from './contract.ts';
import type { MoveKind } from './graph/moves.ts';
import type { Search } from './search/search.ts';
import type { Status } from './service.ts';
import { Order, Progress, Route } from './state.ts';
import type { Point } from './terrain/section.ts';
import { pointAt, unpack } from './waypoints.ts';
import type { Context, World } from './world.ts';

const BLUE = '#1238ff';
const YELLOW = '#ffe23d';
const ORANGE = '#ff9a1f';
const WHITE = '#ffffff';
const MOVE_COLOURS: Record<MoveKind, string> = {
  walk: BLUE,
  drop: ORANGE,
  jump: YELLOW,
  leap: YELLOW,
  climb: '#ff6be6',
  swim: '#4de1ff',
};
const STATUS_COLOURS: Record<Status, string> = {
  searching: WHITE,
  moving: BLUE,
  arrived: BLUE,
  stuck: YELLOW,
  'gave-up': ORANGE,
  'no-way': '#ff3030',
};
/** Each line is drawn at these heights above the feet, so that it is bold and the floor does not hide it. */
const LIFTS = [0.08, 0.11, 0.14];
const MOST_VISITS = 5000;

export function linesOf(ctx: Context, world: World, travellers: readonly Entity[], searches: readonly Search[]) {
  const lines: Record<string, number[]> = {};
  function line(colour: string, ...points: Point[]): void {
    lines[colour] ??= [];
    for (const [index, to] of points.slice(1).entries()) {
      const from = points[index]!;
      for (const lift of LIFTS) lines[colour].push(from.x, from.y + lift, from.z, to.x, to.y + lift, to.z);
    }
  }

  const visited = searches.flatMap(({ sweeps }) => sweeps.flatMap(({ visits }) => [...visits.keys()]));
  for (const { x, y, z } of visited.slice(-MOST_VISITS)) line(WHITE, { x, y, z }, { x, y: y + 0.1, z });

  for (const entity of travellers) {
    const waypoints = unpack(ctx.store(Route).get(entity)!.now?.points ?? []);
    let from = pointAt(world.characters.stateOf(entity).feet);
    for (const to of waypoints.slice(ctx.store(Progress).get(entity)!.next)) {
      const middle = { x: (from.x + to.x) / 2, y: to.level, z: (from.z + to.z) / 2 };
      const corners = {
        walk: [],
        climb: [],
        swim: [],
        drop: [{ ...to, y: from.y }],
        jump: [{ ...from, y: to.level }],
        leap: [middle],
      };
      line(MOVE_COLOURS[to.kind], from, ...corners[to.kind], to);
      from = to;
    }
    const target = world.targetOf(ctx.store(Order).get(entity)!);
    if (!target) continue;
    const flag = (out: number, up: number) => ({ ...target, x: target.x + out, y: target.y + up });
    const colour = STATUS_COLOURS[ctx.store(Journey).get(entity)!.status];
    line(colour, target, flag(0, 2.6), flag(0.7, 2.3), flag(0, 2));
  }
  return lines;
}
