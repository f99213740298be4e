import { definePlugin, writeMap } from '@gable/core';
import { expect, test } from 'vitest';
import bell from '../../examples/dist/bell/contract.js';
import { gable, projectWith } from '../support/command.js';
import { play } from '../support/headless.js';

test('a plugin reads its own model, and a map stores only its plain name', async () => {
  const game = await play({ plugins: [bell] });
  expect(await game.run(`model ${bell.asset('bell.glb')}`)).toMatchObject({ triangles: 80, problem: null });
  await game.run('bell 0 0 0');
  const saved = writeMap(game.context.map.snapshot());
  expect(saved).toContain('"plugins/bell/bell.glb"');
  expect(saved).toContain('"plugins/bell/plinth.png"');
  expect(await game.context.files.list()).toContain('plugins/bell/ding.wav');
});

test('the name of an asset is the same however its path is written', () => {
  for (const path of ['sounds/a.wav', './sounds/a.wav', '/sounds//a.wav', 'sounds\\a.wav'])
    expect(bell.asset(path)).toBe('plugins/bell/sounds/a.wav');
  expect(() => bell.asset('../a.wav')).toThrow('is not a path within the assets of plugin "bell"');
  expect(() => definePlugin({ id: 'bare', source: '' }).asset('a.wav')).toThrow('Plugin "bare" has no assets.');
  expect(() => definePlugin({ id: 'bare', source: '', assets: true })).toThrow("must be a folder's path");
});

const projectWhoseAssetsAre = (assets, files) =>
  projectWith({
    'gable.config.ts': "import own from './own/contract.ts'; export default { plugins: [own] };",
    'own/contract.ts': `import { definePlugin } from '@gable/core';
      export default definePlugin({ id: 'own', source: import.meta.url, assets: '${assets}' });`,
    'own/main.ts': `import { arg, defineMain } from '@gable/core';
      import contract from './contract.ts';
      export default defineMain(contract, (ctx) => {
        const run = async (path) => new TextDecoder().decode(await ctx.files.read(contract.asset(path)));
        ctx.command('read', { help: '', args: [arg.text('PATH')], run });
      });`,
    ...files,
  });

test("an odd name is read, and the game's own file takes the place of the plugin's", () => {
  const folder = projectWhoseAssetsAre('./assets', {
    'own/assets/50% of é #1.txt': 'odd',
    'own/assets/skin.txt': 'theirs',
    'public/plugins/own/skin.txt': 'ours',
  });
  const { answers } = gable(folder, ['run'], 'read "50% of é #1.txt"\nread skin.txt\nread skim.txt');
  expect(answers()).toEqual([
    { ok: 'odd' },
    { ok: 'ours' },
    { error: expect.stringContaining('Did you mean "plugins/own/skin.txt"?') },
  ]);
});

test.for([
  ['./art', 'but there is no folder'],
  ['..', 'which would publish its source too'],
])('assets in %s stop the game with the cause', ([assets, cause]) => {
  expect(gable(projectWhoseAssetsAre(assets), ['run'], 'plugins').stderr).toContain(cause);
});

test('a folder of assets that lies one step away is suggested', () => {
  const folder = projectWhoseAssetsAre('./art', { 'art/skin.txt': '' });
  expect(gable(folder, ['run'], 'plugins').stderr).toContain('Did you mean "../art"?');
});
