import { Body, add } from '@gable/core';
import { defineWorker } from '@gable/physics-worker';
import character, { Character } from '@gable/plugin-character';
import contract, { JumpPad } from './contract.ts';

export default defineWorker(contract, (ctx) => {
  const pads = ctx.store(JumpPad);
  ctx.ports.place.answer((at) => {
    const shape = { type: 'cylinder', radius: 0.8, height: 0.2 } as const;
    pads.add(ctx.physics.spawn({ kind: 'sensor', shape, position: add(at, [0, 0.1, 0]), colour: '#43f0a0' }));
  });

  ctx.physics.onContact(({ entity, other, started }) => {
    if (!started || other === null || !pads.has(entity)) return;
    const up = [0, ctx.options.speed, 0] as const;
    if (ctx.store(Character).has(other)) ctx.use(character).service.launch(other, up);
    else if (ctx.store(Body).get(other)?.spec.kind === 'dynamic') ctx.physics.setVelocity(other, up);
  });
});
