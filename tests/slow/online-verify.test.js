import { rmSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { inRepository, writeFiles } from '../support/command.js';
import { FAULTY_ONLINE, SOUND_ONLINE } from '../support/planted-online.js';
import { everyPlantedFile, markedPlace } from '../support/planted.js';
import { checksThat, resultOf, verify } from '../support/verify.js';

const PROJECT = inRepository('tests/.scratch/planted-online');
const IDS = Object.keys({ ...FAULTY_ONLINE, ...SOUND_ONLINE });

let reports;
beforeAll(async () => {
  writeFiles(PROJECT, { 'package.json': '{"type": "module"}', ...everyPlantedFile() });
  ({ reports } = await verify(PROJECT, ...IDS, '--ticks', '60', '--no-browser'));
});
afterAll(() => rmSync(PROJECT, { recursive: true, force: true }));

test.each(Object.entries(FAULTY_ONLINE))(
  '%s fails online alone, with its cause and its line',
  (id, { cause, says }) => {
    const finding = { cause, place: markedPlace(id), text: expect.stringMatching(says) };
    expect(checksThat(reports[id], 'failed', 'blocked')).toMatchObject([{ check: 'online', findings: [finding] }]);
  },
);

test.each(Object.keys(SOUND_ONLINE))('%s passes', (id) => {
  expect(checksThat(reports[id], 'failed', 'blocked')).toEqual([]);
  expect(resultOf(reports[id], 'online').outcome).toBe('passed');
});

test("a plugin that declares nothing is told of its fault on a guest's page", () => {
  expect(resultOf(reports.bossy, 'online').note).toMatch(/^It works for the host. It fails .* the guest's page/);
});
