import type { Vec3 } from '@gable/core';
import { DEEP, type House, PLOT } from '../houses.ts';
import { chance } from '../noise.ts';
import type { Highlands } from './blocks.ts';
import { altitudeAt } from './relief.ts';
import { wave } from './waves.ts';
import { TALLEST_TREE } from './woods.ts';

/** The house of the plot that holds a cell. Houses gather in hamlets, on low ground that is dry and nearly level. */
export function houseAt(world: Highlands, cellX: number, cellZ: number): House | undefined {
  const { salts, options } = world;
  const px = Math.floor(cellX / PLOT);
  const pz = Math.floor(cellZ / PLOT);
  const roll = (use: number) => chance(salts[17]!, px, pz, use);
  if (roll(0) >= options.houses || wave(salts[18]!, px / 6, pz / 6) < 0.25) return undefined;
  const x = px * PLOT + 10 + Math.floor(roll(1) * 30);
  const z = pz * PLOT + 10 + Math.floor(roll(2) * 28);
  const wide = roll(3) < 0.5 ? 8 : 12;
  const heightAt = (dx: number, dz: number) => Math.round(altitudeAt(world, x + dx, z + dz));
  const y = heightAt(4, DEEP + 1);
  if (y <= options.seaLevel + 2 || y > options.seaLevel + 70) return undefined;
  const isLevel = [0, wide].every((dx) => [0, DEEP].every((dz) => Math.abs(heightAt(dx, dz) - y) <= 1));
  return isLevel ? { x, y, z, wide } : undefined;
}

/** Plots each way from the origin among which the player's house is chosen. */
const SEARCH = 24;

/** How good the view from a house is, to the north-west, where a new camera looks: high ground far off, and water near. */
function viewFrom(world: Highlands, { x, y, z }: House): number {
  const ahead = (cells: number) => altitudeAt(world, x - cells * 0.6, z - cells * 0.8);
  const near = [50, 100, 150, 200, 250].map(ahead);
  const peak = Math.max(...[700, 900, 1100, 1400].map(ahead));
  const water = Math.min(...near) < world.options.seaLevel ? 100 : 0;
  const blocked = Math.max(0, Math.max(...near) - y);
  return Math.min(peak, 300) + water + Math.min(y - world.options.seaLevel, 30) * 2 - blocked * 3;
}

/** At the corner of the house with the best view, where the house hides little of it, or else over the origin. */
export function spawnIn(world: Highlands): Vec3 {
  const ground = Math.max(world.options.seaLevel, Math.round(altitudeAt(world, 0, 0)));
  let spawn: Vec3 = [0.5, ground + TALLEST_TREE, 0.5];
  let best = -Infinity;
  for (let px = -SEARCH; px <= SEARCH; px++) {
    for (let pz = -SEARCH; pz <= SEARCH; pz++) {
      const house = houseAt(world, px * PLOT, pz * PLOT);
      const score = house ? viewFrom(world, house) : -Infinity;
      if (!house || score <= best) continue;
      best = score;
      spawn = [house.x + 0.5, house.y, house.z + 10.5];
    }
  }
  return spawn;
}
