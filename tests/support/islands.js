/** Small random islands, and a brute-force search of them that shares no code with the `navigation` plugin. */
import { boxesOf, seededRandom } from '@gable/core';

export const SIDE = 12;
const TOP = 14;

/** An island of hills, walls, pits, pools, roofs, slabs, stairs, fences, ladders and platforms, with its corner at 0, 0. */
export function islandOf(seed) {
  const random = seededRandom(seed);
  const below = (count) => Math.floor(random() * count);
  const heights = Array.from({ length: SIDE }, () => Array.from({ length: SIDE }, () => 3));
  const cells = new Map();
  const put = (x, y, z, block) => cells.set(`${x} ${y} ${z}`, block);
  function patch(longest, visit) {
    const x0 = below(SIDE);
    const z0 = below(SIDE);
    const width = 1 + below(longest);
    const depth = 1 + below(longest);
    for (let x = x0; x < Math.min(x0 + width, SIDE); x++) {
      for (let z = z0; z < Math.min(z0 + depth, SIDE); z++) visit(x, z);
    }
  }

  for (let count = 0; count < 22; count++) {
    const height = below(8);
    patch(6, (x, z) => {
      heights[x][z] = height;
    });
  }
  for (const [x, row] of heights.entries()) {
    for (const [z, height] of row.entries()) for (let y = 0; y < height; y++) put(x, y, z, 'stone');
  }
  const surface = 2 + below(6);
  patch(9, (x, z) => {
    for (let y = heights[x][z]; y > 0 && y < surface; y++) put(x, y, z, 'water');
  });
  for (let count = 0; count < 26; count++) {
    const x = below(SIDE);
    const z = below(SIDE);
    const block = ['slab', 'slab', `stairs@${below(4)}`, `stairs@${below(4)}`, `fence@${below(2)}`, 'ladder'][below(6)];
    const tall = block === 'ladder' ? 1 + below(4) : 1;
    for (let up = 0; up < tall; up++) put(x, heights[x][z] + up, z, block);
  }
  for (let count = 0; count < 5; count++) {
    const y = 3 + below(6);
    patch(4, (x, z) => put(x, y, z, 'planks'));
  }
  const platforms = Array.from({ length: 2 }, () => {
    const min = [below(SIDE - 2), 2 + below(10) / 2, below(SIDE - 2)];
    return { min, max: [min[0] + 2, min[1] + 0.5, min[2] + 2] };
  });
  return { cells, platforms, below };
}

function solidsOf({ cells, platforms }) {
  const solids = [...platforms];
  for (const [key, block] of cells) {
    const [name, rotation = 0] = block.split('@');
    if (name === 'water' || name === 'ladder') continue;
    const cell = key.split(' ').map(Number);
    const moved = (corner) => corner.map((part, axis) => part + cell[axis]);
    for (const { min, max } of boxesOf(['slab', 'stairs', 'fence'].includes(name) ? name : 'cube', Number(rotation))) {
      solids.push({ min: moved(min), max: moved(max), isFence: name === 'fence' });
    }
  }
  return solids;
}

/** Feet are tried at every quarter of a cell across, and at every half of a cell up. */
const ACROSS = 4;
const UP = 2;
const WIDTH = SIDE * ACROSS + 1;
const LEVELS = TOP * UP;
const BLOCKED = 1;
const FLOOR = 2;
const FENCE = 4;
const WATER = 8;
const LADDER = 16;
const FIRM = 32;
const indexOf = (i, k, level) => (i * WIDTH + k) * LEVELS + level;

function latticeOf(island, { radius, height }) {
  const lattice = new Uint8Array(WIDTH * WIDTH * LEVELS);
  const mark = ({ min, max }, reach, flagsAt) => {
    for (let i = Math.max(0, Math.ceil((min[0] - reach) * ACROSS)); i < WIDTH && i <= (max[0] + reach) * ACROSS; i++) {
      for (
        let k = Math.max(0, Math.ceil((min[2] - reach) * ACROSS));
        k < WIDTH && k <= (max[2] + reach) * ACROSS;
        k++
      ) {
        const gapX = Math.max(min[0] - i / ACROSS, i / ACROSS - max[0], 0);
        const gapZ = Math.max(min[2] - k / ACROSS, k / ACROSS - max[2], 0);
        if (Math.hypot(gapX, gapZ) >= reach) continue;
        for (let level = 0; level < LEVELS; level++) lattice[indexOf(i, k, level)] |= flagsAt(level / UP);
      }
    }
  };
  for (const solid of solidsOf(island)) {
    const bottom = solid.min[1];
    const top = solid.max[1];
    const floor = solid.isFence ? FLOOR | FENCE : FLOOR;
    const isOnTop = (y) => y >= top && y < top + 1 / UP;
    mark(solid, radius, (y) => (y < top && y + height > bottom ? BLOCKED : 0) | (isOnTop(y) ? floor : 0));
    mark(solid, 0.01, (y) => (isOnTop(y) ? FIRM : 0));
  }
  for (const [key, block] of island.cells) {
    const [x, bottom, z] = key.split(' ').map(Number);
    // Only the middle of a cell is taken, so that nothing hangs on a question of rounding.
    const middle = { min: [x + 0.25, 0, z + 0.25], max: [x + 0.75, 0, z + 0.75] };
    const holds = (share) => (y) => y + height * share >= bottom && y + height * share < bottom + 1;
    if (block === 'water') mark(middle, 0.01, (y) => (holds(0.6)(y) ? WATER : 0));
    if (block === 'ladder') mark(middle, 0.01, (y) => (y < bottom + 1 && y + height > bottom ? LADDER : 0));
  }
  return lattice;
}

