import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { PATIENTLY, useScreens } from '../support/browser.js';
import { GROUND, standAt } from '../support/scenes.js';

const open = useScreens();

/** The lab, paused, with a tick's budget that the plugin `bad` can overrun. */
async function lab(viewport) {
  const game = await open({ hash: '#idle', wait: false, viewport });
  await game.page.waitForFunction(() => window.start);
  await game.page.evaluate(() => {
    window.start(document.querySelector('canvas'), { budgets: { tick: 10, frame: 10_000, jobs: 1000 } });
  });
  await game.run('pause', 'new', 'set render.shadows false', GROUND, standAt(0.5, 0.5));
  const button = (name, within = game.page) => within.getByRole('button', { name, exact: true });
  return { ...game, button };
}

const downloadBy = async (page, act) => (await Promise.all([page.waitForEvent('download'), act()]))[0];

async function drop(page, name, text) {
  const dataTransfer = await page.evaluateHandle(
    (file) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([file.text], file.name));
      return transfer;
    },
    { name, text },
  );
  await page.dispatchEvent('canvas', 'drop', { dataTransfer });
}

test('a plugin that turns slow after a long quiet spell tops the table, and can be looked into', async () => {
  const { page, run, picture, button, errors } = await lab({ width: 720, height: 720 });
  const firstRow = page.locator('.profiler tbody tr').first();
  const headline = page.locator('.profiler .headline');
  const cell = (row, name) => page.locator(`.profiler tr[data-${row}] .${name}`);
  await page.keyboard.press('F3');
  await run('tick 7200');

  // Time is counted in ticks, so that a busy machine changes nothing. Two minutes were quiet, and these are 2.5 s.
  await run('set bad.burn 20', 'bad', 'tick 150');
  await expect.poll(() => firstRow.getAttribute('data-row'), PATIENTLY).toBe('bad worker');
  await expect
    .poll(() => headline.textContent(), PATIENTLY)
    .toMatch(/^The tick is over its budget of 10 ms by [\d.]+ ms in \d+ of [\d,]+ ticks, mostly because of bad\.$/);
  expect(Number(await cell('row="bad worker"', 'p95').textContent())).toBeGreaterThan(19);
  expect(await firstRow.getAttribute('class')).toBe('over');

  await button('All time').click();
  await expect
    .poll(async () => Number(await cell('row="bad worker"', 'p95').textContent()), PATIENTLY)
    .toBeLessThan(10);
  await page.getByRole('button', { name: 'bad' }).filter({ hasText: 'bad' }).first().click();
  const parts = page.getByRole('table', { name: 'Parts of bad' });
  expect(await parts.getByRole('rowgroup', { name: 'Systems' }).textContent()).toMatch(/simulate.*7,3\d\d/);
  expect(await parts.getByRole('row', { name: /bad\.ask/ }).textContent()).toMatch(/1\d+ B$/);

  // A busy machine can make any tick the longest, so each of the last 5 s must have the plugin's work in it.
  await run('tick 200');
  await expect
    .poll(() => parts.getByRole('rowgroup', { name: 'Systems' }).textContent(), PATIENTLY)
    .toMatch(/simulate.*7,5\d\d/);
  await button('Last 5 s').click();
  await cell('total=worker', 'max').getByRole('button').click();
  const longest = await cell('total=worker', 'max').textContent();
  const maxima = await page.locator('.profiler tfoot .max').allTextContents();
  const worst = await page.getByRole('group', { name: 'Worst frames' }).getByRole('button').first().textContent();
  expect(Number(worst.split(' ').at(-1))).toBe(Math.max(...maxima.map(Number)));
  const chart = page.getByRole('region', { name: 'Flame chart' });
  await chart.getByRole('group', { name: 'The worker thread' }).getByText('bad: simulate').first().waitFor();
  expect(await chart.textContent()).toContain(`: ${longest} ms`);
  await picture('profiler-chart', true);

  const trace = await downloadBy(page, () => button('Save trace').click());
  const { traceEvents } = JSON.parse(readFileSync(await trace.path(), 'utf8'));
  expect(new Set(traceEvents.filter(({ ph }) => ph === 'X').map(({ tid }) => tid))).toEqual(new Set([1, 2]));

  // The figures are frozen now, and the checkboxes and the keys must still work.
  const box = page.getByLabel('bad on').first();
  await box.click();
  await expect.poll(() => page.getByLabel('follower on').first().isChecked(), PATIENTLY).toBe(false);
  await page.keyboard.press('Space');
  expect(await box.isChecked()).toBe(false);
  expect((await run('tick 5', 'player')).feet[1]).toBeGreaterThan(1.1);

  await page.setViewportSize({ width: 340, height: 640 });
  await button('Close the flame chart').click();
  await page.locator('.profiler tbody').evaluate((list) => list.scrollTo(0, 200));
  await picture('profiler-narrow', true);
  const list = await page.locator('.profiler table').boundingBox();
  const lastHeading = await page.locator('.profiler th').last().boundingBox();
  expect(lastHeading.y).toBeCloseTo(list.y, -1);
  expect(lastHeading.x + lastHeading.width).toBeLessThanOrEqual(list.x + list.width);
  expect(errors).toEqual([]);
});

