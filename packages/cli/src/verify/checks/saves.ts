import type { GableMap } from '@gable/core';
import { type WorldChange, divergence, shortened, worldChanges } from '../differences.ts';
import type { Renewal, RenewalPlan } from '../probe/renew.ts';
import { type Finding, type Outcome, outcomeOf } from '../report.ts';
import type { Trial } from '../trial.ts';
import { setupFindings } from './setup-changes.ts';

/** A prime, so that the new setups fall on every phase of what a plugin does each second. */
const RENEWAL_TICKS = 47;
const TICKS_AFTER_LOAD = 30;
const MOST_VARIABLES = 3;
/** Variables are read at this many renewals before play differs. */
const RENEWALS_READ = 10;
const UNTRIED = 'Whether play goes on alike after a load was not tried, since';
const UNNAMED_FIX =
  'A load runs the setup again, and ends what the half was waiting for. Keep what it must remember in ctx.saved or a saved component, and not in a variable, a timer or a promise.';

export async function saves(trial: Trial): Promise<Outcome> {
  const { end } = trial.take;
  const changes = await ownChanges(trial, async () => {
    await trial.open(await throughFile(trial, end));
    return worldChanges(end, await trial.snapshot());
  });
  trial.isChangedByLoad = changes.length > 0;
  if (trial.isChangedByLoad) return outcomeOf(await setupFindings(trial, 'After a save and a load', changes));

  // A plain map leaves out the player and the rest of the session, which the plugin's state may still refer to.
  await trial.open(end);
  await trial.open(await throughFile(trial, trial.ctx.map.snapshot()));
  await trial.play(TICKS_AFTER_LOAD);
  if (!trial.job.hasWorker) return outcomeOf([]);
  if (!trial.isRepeatable) return outcomeOf([], `${UNTRIED} it does not replay.`);
  return goesOnAlike(trial);
}

/** The changes that `observe` finds with the plugin on, and not with it off. The world is then as the first call left it. */
export async function ownChanges(trial: Trial, observe: () => Promise<WorldChange[]>): Promise<WorldChange[]> {
  const changes = await observe();
  if (changes.length === 0) return [];
  const anyway = new Set((await trial.without(observe)).map(({ subject }) => subject));
  return (await observe()).filter(({ subject }) => !anyway.has(subject));
}

function throughFile({ ctx }: Trial, map: GableMap): Promise<GableMap> {
  const { contents } = ctx.map.encode('saved.gable', map);
  return ctx.map.decode('saved.gable', typeof contents === 'string' ? new TextEncoder().encode(contents) : contents);
}

/** Replays with the half set up again every so often, so that it knows only what is saved. */
async function goesOnAlike(trial: Trial): Promise<Outcome> {
  const { plugin, users } = trial;
  async function forgetting(changes: Partial<RenewalPlan>) {
    const usual = { every: RENEWAL_TICKS, plugins: [plugin], waitsFor: [plugin, ...users], dropsUnsaved: false };
    const trace = await trial.replay(trial.take, { renews: { ...usual, ...changes } });
    const differs = divergence(trial.take.trace, trace, ['saved', 'sent']);
    return { differs, renewals: trace.renewals.filter(({ tick }) => !differs || tick < differs.tick) };
  }

  const all = await forgetting({ dropsUnsaved: true });
  if (all.renewals.length === 0 && !all.differs)
    return outcomeOf([], `${UNTRIED} a task was always running, or the play was too short.`);
  if (!all.differs) return outcomeOf([]);
  if (all.renewals.some(({ hasRebuilt }) => hasRebuilt))
    return outcomeOf([], `${UNTRIED} its setup replaces its entities by new ones.`);
  if (users.length > 0) {
    const usersAlone = await forgetting({ plugins: users });
    if (usersAlone.differs) return outcomeOf([], `${UNTRIED} a plugin that uses it forgets something.`);
  }

  const dropped = [...new Set(all.renewals.flatMap((renewal) => renewal.dropped))];
  const { tick } = all.differs;
  const { differs, renewals } = await forgetting({ readsVariables: [tick - RENEWALS_READ * RENEWAL_TICKS, tick] });
  const text = `Play goes on differently after a load: ${(differs ?? all.differs).text}.`;
  if (differs || dropped.length === 0) return outcomeOf(closureFindings(trial, text, renewals));
  return outcomeOf([
    {
      cause: 'unsaved component',
      text: `${text} A load loses ${dropped.join(' and ')}.`,
      fix: 'Define the component with { saved: true }, and list it under "components" in the contract.',
    },
  ]);
}

function closureFindings({ declarations, plugin }: Trial, text: string, renewals: readonly Renewal[]): Finding[] {
  const cause = 'state in a closure';
  const fix =
    'A load runs the setup again, so its variables start afresh. Keep this one in ctx.saved or a saved component, or work it out in setup from what is saved.';
  const findings = new Map<string, Finding>();
  for (const { before, after } of renewals.toReversed()) {
    for (const [name, value] of Object.entries(before)) {
      if (after[name] === value || after[name] === undefined || findings.has(name)) continue;
      const declared = declarations.find((one) => one.plugin === plugin && !one.isTopLevel && one.name === name);
      if (!declared) continue;
      const values = `was ${shortened(value)} before the load, and ${shortened(after[name])} after it`;
      findings.set(name, { cause, text: `${text} The variable ${name} ${values}.`, place: declared.text, fix });
    }
  }
  return findings.size > 0 ? [...findings.values()].slice(0, MOST_VARIABLES) : [{ cause, text, fix: UNNAMED_FIX }];
}
