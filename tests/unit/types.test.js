import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

test('a wrong port, payload, direction or option does not compile, and the right ones do', () => {
  const { stdout } = spawnSync(
    process.execPath,
    ['node_modules/typescript/bin/tsc', '-p', 'tests/types', '--pretty', 'false'],
    { encoding: 'utf8' },
  );
  const refused = [...stdout.matchAll(/^\S*?\((\d+),\d+\): error/gm)].map(([, line]) => Number(line));
  const marked = readFileSync('tests/types/mistakes.ts', 'utf8')
    .split('\n')
    .flatMap((line, index) => (/; \/\/ /.test(line) ? index + 1 : []));
  expect(marked.length).toBeGreaterThan(12);
  expect([...new Set(refused)]).toEqual(marked);
});
