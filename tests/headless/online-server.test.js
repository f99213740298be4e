// A real server on loopback, and real sockets that speak the protocol by hand.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync, readdirSync } from 'node:fs';
import { get } from 'node:http';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { gzipSync } from 'node:zlib';
import { GableError, emptyMap } from '@gable/core';
import { deleteFromFolder } from '@gable/net/store';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { takeSeat } from '../../packages/net/dist/client/room-channel.js';
import { reaches } from '../../packages/net/dist/client/socket.js';
import { folderWith } from '../support/command.js';
import { KEY, PATIENTLY, serve } from '../support/online-sockets.js';
import { serve as serveStatic } from '../support/static-server.js';

const refusalOf = (asking) =>
  asking.then(
    () => 'none',
    ({ ending }) => ending,
  );
const codeOf = async (asking) => (await refusalOf(asking)).code;
const endingOf = (player) => expect.poll(() => player.ending, PATIENTLY);

/** Its markers make it about that many bytes long. */
const mapOfSize = (bytes) => ({
  ...emptyMap(),
  markers: Array.from({ length: bytes / 200 }, (_, index) => ({
    id: `m${index}`,
    kind: 'note',
    position: [index % 100, 0, 0],
    yaw: 0,
    values: { text: `${index}`.padEnd(150, '.') },
  })),
});

test('main is made for anyone, a named world only for the key, and a new one for its creator', async () => {
  const server = await serve();
  expect((await server.join()).me.role).toBe('guest');
  expect(await codeOf(server.join({ world: '../attic' }))).toBe('unknown');
  expect((await server.join({ world: '../attic', hostKey: KEY })).me.role).toBe('host');
  expect((await server.join({ world: '../attic' })).me.role).toBe('guest');

  const token = randomUUID();
  const world = await server.create({ name: '<b>My / world</b>', token });
  expect(world).toEqual({ id: expect.stringMatching(/^[\da-f]{24}$/), name: '<b>My / world</b>' });
  const creator = await server.join({ world: world.id, token });
  expect(creator.me.role).toBe('host');
  await creator.order({ kind: 'flush' });
  expect(await server.health()).toMatchObject({ ok: true, worlds: 3, players: 4 });

  const files = readdirSync(server.data, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const stored = files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'latin1')).join();
  expect(stored).toContain('My / world');
  expect([stored.includes(token), stored.includes(KEY)]).toEqual([false, false]);
  expect(server.log).toEqual([]);
});

test('another build, a bad request and a wrong key are refused, and guessing is cut short', async () => {
  const server = await serve();
  expect(await codeOf(server.join({ build: 'other' }))).toBe('outdated');
  expect(await codeOf(server.create({ build: 'other' }))).toBe('outdated');
  for (const bad of [{ token: 'short' }, { name: 7 }, { world: {} }, { hostKey: [KEY] }])
    expect(await codeOf(server.join(bad)), JSON.stringify(bad)).toBe('denied');
  expect(await refusalOf(server.join({ credentials: 'x'.repeat(20_000) }))).toMatchObject({ text: /16 KiB/ });
  expect((await server.post('_gable/join', '{"build":')).status).toBe(400);
  // A browser would send this kind from any page, with the visitor's cookies.
  const plain = await server.post('_gable/worlds', JSON.stringify(server.caller()), { 'content-type': 'text/plain' });
  expect(plain.status).toBe(403);
  expect((await server.post('matchmake/create/gable', '{}')).status).toBe(404);

  for (let guess = 0; guess < 5; guess++)
    expect((await refusalOf(server.join({ hostKey: `guess ${guess}` }))).text).toBe('That is not the host key.');
  expect((await refusalOf(server.join({ hostKey: KEY }))).text).toContain('Too many wrong host keys');
  expect(server.threads.size).toBe(0);
});

