import { Trait, emptyMap } from '@gable/core';
import { expect, test } from 'vitest';
import { closeTo, play } from '../support/headless.js';

const DEGREE = Math.PI / 180;

async function hall(...lines) {
  const game = await play();
  await game.run(
    'fill -12 -1 -12 12 6 12 stone',
    'fill -5 0 -5 5 3 5 air',
    'teleport 0.5 0 0.5',
    ...lines,
    'tick 2',
    'tick 30',
    'tick 30',
  );
  return game;
}

test('a camera that avoids walls is never in one or behind one, from any side', async () => {
  const game = await hall('set camera.avoidWalls true', 'set occlusion.mode none');
  const { view } = game.context;
  for (let turn = 0; turn < 40; turn++) {
    await game.run(`camera ${turn * 47} ${((turn * 23) % 130) - 75} 20`, 'tick 1');
    const clear = await game.inWorker(
      ({ grid }, { at, trait }) =>
        [0, 1, 2, 3, 4, 5, 6, 7].every(
          (side) => !grid.is(...at.map((part, axis) => Math.floor(part + ((side >> axis) & 1 ? 0.25 : -0.25))), trait),
        ),
      { at: view.position, trait: Trait.SOLID },
    );
    expect([
      turn,
      clear,
      Math.max(Math.abs(view.position[0]), Math.abs(view.position[2])) < 6,
      view.focusDistance > 1,
    ]).toEqual([turn, true, true, true]);
  }
});

test('it ducks under a new wall or a fixed body at once, and backs out when that has gone', async () => {
  const game = await hall('set camera.avoidWalls true', 'camera 0 0 4');
  const { view } = game.context;
  expect(view.position[2]).toBeCloseTo(4.5);
  await game.run('fill -2 0 3 2 3 3 stone', 'tick 1');
  expect(view.position[2]).toBeLessThan(2.75);
  await game.run('fill -2 0 3 2 3 3 air', 'tick 120');
  expect(view.position[2]).toBeCloseTo(4.5, 1);
  await game.run('spawn fixed 0 1 2.5 4 4 1', 'tick 1');
  expect(view.position[2]).toBeCloseTo(1.7);
  await game.run('set camera.avoidWalls false', 'tick 1');
  expect(view.position[2]).toBeCloseTo(4.5);
});

test('in first person the view is from the eyes, the cursor is on the crosshair, and the roof stays on', async () => {
  const game = await hall('press camera.firstPerson', 'camera 0 60 20');
  expect(game.context.view).toMatchObject({ firstPerson: true, position: closeTo([0.5, 1.62, 0.5]) });
  expect(await game.run('cursor')).toMatchObject({ cell: [0, 4, -1], normal: [0, -1, 0] });
  expect(await game.run('rooms')).toHaveLength(1);
  for (const [line, expected] of [
    ['press editor.toggle', false],
    ['press editor.toggle', true],
    ['plugin camera off', false],
  ]) {
    await game.run(line, 'tick 1');
    expect(game.context.view.firstPerson).toBe(expected);
  }
});

/** Lets `frames` of three ticks pass, and returns where the eye was in each. */
async function film({ run, context }, frames, before = () => []) {
  const eyes = [];
  for (let frame = 0; frame < frames; frame++) {
    await run(before(frame), 'tick 3');
    eyes.push(context.view.position);
  }
  return eyes;
}

const buriedAmong = ({ inWorker }, eyes) =>
  inWorker(({ grid }, { all, trait }) => all.filter((eye) => grid.is(...eye.map(Math.floor), trait)), {
    all: eyes,
    trait: Trait.SOLID,
  });

async function outdoors(...lines) {
  const game = await play();
  await game.run('fill -40 -9 -40 40 -1 40 stone', ...lines, 'teleport 0.5 0 0.5', 'tick 2');
  return game;
}

test('looking up, the camera stays over the ground and clear of the head, indoors too', async () => {
  const game = await outdoors();
  const { view } = game.context;
  for (const roof of ['air', 'stone']) {
    await game.run(`fill -9 4 -9 9 4 9 ${roof}`, 'tick 20');
    for (const pitch of [5, 20, 60]) {
      await game.run(`camera 0 ${pitch} 17`, 'tick 1', 'tick 1');
      expect(view.position[1]).toBeGreaterThan(0.5);
      expect(view.position[2]).toBeGreaterThan(4);
      expect(view.pitch / DEGREE).toBeCloseTo(pitch, 0);
    }
  }
  await game.run('fill -9 4 -9 9 4 9 air', 'set camera.avoidTerrain false', 'camera 0 20 17', 'tick 1');
  expect(view.position[1]).toBeLessThan(0);
});

test('in no frame is the camera in terrain, while it turns among banks and the player walks', async () => {
  const banks = ['fill 3 0 -30 30 14 30 stone', 'fill -30 0 9 2 5 30 stone', 'fill -16 0 -16 -10 25 -8 stone'];
  const game = await outdoors(...banks, 'camera 0 -15 17');
  await game.run('hold camera.left');
  const eyes = await film(game, 120, (frame) => [`walk ${Math.sin(frame / 9) * 0.5} ${Math.cos(frame / 14) * 0.5}`]);
  expect(await buriedAmong(game, eyes)).toEqual([]);
});

test('it gets out of a new hill, also from far away, and eases back when that has gone', async () => {
  const game = await outdoors();
  const { view } = game.context;
  for (const distance of [17, 120]) {
    const hill = `fill -9 0 ${distance - 12} 9 ${Math.round(distance * 0.6)} ${distance + 9}`;
    await game.run(`camera 0 -20 ${distance}`, 'tick 1', 'tick 1');
    const wanted = view.position;
    const offCourse = () => Math.hypot(...wanted.map((part, axis) => part - view.position[axis]));
    await game.run(`${hill} stone`);
    expect(await buriedAmong(game, await film(game, 10))).toEqual([]);
    await game.run(`${hill} air`, 'tick 1', 'tick 1');
    expect(offCourse()).toBeGreaterThan(3);
    await game.run('tick 240');
    expect(offCourse()).toBeLessThan(0.1);
  }
});

test('it stays behind a thin wall, and in a cave it leaves the work to the cutaway if there is one', async () => {
  const game = await outdoors('fill -9 0 3 9 5 3 stone', 'camera 0 -30 17');
  const { view } = game.context;
  await game.run('tick 120');
  expect(view).toMatchObject({ pitch: expect.closeTo(-30 * DEGREE), focusDistance: 17 });

  await game.run(
    'fill -30 0 -30 30 20 30 stone',
    'fill -6 0 -6 6 4 6 air',
    'teleport 0.5 0 0.5',
    'tick 20',
    'tick 240',
  );
  expect(view).toMatchObject({ pitch: expect.closeTo(-30 * DEGREE), focusDistance: expect.closeTo(17, 1) });

  await game.run('set occlusion.mode none', 'tick 20');
  expect(await buriedAmong(game, await film(game, 5))).toEqual([]);
});

test("an editor's camera that was level looks down on the spawn point of the next map, and a steep one stays", async () => {
  const game = await play();
  const map = { ...emptyMap(), markers: [{ kind: 'spawn', position: [0.5, 1, 0.5] }] };
  async function pitchAfterOpening(pitch) {
    await game.run('edit on', `camera 0 ${pitch} 20`, 'tick 1');
    await game.context.map.open(map);
    await game.run('tick 2');
    return game.context.view.pitch / DEGREE;
  }
  expect(await pitchAfterOpening(0)).toBeCloseTo(-34);
  expect(await pitchAfterOpening(-60)).toBeCloseTo(-60);
});
