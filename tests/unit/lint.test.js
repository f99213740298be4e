import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { folderWith, inRepository } from '../support/command.js';

/** Lints these files by the project's own config, and gives the exit status and the rules that complained. */
function lint(files) {
  const words = [
    inRepository('node_modules/oxlint/bin/oxlint'),
    '--config',
    inRepository('.oxlintrc.json'),
    '--format',
    'json',
  ];
  const { status, stdout } = spawnSync(process.execPath, words, { cwd: folderWith(files), encoding: 'utf8' });
  const { diagnostics } = JSON.parse(stdout);
  return { status, rules: [...new Set(diagnostics.map(({ code }) => code))] };
}

const lintBody = (body) => lint({ 'a.ts': `export function work() {\n${body}\n}\n` });

test.for([
  [
    'values',
    "import { b } from './b.ts'; export const a = () => b;",
    "import { a } from './a.ts'; export const b = () => a;",
  ],
  [
    'types',
    "import type { B } from './b.ts'; export type A = B[];",
    "import type { A } from './a.ts'; export type B = { a: A };",
  ],
  [
    'a value and a type',
    "import { b } from './b.ts'; export type A = typeof b;",
    "import { type A } from './a.ts'; export const b = (a: A) => a;",
  ],
  [
    'types that are handed on',
    "export type { B } from './b.ts'; export type A = 1;",
    "import type { A } from './a.ts'; export type B = A;",
  ],
])('the linter refuses a cycle of %s', ([, a, b]) => {
  expect(lint({ 'a.ts': a, 'b.ts': b })).toEqual({ status: 1, rules: ['import(no-cycle)'] });
});

test('the linter accepts types that are imported one way', () => {
  const files = { 'a.ts': "import type { B } from './b.ts'; export type A = B[];", 'b.ts': 'export type B = 1;' };
  expect(lint(files)).toEqual({ status: 0, rules: [] });
});

test.for([
  ['no-inner-assignment', 'return Math.max(0, -now + (now = clock()));'],
  ['no-inner-assignment', 'return (cached ??= make());'],
  ['no-inner-assignment', 'first = second = 0;'],
  ['no-inner-assignment', 'listen((value) => (last = value));'],
  ['no-inner-assignment', 'if (++tries > 3) stop();'],
  ['no-paired-assignment', '[serial, saved] = [written.serial, revision];'],
  ['no-paired-assignment', 'const [a, b] = [one(), two()] as const; use(a, b);'],
  ['no-return-void', 'return void stop();'],
  ['no-hidden-change', 'if (names.size === names.add(name).size) stop();'],
  ['no-hidden-change', 'return list.push(item) - 1;'],
  ['no-hidden-change', 'return ready && names.delete(name);'],
])('the rule %s refuses: %s', ([rule, body]) => {
  expect(lintBody(body)).toEqual({ status: 1, rules: [`plain(${rule})`] });
});

test.for([
  'cached ??= make(); return cached;',
  'for (at = 0, end = 9; at < end; at += 2) cells[next++] = at;',
  '[left, right] = [right, left];',
  'const [x, y] = position; use(x, y);',
  'void start();',
  'if (!names.delete(name)) list.push(name);',
])('plain code passes: %s', (body) => {
  expect(lintBody(body)).toEqual({ status: 0, rules: [] });
});
