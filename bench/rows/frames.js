import assert from 'node:assert/strict';
import { median, report } from '../support/measure.js';
import { allocated, launch, traced } from '../support/pages.js';
import { writeScene } from '../support/scene.js';

const { world, edits, brick } = writeScene();
const { browser, software, open } = await launch();
const [FRAMES, ROUNDS] = software ? [30, 3] : [240, 5];
const pages = [];
for (const site of ['play', 'noa']) {
  const { page, start } = await open(site, world);
  await start();
  await page.evaluate(() => window.side.play?.());
  await page.evaluate(() => window.hold(true));
  pages.push(page);
}

/** Lets a page run for a block of frames, with one edit in each if there are cells. */
const play = (page, cells = [], count = FRAMES) =>
  page.evaluate(
    async ([frames, list, block]) => {
      const after = (left, each) =>
        new Promise((resolve) => {
          const step = () => (left-- > 0 ? [requestAnimationFrame(step), each?.(left)] : resolve());
          requestAnimationFrame(step);
        });
      window.hold(false);
      await after(10);
      performance.mark('from');
      await after(frames, list.length > 0 ? (left) => window.side.edit(list[left], block) : undefined);
      performance.mark('to');
      const read = await window.side.read(list);
      window.hold(true);
      return read.every((found) => found === block);
    },
    [count, cells, brick],
  );

async function compare(cellsOf) {
  const blocks = pages.map(() => []);
  // The first round is long enough for both to be compiled.
  for (let round = 0; round <= ROUNDS; round++) {
    for (const [side, page] of pages.entries()) {
      const block = await traced(browser, page, () => play(page, cellsOf(round), round === 0 ? FRAMES * 3 : FRAMES));
      assert.ok(block.result, 'every edit was made');
      if (round > 0) blocks[side].push(block);
    }
  }
  return blocks;
}
const idle = await compare(() => []);
const garbage = [];
for (const page of pages) garbage.push((await allocated(page, () => play(page))) / (FRAMES + 10) / 1000);
const editing = await compare((round) => edits.slice(round && (round + 2) * FRAMES, (round + 3) * FRAMES));

/** From an edit made between two frames, as a click's is, to the end of the frame that draws its new mesh. */
const latencies = await pages[0].evaluate(
  async ([cells, block]) => {
    const { context, use, drawn } = window.gable;
    let meshed;
    use('terrain').ports.meshes.on(() => (meshed = true));
    window.hold(false);
    const counts = [];
    for (const cell of cells) {
      await drawn()
        .then(drawn)
        .then(() => new Promise((resolve) => setTimeout(resolve, Math.random() * 16)));
      meshed = false;
      void context.voxels.edit({ cell, block });
      let frames = 0;
      for (let shown = false; !shown; frames++) shown = await drawn().then(() => meshed);
      counts.push(frames);
    }
    return counts;
  },
  [edits.slice(-FRAMES / 2), brick],
);
await browser.close();

const row = (name, unit, [ours, peer]) => ({ name, ours, peer, unit });
const perFrame = (blocks) => median(blocks.map(({ script }) => script / FRAMES));
report([
  row('frame-idle', 'ms a frame', idle.map(perFrame)),
  row('frame-edit', 'ms a frame', editing.map(perFrame)),
  row('frame-garbage', 'kB a frame', garbage),
  row('edit-task', 'ms, the longest, against 8', [Math.max(...editing[0].map(({ longestTask }) => longestTask)), 8]),
  row('edit-frames', 'frames until it shows, the most, against 2', [Math.max(...latencies), 2]),
]);
