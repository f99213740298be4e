import { spawnSync } from 'node:child_process';
import { chmodSync, chownSync, lstatSync, readFileSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { diskFiles } from '../../packages/cli/dist/node/files.js';
import { folderWith, gable } from '../support/command.js';

const NOBODY = 65_534;
const isRoot = process.getuid?.() === 0;
const textOf = (...path) => readFileSync(join(...path), 'utf8');

function link(folder, name, target) {
  symlinkSync(target, join(folder, name));
  return join(folder, name);
}

/** Writes in a process that is not root's, since root is denied nothing, and gives the error's message. */
function writeAsUser(file) {
  const module = new URL('../../packages/cli/dist/node/files.js', import.meta.url);
  const script = `
    const { diskFiles } = await import('${module}');
    if (process.getuid() === 0) process.setuid(${NOBODY});
    await diskFiles.write(process.argv[1], 'new').catch((error) => console.log(error.message));`;
  return spawnSync(process.execPath, ['--input-type=module', '-e', script, file], { encoding: 'utf8' }).stdout;
}

test('"save" refuses a read-only file by its cause, and the game goes on', () => {
  const folder = folderWith({ 'a.gable': 'old' });
  chmodSync(join(folder, 'a.gable'), 0o444);
  expect(gable(folder, ['run'], 'save a.gable\nvoxels\n').answers()).toEqual([
    { error: 'Cannot write "a.gable": it is read-only.' },
    { ok: { count: 0 } },
  ]);
  expect(textOf(folder, 'a.gable')).toBe('old');
  expect(readdirSync(folder)).toEqual(['a.gable']);
});

describe.skipIf(process.platform === 'win32')('writing a file', () => {
  test.for([
    ['72 CJK characters', `${'村'.repeat(72)}.gable`],
    ['255 bytes', `${'a'.repeat(249)}.gable`],
  ])('takes a name of %s, for a new file and over an old one', async ([, name]) => {
    const folder = folderWith();
    await diskFiles.write(join(folder, name), 'old');
    await diskFiles.write(join(folder, name), 'new');
    expect(textOf(folder, name)).toBe('new');
    expect(readdirSync(folder)).toEqual([name]);
  });

  test.for([
    ['its name is too long', 'a'.repeat(256)],
    ['there is no such file or folder', 'missing/a.gable'],
    ['a part of its path is not a folder', 'file/a.gable'],
    ['a part of its path is not a folder', 'new/'],
    ['it is a folder', 'folder'],
    ['its symbolic links form a loop', 'loop'],
  ])('says that %s, and leaves nothing behind', async ([cause, name]) => {
    const folder = folderWith({ file: '', 'folder/inner': '' });
    link(folder, 'loop', 'loop');
    await expect(diskFiles.write(join(folder, name), 'new')).rejects.toThrow(cause);
    expect(readdirSync(folder)).toEqual(['file', 'folder', 'loop']);
  });

  test.for(['old', 'missing'])('follows a chain of links to the %s file, and keeps the links', async (name) => {
    const folder = folderWith({ 'maps/old': 'old' });
    link(folder, 'maps/second', name);
    const first = link(folder, 'first', 'maps/second');
    await diskFiles.write(first, 'new');
    expect(textOf(folder, 'maps', name)).toBe('new');
    expect(lstatSync(first).isSymbolicLink()).toBe(true);
  });

  test('takes ".." in a link from where the link really is', async () => {
    const folder = folderWith({ 'deep/maps/other': '' });
    link(folder, 'short', 'deep/maps');
    await diskFiles.write(link(folder, 'short/up', '../a'), 'new');
    expect(textOf(folder, 'deep/a')).toBe('new');
  });

  test('refuses a read-only file behind a link', async () => {
    const folder = folderWith({ a: 'old' });
    chmodSync(join(folder, 'a'), 0o444);
    await expect(diskFiles.write(link(folder, 'b', 'a'), 'new')).rejects.toThrow('it is read-only');
  });

  test.for([
    ['it is read-only', 0o444, 0o777],
    ['its folder is read-only', 0o666, 0o555],
  ])('tells an ordinary user that %s', ([cause, fileMode, folderMode]) => {
    const folder = folderWith({ a: 'old' });
    chmodSync(join(folder, 'a'), fileMode);
    chmodSync(folder, folderMode);
    onTestFinished(() => chmodSync(folder, 0o700));
    expect(writeAsUser(join(folder, 'a'))).toContain(cause);
    expect(textOf(folder, 'a')).toBe('old');
  });

  test.for([0o600, 0o666])('keeps the mode %i, whatever the umask', async (mode) => {
    const file = join(folderWith({ a: 'old' }), 'a');
    chmodSync(file, mode);
    await diskFiles.write(file, 'new');
    expect(statSync(file).mode & 0o777).toBe(mode);
  });

  test.runIf(isRoot)("as root, leaves a user's file that user's", async () => {
    const file = join(folderWith({ a: 'old' }), 'a');
    chownSync(file, NOBODY, NOBODY);
    await diskFiles.write(file, 'new');
    expect(statSync(file)).toMatchObject({ uid: NOBODY, gid: NOBODY });
  });
});
