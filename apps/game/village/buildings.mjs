import { GROUND, POOL_DEPTH, SEA } from './land.mjs';

const RIDGES = { tiles: 'tile ridge', slates: 'slate ridge', thatch: 'thatch ridge' };

/** A way to build in a frame of one's own, with y = 0 the first cell above the ground. */
function site(map, x0, z0, y0 = GROUND) {
  const fill = ([ax, ay, az], [bx, by, bz], block) =>
    map.fill([x0 + ax, y0 + ay, z0 + az], [x0 + bx, y0 + by, z0 + bz], block);
  return { fill, set: (x, y, z, block) => fill([x, y, z], [x, y, z], block) };
}

/** Timber-framed walls round (0, 0) to (wide, deep), with a window every few cells. */
function storey({ fill, set }, wide, deep, y, tall, wall = 'plaster') {
  fill([0, y, 0], [wide, y + tall - 1, deep], wall);
  fill([0, y + tall - 1, 0], [wide, y + tall - 1, deep], 'wood');
  fill([1, y, 1], [wide - 1, y + tall - 1, deep - 1], 'air');
  fill([1, y - 1, 1], [wide - 1, y - 1, deep - 1], 'planks');
  for (let x = 0; x <= wide; x++) {
    for (let z = 0; z <= deep; z++) {
      const along = z === 0 || z === deep ? x : x === 0 || x === wide ? z : undefined;
      if (along === undefined) continue;
      if (along % 4 === 0 || (x % wide === 0 && z % deep === 0)) fill([x, y, z], [x, y + tall - 1, z], 'wood');
      else if (along % 4 === 2) set(x, y + 1, z, 'glass');
    }
  }
}

/** A pitched roof with its ridge along X, or along Z, overhanging by one. The span must be even. */
function roof({ fill }, wide, deep, y, cover, alongZ = false) {
  const [length, span] = alongZ ? [deep, wide] : [wide, deep];
  const strip = (from, to, across, low, high, block) =>
    alongZ
      ? fill([across, low, from], [across, high, to], block)
      : fill([from, low, across], [to, high, across], block);
  for (let across = -1; across <= span + 1; across++) {
    const height = y + Math.min(across, span - across);
    const rotation = (across < span / 2 ? 2 : 0) + (alongZ ? 1 : 0);
    strip(-1, length + 1, across, height, height, across === span / 2 ? RIDGES[cover] : `${cover}@${rotation}`);
    if (height > y)
      for (const end of [0, length]) strip(end, end, across, y, height - 1, across === span / 2 ? 'wood' : 'plaster');
  }
}

function bed({ set }, x, y, z) {
  set(x, y, z, 'linen');
  set(x, y, z + 1, 'blanket');
}

function table({ set }, x, y, z) {
  set(x, y, z, 'table');
  set(x + 1, y, z, 'table');
  set(x - 1, y, z, 'stool');
  set(x + 2, y, z, 'stool');
}

/** Its door is in the middle of the side that `facing` names: south (+Z) or north. */
export function addCottage(map, x, z, cover, facing = 'south') {
  const at = site(map, x, z);
  const [door, back] = facing === 'south' ? [8, 1] : [0, 7];
  storey(at, 10, 8, 0, 4);
  roof(at, 10, 8, 4, cover);
  at.fill([5, 0, door], [6, 2, door], 'air');
  at.fill([5, -1, door], [6, -1, door], 'planks');
  at.fill([4, -1, 3], [7, -1, 5], 'rug');
  at.fill([2, 0, back], [3, 1, back], 'cobble');
  at.fill([2, 2, back], [2, 8, back], 'cobble');
  at.set(3, 0, back, 'hearth');
  bed(at, 9, 0, 3);
  bed(at, 9, 0, 6);
  table(at, 2, 0, 4);
  at.set(7, 0, back, 'barrel');
  at.set(7, 1, back, 'lantern');
  for (const along of [1, 2, 3, 8, 9]) at.set(along, 0, door + (door ? 1 : -1), 'hedge');
}

