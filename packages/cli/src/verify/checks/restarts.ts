import { worldChanges } from '../differences.ts';
import { type Outcome, outcomeOf } from '../report.ts';
import type { Trial } from '../trial.ts';
import { repeats } from './replays.ts';
import { ownChanges } from './saves.ts';
import { setupFindings } from './setup-changes.ts';

const TICKS_AFTER_RESTART = 60;

export async function restarts(trial: Trial): Promise<Outcome> {
  const restart = () => trial.game.reloadWorker();
  const changes = await ownChanges(trial, async () => {
    await trial.open(trial.take.end);
    const before = await trial.snapshot();
    await restart();
    await trial.tick(0);
    return worldChanges(before, await trial.snapshot());
  });
  if (changes.length > 0) {
    const findings = await setupFindings(trial, 'After a restart', changes);
    // A load in the same worker left the world alone, so the plugin remembers its setup in something that a new worker lacks.
    const fix =
      'A variable outside the setup function is lost with the worker. Remember what has been done in ctx.saved.';
    return outcomeOf(
      trial.isChangedByLoad ? findings : findings.map((one) => ({ ...one, cause: 'module state', fix })),
    );
  }

  const replayed = trial.isRepeatable
    ? await repeats(trial, 'A new worker plays differently from the old one', restart)
    : outcomeOf([], 'Whether a new worker plays alike was not tried, since it does not replay.');
  await trial.open(trial.take.end);
  await trial.play(TICKS_AFTER_RESTART);
  return replayed;
}
