import type { Lane, PluginStatus, PluginSummary, ProfileSummary, ProfiledFrame, Spread } from '@gable/core';
import { Fragment, useRef, useState } from '@gable/ui';
import { Parts } from './parts.tsx';
import { colourOf } from './shares.ts';
import type { Period } from './state.ts';
import { FRAME_NAMES, countText, msText, shareText } from './words.ts';

const COLUMNS = {
  plugin: "Click a plugin's name to see its parts",
  share: "Its part of all its thread's time, idle time included",
  p50: 'Milliseconds in a typical tick or frame',
  p95: 'Milliseconds that only one tick or frame in twenty exceeds',
  max: 'Milliseconds in its longest tick, frame or job slice',
  overruns: 'How often it was over its budget, or took most of a tick or frame that was over',
} as const;
type Column = keyof typeof COLUMNS;

const LANES: readonly Lane[] = ['worker', 'jobs', 'main'];
/** Over all time, a row is marked only if at least this share of its thread's frames were over because of it. */
const HABIT = 0.05;

/** A plugin that took no time has no thread. */
type Row = PluginSummary | (Omit<PluginSummary, 'thread'> & { readonly thread: undefined });

const NO_TIME = { thread: undefined, share: 0, p50: 0, p95: 0, max: 0, worst: undefined, overruns: 0, parts: [] };
const keyOf = ({ plugin, thread }: Row) => `${plugin} ${thread ?? ''}`;

function rowsOf(summary: ProfileSummary, plugins: readonly PluginStatus[], order: Column): Row[] {
  const idle = plugins.filter(({ id }) => !summary.plugins.some(({ plugin }) => plugin === id));
  const rows: Row[] = [...summary.plugins, ...idle.map(({ id }) => ({ ...NO_TIME, plugin: id }))];
  return rows.sort((a, b) => (order === 'plugin' ? a.plugin.localeCompare(b.plugin) : b[order] - a[order]));
}

interface FigureProps {
  readonly of: Spread & { readonly share: number };
  readonly onChoose: (frame: ProfiledFrame) => void;
}

function FigureCells({ of: { share, p50, p95, max, worst, overruns }, onChoose }: FigureProps) {
  return (
    <>
      <td class="share" style={{ backgroundSize: `${share * 100}% 12px` }}>
        {shareText(share)}
      </td>
      <td class="p50">{msText(p50)}</td>
      <td class="p95">{msText(p95)}</td>
      <td class="max">
        {worst && (
          <button title="Show that frame" onClick={() => onChoose(worst)}>
            {msText(max)}
          </button>
        )}
      </td>
      <td class="overruns">{countText(overruns)}</td>
    </>
  );
}

interface TableProps extends Pick<FigureProps, 'onChoose'> {
  readonly summary: ProfileSummary;
  readonly period: Period;
  readonly plugins: readonly PluginStatus[];
  readonly onSwitch: (plugin: string, on: boolean) => void;
}

/** A row for each plugin on each thread where it takes any time, one for each that takes none, and the lanes' totals. */
export function Table({ summary, period, plugins, onChoose, onSwitch }: TableProps) {
  const [order, setOrder] = useState<Column>('share');
  const [opened, setOpened] = useState<readonly string[]>([]);
  /** While the pointer is on the rows they keep this order, so that none slides away under a click. */
  const heldOrder = useRef<readonly string[] | undefined>(undefined);
  const states = new Map(plugins.map(({ id, state }) => [id, state]));
  const rows = rowsOf(summary, plugins, order);
  const held = heldOrder.current;
  if (held) {
    const placeOf = (row: Row) => (held.includes(keyOf(row)) ? held.indexOf(keyOf(row)) : held.length);
    rows.sort((a, b) => placeOf(a) - placeOf(b));
  }

  function holdOrder(): void {
    heldOrder.current = rows.map(keyOf);
  }
  function releaseOrder(): void {
    heldOrder.current = undefined;
  }
  function toggle(key: string): void {
    setOpened(opened.includes(key) ? opened.filter((other) => other !== key) : [...opened, key]);
  }
  function sortOf(name: Column) {
    if (name !== order) return 'none';
    return name === 'plugin' ? 'ascending' : 'descending';
  }
  function isOver({ overruns, thread }: Row): boolean {
    if (!thread || overruns === 0) return false;
    return period === 'recent' || overruns >= summary.lanes[thread].frames * HABIT;
  }

  function pluginRows(row: Row) {
    const { plugin } = row;
    const key = keyOf(row);
    const state = states.get(plugin);
    const isOpen = row.thread !== undefined && opened.includes(key);
    return (
      <Fragment key={key}>
        <tr data-row={key} class={isOver(row) || state === 'failed' ? 'over' : ''}>
          <td>
            <button aria-expanded={isOpen} disabled={!row.thread} title={plugin} onClick={() => toggle(key)}>
              <i style={{ background: colourOf(plugin) }} />
              {plugin}
            </button>
          </td>
          <td class="dim thread">{state === 'failed' ? state : row.thread}</td>
          <FigureCells of={row} onChoose={onChoose} />
          <td>
            {state && plugin !== 'profiler' && (
              <input
                type="checkbox"
                aria-label={`${plugin} on`}
                checked={state === 'on'}
                onChange={() => onSwitch(plugin, state !== 'on')}
              />
            )}
          </td>
        </tr>
        {isOpen && row.thread && (
          <tr>
            <td class="opened">
              <Parts row={row} summary={summary} />
            </td>
          </tr>
        )}
      </Fragment>
    );
  }

  const heading = (name: Column) => (
    <th class={name} aria-sort={sortOf(name)} title={COLUMNS[name]}>
      <button onClick={() => setOrder(name)}>{name === 'overruns' ? 'over' : name}</button>
    </th>
  );
  return (
    <table>
      <thead>
        <tr>
          {heading('plugin')}
          <th class="thread">thread</th>
          {heading('share')}
          {heading('p50')}
          {heading('p95')}
          {heading('max')}
          {heading('overruns')}
          <th>on</th>
        </tr>
      </thead>
      <tbody onPointerEnter={holdOrder} onPointerLeave={releaseOrder}>
        {rows.map(pluginRows)}
      </tbody>
      <tfoot>
        {LANES.map((lane) => (
          <tr key={lane} data-total={lane}>
            <td>Whole {FRAME_NAMES[lane]}s</td>
            <td class="dim thread">{lane === 'main' ? 'main' : 'worker'}</td>
            <FigureCells of={summary.lanes[lane]} onChoose={onChoose} />
          </tr>
        ))}
      </tfoot>
    </table>
  );
}
