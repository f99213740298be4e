import { cpSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { buildCode, buildId } from '../../packages/cli/dist/config/build-id.js';
import { loadConfig } from '../../packages/cli/dist/config/load.js';
import { planOf } from '../../packages/cli/dist/config/plan.js';
import { inRepository, projectWith } from '../support/command.js';

const FILES = {
  'gable.config.ts': `import online from '@gable/plugin-online';
    import own from './own/contract.ts';
    export default { plugins: [online, own], builds: { usual: {}, fast: { add: [own.with({ speed: 2 })] }, alone: { drop: [online] } } };`,
  'own/contract.ts': `import { definePlugin, option } from '@gable/core';
    export default definePlugin({ id: 'own', source: import.meta.url, options: { speed: option.number(1) } });`,
  'own/main.tsx': "export * from './screens';\nexport const later = () => import('./later.js');",
  'own/screens/index.tsx': 'export const title = <b>Hello</b>;',
  'own/later.ts': "export const address = new URL('./helper.ts', import.meta.url);",
  'own/helper.ts': '',
  'own/worker.ts': `import type { Shape } from './types.ts';
    import './rules/deep.ts';
    import table from '../shared/table.json?raw';`,
  'own/rules/deep.ts': "export const all = import.meta.glob('./kinds/*.ts');",
  'own/rules/kinds/wolf.ts': '',
  'shared/table.json': '[1]',
};
const UNUSED = { 'own/types.ts': 'export type Shape = 1;', 'own/notes.ts': '', 'gable.server.ts': '' };

const planIn = async (folder, build) => planOf((await loadConfig(join(folder, 'gable.config.ts'))).config, { build });
const change = (file) => writeFileSync(file, `${readFileSync(file, 'utf8')} `);

test('the id changes with each file that a contract or a half leads to, and with no other', async () => {
  const folder = projectWith({ ...FILES, ...UNUSED });
  const plan = await planIn(folder);
  for (const name of [...Object.keys(FILES).slice(1), ...Object.keys(UNUSED)]) {
    const before = buildId(plan);
    change(join(folder, name));
    expect(buildId(plan) !== before, name).toBe(name in FILES);
  }
  expect(buildId(await planIn(folder, 'fast'))).not.toBe(buildId(plan));
});

test('without the network it stands for the simulation alone, so a recording outlasts a change to a screen', async () => {
  const folder = projectWith(FILES);
  const plan = await planIn(folder, 'alone');
  const before = buildId(plan);
  change(join(folder, 'own/screens/index.tsx'));
  expect(buildId(plan)).toBe(before);
  change(join(folder, 'own/rules/deep.ts'));
  expect(buildId(plan)).not.toBe(before);
});

test("it covers the engine's own code and the versions of its libraries", async () => {
  const { files, libraries } = buildCode(await planIn(projectWith(FILES)));
  for (const file of ['core/dist/voxels/chunk.js', 'net/dist/wire/up.js', 'net/dist/client/room-channel.js'])
    expect(files.has(inRepository(`packages/${file}`)), file).toBe(true);
  expect(libraries).toContain('@dimforge/rapier3d@0.21.0');
});

test('it is the same in another folder, and with the line endings of another system', async () => {
  const here = projectWith(FILES);
  const there = projectWith({});
  for (const name of readdirSync(here)) cpSync(join(here, name), join(there, name), { recursive: true });
  writeFileSync(join(there, 'own/worker.ts'), `\uFEFF${FILES['own/worker.ts'].replaceAll('\n', '\r\n')}`);
  expect(buildId(await planIn(there))).toBe(buildId(await planIn(here)));
});
