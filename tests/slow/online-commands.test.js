// `gable serve`, `gable dev` and a production build, each with a real page and a headless player.
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { MapBuilder, emptyMap, readMap, writeMap } from '@gable/core';
import { expect, onTestFinished, test } from 'vitest';
import { PATIENTLY, useScreens } from '../support/browser.js';
import { folderWith, gable, inRepository, projectWith } from '../support/command.js';
import { GABLE, gablePlayer, gableServe, startServing } from '../support/online-server.js';
import { serve } from '../support/static-server.js';

const open = useScreens();
const PASSWORD = 'a word for the server alone';

const worker = (word) => `import { defineWorker } from '@gable/physics-worker';
  import contract from './contract.ts';
  export default defineWorker(contract, (ctx) => ctx.ports.word.answer(() => '${word}'));`;
const serverModule = (name) => `import { defineServer } from '@gable/net';
  export default defineServer({ authenticate: ({ credentials }) => (credentials === '${PASSWORD}' ? { name: '${name}' } : {}) });`;

const GAME = {
  'gable.config.ts': `import online from '@gable/plugin-online';
    import own from './own/contract.ts';
    export default { map: 'first.gable', plugins: [online, own], builds: { together: {}, alone: { drop: [online] } } };`,
  'gable.server.ts': serverModule('Grace'),
  'index.html': `<link rel="icon" href="data:,"><canvas></canvas>
    <script type="module">import { start } from 'virtual:gable'; start(document.querySelector('canvas'));</script>`,
  'own/contract.ts': `import { definePlugin, port } from '@gable/core';
    export default definePlugin({ id: 'own', source: import.meta.url, ports: { word: port.request({ from: 'anyone' }) } });`,
  'own/main.ts': `import { defineMain } from '@gable/core';
    import contract from './contract.ts';
    export default defineMain(contract, (ctx) => {
      ctx.command('word', { help: '', run: () => ctx.ports.word.request() });
      ctx.command('gravity', { help: '', run: async () => (await ctx.map.fetch()).options.physics.gravity });
    });`,
  'own/worker.ts': worker('old'),
  'public/first.gable': writeMap({ ...emptyMap(), options: { physics: { gravity: [0, -7, 0] } } }),
};
const FILL = ['fill 0 0 0 2 0 2 stone'];

async function pageAt(url) {
  const screen = await open({ url, empty: false, viewport: { width: 160, height: 120 } });
  const network = (work, ...args) =>
    screen.page.evaluate(`(${work})(window.gable.use('net').service, ...${JSON.stringify(args)})`);
  await network((service, credentials) => service.join({ credentials }), PASSWORD);
  return { ...screen, network };
}

const namesOf = async (run) => (await run('players')).map(({ name }) => name).sort();
const quietly = (asking) => asking.catch((error) => error.message);

