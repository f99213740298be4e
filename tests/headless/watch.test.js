import { describe, expect, test } from 'vitest';
import { play } from '../support/headless.js';
import { GROUND, standAt } from '../support/scenes.js';

/** A game that has recorded 60 ticks of play, and has then gone on to other things. */
async function afterRecording(...whileRecording) {
  const game = await play();
  await game.run(GROUND, standAt(0.5, 0.5), 'record start', 'walk 1 0', 'tick 20', 'press build', 'tick 20');
  await game.run(...whileRecording, 'fill 9 1 9 9 3 9 sand', 'walk 0 0', 'tick 20', 'record stop a.gablerec');
  const recordedFeet = await game.feet();
  await game.run('fill -9 1 -9 -5 1 -9 sand', standAt(-3.5, 4.5), 'spawn dynamic 5 30 5 1 1 1', 'tick 10');
  const state = async () => [
    game.context.map.snapshot({ session: true }),
    await game.run('options character'),
    await game.states(),
  ];
  return { ...game, recordedFeet, state, recordings: game.context.recordings };
}

describe('a replay that is watched', () => {
  test('steps tick by tick, matches, and stops at its end', async () => {
    const { run, recordings, context, feet, recordedFeet } = await afterRecording();
    await run('record watch', 'tick 1', 'tick 20');
    expect(recordings.playback).toEqual({ name: 'a.gablerec', played: 21, ticks: 60, differsAt: null });
    await run('tick 1000');
    expect(recordings.playback).toMatchObject({ played: 60, differsAt: null });
    expect(context.clock.paused).toBe(true);
    expect(await feet()).toEqual(recordedFeet);
  });

  test('plays by the frames, and not while paused', async () => {
    const { run, recordings, context, frame } = await afterRecording();
    let now = 0;
    async function frames(count) {
      for (let done = 0; done < count; done++) {
        now += 50;
        frame(now);
        await context.clock.settle();
      }
    }
    await run('record watch', 'pause');
    await frames(5);
    expect(recordings.playback.played).toBe(0);
    await run('resume');
    await frames(25);
    expect(recordings.playback).toMatchObject({ played: 60, differsAt: null });
  });

  test('hands back the world, its options, its switches and its pause, also after a second start', async () => {
    const { run, state, context } = await afterRecording('override character.speed 3');
    await run('override character.speed 5', 'set character.height 2', 'plugin minimap off', 'tick 1');
    const before = await state();
    const { world } = context.map;
    const { changes } = world;
    await run('record watch', 'tick 30', 'plugin builder off', 'record watch', 'tick 60', 'plugin character off');
    await run('plugin minimap on', 'record return');
    expect(await state()).toEqual(before);
    expect(context.map.world).toBe(world);
    expect(world.changes).toBe(changes);
    expect(context.clock.paused).toBe(false);
  });

  test('leaves the undo history working', async () => {
    const { run } = await afterRecording();
    const before = await run('voxels');
    await run('select -9 1 -9 -5 1 -9', 'delete', 'editor', 'record watch', 'tick 60', 'record return');
    expect(await run('undo', 'editor', 'voxels')).toEqual(before);
  });

  test.for([
    ['before it', ['plugin cursor off', 'plugin cursor on', 'record watch', 'tick 5']],
    ['during it', ['record watch', 'plugin cursor off', 'plugin cursor on', 'tick 5']],
    ['until the return', ['record watch', 'plugin cursor off', 'tick 5', 'record watch']],
  ])('leaves the undo history with an editor that was off %s', async ([, lines]) => {
    const { run } = await afterRecording();
    const before = await run('voxels');
    await run('select -9 1 -9 -5 1 -9', 'delete', lines, 'record return');
    expect(await run('undo', 'editor', 'voxels')).toEqual(before);
  });

  test('refuses an undo, and leaves a floating selection as it was', async () => {
    const { run } = await afterRecording();
    const before = await run('voxels all');
    const floating = await run('select -9 1 -9 -5 1 -9', 'move 0 -1 0', 'move 0 0 2', 'editor');
    await run('record watch');
    await expect(run('undo')).rejects.toThrow(/replay is being watched/);
    expect(await run('record return', 'editor')).toEqual(floating);
    expect(await run('move 0 1 -2', 'voxels all')).toEqual(before);
  });

  test('takes no live input and no edit', async () => {
    const { run, recordings } = await afterRecording();
    await run('record watch', 'tick 5', 'walk 0 1', 'press jump', 'tick 5');
    await expect(run('fill 0 5 0 0 5 0 sand')).rejects.toThrow('a replay is being watched');
    await expect(run('record start')).rejects.toThrow('Return to the game first');
    await expect(run('replay')).rejects.toThrow('Return to the game first');
    await run('tick 50');
    expect(recordings.playback).toMatchObject({ played: 60, differsAt: null });
  });

  test('in which a plugin fails leaves that plugin on in the game', async () => {
    const { run, states, context } = await afterRecording('set bad.fault "worker system"');
    await run('set bad.fault none', 'plugin bad on', 'record watch', 'tick 60');
    expect(await states()).toMatchObject({ bad: 'failed', follower: 'off' });
    await run('record return');
    expect(await states()).toMatchObject({ bad: 'on', follower: 'on' });
    expect(context.notices.shown).toEqual([]);
  });

  test('ends when another world is opened', async () => {
    const { run, recordings } = await afterRecording();
    await run('record watch', 'tick 5', 'new', 'tick 60');
    expect(recordings.playback).toBeUndefined();
    expect(await run('voxels')).toEqual({ count: 0 });
    await expect(run('record return')).rejects.toThrow('No replay is being watched');
  });
});

test('a second start keeps the first recording, and says how to save it', async () => {
  const { run, context } = await play();
  await run('record start', 'tick 7', 'record start', 'tick 3', 'record stop b.gablerec');
  expect(context.notices.shown[0].text).toContain('"record save recording-1.gablerec"');
  await run('record save recording-1.gablerec');
  expect(await run('replay recording-1.gablerec')).toMatchObject({ ticks: 7, differsAt: null });
  expect(await run('replay')).toMatchObject({ ticks: 3, differsAt: null });
});

test('with nothing recorded, there is nothing to watch', async () => {
  const { run } = await play();
  await expect(run('record watch')).rejects.toThrow('No recording has been made yet');
});