test('worlds, open worlds and the rate of making them are limited, by the address that a trusted proxy gives', async () => {
  const server = await serve({ trustProxy: 1, limits: { worlds: 4, worldsPerHour: 2, openWorlds: 1, players: 1 } });
  async function createFrom(address) {
    const response = await server.post('_gable/worlds', JSON.stringify(server.caller()), {
      'x-forwarded-for': address,
    });
    const { answer, refusal } = await response.json();
    return answer?.id ?? refusal.text;
  }
  const first = await createFrom('2001:db8::1');
  const second = await createFrom('2001:db8::2');
  expect(await createFrom('192.0.2.9, 2001:db8::3')).toContain('from your address');
  const atOnce = await Promise.all([1, 2, 3, 4].map((last) => createFrom(`192.0.2.${last}`)));
  expect(atOnce.filter((text) => text.includes('as many worlds as it may'))).toHaveLength(2);
  await deleteFromFolder(
    server.data,
    atOnce.find((text) => !text.includes(' ')),
  );
  expect(await createFrom('192.0.2.5')).toMatch(/^[\da-f]{24}$/);

  await server.join({ world: first });
  expect(await codeOf(server.join({ world: first }))).toBe('full');
  expect((await refusalOf(server.join({ world: second }))).text).toContain('running as many worlds');
  expect((await server.join()).welcome.world.id).toBe('main');
});

test('one address can neither fill a world nor keep all the worlds open', async () => {
  const server = await serve({ trustProxy: 1, limits: { playersPerAddress: 1, openWorldsPerAddress: 1 } });
  const first = await server.create();
  const second = await server.create();
  async function ask(address, { id }) {
    const body = JSON.stringify(server.caller({ world: id }));
    return (await server.post('_gable/join', body, { 'x-forwarded-for': address })).json();
  }
  const { answer } = await ask('192.0.2.1', first);
  const channel = await takeSeat(new URL('_gable', server.url), answer.seat, { received() {}, closed() {} });
  onTestFinished(() => channel.close());
  await expect.poll(server.health, PATIENTLY).toMatchObject({ players: 1 });

  expect((await ask('192.0.2.1', first)).refusal.text).toContain('players from your address');
  expect((await ask('192.0.2.1', second)).refusal.text).toContain('opened from your address');
  expect(await ask('192.0.2.2', first)).toHaveProperty('answer');
  expect(await ask('192.0.2.2', second)).toHaveProperty('answer');
});

test('without a trusted proxy, a header does not change an address', async () => {
  const server = await serve({ limits: { worldsPerHour: 1 } });
  const from = (address) =>
    server.post('_gable/worlds', JSON.stringify(server.caller()), { 'x-forwarded-for': address });
  expect([(await from('192.0.2.1')).status, (await from('192.0.2.2')).status]).toEqual([200, 429]);
});

test("a game's own authentication names players, gives roles, and decides who makes worlds", async () => {
  const seen = [];
  async function authenticate(applicant) {
    seen.push(applicant);
    const { credentials } = applicant;
    if (credentials === 'expired') throw new GableError('Sign in again.');
    if (credentials === 'bug') throw new TypeError('The password of the database is 1234');
    if (credentials === 'typo') return { id: 'grace' };
    return credentials?.user && { identity: credentials.user, name: 'Grace', role: 'editor', mayCreate: false };
  }
  const server = await serve({ authenticate });
  const credentials = { user: 'grace' };
  const first = await server.join({ credentials });
  expect(first.me).toMatchObject({ name: 'Grace', role: 'editor' });
  expect(seen[0]).toMatchObject({ world: 'main', name: 'Ada', hasKey: false, address: '127.0.0.1' });
  expect(seen[0].headers.host).toBe(`127.0.0.1:${server.port}`);
  expect((await server.join({ credentials })).me.id).toBe(first.me.id);
  await endingOf(first).toMatchObject({ code: 'replaced' });

  expect(await codeOf(server.create({ credentials }))).toBe('denied');
  expect(seen.at(-1).world).toBeUndefined();
  expect(await codeOf(server.join({ hostKey: KEY }))).toBe('denied');
  expect(await refusalOf(server.join({ credentials: 'expired' }))).toEqual({ code: 'denied', text: 'Sign in again.' });
  expect(JSON.stringify(await refusalOf(server.join({ credentials: 'bug' })))).not.toContain('1234');
  expect(await codeOf(server.join({ credentials: 'typo' }))).toBe('failed');
  expect(server.log.join()).toMatch(/1234[^]*identity/);
});

