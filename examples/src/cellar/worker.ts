import { Appearance, type Entity, Transform, type Vec3, add, length } from '@gable/core';
import { defineWorker } from '@gable/physics-worker';
import character from '@gable/plugin-character';
import levels from '@gable/plugin-levels';
import contract, { Key } from './contract.ts';

const REACH = 1.2;

export default defineWorker(contract, (ctx) => {
  const characters = ctx.use(character).service;
  const journeys = ctx.use(levels).service;
  const keys = ctx.store(Key);
  // This belongs to the open level, and stays there.
  const level = ctx.saved<{ key: Entity | null; isFurnished: boolean }>({
    version: 1,
    initial: { key: null, isFurnished: false },
  });
  // This belongs to the saved game, and goes along.
  const trips = ctx.saved({ version: 1, initial: 0, keep: 'game' });
  if (journeys.arrival) trips.set(trips.value + 1);
  ctx.ports.trips.set(trips.value);

  const keyMarker = ctx.markers.find(({ kind }) => kind === 'key');
  if (keyMarker && !level.value.isFurnished) level.set({ key: layKey(keyMarker.position), isFurnished: true });

  function layKey([x, y, z]: Vec3): Entity {
    const key = ctx.entities.create();
    ctx.store(Transform).add(key, { x, y: y + 0.6, z });
    ctx.store(Appearance).add(key, { width: 0.8, height: 0.3, depth: 0.2, colour: 0xffc857, glow: 0.6 });
    return key;
  }

  function pickUpKey(player: Entity): void {
    if (level.value.key === null) return;
    ctx.entities.destroy(level.value.key);
    level.set({ ...level.value, key: null });
    keys.add(player);
  }

  function openGate(player: Entity): void {
    if (!keys.has(player)) return;
    keys.remove(player);
    ctx.voxels.edit({ box: { min: [-1, 0, -9], max: [1, 3, -9] }, block: 'air' });
  }

  function useMarkers(player: Entity): void {
    const { feet } = characters.stateOf(player);
    for (const { kind, position, data } of ctx.markers) {
      if (length(add(position, feet, -1)) > REACH) continue;
      if (kind === 'stairs') journeys.travel(data as string, 'landing');
      if (kind === 'key') pickUpKey(player);
      if (kind === 'gate') openGate(player);
    }
  }

  ctx.system('queries', () => {
    for (const { id } of ctx.players.all) {
      const player = characters.characterOf(id);
      if (player !== undefined) useMarkers(player);
    }
  });
});
