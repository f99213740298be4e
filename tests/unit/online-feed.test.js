import assert from 'node:assert/strict';
import { Focus, HOST, Transform } from '@gable/core';
import { Belonging, Origin } from '@gable/core/host';
import { SnapshotReader } from '@gable/net/host';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Badge, Gait, Purse, feedOf, rowsOf, trial } from '../support/feeds.js';

const PLAYERS = [HOST, 'ada', 'bob'];
const KINDS = [Transform, Gait, Badge, Purse, Focus, Belonging];
const RANGE = 50;

const ownerOf = (entities, entity) => entities.store(Belonging).get(entity)?.player ?? HOST;
const ownOf = (entities, player) => entities.oldest(Focus, (at) => ownerOf(entities, entities.idOf(at)) === player);

/** The rows that a player should have once all is at rest. */
function dueTo(entities, player) {
  const own = ownOf(entities, player);
  const rows = rowsOf(entities, (kind, entity) => kind.replicated || kind === Origin || entity === own);
  for (const [entity, { Origin: origin }] of Object.entries(rows)) if (Number(entity) !== own) origin.dormant = null;
  return rows;
}

const anyNumber = fc.oneof(
  { weight: 12, arbitrary: fc.integer({ min: -9000, max: 9000 }).map((value) => value / 97) },
  { weight: 1, arbitrary: fc.double() },
  { weight: 1, arbitrary: fc.constantFrom(0, -0, NaN, Infinity) },
);
const anyAction = fc.record({
  what: fc.constantFrom(...'make make destroy revive add add remove write write write nudge nudge nudge'.split(' ')),
  entity: fc.nat(),
  kind: fc.constantFrom(Transform, Transform, Gait, ...KINDS),
  field: fc.nat(),
  value: anyNumber,
  player: fc.constantFrom(...PLAYERS),
  after: fc.constantFrom(...'nothing nothing reply round round round round round join one'.split(' ')),
});

function act({ entities, make }, { what, entity: choice, kind, field: fieldChoice, value, player }) {
  const ids = entities.ids();
  if (what === 'make' || ids.length === 0) {
    make({ x: choice % 120 }, choice % 3 ? [[Gait]] : [[Focus]], player);
    return;
  }
  const entity = ids[choice % ids.length];
  const store = entities.store(kind);
  if (what === 'destroy' || what === 'revive') entities.destroy(entity);
  if (what === 'revive') {
    entities.adopt(entity);
    entities.store(Origin).add(entity, { plugin: 'trial', dormant: { Secret: { choice } } });
  }
  if (what === 'add') store.add(entity, kind === Belonging ? { player } : {});
  if (what === 'remove') store.remove(entity);
  if ((what !== 'write' && what !== 'nudge') || !store.has(entity)) return;
  const fields = Object.keys(kind.defaults);
  const field = fields[(fieldChoice % 5) % fields.length];
  const index = entities.indexOf(entity);
  const column = store.write(index)[field];
  if (typeof kind.defaults[field] !== 'number') column[index] = kind === Belonging ? player : `${value}`;
  else column[index] = what === 'write' ? value : column[index] + value / 100;
}

/** Whatever moves, the own entity is exact, and the others in range are within a step. */
function checkInMotion(entities, viewer) {
  const own = ownOf(entities, viewer.player);
  const due = dueTo(entities, viewer.player);
  const held = rowsOf(viewer.entities);
  const namesIn = (rows) => Object.entries(rows).map(([entity, row]) => [entity, Object.keys(row)]);
  assert.deepEqual(namesIn(held), namesIn(due));
  assert.deepEqual(held[own], due[own]);
  const centre = due[own]?.Transform;
  for (const [entity, { Transform: place, Gait: gait, Badge: badge }] of Object.entries(due)) {
    assert.deepEqual(held[entity].Badge, badge);
    const distance = place && centre ? Math.hypot(place.x - centre.x, place.y - centre.y, place.z - centre.z) : 0;
    if (!(distance < RANGE - 0.001)) continue;
    const near = (a, b, step) => Object.is(a, b) || Math.abs(a - b) <= step;
    for (const axis of place ? 'xyz' : '') assert.ok(near(held[entity].Transform[axis], place[axis], 1 / 128));
    if (!gait) continue;
    assert.ok(near(held[entity].Gait.pace, gait.pace, 0.1));
    assert.deepEqual([held[entity].Gait.grounded, held[entity].Gait.style], [gait.grounded, gait.style]);
  }
}

