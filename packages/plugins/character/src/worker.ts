import { Focus, Hooks, check } from '@gable/core';
import { defineWorker } from '@gable/physics-worker';
import { playActionClips } from './action-clips.ts';
import { Arrivals } from './arrivals.ts';
import { Cast } from './cast.ts';
import contract, { type Characters, type Crush } from './contract.ts';
import { controlsOf } from './controls.ts';
import { elbowRoom } from './elbow-room.ts';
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
  const arrivals = new Arrivals(ctx, playerCharacters);
  const crushListeners = new Hooks<[Crush]>('onCrushed');

  ctx.provide((user): Characters => ({
    ...controls,
    player,
    characterOf: (id) => playerCharacters.of(id),
    onCrushed: (listener) => crushListeners.add(user, listener),
    onAppeared: (listener) => arrivals.listen(user, listener),
  }));

  ctx.ports.enter.on(() => {
    // Only the server knows where a player left.
    if (ctx.side === 'replica' || player() !== undefined) return;
    const { sender } = ctx.players;
    const entity = playerCharacters.bringBack(sender, () => spawnPoint() ?? openGround(ctx.grid, ctx.options.radius));
    const aside = ctx.side === 'authority' && elbowRoom(ctx, cast, controls, entity);
    if (aside) controls.teleport(entity, aside);
    arrivals.announce(sender.id, entity);
  });

  ctx.ports.teleport.answer((feet) => {
    const { sender } = ctx.players;
    const entity = player();
    if (entity === undefined) arrivals.announce(sender.id, playerCharacters.make(sender, check.vector('feet', feet)));
    else controls.teleport(entity, feet);
  });

  function announce(crush: Crush): void {
    ctx.ports.crushed.emit(crush);
    // A listener may have destroyed the character while it heard of another.
    if (ctx.entities.exists(crush.entity)) crushListeners.call(crush);
  }

  moveCharacters(ctx, cast, controls, (entity) => (focus.has(entity) ? spawnPoint() : undefined), announce);
  keepCharactersClear(ctx, cast);
  playActionClips(ctx, playerCharacters);
});
