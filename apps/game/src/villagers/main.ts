import { defineMain } from '@gable/core';
import type editor from '@gable/plugin-editor';
import contract from './contract.ts';

export default defineMain(contract, (ctx) => {
  ctx.when<typeof editor>('editor', ({ service }) => {
    service.addMarkerKind({
      kind: 'villager',
      label: 'Villager',
      help: 'A villager starts here.',
      icon: 'M9 6a3 3 0 1 0 6 0a3 3 0 1 0-6 0M12 9v6l-3 6M12 15l3 6M7 13l5-2 5 2',
      colour: '#7fd48a',
      names: 'none',
      bounds: { min: [-0.4, 0, -0.4], max: [0.4, 1.8, 0.4] },
    });
    service.addMarkerKind({
      kind: 'errand',
      label: 'Errand',
      help: 'Villagers walk to these: one under a roof, and then one in the open.',
      icon: 'M7 21V4l11 4-11 4',
      colour: '#7fd48a',
      names: 'none',
    });
  });
});
