import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { inRepository } from '../support/command.js';
import { checksThat, verifyMany } from '../support/verify.js';

/** Each of these folders is named after its plugin's id. */
function pluginsIn(parent, contract) {
  return readdirSync(inRepository(parent)).filter((name) => existsSync(join(inRepository(parent), name, contract)));
}

const IDS = [...pluginsIn('packages/plugins', 'src/contract.ts'), ...pluginsIn('examples/src', 'contract.ts')];
const GAME_IDS = pluginsIn('apps/game/src', 'contract.ts');

let reports;
beforeAll(async () => {
  const inExamples = await verifyMany(inRepository('examples'), IDS, '--ticks', '120');
  // game.test.js plays the game on a page.
  const inGame = (ids, ...flags) =>
    verifyMany(inRepository('apps/game'), ids, '--ticks', '120', '--no-browser', ...flags);
  const alone = await inGame(GAME_IDS.filter((id) => id !== 'hunt'));
  const together = await inGame(['hunt'], '--build', 'together');
  reports = { ...inExamples, ...alone, ...together };
}, 1_800_000);

test.each([...IDS, ...GAME_IDS])('%s passes gable verify', (id) => {
  expect(checksThat(reports[id], 'failed', 'blocked')).toEqual([]);
});
