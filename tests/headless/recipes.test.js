import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readMap } from '@gable/core';
import character from '@gable/plugin-character';
import { expect, test } from 'vitest';
import { Snowball } from '../../examples/dist/snowballs/contract.js';
import { gable, inRepository, projectWith } from '../support/command.js';
import { EXAMPLES } from '../support/examples.js';
import { memoryFiles, play } from '../support/headless.js';
import { GROUND, standAt } from '../support/scenes.js';

const { snowballs, score, crumble, 'bonus-round': bonusRound } = EXAMPLES;
const read = (path) => readFileSync(inRepository(path), 'utf8');

/** A link to a file of the examples, and the block of code under it. */
const LISTING = /^\[`[^`]+`\]\(\.\.\/(examples\/src\/[^)]+)\)\n\n```\w+\n(.*?)^```$/gms;

test('each block of TypeScript in the recipes is the file that it names', () => {
  const page = read('docs/recipes.md');
  const listings = [...page.matchAll(LISTING)];
  expect(listings).toHaveLength(page.match(/^```tsx?$/gm).length);
  for (const [, path, code] of listings) expect(code, path).toBe(read(path));
});

test('a snowball reports the body that it hits, and is gone', async () => {
  const game = await play({ plugins: [character, snowballs] });
  await game.run(GROUND, ...standAt(0, 0));
  await game.run('spawn fixed 0 3 -6 30 6 1', 'spawn fixed -6 3 0 1 6 30');
  await game.run('press snowball', 'tick 60');
  expect(game.log).toEqual(['A hit!']);
  expect(await game.inHalfOf(snowballs, (ctx, kind) => ctx.store(kind).all(), Snowball)).toEqual([]);
});

test('a snowball that hits nothing melts after three seconds, also across a reload', async () => {
  const game = await play({ plugins: [character, snowballs.with({ speed: 100 })] });
  const flying = () => game.inHalfOf(snowballs, (ctx, kind) => ctx.store(kind).all().length, Snowball);
  await game.run(GROUND, ...standAt(0, 0), 'press snowball', 'tick 100');
  await game.context.map.open(game.context.map.snapshot({ session: true }));
  await game.run('tick 70');
  expect(await flying()).toBe(1);
  await game.run('tick 20');
  expect(await flying()).toBe(0);
  expect(game.log).toEqual([]);
});

test("a plugin's multiplier and listener last only while it is on", async () => {
  const game = await play({ plugins: [score, bonusRound] });
  const award = (points) => game.inHalfOf(bonusRound, (ctx, of, n) => ctx.use(of).service.award(n), score, points);
  const wins = [];
  game.use(bonusRound).ports.won.on((total) => wins.push(total));
  await award(30);
  expect(wins).toEqual([]);
  await game.run('plugin bonus-round off', 'plugin bonus-round on');
  await award(30);
  expect(game.use(score).ports.total.value).toBe(120);
  expect(wins).toEqual([120]);
});

test('cracked stone vanishes half a second after it is stepped on, and its neighbour stays', async () => {
  const game = await play({ plugins: [character, crumble] });
  await game.run(GROUND, 'fill 0 3 0 2 3 0 "cracked stone"', 'teleport 0.5 4 0.5');
  expect((await game.feet('tick 25'))[1]).toBeCloseTo(4);
  expect((await game.feet('tick 60'))[1]).toBeCloseTo(1);
  expect((await game.feet('teleport 1.5 4 0.5', 'tick 25'))[1]).toBeCloseTo(4);
});

test('the level script writes a map that can be played', async () => {
  const folder = projectWith({
    'gable.config.ts': `import character from '@gable/plugin-character';
      export default { plugins: [character] };`,
    'src/levels/stepping-stones.ts': read('examples/src/levels/stepping-stones.ts'),
  });
  const [, command] = read('docs/recipes.md').match(/^npx gable (level .*)$/m);
  expect(gable(folder, command.split(' ')).status).toBe(0);
  const bytes = readFileSync(join(folder, 'public/stones.gable'));
  expect(readMap(bytes).markers.map(({ kind }) => kind)).toEqual(['spawn', 'goal']);

  const files = memoryFiles(new Map([['stones.gable', bytes]]));
  const game = await play({ plugins: [character], map: 'stones.gable', play: true, files });
  expect(await game.feet('tick 10')).toEqual([0.5, 1, 0.5]);
  expect((await game.feet(...standAt(23, 0.5, 7)))[1]).toBeCloseTo(6);
  expect(game.use(character).options.airJumps).toBe(0);
});

test('an enemy comes round a wall and bites, flees when it is hurt, and dies of three strikes', async () => {
  const game = await play({ plugins: [character, EXAMPLES.enemy] });
  const enemy = await game.run(GROUND, 'fill 3 1 -4 3 4 4 stone', ...standAt(0, 0), 'enemy 6 1 0');
  const feetOf = () =>
    game.inHalfOf(EXAMPLES.enemy, (ctx, of, id) => ctx.use(of).service.stateOf(id).feet, character, enemy);
  const strike = async () => {
    const [x, , z] = await feetOf();
    await game.run(`teleport ${x + 1.5} 1 ${z}`, 'tick 1', 'press strike', 'tick 40');
  };
  expect((await game.run('tick 260', 'health')).points).toBeLessThan(20);
  await strike();
  await strike();
  const player = await game.feet('tick 120');
  const [x, , z] = await feetOf();
  expect(Math.hypot(x - player[0], z - player[2])).toBeGreaterThan(7);
  await strike();
  expect(game.context.entities.exists(enemy)).toBe(false);
  expect(game.faults).toEqual([]);
});
