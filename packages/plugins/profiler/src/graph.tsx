import type { ProfiledFrame } from '@gable/core';
import { useEffect, useRef } from '@gable/ui';
import { sharesOf } from './frames.ts';

const HEIGHT = 48;
/** The budget line stands at this share of the height. */
const BUDGET_AT = 0.7;

const hues = new Map<string, number>();

/** Each new name turns the hue by the golden angle, which keeps any number of them apart. */
export function colourOf(plugin: string): string {
  if (!hues.has(plugin)) hues.set(plugin, (200 + hues.size * 137.5) % 360);
  return `hsl(${hues.get(plugin)} 70% 62%)`;
}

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
    const perMs = (HEIGHT * BUDGET_AT) / budget;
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
    pen.fillRect(0, Math.round(HEIGHT * (1 - BUDGET_AT)), width, 1);
  });
  function choose(event: MouseEvent): void {
    const bar = Math.floor((event.offsetX / canvas.current!.clientWidth) * width);
    const frame = frames[bar] ?? frames.at(-1);
    if (frame) onChoose(frame);
  }
  return (
    <>
      <h2>
        {label}, budget {budget} ms
      </h2>
      <canvas ref={canvas} width={width} height={HEIGHT} aria-label={label} onClick={choose} />
    </>
  );
}