/**
 * Floods an island by the rules in docs/navigation.md, a quarter of a cell at a time. It makes no leaps, so it finds
 * less than a route may. All that it does find, a route must find too.
 */
export function surveyOf(island, { radius, height, stepHeight, jumpHeight }, maxDrop) {
  const lattice = latticeOf(island, { radius, height });
  const isFree = (at) => (lattice[at] & BLOCKED) === 0;
  const isHeld = (at) => (lattice[at] & (FLOOR | WATER | LADDER)) !== 0;
  const isOnRim = (at) => ((lattice[at] | lattice[at - 1] | lattice[at - 2]) & (FIRM | WATER | LADDER)) === 0;
  const indexAt = ([x, y, z]) => indexOf(x * ACROSS, z * ACROSS, y * UP);

  function fallFrom(at, level) {
    for (let down = 0; down <= Math.min(level, Math.max(maxDrop, stepHeight) * UP); down++) {
      if (!isFree(at - down)) return undefined;
      // A ledge that only catches the rim does not break a fall.
      if (isHeld(at - down)) return down === 0 || lattice[at - down] & (FIRM | WATER | LADDER) ? at - down : undefined;
    }
    return undefined;
  }

  function* movesFrom(at) {
    const level = at % LEVELS;
    const column = Math.floor(at / LEVELS);
    const i = Math.floor(column / WIDTH);
    const k = column % WIDTH;
    const here = lattice[at];
    if (here & (WATER | LADDER)) {
      if (isFree(at + 1) && isHeld(at + 1)) yield at + 1;
      if (level > 0 && isFree(at - 1) && isHeld(at - 1)) yield at - 1;
    }
    const stands = here & FLOOR && !(here & WATER);
    // Nobody jumps while only their rim is on the floor.
    const jump = stands && here & FIRM ? jumpHeight - 0.1 : 0;
    const step = Math.max(stands ? stepHeight : 0, here & LADDER ? 0.5 : 0, here & WATER ? stepHeight + 1 : 0);
    for (const [di, dk] of [
      [1, 0],
      [-1, 0],
      [0, 1],
      [0, -1],
    ]) {
      if (i + di < 0 || i + di >= WIDTH || k + dk < 0 || k + dk >= WIDTH) continue;
      const beside = indexOf(i + di, k + dk, level);
      let up = 0;
      while (up < 8 && isFree(at + up) && !isFree(beside + up)) up++;
      if (!isFree(at + up) || !isFree(beside + up)) continue;
      const isFence = lattice[beside + up] & FENCE;
      if (up > 0 && up / UP > Math.max(jump, isFence ? 0 : step)) continue;
      const landing = fallFrom(beside + up, level + up);
      // Nobody shuffles along an edge on their rim.
      const staysOnRim = landing === beside && isOnRim(at) && isOnRim(landing);
      if (landing !== undefined && !staysOnRim) yield landing;
    }
  }

  /** The middles of cells where a character stands on dry ground. */
  const places = [];
  for (let x = 0.5; x < SIDE; x++) {
    for (let z = 0.5; z < SIDE; z++) {
      for (let y = 1; y < TOP - 4; y += 1 / UP)
        if (lattice[indexAt([x, y, z])] === (FLOOR | FIRM)) places.push([x, y, z]);
    }
  }

  /** The places on a shortest way, or nothing if there is none. */
  function wayBetween(start, goal) {
    const cameFrom = new Map([[indexAt(start), undefined]]);
    for (const at of cameFrom.keys()) {
      for (const next of movesFrom(at)) if (!cameFrom.has(next)) cameFrom.set(next, at);
    }
    if (!cameFrom.has(indexAt(goal))) return undefined;
    const way = [];
    for (let at = indexAt(goal); at !== undefined; at = cameFrom.get(at)) {
      const column = Math.floor(at / LEVELS);
      way.unshift([Math.floor(column / WIDTH) / ACROSS, (at % LEVELS) / UP, (column % WIDTH) / ACROSS]);
    }
    return way;
  }
  return { places, wayBetween };
}
