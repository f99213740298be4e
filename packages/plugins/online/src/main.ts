import { Hooks, defineMain } from '@gable/core';
import { net } from '@gable/net';
import { computed, signal, useUi } from '@gable/ui';
import { addCommands } from './commands.ts';
import contract, { type Online } from './contract.ts';
import { linkTo } from './link.ts';
import { Memory } from './memory.ts';
import { addScreens } from './screen/screens.tsx';
import { followNetwork } from './standing.ts';
import { Visits } from './visits.ts';

export default defineMain(contract, (ctx) => {
  const network = ctx.use(net).service;
  const ui = useUi(ctx);
  const memory = ui && new Memory();
  const standing = followNetwork(ctx, network);
  const visits = new Visits(ctx, network, memory);
  const hasAnswered = signal(false);
  const available = computed(() => hasAnswered.value || standing.isInWorld.value);
  const link = computed(() => {
    const world = standing.world.value;
    return ui && world && standing.isInWorld.value ? linkTo(world.id) : undefined;
  });
  const screens = ui && memory && addScreens(ui, { ctx, network, standing, visits, memory }, available);
  addCommands(ctx, network);

  const changed = new Hooks('online changed');
  ctx.onDispose(available.subscribe(() => changed.call()));
  ctx.onDispose(link.subscribe(() => changed.call()));
  ctx.provide((user): Online => ({
    get available() {
      return available.value;
    },
    get link() {
      return link.value;
    },
    onChange: (listener) => changed.add(user, listener),
    show: () => screens?.show(),
    showChat: () => screens?.chat(),
    invite: (world) => screens?.entrance.invite(world),
    leave: () => (screens ? screens.entrance.leave() : visits.leave()),
    colourOf: standing.colourOf,
    setCredentials: (provide) => visits.addCredentials(user, provide),
  }));

  async function lookForServer(): Promise<void> {
    hasAnswered.value = await network.reaches(ctx.options.server ?? undefined).catch(() => false);
  }
  if (ui) ctx.shown.then(ctx.guard('server', lookForServer)).catch(() => {});
});
