import escape from 'escape-html';
import { graphOf } from './graph.ts';
import type { Outcome } from './measure.ts';
import { laneBudget } from './report.ts';
import type { Summary, Table } from './summary.ts';

const LANE_NAMES = {
  worker: { heading: "The worker's ticks", unit: 'Tick' },
  jobs: { heading: 'Jobs between ticks', unit: 'Slice' },
  main: { heading: "The main thread's frames", unit: 'Frame' },
};

const VERDICT_COLOURS = { pass: '#2f9e63', fail: '#e0524d', 'too noisy': '#d19a1f' };

const STYLE = `
:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif }
body { max-width: 900px; margin: 2em auto; padding: 0 1em; overflow-wrap: anywhere }
header { padding: 0.1em 1em; border-left: 6px solid; border-radius: 4px; background: #8881 }
h1 { font-size: 1.5em }
h2 { margin-top: 1.6em; font-size: 1.15em }
figure { margin: 0 0 1em }
figcaption { font-size: 0.87em }
figcaption span { margin-right: 0.8em; white-space: nowrap }
i { display: inline-block; width: 0.8em; height: 0.8em; margin-right: 0.3em; border-radius: 2px }
svg { display: block; width: 100%; height: 180px; background: #8881; shape-rendering: crispEdges }
g:hover { opacity: 0.6 }
.budget { stroke: currentColor; stroke-dasharray: 6 4 }
.scrolls { overflow-x: auto }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; white-space: nowrap }
th, td { padding: 0.15em 0.6em; border-bottom: 1px solid #8883; text-align: right }
tr > :first-child, .words tr > :last-child { text-align: left }`;

const wrap = (tag: string, texts: readonly string[]) =>
  texts.map((text) => `<${tag}>${escape(text)}</${tag}>`).join('');
const rowsOf = (rows: readonly (readonly string[])[]) =>
  rows.map((cells) => `<tr>${wrap('td', cells)}</tr>`).join('\n');

function section({ lane, head, rows }: Table, { times, budgets }: Outcome): string {
  const { heading, unit } = LANE_NAMES[lane];
  return `<h2>${heading}</h2>
${graphOf(times[lane], laneBudget(lane, budgets), unit)}
<div class="scrolls"><table class="words"><tr>${wrap('th', head)}</tr>${rowsOf(rows)}</table></div>`;
}

/** One page with no script, which loads nothing. */
export function asHtml({ title, findings, notes, tables }: Summary, outcome: Outcome): string {
  const shown = (value: number) => value.toLocaleString('en', { maximumFractionDigits: 2 });
  const counters = Object.entries(outcome.report.counters).map(([name, value]) => [name, shown(value)]);
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escape(title)}</title>
<style>${STYLE}</style>
<header style="border-color:${VERDICT_COLOURS[outcome.verdict]}"><h1>${escape(title)}</h1>${wrap('p', findings)}</header>
<p>${escape(notes.join(' '))} Times are in milliseconds.</p>
${tables.map((table) => section(table, outcome)).join('\n')}
<h2>Counters at the end</h2>
<table>${rowsOf(counters)}</table>
</html>
`;
}
