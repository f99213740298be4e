/** Buildings for the tests of room detection, which need a grid and no game. The ground's top is at y = 1. */
import { MapBuilder, finish } from '@gable/core';
import { gridOf } from '@gable/physics-worker';
import { RoomFinder } from '@gable/plugin-occlusion/worker';

const finder = new RoomFinder();
const OPTIONS = { ceilingHeight: 8, maxRegionSize: 10_000 };
const RUG = { name: 'rug', colour: '#aa3333', shape: [[0, 0, 0, 16, 1, 16]] };

/** The eight ways to turn and mirror a plan. */
export const TURNS = [0, 1, 2, 3, 4, 5, 6, 7];

/** A box is `[x0, y0, z0, x1, y1, z1]`. These make the fills that `build` takes. */
export const solid = (...box) => [{ box, block: 'stone' }];
export const hollow = (...box) => [{ box, block: 'air' }];
export const made = (block, ...box) => [{ box, block }];
export const shell = (x0, z0, x1, z1, roof) => [
  ...solid(x0, 1, z0, x1, roof, z1),
  ...hollow(x0 + 1, 1, z0 + 1, x1 - 1, roof - 1, z1 - 1),
];

export function cellsIn([x0, y0, z0, x1, y1, z1]) {
  const cells = [];
  for (let x = x0; x <= x1; x++) for (let y = y0; y <= y1; y++) for (let z = z0; z <= z1; z++) cells.push([x, y, z]);
  return cells;
}

/** Builds the fills, turned and then shifted. What it returns takes the coordinates of the plan. */
export function build(fills, { turn = 0, shift = [0, 0, 0], ...options } = {}) {
  function place([x, y, z]) {
    const [u, v] = turn & 4 ? [z, x] : [x, z];
    return [shift[0] + (turn & 1 ? -u : u), shift[1] + y, shift[2] + (turn & 2 ? -v : v)];
  }
  const map = new MapBuilder();
  map.palette.define(RUG);
  for (const { box, block } of [solid(-12, 0, -12, 40, 0, 30), fills].flat(Infinity)) {
    const from = place(box.slice(0, 3));
    const to = place(box.slice(3));
    const corner = (pick) => from.map((part, axis) => pick(part, to[axis]));
    map.fill(corner(Math.min), corner(Math.max), block);
  }
  const grid = gridOf(map.build());

  /** The room of someone who stands in a cell, or `null`. Two rooms that hide the same have the same `key`. */
  function roomAt(...cell) {
    const [x, y, z] = place(cell);
    const room = finish(finder.find(grid, [x + 0.5, y, z + 0.5], 1.8, { ...OPTIONS, ...options }));
    if (!room) return null;
    const { x0, z0, width, depth, cuts, columns } = room.region;
    function hides(at) {
      const [cx, cy, cz] = place(at);
      return cx >= x0 && cx < x0 + width && cz >= z0 && cz < z0 + depth && cy >= cuts[(cz - z0) * width + cx - x0];
    }
    /** `open` if the whole box is hidden, `shut` if none of it is, and otherwise how much. */
    function state(...box) {
      const cells = cellsIn(box);
      const { length } = cells.filter(hides);
      if (length === 0) return 'shut';
      return length === cells.length ? 'open' : `${length} of ${cells.length}`;
    }
    const key = () => `${x0} ${z0} ${width} ${Buffer.from(cuts.buffer).toString('latin1')}`;
    return { columns, fromDoorway: room.fromDoorway, state, key };
  }

  const isFree = ([x, y, z]) => [y, y + 1].every((height) => grid.get(...place([x, height, z])) === 0);
  const spotsIn = (...box) => cellsIn(box).filter(isFree);
  /** How many different rooms are found from the free cells of a box. No room at all counts as one. */
  const roomsIn = (...box) => new Set(spotsIn(...box).map((spot) => roomAt(...spot)?.key())).size;
  return { roomAt, spotsIn, roomsIn };
}
