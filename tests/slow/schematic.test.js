import { gzipSync } from 'node:zlib';
import { Short } from '@enginehub/nbt-ts';
import schematic from '@gable/plugin-schematic';
import { expect, test } from 'vitest';
import { PATIENTLY, useScreens } from '../support/browser.js';
import { play } from '../support/headless.js';
import { HUT, litematic, nbtFile, region, sponge, spongeTags } from '../support/schematic-files.js';

const open = useScreens();

test('a build is chosen in the editor, as the map or as a stamp, and only then is the reader fetched', async () => {
  const { page, run, errors } = await open({ viewport: { width: 800, height: 620 } });
  const fetched = [];
  page.on('request', (request) => fetched.push(request.url()));
  async function choose(name, bytes, how) {
    const choosing = page.waitForEvent('filechooser');
    await run('editor');
    await page.keyboard.press('Control+o');
    const chooser = await choosing;
    await chooser.setFiles({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(bytes) });
    await page.getByRole('button', { name: how }).click();
  }
  await run('set render.shadows false', 'edit on');

  await choose('Hut.SCHEM', sponge(HUT), 'As the map');
  await expect.poll(async () => (await run('voxels')).count, PATIENTLY).toBeGreaterThan(100);
  expect(fetched.filter((url) => /\/read-[^/]*\.js$/.test(url))).toHaveLength(1);

  await run('edit on');
  await choose('hut.litematic', litematic(region(HUT)), 'As a stamp');
  await expect.poll(async () => (await run('editor')).tool, PATIENTLY).toBe('paste');
  expect(errors).toEqual([]);

  await choose('cut.schem', sponge(HUT).subarray(0, 60), 'As the map');
  await page.getByRole('alert').getByText('Cannot open "cut.schem". It is cut off or damaged').waitFor();
});

test('a small file that unpacks past a limit is refused', async () => {
  const game = await play({ plugins: [schematic] });
  const emptyCompounds = Buffer.concat([Buffer.from([10, 0, 0, 9, 0, 1, 97, 10, 127, 0, 0, 0]), Buffer.alloc(11e6)]);
  const longRow = { ...spongeTags(HUT), Width: new Short(65_535), Length: new Short(300), Height: new Short(1) };
  const cases = [
    [nbtFile({ ...longRow, BlockData: Buffer.alloc(65_535 * 300) }), 'more than 16384 chunks'],
    [Buffer.concat(Array(129).fill(gzipSync(Buffer.alloc(2 ** 20)))), 'more than 128 MiB'],
    [gzipSync(emptyCompounds), 'too much besides its blocks'],
  ];
  for (const [bytes, cause] of cases) {
    await expect(game.context.map.decode('large.schem', bytes)).rejects.toThrow(cause);
  }
});