/** Serves a server under /games/mine/, as a proxy does. `portOf` is asked for its port at each request. */
async function proxyTo(portOf) {
  const inner = (url) => url.replace(/^\/games\/mine\//, '/');
  const sockets = new Set();
  const proxy = createServer((incoming, response) => {
    const { method, headers, url } = incoming;
    if (inner(url) === url) return response.writeHead(404).end();
    const onward = request({ host: '127.0.0.1', port: portOf(), method, headers, path: inner(url) }, (answer) => {
      answer.pipe(response.writeHead(answer.statusCode, answer.headers));
    });
    return incoming.pipe(onward).on('error', () => response.writeHead(502).end('Bad gateway'));
  });
  proxy.on('upgrade', ({ url, headers }, near) => {
    if (inner(url) === url) return near.destroy();
    const far = connect(portOf(), '127.0.0.1');
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    far.write(`GET ${inner(url)} HTTP/1.1\r\n${lines.join('')}\r\n`);
    for (const socket of [near, far]) sockets.add(socket.on('error', () => {}));
    return near.pipe(far).pipe(near);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    proxy.close().closeAllConnections();
  });
  return `http://127.0.0.1:${proxy.address().port}/games/mine/`;
}

test('gable serve serves the page and its worlds, says what is wrong, and saves when it is interrupted', async () => {
  const folder = projectWith(GAME);
  const server = await gableServe(folder, ['--host-key', '007']);
  const page = await pageAt(server.url);
  const host = gablePlayer(folder, server.url, '--host-key', '007', '--name', 'Ada');
  expect(await host('gravity')).toEqual([0, -7, 0]);
  expect(await namesOf(host)).toEqual(['Ada', 'Grace']);
  await expect(gablePlayer(folder, server.url, '--host-key', '7')('players')).rejects.toThrow('not the host key');

  const failure = (...flags) => gable(folder, ['serve', '--port', '0', ...flags]).stderr;
  expect(failure('--build', 'alone')).toContain('gable add online');
  expect(failure('--data', 'public/worlds')).toContain('anyone could fetch');
  expect(failure('--host-key', '')).toMatch(/--host-key/);
  expect(failure()).toContain('Another server is using it');
  expect(failure('--data', 'other', '--port', server.port)).toContain(`Port ${server.port} is in use`);

  await host(...FILL);
  expect(page.errors).toEqual([]);
  expect(await server.stop('SIGINT')).toBe(0);
  expect(server.printed.stdout.trim().split('\n')).toHaveLength(3);
  expect(server.printed.stderr).toBe('');
  expect(existsSync(join(folder, 'gable-worlds'))).toBe(true);

  // The page comes back by itself, to a server of the same build.
  await expect.poll(() => page.network(({ state }) => state), PATIENTLY).toBe('reconnecting');
  const again = await gableServe(folder, ['--port', server.port], { GABLE_HOST_KEY: '007' });
  await expect.poll(() => page.network(({ state }) => state), PATIENTLY).toBe('online');
  expect(await gablePlayer(folder, again.url, '--host-key', '007')('tick 2', 'voxels')).toEqual({ count: 9 });
});

test('a production build runs from a copy with Node alone, under a sub-path', async () => {
  const folder = projectWith(GAME);
  expect(gable(folder, ['build', '--server']).stdout).toContain('node dist-server/server.mjs');
  expect(gable(folder, ['build', '--server', '--out', 'own']).stderr).toContain('holds other files');
  const copy = folderWith();
  cpSync(join(folder, 'dist-server'), copy, { recursive: true });
  rmSync(join(folder, 'dist-server'), { recursive: true });
  const files = readdirSync(copy, { recursive: true }).filter((name) => /\.m?js$/.test(name));
  const holding = (text) => files.filter((name) => readFileSync(join(copy, name), 'utf8').includes(text));
  expect(holding(PASSWORD)).toEqual(['server.mjs']);
  expect(holding(inRepository(''))).toEqual([]);

  const server = await startServing(copy, ['server.mjs', '--port', '0', '--trust-proxy'], { GABLE_HOST_KEY: 'sesame' });
  const url = await proxyTo(() => server.port);
  const page = await pageAt(url);
  const host = gablePlayer(folder, url, '--host-key', 'sesame', '--name', 'Ada');
  expect(await host(...FILL, 'gravity')).toEqual([0, -7, 0]);
  await expect.poll(() => page.run('voxels'), PATIENTLY).toEqual({ count: 9 });
  expect(await namesOf(page.run)).toEqual(['Ada', 'Grace']);
  expect(await page.network((service) => service.reaches())).toBe(true);
  expect(page.errors).toEqual([]);
  for (const path of ['server.mjs', 'first.gable/../../server.mjs', 'gable-worlds/'])
    expect((await fetch(server.url + path)).status, path).toBe(404);
  const command = (...words) => spawnSync(process.execPath, ['server.mjs', ...words], { cwd: copy, encoding: 'utf8' });
  await host('flush');
  expect(command('export', 'main', 'kept.gable').status).toBe(0);
  expect(readMap(readFileSync(join(copy, 'kept.gable'))).chunks.size).toBe(1);
  expect(command('worlds', 'delete', 'main', '--yes')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('is open'),
  });
  expect(await server.stop('SIGTERM')).toBe(0);
  expect(server.printed.stderr).toBe('');
  expect(command('worlds', 'delete', 'main', '--yes')).toMatchObject({ status: 0, stdout: 'Deleted "main".\n' });
});

