/** Draws a lane's frames as bars that are stacked by plugin. */
import escape from 'escape-html';
import { wholeFrames } from './report.ts';
import type { LaneTimes, Series } from './samples.ts';
import { leastBy, percentile, sum } from './statistics.ts';

const WIDTH = 900;
const HEIGHT = 180;
const MOST_BARS = 450;
const COLOURS = ['#e8833a', '#4c9be8', '#52b788', '#d65d8f', '#9d7fe3', '#d4b73c', '#46bcc4'];
const OTHERS = '#8a93a3';

/** Where there are more frames than bars, each bar shows the slowest of its frames. */
function shownFrames(whole: readonly number[]): number[] {
  const perBar = Math.ceil(whole.length / MOST_BARS);
  const frames = [...whole.keys()];
  const groups = Array.from({ length: Math.ceil(whole.length / perBar) }, (_, bar) =>
    frames.slice(bar * perBar, (bar + 1) * perBar),
  );
  return groups.map((group) => leastBy(group, (frame) => -whole[frame]!));
}

export function graphOf(lane: LaneTimes, budget: number, unit: string): string {
  if (lane.frames === 0) return '';
  const whole = wholeFrames(lane);
  const named = lane.series.toSorted((a, b) => sum(b.times) - sum(a.times)).slice(0, COLOURS.length);
  // A few very slow frames, as at the start, are cut off, so that they do not flatten the rest.
  const top = Math.max(percentile(whole, 0.98) * 1.5, budget * 0.2);
  const heightOf = (ms: number) => (Math.min(ms, top) / top) * HEIGHT;
  const frames = shownFrames(whole);
  const width = WIDTH / frames.length;

  function bar(frame: number, index: number): string {
    const upTo = (ms: number, colour: string) =>
      `<rect width="${width.toFixed(2)}" height="${heightOf(ms).toFixed(1)}" fill="${colour}"/>`;
    const timeOf = ({ times }: Series) => times[frame]!;
    const layers = named.map((_, layer) => upTo(sum(named.slice(0, layer + 1).map(timeOf)), COLOURS[layer]!));
    const slowest = leastBy(lane.series, (one) => -timeOf(one));
    const tip = `${unit} ${frame + 1}: ${whole[frame]!.toFixed(2)} ms, most of it in ${slowest.plugin}`;
    const place = `translate(${(index * width).toFixed(2)} ${HEIGHT}) scale(1 -1)`;
    const shapes = [upTo(whole[frame]!, OTHERS), ...layers.toReversed()];
    return `<g transform="${place}"><title>${escape(tip)}</title>${shapes.join('')}</g>`;
  }

  const level = HEIGHT - heightOf(budget);
  const line = budget < top ? `<path class="budget" d="M0 ${level}H${WIDTH}"/>` : '';
  const key = (name: string, colour: string) => `<span><i style="background:${colour}"></i>${escape(name)}</span>`;
  const keys = named.map(({ plugin }, layer) => key(plugin, COLOURS[layer]!));
  if (lane.series.length > named.length) keys.push(key('others', OTHERS));
  const scale = `The graph is ${top.toFixed(1)} ms high, and the budget${line && ', dashed,'} is ${budget} ms.`;
  return `<figure>
<svg viewBox="0 0 ${WIDTH} ${HEIGHT}" preserveAspectRatio="none" role="img" aria-label="The time of each ${unit.toLowerCase()}">
${frames.map(bar).join('\n')}${line}
</svg>
<figcaption>${keys.join(' ')}<br>${scale}</figcaption>
</figure>`;
}
