import { existsSync, readFileSync } from 'node:fs';
import { isAbsolute, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import { GableError, messageOf } from '@gable/core';

/** Where a script made a call. It is an error only for the sake of its stack. */
export type Place = Error;

/** Gives an error the stack of the call that led to it, since the worker's refusals have none of the script in theirs. */
export function failedAt(place: Place, error: unknown): Error {
  const failure = new GableError(messageOf(error), { cause: error });
  failure.stack = place.stack;
  return failure;
}

interface Position {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

/** A line of a stack is `at name (file:line:column)`, or the same with no name and no brackets. */
const FRAME = /^\s*at (?:async )?(?:.*? \()?(.+):(\d+):(\d+)\)?$/gm;

/** The frames of a stack that lie in these files, the innermost first. */
function framesOf(error: unknown, files: ReadonlySet<string>): Position[] {
  const stack = error instanceof Error ? (error.stack ?? '') : '';
  const frames = [...stack.matchAll(FRAME)].map(([, name, line, column]) => ({
    file: name!.startsWith('file:') ? fileURLToPath(name!) : name!,
    line: Number(line),
    column: Number(column),
  }));
  return frames.filter(({ file }) => isAbsolute(file) && files.has(file.replaceAll('\\', '/')) && existsSync(file));
}

const nameOf = ({ file, line, column }: Position) => `${relative('.', file)}:${line}:${column}`;

/** Says what went wrong and at which line. `files` are the script and the modules of its own that it imports. */
export function explain(error: unknown, script: string, files: ReadonlySet<string>): string {
  const isPlain = !(error instanceof Error) || error instanceof GableError || error.name === 'Error';
  const message = stripVTControlCharacters(isPlain ? messageOf(error) : String(error)).trimEnd();
  const [first, ...callers] = framesOf(error, files);
  if (!first) return `${script}: ${message}`;
  const source = readFileSync(first.file, 'utf8').split(/\r\n|\n|\r/)[first.line - 1] ?? '';
  const lines = [`${nameOf(first)}: ${message}`, `  ${first.line} | ${source.trim()}`];
  return [...lines, ...callers.map((caller) => `  called from ${nameOf(caller)}`)].join('\n');
}
