import { startGame } from '@gable/cli/testing';
import { seededRandom } from '@gable/core';
import { encodeUp } from '@gable/net/host';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { memoryFiles } from '../support/headless.js';
import { ENTER, HOSTED_PLUGINS, button, command, flatMap, host, move, request } from '../support/hosted.js';

const SECOND = 60;
const STOP = move(0, 0);

/** A world in which Bob's character stands at rest. */
async function withBob(options) {
  const hosted = await host(options);
  const bob = await hosted.join('Bob');
  bob.send(ENTER);
  await hosted.play(45, bob);
  return { ...hosted, bob };
}

describe('steps', () => {
  test('however unevenly they arrive, each acknowledged step has the same state', async () => {
    const walk = Array.from({ length: 90 }, () => ({ messages: [], tick: true }));
    walk[0].messages = [move(1, 0)];
    walk[10].messages = [button('jump')];
    walk[22].messages = [button('jump', false), button('jump')];
    walk[50].messages = [button('jump', false), move(0, -1)];

    async function feetByStep(arrivals) {
      const { world, bob, feetOf } = await withBob();
      const before = bob.sent;
      const feet = new Map();
      const left = [...walk];
      while (bob.snapshot.ack < before + walk.length) {
        bob.steps(left.splice(0, arrivals()));
        await world.step(3);
        feet.set(bob.snapshot.ack - before, await feetOf(bob));
      }
      return feet;
    }
    const even = await feetByStep(() => 3);
    const random = seededRandom(5);
    const uneven = await feetByStep(() => [0, 0, 0, 3, 3, 9][Math.floor(random() * 6)]);
    expect(even.get(90)[0]).toBeGreaterThan(4);
    for (const [step, feet] of even) expect(uneven.get(step), `after step ${step}`).toEqual(feet);
  });

  test('more steps, or a longer vector, give no more speed', async () => {
    const { world, bob, join, play, feetOf } = await withBob();
    const cheat = await join('Cheat');
    cheat.send(ENTER);
    await play(45, bob, cheat);
    bob.send(move(-1, 0));
    cheat.send(move(1000, 0));
    await play(30, bob, cheat);
    const before = [await feetOf(bob), await feetOf(cheat)];
    for (let packet = 0; packet < 20; packet++) {
      bob.ticks(3);
      cheat.ticks(30);
      await world.step(3);
    }
    const gone = [await feetOf(bob), await feetOf(cheat)].map((feet, who) => Math.hypot(feet[0] - before[who][0]));
    expect(gone[1]).toBeCloseTo(gone[0], 2);
    expect(cheat.snapshot.backlog).toBeLessThanOrEqual(60);
  });

  test('a silent player waits for a second and a half, then lets go, and holds on again when they are back', async () => {
    const { world, bob, play, feetOf, notes, inWorker } = await withBob();
    const holds = () => inWorker('booth', (ctx) => ctx.players.all[1].actions.down('ring'));
    bob.send(move(1, 0), button('ring'));
    await play(30, bob);
    const walking = await feetOf(bob);
    await world.step(90);
    expect(await feetOf(bob)).toEqual(walking);
    await world.step(30);
    const stopped = await feetOf(bob);
    await world.step(30);
    expect([await feetOf(bob), await holds()]).toEqual([stopped, false]);

    await play(30, bob);
    expect((await feetOf(bob))[0]).toBeGreaterThan(stopped[0] + 2);
    expect(await holds()).toBe(true);
    expect(await notes()).toMatchObject({ waits: { Bob: 90 }, presses: [['Bob', false]] });
  });

  test("a press that arrives in a wait is kept for the player's next tick", async () => {
    const { world, bob, play, notes } = await withBob();
    bob.send(button('ring'), button('ring', false));
    await world.step(6);
    expect((await notes()).presses).toEqual([]);
    await play(3, bob);
    expect((await notes()).presses).toEqual([['Bob', false]]);
  });

  test('a backlog stays while the character moves, and goes when it rests', async () => {
    const { bob, play } = await withBob();
    bob.ticks(30, move(1, 0));
    await play(SECOND, bob);
    expect(bob.snapshot.backlog).toBe(30);
    bob.ticks(1, STOP);
    await play(SECOND, bob);
    expect(bob.snapshot.backlog).toBeLessThanOrEqual(6);
  });

  test('a request needs no tick, and each player has their own ids', async () => {
    const { bob, join, world } = await withBob();
    const carl = await join('Carl');
    const { tick } = bob.snapshot;
    bob.send(request(1, 'ask', 'from Bob'));
    carl.send(request(1, 'ask', 'from Carl'));
    await vi.waitFor(() => expect(bob.answers.size + carl.answers.size).toBe(2), 20_000);
    expect([bob.answers.get(1).value, carl.answers.get(1).value]).toEqual(['from Bob', 'from Carl']);
    await world.step(0);
    expect(bob.snapshot).toMatchObject({ tick, ack: bob.sent });
  });

  test('those of an earlier welcome, and those that were sent before, are ignored', async () => {
    const { bob, world, notes } = await withBob();
    const sendNote = (epoch, first, text) =>
      bob.sendBytes(
        encodeUp({ kind: 'steps', epoch, first, steps: [{ tick: false, messages: [command('note', text)] }] }),
      );
    sendNote(1, bob.sent, 'a repeat');
    await bob.order('welcome');
    await world.step(0);
    expect(bob.welcome).toMatchObject({ epoch: 2, cause: 'again' });
    sendNote(1, 1000, 'too late');
    sendNote(2, 1, 'in time');
    expect((await notes()).heard).toEqual([['Bob', 'note', 'in time']]);
  });
});

