import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, inRepository } from '../support/command.js';
import { mockRegistry, shellWith, stateOf, tarballOf } from '../support/packages.js';

/** The tarballs of a stand-in for the engine, whose code says which build it is. `needs` are more peers of its cli. */
function engine(folder, version, build, { needs = [], check = '', dependencies = {} } = {}) {
  const files = {};
  for (const name of ['core', 'cli', ...needs]) {
    const peers = name === 'cli' ? ['core', ...needs] : [];
    const peerDependencies = Object.fromEntries(peers.map((peer) => [`@gable/${peer}`, `^${version}`]));
    const exports = { './vite': './dist/index.js' };
    const manifest = { name: `@gable/${name}`, version, type: 'module', exports, peerDependencies, dependencies };
    files[`${folder}/vendor/gable-${name}-${version}.tgz`] = tarballOf({
      'package.json': JSON.stringify(manifest),
      'dist/index.js': `// ${build}\nexport default () => { ${check}; return []; };`,
    });
  }
  return files;
}

const ENGINE = { '@gable/cli': 'file:vendor/gable-cli-0.1.0.tgz', '@gable/core': 'file:vendor/gable-core-0.1.0.tgz' };
const GAME = {
  'old/package.json': JSON.stringify({ dependencies: ENGINE }),
  'old/gable.config.mjs': 'export default { plugins: [] };',
};
const PLUGIN = {
  'old/package.json': JSON.stringify({ peerDependencies: { '@gable/core': '^0.1.0' }, devDependencies: ENGINE }),
  'old/src/contract.ts': "\uFEFF// é\r\nexport default definePlugin({ engine: '^0.1.0' });\r\n",
};

/** An installed project, and a command that has the newer engine. */
async function project(manager, files) {
  const top = folderWith({
    ...engine('old', '0.1.0', 'old'),
    'old/vendor/gable-plugin-mine-1.0.0.tgz': tarballOf({
      'package.json': '{"name": "gable-plugin-mine", "version": "1.0.0"}',
    }),
    'gable.mjs': `import { main } from ${JSON.stringify(inRepository('packages/cli/dist/commands/index.js'))};
      await main(process.argv, { packed: async () => '../new/vendor' });`,
    ...files,
  });
  const root = join(top, 'old');
  const run = shellWith(await mockRegistry());
  expect(await run(root, manager, 'install')).toMatchObject({ status: 0 });
  return {
    root,
    run: (...words) => run(root, ...words),
    upgrade: () => run(root, process.execPath, '../gable.mjs', 'upgrade'),
    read: (name) => readFileSync(join(root, name), 'utf8'),
  };
}

const FROZEN = { npm: ['npm', 'ci'], pnpm: ['pnpm', 'install', '--frozen-lockfile'] };

test.for(['npm', 'pnpm'])('with %s, a game moves to a newer build that has the same version', async (manager) => {
  const { upgrade, read, run } = await project(manager, {
    ...GAME,
    ...engine('new', '0.1.0', 'new', { needs: ['sky'] }),
  });
  expect((await upgrade()).output).toContain('to Gable 0.1.0');
  expect(await run(...FROZEN[manager])).toMatchObject({ status: 0 });
  expect(read('node_modules/@gable/core/dist/index.js')).toContain('// new');
  expect(JSON.parse(read('package.json')).dependencies).toHaveProperty(['@gable/sky']);
  expect((await upgrade()).output).toContain('has this build of Gable 0.1.0 already');
});

test.for(['npm', 'pnpm'])(
  "with %s, a plugin's project moves to a newer version, and says that it supports it",
  async (manager) => {
    const { root, upgrade, read, run } = await project(manager, { ...PLUGIN, ...engine('new', '0.2.0', 'new') });
    expect(await upgrade()).toMatchObject({ status: 0 });
    expect(await run(...FROZEN[manager])).toMatchObject({ status: 0 });
    expect(JSON.parse(read('package.json'))).toEqual({
      peerDependencies: { '@gable/core': '^0.2.0' },
      devDependencies: {
        '@gable/cli': 'file:vendor/gable-cli-0.2.0.tgz',
        '@gable/core': 'file:vendor/gable-core-0.2.0.tgz',
      },
    });
    expect(read('src/contract.ts')).toBe(PLUGIN['old/src/contract.ts'].replace('0.1.0', '0.2.0'));
    expect(readdirSync(join(root, 'vendor'))).toEqual([
      'gable-cli-0.2.0.tgz',
      'gable-core-0.2.0.tgz',
      'gable-plugin-mine-1.0.0.tgz',
    ]);
  },
);

test.for([
  ['npm', 'cannot be installed', '0.2.0', { dependencies: { missing: '1' } }, '404'],
  [
    'npm',
    'refuses the config',
    '0.1.0',
    { check: "throw new Error('Too old')" },
    'does not build with Gable 0.1.0. Too old',
  ],
  [
    'pnpm',
    'refuses the config',
    '0.1.0',
    { check: "throw new Error('Too old')" },
    'does not build with Gable 0.1.0. Too old',
  ],
  ['npm', 'is older', '0.0.9', {}, 'which is newer than this one'],
])('with %s, an engine that %s leaves the game as it was', async ([manager, , version, fault, cause]) => {
  const { root, upgrade, read } = await project(manager, { ...GAME, ...engine('new', version, 'new', fault) });
  const before = stateOf(root);
  expect(await upgrade()).toEqual({ status: 1, output: expect.stringContaining(cause) });
  expect(stateOf(root)).toEqual(before);
  expect(read('node_modules/@gable/core/dist/index.js')).toContain('// old');
});
