import type { PartSummary, PluginSummary, ProfileSummary } from '@gable/core';
import { bytesText, countText, msText, shareText } from './words.ts';

/** One line under a plugin's row. */
interface Line {
  readonly group: 'Systems' | 'Jobs and tasks' | 'Ports' | 'Spans' | 'Other work';
  readonly name: string;
  readonly ms: number;
  readonly calls: number;
  readonly bytes?: number;
}

function lineOf({ label, kind, ms, calls }: PartSummary): Line {
  if (kind) return { group: kind === 'system' ? 'Systems' : 'Spans', name: label, ms, calls };
  const [, prefix, name = label] = /^(job|task|port) (.*)$/.exec(label) ?? [];
  if (prefix === undefined) return { group: 'Other work', name, ms, calls };
  return { group: prefix === 'port' ? 'Ports' : 'Jobs and tasks', name, ms, calls };
}

/** A port is listed if the plugin handles it on this thread, or if it is the plugin's own and has carried anything. */
function linesOf({ plugin, parts }: PluginSummary, { traffic }: ProfileSummary): Line[] {
  const lines = parts.map(lineOf);
  for (const { plugin: owner, port, messages, bytes } of traffic) {
    const name = `${owner}.${port}`;
    const index = lines.findIndex((line) => line.group === 'Ports' && line.name === name);
    if (index >= 0) lines[index] = { ...lines[index]!, bytes };
    else if (owner === plugin) lines.push({ group: 'Ports', name, ms: 0, calls: messages, bytes });
  }
  return lines;
}

/** What a plugin's row opens into. */
export function Parts({ row, summary }: { row: PluginSummary; summary: ProfileSummary }) {
  const lines = linesOf(row, summary);
  const elapsed = summary.elapsed[row.thread];
  // The lines come largest first, and so do their groups.
  const groups = [...new Set(lines.map(({ group }) => group))];
  return (
    <div class="parts" role="table" aria-label={`Parts of ${row.plugin}`}>
      {groups.map((group, index) => (
        <div key={group} role="rowgroup" aria-label={group}>
          <div role="row" class="dim">
            <span role="columnheader">{group}</span>
            {index === 0 &&
              ['share', 'ms a call', 'calls'].map((name) => (
                <span key={name} role="columnheader">
                  {name}
                </span>
              ))}
            {group === 'Ports' && (
              <span role="columnheader" class="bytes">
                bytes
              </span>
            )}
          </div>
          {lines
            .filter((line) => line.group === group)
            .map(({ name, ms, calls, bytes }) => (
              <div key={name} role="row">
                <span role="cell" title={name}>
                  {name}
                </span>
                <span role="cell">{ms > 0 && shareText(ms / elapsed)}</span>
                <span role="cell">{ms > 0 && msText(ms / calls)}</span>
                <span role="cell">{countText(calls)}</span>
                <span role="cell">{bytes !== undefined && bytesText(bytes)}</span>
              </div>
            ))}
        </div>
      ))}
    </div>
  );
}
