import { type Dispose, type Entity, Pose, arg, defineMain } from '@gable/core';
import { useUi } from '@gable/ui';
import contract, { Wanderer } from './contract.ts';

export default defineMain(contract, (ctx) => {
  ctx.command('wanderer', {
    help: 'Adds someone who strolls about.',
    args: [arg.text('NAME'), arg.vector('X Y Z')],
    run: (name, feet) => ctx.ports.add.request({ name, feet }),
  });

  const ui = useUi(ctx);
  if (!ui) return;
  const wanderers = ctx.store(Wanderer);
  const poses = ctx.store(Pose);
  const labels = new Map<Entity, Dispose>();
  ctx.system('update', () => {
    for (const [entity, remove] of labels) {
      if (wanderers.has(entity)) continue;
      labels.delete(entity);
      remove();
    }
    for (const entity of wanderers.all().filter((one) => !labels.has(one))) {
      const position = () => {
        const pose = poses.get(entity);
        return pose && ([pose.x, pose.y + 1.2, pose.z] as const);
      };
      labels.set(entity, ui.label({ text: () => wanderers.get(entity)?.name ?? '', position }));
    }
  });
});
