import { clamp, mix } from '@gable/core';

/** The height of the village's ground, and of the sea's surface. */
export const GROUND = 8;
export const SEA = 5;
/** The river and the sea are two cells deep, and the pool by the jetty this many. */
export const POOL_DEPTH = 5;
const REACH = 96;
const SEA_REACH = 288;

export const chance = (x, z, salt = 0) => mix(mix(mix(salt) ^ x) + z) / 2 ** 32;
const ease = (from, to, value) => ((t) => t * t * (3 - 2 * t))(clamp((value - from) / (to - from), 0, 1));

export function noise(x, z, salt) {
  const cx = Math.floor(x);
  const cz = Math.floor(z);
  const along = (dz) =>
    chance(cx, cz + dz, salt) + (chance(cx + 1, cz + dz, salt) - chance(cx, cz + dz, salt)) * ease(0, 1, x - cx);
  return along(0) + (along(1) - along(0)) * ease(0, 1, z - cz);
}

export const riverAt = (z) => 33 + Math.sin(z / 15) * 4;

/** The first cell of air over the land. */
export function heightAt(x, z) {
  const hill = (cx, cz, radius, height) => height * (1 - ease(0, radius, Math.hypot(x - cx, z - cz)));
  const wild = ease(27, 44, Math.max(Math.abs(x + 2), Math.abs(z)));
  const rolling = noise(x / 22, z / 22, 1) * 7 + noise(x / 8, z / 8, 2) * 2 - 2;
  const hills = rolling + hill(-22, -58, 44, 24) + hill(-62, -14, 34, 14) + hill(58, -36, 28, 12);
  const shore = ease(66, 92, Math.hypot(x, z) + noise(x / 16, z / 16, 3) * 10 - 5);
  const river = 1 - ease(2.5, 7, Math.abs(x - riverAt(z)));
  const low = Math.max(shore, river);
  return Math.round((GROUND + hills * wild) * (1 - low) + (SEA - 2) * low);
}

export function addLand(map) {
  map.fill([-SEA_REACH, SEA - 3, -SEA_REACH], [SEA_REACH - 1, SEA - 3, SEA_REACH - 1], 'sand');
  map.fill([-SEA_REACH, SEA - 2, -SEA_REACH], [SEA_REACH - 1, SEA - 1, SEA_REACH - 1], 'water');
  for (let x = -REACH; x < REACH; x++) {
    for (let z = -REACH; z < REACH; z++) {
      const top = heightAt(x, z) - 1;
      const steep =
        Math.max(
          ...[
            [1, 0],
            [-1, 0],
            [0, 1],
            [0, -1],
          ].map(([dx, dz]) => top + 1 - heightAt(x + dx, z + dz)),
        ) > 1;
      const green = noise(x / 9, z / 9, 4) + chance(x, z) * 0.2 > 0.68 ? 'meadow' : 'grass';
      map.fill([x, SEA - 3, z], [x, top, z], 'stone');
      if (top <= SEA) map.fill([x, SEA - 3, z], [x, top, z], 'sand');
      else if (!steep) map.set(x, top, z, green);
    }
  }
}

/** Deepens the river round a point, so that there is somewhere to dive. */
export function addPool(map, cx, cz) {
  const water = map.palette.resolve('water');
  for (let x = cx - 5; x <= cx + 5; x++) {
    for (let z = cz - 8; z <= cz + 8; z++) {
      const share = Math.hypot((x - cx) / 5, (z - cz) / 8);
      const depth = Math.min(Math.round(2 + (1 - share) * 6), POOL_DEPTH);
      // The land is a crust, so the pool needs a lining.
      map.fill([x, SEA - POOL_DEPTH - 1, z], [x, SEA - 3, z], 'sand');
      if (depth > 2 && map.get(x, SEA - 1, z) === water) map.fill([x, SEA - depth, z], [x, SEA - 1, z], 'water');
    }
  }
}

