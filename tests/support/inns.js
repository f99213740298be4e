/** Generated inns: one or two storeys, each a hallway with a row of furnished bedrooms on both sides. */
import fc from 'fast-check';
import { hollow, solid } from './buildings.js';

const between = (min, max) => fc.integer({ min, max });
const bedroom = fc.record({
  width: between(2, 6),
  doorWidth: between(1, 2),
  doorAt: between(0, 5),
  bedAt: fc.option(between(0, 5), { freq: 3 }),
  wardrobeAt: fc.option(between(0, 5), { freq: 2 }),
});
const row = fc.record({ depth: between(2, 6), bedrooms: fc.array(bedroom, { minLength: 2, maxLength: 4 }) });

export const inns = fc.record({
  height: fc.constantFrom(2, 2, 2, 3, 4, 11),
  hallway: between(1, 3),
  north: row,
  south: row,
  storeys: between(1, 2),
  eaves: between(0, 2),
  turn: between(0, 7),
  shift: fc.tuple(between(-40, 40), between(-40, 40), between(-40, 40)),
});

const lengthOf = ({ bedrooms }) => bedrooms.reduce((sum, { width }) => sum + width + 1, 0);

/** `at` gives the z of a line that is so many columns behind the wall along the hallway. */
function rowOf({ depth, bedrooms }, at, floor, height) {
  const top = floor + height - 1;
  const box = (x0, y0, near, x1, y1, far) => [x0, y0, Math.min(at(near), at(far)), x1, y1, Math.max(at(near), at(far))];
  const fills = [];
  const rooms = [];
  let x = 1;
  for (const { width, doorWidth, doorAt, bedAt, wardrobeAt } of bedrooms) {
    const inside = box(x, floor, 1, x + width - 1, top, depth);
    // A double door needs a room that is wider than itself both ways, with its wardrobe in it.
    const wide = width > 2 && depth > 3 ? doorWidth : 1;
    const door = x + (doorAt % (width - wide + 1));
    fills.push(hollow(...inside), hollow(...box(door, floor, 0, door + wide - 1, floor + 1, 0)));
    if (bedAt !== null) {
      const bed = x + (bedAt % width);
      fills.push(solid(...box(bed, floor, Math.max(2, depth - 1), bed, floor, depth)));
    }
    if (wardrobeAt !== null && depth > 2) {
      const wardrobe = x + (wardrobeAt % width);
      fills.push(solid(...box(wardrobe, floor, depth, wardrobe, floor + 1, depth)));
    }
    rooms.push(inside);
    x += width + 1;
  }
  return { fills, rooms };
}

/** The fills of an inn, and the box of air of each of its rooms. A hallway that is wider than a door has one at its end. */
export function planOf({ height, hallway, north, south, storeys, eaves }) {
  const end = Math.max(lengthOf(north), lengthOf(south));
  const front = -north.depth - 2;
  const back = hallway + south.depth + 1;
  const roof = storeys * (height + 1);
  const fills = [solid(0, 1, front, end, roof, back)];
  fills.push(solid(-eaves, roof, front - eaves, end + eaves, roof, back + eaves));
  if (hallway > 1) fills.push(hollow(0, 1, 0, 0, 2, 0));
  const rooms = [];
  for (let floor = 1; floor < roof; floor += height + 1) {
    const hall = [1, floor, 0, end - 1, floor + height - 1, hallway - 1];
    const rows = [
      rowOf(north, (away) => -1 - away, floor, height),
      rowOf(south, (away) => hallway + away, floor, height),
    ];
    fills.push(hollow(...hall), ...rows.map((one) => one.fills));
    rooms.push(hall, ...rows.flatMap((one) => one.rooms));
  }
  return { fills, rooms };
}
