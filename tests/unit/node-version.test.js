import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { expect, test } from 'vitest';
import { isSupported } from '../../packages/cli/node-version.mjs';
import { inRepository } from '../support/command.js';

const fromCli = createRequire(inRepository('packages/cli/package.json'));
const { satisfies } = fromCli('semver');
const VITE_NEEDS = fromCli('vite/package.json').engines.node;

/** Runs a script in a Node that gives its version as `version`. */
function runOn(version, script, ...args) {
  const disguise = `Object.defineProperty(process.versions, 'node', { value: '${version}' })`;
  const words = ['--import', `data:text/javascript,${disguise}`, inRepository(script), ...args];
  return spawnSync(process.execPath, words, { encoding: 'utf8' });
}

test('Gable accepts just the versions of Node that Vite does', () => {
  const versions = [];
  for (let major = 16; major <= 30; major++)
    for (let minor = 0; minor <= 25; minor++) versions.push(`${major}.${minor}.0`);
  expect(versions.filter(isSupported)).toEqual(versions.filter((version) => satisfies(version, VITE_NEEDS)));
});

test.for([
  'package.json',
  'packages/cli/package.json',
  'packages/cli/templates/game/package.json.txt',
  'packages/cli/templates/plugin/package.json.txt',
])("%s states Vite's range", (file) => {
  expect(JSON.parse(readFileSync(inRepository(file), 'utf8')).engines.node).toBe(VITE_NEEDS);
});

test.for(['bin/gable.mjs', 'packages/cli/bin.mjs', 'scripts/task.mjs'])('%s refuses a Node in the gap', (script) => {
  expect(runOn('22.11.0', script, '--version')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^Gable needs Node 20\.19 .* 22\.12 .* This is 22\.11\.0\.\n$/),
  });
});

test.for(['bin/gable.mjs', 'packages/cli/bin.mjs'])('%s runs on the first Node after the gap', (script) => {
  expect(runOn('22.12.0', script, '--version').status).toBe(0);
});
