import { seededRandom } from '@gable/core';
import builder from '@gable/plugin-builder';
import character from '@gable/plugin-character';
import { expect, test } from 'vitest';
import booth from '../fixtures/plugins/booth/contract.js';
import { ENTER, button, command, flatMap, host, move, request } from '../support/hosted.js';
import { liveBytes } from '../support/memory.js';

const PLAYERS = 64;
const ROUNDS = 10;
const PACKETS_A_ROUND = 60;

test('64 players who walk, build, chat, drop and are replaced by newcomers leave memory flat', async () => {
  const faults = [];
  // Platforms that lasted would be the world's own growth.
  const plugins = [character, builder.with({ lifetime: 2 }), booth];
  const hosted = await host({
    plugins,
    map: flatMap(100),
    limits: { keptSeconds: 1 },
    failed: (fault) => faults.push(fault),
  });
  const { world, knock, inWorker } = hosted;
  const random = seededRandom(64);
  const names = Array.from({ length: PLAYERS }, (_, index) => `Player ${index}`);
  const enter = (name) => Object.assign(knock(name), { forgets: true });
  const clients = names.map(enter);
  let newcomers = 0;

  function act(client) {
    const messages = client.sent === 0 ? [ENTER] : [];
    if (random() < 0.3) messages.push(move(random() * 2 - 1, random() * 2 - 1));
    if (random() < 0.1) messages.push(button('jump', random() < 0.5));
    if (random() < 0.03) messages.push(button('build'), button('build', false));
    if (random() < 0.02) messages.push(request(client.sent, 'ask', 'hello'), command('rule'));
    if (random() < 0.002) client.order('chat', { text: `Hello ${random()}` }).catch(() => {});
    client.ticks(3, ...messages);
  }

  function comeAndGo() {
    const index = Math.floor(random() * PLAYERS);
    if (random() < 0.4) {
      clients[index].drop();
    } else {
      clients[index].leave();
      newcomers++;
      names[index] = `Newcomer ${newcomers}`;
    }
    clients[index] = enter(names[index]);
  }

  const sizes = [];
  for (let round = 0; round < ROUNDS; round++) {
    for (let packet = 0; packet < PACKETS_A_ROUND; packet++) {
      for (const client of clients) if (client.welcome) act(client);
      if (packet % 3 === 2) comeAndGo();
      await world.step(3);
    }
    sizes.push([await liveBytes(), await inWorker('booth', liveBytes)]);
  }

  for (const thread of [0, 1]) expect(sizes[9][thread] - sizes[3][thread], sizes.join(' ')).toBeLessThan(1_500_000);
  expect(faults).toEqual([]);
  expect(clients.filter(({ ending }) => ending)).toEqual([]);
  expect(world.population).toBe(PLAYERS);
  expect(newcomers).toBeGreaterThan(PLAYERS);
});
