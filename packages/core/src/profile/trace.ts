import { type ProfiledFrame, SPAN } from './timings.ts';

const THREADS = { main: 1, worker: 2, jobs: 2 };

/** Frames in Chrome's trace event format, which Perfetto and the DevTools performance panel open. */
export function chromeTrace(frames: readonly ProfiledFrame[]): string {
  const zero = frames.reduce((least, frame) => Math.min(least, frame.start), Infinity);
  const micro = (ms: number) => Math.round(ms * 1e4) / 10;
  const name = (kind: string, tid: number, text: string) => ({
    ph: 'M',
    name: kind,
    pid: 1,
    tid,
    args: { name: text },
  });

  const spans = frames.flatMap(({ lane, tick, spans: numbers, rows }) =>
    Array.from({ length: numbers.length / SPAN }, (_, index) => {
      const [row, start, duration] = numbers.slice(index * SPAN, (index + 1) * SPAN) as [number, number, number];
      const { plugin, label } = rows[row]!;
      const ts = micro(start - zero);
      const dur = micro(micro(start + duration - zero) / 1000 - ts / 1000);
      return { ph: 'X', name: `${plugin}: ${label}`, cat: plugin, pid: 1, tid: THREADS[lane], ts, dur, args: { tick } };
    }),
  );
  // Viewers nest spans in the order they begin, the outer one first.
  spans.sort((a, b) => a.ts - b.ts || b.dur - a.dur);
  const names = [name('process_name', 1, 'Gable'), name('thread_name', 1, 'main'), name('thread_name', 2, 'worker')];
  return JSON.stringify({ displayTimeUnit: 'ms', traceEvents: [...names, ...spans] });
}
