import { defineWorker } from '@gable/physics-worker';
import score from '../score/contract.ts';
import bonusRound from './contract.ts';

export default defineWorker(bonusRound, (ctx) => {
  const { service } = ctx.use(score);
  service.addMultiplier(2);
  service.onAward((total) => {
    if (total >= 100) ctx.ports.won.emit(total);
  });
});
