import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { SANDBOX_ART } from '../../apps/game/art/sandbox.mjs';
import { folderWith, gable, inRepository } from '../support/command.js';

const inTemplates = (...parts) => join(inRepository('packages/cli/templates'), ...parts);

test('an unknown template is refused by name, and nothing is written', () => {
  const folder = folderWith();
  const { status, stderr } = gable(folder, ['create', 'mine', '--template', 'castle']);
  expect(status).toBe(1);
  expect(stderr).toContain('There is no template "castle". The templates are island and sandbox.');
  expect(readdirSync(folder)).toEqual([]);
});

test("the sandbox's own code has under 200 lines, as the docs say", () => {
  const filesOf = (part) => readdirSync(inTemplates(part), { recursive: true }).map((file) => join(part, file));
  const code = ['page', 'sandbox'].flatMap(filesOf).filter((file) => /(?<!\.test)\.tsx?\.txt$/.test(file));
  const lines = code.flatMap((file) => readFileSync(inTemplates(file), 'utf8').trimEnd().split('\n'));
  expect(code).toHaveLength(5);
  expect(lines.length).toBeLessThan(200);
});

test("each of the sandbox's models, images and sounds is made by its script", () => {
  const files = readdirSync(inTemplates('sandbox/public')).filter((name) => name !== 'world.gable');
  expect(files.sort()).toEqual(Object.keys(SANDBOX_ART).sort());
});