/** A taproom and a kitchen; upstairs, three bedrooms off a hallway. */
export function addInn(map, x, z) {
  const at = site(map, x, z);
  storey(at, 16, 12, 0, 4, 'cobble');
  storey(at, 16, 12, 4, 4);
  roof(at, 16, 12, 8, 'slates');
  at.fill([1, 7, 1], [15, 7, 11], 'planks');
  at.fill([9, 0, 12], [10, 2, 12], 'air');
  at.fill([9, -1, 12], [10, -1, 12], 'planks');

  at.fill([5, 0, 1], [5, 2, 11], 'plaster');
  at.fill([5, 0, 7], [5, 1, 7], 'air');
  at.fill([1, 0, 1], [1, 0, 5], 'cobble');
  at.set(1, 1, 3, 'lantern');
  for (const along of [9, 10, 11]) at.set(1, 0, along, 'barrel');
  at.fill([7, 0, 3], [11, 0, 3], 'wood');
  at.set(7, 1, 3, 'lantern');
  for (const along of [7, 8, 10]) at.set(along, 0, 1, 'barrel');
  at.fill([9, -1, 6], [10, -1, 11], 'rug');
  table(at, 11, 0, 6);

  at.fill([14, 3, 6], [15, 3, 10], 'air');
  for (let step = 0; step < 4; step++) {
    if (step > 0) at.fill([14, 0, 9 - step], [15, step - 1, 9 - step], 'planks');
    at.fill([14, step, 9 - step], [15, step, 9 - step], 'stairs');
  }
  at.fill([1, 4, 5], [12, 6, 5], 'plaster');
  for (const wall of [4, 8, 12]) {
    at.fill([wall, 4, 6], [wall, 6, 11], 'plaster');
    at.fill([wall - 2, 4, 5], [wall - 2, 5, 5], 'air');
    bed(at, wall - 3, 4, 9);
    at.set(wall - 1, 4, 11, 'barrel');
    at.set(wall - 1, 5, 11, 'lantern');
  }
  at.fill([2, 3, 2], [13, 3, 3], 'rug');
  for (const [along, y, across] of [
    [1, 4, 1],
    [13, 4, 1],
    [15, 0, 1],
    [6, 0, 11],
  ]) {
    at.set(along, y, across, 'barrel');
    at.set(along, y + 1, across, 'lantern');
  }
  addCellar(at);
}

/** Under the taproom, down a flight of stairs from the kitchen. */
function addCellar(at) {
  at.fill([2, -5, 0], [14, -2, 10], 'brick');
  at.fill([3, -5, 1], [13, -5, 9], 'cobble');
  at.fill([3, -4, 1], [13, -2, 9], 'air');
  at.fill([3, -1, 1], [4, -1, 4], 'air');
  for (let step = 0; step < 4; step++) {
    at.fill([3, -5, 2 + step], [4, step - 5, 2 + step], 'cobble');
    at.fill([3, step - 4, 2 + step], [4, step - 4, 2 + step], 'stairs@2');
  }
  for (const [along, across] of [
    [7, 9],
    [8, 9],
    [9, 9],
    [13, 2],
    [13, 3],
    [13, 4],
    [8, 5],
    [9, 5],
    [6, 8],
  ])
    at.set(along, -4, across, 'barrel');
  for (const [along, across] of [
    [13, 3],
    [8, 5],
  ])
    at.set(along, -3, across, 'lantern');
}

/** A tower on a terrace, with its door to the south. The sails are a prop. */
export function addMill(map, x, y, z) {
  const at = site(map, x, z, y);
  at.fill([-1, 0, -1], [7, 14, 9], 'air');
  at.fill([-1, GROUND - y - 1, -1], [7, -2, 8], 'cobble');
  at.fill([-1, -1, -1], [7, -1, 8], 'meadow');
  at.fill([0, 0, 0], [6, 2, 6], 'cobble');
  at.fill([1, 3, 1], [5, 9, 5], 'plaster');
  for (const px of [1, 5]) for (const pz of [1, 5]) at.fill([px, 3, pz], [px, 9, pz], 'wood');
  at.fill([1, 0, 1], [5, 1, 5], 'air');
  at.fill([3, 0, 6], [3, 1, 6], 'air');
  at.set(1, 0, 5, 'barrel');
  at.set(1, 1, 5, 'lantern');
  for (const side of [1, 5]) at.set(side, 6, 3, 'glass');
  roof(site(map, x + 1, z + 1, y), 4, 4, 10, 'thatch', true);
  // A ladder leads up to the ledge round the tower.
  at.fill([7, 0, 2], [7, 2, 2], 'ladder@1');
}

