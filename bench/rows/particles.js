// What 10,000 particles add to the main thread's frame. The "peer" is what 10,000 moving entities add.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Appearance, Pose, writeMap } from '@gable/core';
import { drawNoTriangles } from '../support/frames.js';
import { median, report } from '../support/measure.js';
import { DIST, launch } from '../support/pages.js';
import { sceneOf } from '../support/scene.js';

const COUNT = 10_000;
const FRAMES = 120;
const ROUNDS = 7;
/** The first rounds are not counted, so that the code is compiled and the fountain is full. */
const WARM_UP = 3;

const { browser, software, open } = await launch();
const { map, view } = sceneOf(1, 0);
writeFileSync(join(DIST, 'particles/plain.gable'), writeMap(map));
const given = { count: COUNT, at: view.feet, Pose, Appearance };

/** A fountain of chips that land on the ground. Births are what particles cost, and all are replaced every two seconds. */
function addParticles({ count, at }) {
  const { context, use } = window.gable;
  const fountain = { preset: 'chips', at, offset: [0, 3, 0], area: [20, 2, 20], life: 2, vary: 0, rate: count / 2 };
  use('particles').service.attach(context.entities.create(), fountain);
}

/** The cheapest entities that move: they exist only on the page, meet nothing, and are never replaced. */
function addEntities({ count, at, ...components }) {
  const { context } = window.gable;
  const poses = context.store(components.Pose);
  const indexes = Array.from({ length: count }, (_, made) => {
    const entity = context.entities.create();
    poses.add(entity, { x: at[0] - 10 + (made % 100) / 5, z: at[2] - 10 + Math.floor(made / 100) / 5 });
    context.store(components.Appearance).add(entity, { width: 0.2, height: 0.2, depth: 0.2 });
    return context.entities.indexOf(entity);
  });
  context.system('update', ({ time }) => {
    for (const index of indexes) poses.write(index).y[index] = at[1] + 4 - ((time + index / count) % 2) * 2;
  });
}

/** Runs in the page. Each frame counts as a sixtieth of a second, so that it has as many births on any machine. */
function keepSixtyFrames() {
  const request = window.requestAnimationFrame;
  let realTime;
  let time = performance.now();
  window.requestAnimationFrame = (callback) =>
    request((now) => {
      if (now !== realTime) time += 1000 / 60;
      realTime = now;
      callback(time);
    });
}

async function openWorld(add) {
  const { page, start } = await open('particles', { map: 'plain.gable', view });
  if (software) await page.evaluate(drawNoTriangles);
  await start();
  await page.evaluate(() => window.side.play());
  await page.evaluate(keepSixtyFrames);
  if (add) await page.evaluate(add, given);
  await page.evaluate(() => window.meter.hold(true));
  return page;
}

/** Plays a block of frames. It gives the main thread's processor time in each, which a busy machine hardly changes. */
async function cpuPerFrame(page) {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  async function seconds() {
    const { metrics } = await session.send('Performance.getMetrics');
    return metrics.find(({ name }) => name === 'TaskDuration').value;
  }
  const before = await seconds();
  await page.evaluate(async (frames) => {
    window.meter.hold(false);
    await window.meter.frames(frames);
    window.meter.hold(true);
  }, FRAMES);
  const after = await seconds();
  await session.detach();
  return ((after - before) * 1000) / FRAMES;
}

const pages = [await openWorld(), await openWorld(addParticles), await openWorld(addEntities)];
const blocks = pages.map(() => []);
for (let round = 0; round < WARM_UP + ROUNDS; round++) {
  for (const [side, page] of pages.entries()) blocks[side].push(await cpuPerFrame(page));
}
const alive = await pages[1].evaluate(() => window.gable.use('particles').service.count());
assert.ok(Math.abs(alive - COUNT) < COUNT / 100, `There are ${alive} particles.`);
await browser.close();

const [plain, particles, entities] = blocks.map((times) => median(times.slice(WARM_UP)));
const unit = `ms of CPU added to a frame of ${plain.toPrecision(2)}, against as many moving entities`;
report([{ name: 'particles', ours: particles - plain, peer: entities - plain, unit }]);
