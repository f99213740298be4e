import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { gable, projectWith } from '../support/command.js';
import { markedPlace, plantedFiles } from '../support/planted.js';

const QUICK = ['--ticks', '60', '--no-browser'];

test('a fault is told with its cause, its line and its fix, and the status is 1', () => {
  const project = projectWith(plantedFiles('random'));
  const { stdout, status } = gable(project, ['verify', 'random', ...QUICK, '--seed', '7', '--json', 'report.json']);
  expect(stdout).toContain('Verifying "random" alone, seed 7');
  expect(stdout).toContain(`Cause: Math.random, at ${markedPlace('random')}`);
  expect(stdout).toContain('Fix:   Use ctx.random()');
  expect(JSON.parse(readFileSync(join(project, 'report.json'), 'utf8')).verdict).toBe('fail');
  expect(status).toBe(1);
});

test("in a plugin's own folder it needs no id, and a script prepares the world", () => {
  const files = Object.entries(plantedFiles('careful')).filter(([name]) => name.includes('careful'));
  const own = Object.fromEntries(files.map(([name, text]) => [name.replace('careful/', ''), text]));
  const project = projectWith({ ...own, 'prepare.txt': '# A wall\r\nfill 3 1 0 3 2 4 brick\r\n' });
  const { stdout, status } = gable(project, ['verify', ...QUICK, '--script', 'prepare.txt']);
  expect(stdout).toContain('"careful" passes 8 checks.');
  expect(status).toBe(0);
});

test.each([
  [['randon'], 'Did you mean "random"?'],
  [['render'], 'is a part of the engine'],
  [['random', '--seed', 'x'], '--seed must be'],
  [['random', '--with', 'bel'], 'Did you mean "bell"?'],
  [['--json', 'random'], 'put --json after'],
])('verify %j is refused', (args, message) => {
  const { stderr, status } = gable(projectWith(plantedFiles('random', 'bell')), ['verify', ...args]);
  expect(stderr).toContain(message);
  expect(status).toBe(1);
});
