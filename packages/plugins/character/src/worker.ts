import { type Entity, Focus, type Vec3, check } from '@gable/core';
import { defineWorker } from '@gable/physics-worker';
import { Cast } from './cast.ts';
import contract, { Character, type Characters } from './contract.ts';
import { controlsOf } from './controls.ts';
import { moveCharacters } from './move.ts';
import { openGround } from './open-ground.ts';
import { keepCharactersClear } from './veto.ts';

export default defineWorker(contract, (ctx) => {
  const cast = new Cast(ctx);
  const controls = controlsOf(ctx, cast);
  const focus = ctx.store(Focus);
  const focused = ctx.select(ctx.store(Character), focus);
  const spawnPoint = () => ctx.markers.find(({ kind }) => kind === 'spawn')?.position;

  /** The oldest character with a Focus. */
  function player(): Entity | undefined {
    let oldest: Entity | undefined;
    for (const index of focused) oldest = Math.min(oldest ?? Infinity, ctx.entities.idOf(index));
    return oldest;
  }

  function makePlayer(feet: Vec3): void {
    const entity = ctx.entities.create({ keep: 'session' });
    focus.add(entity);
    controls.attach(entity, feet);
  }

  const service: Characters = { ...controls, player };
  ctx.provide(() => service);

  ctx.ports.enter.on(() => {
    if (player() === undefined) makePlayer(spawnPoint() ?? openGround(ctx.grid, ctx.options.radius));
  });

  ctx.ports.teleport.answer((feet) => {
    const entity = player();
    if (entity === undefined) makePlayer(check.vector('feet', feet));
    else controls.teleport(entity, feet);
  });

  ctx.system('commands', () => {
    const entity = player();
    if (entity === undefined) return;
    const [x, , z] = ctx.actions.vector('move');
    controls.steer(entity, x, z);
    if (ctx.actions.pressed('jump')) controls.jump(entity, true);
    if (!ctx.actions.down('jump')) controls.jump(entity, false);
  });

  moveCharacters(ctx, cast, controls, (entity) => (focus.has(entity) ? spawnPoint() : undefined));
  keepCharactersClear(ctx, cast);
});
