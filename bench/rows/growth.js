// What a frame costs in a crowded world and in a large one. The "peer" is the same frame in the plain world.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeMap } from '@gable/core';
import { drawNoTriangles, playFrames } from '../support/frames.js';
import { median, report } from '../support/measure.js';
import { DIST, launch, longestTask } from '../support/pages.js';
import { editsOn, sceneOf } from '../support/scene.js';

const SLEEPERS = 10_000;
/** The budget, in milliseconds. */
const LONGEST_TASK = 8;
const { browser, software, open } = await launch();
const FRAMES = 120;
const ROUNDS = 7;
/** The first rounds are not counted, so that the code is compiled and all has come to rest. */
const WARM_UP = 3;

/** A page whose bodies are asleep, and whose world has been saved once. Its frames are held until it is measured. */
async function openWorld(name, across, sleeping) {
  const { map, view, topAt, brick } = sceneOf(across, sleeping);
  writeFileSync(join(DIST, `play/${name}.gable`), writeMap(map));
  const { page, start } = await open('play', { map: `${name}.gable`, view });
  if (software) await page.evaluate(drawNoTriangles);
  await start();
  const bodies = await page.evaluate(async () => {
    const { context, run, use } = window.gable;
    await window.side.play();
    for (const line of ['pause', 'tick 300', 'autosave', 'resume']) await run(line);
    window.saves = 0;
    use('autosave').service.onChange(() => window.saves++);
    window.meter.hold(true);
    return context.map.snapshot().sections.physics?.entities?.length ?? 0;
  });
  assert.ok(bodies >= sleeping);
  return { page, edits: editsOn(topAt), brick };
}

/** Plays the worlds in turn, and returns each one's median script time a frame. */
async function compare(worlds, editing) {
  const blocks = worlds.map(() => []);
  for (let round = 0; round < WARM_UP + ROUNDS; round++) {
    for (const [side, { page, edits, brick }] of worlds.entries()) {
      const cells = editing ? edits.slice(round * FRAMES, (round + 1) * FRAMES) : [];
      blocks[side].push(await playFrames(page, FRAMES, cells, brick));
    }
  }
  return blocks.map((times) => median(times.slice(WARM_UP)));
}

/** Each row has a plain world of its own, so that both sides have run the same number of frames. */
async function row(name, across, sleeping, editing) {
  const worlds = [await openWorld(name, across, sleeping), await openWorld('plain', 1, 0)];
  const [ours, peer] = await compare(worlds, editing);
  for (const { page } of worlds) {
    if (editing) assert.ok((await page.evaluate(() => window.saves)) > 0, 'The edits were never saved.');
    await page.close();
  }
  return { name, ours, peer, unit: 'ms a frame, against the plain world' };
}

/** The longest task among sleeping bodies, while there is an edit in each frame and the world is saved. */
async function taskRow() {
  const { page, edits, brick } = await openWorld('task-sleepers', 1, SLEEPERS);
  const frames = WARM_UP * FRAMES;
  await playFrames(page, frames, edits.slice(0, frames), brick);
  const savesBefore = await page.evaluate(() => window.saves);
  const ours = await longestTask(browser, page, () =>
    playFrames(page, frames * 2, edits.slice(frames, frames * 3), brick),
  );
  assert.ok((await page.evaluate(() => window.saves)) > savesBefore, 'The edits were never saved.');
  await page.close();
  return { name: 'task-sleepers', ours, peer: LONGEST_TASK, unit: `ms, the longest, against ${LONGEST_TASK}` };
}

const rows = [await row('frame-sleepers', 1, SLEEPERS, false), await row('edit-large', 10, 0, true), await taskRow()];
await browser.close();
report(rows);
