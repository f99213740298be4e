import { MapBuilder } from '@gable/core';

export const SIZE = [256, 64, 256];
/** From `--scale` and `--sleeping`. */
export const [SCALE, SLEEPING] = process.argv.slice(3).map(Number);

/** Hills, caves and six houses: about two million solid cells. `across` repeats it along X. */
export function benchmarkWorld(across = SCALE) {
  const map = new MapBuilder();
  const [stone, dirt, grass] = ['stone', 'dirt', 'grass'].map(map.palette.find);
  const heightAt = (x, z) => Math.round(33 + 8 * Math.sin(x / 19) * Math.cos(z / 23) + 3 * Math.sin(x / 7 + z / 9));
  const hollow = (x, y, z) =>
    Math.sin(x / 6.5 + Math.sin(z / 11) * 2) + Math.sin(y / 3.7 + x / 17) + Math.sin(z / 7.3 + Math.sin(y / 5)) > 1.85;
  for (let x = 0; x < SIZE[0] * across; x++) {
    for (let z = 0; z < SIZE[2]; z++) {
      const top = heightAt(x % SIZE[0], z);
      for (let y = 0; y <= top; y++)
        if (y === 0 || !hollow(x % SIZE[0], y, z)) map.set(x, y, z, y === top ? grass : y > top - 3 ? dirt : stone);
    }
  }
  for (let house = 0; house < 6 * across; house++) {
    const x = 20 + (house % 6) * 38 + Math.floor(house / 6) * SIZE[0];
    const z = 40 + (house % 3) * 70;
    const y = heightAt((x + 5) % SIZE[0], z + 4);
    map.fill([x, y - 3, z], [x + 10, y + 5, z + 8], 'brick');
    map.fill([x + 1, y + 1, z + 1], [x + 9, y + 4, z + 7], 'air');
    map.fill([x + 5, y + 1, z], [x + 5, y + 2, z], 'air');
  }
  return map;
}
