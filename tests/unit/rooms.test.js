import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { TURNS, build, hollow, made, shell, solid } from '../support/buildings.js';
import { inns, planOf } from '../support/inns.js';

describe('stairs', () => {
  /** Two rooms upstairs. A flight goes down from the west one, to a room under the east one. */
  const house = (width) => [
    solid(0, 1, 0, 16, 8, 8),
    hollow(1, 5, 1, 6, 7, 7),
    hollow(8, 5, 1, 15, 7, 7),
    hollow(7, 5, 6, 7, 6, 6),
    hollow(8, 1, 1, 15, 3, 7),
    hollow(4, 1, 1, 7, 4, width),
    [0, 1, 2].map((step) => solid(4 + step, 1, 1, 4 + step, 3 - step, width)),
  ];

  test.for(TURNS)('down to a room under the next one leave its floor alone (turn %i)', (turn) => {
    const room = build(house(1 + (turn % 3)), { turn }).roomAt(2, 5, 6);
    expect(room.state(1, 8, 1, 6, 8, 7)).toBe('open');
    expect(room.state(8, 1, 1, 15, 8, 7)).toBe('shut');
  });

  test('open the lower room to someone who has gone down', () => {
    expect(build(house(2)).roomAt(12, 1, 4).state(8, 4, 1, 15, 8, 7)).toBe('open');
  });

  test('down to a cellar under a terrace leave the terrace alone', () => {
    const room = build([house(2), hollow(8, 5, 0, 16, 8, 8)]).roomAt(2, 5, 6);
    expect(room.state(8, 1, 1, 15, 4, 7)).toBe('shut');
  });

  test('to another storey do not keep a ramp in the same room shut', () => {
    const ramp = [0, 1, 2, 3, 4].map((step) => [
      solid(0, 1, 8 + step, 7, 8 - step, 8 + step),
      hollow(1, Math.max(1, 4 - step), 8 + step, 6, 7 - step, 8 + step),
    ]);
    const room = build([house(2), ramp]).roomAt(2, 5, 6);
    expect(room.state(1, 4, 12, 6, 4, 12)).toBe('open');
    expect(room.state(8, 1, 1, 15, 8, 7)).toBe('shut');
  });

  test('a table under a beam is no other storey', () => {
    const fills = [shell(0, 0, 12, 8, 8), solid(1, 4, 1, 11, 4, 7), solid(6, 3, 1, 6, 3, 7), solid(2, 1, 2, 2, 1, 2)];
    expect(build(fills).roomAt(2, 2, 2).state(1, 4, 1, 11, 4, 7)).toBe('open');
  });
});

describe('a hall higher than ceilingHeight', () => {
  const hall = shell(0, 0, 10, 12, 14);
  const door = hollow(5, 1, 0, 5, 2, 0);

  test.for([
    ['a door', door],
    ['a door in a thick wall', [solid(0, 1, -2, 10, 14, -1), hollow(4, 1, -2, 5, 3, 0)]],
    ['a door as high as the limit and more', hollow(4, 1, 0, 6, 10, 0)],
    ['a gate', hollow(2, 1, 0, 8, 10, 0)],
    ['a porch', [hollow(2, 1, 0, 8, 3, 0), solid(1, 4, -4, 9, 4, -1)]],
    ['a vestibule', [shell(3, -4, 7, 0, 4), door]],
  ])('opens the same from every spot if it has %s', ([, way]) => {
    const building = build([hall, way]);
    expect(building.roomAt(5, 1, 9).state(1, 14, 1, 9, 14, 11)).toBe('open');
    expect(building.roomsIn(1, 1, 1, 9, 1, 11)).toBe(1);
  });

  test('is whole though a beam runs under its steep roof', () => {
    const roof = [1, 2, 3, 4].map((step) => solid(step, 6 + step * 2, 0, 10 - step, 7 + step * 2, 12));
    const attic = [1, 2, 3, 4].map((step) => hollow(step + 1, 6 + step * 2, 1, 9 - step, 7 + step * 2, 11));
    const fills = [shell(0, 0, 10, 12, 7), hollow(1, 7, 1, 9, 7, 11), roof, attic, door];
    const building = build([fills, solid(5, 16, 0, 5, 16, 12), solid(4, 5, 1, 4, 5, 11)]);
    expect(building.roomsIn(1, 1, 1, 9, 1, 11)).toBe(1);
  });

  test.for([
    ['a sealed box', hall],
    ['a canopy', solid(0, 14, 0, 10, 14, 12)],
    ['a bridge over a house', [solid(-12, 12, 3, 30, 12, 9), shell(10, 3, 16, 9, 4), hollow(10, 1, 6, 10, 2, 6)]],
    [
      'a vast island over a house',
      [solid(-80, 14, -80, 80, 14, 80), shell(10, 3, 16, 9, 4), hollow(10, 1, 6, 10, 2, 6)],
    ],
  ])('is not %s', ([, fills]) => {
    expect(build(fills).roomAt(5, 1, 6)).toBe(null);
  });
});

