import { existsSync, mkdirSync, readFileSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PATIENTLY } from '../support/browser.js';
import { folderWith, inRepository } from '../support/command.js';
import { mockRegistry, shellWith, stateOf, tarballOf } from '../support/packages.js';

function contractOf(id, requires = [], more = '') {
  const imports = requires.map((name, index) => `import required${index} from '${name}';`);
  const names = requires.map((_, index) => `required${index}`);
  return `import { definePlugin } from '@gable/core'; ${imports.join(' ')}
    export default definePlugin({ id: '${id}', source: import.meta.url, requires: [${names.join()}], ${more} });`;
}

function pluginPackage(name, id, { requires = [], more = '', code = contractOf(id, requires, more), ...rest } = {}) {
  const peerDependencies = Object.fromEntries(['@gable/core', ...requires].map((peer) => [peer, '*']));
  const manifest = { name, version: '0.1.0', type: 'module', exports: './contract.js', peerDependencies, ...rest };
  return { 'package.json': JSON.stringify(manifest), 'contract.js': code };
}

const within = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));

const CONFIG = "import ground from './ground/contract.ts';\n\nexport default { plugins: [ground] };\n";

/** A game with two small bundled plugins in its vendor folder. The engine itself is linked, in the folder above. */
async function game({ config = CONFIG, manager = 'npm', published = [], files = {} } = {}) {
  const top = folderWith({
    'game/package.json': '{\n  "name": "game",\n  "type": "module"\n}\n',
    'game/.npmrc': manager === 'npm' ? 'legacy-peer-deps=true' : 'auto-install-peers=false',
    'game/gable.config.ts': config,
    'game/ground/contract.ts': contractOf('ground'),
    'game/vendor/gable-plugin-wire-0.1.0.tgz': tarballOf(pluginPackage('@gable/plugin-wire', 'wire')),
    'game/vendor/gable-plugin-lamp-0.1.0.tgz': tarballOf(
      pluginPackage('@gable/plugin-lamp', 'lamp', { requires: ['@gable/plugin-wire'] }),
    ),
    ...files,
  });
  mkdirSync(join(top, 'node_modules/@gable'), { recursive: true });
  for (const name of ['core', 'cli'])
    symlinkSync(inRepository(`packages/${name}`), join(top, 'node_modules/@gable', name));
  const root = join(top, 'game');
  const registry = await mockRegistry(published);
  const run = shellWith(registry);
  const gable = (...args) => run(root, process.execPath, inRepository('bin/gable.mjs'), ...args);
  if (manager === 'pnpm') await run(root, 'pnpm', 'install');
  return {
    root,
    registry,
    add: (...names) => gable('add', ...names),
    read: (name) => readFileSync(join(root, name), 'utf8'),
  };
}

test.for(['npm', 'pnpm'])(
  'with %s, a tarball brings the bundled plugins that it requires, and can be replaced',
  async (manager) => {
    const packed = (more) =>
      tarballOf(pluginPackage('@ada/torch', 'torch', { requires: ['@gable/plugin-lamp'], more }));
    const { root, registry, add, read } = await game({ manager, files: { 'my torch.tgz': packed('') } });

    const first = await add('../my torch.tgz');
    expect(first.output).toContain(`with ${manager}\n`);
    expect(first.output).toContain('Added "wire" to gable.config.ts, because "torch" requires it.');
    expect(read('gable.config.ts')).toContain('plugins: [ground, wire, lamp, torch]');

    const added = stateOf(root);
    expect((await add('../my torch.tgz', 'lamp', '@ada/torch')).output).toContain(
      '"torch" is in gable.config.ts already.',
    );
    expect(stateOf(root)).toEqual(added);

    writeFileSync(join(root, '../my torch.tgz'), packed('/* brighter */'));
    expect((await add('../my torch.tgz')).status).toBe(0);
    expect(read('node_modules/@ada/torch/contract.js')).toContain('brighter');
    expect(readdirSync(join(root, 'vendor/plugins'))).toHaveLength(1);
    expect(registry.asked).toEqual([]);
  },
);

test("a published package, a package's folder and a folder of the game are added, and builds stay whole", async () => {
  const { add, read } = await game({
    config: CONFIG.replace('[ground]', "[ground], builds: { full: {}, bare: { drop: ['ground'] } }"),
    published: [pluginPackage('gable-plugin-fog', 'fog')],
    files: {
      ...within('kite', pluginPackage('gable-plugin-kite', 'kite')),
      'game/src/moss/contract.ts': contractOf('moss', ['../../ground/contract.ts', '@gable/plugin-wire']),
    },
  });
  const { output } = await add('gable-plugin-fog', '../kite', 'src/moss');
  expect(output).toContain('The build "bare" drops "moss"');
  expect(read('gable.config.ts')).toContain("import moss from './src/moss/contract.ts';");
  expect(read('gable.config.ts')).toContain(
    "[ground, fog, kite, wire, moss], builds: { full: {}, bare: { drop: ['ground', moss] } }",
  );
  expect(JSON.parse(read('package.json')).dependencies['gable-plugin-fog']).toBe('^0.1.0');
  expect((await add('fog')).output).toBe('"fog" is in gable.config.ts already.\n');
});

