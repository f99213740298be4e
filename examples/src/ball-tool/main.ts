import { PatchBuilder, add, defineMain, length } from '@gable/core';
import editor from '@gable/plugin-editor';
import contract from './contract.ts';

export default defineMain(contract, (ctx) => {
  ctx.use(editor).service.addTool({
    name: 'ball',
    label: 'Ball',
    hint: 'Drag from the middle of the ball to its edge.',
    indicator: 'placement',
    async release({ from, to, block, edit }) {
      const index = await ctx.voxels.resolve(block);
      const radius = Math.min(32, Math.round(length(add(to, from, -1))));
      const ball = new PatchBuilder();
      for (let x = -radius; x <= radius; x++) {
        for (let z = -radius; z <= radius; z++) {
          for (let y = -radius; y <= radius; y++)
            if (length([x, y, z]) <= radius) ball.set(...add(from, [x, y, z]), index);
        }
      }
      await edit({ patch: ball.build(), only: 'empty' });
    },
    draw(gizmos, { stroke }) {
      if (stroke) gizmos.line(add(stroke.from, [0.5, 0.5, 0.5]), add(stroke.to, [0.5, 0.5, 0.5]), '#ffc857');
    },
  });
});
