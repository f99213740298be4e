import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { median, report } from '../support/measure.js';
import { launch } from '../support/pages.js';
import { writeScene } from '../support/scene.js';

const { world } = writeScene();
const { browser, software, open } = await launch();
const sides = { play: { times: [] }, noa: { times: [] } };
for (let round = 0; round < (software ? 4 : 8); round++) {
  for (const [site, side] of Object.entries(sides)) {
    const { page, start, fetched } = await open(site, world);
    const took = await start();
    Object.assign(side, { fetched: [...new Set(fetched)], quads: await page.evaluate(() => window.side.quads()) });
    // The first round only warms up the browser's own processes.
    if (round > 0) side.times.push(took);
    await page.context().close();
  }
}
await browser.close();
// noa leaves out the faces on the world's outer sides, and merges a little differently.
assert.ok(
  sides.play.quads > sides.noa.quads * 0.9,
  `both meshed the whole world: ${sides.play.quads} quads and ${sides.noa.quads}`,
);

const gzipped = ({ fetched }, pattern) =>
  fetched
    .filter((file) => pattern.test(file))
    .reduce((sum, file) => sum + gzipSync(readFileSync(file)).length / 1000, 0);
const row = (name, unit, measure) => ({ name, ours: measure(sides.play), peer: measure(sides.noa), unit });
report([
  row('load', 'ms', ({ times }) => median(times)),
  row('script-bytes', 'kB', (side) => gzipped(side, /\.js$/)),
  row('download', 'kB, wasm included', (side) => gzipped(side, /\.(js|wasm|html)$/)),
]);
