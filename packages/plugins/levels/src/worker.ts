import { Body, type Entity, Focus, TICK_RATE, Transform, type Vec3, add } from '@gable/core';
import { defineWorker } from '@gable/physics-worker';
import type character from '@gable/plugin-character';
import contract, { type Arrival, WHEREABOUTS_VERSION, type Whereabouts, checkDestination } from './contract.ts';

/** On a server there may be no host to make a travel, so after this many ticks it can be asked for again. */
const PATIENCE = 5 * TICK_RATE;

export default defineWorker(contract, (ctx) => {
  const saved = ctx.saved<Whereabouts>({ version: WHEREABOUTS_VERSION, initial: { level: '' }, keep: 'game' });
  const { arrival } = saved.value;
  const isServer = ctx.side === 'authority';
  /** The tick until which a travel that has been asked for keeps others from being asked for. */
  let leavingUntil = -1;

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

  function placePlayers(): void {
    const { level, arrival: unplaced } = saved.value;
    if (!unplaced) return;
    putPlayers(unplaced);
    setLevel(level);
    if (isServer) ctx.ports.arrived.emit(unplaced);
  }
  // This is the first message of each map. By then every plugin has been set up, and has brought its entities to life.
  ctx.ports.name.on((name) => {
    placePlayers();
    if (saved.value.level === '') setLevel(name);
  });
  // On a server that message comes a round trip late.
  if (isServer) ctx.system('commands', placePlayers);
  ctx.ports.refused.on(() => {
    leavingUntil = -1;
  });

  ctx.provide(() => ({
    get current() {
      return saved.value.level;
    },
    arrival,
    travel(level, marker) {
      const destination = checkDestination(level, marker);
      if (ctx.tick <= leavingUntil) return;
      leavingUntil = isServer ? ctx.tick + PATIENCE : Infinity;
      ctx.ports.wanted.emit(destination);
    },
  }));
});
