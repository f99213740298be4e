import { Focus } from '@gable/core';
import { defineWorker } from '@gable/physics-worker';
import type character from '@gable/plugin-character';
import contract, { Avatar } from './contract.ts';

export default defineWorker(contract, (ctx) => {
  const avatars = ctx.store(Avatar);
  const focus = ctx.store(Focus);
  const changes = ctx.changes(Focus);

  /** A page has only its own player's Focus, so it could not otherwise tell who the others are. */
  function markAvatars(): void {
    const { removed, written } = changes.take();
    for (const { entity } of removed) {
      if (avatars.has(entity)) avatars.remove(entity);
    }
    for (const index of written) {
      const entity = ctx.entities.idOf(index);
      avatars.add(entity, { player: ctx.players.ownerOf(entity), height: focus.height[index]! });
    }
  }

  markAvatars();
  ctx.system('move', markAvatars);
  ctx.when<typeof character>('character', ({ service }) => service.onAppeared(markAvatars));
});