test("a page on a static host offers its server's worlds to those who sign in, and shows a friend on its minimap", async () => {
  const address = await proxyTo(() => server.port);
  const ground = new MapBuilder();
  ground.fill([-20, 0, -20], [80, 0, 20], 'grass');
  ground.fill([-2, 1, -14], [2, 1, -10], 'brick');
  const folder = projectWith({
    ...GAME,
    'gable.config.ts': `import camera from '@gable/plugin-camera';
      import character from '@gable/plugin-character';
      import minimap from '@gable/plugin-minimap';
      import online from '@gable/plugin-online';
      import terrain from '@gable/plugin-terrain';
      import own from './own/contract.ts';
      export default { map: 'first.gable', plugins: [terrain, character, camera, minimap, online.with({ server: '${address}' }), own] };`,
    'gable.server.ts': `import { GableError } from '@gable/core';
      export default { authenticate({ credentials, hasKey }) {
        if (hasKey) return {};
        if (credentials !== '${PASSWORD}') throw new GableError('That is no account.');
        return { identity: 'grace', name: 'Grace' };
      } };`,
    'index.html': GAME['index.html'].replace(
      '<canvas>',
      '<canvas style="position: fixed; inset: 0; width: 100%; height: 100%">',
    ),
    'own/contract.ts': GAME['own/contract.ts'].replace('source:', "optional: ['online'], source:"),
    'own/main.ts': `import { GableError, defineMain } from '@gable/core';
      import contract from './contract.ts';
      export default defineMain(contract, (ctx) => {
        ctx.find('online').service.setCredentials(async () => {
          if (!globalThis.account) throw new GableError('Sign in first.');
          return globalThis.account;
        });
      });`,
    'public/first.gable': writeMap({ ...ground.build(), markers: [{ kind: 'spawn', position: [0.5, 1, 0.5] }] }),
  });
  expect(gable(folder, ['build']).status).toBe(0);
  const server = await gableServe(folder, ['--site', 'dist', '--host-key', 'sesame']);
  const site = await serve(join(folder, 'dist'));
  onTestFinished(site.close);
  const { page, run, picture, errors } = await open({
    url: site.url,
    wait: false,
    viewport: { width: 720, height: 520 },
  });
  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  const isTold = (text) => page.getByRole('alert').getByText(text).waitFor();
  const signIn = (account) => page.evaluate((given) => Object.assign(window, { account: given }) && null, account);

  await press('Play together');
  await page.getByRole('textbox').fill('Anyone');
  await press('Go on');
  await press('Create a world');
  await press('Create');
  await isTold('Sign in first.');
  await signIn('a guess');
  await press('Create');
  await isTold('That is no account.');
  await signIn(PASSWORD);
  await press('Create');
  await page.getByRole('dialog', { name: 'Players' }).waitFor();
  await page.keyboard.press('Escape');
  const { world, role } = await run('connection');
  expect([role, await namesOf(run), page.url()]).toEqual(['host', ['Grace'], `${site.url}?world=${world.id}`]);

  /** Runs in the page. Where each dot is drawn, in pixels from the middle of the map. */
  function dotsOn(frame) {
    const middleOf = ({ x, y, width, height }) => [x + width / 2, y + height / 2];
    const [x0, y0] = middleOf(frame.getBoundingClientRect());
    const shown = [...frame.querySelectorAll('i')].filter((dot) => dot.checkVisibility());
    return shown
      .map((dot) => middleOf(dot.getBoundingClientRect()))
      .map(([x, y]) => [Math.round(x - x0) + 0, Math.round(y - y0) + 0]);
  }
  const dots = () => page.locator('.minimap').evaluate(dotsOn);
  const friend = gablePlayer(folder, server.url, '--world', world.id, '--host-key', 'sesame');
  await friend('teleport 0.5 2 -12.3');
  await run('camera 0 -50 20');
  await expect.poll(dots, PATIENTLY).toEqual([
    [0, 0],
    [0, -30],
  ]);
  if (process.env.GABLE_PICTURES) await picture('minimap-friend', true);
  await run('camera 90 -50 20');
  await expect.poll(dots, PATIENTLY).toEqual([
    [0, 0],
    [30, 0],
  ]);
  await friend('teleport 70.5 1 0.5');
  await expect.poll(dots, PATIENTLY).toEqual([
    [0, 0],
    [0, 67],
  ]);
  if (process.env.GABLE_PICTURES) await picture('minimap-rim', true);
  await run('plugin minimap off', 'plugin minimap on');
  await expect.poll(dots, PATIENTLY).toHaveLength(2);
  await run('set net.range 32');
  await expect.poll(dots, PATIENTLY).toEqual([[0, 0]]);
  await page.evaluate(() => window.gable.use('online').service.leave());
  await expect.poll(dots, PATIENTLY).toEqual([]);

  // A link asks for the credentials too, which this page has lost by loading anew.
  await page.goto(`${site.url}?world=${world.id}`);
  await isTold('Sign in first.');
  await signIn(PASSWORD);
  await press('Try again');
  await page.getByRole('button', { name: /^Players: / }).waitFor();
  expect(await run('connection')).toMatchObject({ role: 'host' });
  // The browser itself logs the server's refusal.
  expect(errors).toEqual([expect.stringContaining('403')]);
});

