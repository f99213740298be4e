import type { ProfiledFrame } from '@gable/core';
import type { Ui } from '@gable/ui';
import { type Context, attempt } from '../context.ts';
import type { FrameLog } from '../frames.ts';
import { chooseRecording } from '../recording-files.ts';
import { saveTrace } from '../trace.ts';
import { FlameChart } from './flame.tsx';
import { Graph } from './graph.tsx';
import { PauseSign, RecordingRow, RecordingSign, ReplayBar } from './recording.tsx';
import { ServerState, ServerView, SideButtons } from './server.tsx';
import { sharesOf } from './shares.ts';
import { OverlayState, type Period } from './state.ts';
import { STYLE } from './style.ts';
import { Table } from './table.tsx';
import { Transport } from './transport.ts';
import { FRAME_NAMES, frameText, headlineOf, msText } from './words.ts';

const WORST_SHOWN = 4;

function Counters({ counters }: { counters: Readonly<Record<string, number>> }) {
  const entries = Object.entries(counters).sort(([a], [b]) => a.localeCompare(b));
  return (
    <details>
      <summary>
        Counters
        {!crossOriginIsolated && <span class="dim">Timers are coarse: the page is not isolated.</span>}
      </summary>
      <div class="figures">
        {entries.map(([name, value]) => (
          <p key={name}>
            <span class="dim">{name}</span>
            {Number(value.toFixed(2))}
          </p>
        ))}
      </div>
    </details>
  );
}

function WorstFrames({ frames, state }: { frames: readonly ProfiledFrame[]; state: OverlayState }) {
  return (
    <div class="row worst" role="group" aria-label="Worst frames">
      <h2>Worst</h2>
      {frames.slice(0, WORST_SHOWN).map((frame, index) => {
        const [plugin, ms] = sharesOf(frame, 'plugin')[0]!;
        return (
          <button
            key={index}
            aria-pressed={frame === state.chosen.value?.frame}
            title={`${frameText(frame)}, of which ${plugin} took ${msText(ms)} ms`}
            onClick={() => state.choose(frame)}
          >
            {FRAME_NAMES[frame.lane]} {msText(frame.duration)}
          </button>
        );
      })}
    </div>
  );
}

/** Adds the profiler's panel, and the signs of a recording, a replay and a pause. */
export function addOverlay(ctx: Context, ui: Ui, log: FrameLog): void {
  const { options, profile } = ctx;
  const state = new OverlayState(ctx, log);
  const transport = new Transport(ctx);
  const server = new ServerState(ctx);

  function switchPlugin(plugin: string, on: boolean): void {
    ctx.plugins.switch(plugin, on);
    state.read();
  }
  function reset(): void {
    profile.reset();
    state.read();
  }

  function PeriodButton({ period, label, title }: { period: Period; label: string; title: string }) {
    const choose = () => {
      state.period.value = period;
    };
    return (
      <button aria-pressed={state.period.value === period} title={title} onClick={choose}>
        {label}
      </button>
    );
  }

  function Overlay() {
    const figures = state.figures.value;
    if (!figures) return null;
    if (server.isChosen.value) return <ServerView server={server} />;
    const period = state.period.value;
    const summary = figures.summaries[period];
    const choice = state.chosen.value;
    const isFrozen = state.frozen.value;
    const graph = { width: options.frames, chosen: choice?.frame, onChoose: state.choose };
    return (
      <div class="profiler">
        <header>
          <SideButtons server={server} />
          <p class={`headline ${summary.breaches.length > 0 ? 'over' : ''}`}>{headlineOf(summary, profile.budgets)}</p>
          <div class="row">
            <PeriodButton period="recent" label={`Last ${options.seconds} s`} title="Pauses are left out" />
            <PeriodButton period="all" label="All time" title="Since the world began, or since Reset" />
            <span class="grow" />
            <button aria-pressed={isFrozen} title="Holds the figures still" onClick={() => state.freeze(!isFrozen)}>
              {isFrozen ? 'Frozen' : 'Freeze'}
            </button>
            <button onClick={reset}>Reset</button>
            <button onClick={() => attempt(ctx, () => saveTrace(ctx, log))}>Save trace</button>
          </div>
        </header>
        {!server.isOnline.value && <RecordingRow transport={transport} onOpen={() => chooseRecording(ctx)} />}
        <div class="graphs">
          <Graph label="Worker ticks" frames={figures.ticks} budget={profile.budgets.tick} {...graph} />
          <Graph label="Main frames" frames={figures.frames} budget={profile.budgets.frame} {...graph} />
        </div>
        {choice && <FlameChart choice={choice} onClose={() => state.freeze(false)} />}
        <Table
          summary={summary}
          period={period}
          plugins={state.plugins.value}
          onChoose={state.choose}
          onSwitch={switchPlugin}
        />
        <WorstFrames frames={summary.worst} state={state} />
        <Counters counters={figures.counters} />
      </div>
    );
  }

  ui.style(STYLE);
  ui.panel('bottom-right', Overlay, { label: 'Profiler', priority: -2 });
  ui.panel('top', () => <RecordingSign transport={transport} />, { label: 'Recording', priority: 1 });
  ui.panel('top', () => <ReplayBar transport={transport} />, { label: 'Replay', priority: 1 });
  ui.hud('top', () => <PauseSign transport={transport} />, { label: 'Paused', priority: -3 });
}
