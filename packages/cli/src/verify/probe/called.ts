/** Tells which functions of a bundle run on this thread, through V8's counts of calls. */
import { readFileSync } from 'node:fs';
import type { Profiler } from 'node:inspector';
import { pathToFileURL } from 'node:url';
import { ask } from './inspector.ts';

export function countCalls(): void {
  ask('Profiler.enable');
  ask('Profiler.startPreciseCoverage', { callCount: true });
  ask('Profiler.takePreciseCoverage');
}

/** Where each function of the file begins that has run since `countCalls`, as a frame of a stack. It ends the counting. */
export function calledIn(file: string): string[] {
  const { result } = ask<Profiler.TakePreciseCoverageReturnType>('Profiler.takePreciseCoverage');
  ask('Profiler.stopPreciseCoverage');
  const { href } = pathToFileURL(file);
  const text = readFileSync(file, 'utf8');
  const functions = result.find(({ url }) => url === href)?.functions ?? [];
  const called = functions.map(({ ranges }) => ranges[0]!).filter(({ count }) => count > 0);

  let line = 1;
  let lineStart = 0;
  return called
    .map(({ startOffset }) => startOffset)
    .sort((a, b) => a - b)
    .map((offset) => {
      for (let end = text.indexOf('\n', lineStart); end >= 0 && end < offset; end = text.indexOf('\n', lineStart)) {
        line++;
        lineStart = end + 1;
      }
      return `${href}:${line}:${offset - lineStart + 1}`;
    });
}
