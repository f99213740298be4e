import type { ProfiledFrame } from '@gable/core';
import { useEffect, useRef } from '@gable/ui';
import { colourOf, sharesOf } from './shares.ts';

const HEIGHT = 40;
/** The budget line stands at this share of the height, unless it must come down for the bars to fit. */
const BUDGET_AT = 0.7;
/** The scale fits this share of the bars, so that one spike does not flatten the rest. */
const FITTED = 0.95;

const stacks = new WeakMap<ProfiledFrame, [string, number][]>();

/** A frame's milliseconds by plugin. They are sorted by name, so that all bars stack in one order. */
function stackOf(frame: ProfiledFrame): [plugin: string, ms: number][] {
  let stack = stacks.get(frame);
  if (!stack) {
    stack = sharesOf(frame, 'plugin').sort(([a], [b]) => (a < b ? -1 : 1));
    stacks.set(frame, stack);
  }
  return stack;
}

/** The milliseconds that the graph's height stands for. */
function scaleOf(frames: readonly ProfiledFrame[], budget: number): number {
  const durations = frames.map(({ duration }) => duration).sort((a, b) => a - b);
  const high = durations[Math.floor((durations.length - 1) * FITTED)] ?? 0;
  return Math.max(budget / BUDGET_AT, high * 1.1);
}

interface GraphProps {
  readonly label: string;
  readonly frames: readonly ProfiledFrame[];
  readonly width: number;
  readonly budget: number;
  readonly chosen: ProfiledFrame | undefined;
  readonly onChoose: (frame: ProfiledFrame) => void;
}

/** A bar for each frame, stacked by plugin. */
export function Graph({ label, frames, width, budget, chosen, onChoose }: GraphProps) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const pen = canvas.current!.getContext('2d')!;
    const perMs = HEIGHT / scaleOf(frames, budget);
    pen.clearRect(0, 0, width, HEIGHT);
    frames.forEach((frame, x) => {
      let top = HEIGHT;
      for (const [plugin, ms] of stackOf(frame)) {
        const height = ms * perMs;
        if (height < 0.05) continue;
        top -= height;
        pen.fillStyle = colourOf(plugin);
        pen.fillRect(x, top, 1, height);
      }
      pen.fillStyle = '#fff';
      if (frame === chosen) pen.fillRect(x, 0, 1, Math.max(top, 2));
    });
    pen.fillStyle = '#ff7a6e';
    pen.fillRect(0, Math.round(HEIGHT - budget * perMs), width, 1);
  }, [frames, width, chosen]);
  function choose(event: MouseEvent): void {
    const bar = Math.floor((event.offsetX / canvas.current!.clientWidth) * width);
    const frame = frames[bar] ?? frames.at(-1);
    if (frame) onChoose(frame);
  }
  return (
    <div>
      <h2>
        {label} · {budget} ms
      </h2>
      <canvas
        ref={canvas}
        width={width}
        height={HEIGHT}
        aria-label={label}
        title="Click a bar to look at it"
        onClick={choose}
      />
    </div>
  );
}
