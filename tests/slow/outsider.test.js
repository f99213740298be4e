import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { useScreens } from '../support/browser.js';
import { folderWith, inRepository } from '../support/command.js';
import { serving } from '../support/dev-server.js';
import { KINDS } from '../support/gltf-kinds.js';
import { reload } from '../support/saves.js';
import { serve } from '../support/static-server.js';

const open = useScreens('apps/game/dist');

/** An outsider's shell has nothing of the checkout in it. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) =>
      !/^(npm_(?!config_(registry|cache|userconfig))|GABLE_INSTALLING|NODE_ENV|NODE_PATH|VITEST|INIT_CWD)/.test(name),
  ),
);
const PLAIN_PATH = env.PATH.split(delimiter)
  .filter((folder) => !folder.includes('node_modules'))
  .join(delimiter);
env.PATH = PLAIN_PATH;
const MANAGERS = { npm: ['npm'], pnpm: [process.execPath, inRepository('node_modules/pnpm/bin/pnpm.cjs')] };

function sh(cwd, program, ...args) {
  const [file, ...first] = MANAGERS[program] ?? [program];
  const { status, stdout, stderr } = spawnSync(file, [...first, ...args], {
    cwd,
    env,
    encoding: 'utf8',
    input: 'plugins',
  });
  expect(status, `${program} ${args.join(' ')}\n${stdout}\n${stderr}`).toBe(0);
  return stdout;
}

function change(file, from, to) {
  const text = readFileSync(file, 'utf8');
  expect(text).toContain(from);
  writeFileSync(file, text.replace(from, to));
}

/** Each needs a decoder that is loaded only when it is first used. */
const COMPRESSED = { 'draco.glb': KINDS.KHR_draco_mesh_compression, 'meshopt.glb': KINDS.EXT_meshopt_compression };
const OPENED = { triangles: 168, problem: null };

