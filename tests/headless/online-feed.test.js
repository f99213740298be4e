import { join } from 'node:path';
import { Focus, HOST, MapBuilder, Transform, cellIndex, generatedMap, physics } from '@gable/core';
import { Belonging, Entities, Origin, Supervisor, applyChanges } from '@gable/core/host';
import { Feed, ROUNDS_TO_REST } from '@gable/net/host';
import character from '@gable/plugin-character';
import worldgen from '@gable/plugin-worldgen';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { planOf } from '../../packages/cli/dist/config/plan.js';
import { bundleForNode } from '../../packages/cli/dist/node/bundle.js';
import { startWorker } from '../../packages/cli/dist/node/host.js';
import { rowsOf, viewerOf } from '../support/feeds.js';

const CONTRACTS = [physics, character, worldgen];
const CORNER = 24;
/** The edits lie in this box, which reaches into eight chunks. */
const BOX = { min: [CORNER, -8, CORNER], max: [CORNER + 15, 7, CORNER + 15] };

/** A real worker with a feed, and a plain copy of all its entities to compare with. */
async function serve(map) {
  const plan = planOf({ plugins: CONTRACTS.slice(1) }, {});
  const folder = await bundleForNode('a feed', async () => ({ plan, root: process.cwd(), files: [] }));
  const feed = new Feed(CONTRACTS, () => 16);
  const truth = new Entities(
    CONTRACTS.flatMap(({ components }) => components),
    false,
  );
  const supervisor = new Supervisor(
    {
      plugins: CONTRACTS.map((contract) => ({ contract, options: {} })),
      connect: () => startWorker(join(folder, 'worker.mjs')),
      watchdog: 30_000,
    },
    {
      began: () => feed.began(supervisor.worlds.checkpoint.snapshot(false)),
      received(reply) {
        feed.received(reply);
        if (reply.changes) applyChanges(truth, reply.changes.entities, () => true);
      },
    },
  );
  onTestFinished(() => supervisor.dispose());
  supervisor.open(map);
  await supervisor.pacer.settle();
  const ask = (port, payload, more) => supervisor.requests.ask({ plugin: 'physics', port, payload, ...more });
  return { feed, truth, supervisor, ask, map: () => supervisor.worlds.checkpoint.snapshot(false) };
}

/** Cells by chunk, which patches are written into. */
function cellsOf(...patches) {
  const chunks = new Map();
  for (const [key, runs] of patches.flatMap((patch) => [...patch])) {
    if (!chunks.has(key)) chunks.set(key, new Uint16Array(32 ** 3));
    for (let at = 0; at < runs.length; at += 3) chunks.get(key).fill(runs[at + 2], runs[at], runs[at] + runs[at + 1]);
  }
  return chunks;
}

/** The cells that differ between two sets of chunks, as a number. */
function countDiffering(a, b) {
  let count = 0;
  for (const key of new Set([...a.keys(), ...b.keys()])) {
    const first = a.get(key);
    const second = b.get(key);
    if (first && second && Buffer.from(first.buffer).equals(Buffer.from(second.buffer))) continue;
    for (let at = 0; at < 32 ** 3; at++) if ((first?.[at] ?? 0) !== (second?.[at] ?? 0)) count++;
  }
  return count;
}

function ground() {
  const map = new MapBuilder();
  map.fill([-40, -3, -40], [60, 0, 60], 'stone');
  return map.build();
}

const offset = fc.nat(12);
const anyEdit = fc.record({
  corner: fc.tuple(offset, offset, offset),
  size: fc.nat(3),
  block: fc.constantFrom('air', 'stone', 'brick', '#102030', '#a0b0c0', '#ff0000'),
  after: fc.constantFrom('nothing', 'undo', 'round', 'round', 'round and undo', 'join', 'join and undo'),
});

