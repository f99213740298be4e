import { spawnSync } from 'node:child_process';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folderWith, gable, inRepository, projectWith } from '../support/command.js';
import { model, voxFile } from '../support/vox-files.js';

const LAB = ['--config', inRepository('tests/fixtures/lab/gable.config.js')];
const SCRIPT = '# A comment\n\nfill 0 0 0 1 1 1 stone\nfil\nvoxels\n';

describe('gable run', () => {
  test('after an error, standard input goes on and a file stops; both exit with 1', () => {
    const folder = folderWith({ 'a script.txt': `\uFEFF${SCRIPT.replaceAll('\n', '\r\n')}` });
    const piped = gable(folder, ['run', '-'], SCRIPT);
    const file = gable(folder, ['run', 'a script.txt']);
    const answers = [{ ok: null }, { error: expect.stringContaining('Did you mean "fill"?') }, { ok: { count: 8 } }];
    expect([piped.status, piped.answers()]).toEqual([1, answers]);
    expect([file.status, file.answers(), file.stderr]).toEqual([
      1,
      answers.slice(0, 2),
      'Stopped at line 4 of a script.txt.\n',
    ]);
  });

  test('a reader that stops early causes no error, and the script runs to its end', () => {
    const folder = folderWith({ 'script.txt': 'fill 0 0 0 1 1 1 stone\nvoxels\nsave out.gable\n' });
    const words = ['-c', '"$0" "$1" run script.txt | true', process.execPath, inRepository('bin/gable.mjs')];
    const { stderr } = spawnSync('sh', words, { cwd: folder, encoding: 'utf8' });
    expect(stderr).toBe('');
    expect(readdirSync(folder)).toContain('out.gable');
  });

  test('with no config, every bundled plugin is on, except those that bring rules and blocks of their own', () => {
    const rules = ['health', 'inventory', 'mining'];
    const expected = readdirSync(inRepository('packages/plugins')).filter((id) => !rules.includes(id));
    const { status, answers } = gable(folderWith(), ['run'], 'plugins');
    expect([
      status,
      answers()[0]
        .ok.map(({ id, state }) => `${id} ${state}`)
        .sort(),
    ]).toEqual([0, expected.map((id) => `${id} on`)]);
  });

  test('a damaged file is named, and the open map stays', () => {
    const folder = folderWith({ 'cut.gable': '{"format": "gable-map", "ver' });
    expect(
      gable(folder, ['run'], 'fill 0 0 0 0 0 0 stone\nload cut.gable\nload none.vox\nsave no/where.gable\nvoxels')
        .answers()
        .slice(1),
    ).toEqual([
      { error: expect.stringMatching(/^Cannot open "cut.gable". It is damaged or cut off/) },
      { error: 'Cannot read "none.vox": there is no such file or folder.' },
      { error: 'Cannot write "no/where.gable": there is no such file or folder.' },
      { ok: { count: 1 } },
    ]);
  });
});

