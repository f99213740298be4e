import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, gable } from '../support/command.js';
import { gablePlayer, gableServe } from '../support/online-server.js';
import { GROUND, stone } from '../support/scenes.js';

test("gable profile replays a real server's recording to the same hashes", async () => {
  const cwd = folderWith();
  const server = await gableServe(cwd, ['--host-key', 'key', '--data', join(cwd, 'worlds')]);
  const ada = gablePlayer(cwd, server.url, '--host-key', 'key');
  const bob = gablePlayer(cwd, server.url);
  await ada(GROUND, 'teleport 3 1 3');
  await bob('enter');
  await ada('server-record start');
  await Promise.all([
    ada('walk 1 0', 'press jump', 'tick 20', 'press build', stone(-9, 1, 5, -8, 2, 6), 'spawn dynamic 0 9 0 1 1 1'),
    bob('tick 10', 'walk 0 1', 'tick 30'),
  ]);
  await ada('server-record stop server.gablerec');
  await server.stop();

  gable(cwd, ['profile', 'server.gablerec', '--repeat', '1', '--json', 'report.json']);
  const { replay } = JSON.parse(readFileSync(join(cwd, 'report.json'), 'utf8')).gate;
  expect(replay.differsAt).toBeNull();
  expect(replay.ticks).toBeGreaterThan(0);
});
