import { defineMain } from '@gable/core';
import type editor from '@gable/plugin-editor';
import { useUi } from '@gable/ui';
import contract, { planksFor } from './contract.ts';
import { createGame } from './game.ts';
import { declareMarkers } from './markers.ts';
import { addMenus } from './menus.tsx';
import { showScene } from './scene.ts';
import { createSparks } from './sparks.ts';
import { STYLE } from './style.ts';
import { widenWhenUpright } from './upright.ts';

const LOADING = 'Loading the game';

export default defineMain(contract, (ctx) => {
  ctx.command('stars', {
    help: 'Says how far the game has got.',
    async run() {
      await ctx.ports.note.request();
      const progress = ctx.ports.progress.value;
      return { ...progress, planks: planksFor(progress) - progress.laid };
    },
  });
  // The stars that have been found and the planks that have been laid are no part of a level.
  ctx.when<typeof editor>('editor', ({ service }) => service.leaveOut(['stars', 'builder']));
  declareMarkers(ctx);
  const ui = useUi(ctx);
  if (!ui) return;
  ui.style(STYLE);
  const game = createGame(ctx);
  const sparks = createSparks(ctx);
  const menus = addMenus(game, ui);
  showScene(game, ui, sparks);
  widenWhenUpright(ctx);

  let isRunning = true;
  ctx.onDispose(() => {
    isRunning = false;
  });
  async function addLateParts(): Promise<void> {
    ctx.progress(LOADING, 0);
    const { celebrate, playSounds, showHud } = await import('./late.ts');
    if (!isRunning) return;
    showHud(game, ui!, menus.pause);
    celebrate(game, sparks, menus.ending);
    playSounds(game);
    ctx.progress(LOADING, 1);
  }
  ctx.shown.then(ctx.guard('loading', addLateParts)).catch(() => {});
});
