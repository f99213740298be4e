import { expect, test } from 'vitest';
import { GROUND, standAt } from './scenes.js';

const WORK = [
  GROUND,
  standAt(0.5, 0.5),
  'press build',
  'tick 20',
  'walk 1 0',
  'tick 20',
  'walk 0 0',
  'tick 20',
  'fill 9 1 9 9 3 9 sand',
  'bad',
].flat();

/** What must hold when a plugin misbehaves. `start` gives a game with `run`, `faults()` and `notices()`. */
export function faultSuite(start) {
  async function working() {
    const game = await start();
    await game.run(WORK);
    const world = async () => [await game.run('voxels'), await game.run('platforms'), (await game.run('player')).feet];
    const states = async () => Object.fromEntries((await game.run('plugins')).map(({ id, state }) => [id, state]));
    return { ...game, world, states, before: await world() };
  }

  test.for([
    ['main setup', 'main', 'setup', 'planted', ['plugin bad off', 'plugin bad on']],
    ['worker setup', 'worker', 'setup', 'planted', ['plugin bad off', 'plugin bad on']],
    ['main system', 'main', 'update', 'planted'],
    ['worker system', 'worker', 'simulate', 'planted'],
    ['worker job', 'worker', 'job ponder', 'planted'],
    ['job write', 'worker', 'job ponder', 'may only read the world'],
    ['worker handler', 'worker', 'port bad.ask', 'planted', ['bad']],
    ['main promise', 'main', 'update', 'planted'],
    ['worker promise', 'worker', 'simulate', 'planted'],
    ['worker stray', 'worker', 'a promise', 'planted'],
    ['main flood', 'main', 'update', 'Port "bad.tell" has 10000 messages waiting'],
    ['worker flood', 'worker', 'simulate', 'Port "bad.news" has 10000 messages waiting'],
    ['main clone', 'main', 'update', 'Port "bad.tell" was given what cannot cross threads'],
    ['worker clone', 'worker', 'simulate', 'Port "bad.news" was given what cannot cross threads'],
    ['loop', 'worker', 'simulate', 'did not answer'],
    ['job loop', 'worker', 'job ponder', 'did not answer'],
    ['trap', 'worker', 'simulate', 'it trapped'],
    ['die', 'worker', undefined, 'worker'],
  ])(
    'a plugin with the fault "%s" stops with its dependents, and nothing is lost',
    async ([fault, thread, phase, message, trigger = []]) => {
      const game = await working();
      await game.run(`set bad.fault "${fault}"`);
      await game.run(trigger).catch((error) => expect(error.message).toContain('plugin "bad" has stopped'));
      await game.run('tick 3', 'tick 3');
      // A browser reports a stray rejection in a task of its own, which may come after any number of messages.
      await expect.poll(() => game.run('tick 1').then(game.faults), { timeout: 60_000 }).not.toEqual([]);

      expect(await game.faults()).toMatchObject([
        { plugin: 'bad', thread, message: expect.stringContaining(message), ...(phase && { phase }) },
      ]);
      expect(await game.states()).toMatchObject({ bad: 'failed', follower: 'off', builder: 'on' });
      expect((await game.notices()).join()).toMatch(/Plugin "bad" failed.*what needs it: follower/);
      await expect(game.run('bad')).rejects.toThrow('There is no command "bad"');
      await expect(game.run('press bad')).rejects.toThrow('There is no action "bad"');
      expect(await game.world()).toEqual(game.before);
      expect((await game.run('walk 1 0', 'tick 10', 'player')).feet[0]).toBeGreaterThan(game.before[2][0]);
      // Its section of the map was kept.
      expect(await game.run('set bad.fault none', 'plugin bad on', 'bad')).toBe(2);
    },
  );
}
