import assert from 'node:assert/strict';
import { join } from 'node:path';
import { median, report } from '../support/measure.js';
import { DIST, launch } from '../support/pages.js';
import { writeScene } from '../support/scene.js';
import { slowHost } from '../support/slow-host.js';

const { world } = writeScene();
const { browser, software, viewport } = await launch();
// The benchmark's world is written after the build, so the host compresses it, for both sides alike.
const ours = await slowHost(join(DIST, 'play'), [world.map]);
const peer = await slowHost(join(DIST, 'noa'), [world.cells]);

/** Runs in the page, and starts the game as soon as its script has run. Times are from the navigation. */
function startAtOnce(given) {
  window.started = new Promise((resolve) => addEventListener('DOMContentLoaded', resolve)).then(async () => {
    await window.side.prepare(given);
    await window.side.start();
    const ready = performance.now();
    const shown = performance.getEntriesByName('gable:shown')[0]?.startTime;
    return { ready, shown, origin: performance.timeOrigin, quads: window.side.quads() };
  });
}

/** A first visit, with nothing cached. */
async function visit(host, given) {
  const page = await browser.newPage({ viewport });
  host.sent.length = 0;
  await page.addInitScript(startAtOnce, given);
  await page.goto(host.url);
  const result = await page.evaluate(() => window.started);
  await page.context().close();
  return { ...result, sent: [...host.sent] };
}

const visits = { ours: [], peer: [] };
for (let round = 0; round < (software ? 4 : 8); round++) {
  const gable = await visit(ours, world);
  const noa = await visit(peer, world);
  assert.ok(gable.quads > noa.quads * 0.9, `both meshed the whole world: ${gable.quads} quads and ${noa.quads}`);
  // The first round only warms up the browser's own processes and the hosts.
  if (round === 0) continue;
  visits.ours.push(gable);
  visits.peer.push(noa);
}
const village = await visit(ours, { map: 'village.gable' });
await browser.close();

const kB = (responses) => responses.reduce((sum, { bytes }) => sum + bytes, 0) / 1000;
// A file counts whole if it was asked for before the world showed, even if it had not arrived by then.
const beforePicture = village.sent.filter(({ askedAt }) => askedAt < Math.floor(village.origin + village.shown));
const noaDownload = visits.peer[0].sent.filter(({ file }) => file !== world.cells);
const timeOf = (side, moment) => median(visits[side].map((one) => one[moment]));
const meshed = timeOf('peer', 'ready');

report([
  { name: 'first-picture-bytes', ours: kB(beforePicture), peer: kB(noaDownload), unit: 'kB' },
  { name: 'first-picture', ours: timeOf('ours', 'shown'), peer: meshed, unit: 'ms' },
  { name: 'playable', ours: timeOf('ours', 'ready'), peer: meshed, unit: 'ms' },
]);
