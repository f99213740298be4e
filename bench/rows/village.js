// Standing in Fallen Stars' village, with shadows and antialiasing. These rows have budgets in place of a peer.
import { median, report } from '../support/measure.js';
import { launch } from '../support/pages.js';
import { PASSES, measure } from '../support/running.js';

const PLACES = [
  { name: 'square-gpu', feet: null, budget: 6 },
  { name: 'cave-gpu', feet: [-22.5, 8, -58.5], budget: 7 },
];

const { browser, software, open } = await launch();
if (software) {
  console.log('The rows square-gpu and cave-gpu need a GPU, and are left out.');
  await browser.close();
  report([]);
}
const { page, start } = await open('village', { map: 'village.gable' });
await start();

const rows = [];
for (const { name, feet, budget } of PLACES) {
  await page.evaluate(async (place) => {
    const { context, run, drawn } = window.gable;
    const [x, y, z] = place ?? context.map.markers.find(({ kind }) => kind === 'spawn').position;
    await run(`teleport ${x} ${y} ${z}`);
    while (context.input.context !== 'play') await drawn();
    // The camera comes to rest, and the cutaway opens.
    await window.meter.frames(180);
  }, feet);
  const { gpu } = await measure(page, 240);
  const passes = PASSES.map((pass, at) => `${pass} ${median(gpu[at]).toFixed(2)}`);
  console.log(`${name}, p50 in ms: ${passes.join('; ')}`);
  rows.push({ name, ours: median(gpu[0]), peer: budget, unit: 'ms at p50, against the budget' });
}
await browser.close();
report(rows);