describe('a storey two high', () => {
  const room = shell(0, 0, 8, 8, 3);

  test.for([
    ['a wardrobe by a wall', solid(1, 1, 4, 1, 2, 4)],
    ['a slot beside a row of cupboards', solid(2, 1, 4, 2, 2, 7)],
    ['an aisle between shelves', [solid(3, 1, 3, 3, 2, 5), solid(5, 1, 3, 5, 2, 5)]],
    ['a corner behind two beds', [solid(1, 1, 2, 2, 1, 2), solid(3, 1, 1, 3, 1, 2)]],
    ['a pillar by a wall', solid(2, 1, 4, 2, 2, 4)],
  ])('is one room with %s', ([, things]) => {
    const building = build([room, things]);
    expect(building.roomsIn(1, 1, 1, 7, 1, 7)).toBe(1);
    expect(building.roomAt(7, 1, 7).state(1, 3, 1, 7, 3, 7)).toBe('open');
  });

  test('is whole, and apart from the next room, when rugs lie in it', () => {
    const rooms = [shell(0, 0, 14, 8, 3), solid(14, 1, 0, 20, 3, 8), hollow(15, 1, 1, 19, 2, 7)];
    const building = build([
      rooms,
      hollow(14, 1, 4, 14, 2, 4),
      made('rug', 1, 1, 1, 17, 1, 7),
      solid(14, 1, 1, 14, 2, 3),
      solid(14, 1, 5, 14, 2, 7),
    ]);
    const found = building.roomAt(2, 2, 2);
    expect(found.state(1, 3, 1, 13, 3, 7)).toBe('open');
    expect(found.state(15, 3, 1, 19, 3, 7)).toBe('shut');
  });

  test('has a room at the end of a hallway as narrow as its door', () => {
    const building = build([room, solid(9, 1, 0, 26, 3, 8), hollow(8, 1, 4, 17, 2, 4), hollow(18, 1, 1, 25, 2, 7)]);
    expect(building.roomAt(2, 1, 2).state(9, 3, 1, 25, 3, 7)).toBe('shut');
    expect(building.roomAt(12, 1, 4).state(9, 3, 4, 16, 3, 4)).toBe('open');
    expect(building.roomAt(12, 1, 4).state(18, 3, 1, 25, 3, 7)).toBe('shut');
  });
});

describe('a wide porch', () => {
  /** A hall with a room on each side, and eaves all round. The porch is in front of the hall's wide entrance. */
  const house = (eaves, porch) => [
    shell(0, 0, 30, 10, 5),
    solid(9, 1, 1, 9, 4, 9),
    solid(21, 1, 1, 21, 4, 9),
    solid(-eaves, 5, -eaves, 30 + eaves, 5, 10 + eaves),
    hollow(12, 1, 0, 18, 3, 0),
    solid(11, 5, -porch, 19, 5, -1),
    [11, 19].map((x) => solid(x, 1, -porch, x, 4, -porch)),
  ];
  const sizes = [
    [1, 2],
    [1, 3],
    [1, 6],
    [2, 3],
    [2, 5],
    [3, 5],
  ];

  test.for(sizes)('opens with the hall, but eaves %i deep do not (porch %i deep)', ([eaves, porch]) => {
    const building = build(house(eaves, porch), { turn: porch });
    const hall = building.roomAt(15, 1, 5);
    expect(hall.state(10, 5, 1, 20, 5, 9)).toBe('open');
    expect(hall.state(11, 5, -porch, 19, 5, -1)).toBe('open');
    expect(hall.state(-eaves, 1, -eaves, 4, 5, 10 + eaves)).toBe('shut');
    expect(hall.state(26, 1, -eaves, 30 + eaves, 5, 10 + eaves)).toBe('shut');
    expect(building.roomsIn(12, 1, -porch, 18, 1, 9)).toBe(1);
  });

  test.for(sizes)('does not open the hall from under eaves %i deep (porch %i deep)', ([eaves, porch]) => {
    const room = build(house(eaves, porch)).roomAt(-1, 1, 5);
    expect(room?.state(10, 5, 1, 20, 5, 9) ?? 'shut').toBe('shut');
  });

  test('is not what a narrow gallery round a courtyard is', () => {
    const building = build([shell(0, 0, 24, 20, 4), hollow(3, 4, 3, 15, 4, 17)]);
    expect(building.roomAt(20, 1, 10).state(1, 4, 1, 2, 4, 19)).toBe('open');
  });

  test('is not what the tips of a canopy are', () => {
    const star = [solid(0, 4, 0, 8, 4, 8), solid(-6, 4, 4, 14, 4, 4), solid(3, 4, -6, 5, 4, 14)];
    expect(build(star).roomAt(4, 1, 4).state(-6, 4, 4, 14, 4, 4)).toBe('open');
  });
});

test('in generated inns, every spot of a room opens all of that room and no other', () => {
  const ceilingOf = ([x0, , z0, x1, y1, z1]) => [x0, y1 + 1, z0, x1, y1 + 1, z1];
  const holds = fc.property(inns, (inn) => {
    const { fills, rooms } = planOf(inn);
    const building = build(fills, { turn: inn.turn, shift: inn.shift });
    for (const room of rooms) {
      const [x0, floor, z0, x1, , z1] = room;
      const spots = building.spotsIn(x0, floor, z0, x1, floor, z1);
      const found = spots.map((spot) => building.roomAt(...spot)).filter((one) => !one.fromDoorway);
      const others = rooms.filter((other) => other !== room && other[1] === floor);
      expect(new Set(found.map((one) => one.key())).size).toBe(1);
      expect(found[0].state(...ceilingOf(room))).toBe('open');
      expect(others.filter((other) => found[0].state(...ceilingOf(other)) !== 'shut')).toEqual([]);
    }
  });
  fc.assert(holds, { seed: 15, numRuns: 50 });
});