describe('the config', () => {
  const imports = "import builder from '@gable/plugin-builder'; import character from '@gable/plugin-character';";
  const config = (text) => ({ 'gable.config.ts': `${imports} export default ${text};` });
  const BUILDS = config(
    '{ plugins: [builder, character.with({ speed: 2, height: 3 })], builds: { all: {}, fast: { drop: [builder], add: [character.with({ speed: 9 })] } } }',
  );

  test('a build drops and reconfigures plugins', () => {
    const [plugins, options] = gable(
      projectWith(BUILDS),
      ['run', '--build', 'fast'],
      'plugins\noptions character',
    ).answers();
    expect([plugins.ok, options.ok]).toMatchObject([[{ id: 'character' }], { speed: 9, height: 3 }]);
  });

  const own = (fields) =>
    `import { definePlugin } from '@gable/core'; export default definePlugin({ id: 'own', source: import.meta.url, ${fields} });`;
  const withOwn = { 'gable.config.ts': "import own from './own/contract.js'; export default { plugins: [own] };" };
  test.for([
    ['Plugin "builder" requires "character", which is not in this build', BUILDS, '--without', 'character'],
    ['Did you mean "builder"?', BUILDS, '--without', 'bilder'],
    ['no build "fats". Did you mean "fast"?', BUILDS, '--build', 'fats'],
    ['no option "sped". Did you mean "speed"?', config('{ plugins: [character.with({ sped: 2 })] }')],
    ['no field "plugin". Did you mean "plugins"?', config('{ plugin: [] }')],
    ['plugins[0] is not a plugin', config("{ plugins: ['builder'] }")],
    ['Plugin "own" supports Gable ^9.0.0', { ...withOwn, 'own/contract.js': own("engine: '^9.0.0'") }],
    [
      'There are two copies of @gable/core',
      {
        ...withOwn,
        'own/contract.js': own('').replace('@gable/core', inRepository('packages/core/dist/index.js')),
        'own/node_modules/@gable/core/index.js': '',
      },
    ],
  ])('a build fails with: %s', ([message, files, ...flags]) => {
    expect(gable(projectWith(files), ['build', ...flags])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(message),
    });
  });

  test('a build never empties a folder of other files', () => {
    const folder = projectWith({ ...BUILDS, 'mine/letter.txt': 'Dear' });
    expect(gable(folder, ['build', '--out', 'mine']).stderr).toContain('holds other files');
    expect(readdirSync(join(folder, 'mine'))).toEqual(['letter.txt']);
  });
});

test('gable convert goes both ways, shrinks, and says what is lost', () => {
  const folder = folderWith({
    'in.vox': voxFile([
      model(
        [4, 4, 4],
        [
          [0, 0, 0, 1],
          [1, 1, 1, 1],
          [3, 3, 3, 2],
        ],
      ),
    ]),
  });
  expect(gable(folder, ['convert', 'in.vox', 'small.gable', '--shrink', '2'])).toMatchObject({ status: 0, stderr: '' });
  gable(folder, ['run'], 'load small.gable\nspawn fixed 0 0 0 1 1 1\nsave small.gable');
  expect(gable(folder, ['convert', 'small.gable', 'out.vox'])).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('left out: physics'),
  });
  expect(gable(folder, ['run'], 'load out.vox\nvoxels').answers()[1].ok.count).toBe(2);
  expect(gable(folder, ['convert', 'small.gable', 'out.vox', '--shrink', '2']).stderr).toContain('takes no "shrink"');
  expect(gable(folder, ['convert', 'in.vox', 'out.obj'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Cannot save "out.obj"'),
  });
});

test('gable profile prints a table, writes its files, and fails on the plugin that is over budget', () => {
  const folder = folderWith({ 'play.txt': 'set bad.burn 2\nrecord start\ntick 40\nrecord stop play.gablerec' });
  const within = gable(folder, [
    'profile',
    'play.txt',
    ...LAB,
    '--budget',
    'bad=900',
    '--repeat',
    '1',
    '--json',
    'a.json',
    '--trace',
    'trace.json',
  ]);
  const json = (name) => JSON.parse(readFileSync(join(folder, name), 'utf8'));
  expect([within.status, within.stdout]).toEqual([0, expect.stringMatching(/worker, 40 ticks[^]*\nbad .*simulate\n/)]);
  expect(json('a.json').worker.map(({ plugin }) => plugin)).toEqual(
    expect.arrayContaining(['bad', 'rapier', 'colliders', 'exchange']),
  );
  expect(json('trace.json').traceEvents.filter(({ name }) => name === 'bad: simulate')).toHaveLength(40);

  const over = gable(folder, [
    'profile',
    'play.gablerec',
    ...LAB,
    '--budget',
    'bad=1',
    '--baseline',
    'a.json',
    '--repeat',
    '1',
  ]);
  expect([over.status, over.stdout, over.stderr]).toEqual([
    1,
    expect.stringContaining('p95 change'),
    expect.stringMatching(/^"bad" is over its budget on the worker thread[^\n]*\n$/),
  ]);
});