export function addPen(map, x, z) {
  const at = site(map, x, z);
  for (const side of [0, 5]) at.fill([0, 0, side], [10, 0, side], 'fence');
  for (const side of [0, 10]) at.fill([side, 0, 1], [side, 0, 4], 'fence@1');
}

/** A covered gallery round a garden. */
export function addCourtyard(map, x, z) {
  const at = site(map, x, z);
  storey(at, 16, 16, 0, 4);
  at.fill([1, -1, 1], [15, -1, 15], 'cobble');
  for (let ring = -1; ring <= 4; ring++) {
    const far = 16 - ring;
    const y = 4 + Math.min(ring, 3 - ring);
    const outer = ring < 2 ? 0 : 2;
    at.fill([ring, y, ring], [far, y, ring], `tiles@${2 - outer}`);
    at.fill([ring, y, far], [far, y, far], `tiles@${outer}`);
    at.fill([ring, y, ring + 1], [ring, y, far - 1], `tiles@${3 - outer}`);
    at.fill([far, y, ring + 1], [far, y, far - 1], `tiles@${1 + outer}`);
  }
  for (const px of [4, 8, 12])
    for (const pz of [4, 8, 12]) if (px !== 8 || pz !== 8) at.fill([px, 0, pz], [px, 2, pz], 'pillar');
  at.fill([5, -1, 5], [11, -1, 11], 'meadow');
  at.fill([7, -1, 7], [9, -1, 9], 'water');
  at.fill([8, -1, 8], [8, 1, 8], 'pillar');
  at.set(8, -1, 8, 'cobble');
  for (const px of [1, 15]) for (const pz of [1, 15]) at.set(px, 0, pz, 'lantern');
  for (const px of [5, 11]) for (const pz of [5, 11]) at.set(px, 0, pz, 'hedge');
  at.fill([16, 0, 5], [16, 2, 7], 'air');
}

export function addWell(map, x, z) {
  const at = site(map, x, z);
  at.fill([0, 0, 0], [2, 0, 2], 'cobble');
  at.set(1, 0, 1, 'water');
  for (const side of [0, 2]) at.fill([side, 1, 1], [side, 2, 1], 'post');
  at.fill([0, 3, 0], [2, 3, 0], 'tiles@2');
  at.fill([0, 3, 2], [2, 3, 2], 'tiles');
  at.fill([0, 3, 1], [2, 3, 1], 'brick');
  at.fill([0, 4, 1], [2, 4, 1], 'tile ridge');
}

export function addBridge(map, from, to, z) {
  const at = site(map, 0, z);
  at.fill([from, -1, 0], [to, -1, 4], 'planks');
  for (const side of [0, 4]) {
    at.fill([from, 0, side], [to, 0, side], 'fence');
    for (let x = from + 3; x < to; x += 5) at.fill([x, -5, side], [x, -2, side], 'wood');
  }
}

/** A jetty over the deep pool in the river, with a ladder for swimmers. `x` is its end, and it runs east to the bank. */
export function addJetty(map, x, z) {
  const at = site(map, x, z, SEA);
  at.fill([0, 1, 0], [6, 1, 2], 'planks');
  for (const side of [0, 2]) at.fill([0, -POOL_DEPTH, side], [0, 0, side], 'wood');
  at.fill([0, -2, 1], [0, 0, 1], 'wood');
  at.fill([-1, 0, 1], [-1, 1, 1], 'ladder@3');
}

export function addLamp(map, x, z) {
  const at = site(map, x, z);
  at.fill([0, 0, 0], [0, 2, 0], 'post');
  at.set(0, 3, 0, 'lantern');
}

export function addField(map, x, z) {
  const at = site(map, x, z);
  at.fill([1, -1, 1], [9, -1, 7], 'dirt');
  for (let row = 1; row <= 7; row += 2) at.fill([1, 0, row], [9, 0, row], 'wheat');
  for (const side of [0, 8]) at.fill([0, 0, side], [10, 0, side], 'fence');
  for (const side of [0, 10]) at.fill([side, 0, 1], [side, 0, 7], 'fence@1');
}