test('whatever happens to entities, and whenever a player joins, their copy is close in motion and equal at rest', () => {
  const property = fc.property(fc.array(anyAction, { minLength: 60, maxLength: 150 }), (actions) => {
    const world = feedOf({ range: RANGE });
    const { entities, viewers } = world;
    for (const action of actions) {
      act(world, action);
      if (action.after === 'nothing') continue;
      world.reply();
      if (action.after === 'join' && viewers.length < 4) world.join(action.player);
      const read = { round: viewers, one: viewers.slice(-1) }[action.after] ?? [];
      for (const viewer of read) viewer.read();
      for (const viewer of read) checkInMotion(entities, viewer);
    }
    world.rest();
    for (const viewer of viewers) expect(rowsOf(viewer.entities)).toEqual(dueTo(entities, viewer.player));
  });
  fc.assert(property, { seed: 7, numRuns: Number(process.env.GABLE_RUNS ?? 20) });
});

test('a body that moves out of range costs nothing until it rests, and then arrives exactly', () => {
  const world = feedOf();
  world.make({}, [[Focus]], 'ada');
  const body = world.make({ x: 200.123 });
  const ada = world.join('ada');
  world.round();
  world.round();
  const idle = ada.bytes;
  for (let round = 1; round <= 10; round++) {
    world.set(Transform, body, { x: 200 + round / 3 });
    world.round();
    expect(ada.bytes).toBe(idle);
  }
  expect(ada.get(Transform, body).x).toBe(200.123);
  world.rest();
  expect(ada.get(Transform, body).x).toBe(200 + 10 / 3);
});

test('a body that leaves the range is followed until its copy has left too, and again when the player nears that', () => {
  const world = feedOf();
  const own = world.make({}, [[Focus]], 'ada');
  const body = world.make({ x: 40 });
  const ada = world.join('ada');
  world.round();
  const seenAt = (x) => {
    world.set(Transform, body, { x });
    world.round();
    return ada.get(Transform, body).x;
  };
  expect([300, 400, 500].map(seenAt)).toEqual([300, 300, 300]);
  world.set(Transform, own, { x: 290 });
  expect([600, 700].map(seenAt)).toEqual([600, 600]);
});

test('a teleport arrives exactly', () => {
  const world = feedOf();
  const body = world.make({});
  const ada = world.join('ada');
  world.round();
  world.set(Transform, body, { x: 1 / 3, jumps: 1 });
  world.round();
  expect(ada.get(Transform, body).x).toBe(1 / 3);
});

test('a player with no entity follows motion at any distance', () => {
  const world = feedOf();
  const body = world.make({ x: 5000 });
  const editor = world.join('ada');
  world.round();
  world.set(Transform, body, { x: 5001 });
  world.round();
  expect(editor.get(Transform, body).x).toBe(5001);
});

test('rows that are written again with the values that they had send nothing', () => {
  const world = feedOf();
  const own = world.make({ x: 0.1 }, [[Focus], [Purse, { notes: { a: [1] } }]], 'ada');
  const other = world.make({ x: 0.3 }, [[Gait, { style: ['brisk'] }]]);
  world.join('ada');
  world.round();
  world.set(Purse, own, { notes: { a: [1] } });
  world.set(Transform, own, { x: 0.1 });
  world.set(Transform, other, { x: 0.3 });
  world.set(Gait, other, { style: ['brisk'] });
  expect(world.round()[0].entities.components).toEqual([]);
});

test('a steady walker costs under two bytes a snapshot', () => {
  const world = feedOf();
  const walkers = Array.from({ length: 32 }, () => world.make({}));
  const ada = world.join('ada');
  for (let round = 0; round < 10; round++) {
    walkers.forEach((walker, at) => world.set(Transform, walker, { x: round * 0.3 * Math.cos(at), z: round * 0.21 }));
    world.round();
  }
  expect(ada.bytes).toBeLessThan(64);
});

const heardBy = (viewer) => viewer.outputs.map(({ port, payload, id }) => (port ? [port, payload] : id));

test('events reach those whom their routes name', () => {
  const world = feedOf();
  const adas = world.make({}, [[Focus]], 'ada');
  world.make({ x: 10 }, [[Focus]], 'bob');
  world.make({ x: 100 }, [[Focus]], 'cy');
  const viewers = ['ada', 'bob', 'cy'].map((player) => world.join(player));
  world.round();
  for (const name of ['bell', 'thud', 'whisper', 'hop', 'blink', 'mesh']) world.post(name, { entity: adas });
  world.entities.destroy(adas);
  world.round();
  expect(viewers.map(({ outputs }) => outputs.map(({ port }) => port))).toEqual([
    ['bell', 'thud', 'whisper', 'hop'],
    ['bell', 'thud', 'hop'],
    ['bell'],
  ]);
});

