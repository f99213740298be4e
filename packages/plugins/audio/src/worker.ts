import { GableError } from '@gable/core';
import { defineWorker } from '@gable/physics-worker';
import { checkPlay } from './check.ts';
import contract from './contract.ts';

export default defineWorker(contract, (ctx) => {
  ctx.provide(() => ({
    play(source, given) {
      const options = checkPlay(source, given);
      if (options.loop)
        throw new GableError(
          `The worker cannot stop a sound, so it cannot loop "${source}". Play it from a main half.`,
        );
      ctx.ports.play.emit({ source, options });
    },
  }));
});
