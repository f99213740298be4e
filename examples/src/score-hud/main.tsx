import { defineMain } from '@gable/core';
import { signal, useUi } from '@gable/ui';
import score from '../score/contract.ts';
import scoreHud from './contract.ts';

export default defineMain(scoreHud, (ctx) => {
  const ui = useUi(ctx);
  // A headless game has no interface.
  if (!ui) return;

  const { total } = ctx.use(score).ports;
  const points = signal(total.value);
  total.on((value) => {
    points.value = value;
  });

  ui.style('.score { font-size: 28px; font-weight: 700; color: var(--accent); text-shadow: 0 1px 3px #000 }');
  ui.hud('top-right', () => <div class="score">{points.value} points</div>);
});
