import { add, cellAt, seededRandom } from '@gable/core';
import { expect, test } from 'vitest';
import { ballsInView } from '../../packages/plugins/lights/src/sight.ts';
import { Lens } from '../../packages/render/src/lens.ts';

test('a light is left out only if the camera sees nothing within its range', () => {
  const random = seededRandom(1);
  const between = (low, high) => low + random() * (high - low);
  const near = (centre, reach) => centre.map((part) => part + between(-reach, reach));
  const tally = { seen: 0, wrong: 0, leftOut: 0 };
  for (let round = 0; round < 400; round++) {
    const view = {
      position: near([0, 0, 0], 50),
      yaw: between(-3, 3),
      pitch: between(-1.5, 1.5),
      fov: between(0.5, 1.8),
      aspect: between(0.4, 2.4),
      orthographicHeight: round % 3 === 0 ? between(5, 40) : 0,
      focusDistance: 17,
    };
    const lens = new Lens();
    lens.look(view, cellAt(view.position), 300);
    const centre = near(view.position, 25);
    const shows = ballsInView(view)(add(centre, view.position, -1), 8);
    if (!shows) tally.leftOut++;
    for (let sample = 0; sample < 200; sample++) {
      const point = near(centre, 8);
      if (Math.hypot(...add(point, centre, -1)) > 8 || !lens.sees(...point, ...point)) continue;
      tally.seen++;
      if (!shows) tally.wrong++;
    }
  }
  expect(tally.wrong).toBe(0);
  expect(tally.seen).toBeGreaterThan(2000);
  expect(tally.leftOut).toBeGreaterThan(150);
});
