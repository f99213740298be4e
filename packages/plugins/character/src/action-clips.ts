import type { WorkerContext } from '@gable/physics-worker';
import type modelsContract from '@gable/plugin-models';
import type contract from './contract.ts';
import type { PlayerCharacters } from './players.ts';

/** Has each player's model play the clip that the option `actionClips` gives for an action that they press. */
export function playActionClips(ctx: WorkerContext<typeof contract>, characters: PlayerCharacters): void {
  ctx.system('commands', () => {
    const { actionClips, actionBone } = ctx.options;
    for (const [action, clip] of Object.entries(actionClips)) {
      for (const { id, actions } of ctx.players.all) {
        const entity = characters.of(id);
        if (entity === undefined || !actions.pressed(action)) continue;
        ctx.find<typeof modelsContract>('models')?.service.playOnce(entity, clip, { bone: actionBone });
      }
    }
  });
}
