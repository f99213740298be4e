import { defineMain } from '@gable/core';
import { net } from '@gable/net';
import type editor from '@gable/plugin-editor';
import { computed, signal, useUi } from '@gable/ui';
import { planksFor } from '../stars/contract.ts';
import { createGame } from '../stars/game.ts';
import { celebrate, playSounds, showHud } from '../stars/late.ts';
import { declareMarkers } from '../stars/markers.ts';
import { showScene } from '../stars/scene.ts';
import { createSparks } from '../stars/sparks.ts';
import { STYLE } from '../stars/style.ts';
import { widenWhenUpright } from '../stars/upright.ts';
import contract from './contract.ts';
import { addSharedMenus } from './menus.tsx';

/** All that the player sees and hears comes from `stars`, apart from some of the menus. */
export default defineMain(contract, (ctx) => {
  const { ports } = ctx;
  ctx.command('stars', {
    help: 'Says how far the game has got. The planks are your own.',
    async run() {
      await ports.note.request();
      const progress = { ...ports.progress.value, laid: ports.laid.value };
      return { ...progress, planks: planksFor(progress) - progress.laid };
    },
  });
  ctx.command('again', {
    help: 'After the festival, asks for the stars to fall again. They do once every player has asked.',
    run: () => ports.again.send(),
  });
  ctx.when<typeof editor>('editor', ({ service }) => service.leaveOut(['hunt', 'builder']));
  declareMarkers(ctx);
  const ui = useUi(ctx);
  if (!ui) return;

  const laid = signal(ports.laid.value);
  ports.laid.on((now) => {
    laid.value = now;
  });
  const shared = createGame(ctx);
  const game = { ...shared, progress: computed(() => ({ ...shared.progress.value, laid: laid.value })) };
  const sparks = createSparks(ctx);
  const menus = addSharedMenus(ctx, game, ui);
  ui.style(STYLE);
  showScene(game, ui, sparks);
  widenWhenUpright(ctx);
  showHud(game, ui, menus.pause);
  celebrate(game, sparks, menus.ending);
  playSounds(game);

  const network = ctx.use(net).service;
  ports.shared.on(({ player, position }) => {
    if (player === ctx.players.me) return;
    const finder = network.members.find(({ id }) => id === player);
    sparks(position, '#ffd23e', 28, 6);
    ctx.notify(`${finder?.name ?? 'Someone'} found a star!`);
  });
});
