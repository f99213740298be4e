import { expect, test } from 'vitest';
import { PATIENTLY, useScreens } from '../support/browser.js';
import { air, stone } from '../support/scenes.js';

const open = useScreens();
const isRed = ([red, green, blue]) => red > green * 1.3 && red > blue * 1.3;

test("from inside a liquid, the ground and the sky have the liquid's colour, until it is drained", async () => {
  const game = await open({ viewport: { width: 96, height: 64 } });
  await game.page.evaluate(() =>
    window.gable.context.voxels.define({ name: 'wine', colour: '#c02030', opacity: 0.02, liquid: true }),
  );
  await game.run(stone(-20, 0, -20, 20, 0, 20), 'teleport 0.5 1 0.5', 'set camera.firstPerson true', 'camera 0 0 5');
  const redShare = async () => (await game.picture()).count(isRed) / (96 * 64);

  await game.run('fill -9 1 -9 9 6 9 wine');
  await expect.poll(redShare, PATIENTLY).toBeGreaterThan(0.95);

  // The eyes are a hair above the surface, which the near plane cuts away.
  await game.run('teleport 0.5 5.4 0.5', 'tick 1', 'camera 0 -30 5');
  await game.drawn();
  expect(await redShare()).toBeGreaterThan(0.95);

  await game.run('teleport 0.5 1 0.5', 'tick 1', 'camera 0 0 5', air(-9, 2, -9, 9, 6, 9));
  await expect.poll(redShare, PATIENTLY).toBeLessThan(0.05);
  expect(game.errors).toEqual([]);
});
