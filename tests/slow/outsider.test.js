import { execFile } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  readdirSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { checkPackage, createPackageFromTarballData } from '@arethetypeswrong/core';
import { publint } from 'publint';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { useScreens } from '../support/browser.js';
import { folderWith, inRepository } from '../support/command.js';
import { serving } from '../support/dev-server.js';
import { KINDS } from '../support/gltf-kinds.js';
import { startServing } from '../support/online-server.js';
import { playSandbox } from '../support/sandbox.js';
import { reload } from '../support/saves.js';
import { serve } from '../support/static-server.js';

const open = useScreens('apps/game/dist');

/** An outsider's shell has nothing of the checkout in it. */
const PLAIN_ENV = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) =>
      !/^(npm_(?!config_(registry|cache|userconfig))|GABLE_INSTALLING|NODE_ENV|NODE_PATH|VITEST|INIT_CWD)/.test(name),
  ),
);
PLAIN_ENV.PATH = PLAIN_ENV.PATH.split(delimiter)
  .filter((folder) => !folder.includes('node_modules'))
  .join(delimiter);
const MANAGERS = { npm: ['npm'], pnpm: [process.execPath, inRepository('node_modules/pnpm/bin/pnpm.cjs')] };

/** Gives what runs a program with this environment, and resolves to its output. It fails if the program does. */
function shellWith(env) {
  return async function sh(cwd, program, ...args) {
    const [file, ...first] = MANAGERS[program] ?? [program];
    const running = promisify(execFile)(file, [...first, ...args], { cwd, env, maxBuffer: Infinity });
    // A program may end without reading its input.
    running.child.stdin.on('error', () => {}).end('plugins');
    const { code = 0, stdout, stderr } = await running.catch((error) => error);
    expect(code, `${program} ${args.join(' ')}\n${stdout}\n${stderr}`).toBe(0);
    return stdout;
  };
}

function change(file, from, to) {
  const text = readFileSync(file, 'utf8');
  expect(text).toContain(from);
  writeFileSync(file, text.replace(from, to));
}

/** Each needs a decoder that is loaded only when it is first used. */
const COMPRESSED = { 'draco.glb': KINDS.KHR_draco_mesh_compression, 'meshopt.glb': KINDS.EXT_meshopt_compression };
const OPENED = { triangles: 168, problem: null };

