// Fallen Stars on real pages, against a real `gable serve`. The server runs in real time, so every step waits for a condition.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { PATIENTLY, useScreens } from '../support/browser.js';
import { folderWith, gable, inRepository } from '../support/command.js';
import { gableServe } from '../support/online-server.js';
import { fakePads, plugPad } from '../support/pads.js';
import { serve } from '../support/static-server.js';

const open = useScreens();
const GAME = inRepository('apps/game');
const WIDE = { viewport: { width: 960, height: 600 }, deviceScaleFactor: process.env.GABLE_PICTURES ? 1 : 0.25 };
const PHONE = { ...WIDE, viewport: { width: 360, height: 640 }, hasTouch: true };
const KEY = 'open sesame';
/** A name that would be markup if it were not kept as text. */
const BO = '<i>Bo</i>';

let site;
beforeAll(() => {
  site = mkdtempSync(join(tmpdir(), 'gable-test-'));
  expect(gable(GAME, ['build', '--build', 'together', '--out', site])).toMatchObject({ status: 0 });
});
afterAll(() => rmSync(site, { recursive: true, force: true }));

const startServer = (data, ...flags) =>
  gableServe(GAME, ['--build', 'together', '--site', site, '--data', data, '--host-key', KEY, ...flags]);

/** Runs in the page. Whether an element lies within the window, and needs no scrolling sideways. */
function fits(element) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const isWithin = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
  return isWithin && element.scrollWidth <= element.clientWidth;
}

/** Runs in the page. A line shows over the game for only a few seconds, so each is noted as it comes. */
function noteLines() {
  window.lines = new Set();
  const note = () =>
    document.querySelectorAll('.online-recent p').forEach((line) => window.lines.add(line.textContent));
  new MutationObserver(note).observe(document.body, { childList: true, subtree: true });
}

async function visit(url, options) {
  const screen = await open({ url, wait: false, ...options });
  const { page } = screen;
  await page.evaluate(noteLines);
  const button = (name) => page.getByRole('button', { name, exact: true });
  const prefix = `online-${page.viewportSize().width}`;
  /** The world is left out of these pictures, since drawing it would hold up a page that must keep time with the server. */
  async function snap(name) {
    const folder = process.env.GABLE_PICTURES;
    if (folder) await page.screenshot({ path: `${folder}/${prefix}-${name.replace(/\W+/g, '-')}.png` });
  }
  /** Waits for a dialog, and sees that it fits. */
  async function sees(name) {
    const dialog = page.getByRole('dialog', { name, exact: true });
    await dialog.waitFor();
    await page.evaluate(() => window.gable.context.ready);
    expect([name, await dialog.evaluate(fits)]).toEqual([name, true]);
    await snap(name);
  }
  return {
    ...screen,
    button,
    sees,
    snap,
    press: (name) => button(name).click(),
    async answer(dialog, text) {
      await sees(dialog);
      await page.keyboard.type(text);
      await page.keyboard.press('Enter');
    },
    reads: (line) => page.waitForFunction((text) => window.lines.has(text), line),
    plays: () => page.getByRole('button', { name: /^Players: / }).waitFor(),
    player: async (name) => (await screen.run('players')).find((one) => one.name === name),
    label: (name) => page.locator('.label', { hasText: name }),
  };
}

/** Holds a key until the other page has seen the walker go two cells, and then waits until both agree where they are. */
async function walkSeenBy(walker, name, key, watcher) {
  const feetOn = async (screen) => (await screen.player(name)).feet;
  const gap = (a, b) => Math.hypot(...a.map((part, axis) => part - b[axis]));
  const start = await feetOn(watcher);
  await walker.page.keyboard.down(key);
  await expect.poll(async () => gap(start, await feetOn(watcher)), PATIENTLY).toBeGreaterThan(2);
  await walker.page.keyboard.up(key);
  await expect.poll(async () => gap(await feetOn(walker), await feetOn(watcher)), PATIENTLY).toBe(0);
}