/** A winding tunnel into the northern hill, ending in a chamber with crystals. */
export function addCave(map) {
  const dig = (cx, cz, radius, height) => {
    for (let x = Math.floor(cx - radius); x <= cx + radius; x++) {
      for (let z = Math.floor(cz - radius); z <= cz + radius; z++) {
        const share = Math.hypot(x - cx, z - cz) / radius + noise(x / 3, z / 3, 5) * 0.25;
        if (share >= 1.1) continue;
        map.fill([x, GROUND, z], [x, GROUND + Math.max(2, Math.round(height * Math.sqrt(1.2 - share))), z], 'air');
        map.set(x, GROUND - 1, z, chance(x, z, 6) > 0.8 ? 'cobble' : 'dirt');
      }
    }
  };
  for (let z = -30; z >= -50; z--) dig(-14 + Math.sin((z + 30) / 6) * 3, z, 2.8, 3);
  dig(-19, -56, 9, 5);
  dig(-29, -53, 5, 4);
  for (const [x, z] of [
    [-24, -60],
    [-14, -59],
    [-29, -56],
    [-19, -62],
    [-26, -51],
    [-13, -53],
  ])
    map.set(x, GROUND, z, 'crystal');
  map.fill([-21, GROUND - 1, -58], [-18, GROUND - 1, -56], 'water');
  for (const z of [-34, -41, -48]) map.set(Math.round(-14 + Math.sin((z + 30) / 6) * 3) - 2, GROUND, z, 'lantern');

  // A shaft too deep to jump out of, and a grotto at its foot.
  for (let x = -42; x <= -29; x++) {
    for (let z = -55; z <= -46; z++) {
      const share = Math.min(Math.hypot(x + 38, z + 50.5) / 4, Math.hypot((x + 33) / 2, z + 52) / 2);
      if (share <= 1) map.fill([x, 3, z], [x, share < 0.7 ? 6 : 5, z], 'air');
    }
  }
  map.fill([-32, 3, -53], [-30, GROUND, -51], 'air');
  for (const [x, z] of [
    [-41, -52],
    [-39, -47],
    [-36, -53],
  ])
    map.set(x, 3, z, 'amethyst');
}

export function addTree(map, x, y, z, kind) {
  const trunk = 3 + Math.floor(chance(x, z, 7) * 3);
  const radius = kind === 'pine' ? 3 : 2.6 + chance(x, z, 8);
  for (let dy = -2; dy <= 6; dy++) {
    for (let dx = -4; dx <= 4; dx++) {
      for (let dz = -4; dz <= 4; dz++) {
        const cone = dy >= -1 && Math.hypot(dx, dz) <= (6 - dy) * 0.42 - (dy & 1 ? 0 : 0.7) + 0.3;
        const ball = Math.hypot(dx, (dy - 1) * 1.25, dz) + chance(x + dx + dy * 9, z + dz, 9) * 0.6 <= radius + 0.3;
        if ((kind === 'pine' ? cone : ball) && !map.get(x + dx, y + trunk + dy, z + dz))
          map.set(x + dx, y + trunk + dy, z + dz, kind);
      }
    }
  }
  map.fill([x, y, z], [x, y + trunk, z], 'trunk');
}

export function addIsland(map, cx, y, cz, radius) {
  for (let x = cx - radius; x <= cx + radius; x++) {
    for (let z = cz - radius; z <= cz + radius; z++) {
      const depth = Math.round((radius - Math.hypot(x - cx, z - cz)) * (0.8 + chance(x, z, 10) * 0.5));
      if (depth < 1) continue;
      map.fill([x, y - depth, z], [x, y - 1, z], 'stone');
      map.set(x, y - 1, z, 'dirt');
      map.set(x, y, z, 'meadow');
    }
  }
  addTree(map, cx + 1, y + 1, cz - 1, 'blossom');
}

/** Trees outside the village, and flowers on any grass with air above it. */
export function addPlants(map) {
  const grassy = ['grass', 'meadow'].map((name) => map.palette.resolve(name));
  for (let x = -REACH; x < REACH; x++) {
    for (let z = -REACH; z < REACH; z++) {
      const y = heightAt(x, z);
      if (!grassy.includes(map.get(x, y - 1, z)) || map.get(x, y, z)) continue;
      const wild = Math.max(Math.abs(x + 2), Math.abs(z)) > 31 && Math.abs(z - 2) > 5 && Math.hypot(x - 5, z + 32) > 12;
      const cellX = Math.floor(x / 7);
      const cellZ = Math.floor(z / 7);
      const chosen =
        x === cellX * 7 + Math.floor(chance(cellX, cellZ, 11) * 5) &&
        z === cellZ * 7 + Math.floor(chance(cellX, cellZ, 12) * 5);
      const roll = chance(x, z, 13);
      if (wild && chosen && noise(x / 20, z / 20, 14) > 0.3)
        addTree(map, x, y, z, y > 15 ? 'pine' : roll < 0.18 ? 'autumn' : 'leaves');
      else if (roll < 0.045) map.set(x, y, z, `tuft@${(x + z) & 3}`);
      else if (roll < 0.16 && noise(x / 6, z / 6, 15) > 0.72)
        map.set(x, y, z, `${['poppy', 'daisy', 'cornflower'][Math.floor(noise(x / 9, z / 9, 16) * 3)]}@${x & 3}`);
    }
  }
}