test('a large map goes up and comes down in pieces, and a guest can make the server hold none', async () => {
  const server = await serve({ limits: { uploads: 1_000_000 } });
  const host = await server.join({ hostKey: KEY });
  const map = mapOfSize(700_000);
  // The second fits only if the first has given its room back.
  for (let time = 0; time < 2; time++)
    expect(await host.order({ kind: 'open', map, play: false, level: false })).toMatchObject({ kind: 'answer' });
  const guest = await server.join();
  expect(guest.welcome.map.markers).toHaveLength(map.markers.length);

  guest.channel.send(new Uint8Array(100_000));
  await endingOf(guest).toMatchObject({ text: expect.stringContaining('more than the server takes') });
  host.channel.send(new Uint8Array(2_000_000));
  await endingOf(host).toMatchObject({ text: expect.stringContaining('other uploads') });
});

test('a socket needs a seat, and one that sends anything but our messages is closed alone', async () => {
  const server = await serve();
  const other = await server.join();
  async function addressOfSeat() {
    const { answer } = await (await server.post('_gable/join', JSON.stringify(server.caller()))).json();
    const { processId, roomId, sessionId } = answer.seat;
    return `${server.url.replace('http', 'ws')}_gable/${processId}/${roomId}?sessionId=${sessionId}`;
  }
  const opens = (address) =>
    once(new WebSocket(address), 'open').then(
      () => true,
      () => false,
    );
  const address = await addressOfSeat();
  const unseated = [address.replace(/=.*/, '=constructor'), address.replace(/[^/]+\?/, 'constructor?'), server.url];
  for (const wrong of unseated) expect(await opens(wrong), wrong).toBe(false);

  // The first byte of each kind of message in Colyseus's protocol.
  const JOINED = 10;
  const DATA = 13;
  const BYTES = 17;
  const REQUEST = 21;
  const endless = [0xdb, 0xff, 0xff, 0xff, 0xff];
  const frames = [
    [],
    [DATA, ...endless],
    [BYTES, ...endless],
    [DATA, 0xab, ...Buffer.from('constructor')],
    [REQUEST],
    [BYTES, 1, 0],
  ];
  for (const frame of [...frames.map((bytes) => Buffer.from(bytes)), 'text', Buffer.alloc(40_000, BYTES)]) {
    const used = await addressOfSeat();
    const socket = new WebSocket(used);
    await once(socket, 'message');
    socket.send(Buffer.from([JOINED]));
    socket.send(frame);
    await once(socket, 'close');
    expect(await opens(used)).toBe(false);
  }
  expect(await other.order({ kind: 'ping' })).toMatchObject({ kind: 'answer' });
  expect(server.log).toEqual([]);
});

test('an empty world is put away, and a join in the middle of that gets it whole', async () => {
  const server = await serve();
  const host = await server.join({ hostKey: KEY });
  await host.order({ kind: 'open', map: mapOfSize(2000), play: false, level: false });
  const [thread] = server.threads;
  const joining = [];
  // The thread ends while the world is being put away, before its last save.
  server.threads.delete = (worker) => {
    if (worker === thread) joining.push(server.join(), server.join());
    return Set.prototype.delete.call(server.threads, worker);
  };
  host.channel.close();
  await expect.poll(() => server.threads.has(thread), PATIENTLY).toBe(false);
  const players = await Promise.all(joining);
  expect(players.map(({ welcome }) => welcome.map.markers.length)).toEqual([10, 10]);
  expect(server.threads.size).toBe(1);

  for (const { channel } of players) channel.close();
  await expect.poll(server.health, PATIENTLY).toMatchObject({ worlds: 0, players: 0 });
  expect(server.threads.size).toBe(0);
});

test('nothing of a world stays in memory once it has been put away', async () => {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  const server = await serve();
  const player = await server.join();
  const thread = new WeakRef([...server.threads][0]);
  player.channel.close();
  function isKept() {
    collect();
    return thread.deref() !== undefined;
  }
  await expect.poll(isKept, { ...PATIENTLY, interval: 500 }).toBe(false);
});

