import { type Entity, type Marker, TICK_RATE, Trait, type Vec3, add, cellAt, length, rgb } from '@gable/core';
import { defineWorker } from '@gable/physics-worker';
import character, { Outfit } from '@gable/plugin-character';
import type models from '@gable/plugin-models';
import navigation from '@gable/plugin-navigation';
import contract, { LOOKS, Villager } from './contract.ts';

/** They do not jump or step onto tables, and their layer lets them pass through the player, the planks and the crates. */
const TUNING = { speed: 1.9, jumpHeight: 0, stepHeight: 0.5, layer: 'villager', yields: 'always' } as const;
const ROUTES = { maxDrop: 0, limit: 6000 };
/** The tunics of their figures, in a build without models. */
const TUNICS = ['#f1e6d0', '#4c9f70', '#8a5aa8', '#3f78a8'];
/** Cells within which a villager stops to greet a player. */
const GREETING = 2.4;

export default defineWorker(contract, (ctx) => {
  const characters = ctx.use(character).service;
  const navigator = ctx.use(navigation).service;
  const villagers = ctx.store(Villager);
  const marked = (wanted: string) => ctx.markers.filter(({ kind }) => kind === wanted);
  const feetOf = (entity: Entity): Vec3 => characters.stateOf(entity).feet;
  const gap = (a: Vec3, b: Vec3) => length(add(a, b, -1));

  function isUnderRoof({ position }: Marker): boolean {
    const [x, y, z] = cellAt(position);
    return ctx.grid.column(x, y + 2, z, Trait.ROOF) !== 0;
  }

  /** They come with the first player, and like a player they are in saved games but not in levels. */
  function populate(): void {
    for (const [index, marker] of marked('villager').entries()) {
      const entity = ctx.entities.create({ keep: 'session' });
      const look = index % LOOKS.length;
      villagers.add(entity, { lingers: index * TICK_RATE, isIndoors: isUnderRoof(marker) });
      ctx.store(Outfit).add(entity, { model: `models/${LOOKS[look]}.glb`, colour: rgb(TUNICS[look]!) });
      characters.attach(entity, marker.position, TUNING);
    }
  }

  function setOff(entity: Entity, isIndoors: boolean): void {
    const others = villagers.all().map((other) => navigator.routeOf(other).at(-1) ?? feetOf(other));
    const free = marked('errand').filter(({ position }) => others.every((place) => gap(place, position) > 1));
    const errands = free.filter((marker) => isUnderRoof(marker) === isIndoors);
    const errand = errands[Math.floor(ctx.random() * errands.length)];
    villagers.set(entity, { isIndoors, lingers: errand ? 0 : TICK_RATE });
    characters.face(entity, null);
    if (errand) navigator.goTo(entity, errand.position, ROUTES);
  }

  /** However an errand ends, the villager stays for a while and then takes another. */
  navigator.onOutcome(({ entity }) => {
    if (!villagers.has(entity)) return;
    navigator.stop(entity);
    villagers.set(entity, { lingers: Math.round((3 + ctx.random() * 6) * TICK_RATE) });
  });

  /** It stands for as long as the player does, and then goes on to where it was going: in, or out. */
  function greet(entity: Entity, player: Vec3): void {
    const { lingers, isIndoors } = villagers.get(entity)!;
    const wasWalking = navigator.statusOf(entity) !== undefined;
    navigator.stop(entity);
    characters.face(entity, add(player, feetOf(entity), -1));
    villagers.set(entity, {
      lingers: Math.max(lingers, TICK_RATE / 2),
      isIndoors: wasWalking ? !isIndoors : isIndoors,
    });
    if (wasWalking) ctx.find<typeof models>('models')?.service.playOnce(entity, 'wave');
  }

  ctx.system('simulate', () => {
    const players = ctx.players.all.flatMap(({ id }) => characters.characterOf(id) ?? []).map(feetOf);
    if (players.length > 0 && villagers.all().length === 0) populate();
    for (const entity of villagers.all()) {
      const near = players.find((player) => gap(player, feetOf(entity)) < GREETING);
      if (near) greet(entity, near);
      const { lingers, isIndoors } = villagers.get(entity)!;
      if (lingers > 0) villagers.set(entity, { lingers: lingers - 1 });
      else if (navigator.statusOf(entity) === undefined) setOff(entity, !isIndoors);
    }
  });
});