describe('time', () => {
  test("a packet's three ticks take one exchange", async () => {
    const { bob, play, seen } = await withBob();
    const before = seen.exchanges;
    bob.ticks(3, move(1, 0));
    await play(30, bob);
    expect(seen.exchanges - before).toBe(10);
  });

  test('in real time the world runs while someone is connected, and only then', async () => {
    const { world, knock, seen } = await host({ limits: { keptSeconds: 1 } });
    const tickNow = () => world.supervisor.worlds.checkpoint.tick;
    const started = performance.now();
    world.run();
    const bob = knock('Bob');
    await vi.waitFor(() => expect(bob.snapshot?.tick).toBeGreaterThanOrEqual(12), 20_000);
    expect(tickNow()).toBeLessThanOrEqual(((performance.now() - started) / 1000) * SECOND + 3);
    bob.drop();
    await world.gather();
    const stoppedAt = tickNow();
    await vi.waitFor(() => expect(seen.emptied).toBe(1), 20_000);
    expect(tickNow()).toBe(stoppedAt);
    const back = knock('Bob');
    await vi.waitFor(() => expect(back.snapshot?.tick).toBeGreaterThan(stoppedAt), 20_000);
  });

  test('a host can hold time while they make the next level, for ten seconds at most', async () => {
    const { world, bob, join, play } = await withBob();
    const ada = await join('Ada');
    const map = await ada.order('fetch', { session: true, hold: true });
    await play(9 * SECOND, bob);
    expect(bob.snapshot.tick).toBe(map.tick);
    await play(2 * SECOND, bob);
    expect(bob.snapshot.tick).toBeGreaterThan(map.tick);
    await expect(ada.order('open', { map, play: true, level: true })).rejects.toThrow('came too late');

    await ada.order('fetch', { session: true, hold: true });
    await ada.order('open', { map: flatMap(2), play: true, level: true });
    expect(bob.welcome).toMatchObject({ cause: 'level', play: true, epoch: 2 });
    await world.step(3);
    expect(bob.snapshot.tick).toBe(3);
  });
});

describe("a host's orders", () => {
  test('change the rules for everyone, and a bad one changes nothing', async () => {
    const { bob, join } = await withBob();
    const ada = await join('Ada');
    const rules = () => bob.of('rules').at(-1).rules;
    await ada.order('options', { plugin: 'booth', values: { size: 2 }, where: 'map' });
    await ada.order('options', { plugin: 'character', values: { speed: 3 }, where: 'running' });
    await ada.order('switch', { plugin: 'builder', on: false });
    expect(rules()).toMatchObject({ overrides: { booth: { size: 2 } }, running: { character: { speed: 3 } } });
    expect(rules().plugins).toContainEqual({ id: 'builder', state: 'off' });
    await ada.order('drop-overrides', { plugin: 'booth', names: ['size'] });
    expect(rules().overrides).toEqual({});

    await expect(ada.order('options', { plugin: 'booth', values: { size: 0 }, where: 'map' })).rejects.toThrow('size');
    await expect(ada.order('switch', { plugin: 'physics', on: false })).rejects.toThrow('always on');
    await expect(ada.order('open', { map: { tick: 1 }, play: false, level: false })).rejects.toThrow('Cannot open');
    expect(bob.welcome.epoch).toBe(1);
    await ada.order('open', { map: flatMap(2), play: false, level: false });
    expect(bob.welcome).toMatchObject({ cause: 'world', rules: rules() });
  });

  test('a flush comes after the requests that were sent before it', async () => {
    const saved = [];
    const flush = async () => saved.push(hosted.world.supervisor.worlds.checkpoint.markers);
    const hosted = await host({ flush });
    const ada = await hosted.join('Ada');
    const markers = [{ kind: 'goal', position: [1, 2, 3] }];
    ada.ticks(5);
    ada.ticks(1, request(1, 'markers', markers, 'physics'));
    await ada.order('flush');
    expect(saved).toEqual([markers]);
  });

  test('the profile has the ticks, and the bytes by plugin', async () => {
    const { bob, join, play } = await withBob();
    const ada = await join('Ada');
    bob.send(command('note', 'x'.repeat(1000)), move(1, 0));
    await play(75, bob);
    const { tickRate, tick, plugins } = await ada.order('profile');
    const row = (id) => plugins.find((plugin) => plugin.id === id);
    expect(tickRate).toBe(60);
    expect(tick.p99).toBeGreaterThan(0);
    expect(row('booth').bytesIn).toBeGreaterThan(450);
    expect(row('character').milliseconds).toBeGreaterThan(0);
    expect(row('character').bytesOut).toBeGreaterThan(0);
  });

  test("the server's recording replays to the same hashes in a game that is played alone", async () => {
    const { world, bob, join, play } = await withBob();
    const ada = await join('Ada');
    await ada.order('start-recording');
    expect(bob.welcome.cause).toBe('again');
    ada.send(ENTER, move(0, 1));
    bob.ticks(1, move(1, 0), command('tell', 'now'));
    bob.ticks(1, button('jump'));
    await play(20, ada, bob);
    await play(10, ada);
    bob.ticks(2, button('build'));
    ada.leave();
    const carl = await join('Carl');
    carl.send(ENTER, move(-1, 1));
    await play(30, bob, carl);
    await world.step(40);
    const contents = await (await join('Ada')).order('stop-recording');

    const files = memoryFiles(new Map([['server.gablerec', contents]]));
    const game = await startGame({ plugins: HOSTED_PLUGINS, files });
    onTestFinished(game.dispose);
    expect(await game.run('replay server.gablerec')).toMatchObject({ ticks: 100, differsAt: null });
    await game.run('record watch server.gablerec', 'tick 100');
    expect(game.context.recordings.playback).toMatchObject({ played: 100, differsAt: null });
  });
});

