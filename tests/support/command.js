import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export function writeFiles(folder, files) {
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents);
  }
}

/** A temporary folder with these files in it, which goes when the test ends. */
export function folderWith(files = {}, parent = tmpdir()) {
  mkdirSync(parent, { recursive: true });
  const folder = mkdtempSync(join(parent, 'gable-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  writeFiles(folder, files);
  return folder;
}

/** The same, where the engine's packages can be imported. */
export const projectWith = (files) =>
  folderWith({ 'package.json': '{"type": "module"}', ...files }, inRepository('tests/.scratch'));

export function gable(cwd, args, input) {
  const { NODE_ENV: _, ...env } = process.env;
  const result = spawnSync(process.execPath, [inRepository('bin/gable.mjs'), ...args], {
    cwd,
    input,
    env,
    encoding: 'utf8',
  });
  return {
    ...result,
    answers: () =>
      result.stdout
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
  };
}