test('closing saves and drops the players, and frees the folder and the port for the next server', async () => {
  const first = await serve();
  const host = await first.join({ hostKey: KEY });
  await host.order({ kind: 'open', map: mapOfSize(2000), play: false, level: false });
  await first.close();
  await endingOf(host).toEqual({ code: 'dropped', text: 'The server is shutting down.' });
  expect(await codeOf(first.join())).toBe('dropped');

  const second = await serve({ data: first.data, port: first.port, lag: 20 });
  expect((await second.join()).welcome.map.markers).toHaveLength(10);
});

test('a world that cannot be opened is refused, and the others go on', async () => {
  const maps = [emptyMap(), { ...emptyMap(), generator: { id: 'missing', seed: 1, options: {} } }];
  const server = await serve({ firstMap: async () => maps.shift() });
  const player = await server.join();
  expect(await codeOf(server.join({ world: 'broken', hostKey: KEY }))).toBe('failed');
  expect(server.log.join()).toContain('World "broken": It cannot be');
  expect(await player.order({ kind: 'ping' })).toMatchObject({ kind: 'answer' });
  expect(server.threads.size).toBe(1);
});

test('both ends notice a connection that has gone silent', async () => {
  const server = await serve();
  const sockets = [];
  const relay = createServer((near) => {
    const far = connect(server.port, '127.0.0.1');
    sockets.push(near, far);
    for (const socket of [near, far]) socket.on('error', () => {});
    near.pipe(far).pipe(near);
  }).listen(0, '127.0.0.1');
  await once(relay, 'listening');
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    relay.close();
  });
  const watcher = await server.join();
  const player = await server.join({ server: `http://127.0.0.1:${relay.address().port}` });
  for (const socket of sockets) socket.unpipe().pause();

  await endingOf(player).toMatchObject({ code: 'dropped' });
  const members = () => watcher.heard.findLast(({ kind }) => kind === 'members').members;
  await expect.poll(members, PATIENTLY).toContainEqual({ ...player.me, connected: false });
  expect(watcher.ending).toBeUndefined();
});

test('the page is served with its cache headers and compressed copies, and nothing beside it is', async () => {
  const folder = folderWith({
    'server.mjs': 'secret',
    'site/.env': 'secret',
    'site/index.html': '<h1>Hello</h1>',
    'site/assets/page-Ab_d1234.js': 'plain',
    'site/assets/page-Ab_d1234.js.gz': gzipSync('packed'),
    'site/world.gable': 'map',
    'site/world.gable.gz': gzipSync('map'),
  });
  const site = join(folder, 'site');
  await expect(serve({ site, data: join(site, 'worlds') })).rejects.toThrow('anyone could fetch');
  const server = await serve({ site, data: join(folder, 'worlds') });
  async function fetched(path) {
    const response = await fetch(server.url + path);
    return [await response.text(), response.headers.get('content-type'), response.headers.get('cache-control')];
  }
  expect(await fetched('?world=1')).toEqual(['<h1>Hello</h1>', 'text/html; charset=utf-8', 'no-cache']);
  expect(await fetched('assets/page-Ab_d1234.js')).toEqual([
    'packed',
    expect.stringContaining('javascript'),
    expect.stringContaining('immutable'),
  ]);
  expect(await fetched('world.gable')).toEqual(['map', 'application/octet-stream', 'no-cache']);

  for (const path of [
    '/../server.mjs',
    '/%2e%2e/server.mjs',
    '/..%2fworlds/',
    '/.env',
    '/%00',
    '/%',
    '/assets',
    '/assets/',
  ]) {
    const [response] = await once(get({ host: '127.0.0.1', port: server.port, path }), 'response');
    response.resume();
    expect([400, 403, 404], path).toContain(response.statusCode);
  }

  const plain = await serveStatic(site);
  onTestFinished(() => plain.close());
  expect([await reaches(server.url), await reaches(plain.url), await reaches('nonsense')]).toEqual([
    true,
    false,
    false,
  ]);
  expect(await codeOf(server.join({ server: plain.url }))).toBe('dropped');
});
