import { AXES, type Box, type Marker, type Vec3, add, length, normalize, scale, vec } from '@gable/core';
import type { HandleShape } from '../handle-shapes.ts';
import { AXIS_COLOURS, AXIS_DIRECTIONS, type Handle } from '../handles.ts';
import type { Objects } from './objects.ts';
import { bodyOf, cellsIn, moved, pointIn, scaleOf, withCells, withScale, withYaw, yawOf } from './shapes.ts';

/** In cells, for what is not a box of them. */
const MOVE_SNAP = 0.25;
const TURN_SNAP = 15;
/** A corner is dragged in steps of so many cells, and the scale that results is a multiple of this too. */
const SCALE_SNAP = 0.05;
const RING_COLOUR = '#d9a6ff';
const KNOB_COLOUR = '#ffffff';

/** Moves one face of a box outwards. It stops a cell short of the opposite face. */
function stretched({ min, max }: Box, axis: number, side: 1 | -1, cells: number): Box {
  const by = Math.max(cells, min[axis]! - max[axis]!) * side;
  const shifted = (corner: Vec3) => add(corner, AXIS_DIRECTIONS[axis]!, by);
  return side > 0 ? { min, max: shifted(max) } : { min: shifted(min), max };
}

/** The handles of the selected marker. Each drag works from the marker as it was when the drag began. */
export function handlesOf(objects: Objects): Handle[] {
  const { selected } = objects;
  if (!selected || !objects.hasHandles.value) return [];
  const { marker, kind } = selected;
  const body = bodyOf(marker, kind);
  const cells = cellsIn(marker, kind);
  const handles: Handle[] = [];

  function offer(name: string, shape: HandleShape, snap: number, make: (amount: number) => Marker): void {
    handles.push({
      ...shape,
      name: `object ${name}`,
      snap,
      grab(changes) {
        const replace = objects.hold(selected!);
        return { move: (amount) => replace(changes, make(amount)) };
      },
    });
  }

  for (const axis of AXES) {
    const way = AXIS_DIRECTIONS[axis]!;
    const colour = AXIS_COLOURS[axis];
    const arrow = { shape: 'arrow', origin: marker.position, axis: way, colour } as const;
    offer(`move ${axis}`, arrow, cells ? 1 : MOVE_SNAP, (amount) => moved(marker, kind, scale(way, amount)));
    if (!cells) continue;
    for (const side of [1, -1] as const) {
      const shares = vec((other) => (other === axis ? (side + 1) / 2 : 0.5));
      const knob = { shape: 'knob', origin: pointIn(body, shares), axis: scale(way, side), colour } as const;
      offer(`face ${axis} ${side}`, knob, 1, (amount) => withCells(marker, stretched(cells, axis, side, amount)));
    }
  }
  if (cells) return handles;

  if (kind.turns) {
    const ring = { shape: 'ring', origin: marker.position, axis: [0, 1, 0], colour: RING_COLOUR } as const;
    offer('turn', ring, TURN_SNAP, (degrees) => withYaw(marker, yawOf(marker) + degrees));
  }
  if (!kind.scales) return handles;
  // There are two, since one may lie along the line of sight, where it cannot be dragged.
  for (const side of [0, 1]) {
    const corner = pointIn(body, [side, 1, 1]);
    const outwards = add(corner, marker.position, -1);
    if (length(outwards) === 0) continue;
    const knob = { shape: 'knob', origin: corner, axis: normalize(outwards), colour: KNOB_COLOUR } as const;
    offer(`scale ${side}`, knob, SCALE_SNAP, (amount) => {
      if (amount === 0) return marker;
      const factor = scaleOf(marker) * (1 + amount / length(outwards));
      return withScale(marker, Math.round(factor / SCALE_SNAP) * SCALE_SNAP);
    });
  }
  return handles;
}
