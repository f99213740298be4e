import { cpSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { PATIENTLY, useScreens } from '../support/browser.js';
import { gable, inRepository, projectWith } from '../support/command.js';
import { serving } from '../support/dev-server.js';
import { GROUND } from '../support/scenes.js';
import { serve } from '../support/static-server.js';

const open = useScreens();
const ODD = '50% of é #1?.txt';

function gameWithBell() {
  const folder = projectWith({
    'index.html': readFileSync(inRepository('tests/fixtures/examples/index.html')),
    'tsconfig.json': '{ "compilerOptions": { "jsx": "react-jsx", "jsxImportSource": "@gable/ui" } }',
    'vite.config.js': "export default { base: process.argv.includes('dev') ? '/play/' : './' };",
    'gable.config.ts': `import audio from '@gable/plugin-audio';
      import camera from '@gable/plugin-camera';
      import models from '@gable/plugin-models';
      import terrain from '@gable/plugin-terrain';
      import bell from './bell/contract.ts';
      export default { plugins: [terrain, camera, audio, models, bell], render: { quality: 'low' } };`,
    'public/plugins/bell/skin.txt': 'ours',
  });
  cpSync(inRepository('examples/src/bell'), join(folder, 'bell'), { recursive: true });
  writeFileSync(join(folder, 'bell/assets', ODD), 'odd');
  writeFileSync(join(folder, 'bell/assets/skin.txt'), 'theirs');
  return folder;
}

const SERVERS = {
  async 'the dev server'(folder) {
    return `${await serving(process.execPath, [inRepository('bin/gable.mjs'), 'dev'], folder)}play/`;
  },
  async 'a build'(folder) {
    expect(gable(folder, ['build']).status).toBe(0);
    const host = await serve(join(folder, 'dist'));
    onTestFinished(() => host.close());
    return host.url;
  },
};

const isBrass = ([red, green, blue]) => red > 120 && green > red * 0.6 && green < red * 0.9 && blue < red * 0.4;
const isPlinth = ([red, , blue]) => blue > 90 && red < blue * 0.4;

test.for(Object.keys(SERVERS))(
  "a plugin's model, texture, icon and sound come from %s, under a sub-path",
  async (kind) => {
    const url = await SERVERS[kind](gameWithBell());
    const { page, run, picture, onPage, errors } = await open({ url, empty: false });
    await run('new', GROUND, 'bell 0 1 0', 'camera 20 -20 5 0.5 2 0.5', 'model plugins/bell/bell.glb', 'tick 2');
    const pixels = async (passes, at) => (await picture('bell', true)).count(passes, await onPage(at), 25);
    await expect.poll(() => pixels(isBrass, [0.5, 2.4, 0.5]), PATIENTLY).toBeGreaterThan(100);
    await expect.poll(() => pixels(isPlinth, [0.5, 1.5, 1]), PATIENTLY).toBeGreaterThan(100);

    const icon = page.getByAltText('Ring the bell');
    await icon.evaluate((image) => image.decode());
    const sound = page.waitForResponse(`${url}plugins/bell/ding.wav`);
    await icon.click();
    expect((await sound).status()).toBe(200);

    const read = (path) =>
      page.evaluate(async (name) => new TextDecoder().decode(await window.gable.context.files.read(name)), path);
    expect(await read('plugins/bell/50%25 of é %231%3F.txt')).toBe('odd');
    expect(await read('plugins/bell/skin.txt')).toBe('ours');
    expect(errors).toEqual([]);
    await expect(read('plugins/bell/missing.txt')).rejects.toThrow('the file is missing');
  },
);

test('a build without the plugin has none of its assets', () => {
  const folder = gameWithBell();
  expect(gable(folder, ['build', '--without', 'bell']).status).toBe(0);
  expect(readdirSync(join(folder, 'dist/plugins/bell'))).toEqual(['skin.txt']);
});