const SOURCES = {
  tarball: (folder) =>
    join(folder, sh(inRepository(''), 'npm', 'pack', '--pack-destination', folder).trim().split('\n').at(-1)),
  /** A repository of the files as they are now, committed or not. */
  'git URL'(folder) {
    const copy = join(folder, 'engine');
    const files = sh(inRepository(''), 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split(
      '\0',
    );
    for (const file of files.filter((one) => one && existsSync(inRepository(one))))
      cpSync(inRepository(file), join(copy, file));
    for (const args of [
      ['init', '-q'],
      ['add', '-A'],
      ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid', 'commit', '-qm', 'All'],
    ])
      sh(copy, 'git', ...args);
    return `git+${pathToFileURL(copy)}`;
  },
};

test.for([
  ['tarball', 'pnpm'],
  ['git URL', 'npm'],
])(
  "an outsider starts from the %s with %s, and gets a stranger's plugin acting in a browser",
  async ([source, manager]) => {
    const folder = folderWith();
    const [home, game, plugin] = ['home', 'my game', 'bouncer'].map((name) => join(folder, name));
    mkdirSync(home);
    // Someone who uses pnpm has it on the path, which is where "gable add" looks for it.
    if (manager === 'pnpm') symlinkSync(MANAGERS.pnpm[1], join(folder, 'pnpm'));
    env.PATH = [folder, PLAIN_PATH].join(delimiter);
    writeFileSync(join(home, 'package.json'), '{}');
    sh(home, 'npm', 'install', SOURCES[source](folder));
    expect(JSON.parse(sh(home, 'npx', 'gable', 'run')).ok).toContainEqual({ id: 'occlusion', state: 'on' });
    sh(home, 'npx', 'gable', 'create', game);
    sh(home, 'npx', 'gable', 'create-plugin', plugin);

    // The plugin gets a dependency of its own, and one that is CommonJS at that.
    sh(plugin, manager, 'add', 'ms@2.1.3', '@types/ms@2.1.0');
    change(join(plugin, 'src/contract.ts'), '  options:', "  commonjs: ['ms'],\n  options:");
    change(
      join(plugin, 'src/worker.ts'),
      'radius: ctx.options.radius }',
      "radius: (ctx.options.radius * ms('1s')) / 1000 }",
    );
    change(join(plugin, 'src/worker.ts'), 'import contract', "import ms from 'ms';\nimport contract");
    // It also ships a model, and so requires a bundled plugin that the game does not have yet.
    cpSync(inRepository('examples/src/bell/assets'), join(plugin, 'assets'), { recursive: true });
    sh(plugin, manager, 'exec', 'gable', 'add', 'models');
    change(join(plugin, 'src/contract.ts'), '  options:', "  requires: [models],\n  assets: '../assets',\n  options:");
    change(join(plugin, 'src/contract.ts'), '\n\n', "\nimport models from '@gable/plugin-models';\n\n");
    sh(plugin, manager, 'test');
    expect(sh(plugin, manager, 'run', 'verify')).toContain('"bouncer" passes');
    sh(plugin, manager, 'pack');

    sh(game, manager, 'install');
    sh(game, manager, 'exec', 'gable', 'add', join(plugin, 'gable-plugin-bouncer-0.1.0.tgz'), 'minimap');
    sh(game, manager, 'test');
    // The game's own plugin, and one that is installed. It takes a while, and the package manager has no part in it.
    if (manager === 'pnpm')
      expect(sh(game, manager, 'exec', 'gable', 'verify', 'island', 'bouncer')).toContain('2 of 2 plugins pass.');
    mkdirSync(join(game, 'public'), { recursive: true });
    for (const [name, make] of Object.entries(COMPRESSED)) {
      writeFileSync(join(game, 'public', name), await make(true));
      writeFileSync(join(game, 'open.txt'), `model ${name}`);
      expect(JSON.parse(sh(game, manager, 'exec', 'gable', 'run', 'open.txt')).ok).toMatchObject(OPENED);
    }
    expect(sh(game, manager, 'run', 'gate')).toContain('test/play.txt passed.');
    expect(sh(game, manager, 'run', 'build')).toMatch(/\nbouncer +[\d.]+ kB +[\d.]+ kB/);
    for (const file of readdirSync(game).filter((name) => /\.(json|yaml|ts)$/.test(name)))
      expect(readFileSync(join(game, file), 'utf8')).not.toContain(inRepository(''));

    const built = await serve(join(game, 'dist'));
    onTestFinished(() => built.close());
    for (const url of [
      built.url,
      await serving(MANAGERS[manager][0], [...MANAGERS[manager].slice(1), 'run', 'dev'], game, env),
    ]) {
      const { run, picture, errors, page } = await open({ url, viewport: { width: 160, height: 120 } });
      const ball = await run('bouncer 5 9 5');
      expect((await run('tick 120', `body ${ball}`)).position[1]).toBeCloseTo(1.5, 1);
      await picture();
      expect(errors).toEqual([]);
      expect(await run('model plugins/bouncer/bell.glb')).toMatchObject({ triangles: 80, problem: null });
      for (const name of Object.keys(COMPRESSED)) expect(await run(`model ${name}`)).toMatchObject(OPENED);
      await run('fill 0 9 0 0 9 0 stone');
      const { count } = await run('voxels');
      await reload(page);
      expect(await run('voxels')).toEqual({ count });
      await page.close();
    }
  },
);

test('every package passes publint and attw', async () => {
  const packed = (await import('../../scripts/pack.mjs')).pack();
  const tarballs = readdirSync(packed).filter((name) => name.endsWith('.tgz'));
  expect(tarballs.length).toBe(readdirSync(inRepository('packages/plugins')).length + 5);
  for (const tarball of tarballs) {
    sh(packed, inRepository('node_modules/.bin/publint'), '--strict', tarball);
    sh(
      packed,
      inRepository('node_modules/.bin/attw'),
      tarball,
      '--profile',
      'esm-only',
      '--exclude-entrypoints',
      'client',
    );
  }
});
