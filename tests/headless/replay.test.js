import { expect, test } from 'vitest';
import { readRecording, writeRecording } from '../../packages/core/dist/supervisor/recording-file.js';
import { play } from '../support/headless.js';
import { GROUND, standAt } from '../support/scenes.js';

async function recorded(...lines) {
  const game = await play();
  await game.run(
    GROUND,
    'spawn dynamic 3 4 0.6 1 1 1',
    'spawn dynamic 3.3 6 0.4 1 1 1',
    standAt(0.5, 0.5),
    'record start',
  );
  await game.run(
    'walk 1 0.1',
    'tick 23',
    'press jump',
    'tick 7',
    'press build',
    'tick 20',
    'aim 9 9 2 0 -1 0',
    'press use',
    'tick 5',
    'set character.speed 3',
    ...lines,
    'tick 45',
  );
  return { game, ...(await game.run('record stop a.gablerec')), feet: await game.feet() };
}

test('a recording gives the same state on every tick, in another game, however ticks are batched', async () => {
  const { game, ticks, hash, feet } = await recorded('plugin builder off');
  const other = await play({ files: game.files });
  expect(ticks).toBe(100);
  for (const batch of [1, 7, 1000])
    expect(await other.run(`replay a.gablerec ${batch}`)).toEqual({ ticks, hash, differsAt: null });
  expect(await other.feet()).toEqual(feet);
});

test('a plugin that uses Math.random is found out at its first tick', async () => {
  const { game } = await recorded('set bad.fault chance');
  expect((await game.run('set bad.fault none', 'replay a.gablerec')).differsAt).toBe(30 + 55 + 1);
});

test('a recording names the flavour of Rapier that it needs', async () => {
  const { game } = await recorded();
  await expect((await play({ files: game.files, rapier: 'simd' })).run('replay a.gablerec')).rejects.toThrow(
    'It needs the "default" flavour',
  );
});

test('an override made while recording is in the map after a replay, and in force on both threads', async () => {
  const { game } = await recorded('override character.height 4');
  const other = await play({ files: game.files });
  await other.run('replay a.gablerec', 'tick 1');
  expect(other.context.map.snapshot().options).toEqual({ character: { height: 4 } });
  expect(await other.run('options character')).toMatchObject({ height: 4, speed: 6.5 });
  expect(await other.inWorker((ctx) => ctx.find('character').options.height)).toBe(4);
});

test.for([
  [{ kind: 'vector', name: 'move', value: ['1', 0, 0] }, 'The "value" of a message of the kind "vector" must be three'],
  [{ kind: 'button', name: 'jump', down: 'yes' }, 'must be true or false'],
  [{ kind: 'options', plugin: 'character', values: { speed: 'fast' } }, 'character.speed must be a number'],
  [{ kind: 'options', plugin: 'character', values: { layer: 'nope' } }, 'nope'],
  [{ kind: 'switch', plugin: 'absent', on: true }, 'It needs plugins that this build lacks: absent'],
  [{ kind: 'switch', plugin: 'physics', on: false }, 'It switches off a part of the engine'],
  [{ kind: 'command', plugin: 'character', port: 5 }, 'must be text'],
])('a recording with the message %j is refused, and the world stays', async ([message, cause]) => {
  const game = await play();
  await game.run('record start', 'tick 2', 'record stop a.gablerec', GROUND);
  const recording = readRecording(game.files.contents.get('a.gablerec'));
  game.files.contents.set('a.gablerec', writeRecording({ ...recording, inputs: [[1, [message]]] }));
  await expect(game.run('replay a.gablerec')).rejects.toThrow(cause);
  expect(await game.run('voxels')).toEqual({ count: 61 * 61 });
});

test("a recording whose first options are wrongly typed is refused with the option's name", async () => {
  const { game } = await recorded();
  const file = JSON.parse(game.files.contents.get('a.gablerec'));
  file.options.character.radius = '0.4';
  game.files.contents.set('a.gablerec', JSON.stringify(file));
  await expect(game.run('replay a.gablerec')).rejects.toThrow('character.radius must be a number');
  expect(game.faults).toEqual([]);
});

test('what the player holds or lets go during a replay counts after it, and changes nothing in it', async () => {
  const { game, ticks, hash } = await recorded();
  await game.run('hold build');
  const during = game.context.profile.onFrame(({ lane, tick }) => {
    if (lane !== 'worker' || tick < 40) return;
    game.context.input.hold('build', 0);
    game.context.input.hold('jump', 1);
  });
  expect(await game.run('replay a.gablerec 5')).toEqual({ ticks, hash, differsAt: null });
  during();
  expect(await game.inWorker(({ actions }) => [actions.down('build'), actions.down('jump')])).toEqual([false, true]);
});

test('a world that is opened during a replay ends it, and gets none of its input', async () => {
  const { game } = await recorded();
  await game.run('hold jump');
  const openings = [];
  game.context.profile.onFrame(({ lane, tick }) => {
    if (lane === 'worker' && tick >= 40 && openings.length === 0) openings.push(game.run('new'));
  });
  await expect(game.run('replay a.gablerec 5')).rejects.toThrow('Another world was opened');
  await openings[0];
  expect(game.context.map.snapshot({ session: true })).toMatchObject({ tick: 0, chunks: { size: 0 } });
  await game.run('tick 1');
  expect(await game.inWorker(({ actions }) => actions.down('jump'))).toBe(false);
});

test("what a plugin sends on hearing of a replay's options reaches the world that goes on", async () => {
  const { game } = await recorded('override physics.gravity 0 -5 0');
  const other = await play({ files: game.files });
  other.context.onOptions(({ gravity }) => other.use('script').ports.dial.set(gravity[1]));
  await other.run('replay a.gablerec');
  expect(await other.inWorker((ctx) => ctx.ports.dial.value)).toBe(-5);
});

test('state that is changed in place replays the same, however ticks are batched', async () => {
  const game = await play();
  await game.run('record start');
  await game.inWorker((ctx) => {
    const { value } = ctx.saved({ version: 1, initial: { ticks: 0 } });
    ctx.system('simulate', () => value.ticks++);
  });
  await game.run('tick 3', 'tick 9', 'record stop a.gablerec');
  expect(await game.run('replay a.gablerec 5')).toMatchObject({ differsAt: null });
  expect(game.context.map.snapshot().sections.script.state).toEqual({ ticks: 12 });
});