test('play is recorded, replayed and left by the buttons alone', async () => {
  const { page, run, picture, button, errors } = await lab({ width: 900, height: 600 });
  const profiler = page.locator('.profiler');
  const sign = page.getByRole('group', { name: 'Recording', exact: true });
  const bar = page.getByRole('group', { name: 'Replay', exact: true });
  const played = async () =>
    Number(/(\d+) of/.exec((await bar.locator('p .dim').textContent()).replaceAll(',', ''))[1]);
  const state = () => page.evaluate(() => window.core.writeMap(window.gable.context.map.snapshot({ session: true })));
  await run('set profiler.pauseSign true');
  await page.getByText('Paused at tick').waitFor();
  await page.keyboard.press('F3');

  await button('Record').click();
  await sign.waitFor();
  await button('Resume the game').click();
  await page.keyboard.down('KeyD');
  await expect.poll(async () => Math.hypot(...(await run('player')).feet), PATIENTLY).toBeGreaterThan(4);
  await page.keyboard.up('KeyD');
  await picture('recording', true);
  await button('Stop', sign).click();
  await button('Pause the game').click();
  await run('fill 3 1 3 4 2 4 sand', standAt(-4.5, -4.5), 'spawn dynamic 0 20 0 1 1 1', 'tick 5');
  const before = await state();
  const pictureBefore = await picture('before-replay');

  await button('Replay', profiler).click();
  await bar.getByText('It has ended, and matched the recording.').waitFor();
  expect(await run('voxels')).toEqual({ count: 61 * 61 });

  // The clock is held, so that the short replay cannot end before the press on Pause has arrived.
  const letGo = await page.evaluateHandle(() => window.gable.context.clock.hold());
  await button('Restart').click();
  await button('Pause', bar).click();
  await letGo.evaluate((release) => release());
  await button('Step', bar).click();
  await button('Step', bar).click();
  await expect.poll(played, PATIENTLY).toBe(2);
  await expect.poll(() => profiler.locator('tr[data-row="rapier worker"]').count(), PATIENTLY).toBe(1);
  await picture('replay', true);

  await button('Return to the game').click();
  await bar.waitFor({ state: 'detached' });
  await expect.poll(state, PATIENTLY).toBe(before);
  await page.getByText('Paused at tick').waitFor();
  await expect.poll(async () => pictureBefore.differing(await picture('after-replay')), PATIENTLY).toBeLessThan(3000);

  const file = await downloadBy(page, () => button('Save', profiler).click());
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button('Open…', profiler).click()]);
  const text = readFileSync(await file.path(), 'utf8');
  await chooser.setFiles({ name: 'chosen.gablerec', mimeType: 'text/plain', buffer: Buffer.from(text) });
  await bar.getByText('Replay of chosen.gablerec').waitFor();
  await drop(page, 'broken.gablerec', '{}');
  await page.getByText('Cannot replay "broken.gablerec"').waitFor();
  await drop(page, 'dropped.gablerec', text);
  await bar.getByText('Replay of dropped.gablerec').waitFor();
  await button('Return to the game').click();
  await bar.waitFor({ state: 'detached' });
  await expect.poll(state, PATIENTLY).toBe(before);
  expect(await run('autosave', 'saves')).toHaveLength(1);
  expect(await button('Keep it').count()).toBe(0);
  expect(errors).toEqual([]);
});

test('the console can be typed in, read and stopped, also over a menu', async () => {
  const { page, run, picture, button } = await lab({ width: 640, height: 400 });
  const log = page.getByRole('log');
  const field = page.getByLabel('Command');
  async function answer(line, text) {
    await page.keyboard.type(`${line}\n`);
    await log.getByText(text).last().waitFor();
  }
  await page.keyboard.press('Backquote');
  await field.click();
  await answer('voxels all', /… and [\d,]+ more characters/);
  const shown = (await log.textContent()).length;
  await button('Show more').click();
  await expect.poll(async () => (await log.textContent()).length, PATIENTLY).toBeGreaterThan(shown + 10_000);

  await log.dblclick();
  await answer('plugin bad off', 'Switched bad off, and with it follower.');
  await field.fill('help tick');
  await field.dispatchEvent('keydown', { key: 'Enter', isComposing: true, bubbles: true });
  expect(await field.inputValue()).toBe('help tick');
  await answer('', 'tick [N]');

  await page.keyboard.type('tick 10000000\n');
  await button('Stop').click();
  await log.getByText(/Stopped after \d+ of 10000000 ticks/).waitFor();

  await page.route('**/typo.gable', (route) => route.fulfill({ contentType: 'text/html', body: '<!doctype html>' }));
  await answer('load typo.gable', 'Cannot read "typo.gable": the file is missing');
  await answer('record start', 'Recording.');
  await answer('tick 3', 'The world is at tick');
  await answer('record stop just.gablerec', 'Saved 3 ticks');
  await answer('replay just.gablerec', '"differsAt":null');

  await run('settings');
  await page.getByRole('dialog').waitFor();
  await page.keyboard.press('Backquote');
  await page.getByRole('dialog', { name: 'Console' }).getByLabel('Command').click();
  await answer('set character.speed 4', 'character.speed is now 4.');
  await picture('console-over-menu', true);
  await page.keyboard.press('Backquote');
  await page.getByRole('dialog', { name: 'Settings' }).waitFor();
});
