import type { Summary, Table } from './summary.ts';

const NUMBER_WIDTH = 11;

/** The findings are left out, since they go to standard error. */
export function asText({ tables, notes, title }: Summary): string {
  const blocks = [...tables.map(aligned), [...notes, `${title}.`].join('\n')];
  return `${blocks.join('\n\n')}\n`;
}

function aligned({ head, rows }: Table): string {
  const lines = [head, ...rows];
  const width = Math.max(...lines.map(([name]) => name!.length));
  function padded(cell: string, column: number): string {
    if (column === 0) return cell.padEnd(width);
    return column === head.length - 1 ? `  ${cell}` : cell.padStart(NUMBER_WIDTH);
  }
  return lines.map((cells) => cells.map(padded).join('').trimEnd()).join('\n');
}
