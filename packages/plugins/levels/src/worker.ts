import { Body, type Entity, Focus, Transform, type Vec3, add } from '@gable/core';
import { defineWorker } from '@gable/physics-worker';
import type character from '@gable/plugin-character';
import contract, { type Arrival, WHEREABOUTS_VERSION, type Whereabouts, checkDestination } from './contract.ts';

export default defineWorker(contract, (ctx) => {
  const saved = ctx.saved<Whereabouts>({ version: WHEREABOUTS_VERSION, initial: { level: '' }, keep: 'game' });
  const { arrival } = saved.value;
  let isLeaving = false;

  function setLevel(level: string): void {
    saved.set({ level });
    ctx.ports.current.set(level);
  }

  function put(entity: Entity, feet: Vec3): void {
    const characters = ctx.find<typeof character>('character')?.service;
    const isCharacter = characters?.characterOf(ctx.players.ownerOf(entity)) === entity;
    if (isCharacter) return characters.teleport(entity, feet);
    const [x, y, z] = add(feet, [0, ctx.store(Focus).get(entity)!.height / 2, 0]);
    if (ctx.store(Body).has(entity)) ctx.physics.teleport(entity, [x, y, z]);
    else ctx.store(Transform).add(entity, { ...ctx.store(Transform).get(entity), x, y, z });
  }

  function putPlayers({ marker }: Arrival): void {
    const place = ctx.markers.find(({ kind, name }) => (marker === undefined ? kind === 'spawn' : name === marker));
    if (!place) return;
    for (const entity of ctx.store(Focus).all()) put(entity, place.position);
  }

  ctx.ports.current.set(saved.value.level);
  // This is the first message of each map. By then every plugin has been set up, and has brought its entities to life.
  ctx.ports.name.on((name) => {
    const { level, arrival: unplaced } = saved.value;
    if (unplaced) putPlayers(unplaced);
    if (unplaced || level === '') setLevel(level || name);
  });
  ctx.ports.refused.on(() => {
    isLeaving = false;
  });

  ctx.provide(() => ({
    get current() {
      return saved.value.level;
    },
    arrival,
    travel(level, marker) {
      const destination = checkDestination(level, marker);
      if (isLeaving) return;
      isLeaving = true;
      ctx.ports.wanted.emit(destination);
    },
  }));
});
