/** The worker of a game that is being verified. It runs the game's own worker, and watches it from inside. */
import type { Simulation } from '@gable/physics-worker/host';
import { useOwnTime } from '../../gate/own-time.ts';
import { startBundledWorker } from '../../harness/bundled-worker.ts';
import { answerCalls } from '../../harness/answer-calls.ts';
import { stackHere } from '../stack.ts';
import { watchStopErrors } from '../stop-errors.ts';
import { tellWhoIsAtWork } from './at-work.ts';
import { calledIn, countCalls } from './called.ts';
import { Halves } from './halves.ts';
import { Outside } from './outside.ts';
import { type Renewal, type RenewalPlan, renew } from './renew.ts';
import { type TracedTick, Tracer } from './tracer.ts';
import { variablesOf } from './variables.ts';

/** How the next play is to be followed, and what is done differently in it. */
export interface Experiment {
  readonly plugin: string;
  /** The stacks of the calls that get other answers from outside. */
  readonly varied?: readonly string[];
  /** The stacks of the timers, jobs and `publish` systems that never run. */
  readonly muted?: readonly string[];
  readonly renews?: RenewalPlan;
}

export interface Trace {
  readonly ticks: readonly TracedTick[];
  readonly renewals: readonly Renewal[];
  /** How many commands and requests the page has sent in the tried plugin's name. */
  readonly messages: number;
}

export type ProbeCalls = typeof handlers;

interface Play extends Experiment {
  readonly tracer: Tracer;
  readonly renewals: Renewal[];
  ticksSinceSetup: number;
  messages: number;
}

const MOST_BIRTHS = 5000;

let sim: Simulation | undefined;
let play: Play | undefined;
let isWatching = true;
/** Where each entity of this world was made. */
const births = new Map<number, string>();

const outside = new Outside({
  tick: () => halves.settingUp?.tick ?? sim?.tick ?? 0,
  running: () => halves.settingUp?.id ?? sim?.host.timings.current,
  isReal() {
    if (halves.settingUp) return false;
    // While the modules load there is no world. What they draw then must differ from worker to worker, as it does in play.
    if (!sim) return true;
    return sim.reading || sim.host.timings.current === 'rapier';
  },
  fail: (plugin, error) => sim!.host.fail(plugin ?? 'worker', 'a timer', error),
});
const halves: Halves = new Halves({
  random: (plugin) => outside.draw(plugin),
  admits: (work) => !isWatching || outside.admits(work),
  made(entity) {
    if (isWatching && births.size < MOST_BIRTHS) births.set(entity, stackHere());
  },
  sent(plugin, port, value) {
    if (plugin === play?.plugin && !sim?.reading) play.tracer.noteSent(port, value);
  },
});

const stopErrors = watchStopErrors();
useOwnTime();
outside.replaceGlobals();
const { simulation, plugins } = await startBundledWorker().catch((error: unknown) => {
  // Only an error's message reaches the main thread, which needs the stack to tell whose error it is.
  throw new Error(error instanceof Error ? error.stack : String(error));
});
outside.replaceFineClock();
/** Timers that began while the modules loaded. No plugin's end can stop those. */
const moduleTimers = outside.timers;
const anySetup = plugins.find(({ half }) => half)?.half!.setup;
for (const plugin of plugins) halves.follow(plugin);

tellWhoIsAtWork(() => sim);
simulation.observer = {
  starting() {
    births.clear();
    outside.beginWorld();
    play?.tracer.beginWorld();
  },
  started(next) {
    sim = next;
    countMessages(next);
  },
  ticked(now) {
    play?.tracer.noteTick(now);
    if (play) renewIfDue(now, play);
    outside.afterTick();
  },
};

function countMessages(next: Simulation): void {
  const handle = next.handle.bind(next);
  next.handle = (message) => {
    if (play && (message.kind === 'command' || message.kind === 'request')) {
      // The engine's own ports carry the name of the plugin that they are used for.
      const { owner } = Object(message.payload) as { owner?: unknown };
      if (message.plugin === play.plugin || owner === play.plugin) play.messages++;
    }
    handle(message);
  };
}

function renewIfDue(now: Simulation, current: Play): void {
  const { plugin, renews } = current;
  current.ticksSinceSetup++;
  if (!renews || current.ticksSinceSetup < renews.every || !halves.runs.has(plugin)) return;
  if (renews.waitsFor.some((id) => halves.runs.get(id)?.tasks)) return;
  current.ticksSinceSetup = 0;
  current.renewals.push(renew(now, halves, plugin, renews));
}

const handlers = {
  /** Call it just before the play's world starts. */
  follow(experiment: Experiment): void {
    outside.varied = new Set(experiment.varied);
    outside.muted = new Set(experiment.muted);
    play = { ...experiment, tracer: new Tracer(halves), renewals: [], ticksSinceSetup: 0, messages: 0 };
  },
  finish(): Trace {
    const trace = { ticks: play?.tracer.ticks ?? [], renewals: play?.renewals ?? [], messages: play?.messages ?? 0 };
    play = undefined;
    outside.varied = new Set();
    outside.muted = new Set();
    return trace;
  },
  reachedStacks: () => [...outside.calls.keys(), ...outside.realCalls],
  outsideCalls: () => [...outside.calls.values()],
  timers: () => [...moduleTimers, ...outside.timers],
  stopErrors: () => stopErrors,
  countCalls,
  calledIn,
  birthOf: (entity: number) => births.get(entity),
  entitiesOf: (plugin: string) => sim!.entities.madeBy(plugin),
  hasService: (plugin: string) => halves.providers.has(plugin),
  heardPorts: () => [...halves.heard],
  /** A bundle is one module, so any half's setup sees the variables of all. */
  moduleVariables: (names: readonly string[]) => (anySetup ? variablesOf(anySetup, 'module', names) : {}),
  /** Gives back the real clock, and stops all that takes time. */
  standDown(): void {
    isWatching = false;
    outside.restore();
  },
};

answerCalls(handlers);
