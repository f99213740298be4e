import { type Divergence, divergence, shortened } from '../differences.ts';
import type { Source } from '../probe/outside.ts';
import type { Variables } from '../probe/variables.ts';
import { type Finding, type Outcome, blocked, outcomeOf } from '../report.ts';
import type { Take, Trial } from '../trial.ts';

/** One line of the plugin that uses a source, with the stacks that lead to it. */
interface Use {
  readonly source: Source;
  readonly place: string;
  readonly stacks: string[];
}

const BY_TICKS = 'Measure time in ticks: ctx.tick counts them, and there are TICK_RATE in a second.';
const BY_SYSTEM =
  'Keep the tick at which it is due in a component or in ctx.saved, and compare that with ctx.tick in a system.';
const FIXES: Record<Source, string> = {
  'Math.random': 'Use ctx.random(), which is seeded by the map.',
  crypto: 'Use ctx.random(), which is seeded by the map. For a unique id, count up in ctx.saved.',
  'Date.now': BY_TICKS,
  'new Date': BY_TICKS,
  'performance.now': BY_TICKS,
  setTimeout: BY_SYSTEM,
  setInterval: BY_SYSTEM,
  job: 'When a job ends depends on the machine, so its result is only for display. Do the work in ctx.task, which runs at a fixed pace.',
  'publish system':
    'It runs once for each frame of the page, and not for each tick. Work out what the simulation needs in "queries".',
};
const TIMERS: readonly Source[] = ['setTimeout', 'setInterval'];
const DISPLAY_WORK: readonly Source[] = ['job', 'publish system'];
/** Each use takes a replay to try by itself. */
const MOST_USES_TRIED = 12;
const MOST_VARIABLES = 3;
const STATE = ['saved', 'shown'] as const;

export async function replays(trial: Trial): Promise<Outcome> {
  const outcome = await repeats(trial, 'A replay is not the play that was recorded', async () => {});
  if (outcome.outcome !== 'passed') return outcome;
  const varied = await withOtherAnswers(trial);
  // Chance and the clock give the same answers in each play here. When a job ends is left to the machine.
  trial.isRepeatable = !varied.findings.some(({ cause }) => DISPLAY_WORK.includes(cause as Source));
  return varied;
}

/** Replays the take, which is what the worker was doing just before. `between` may replace the worker first. */
export async function repeats(trial: Trial, subject: string, between: () => Promise<void>): Promise<Outcome> {
  async function compare(take: Take, muted: readonly string[] = []): Promise<Divergence | undefined> {
    return divergence(take.trace, await trial.replay(take, { muted }), STATE);
  }
  const modules = await trial.moduleVariables();
  const replayed = await trial.replay(trial.take);
  const differs = divergence(trial.take.trace, replayed, STATE);
  if (!differs) return outcomeOf([]);

  const text = `${subject}: ${differs.text}.`;

  // What follows an await, a job or a publish system happens between two exchanges, and a replay has other exchanges.
  const untimely = (await usesOf(trial)).filter(({ source }) => [...TIMERS, ...DISPLAY_WORK].includes(source));
  for (const { source, place, stacks } of untimely.slice(0, MOST_USES_TRIED)) {
    const control = await trial.record({ muted: stacks });
    await between();
    if (await compare(control, stacks)) continue;
    return outcomeOf([
      { cause: source, text: `${text} The two agree without this ${source}.`, place, fix: FIXES[source] },
    ]);
  }

  const changed = changedVariables(trial, trial.take.modules, modules);
  const own = changed.filter(({ plugin }) => plugin === trial.plugin);
  const others = changed.filter(({ plugin }) => plugin !== trial.plugin);
  const suspects = others.slice(0, MOST_VARIABLES).map((one) => `${one.name} of "${one.plugin}" at ${one.text}`);
  const hint = suspects.length > 0 ? ` These variables outlast a world: ${suspects.join(', ')}.` : '';
  if (Object.keys(trial.job.folders).length > 1) {
    const differsAnyway = await trial.without(async () => {
      const control = await trial.record();
      await between();
      return compare(control);
    });
    if (differsAnyway)
      return blocked(`${subject}, also with "${trial.plugin}" off, so another plugin is at fault.${hint}`);
  }
  if (own.length === 0 && replayed.messages > trial.take.trace.messages) return outcomeOf([sentInReplay(text)]);
  if (own.length === 0 && others.length > 0) return blocked(`${text} The cause may be another plugin's.${hint}`);
  if (own.length === 0) return outcomeOf([unknownCause(text)]);

  const findings = own.slice(0, MOST_VARIABLES).map(({ name, text: place, before, after }): Finding => ({
    cause: 'module state',
    text: `${text} The variable ${name} was ${before} when the play began, and ${after} when the replay did.`,
    place,
    fix: 'A variable outside the setup function outlasts its world, and is lost with the worker. Keep it in ctx.saved or a saved component. If it is only a cache, move it into the setup.',
  }));
  return outcomeOf(findings);
}