test('two pages join by a link, see each other walk, build and chat, and are back after a reload and a restart', async () => {
  const data = folderWith();
  const server = await startServer(data);
  const ada = await visit(`${server.url}?secret=mine#too`, {
    ...WIDE,
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  await ada.button('Play together').waitFor();
  await ada.sees('Fallen Stars');
  await ada.press('Play together');
  await ada.answer('What is your name?', 'Ada');
  await ada.sees('Play together');
  await ada.page.keyboard.press('Enter');
  await ada.answer('Create a world', 'Our village');
  await ada.sees('Players');
  await ada.press('Copy the link');
  await ada.button('Copied').waitFor();
  const link = await ada.page.evaluate(() => navigator.clipboard.readText());
  expect(link.replace(server.url, '')).toMatch(/^\?world=[\w-]+$/);
  await ada.page.keyboard.press('Escape');
  await expect.poll(async () => (await ada.player('Ada')).feet, PATIENTLY).not.toBe(null);
  const [x, y, z] = (await ada.player('Ada')).feet;
  const besideSpawn = `teleport ${x + 2.6} ${y} ${z}`;
  await ada.run(besideSpawn);

  // A page on plain HTTP has no clipboard API.
  const withoutClipboard = (page) => page.addInitScript(() => delete Navigator.prototype.clipboard);
  const bo = await visit(link, { ...PHONE, before: withoutClipboard });
  await bo.answer('You are invited', BO);
  await bo.plays();
  await ada.reads(`${BO} has joined`);
  await ada.label(BO).waitFor();
  await bo.label('Ada').waitFor();
  expect(await ada.label('Ada').isVisible()).toBe(false);

  await bo.page.keyboard.press('KeyF');
  await expect.poll(() => ada.run('platforms'), PATIENTLY).toHaveLength(1);
  await ada.page.keyboard.press('KeyF');
  await expect.poll(() => bo.run('platforms'), PATIENTLY).toHaveLength(2);
  await bo.snap('built');
  await walkSeenBy(bo, BO, 'KeyS', ada);
  await walkSeenBy(ada, 'Ada', 'KeyD', bo);

  // These letters would walk, jump and build, and take a plank back.
  await ada.page.evaluate(() => {
    window.controls = [];
    window.gable.context.input.onControl((control, down) => {
      if (down) window.controls.push(control);
    });
  });
  await ada.page.keyboard.press('KeyT');
  await ada.answer('Chat', 'was <b>fox</b> & dog');
  await bo.reads('Ada: was <b>fox</b> & dog');
  await ada.plays();
  expect(await ada.page.evaluate(() => window.controls)).toEqual(['KeyT']);
  await bo.button('Chat').tap();
  await bo.sees('Chat');
  const longLine = `On my way! ${'w'.repeat(200)}`;
  await bo.page.keyboard.insertText(longLine);
  await bo.button('Send').tap();
  await ada.reads(`${BO}: ${longLine}`);
  await bo.plays();
  await bo.snap('playing');
  await ada.snap('playing');
  await bo.button('Chat').tap();
  await bo.sees('Chat');
  expect(await bo.page.getByRole('log').evaluate(fits)).toBe(true);

  const before = await ada.player(BO);
  await bo.page.reload();
  await bo.plays();
  await expect.poll(() => bo.player(BO), PATIENTLY).toEqual({ ...before, you: true });
  await bo.page.getByRole('button', { name: 'Players: 2' }).tap();
  await bo.sees('Players');
  expect(await bo.page.getByRole('button', { name: /^Manage/ }).count()).toBe(0);
  await ada.page.evaluate(() => navigator.clipboard.writeText(''));
  await bo.button('Copy the link').tap();
  await bo.button('Copied').waitFor();
  expect(await ada.page.evaluate(() => navigator.clipboard.readText())).toBe(link);
  await bo.button('Back').tap();

  // The menu offers no new game, and the other player walks on while it is open.
  await ada.page.keyboard.press('Escape');
  await ada.sees('Paused');
  expect(await ada.page.getByRole('button', { name: /New game|Worlds/ }).count()).toBe(0);
  await walkSeenBy(bo, BO, 'KeyW', ada);
  await ada.press('Players, link and chat');
  const manage = async (verb) => {
    await ada.press(`Manage ${BO}`);
    await ada.sees(BO);
    await ada.press(verb);
  };
  await manage('Let them edit');
  await ada.reads(`${BO} may now edit`);
  await expect.poll(async () => (await bo.run('connection')).role, PATIENTLY).toBe('editor');
  await manage('Ban');
  await bo.sees('You are banned');
  await ada.button(`Unban ${BO}`).waitFor();
  await ada.snap('banned');
  await ada.press(`Unban ${BO}`);
  await ada.button(`Unban ${BO}`).waitFor({ state: 'detached' });
  for (const checked of [true, false]) {
    await ada.page.getByRole('switch').click();
    await ada.page.getByRole('switch', { checked }).waitFor();
    await bo.press('Try again');
    if (checked) await bo.page.getByText('locked to newcomers').waitFor();
  }
  await bo.plays();
  await manage('Remove');
  await bo.sees('You were removed');
  await ada.press('Back');
  await ada.press('Resume');

  await ada.page.keyboard.press('F3');
  await ada.press('The server');
  await ada.page.getByText(/The server runs \d+ of 60 ticks/).waitFor();
  await ada.page.locator('[data-row=character]').getByText('B/s').first().waitFor();
  await ada.press("Record the server's world");
  await ada.button('Stop and save').waitFor();
  await ada.snap('profiler');
  const [download] = await Promise.all([ada.page.waitForEvent('download'), ada.press('Stop and save')]);
  expect(readFileSync(await download.path(), 'utf8')).toContain('"hunt"');
  await ada.page.keyboard.press('F3');
  // The browser itself logs the answer of the locked world.
  expect([ada.errors, bo.errors]).toEqual([[], [expect.stringContaining('403')]]);

  await bo.page.close();
  const { feet } = await ada.run(besideSpawn, 'tick 30', 'flush').then(() => ada.player('Ada'));
  await server.stop('SIGTERM');
  await ada.page.getByText('Reconnecting').waitFor();
  await ada.snap('reconnecting');
  await startServer(data, '--port', server.port);
  await ada.page.getByText('Reconnecting').waitFor({ state: 'detached' });
  await expect.poll(() => ada.player('Ada'), PATIENTLY).toMatchObject({ host: true, feet });

  await ada.page.keyboard.press('Escape');
  await ada.press('Leave the world');
  await expect.poll(async () => (await ada.run('connection')).state, PATIENTLY).toBe('alone');
  expect(ada.page.url()).toBe(`${server.url}?secret=mine#too`);
  await ada.page.keyboard.press('F9');
  await ada.button('Our village').waitFor();
  await ada.snap('worlds');
  await ada.press('Our village');
  await ada.plays();
  expect((await ada.run('plugins')).filter(({ state }) => state !== 'on')).toEqual([]);
});

test('a gamepad, a host key, chat under pointer lock, a second tab, and the reasons for being turned away', async () => {
  const server = await startServer(folderWith());
  const ada = await visit(`${server.url}?world=nowhere`, {
    ...PHONE,
    hasTouch: false,
    locksPointer: true,
    before: fakePads,
  });
  await ada.sees('You are invited');
  await ada.page.keyboard.press('Enter');
  await ada.page.getByRole('alert').getByText('Write a name first').waitFor();
  await ada.page.keyboard.type('A');
  await ada.page.keyboard.press('Enter');
  await ada.sees('There is no such world');
  await ada.press('Choose another world');
  await ada.sees('Play together');
  await ada.press('Back');
  await ada.sees('Fallen Stars');
  expect(ada.page.url()).toBe(server.url);

  const pad = await plugPad(ada);
  // For a second after a dialog that came unasked, the pad's A is taken to be meant for the game.
  await ada.page.waitForTimeout(1100);
  await ada.button('Play together').focus();
  await pad.press('A');
  await ada.sees('Play together');
  await pad.press('Up', 'Up', 'A');
  await ada.sees('What is your name?');
  await ada.button('d').focus();
  await pad.press('A', 'Left', 'Left', 'Left', 'A');
  await ada.button('Use it').focus();
  await pad.press('A');
  await ada.page.getByText('You are Ada').waitFor();

  async function leaveForWorlds() {
    await ada.page.evaluate(() => window.gable.use('online').service.leave());
    await ada.page.evaluate(() => window.gable.use('online').service.show());
    await ada.sees('Play together');
  }
  await ada.press('Host key');
  await ada.answer('Host key', 'mistyped');
  await ada.press("The server's own world");
  await ada.sees('You were not let in');
  await ada.press('Join without the key');
  await ada.plays();
  expect(await ada.run('connection')).toMatchObject({ role: 'guest' });
  await leaveForWorlds();

  await ada.press('Create a world');
  await ada.answer('Create a world', 'Mine');
  await ada.sees('Players');
  await leaveForWorlds();
  await ada.press('Take Mine off this list');
  await ada.sees('Take a world off the list');
  await ada.press('Keep it');
  await ada.press('Take Mine off this list');
  await ada.press('Take it off');
  await ada.sees('Play together');
  expect(await ada.button('Mine').count()).toBe(0);

  await ada.press('Host key');
  await ada.answer('Host key', KEY);
  await ada.press('Join by a link');
  await ada.answer('Join by a link', `Come to ${server.url}?world=main!`);
  await ada.plays();
  expect(await ada.run('connection')).toMatchObject({ role: 'host', world: { id: 'main' } });
  const linkOf = () => window.gable.use('online').service.link;
  expect([ada.page.url(), await ada.page.evaluate(linkOf)]).toEqual(Array(2).fill(`${server.url}?world=main`));

  const isLocked = (wanted) => ada.page.waitForFunction((is) => Boolean(document.pointerLockElement) === is, wanted);
  await ada.run('set camera.firstPerson true');
  await ada.page.locator('.crosshair').waitFor();
  await ada.page.mouse.click(180, 420);
  await isLocked(true);
  await ada.page.keyboard.press('KeyT');
  await isLocked(false);
  await ada.answer('Chat', 'Hello');
  await isLocked(true);
  expect(await ada.run('chat')).toMatchObject([{ name: 'Ada', text: 'Hello' }]);
  expect(await ada.page.getByRole('dialog').count()).toBe(0);

  const second = await visit(ada.page.url(), { context: ada.context });
  await second.plays();
  await ada.page.bringToFront();
  await ada.sees('You are playing elsewhere');
  await ada.press('Play as another player');
  await ada.answer('You are invited', 'Cy');
  await ada.plays();
  expect(await ada.run('players')).toMatchObject([{ name: 'Ada' }, { name: 'Cy', you: true, host: false }]);
  await second.page.close();

  const asOlderBuild = (route) => route.continue({ postData: { ...route.request().postDataJSON(), build: 'older' } });
  await ada.page.route('**/_gable/join', asOlderBuild, { times: 1 });
  await ada.page.evaluate(() => window.gable.use('online').service.invite('main'));
  await ada.sees('The game has been updated');
  await Promise.all([ada.page.waitForEvent('load'), ada.press('Reload')]);
  await ada.plays();
  expect(await ada.player('Cy')).toMatchObject({ you: true });
});

test('on a static host the game is played alone, and only a link says that there is no server', async () => {
  const host = await serve(site);
  onTestFinished(host.close);
  const ada = await visit(host.url, PHONE);
  await ada.sees('Fallen Stars');
  expect(await ada.page.evaluate(() => window.gable.use('net').service.reaches())).toBe(false);
  expect(await ada.button('Play together').count()).toBe(0);
  await ada.press('Play');
  await ada.run('set online.button true', 'teleport 14.3 8 -14.2');
  await ada.page.getByRole('status', { name: '1 of 12 stars' }).waitFor();
  expect(await ada.page.locator('.online-sign, .notice').count()).toBe(0);
  expect(ada.errors).toEqual([]);

  await ada.page.evaluate(() => window.gable.use('online').service.invite('main'));
  await ada.answer('You are invited', 'Ada');
  await ada.sees('The server does not answer');
  await ada.press('Play alone');
  expect(await ada.run('stars')).toMatchObject({ found: ['cottage'] });
});
