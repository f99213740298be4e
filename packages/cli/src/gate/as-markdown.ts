import type { Summary, Table } from './summary.ts';

/** Names and messages come from plugins and files, and must not become markup, links or mentions. */
function plain(text: string): string {
  const oneLine = text.replace(/\s+/g, ' ');
  return oneLine.replace(/[\\`*_[\]<>|~&#!@$]|:(?=\S)|(?<=www)\./gi, '\\$&');
}

const row = (cells: readonly string[]) => `| ${cells.join(' | ')} |`;

function table({ head, rows }: Table): string {
  const alignments = head.map((_, column) => (column === 0 || column === head.length - 1 ? '---' : '---:'));
  const lines = [head.map(plain), alignments, ...rows.map((cells) => cells.map(plain))];
  return lines.map(row).join('\n');
}

export function asMarkdown({ title, findings, notes, tables }: Summary): string {
  const blocks = [
    `## ${plain(title)}`,
    findings.map((finding) => `- **${plain(finding).trim()}**`).join('\n'),
    `${notes.map(plain).join(' ')} Times are in milliseconds.`,
    ...tables.map(table),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