test.each([
  ['a bounded', ground],
  ['an endless', () => generatedMap(worldgen, 5)],
])('in %s world, players who join among edits and undos end with its cells, blocks and markers', async (_, first) => {
  const server = await serve(first());
  const whole = { min: [0, -32, 0], max: [63, 31, 63] };
  const land = cellsOf(await server.ask('read', whole));
  const baseOf = (key) => land.get(key) ?? new Uint16Array(32 ** 3);
  const copies = [];
  expect(await server.ask('read', BOX)).not.toEqual(new Map());

  async function joinNow() {
    const cells = await server.ask('read', whole);
    const { palette, markers } = server.map();
    copies.push({ viewer: viewerOf(server.feed, CONTRACTS, HOST, { baseOf }), patches: [cells], palette, markers });
  }
  function round() {
    for (const copy of copies) {
      const { edits = new Map(), palette = [], markers = copy.markers } = copy.viewer.read();
      copy.palette = Object.assign([...copy.palette], Object.fromEntries(palette));
      copy.markers = markers;
      copy.patches.push(edits);
      const blocks = [...edits.values()].flatMap((runs) => [...runs.filter((_number, at) => at % 3 === 2)]);
      expect(Math.max(...blocks)).toBeLessThan(copy.palette.length);
    }
  }

  await joinNow();
  for (const { corner, size, block, after } of fc.sample(anyEdit, { seed: 2, numRuns: 40, unbiased: true })) {
    const min = corner.map((part, axis) => BOX.min[axis] + part);
    const { undo } = await server.ask('edit', { box: { min, max: min.map((part) => part + size) }, block });
    if (after.startsWith('round')) round();
    if (after.startsWith('join')) await joinNow();
    if (after.endsWith('undo')) await server.ask('edit', { patch: undo });
  }
  await server.ask('markers', [{ kind: 'spawn', position: [1, 2, 3] }]);
  await server.ask('define', { name: 'brick', colour: '#123456' });
  round();

  const cells = cellsOf(await server.ask('read', whole));
  expect(countDiffering(land, cells)).toBeGreaterThan(50);
  for (const copy of copies) {
    expect(countDiffering(cellsOf(...copy.patches), cells)).toBe(0);
    expect(copy.palette).toEqual(server.map().palette);
    expect(copy.markers).toEqual(server.map().markers);
  }

  await server.ask('edit', { cell: [30, 5, 30], block: '#0000ff' });
  const [{ viewer }] = copies;
  const blue = server.map().palette.length - 1;
  expect([...viewer.read().edits.values()]).toEqual([Uint16Array.of(cellIndex(30, 5, 30), 1, blue)]);
  await server.ask('edit', { cell: [30, 6, 30], block: '#0000ff' });
  viewer.read();
  expect(viewer.bytes).toBeLessThan(16);
});

test("players among walkers and falling bodies end with the server's entities, and then get only empty snapshots", async () => {
  const { feed, truth, supervisor, ask } = await serve(ground());
  const viewers = [];
  const ownOf = (player) => truth.oldest(Focus, (at) => truth.store(Belonging).player[at] === player);
  const dueTo = (player) =>
    rowsOf(truth, (kind, entity) => kind.replicated || kind === Origin || entity === ownOf(player));

  async function round() {
    await supervisor.pacer.tick(3);
    for (const viewer of viewers) {
      viewer.read();
      const own = ownOf(viewer.player);
      expect(rowsOf(viewer.entities)[own]).toEqual(dueTo(viewer.player)[own]);
    }
  }

  const part = fc.integer({ min: -100, max: 100 }).map((value) => value / 100);
  const turns = fc.sample(fc.tuple(part, part), { seed: 4, numRuns: 40, unbiased: true });
  for (const [turn, [x, z]] of turns.entries()) {
    if (turn % 10 === 0) {
      const { id: from } = supervisor.guests.join('Guest', `guest-${turn}`);
      await ask('teleport', [x * 15, 1, z * 15], { plugin: 'character', from });
      viewers.push(viewerOf(feed, CONTRACTS, from));
    }
    const from = viewers[turn % viewers.length].player;
    supervisor.post({ kind: 'vector', name: 'move', value: [x, 0, z], from });
    supervisor.post({ kind: 'button', name: 'jump', down: x > 0, from });
    const body = { kind: 'dynamic', shape: { type: 'box', size: [1, 1, 1] }, position: [z * 30, 2.5, x * 30] };
    const entity = turn % 3 === 0 && (await ask('spawn', { owner: 'physics', body }));
    await round();
    if (turn % 9 === 0) await ask('despawn', entity);
  }
  for (const { player } of viewers) supervisor.post({ kind: 'vector', name: 'move', value: [0, 0, 0], from: player });
  await supervisor.pacer.tick(600);
  for (let count = 0; count <= ROUNDS_TO_REST + 1; count++) await round();

  for (const viewer of viewers) {
    expect(rowsOf(viewer.entities)).toEqual(dueTo(viewer.player));
    expect(viewer.entities.store(Transform).all().length).toBeGreaterThan(10);
    expect(viewer.outputs).toContainEqual(expect.objectContaining({ port: 'moved' }));
    expect(viewer.bytes).toBeLessThan(3);
  }
});
