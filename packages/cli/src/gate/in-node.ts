import { setImmediate } from 'node:timers/promises';
import { type GameFlags, bundleGame, claimRejections } from '../commands/headless.ts';
import { startHeadless } from '../node/host.ts';
import { probeMachine } from './machine.ts';
import type { Venue } from './measure.ts';
import { hasOwnTime, useOwnTime } from './own-time.ts';
import { play } from './play.ts';
import { sameFiles } from './same-files.ts';

const OWN_TIME_WORKER = new URL('./own-time-worker.js', import.meta.url);

const CLOCK = hasOwnTime
  ? "Each thread's clock stood still while it waited for a processor."
  : 'Times are by the wall clock, since this system does not say how long a thread waits for a processor.';
const UNSEEN =
  'Without a browser nothing is drawn, so this leaves out drawing, uploads to the GPU, panels, sound, and what a ' +
  'plugin does only when there is a canvas. Add --browser to measure those.';

/** `budgets` are plugins' budgets on top of the config's. */
export async function inNode(flags: GameFlags, budgets: Readonly<Record<string, number>>): Promise<Venue> {
  const folder = await bundleGame(flags);
  const filesForPlay = sameFiles();
  const told = new Set<string>();
  function logOnce(text: string): void {
    if (!told.has(text)) console.error(text);
    told.add(text);
  }

  return {
    place: 'headless',
    describe: () => [CLOCK, UNSEEN],
    async play(programme) {
      // A trace shows both threads on one clock, so it cannot have a clock for each.
      const restoreClock = programme.wantsTrace ? undefined : useOwnTime();
      const game = await startHeadless(folder, {
        budgets: { plugins: budgets },
        files: filesForPlay(),
        log: logOnce,
        launcher: restoreClock && OWN_TIME_WORKER,
      });
      const stopClaiming = claimRejections(game);
      try {
        return { play: await play(game, programme), machine: probeMachine() };
      } finally {
        game.dispose();
        // What the game's end rejects is still the game's.
        await setImmediate();
        stopClaiming();
        restoreClock?.();
      }
    },
    close: async () => {},
  };
}
