import { createInterface } from 'node:readline';
import { GableError } from '@gable/core';
import { isBlankOrComment } from '@gable/core/host';
import { diskFiles } from '../node/files.ts';

export interface ScriptLine {
  readonly text: string;
  readonly number: number;
}

/** The commands of a file, or of standard input as they come. */
export async function linesOf(file: string): Promise<AsyncIterable<ScriptLine>> {
  const lines =
    file === '-'
      ? createInterface({ input: process.stdin })[Symbol.asyncIterator]()
      : textOf(file, await diskFiles.read(file)).split(/\r\n|\n|\r/);
  return (async function* () {
    let number = 0;
    for await (const line of lines) {
      const text = line.replace(/^\uFEFF/, '');
      number++;
      if (!isBlankOrComment(text)) yield { text, number };
    }
  })();
}

/** Windows writes UTF-16 with one of these marks in front. */
const ENCODINGS: Record<number, string> = { 0xfffe: 'utf-16le', 0xfeff: 'utf-16be' };

export function textOf(file: string, bytes: Uint8Array): string {
  const mark = ((bytes[0] ?? 0) << 8) | (bytes[1] ?? 0);
  try {
    return new TextDecoder(ENCODINGS[mark] ?? 'utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new GableError(`Cannot run "${file}": it is not text in UTF-8.`);
  }
}
