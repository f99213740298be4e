import { type Entity, type Vec3, add, check, length, rgb } from '@gable/core';
import { defineWorker } from '@gable/physics-worker';
import character, { Outfit } from '@gable/plugin-character';
import health from '@gable/plugin-health';
import navigation from '@gable/plugin-navigation';
import contract, { Enemy } from './contract.ts';

/** In cells: how far it notices a player, how far it bites, and how far a player strikes. */
const SIGHT = 16;
const BITE = 1.3;
const STRIKE = 2.5;

export default defineWorker(contract, (ctx) => {
  const characters = ctx.use(character).service;
  const healths = ctx.use(health).service;
  const navigator = ctx.use(navigation).service;
  const enemies = ctx.store(Enemy);
  const feetOf = (entity: Entity): Vec3 => characters.stateOf(entity).feet;
  const gap = (a: Entity, b: Entity) => length(add(feetOf(a), feetOf(b), -1));

  ctx.ports.add.answer((given) => {
    const home = check.vector('feet', given);
    const enemy = ctx.entities.create();
    enemies.add(enemy, { home });
    ctx.store(Outfit).add(enemy, { colour: rgb('#7a2f8f') });
    characters.attach(enemy, home, { speed: 4 });
    healths.attach(enemy, { max: 6 });
    return enemy;
  });

  function hunt(enemy: Entity, players: Entity[]): void {
    const inSight = players.filter((player) => gap(enemy, player) < SIGHT);
    const [prey] = inSight.sort((a, b) => gap(enemy, a) - gap(enemy, b));
    // An order that it has already changes nothing, so one can be given in every tick.
    if (prey === undefined) navigator.goTo(enemy, enemies.get(enemy)!.home, { pace: 0.5 });
    else if (healths.stateOf(enemy)!.points <= 2) navigator.flee(enemy, prey, { distance: SIGHT / 2 });
    else navigator.follow(enemy, prey, { within: 0.8 });
    // The player's grace time paces the bites.
    if (prey !== undefined && gap(enemy, prey) < BITE) healths.damage(prey, 2, { by: enemy, knock: 6 });
  }

  ctx.system('simulate', () => {
    const living: Entity[] = [];
    for (const player of ctx.players.all) {
      const entity = characters.characterOf(player.id);
      if (entity === undefined || !healths.isAlive(entity)) continue;
      living.push(entity);
      if (!player.actions.pressed('strike')) continue;
      const near = enemies.all().filter((enemy) => gap(enemy, entity) < STRIKE);
      for (const enemy of near) healths.damage(enemy, 2, { by: entity, knock: 8 });
    }
    for (const enemy of enemies.all().filter(healths.isAlive)) hunt(enemy, living);
  });
});