describe('faults', () => {
  test("a throw in the handler of a guest's message refuses it, and a real fault stops the plugin for all", async () => {
    const faults = [];
    const { world, bob, join, play } = await withBob({ failed: (fault) => faults.push(fault) });
    const ada = await join('Ada');
    bob.send(command('tell', 'now'), command('tell', 'later'), request(1, 'ask', 'now'), request(2, 'ask', 'later'));
    await play(6, bob);
    bob.send(request(3, 'ask', 'still there'));
    await world.step(0);
    expect(bob.refusals).toEqual(Array(3).fill('"booth" refused a message: at once'));
    expect([1, 2, 3].map((id) => bob.answers.get(id).kind)).toEqual(['refusal', 'refusal', 'answer']);
    expect([faults, ada.of('notice'), ada.refusals]).toEqual([[], [], []]);

    bob.send(request(4, 'ask', 'never'));
    ada.send(command('sabotage', 'throw'));
    await play(3, bob);
    expect(faults).toMatchObject([{ plugin: 'booth', message: 'a real fault' }]);
    expect(bob.of('notice')).toMatchObject([{ level: 'error', text: expect.stringContaining('a real fault') }]);
    expect(bob.of('rules').at(-1).rules.plugins).toContainEqual({ id: 'booth', state: 'failed' });
    expect(bob.answers.get(4)).toMatchObject({ kind: 'refusal', cancelled: true });
  });

  test('a worker that dies is replaced, and everyone is welcomed again where they were', async () => {
    const { bob, play, seen, feetOf } = await withBob();
    bob.send(move(1, 0));
    await play(30, bob);
    bob.send(STOP);
    await play(30, bob);
    const feet = await feetOf(bob);
    seen.workers[0].terminate();
    await vi.waitFor(async () => {
      await play(3, bob);
      expect(bob.welcome).toMatchObject({ cause: 'again', epoch: 2 });
    }, 20_000);
    expect(await feetOf(bob)).toEqual(feet);
    expect(bob.of('notice')[0].text).toContain('The simulation was restarted');
    bob.send(move(1, 0));
    await play(30, bob);
    expect((await feetOf(bob))[0]).toBeGreaterThan(feet[0] + 2);
  });

  test('a plugin that hangs the worker is stopped, and the world goes on', async () => {
    const { bob, join, play } = await withBob({ watchdog: 1000 });
    (await join('Ada')).ticks(1, command('sabotage', 'hang'));
    await play(3, bob);
    expect(bob.welcome.rules.plugins).toContainEqual({ id: 'booth', state: 'failed' });
    await play(3, bob);
    expect(bob.snapshot.ack).toBe(3);
  });

  test('when no worker can be kept, the players are told, and the world can still be saved', async () => {
    const endings = [];
    const { world, bob, seen } = await withBob({ ended: (error) => endings.push(error.message) });
    seen.stillborn = true;
    seen.workers[0].terminate();
    await expect(world.step(600)).rejects.toThrow('after crashing 5 times');
    expect([bob.ending.code, endings.length]).toEqual(['failed', 1]);
    await world.close(bob.ending);
    expect(world.supervisor.worlds.checkpoint.snapshot(true).chunks.size).toBeGreaterThan(0);
  });
});
