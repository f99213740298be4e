// `gable serve`, `gable dev` and a production build, each with a real page and a headless player.
import { once } from 'node:events';
import { cpSync, existsSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { emptyMap, writeMap } from '@gable/core';
import { expect, onTestFinished, test } from 'vitest';
import { PATIENTLY, useScreens } from '../support/browser.js';
import { folderWith, gable, inRepository, projectWith } from '../support/command.js';
import { GABLE, gablePlayer, gableServe, startServing } from '../support/online-server.js';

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

/** Serves a server under /games/mine/, as a proxy does. */
async function proxyTo(port) {
  const inner = (url) => url.replace(/^\/games\/mine\//, '/');
  const sockets = new Set();
  const proxy = createServer((incoming, response) => {
    const { method, headers, url } = incoming;
    if (inner(url) === url) return response.writeHead(404).end();
    const onward = request({ host: '127.0.0.1', port, method, headers, path: inner(url) }, (answer) => {
      answer.pipe(response.writeHead(answer.statusCode, answer.headers));
    });
    return incoming.pipe(onward).on('error', () => response.writeHead(502).end('Bad gateway'));
  });
  proxy.on('upgrade', ({ url, headers }, near) => {
    if (inner(url) === url) return near.destroy();
    const far = connect(port, '127.0.0.1');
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
  const url = await proxyTo(server.port);
  const page = await pageAt(url);
  const host = gablePlayer(folder, url, '--host-key', 'sesame', '--name', 'Ada');
  expect(await host(...FILL, 'gravity')).toEqual([0, -7, 0]);
  await expect.poll(() => page.run('voxels'), PATIENTLY).toEqual({ count: 9 });
  expect(await namesOf(page.run)).toEqual(['Ada', 'Grace']);
  expect(await page.network((service) => service.reaches())).toBe(true);
  expect(page.errors).toEqual([]);
  for (const path of ['server.mjs', 'first.gable/../../server.mjs', 'gable-worlds/'])
    expect((await fetch(server.url + path)).status, path).toBe(404);
  expect(await server.stop('SIGTERM')).toBe(0);
  expect(server.printed.stderr).toBe('');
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