test("a plugin that requires another author's is refused alone, and added when both are named", async () => {
  const files = {
    'kite.tgz': tarballOf(pluginPackage('gable-plugin-kite', 'kite', { requires: ['gable-plugin-wind'] })),
    'wind.tgz': tarballOf(pluginPackage('gable-plugin-wind', 'wind')),
  };
  const { root, registry, add, read } = await game({ files });
  const before = stateOf(root);
  expect((await add('../kite.tgz')).output).toContain('gable-plugin-kite requires gable-plugin-wind.');
  expect(stateOf(root)).toEqual(before);

  expect((await add('../kite.tgz', '../wind.tgz')).status).toBe(0);
  expect(read('gable.config.ts')).toContain('plugins: [ground, wind, kite]');
  expect(registry.asked).toEqual([]);
});

test.for([
  ['is overridden by a spread', 'export default { plugins: [], ...{ plugins: [] } };', 'could not be edited safely'],
  ['does not load', "throw new Error('Half written');\nexport default { plugins: [] };", 'Half written'],
])('the lines are printed for a config that %s', async ([, config, cause]) => {
  const { add, read } = await game({ config });
  const { output } = await add('wire');
  expect(output).toContain(cause);
  expect(output).toContain("import wire from '@gable/plugin-wire';");
  expect(read('gable.config.ts')).toBe(config);
  expect(read('package.json')).toContain('@gable/plugin-wire');
});

test("one of the engine's libraries is installed in a game, and becomes a peer of a plugin", async () => {
  const files = { 'game/vendor/gable-ui-0.1.0.tgz': tarballOf(pluginPackage('@gable/ui', 'ui')) };
  const { root, registry, add, read } = await game({ files });
  expect((await add('ui')).output).toContain('@gable/ui is installed.');
  expect(read('package.json')).toContain('@gable/ui');
  expect(read('gable.config.ts')).toBe(CONFIG);

  rmSync(join(root, 'gable.config.ts'));
  writeFileSync(join(root, 'package.json'), JSON.stringify({ peerDependencies: { '@gable/core': '^0.1.0' } }));
  expect((await add('@gable/ui')).output).toContain('@gable/ui is a peer dependency.\n');
  expect(JSON.parse(read('package.json')).peerDependencies['@gable/ui']).toBe('^0.1.0');
  expect(registry.asked).toEqual([]);
});

test('a name that is wrong installs nothing', async () => {
  const { root, registry, add } = await game({
    published: [{ 'package.json': '{"name": "left-padding", "version": "1.0.0"}' }],
    files: { 'broken.tgz': 'Not found' },
  });
  const before = stateOf(root);
  for (const [name, cause] of [
    ['lmap', 'Did you mean "lamp"?'],
    ['@gable/plugin-teleporter', 'The bundled plugins are lamp, wire.'],
    ['src/mos', 'There is no file or folder "src/mos".'],
    ['../broken.tgz', 'is not a tarball'],
    ['left-padding', 'is not a Gable plugin'],
    ['gable-plugin-nothing', 'Cannot get the package "gable-plugin-nothing"'],
  ]) {
    expect(await add('wire', name)).toEqual({ status: 1, output: expect.stringContaining(cause) });
  }
  expect(stateOf(root)).toEqual(before);
  expect(registry.asked.filter((path) => !/left-padding|gable-plugin-nothing/.test(path))).toEqual([]);
});

test.for([
  ['npm', 'needs a package that is missing', { dependencies: { missing: '1' } }, '404'],
  ['pnpm', 'needs a package that is missing', { dependencies: { missing: '1' } }, '404'],
  ['npm', 'exports no contract', { code: 'export default 5;' }, 'Its default export must be'],
  ['pnpm', 'is for another engine', { more: "engine: '^9'" }, 'supports Gable ^9'],
  ['npm', 'has an id that is taken', { code: contractOf('ground') }, 'Another plugin has the id "ground"'],
])('with %s, a plugin that %s leaves everything as it was', async ([manager, , fault, cause]) => {
  const files = { 'bad.tgz': tarballOf(pluginPackage('bad', 'bad', fault)) };
  const { root, add } = await game({ manager, files });
  await add('wire');
  const before = stateOf(root);
  const { status, output } = await add('lamp', '../bad.tgz');
  expect(output).toContain(cause);
  expect(output).toContain('Nothing was changed.');
  expect(status).toBe(1);
  expect(stateOf(root)).toEqual(before);
});

test('Ctrl+C leaves everything as it was', async () => {
  const code =
    "import fs from 'node:fs'; fs.writeFileSync('../loading', ''); await new Promise((go) => setTimeout(go, 60_000));";
  const { root, add } = await game({ files: { 'slow.tgz': tarballOf(pluginPackage('slow', 'slow', { code })) } });
  const before = stateOf(root);
  const adding = add('../slow.tgz');
  await expect.poll(() => existsSync(join(root, '../loading')), PATIENTLY).toBe(true);
  adding.child.kill('SIGINT');
  expect((await adding).output).toContain('It was stopped.\nNothing was changed.');
  expect(stateOf(root)).toEqual(before);
});