test('with no config, a server and its player warn of nothing', async () => {
  const folder = folderWith();
  const server = await gableServe(folder, ['--host-key', 'sesame']);
  const host = gablePlayer(folder, server.url, '--host-key', 'sesame');
  await host('enter', 'tick 2', 'edit on', 'tick 2');
  await host.stop();
  expect([server.printed.stderr, host.printed.stderr]).toEqual(['', '']);
});

test("a page that imports the server's module does not build", () => {
  const folder = projectWith({ ...GAME, 'own/main.ts': `import '../gable.server.ts';\n${GAME['own/main.ts']}` });
  expect(gable(folder, ['build']).stderr).toContain('is for the server alone');
});

test('gable dev runs the worlds on its own port, and they take up changed code', async () => {
  const folder = projectWith({ ...GAME, 'gable-worlds/kept.txt': 'secret', '.env': 'SECRET=1' });
  const server = await startServing(folder, [GABLE, 'dev', '--lag', '100', '--host-key', 'sesame']);
  const page = await pageAt(server.url);
  const host = gablePlayer(folder, server.url, '--host-key', 'sesame', '--name', 'Ada');
  await host(...FILL);
  expect(await namesOf(host)).toEqual(['Ada', 'Grace']);
  await expect.poll(() => page.network(({ roundTrip }) => roundTrip), PATIENTLY).toBeGreaterThanOrEqual(95);
  expect(page.errors).toEqual([]);
  for (const path of ['gable.server.ts', 'gable.server.ts?raw', 'gable-worlds/kept.txt', '.env'])
    expect((await fetch(server.url + path)).ok, path).toBe(false);

  writeFileSync(join(folder, 'own/worker.ts'), worker('new'));
  await expect.poll(() => quietly(page.run('word')), PATIENTLY).toBe('new');
  await expect.poll(() => quietly(host('word')), PATIENTLY).toBe('new');
  expect(await host('voxels')).toEqual({ count: 9 });

  await page.page.close();
  writeFileSync(join(folder, 'own/worker.ts'), 'export default {');
  await expect.poll(() => server.printed.stderr, PATIENTLY).toContain('go on with their old code');
  expect(await host('word')).toBe('new');

  // Vite restarts for this.
  writeFileSync(join(folder, 'own/worker.ts'), worker('newest'));
  writeFileSync(join(folder, 'gable.config.ts'), `${GAME['gable.config.ts']}\n`);
  await expect.poll(() => server.printed.stdout, PATIENTLY).toContain('server restarted');
  await expect.poll(() => quietly(host('word')), PATIENTLY).toBe('newest');
  expect(await host('voxels')).toEqual({ count: 9 });
  expect(await server.stop('SIGINT')).toBe(0);
});
