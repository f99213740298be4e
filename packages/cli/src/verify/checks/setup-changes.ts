import type { WorldChange } from '../differences.ts';
import { type Finding, distinct } from '../report.ts';
import type { Trial } from '../trial.ts';

const MOST_LISTED = 3;
const WHY = 'Setup runs again for each load, restart and switch, and finds the world as it was left.';

/** Findings for what the plugin's setup has just done to the world. `occasion` begins a sentence, like `After a load`. */
export async function setupFindings(
  trial: Trial,
  occasion: string,
  changes: readonly WorldChange[],
): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const { kind, text: how, newcomer } of changes.slice(0, MOST_LISTED)) {
    const text = `${occasion}, ${how}.`;
    if (kind !== 'more entities') {
      const fix = `${WHY} Change the world only the first time, and remember that in ctx.saved.`;
      findings.push({ cause: 'change in setup', text, fix });
      continue;
    }
    const place = trial.places.within(trial.plugin, await trial.probe.call('birthOf', newcomer!));
    findings.push({
      cause: 'spawn in setup',
      text,
      place,
      fix: `${WHY} Entities come back by themselves, so spawn only if they are not there: look in a saved component's store, or remember them in ctx.saved.`,
    });
  }
  return distinct(findings);
}
