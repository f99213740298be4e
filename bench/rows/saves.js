import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeMap } from '@gable/core';
import { median, report } from '../support/measure.js';
import { DIST, launch } from '../support/pages.js';
import { sceneOf } from '../support/scene.js';

const ROUNDS = 100;
const WARM_UP = 30;
const { browser, open } = await launch();

/** A page whose world has been saved once, and whose bodies are asleep. Its frames are held, so it does nothing else. */
async function keptWorld(name, across, sleeping) {
  const { map, view, topAt, brick } = sceneOf(across, sleeping);
  writeFileSync(join(DIST, `play/${name}.gable`), writeMap(map));
  const { page, start } = await open('play', { map: `${name}.gable`, view });
  await start();
  await page.evaluate(async () => {
    await window.side.play();
    for (const line of ['pause', 'set autosave.delay 3600', 'tick 300', 'autosave']) await window.gable.run(line);
    window.meter.hold(true);
  });
  return { page, topAt, brick, times: [] };
}

/** Runs in a page. It makes an edit, and times the save that hiding the page starts: its script, and until it is stored. */
async function editAndSave([cell, block]) {
  const { context, use } = window.gable;
  const edited = context.voxels.edit({ cell, block });
  await context.clock.tick(1);
  const { changed } = await edited;
  const stored = Promise.withResolvers();
  const stopListening = use('autosave').service.onChange(stored.resolve);
  const began = performance.now();
  document.dispatchEvent(new Event('visibilitychange'));
  const script = performance.now() - began;
  await stored.promise;
  const whole = performance.now() - began;
  stopListening();
  return { changed, script, whole };
}

// Here the "peer" is the same edit in the plain world.
const plain = await keptWorld('plain', 1, 0);
const large = await keptWorld('large', 10, 0);
const crowded = await keptWorld('crowded', 1, 10_000);
for (let round = 0; round < WARM_UP + ROUNDS; round++) {
  for (const { page, topAt, brick, times } of [plain, large, crowded]) {
    // The boxes lie elsewhere, so the edit wakes none of them.
    const x = 20 + round;
    const result = await page.evaluate(editAndSave, [[x, topAt(x, 240), 240], brick]);
    assert.equal(result.changed, 1);
    if (round >= WARM_UP) times.push(result);
  }
}
await browser.close();

function row(name, world, field, unit) {
  const [ours, peer] = [world, plain].map(({ times }) => median(times.map((time) => time[field])));
  return { name, ours, peer, unit: `${unit}, against the plain world` };
}
report([
  row('save-x10', large, 'whole', 'ms until stored'),
  row('save-sleeping', crowded, 'whole', 'ms until stored'),
  row('save-x10-script', large, 'script', 'ms of script'),
  row('save-sleeping-script', crowded, 'script', 'ms of script'),
]);
