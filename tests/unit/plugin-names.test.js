import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { folderWith, inRepository } from '../support/command.js';

/** What the import rules print for a repository with this file and the plugins `models` and `touch`. */
function complaintsAbout(file, text) {
  const plugins = { 'packages/plugins/models/package.json': '{}', 'packages/plugins/touch/package.json': '{}' };
  const folder = folderWith({ ...plugins, [file]: text });
  return spawnSync(process.execPath, [inRepository('scripts/import-rules.mjs'), folder], { encoding: 'utf8' }).stderr;
}

test.for([
  ["if (packageOf(importer).name === '@gable/plugin-models') act();", '@gable/plugin-models'],
  ['const name = `@gable/plugin-${id}`;', '@gable/plugin-'],
  ["const inside = file.includes('/packages/plugins/models/');", 'packages/plugins'],
  ["ctx.find('models');", 'models'],
  ["if (contract?.id !== 'touch') act();", 'touch'],
])('an engine package may not name a plugin: %s', ([source, named]) => {
  expect(complaintsAbout('packages/cli/src/a.ts', source)).toContain(`a.ts names ${named}:`);
});

test('an engine package may not depend on a plugin', () => {
  const manifest = '{ "dependencies": { "@gable/plugin-models": "*" } }';
  expect(complaintsAbout('packages/render/package.json', manifest)).toContain('names @gable/plugin-models:');
});

test("a word that happens to be a plugin's id is allowed", () => {
  expect(complaintsAbout('packages/core/src/a.ts', "if (event.pointerType === 'touch') act();")).toBe('');
});
