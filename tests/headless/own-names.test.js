// A game that was written for a release may have used any name that the engine has taken since.
import { readFileSync, readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { gable, inRepository, projectWith } from '../support/command.js';
import { play } from '../support/headless.js';

const released = JSON.parse(readFileSync(inRepository('api/released/0.1.0/names.json'), 'utf8'));
const IDS = readdirSync(inRepository('packages/plugins'));
const OLD_IDS = IDS.filter((id) => `@gable/plugin-${id}` in released.entries);
const NEW_IDS = [...IDS.filter((id) => !OLD_IDS.includes(id)), 'net'];

const contractOf = async (id) => (await import(inRepository(`packages/plugins/${id}/dist/contract.js`))).default;

/** A game of all the released plugins, and of its own, whose main halves have these bodies. */
function gameWith(bodies) {
  const files = {};
  const sources = OLD_IDS.map((id) => `@gable/plugin-${id}`);
  for (const [id, body] of Object.entries(bodies)) {
    sources.push(`./${id}/contract.ts`);
    files[`${id}/contract.ts`] = `import { definePlugin } from '@gable/core';
      export default definePlugin({ id: '${id}', source: import.meta.url, optional: ['editor'] });`;
    files[`${id}/main.ts`] = `import { defineMain } from '@gable/core';
      import contract from './contract.ts';
      export default defineMain(contract, (ctx) => { ${body} });`;
  }
  const imports = sources.map((source, at) => `import plugin${at} from '${source}';`);
  const list = sources.map((_, at) => `plugin${at}`);
  files['gable.config.ts'] = `${imports.join('\n')}\nexport default { plugins: [${list.join(', ')}] };`;
  return projectWith(files);
}

function lastAnswerTo(project, ...lines) {
  const { answers, stderr } = gable(project, ['run', '-'], ['tick 2', 'plugins', ...lines].join('\n'));
  expect(stderr).toBe('');
  expect(answers()[1].ok.filter(({ state }) => state !== 'on')).toEqual([]);
  return answers().at(-1).ok;
}

test("a game's own plugins may have the ids of newer ones, and the editor works as it did", () => {
  const bodies = Object.fromEntries(NEW_IDS.map((id) => [id, 'ctx.provide(() => ({}));']));
  bodies.inventory = `const foundEditor = ctx.find('editor') !== undefined;
    const contexts = () => ctx.input.actions.find(({ name }) => name === 'use').contexts;
    ctx.command('report', { help: '', run: () => ({ foundEditor, contexts: contexts() }) });`;
  const report = lastAnswerTo(gameWith(bodies), 'report');
  expect(report).toEqual({ foundEditor: true, contexts: expect.arrayContaining(['play']) });
});

test('verify leaves out the server for a game that has a "net" of its own', () => {
  const { stdout, stderr, status } = gable(gameWith({ net: '' }), ['verify', 'net', '--ticks', '60', '--no-browser']);
  expect(stderr).toBe('');
  expect(stdout).toContain('has the id "net", which the network needs');
  expect(status).toBe(0);
});

test("each command that the released plugins have gained gives way to a game's own", async () => {
  const game = await play({ plugins: await Promise.all(OLD_IDS.map(contractOf)) });
  const gained = (await game.run('help')).map(({ name }) => name).filter((name) => !(name in released.console));
  const body = gained.map((name) => `ctx.command('${name}', { help: '', run() {} });`).join('\n');
  const commands = lastAnswerTo(gameWith({ mine: body }), 'help');
  expect(commands.filter(({ plugin }) => plugin === 'mine').map(({ name }) => name)).toEqual(gained);
});

test("a saved player keeps a game's own component whose plugin has gone, though the engine has one of a like name", async () => {
  const game = await play();
  const { map } = game.context;
  await game.run('teleport 0 1 0', 'tick 1');
  const saved = structuredClone(map.snapshot({ session: true }));
  const Outfit = { hat: 'red', colour: 'blue' };
  saved.sections.character.entities[0].components.Outfit = Outfit;
  await map.open(saved);
  await game.run('tick 1');
  expect(game.faults).toEqual([]);
  expect(map.snapshot({ session: true }).sections.character.entities[0].components.Outfit).toEqual(Outfit);
});

test("no bundled plugin gives a new component a name that a game's own could have", async () => {
  const contracts = await Promise.all(IDS.map(contractOf));
  const names = contracts.flatMap(({ components }) => components.map(({ name }) => name));
  const plain = names.filter((name) => !name.includes('.')).sort();
  expect(plain).toEqual(['Character', 'Light', 'Model', 'Platform', 'Watched']);
});
