import { defineLevel } from '@gable/cli';
import character from '@gable/plugin-character';

export default defineLevel((level) => {
  level.fill([-3, 0, -3], [3, 0, 3], 'grass');
  level.setSpawn([0.5, 1, 0.5]);

  level.defineBlock({ name: 'marble', colour: '#ece7dc' });
  for (let step = 1; step <= 5; step++) {
    const x = 2 + step * 4;
    level.fill([x, step, -1], [x + 1, step, 1], 'marble');
  }
  level.addMarker({ kind: 'goal', position: [23, 6, 0.5] });

  // In this level there is no double jump.
  level.override(character, { airJumps: 0 });
});