const sentInReplay = (text: string): Finding => ({
  cause: 'request in a replay',
  text: `${text} Its main half has sent the worker more than the recording holds.`,
  fix: 'A recording already has all that the main half sent. Make no request for an event or a new world while ctx.map.replaying is set.',
});

const unknownCause = (text: string): Finding => ({
  cause: 'unknown',
  text,
  fix: "It is none of the usual causes. Look for simulation that depends on a promise, a global variable, or the result of another plugin's job.",
});

function changedVariables({ declarations }: Trial, before: Variables, after: Variables) {
  const changed = declarations.filter(({ name, isTopLevel }) => isTopLevel && before[name] !== after[name]);
  return changed.map((one) => ({
    ...one,
    name: one.name.replace(/\$\d+$/, ''),
    before: shortened(before[one.name] ?? 'unset'),
    after: shortened(after[one.name] ?? 'unset'),
  }));
}

async function usesOf({ probe, places, plugin }: Trial): Promise<Use[]> {
  const uses = new Map<string, Use>();
  for (const { source, stack } of await probe.call('outsideCalls')) {
    const caller = places.callerOf(stack);
    if (caller?.plugin !== plugin) continue;
    const key = `${source} ${caller.text}`;
    if (!uses.has(key)) uses.set(key, { source, place: caller.text, stacks: [] });
    uses.get(key)!.stacks.push(stack);
  }
  return [...uses.values()];
}

function variationOf(source: Source): string {
  if (DISPLAY_WORK.includes(source)) return `its ${source} does not run`;
  return TIMERS.includes(source) ? `${source} fires later` : `${source} gives another value`;
}

/** So far chance, the clock and timers have given every play the same answers, which they do not in a real game. */
async function withOtherAnswers(trial: Trial): Promise<Outcome> {
  async function vary(some: readonly Use[]): Promise<Divergence | undefined> {
    const varied = some.flatMap(({ stacks }) => stacks);
    return divergence(trial.take.trace, await trial.replay(trial.take, { varied }), STATE);
  }
  function findingFor({ source, place }: Use, differs: Divergence): Finding {
    const other = variationOf(source);
    return {
      cause: source,
      text: `When ${other}, play differs: ${differs.text}.`,
      place,
      fix: FIXES[source],
    };
  }

  const uses = await usesOf(trial);
  if (uses.length === 0) return outcomeOf([]);
  const together = await vary(uses);
  if (!together) {
    const odd = uses.filter(({ source }) => !DISPLAY_WORK.includes(source));
    const list = odd.map(({ source, place }) => `${source} at ${place}`);
    if (list.length === 0) return outcomeOf([]);
    return outcomeOf([], `Its worker half uses ${list.join(', ')}. This play did not depend on that.`);
  }
  const findings: Finding[] = [];
  for (const use of uses.length > 1 ? uses.slice(0, MOST_USES_TRIED) : []) {
    const alone = await vary([use]);
    if (alone) findings.push(findingFor(use, alone));
  }
  return outcomeOf(findings.length > 0 ? findings : uses.map((use) => findingFor(use, together)));
}
