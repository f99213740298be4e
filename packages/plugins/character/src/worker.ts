import { Focus, check } from '@gable/core';
import { defineWorker } from '@gable/physics-worker';
import { Cast } from './cast.ts';
import contract, { type Characters } from './contract.ts';
import { controlsOf } from './controls.ts';
import { moveCharacters } from './move.ts';
import { openGround } from './open-ground.ts';
import { PlayerCharacters } from './players.ts';
import { keepCharactersClear } from './veto.ts';

export default defineWorker(contract, (ctx) => {
  const cast = new Cast(ctx);
  const controls = controlsOf(ctx, cast);
  const focus = ctx.store(Focus);
  const playerCharacters = new PlayerCharacters(ctx, controls);
  const spawnPoint = () => ctx.markers.find(({ kind }) => kind === 'spawn')?.position;
  const player = () => playerCharacters.of(ctx.players.sender.id);

  const service: Characters = { ...controls, player, characterOf: (id) => playerCharacters.of(id) };
  ctx.provide(() => service);

  ctx.ports.enter.on(() => {
    if (player() !== undefined) return;
    playerCharacters.make(ctx.players.sender, spawnPoint() ?? openGround(ctx.grid, ctx.options.radius));
  });

  ctx.ports.teleport.answer((feet) => {
    const entity = player();
    if (entity === undefined) playerCharacters.make(ctx.players.sender, check.vector('feet', feet));
    else controls.teleport(entity, feet);
  });

  moveCharacters(ctx, cast, controls, (entity) => (focus.has(entity) ? spawnPoint() : undefined));
  keepCharactersClear(ctx, cast);
});
