import { type Dispose, type ProfiledFrame, arg, chromeTrace, defineMain } from '@gable/core';
import { signal, useUi } from '@gable/ui';
import contract from './contract.ts';
import { FrameLog, sharesOf } from './frames.ts';
import { Graph } from './graph.tsx';
import { Table } from './table.tsx';

/** Seconds between two drawings of the overlay, which costs time too. */
const REFRESH = 0.25;

const STYLE = `
.gable-ui .profiler { width: 470px; max-width: 100%; font-size: 12px; font-variant-numeric: tabular-nums; }
.gable-ui .profiler h2 { margin-top: 6px; }
.gable-ui .profiler canvas { position: static; display: block; width: 100%; height: 48px; background: #0004; image-rendering: pixelated; cursor: crosshair; }
.gable-ui .profiler .scroll { max-height: 172px; margin-top: 6px; overflow: auto; }
.gable-ui .profiler table { width: 100%; border-collapse: collapse; white-space: nowrap; }
.gable-ui .profiler :is(td, th) { padding: 0 4px; text-align: right; font-weight: 400; }
.gable-ui .profiler :is(td, th):nth-child(-n + 2) { max-width: 130px; overflow: hidden; text-align: left; text-overflow: ellipsis; }
.gable-ui .profiler th button { min-height: 0; padding: 0; background: none; }
.gable-ui .profiler th[aria-sort$=ing] { color: var(--accent); }
.gable-ui .profiler .over { color: var(--bad); }
.gable-ui .profiler i { display: inline-block; width: 8px; height: 8px; margin-right: 5px; border-radius: 2px; }
.gable-ui .profiler input { margin: 0; vertical-align: middle; }
.gable-ui .profiler p { display: flex; justify-content: space-between; gap: 8px; margin: 0; }
.gable-ui .profiler .figures { columns: 2; }
.gable-ui .profiler summary { margin-top: 4px; cursor: pointer; }`;

export default defineMain(contract, (ctx) => {
  const { options, profile } = ctx;
  const log = new FrameLog();
  /** The report and the log are no signals, so the overlay follows this one. */
  const version = signal(0);
  const paused = signal(false);
  const chosen = signal<ProfiledFrame | undefined>(undefined);
  let report = profile.report();
  let listening: Dispose | undefined;

  function keep(frame: ProfiledFrame): void {
    if (!paused.value) log.add(frame, options.frames);
  }

  /** Frames are kept, and the GPU is timed, only while the overlay shows. */
  function follow(): void {
    const wasShown = listening !== undefined;
    if (options.show === wasShown) return;
    listening?.();
    listening = undefined;
    if (options.show) listening = profile.onFrame(keep);
    if (ctx.canvas) ctx.plugins.setOptions('render', { gpuTimers: options.show });
    version.value++;
  }
  follow();
  ctx.onOptions(follow);
  ctx.input
    .button('profiler', { label: 'Profiler', bindings: ['F3'], contexts: ['global'] })
    .onPress(() => ctx.plugins.setOptions(ctx.id, { show: !options.show }));

  const saveTrace = (name = 'gable-trace.json') => ctx.files.write(name, chromeTrace(log.all()));
  ctx.command('trace', {
    help: 'Saves the frames kept while profiler.show is true, for Perfetto or DevTools.',
    args: [arg.optional(arg.text('FILE'))],
    run: saveTrace,
  });

  const ui = useUi(ctx);
  if (!ui) return;
  let shownAt = 0;
  ctx.system('update', ({ time }) => {
    if (!options.show || paused.value || time - shownAt < REFRESH) return;
    shownAt = time;
    const heap = (performance as { memory?: { usedJSHeapSize: number } }).memory?.usedJSHeapSize;
    if (heap) ctx.counter('main heap MB', heap / 1e6);
    report = profile.report();
    version.value++;
  });

  function choose(frame: ProfiledFrame): void {
    paused.value = true;
    chosen.value = frame;
  }
  function reset(): void {
    profile.reset();
    log.clear();
    paused.value = false;
    chosen.value = undefined;
  }
  function togglePause(): void {
    paused.value = !paused.value;
    chosen.value = undefined;
  }
  const figures = (entries: [string, number][]) => (
    <div class="figures">
      {entries.map(([name, value]) => (
        <p key={name}>
          <span class="dim">{name}</span>
          {Number(value.toFixed(2))}
        </p>
      ))}
    </div>
  );

  ui.style(STYLE);
  function Overlay() {
    const frame = chosen.value;
    const graph = { width: options.frames, chosen: frame, onChoose: choose };
    // The version is 0 until the overlay is first shown. Reading it has this view drawn again when it changes.
    if (version.value === 0 || !options.show) return null;
    const counters = Object.entries(report.counters).sort(([a], [b]) => a.localeCompare(b));
    return (
      <div class="profiler">
        <div class="row">
          <button aria-pressed={paused.value} onClick={togglePause}>
            Pause
          </button>
          <button onClick={reset}>Reset</button>
          <button onClick={ctx.guard('trace', () => saveTrace())}>Save trace</button>
          {!crossOriginIsolated && <span class="dim">Timers are coarse: the page is not isolated.</span>}
        </div>
        <Graph label="Worker ticks" frames={log.recent.worker} budget={profile.budgets.tick} {...graph} />
        <Graph label="Main frames" frames={log.recent.main} budget={profile.budgets.frame} {...graph} />
        {frame && (
          <h2>
            {frame.lane}, tick {frame.tick}: {frame.duration.toFixed(2)} ms
          </h2>
        )}
        {frame && figures(sharesOf(frame, 'part').slice(0, 10))}
        <Table report={report} plugins={ctx.plugins} />
        <h2>Worst frames</h2>
        <div class="row">
          {log.worst.map((one) => (
            <button key={one} aria-pressed={one === frame} onClick={() => choose(one)}>
              {one.lane} {one.duration.toFixed(1)}
            </button>
          ))}
        </div>
        <details>
          <summary>Counters</summary>
          {figures(counters)}
        </details>
      </div>
    );
  }
  ui.panel('bottom-right', Overlay, { label: 'Profiler', priority: -2 });
});