test('any payload arrives as it was, also after its shape has left the table', () => {
  const world = feedOf();
  const ada = world.join('ada');
  const any = fc.anything({ withBigInt: true, withMap: true, withTypedArray: true, withSparseArray: true });
  const odd = [undefined, -0, NaN, 0, { a: 0, b: -0, c: [0, 0.1] }, '\ud800', { '\ud800': 1 }];
  const some = structuredClone([...odd, ...fc.sample(any, { seed: 3, numRuns: 600 })]);
  const payloads = [...some, ...some.toReversed()];
  for (const payload of payloads) world.post('bell', payload);
  world.round();
  expect(ada.outputs.map(({ payload }) => payload)).toStrictEqual(payloads);
});

test('an event like an earlier one costs little more than its numbers', () => {
  const world = feedOf();
  const walkers = Array.from({ length: 32 }, () => world.make({}));
  const ada = world.join('ada');
  for (let round = 0; round < 2; round++) {
    for (const entity of walkers) world.post('hop', { entity, how: entity % 2 ? 'jumped' : 'landed' });
    world.round();
  }
  expect(ada.bytes).toBeLessThan(32 * 3);
});

test('a route that throws is reported once, and its private event reaches nobody', () => {
  const world = feedOf();
  const host = world.join(HOST);
  for (const name of ['thud', 'thud', 'whisper']) world.post(name, null);
  world.round();
  expect(host.outputs.map(({ port }) => port)).toEqual(['thud', 'thud']);
  expect(world.warnings).toEqual([expect.stringContaining('trial.thud'), expect.stringContaining('trial.whisper')]);
});

test('a late joiner gets the latest states and no earlier event, and nothing of a plugin that has stopped', () => {
  const world = feedOf();
  const ada = world.join('ada');
  world.round();
  world.post('score', 1);
  world.post('bell', 'early');
  world.reply();
  const bob = world.join('bob');
  world.post('score', 2);
  world.post('bell', 'late');
  world.round();
  world.feed.stopped('trial');
  const cy = world.join('cy');
  world.round();
  const score = ['score', 2];
  const early = ['bell', 'early'];
  const late = ['bell', 'late'];
  expect([ada, bob, cy].map(heardBy)).toEqual([[score, early, late], [score, late], []]);
});

test('an answer goes to its asker alone, in order with the events', () => {
  const world = feedOf();
  const ada = world.join('ada');
  const bob = world.join('bob');
  world.post('bell', 1);
  world.reply();
  ada.follower.answer({ kind: 'answer', id: 9, value: new Set([1]) });
  world.post('bell', 2);
  world.round();
  expect(heardBy(ada)).toEqual([['bell', 1], 9, ['bell', 2]]);
  expect(heardBy(bob)).toEqual([
    ['bell', 1],
    ['bell', 2],
  ]);
});

test('a payload that cannot be encoded is left out with a warning, and such an answer is refused', () => {
  const world = feedOf();
  const ada = world.join('ada');
  world.post('bell', new Blob(['a']));
  world.post('bell', 2);
  world.reply();
  ada.follower.answer({ kind: 'answer', id: 9, value: new Blob(['a']) });
  world.round();
  expect(ada.outputs).toMatchObject([{ payload: 2 }, { kind: 'refusal', id: 9 }]);
  expect(world.warnings).toEqual([expect.stringContaining('trial.bell')]);
});

test('a reader waits for the first snapshot, and then gives ticks and acknowledgements', () => {
  const world = feedOf();
  const old = world.join('ada');
  world.round();
  const reader = new SnapshotReader([trial]);
  expect(reader.read(old.follower.take(1, 0))).toBeUndefined();
  const follower = world.feed.follow('ada');
  expect(reader.read(follower.take(0, 0))).toMatchObject({ first: true, tick: 1, ack: 0 });
  world.reply();
  expect(reader.read(follower.take(70_000, 2))).toMatchObject({ first: false, tick: 2, ack: 70_000, backlog: 2 });
});

test('the bytes by plugin add up to the snapshots', () => {
  const world = feedOf();
  const viewers = [world.join('ada'), world.join('bob')];
  world.round();
  world.feed.takeBytesByPlugin();
  world.post('bell', 'x'.repeat(1000));
  world.round();
  const counted = world.feed.takeBytesByPlugin();
  expect(counted.get('trial')).toBeGreaterThan(2000);
  expect(counted.get('trial') + counted.get('net') - viewers[0].bytes - viewers[1].bytes).toBeOneOf([0, 1]);
  expect(world.feed.takeBytesByPlugin().size).toBe(0);
});
