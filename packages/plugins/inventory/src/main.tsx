import { type Dispose, arg, defineMain } from '@gable/core';
import type editor from '@gable/plugin-editor';
import { useRender } from '@gable/render';
import { useUi } from '@gable/ui';
import { Bag } from './components.ts';
import contract from './contract.ts';
import { addControls } from './controls.ts';
import { drawCarried } from './drawing/carried.ts';
import { drawDrops } from './drawing/drops.ts';
import { drawHand } from './drawing/hand.ts';
import { createLooks } from './drawing/looks.ts';
import { createPage } from './page.ts';
import { ItemIcon } from './screen/icon.tsx';
import { createScreens } from './screen/screens.tsx';
import { MOST_ITEMS } from './stacks.ts';

const nothing = () => {};

export default defineMain(contract, (ctx) => {
  const { ports } = ctx;
  const page = createPage(ctx);
  ctx.when<typeof editor>('editor', ({ service }) => service.takePlayControls());
  addControls(ctx);
  const ui = useUi(ctx);
  const screens = ui && createScreens(page, ui);

  function draw(): () => void {
    const render = useRender(ctx);
    if (!render) return nothing;
    const lookOf = createLooks(page, render);
    drawDrops(page, render, lookOf);
    drawCarried(page, render, lookOf);
    return drawHand(page, render, lookOf);
  }
  const swing = draw();
  ports.used.on(({ by, held }) => {
    // On a server, the swing of placing a block has been shown a round trip ago.
    const isShown = ctx.map.world.online && held && page.kindOf(held.item).block;
    if (by === ctx.focus() && !isShown) swing();
  });

  let dismiss: Dispose | undefined;
  ports.locked.on(({ by, reason }) => {
    if (by !== ctx.focus()) return;
    dismiss?.();
    dismiss = ctx.notify(reason);
  });

  const Icon = ({ item }: { item: string }) => <ItemIcon page={page} item={item} />;
  ctx.provide((user) => ({
    kindOf: page.kindOf,
    get isOpen() {
      return screens?.isOpen() ?? false;
    },
    open: () => screens?.open(),
    close: () => screens?.close(),
    addSection: (view) => screens?.addSection(user, view) ?? nothing,
    swing,
    Icon,
  }));

  ctx.command('give', {
    help: 'Gives the player items or blocks. Those that do not fit are dropped.',
    yields: true,
    args: [arg.text('ITEM'), arg.optional(arg.integer('COUNT', { min: 1, max: MOST_ITEMS }))],
    run: (item, count = 1) => ports.give.request({ item, count }),
  });
  ctx.command('items', {
    help: "Lists the stacks in the player's bag, each with its slot.",
    yields: true,
    async run() {
      await ctx.clock.settle();
      const slots = ctx.store(Bag).get(ctx.focus() ?? 0)?.slots ?? [];
      return slots.flatMap((stack, slot) => (stack ? [{ slot, ...stack }] : []));
    },
  });
});
