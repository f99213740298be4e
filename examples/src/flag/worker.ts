import { Appearance, Transform, rgb } from '@gable/core';
import { defineWorker } from '@gable/physics-worker';
import contract, { Flag } from './contract.ts';

export default defineWorker(contract, (ctx) => {
  const { players } = ctx;
  const flags = ctx.store(Flag);
  const transforms = ctx.store(Transform);

  ctx.ports.plant.on((colour) => {
    // The sender and their place are the server's own facts, so a guest cannot lie about either.
    const { id, entity } = players.sender;
    if (entity === undefined) return;
    const { x, y, z } = transforms.get(entity)!;

    const flag = flags.all().find((one) => players.ownerOf(one) === id) ?? ctx.entities.create();
    players.give(flag, id);
    flags.add(flag);
    transforms.add(flag, { x, y: y + 0.6, z });
    ctx.store(Appearance).add(flag, { width: 0.15, height: 3, depth: 0.15, colour: rgb(colour), glow: 0.5 });
    ctx.ports.planted.emit(flag);
  });
});