/** A repository of the files as they are now, committed or not. */
async function makeRepository() {
  const sh = shellWith(PLAIN_ENV);
  const copy = join(folderWith(), 'engine');
  const listed = await sh(inRepository(''), 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  for (const file of listed.split('\0').filter((one) => one && existsSync(inRepository(one))))
    cpSync(inRepository(file), join(copy, file));
  await sh(copy, 'git', 'init', '-q');
  await sh(copy, 'git', 'add', '-A');
  await sh(copy, 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.invalid', 'commit', '-qm', 'All');
  return `git+${pathToFileURL(copy)}`;
}

async function startAsOutsider(source, manager) {
  const folder = folderWith();
  const [home, game, plugin] = ['home', 'my game', 'bouncer'].map((name) => join(folder, name));
  mkdirSync(home);
  // Someone who uses pnpm has it on the path, which is where "gable add" looks for it.
  if (manager === 'pnpm') symlinkSync(MANAGERS.pnpm[1], join(folder, 'pnpm'));
  const env = { ...PLAIN_ENV, PATH: [folder, PLAIN_ENV.PATH].join(delimiter) };
  const sh = shellWith(env);
  writeFileSync(join(home, 'package.json'), '{}');
  await sh(home, 'npm', 'install', source);
  expect(JSON.parse(await sh(home, 'npx', 'gable', 'run')).ok).toContainEqual({ id: 'occlusion', state: 'on' });
  await sh(home, 'npx', 'gable', 'create', game);
  await sh(home, 'npx', 'gable', 'create-plugin', plugin);

  // The plugin gets a dependency of its own, and one that is CommonJS at that.
  await sh(plugin, manager, 'add', 'ms@2.1.3', '@types/ms@2.1.0');
  change(join(plugin, 'src/contract.ts'), '  options:', "  commonjs: ['ms'],\n  options:");
  change(
    join(plugin, 'src/worker.ts'),
    'radius: ctx.options.radius }',
    "radius: (ctx.options.radius * ms('1s')) / 1000 }",
  );
  change(join(plugin, 'src/worker.ts'), 'import contract', "import ms from 'ms';\nimport contract");
  // It also ships a model, and so requires a bundled plugin that the game does not have yet.
  cpSync(inRepository('examples/src/bell/assets'), join(plugin, 'assets'), { recursive: true });
  await sh(plugin, manager, 'exec', 'gable', 'add', 'models');
  change(join(plugin, 'src/contract.ts'), '  options:', "  requires: [models],\n  assets: '../assets',\n  options:");
  change(join(plugin, 'src/contract.ts'), '\n\n', "\nimport models from '@gable/plugin-models';\n\n");
  await sh(plugin, manager, 'test');
  // One long play is enough, since the package manager has no part in its length.
  const length = manager === 'npm' ? ['--', '--ticks', '60'] : [];
  expect(await sh(plugin, manager, 'run', 'verify', ...length)).toContain('"bouncer" passes');
  await sh(plugin, manager, 'pack');

  await sh(game, manager, 'install');
  await sh(game, manager, 'exec', 'gable', 'add', join(plugin, 'gable-plugin-bouncer-0.1.0.tgz'), 'minimap');
  await sh(game, manager, 'test');
  // The game's own plugin, and one that is installed. It takes a while, and the package manager has no part in it.
  if (manager === 'pnpm') {
    const report = await sh(game, manager, 'exec', 'gable', 'verify', 'island', 'bouncer', '--ticks', '120');
    expect(report).toContain('2 of 2 plugins pass.');
  }
  mkdirSync(join(game, 'public'), { recursive: true });
  for (const [name, make] of Object.entries(COMPRESSED)) {
    writeFileSync(join(game, 'public', name), await make(true));
    writeFileSync(join(game, 'open.txt'), `model ${name}`);
    expect(JSON.parse(await sh(game, manager, 'exec', 'gable', 'run', 'open.txt')).ok).toMatchObject(OPENED);
  }
  expect(await sh(game, manager, 'run', 'gate')).toContain('test/play.txt passed.');
  expect(await sh(game, manager, 'run', 'build')).toMatch(/\nbouncer +[\d.]+ kB +[\d.]+ kB/);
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

  const hasNetwork = () => existsSync(join(game, 'node_modules/@gable/net'));
  expect(hasNetwork()).toBe(false);
  await sh(game, manager, 'exec', 'gable', 'add', 'online');
  expect(hasNetwork()).toBe(true);
  // Each package manager tries one of the ways to run a server.
  const command = manager === 'pnpm' ? ['dev'] : ['serve', '--port', '0'];
  const server = await startServing(game, ['node_modules/@gable/cli/bin.mjs', ...command]);
  const { page, run, errors } = await open({ url: server.url, viewport: { width: 160, height: 120 } });
  await page.evaluate(() => window.gable.use('net').service.join());
  expect(await run('players')).toMatchObject([{ you: true }]);
  expect(errors).toEqual([]);
}

// Packing also fills the folder "packed" with a tarball of each package.
let tarball;
beforeAll(async () => {
  const folder = mkdtempSync(join(tmpdir(), 'gable-test-'));
  const printed = await shellWith(PLAIN_ENV)(inRepository(''), 'npm', 'pack', '--pack-destination', folder);
  tarball = join(folder, printed.trim().split('\n').at(-1));
  return () => rmSync(folder, { recursive: true });
});

test("outsiders start from the tarball with pnpm and from the git URL with npm, and get a stranger's plugin acting in a browser", async () => {
  // Each is a row of single commands, so two side by side take little longer than one.
  const starts = [startAsOutsider(tarball, 'pnpm'), makeRepository().then((url) => startAsOutsider(url, 'npm'))];
  // If one fails, the other's folders must last until it has ended too.
  await Promise.allSettled(starts);
  await Promise.all(starts);
});

test('an outsider creates the sandbox, and mines, places and is chased in a browser', async () => {
  const home = folderWith();
  const game = join(folderWith(), 'my sandbox');
  const sh = shellWith(PLAIN_ENV);
  writeFileSync(join(home, 'package.json'), '{}');
  await sh(home, 'npm', 'install', tarball);
  await sh(home, 'npx', 'gable', 'create', game, '--template', 'sandbox');
  await sh(game, 'npm', 'install');
  expect(await sh(home, 'npx', 'gable', 'upgrade', game)).toContain('has this build');
  await sh(game, 'npm', 'run', 'build');

  const built = await serve(join(game, 'dist'));
  onTestFinished(() => built.close());
  async function check() {
    await sh(game, 'npm', 'test');
    expect(await sh(game, 'npm', 'run', 'verify', '--', '--ticks', '120', '--no-browser')).toContain(
      '"sandbox" passes',
    );
  }
  const tries = [check(), open({ url: built.url, viewport: { width: 480, height: 400 } }).then(playSandbox)];
  await Promise.allSettled(tries);
  await Promise.all(tries);
});

test('every package passes publint and attw', async () => {
  const packed = inRepository('packed');
  const names = readdirSync(packed).filter((name) => name.endsWith('.tgz'));
  expect(names.length).toBe(readdirSync(inRepository('packages/plugins')).length + 6);
  for (const name of names) {
    const bytes = new Uint8Array(readFileSync(join(packed, name)));
    const { messages } = await publint({ pack: { tarball: bytes.buffer }, strict: true, level: 'error' });
    expect(messages, name).toEqual([]);

    const { problems } = await checkPackage(createPackageFromTarballData(bytes), { excludeEntrypoints: ['client'] });
    // The packages are ES modules only.
    const forModules = problems.filter(({ resolutionKind }) => !['node10', 'node16-cjs'].includes(resolutionKind));
    expect(forModules, name).toEqual([]);
  }
});
