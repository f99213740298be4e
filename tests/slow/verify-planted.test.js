import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { inRepository, writeFiles } from '../support/command.js';
import {
  FAULTY,
  FAULTY_LATE,
  FAULTY_ON_PAGE,
  SOUND,
  UNLUCKY,
  UNREACHED,
  everyPlantedFile,
  markedPlace,
} from '../support/planted.js';
import { checksThat, resultOf, verify, verifyMany } from '../support/verify.js';

const PROJECT = inRepository('tests/.scratch/planted');
const IN_NODE = Object.keys({ ...FAULTY, ...SOUND, ...UNLUCKY, ...UNREACHED });
const ON_PAGE = [...Object.keys(FAULTY_ON_PAGE), 'careful', 'sloppy', 'guest'];
const ALONE = ['--no-online', '--no-browser'];
const CONFIG = `import hog from './src/hog/contract.js';
import rival from './src/rival/contract.js';
export default { plugins: [hog, rival], watchdog: 500, budgets: { plugins: { hog: 1 } } };`;

beforeAll(() => {
  const files = everyPlantedFile();
  writeFiles(PROJECT, { 'package.json': '{"type": "module"}', 'gable.config.js': CONFIG, ...files });
});
afterAll(() => rmSync(PROJECT, { recursive: true, force: true }));

describe('without a browser', () => {
  let reports;
  beforeAll(async () => {
    const brief = await verifyMany(PROJECT, IN_NODE, '--ticks', '100', ...ALONE);
    const long = await verifyMany(PROJECT, Object.keys(FAULTY_LATE), ...ALONE);
    reports = { ...brief, ...long };
  });

  describe.each(Object.entries({ ...FAULTY, ...FAULTY_LATE }))('%s', (id, { check, cause, also = [], isPlaceOpen }) => {
    test(`fails "${check}" for the cause "${cause}", at its line`, () => {
      const found = resultOf(reports[id], check).findings.map((finding) => [finding.cause, finding.place]);
      const isCaught = isPlaceOpen && found[0]?.[1] !== undefined;
      const place = isCaught ? expect.stringContaining(`src/${id}/worker.js:`) : markedPlace(id);
      expect(found).toEqual([[cause, place]]);
    });

    test('fails no check that its fault has nothing to do with', () => {
      const failed = checksThat(reports[id], 'failed').map((result) => result.check);
      expect(failed.sort()).toEqual([check, ...also].sort());
    });
  });

  test.each(Object.keys(SOUND))('%s passes', (id) => {
    expect(checksThat(reports[id], 'failed', 'blocked')).toEqual([]);
  });

  test('chance that the play never reached is named, and keeps the plugin from passing', () => {
    expect(reports.shop.verdict).toBe('incomplete');
    expect(resultOf(reports.shop, 'replays').note).toContain(`Math.random at ${markedPlace('shop')}`);
  });

  test('a missing asset is named with the one that was meant', () => {
    expect(resultOf(reports.misspelt, 'plays').findings[0].text).toMatch(/"blel.glb".*"bell.glb"/);
  });

  test("another plugin's endless job is named as the obstacle", async () => {
    const { reports: beside } = await verify(PROJECT, 'careful', '--with', 'chore', ...ALONE);
    expect(beside.careful.verdict).toBe('incomplete');
    expect(resultOf(beside.careful, 'starts').note).toContain('Another plugin, "chore"');
  });

  test('a clash is found with a plugin that --with adds, and not with one that --without leaves out', async () => {
    const run = (...words) => verify(PROJECT, ...words, '--ticks', '60', ...ALONE);
    const [added, left] = await Promise.all([
      run('rival', '--with', 'squatter'),
      run('squatter', '--without', 'rival'),
    ]);
    expect(resultOf(added.reports.rival, 'plays').findings).toMatchObject([{ cause: 'control clash' }]);
    expect(left.status).toBe(0);
  });

  test('a variable is named with its values', () => {
    expect(resultOf(reports.closure, 'saves').findings[0].text).toMatch(/thrown was \d+ before the load, and 0 after/);
  });

  test.each([
    ['victim', 'plays', /"breaker", failed in simulate .* at src\/breaker\/worker.js:\d+: Broken/],
    ['waiter', 'plays', /"spinner", hangs at src\/spinner\/worker.js:\d+/],
    ['bystander', 'replays', /another plugin is at fault.* made of "counter"/],
  ])("%s is not blamed for another's fault", (id, check, note) => {
    expect(reports[id].verdict).toBe('incomplete');
    expect(resultOf(reports[id], check).note).toMatch(note);
  });

  test('commands are played where they can be, and the others are named', () => {
    const { commands, gaps } = reports.commands.coverage;
    expect(commands).toEqual(['big', 'export', 'never']);
    expect(gaps).toContainEqual(expect.stringMatching(/"afresh" more than once, since it opens another world/));
    expect(gaps).toContainEqual(expect.stringMatching(/"fussy".*No such key/));
  });

  test('a command writes nothing to the disk', () => {
    expect(existsSync(join(PROJECT, 'exported.txt'))).toBe(false);
  });

  test('the page is said not to have been tried', () => {
    expect(resultOf(reports.careful, 'page').outcome).toBe('skipped');
  });

  test('a fault of another plugin gives the status 2', async () => {
    expect((await verify(PROJECT, 'victim', '--no-browser')).status).toBe(2);
  });
});

describe('in a browser', () => {
  let reports;
  beforeAll(async () => {
    reports = await verifyMany(PROJECT, ON_PAGE, '--ticks', '60', '--no-online');
  });
  const foundOnPage = (id) => resultOf(reports[id], 'page').findings.map(({ cause, place }) => [cause, place]);

  test('each kind of leftover is found at its line', () => {
    const kinds = ['element', 'listener', 'observer', 'requestAnimationFrame', 'setInterval'];
    expect(foundOnPage('litter').sort()).toEqual(kinds.map((kind) => [kind, markedPlace('litter', kind)]));
  });

  test('a handler property and inserted HTML are found too', () => {
    const kinds = ['element', 'listener'];
    expect(foundOnPage('graffiti').sort()).toEqual(kinds.map((kind) => [kind, markedPlace('graffiti', kind)]));
  });

  test('what a button starts is found, also after one that reloads the page', () => {
    expect(foundOnPage('kiosk')).toEqual([['setInterval', markedPlace('kiosk')]]);
  });

  test('an error in drawing is found', () => {
    expect(foundOnPage('painter')).toEqual([['error', markedPlace('painter')]]);
  });

  test('a loop in drawing is found', () => {
    expect(foundOnPage('statue')).toEqual([['endless loop', markedPlace('statue')]]);
  });

  test.each(['nowhere.glb', 'paint.png', 'Haed', 'chear', 'dnig.wav', 'tile.png'])(
    'the warning that a worker half causes with "%s" is found',
    (name) => {
      const finding = { cause: 'warning', text: expect.stringContaining(name) };
      expect(resultOf(reports.sloppy, 'page').findings).toContainEqual(expect.objectContaining(finding));
    },
  );

  test("a plugin's own warning is no fault, nor one that comes without it or from a made-up argument", () => {
    expect(resultOf(reports.guest, 'page')).toMatchObject({ outcome: 'passed' });
  });

  test('a plugin that tidies up passes', () => {
    expect(resultOf(reports.careful, 'page').outcome).toBe('passed');
  });
});
