import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import config from '../../apps/game/gable.config.ts';
import { useSite } from '../support/browser.js';
import { inRepository } from '../support/command.js';
import { memoryFiles, play } from '../support/headless.js';
import { TILTS, YAWS, addPhotographer, spotsOfWalkthrough } from '../support/views.js';

const open = useSite('apps/game/dist');

/** Caps are made red, the silhouette green and the character blue. All else is black, so they show even through water. */
const SETUP = [
  'plugin stars off',
  'plugin lights off',
  'plugin minimap off',
  'plugin cursor off',
  'set builder.ghost false',
  'set render.shadows false',
  'set render.viewDistance 48',
  'set render.skyColour #000000',
  'set render.horizonColour #000000',
  'set render.sunColour #000000',
  'set camera.lag 0',
  'set occlusion.fadeTime 0',
  'set occlusion.capColour #ff0000',
  'set occlusion.silhouetteColour #00ff00',
];
/** At this size the character takes about 35 pixels from the side, and 20 from above. */
const VIEWPORT = { width: 160, height: 90 };
const FEWEST_PIXELS = 10;

async function walkedSpots() {
  const files = memoryFiles(new Map([['village.gable', readFileSync(inRepository('apps/game/public/village.gable'))]]));
  const game = await play({ ...config, build: 'play', files });
  await game.run('load village.gable', 'enter', 'tick 5');
  const spots = await spotsOfWalkthrough(game.run);
  return spots;
}

/** Runs in the page. Paints the character blue, and all other surfaces black. */
function paintCharacter() {
  const glsl = 'vec3 colour(vec3 lit, Surface s) { return s.kind == EXEMPT ? vec3(0.0, 0.0, 0.7) : vec3(0.0); }';
  window.gable.use('render').service.colour({ glsl });
}

/** Runs in the page. Looks at one spot in each of the given ways. */
async function survey({ feet, angles }) {
  const { context } = window.gable;
  const blockAt = async (x, y, z) => context.voxels.palette[await context.voxels.get([x, y, z].map(Math.floor))];
  await window.photograph([`teleport ${feet.join(' ')}`, 'tick 20']);
  const overhead = await Promise.all([2, 3, 4, 5, 6, 7, 8, 9].map((up) => blockAt(feet[0], feet[1] + up, feet[2])));
  const outdoors = !overhead.some(({ roof }) => roof);
  const views = [];
  for (const [yaw, tilt] of angles) {
    const photo = await window.photograph([`camera ${yaw} ${tilt} 17`]);
    const { data } = photo.getContext('2d').getImageData(0, 0, photo.width, photo.height);
    const counts = { character: 0, silhouette: 0, cap: 0 };
    for (let at = 0; at < data.length; at += 4) {
      const [red, green, blue] = data.subarray(at, at + 3);
      if (red > 40) counts.cap++;
      if (green > 90) counts.silhouette++;
      else if (blue > 40) counts.character++;
    }
    const block = await blockAt(...context.view.position);
    views.push({
      where: `teleport ${feet.map((part) => part.toFixed(2)).join(' ')}; camera ${yaw} ${tilt} 17`,
      outdoors,
      buried: block.solid,
      ...counts,
      capShare: counts.cap / (data.length / 4),
    });
  }
  return views;
}

test('along the walkthrough, from every side, the character shows, and outdoors the camera is in the open', async () => {
  const spots = await walkedSpots();
  expect(spots.length).toBeGreaterThanOrEqual(30);
  const { page, run, errors } = await open({ viewport: VIEWPORT, before: (tab) => tab.addInitScript(addPhotographer) });
  await run(SETUP);
  await page.evaluate(paintCharacter);

  const angles = TILTS.flatMap((tilt) => YAWS.map((yaw) => [yaw, tilt]));
  const views = [];
  for (const feet of spots) views.push(...(await page.evaluate(survey, { feet, angles })));

  const outdoors = views.filter((view) => view.outdoors);
  expect(views.filter(({ character, silhouette }) => character + silhouette < FEWEST_PIXELS)).toEqual([]);
  expect(outdoors.filter(({ capShare }) => capShare >= 0.05)).toEqual([]);
  expect(outdoors.filter(({ buried }) => buried)).toEqual([]);
  const mostlyCovered = views.filter(({ character, silhouette }) => silhouette > character);
  expect(mostlyCovered.length).toBeLessThan(views.length * 0.1);
  // Without these, the test would also pass if nothing were outdoors, or if it could not see caps.
  expect(outdoors.length).toBeGreaterThan(views.length / 3);
  expect(views.some(({ capShare }) => capShare > 0.05)).toBe(true);
  expect(errors).toEqual([]);
});
