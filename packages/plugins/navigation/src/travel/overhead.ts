/** Helps a character that must pass under something, and is still too high for that. */
import { flat } from '../area.ts';
import type { MoveKind } from '../graph/moves.ts';
import { type Point, SLACK, Section } from '../terrain/section.ts';
import type { Traveller } from './traveller.ts';

/** How far it keeps from what it must pass under. It stays close, because it may pass the opening in a few ticks. */
const CLEARANCE = 0.1;

/**
 * Whether it must let itself down before it goes on. A climber who pressed on a lintel would be taken up the ladder,
 * and a swimmer would be taken out onto the lintel as if that were a bank.
 */
export function meetsLintel(traveller: Traveller, move: MoveKind, previous: Point, waypoint: Point): boolean {
  const { feet, state, view, progress } = traveller;
  const { terrain } = view.graph;
  if (state.grounded) return false;
  if (!state.swimming && !terrain.touchesLadder(feet.x, feet.y, feet.z, CLEARANCE)) return false;

  const level = move === 'leap' ? Math.max(previous.y, waypoint.y) : progress.level;
  const low = move === 'walk' ? feet.y - terrain.gait.step * 2 : Math.min(level, feet.y);
  const section = new Section(terrain, feet, waypoint, low, feet.y);
  // A walk may go up and down on its way, so it passes at the height of the floor that is under it now.
  const passing = move === 'walk' ? section.floorUnder(feet.y, 0) : level;
  if (passing === -Infinity) return false;
  return section.barriers.some(({ from, bottom, top }) => {
    const isInTheWay = from <= CLEARANCE && feet.y > bottom && feet.y < top - SLACK;
    return isInTheWay && bottom > passing - SLACK;
  });
}

/** Where it must come down, if there is a roof over its waypoint on which it would otherwise land. */
export function shortOfRoof({ feet, view }: Traveller, waypoint: Point): Point | undefined {
  const section = new Section(view.graph.terrain, feet, waypoint, waypoint.y, feet.y);
  const between = section.barriers.filter(({ top }) => top > waypoint.y + SLACK && top < feet.y + SLACK);
  const roofs = between.filter(
    ({ from, to, bottom }) => from > 0 && to >= section.length && bottom > waypoint.y - SLACK,
  );
  if (roofs.length === 0) return undefined;

  const roofBegins = Math.min(...roofs.map(({ from }) => from));
  const ledgeEnds = Math.max(0, ...between.filter(({ to }) => to < roofBegins).map(({ to }) => to));
  const at = Math.max(roofBegins - CLEARANCE, (ledgeEnds + roofBegins) / 2);
  const share = at / flat(waypoint.x - feet.x, waypoint.z - feet.z);
  return { x: feet.x + (waypoint.x - feet.x) * share, y: waypoint.y, z: feet.z + (waypoint.z - feet.z) * share };
}
