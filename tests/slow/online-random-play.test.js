import { Transform, cellAt, generatedMap, seededRandom } from '@gable/core';
import builder from '@gable/plugin-builder';
import character from '@gable/plugin-character';
import worldgen from '@gable/plugin-worldgen';
import { expect, test } from 'vitest';
import dasher from '../fixtures/plugins/dasher/contract.js';
import { GROUND, correctionsOf, expectInStep, serve, worldOf } from '../support/replicas.js';

const SEED = Number(process.env.GABLE_SEED ?? 1);
const PLAYERS = 8;
const ROUNDS = 120;
const BUTTONS = ['jump', 'build', 'unbuild', 'dash'];
const BLOCKS = ['stone', 'brick', 'air', 'air', '#3366aa', '#aa6633'];
/** Nobody can leave the ground, so all come to rest in the end. */
const WALLS = ['-13 1 -13 13 40 -13', '-13 1 13 13 40 13', '-13 1 -13 -13 40 13', '13 1 -13 13 40 13'];

test('eight players who play at random end with the same world as the server', async () => {
  const random = seededRandom(SEED);
  const below = (count) => Math.floor(random() * count);
  const pick = (list) => list[below(list.length)];
  const cell = () => [below(20) - 10, 1 + below(3), below(20) - 10];
  const server = await serve();
  const host = await server.join({ role: 'host', lag: 2 });
  await host.run(GROUND, ...WALLS.map((wall) => `fill ${wall} stone`), 'teleport 0.5 1 0.5', 'set builder.cap 6');
  await server.inWorker(dasher, (ctx) => ctx.setMarkers([{ kind: 'spawn', position: [0.5, 8, 0.5] }]));
  const players = [host];
  const editors = [host];
  /** A request may be cancelled by a dropped connection. */
  const ask = (request) => request.catch(() => {});

  async function join() {
    const role = players.length % 2 === 0 ? 'editor' : 'guest';
    const player = await server.join({ role, lag: below(20), jitter: below(7) });
    await player.run('enter');
    players.push(player);
    if (role === 'editor') editors.push(player);
  }
  function edit({ context }) {
    const min = cell();
    const box = { min, max: min.map((at) => at + below(3)) };
    void ask(context.voxels.edit({ box, block: pick(BLOCKS) }));
  }
  function dropCrate({ context }) {
    const [x, , z] = cell();
    const shape = { type: 'box', size: [1, 1, 1] };
    void ask(context.physics.spawn({ kind: 'dynamic', shape, position: [x, 12, z], lockRotation: true }));
  }
  async function act(player) {
    const chance = random();
    if (chance < 0.3) await player.run(`walk ${(random() * 2 - 1).toFixed(2)} ${(random() * 2 - 1).toFixed(2)}`);
    else if (chance < 0.65) await player.run(`${pick(['press', 'hold', 'release', 'release'])} ${pick(BUTTONS)}`);
    else if (chance < 0.8) player.use(dasher).ports.lay.send(cell());
    else if (chance < 0.96 && editors.includes(player)) edit(player);
    else if (chance < 0.985 && editors.includes(player)) dropCrate(player);
    else if (chance >= 0.985) player.drop(below(40));
  }

  for (let round = 0; round < ROUNDS; round++) {
    if (round % 12 === 0 && players.length < PLAYERS) await join();
    for (const player of players) await act(player);
    await server.tick(1 + below(8));
  }
  for (const player of players) await player.run('walk 0 0', ...BUTTONS.map((button) => `release ${button}`));

  let before;
  let now = JSON.stringify(await worldOf(server));
  while (now !== before) {
    await server.tick(60);
    before = now;
    now = JSON.stringify(await worldOf(server));
  }
  await expectInStep(server, ...players);
  const { entities } = await worldOf(server);
  expect(Object.values(entities).filter(({ Focus }) => Focus)).toHaveLength(PLAYERS);
  expect(Object.values(entities).filter(({ Platform }) => Platform).length).toBeGreaterThan(PLAYERS);
  expect(players.flatMap(({ faults }) => faults)).toEqual([]);
});

test('one player who plays at random on hills is never corrected, under heavy jitter', async () => {
  const random = seededRandom(SEED + 3);
  const below = (count) => Math.floor(random() * count);
  const pick = (list) => list[below(list.length)];
  const plugins = [character.with({ canSprint: true, canCrouch: true }), builder.with({ cap: 5 }), dasher, worldgen];
  const server = await serve({ plugins, world: generatedMap(worldgen, 5) });
  const player = await server.join({ lag: 12, jitter: 14 });
  await player.run('enter', 'tick 60');
  const buttons = [...BUTTONS, 'character.crouch', 'character.sprint'];

  for (let round = 0; round < ROUNDS; round++) {
    const chance = random();
    if (chance < 0.15) await player.run(`walk ${(random() * 2 - 1).toFixed(2)} ${(random() * 2 - 1).toFixed(2)}`);
    else if (chance < 0.35) await player.run('walk 0 0');
    else await player.run(`${pick(['press', 'hold', 'release', 'release'])} ${pick(buttons)}`);
    if (random() < 0.2) {
      const { x, y, z } = player.context.store(Transform).get(player.context.focus());
      player.use(dasher).ports.lay.send(cellAt([x + below(3) - 1, y - 1, z + below(3) - 1]));
    }
    // In the long pauses the server shortens the queue of a player who is at rest.
    await server.tick(random() < 0.15 ? 60 : 1 + below(12));
  }
  expect(correctionsOf(player)).toBe(0);
  expect(player.faults).toEqual([]);
});
