import type { Lane, PluginsApi, ProfileReport } from '@gable/core';
import { useState } from '@gable/ui';
import { colourOf } from './graph.tsx';

const FIGURES = ['p50', 'p95', 'p99', 'max', 'overruns'] as const;
const LANES: readonly Lane[] = ['worker', 'main', 'jobs'];

/** A row for each plugin on each lane where it takes any time, and one for each plugin that is off. */
export function Table({ report, plugins }: { report: ProfileReport; plugins: PluginsApi }) {
  const [order, setOrder] = useState<(typeof FIGURES)[number] | 'plugin'>('p95');
  const states = new Map(plugins.list().map(({ id, state }) => [id, state]));
  const rows = LANES.flatMap((lane) => report[lane].map((row) => ({ ...row, lane: lane as string })));
  for (const plugin of states.keys()) {
    if (!rows.some((row) => row.plugin === plugin))
      rows.push({ plugin, lane: '', p50: 0, p95: 0, p99: 0, max: 0, overruns: 0, parts: {} });
  }
  rows.sort((a, b) => (order === 'plugin' ? a.plugin.localeCompare(b.plugin) : b[order] - a[order]));
  function sortOf(name: typeof order) {
    if (name !== order) return 'none';
    return name === 'plugin' ? 'ascending' : 'descending';
  }
  const heading = (name: typeof order) => (
    <th key={name} aria-sort={sortOf(name)}>
      <button onClick={() => setOrder(name)}>{name}</button>
    </th>
  );
  return (
    <div class="scroll">
      <table>
        <thead>
          <tr>
            {heading('plugin')}
            <th>where</th>
            {FIGURES.map(heading)}
            <th>on</th>
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => {
            const { plugin, lane } = row;
            const state = states.get(plugin);
            return (
              <tr
                key={`${plugin} ${lane}`}
                data-row={`${plugin} ${lane}`}
                class={row.overruns > 0 || state === 'failed' ? 'over' : ''}
              >
                <td>
                  <i style={{ background: colourOf(plugin) }} />
                  {plugin}
                </td>
                <td class="dim">{state === 'failed' ? 'failed' : `${lane} ${Object.keys(row.parts)[0] ?? ''}`}</td>
                {FIGURES.map((name) => (
                  <td key={name}>{name === 'overruns' ? row[name] : row[name].toFixed(2)}</td>
                ))}
                <td>
                  {state && plugin !== 'profiler' && (
                    <input
                      type="checkbox"
                      aria-label={`${plugin} on`}
                      checked={state === 'on'}
                      onChange={() => plugins.switch(plugin, state !== 'on')}
                    />
                  )}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
