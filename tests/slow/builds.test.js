import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { useScreens } from '../support/browser.js';
import { folderWith, gable, inRepository } from '../support/command.js';
import { serve } from '../support/static-server.js';

const open = useScreens('apps/game/dist');
/** The bundled plugins that the game has, and its own. `online` is only in the build `together`. */
const { dependencies } = JSON.parse(readFileSync(inRepository('apps/game/package.json'), 'utf8'));
const ALL = readdirSync(inRepository('packages/plugins')).filter(
  (id) => `@gable/plugin-${id}` in dependencies && id !== 'online',
);
const OWN = ['stars', 'villagers'];

/** A piece of each one's GLSL, CSS or dependency, which no module list would show once it had been copied elsewhere. */
const TRACES = {
  occlusion: 'cutHeights',
  editor: '.swatches',
  profiler: '.profiler',
  autosave: 'IDBTransaction',
  builder: 'no headroom',
  cursor: 'That cell is taken',
  models: 'inverseBindMatrices',
  lights: 'lightsSky',
  schematic: 'BlockStatePalette',
  audio: 'StereoPannerNode',
};

const combinations = Array.from({ length: 8 }, (_, bits) =>
  ['builder', 'cursor', 'occlusion'].filter((__, index) => bits & (1 << index)),
);
const TOOLS = ['editor', 'schematic', 'profiler', 'console', 'wireframe', 'worldgen', 'horizon'];

test.for([
  ...combinations
    .map((off) => (off.includes('cursor') ? [...off, 'editor'] : off))
    .map((off) => [off.length > 0 ? ['--without', off.join()] : [], off]),
  [['--build', 'play'], TOOLS],
  [
    ['--build', 'minimal'],
    [...ALL.filter((id) => !['terrain', 'character', 'camera'].includes(id)), ...OWN],
  ],
])('a build with %j has no byte of what is off, and plays', async ([flags, off]) => {
  const folder = folderWith();
  const built = gable(inRepository('apps/game'), [
    'build',
    ...flags,
    '--out',
    join(folder, 'site'),
    '--report',
    join(folder, 'report.json'),
  ]);
  expect(built).toMatchObject({ status: 0, stdout: expect.stringMatching(/\nterrain +[\d.]+ kB +[\d.]+ kB\n/) });

  const { modules } = JSON.parse(readFileSync(join(folder, 'report.json'), 'utf8'));
  const on = ALL.filter((id) => !off.includes(id));
  for (const list of [modules.main, modules.worker])
    expect(ALL.filter((id) => list.some((file) => file.includes(`/plugins/${id}/`)))).toEqual(on);
  expect([
    modules.main.some((file) => file.includes('rapier')),
    modules.worker.some((file) => /twgl|preact/.test(file)),
  ]).toEqual([false, false]);
  const isOfNetwork = (file) => /packages\/net\/|plugins\/online\/|colyseus/.test(file);
  expect([...modules.main, ...modules.worker].filter(isOfNetwork)).toEqual([]);
  const code = readdirSync(join(folder, 'site/assets'))
    .filter((name) => name.endsWith('.js'))
    .map((name) => readFileSync(join(folder, 'site/assets', name), 'utf8'))
    .join();
  for (const [id, trace] of Object.entries(TRACES)) expect([id, code.includes(trace)]).toEqual([id, on.includes(id)]);

  // A message of the glTF library's reader.
  expect(code.includes('Unsupported glTF version')).toBe(on.includes('models'));

  const server = await serve(join(folder, 'site'));
  onTestFinished(() => server.close());
  const { run, picture, errors } = await open({ url: server.url, viewport: { width: 96, height: 64 } });
  expect((await run('plugins')).map(({ id, state }) => `${id} ${state}`).sort()).toEqual(
    [...on, ...OWN.filter((id) => !off.includes(id))].map((id) => `${id} on`).sort(),
  );
  expect((await run('set render.quality low', 'tick 20', 'player')).grounded).toBe(true);
  // Only a frame that is drawn can show a fault in the drawing.
  await picture();
  expect(errors).toEqual([]);
});
