import { definePlugin, port } from '@gable/core';
import score from '../score/contract.ts';

export default definePlugin({
  id: 'bonus-round',
  source: import.meta.url,
  requires: [score],
  ports: { won: port.event<number>() },
});
