import { Focus, Transform } from '@gable/core';
import builder from '@gable/plugin-builder';
import character from '@gable/plugin-character';
import { describe, expect, test } from 'vitest';
import script from '../fixtures/plugins/script/contract.js';
import { closeTo, play } from '../support/headless.js';
import { GROUND, house, standAt } from '../support/scenes.js';

/** The host stands at z = 0.5, and the guest Ada at z = 10.5. */
async function twoPlayers(options) {
  const game = await play(options);
  await game.run(GROUND, standAt(0.5, 0.5));
  const ada = game.context.players.join('Ada', 'ada');
  await ada.ports(character).teleport.request([0.5, 1, 10.5]);
  await game.run('tick 5');
  const feetOf = (id) =>
    game.inWorker((ctx, player) => {
      const characters = ctx.find('character').service;
      return characters.stateOf(characters.characterOf(player)).feet;
    }, id);
  const owners = () => game.inWorker((ctx) => ctx.find('builder').service.platforms().map(ctx.players.ownerOf));
  const present = () => game.inWorker((ctx) => ctx.players.all.map(({ id }) => id));
  return { ...game, ada, feetOf, owners, present };
}

describe('single player', () => {
  test('is one host, whose entity and actions are the ones that there always were', async () => {
    const game = await play();
    await game.run(GROUND, standAt(0.5, 0.5), 'hold jump', 'tick 1');
    const seen = await game.inWorker(({ players, actions, focus }) => ({
      all: players.all.map(({ id, host, entity }) => ({ id, host, entity })),
      sender: players.sender.id,
      focus: focus(),
      jumping: [actions.down('jump'), players.host.actions.down('jump')],
    }));
    const { id } = await game.run('player');
    expect(seen).toEqual({
      all: [{ id: 'host', host: true, entity: id }],
      sender: 'host',
      focus: id,
      jumping: [true, true],
    });
  });

  test('writes nothing about players into a map', async () => {
    const game = await play();
    await game.run(GROUND, standAt(0.5, 0.5), 'press build', 'tick 5');
    expect(JSON.stringify(game.context.map.snapshot({ session: true }).sections)).not.toContain('Belonging');
  });
});

describe('two players', () => {
  test('walk and build in one world, and a replay in another game gives the same state on every tick', async () => {
    const game = await twoPlayers();
    game.ada.send('move', [-1, 0, 0]);
    await game.run('record start', 'walk 1 0', 'tick 20', 'press build');
    game.ada.press('jump');
    await game.run('tick 12');
    game.ada.press('build');
    const bo = game.context.players.join('Bo');
    bo.ports(character).enter.send();
    bo.send('move', [0, 0, -1]);
    await game.run('tick 30');
    bo.leave();
    await game.run('tick 8');
    const recorded = await game.run('record stop two.gablerec');

    expect((await game.feetOf('host'))[0]).toBeGreaterThan(6);
    expect((await game.feetOf('ada'))[0]).toBeLessThan(-5);
    expect(await game.owners()).toEqual(['host', 'ada']);

    const other = await play({ files: game.files });
    for (const batch of [1, 1000]) {
      expect(await other.run(`replay two.gablerec ${batch}`)).toEqual({ ...recorded, differsAt: null });
    }
    expect(await other.run('platforms')).toEqual(await game.run('platforms'));
    // The recording's guests are not this game's, so only the host's character is left.
    expect(await other.inWorker((ctx, _, kept) => ctx.store(kept.core.Focus).all().length)).toBe(1);
  });

  test('each have their own cooldown', async () => {
    const game = await twoPlayers();
    await game.run('set builder.cooldown 10', 'press build', 'tick 2');
    game.ada.press('build');
    await game.run('tick 2', 'press build');
    game.ada.press('build');
    await game.run('tick 2');
    expect(await game.owners()).toEqual(['host', 'ada']);
  });

  test('each have their own cap, and take back only their own platforms', async () => {
    const game = await twoPlayers();
    await game.run('set builder.cap 2', 'press build', 'tick 20');
    for (let count = 0; count < 4; count++) {
      game.ada.press('build');
      await game.run('tick 20');
    }
    expect(await game.owners()).toEqual(['host', 'ada', 'ada']);
    await game.run('press unbuild', 'tick 1', 'press unbuild', 'tick 1');
    expect(await game.owners()).toEqual(['ada', 'ada']);
    await game.run('press build', 'tick 20');
    game.ada.press('unbuild');
    await game.run('tick 1');
    expect(await game.owners()).toEqual(['ada', 'host']);
    await game.ada.ports(builder).clear.request();
    expect(await game.owners()).toEqual(['host']);
  });

  test("a handler's sender, actions, focus and inputs are the sending player's", async () => {
    const game = await twoPlayers();
    const ports = game.ada.ports(script);
    game.use('script').ports.dial.set(1);
    ports.dial.set(2);
    game.ada.hold('jump', true);
    await game.run('tick 1');
    const look = (ctx) => ({
      name: ctx.players.sender.name,
      jumping: ctx.actions.down('jump'),
      z: ctx.physics.positionOf(ctx.focus())[2],
      sameCharacter: ctx.find('character').service.player() === ctx.focus(),
      dial: ctx.ports.dial.value,
    });
    const asAda = await ports.run.request({ source: String(look) });
    expect(asAda).toEqual({ name: 'Ada', jumping: true, z: 10.5, sameCharacter: true, dial: 2 });
    expect(await game.inWorker(look)).toEqual({ name: 'Host', jumping: false, z: 0.5, sameCharacter: true, dial: 1 });
  });

  test("a system sees the host's input, also just after a guest's message", async () => {
    const game = await twoPlayers();
    await game.inWorker((ctx, _, kept) => {
      kept.senders = new Set();
      ctx.system('commands', () => kept.senders.add(ctx.players.sender.id));
    });
    game.ada.ports(script).order.send();
    await game.run('tick 2');
    expect(await game.inWorker((_, __, kept) => [...kept.senders])).toEqual(['host']);
  });

  test("the host's page follows the host, also if the guest's character is the older", async () => {
    const game = await play();
    await game.run(GROUND, house(10, 10, 18, 18, 4));
    await game.context.players.join('Ada').ports(character).teleport.request([14.5, 1, 14.5]);
    await game.run(standAt(0.5, 0.5));
    const { id, feet } = await game.run('player');
    expect(feet).toEqual([0.5, 1, 0.5]);
    expect(game.context.store(Focus).all()).toEqual([id]);
    expect(game.context.store(Transform).all()).toHaveLength(2);
    expect(await game.run('hidden 10 0 10 18 9 18')).toEqual([]);
  });
});

describe('a guest', () => {
  test('is heard joining and leaving, and still has their character while leaving', async () => {
    const game = await play();
    await game.inWorker((ctx, _, kept) => {
      kept.heard = [];
      ctx.players.onJoin(({ name }) => kept.heard.push(`${name} joined`));
      ctx.players.onLeave(({ name, entity }) => kept.heard.push(`${name} left ${entity ? 'with' : 'without'} one`));
    });
    const ada = game.context.players.join('Ada');
    ada.ports(character).enter.send();
    ada.leave();
    expect(await game.inWorker((_, __, kept) => kept.heard)).toEqual(['Ada joined', 'Ada left with one']);
    expect(game.context.store(Transform).all()).toEqual([]);
    expect(game.context.players.list()).toEqual([{ id: 'host', name: 'Host' }]);
  });

  test('leaves their platforms behind, and owns them again after a save and a load', async () => {
    const game = await twoPlayers();
    game.ada.press('build');
    await game.run('tick 2');
    game.ada.leave();
    await game.run('save a.gable', 'load a.gable');
    expect(await game.owners()).toEqual(['ada']);
    game.context.players.join('Ada again', 'ada').press('unbuild');
    await game.run('tick 1');
    expect(await game.owners()).toEqual([]);
  });

  test('who left while the character plugin was off has no character when it is back', async () => {
    const game = await twoPlayers();
    await game.run('plugin character off');
    game.ada.leave();
    await game.run('plugin character on');
    expect(game.context.store(Transform).all()).toHaveLength(1);
  });

  test('stays through a crash of the worker, with their character and what they hold', async () => {
    const workers = [];
    function wrapWorker(worker) {
      workers.push(worker);
      return worker;
    }
    const steady = await twoPlayers();
    const shaken = await twoPlayers({ wrapWorker });
    for (const game of [steady, shaken]) {
      game.ada.send('move', [1, 0, 0]);
      await game.run('tick 10');
    }
    workers[0].terminate();
    for (const game of [steady, shaken]) await game.run('tick 30');
    expect(workers).toHaveLength(2);
    expect(await shaken.feetOf('ada')).toEqual(closeTo(await steady.feetOf('ada')));
  });

  test('stays when another world is opened, and through a replay that they were not in', async () => {
    const game = await play();
    await game.run('record start', 'tick 3', 'record stop alone.gablerec');
    game.context.players.join('Ada', 'ada');
    await game.run('new', 'replay alone.gablerec');
    expect(await game.inWorker((ctx) => ctx.players.all.map(({ id }) => id))).toEqual(['host', 'ada']);
  });

  test('is refused with a cause for an id that is taken or a name that is empty', async () => {
    const { context } = await twoPlayers();
    expect(() => context.players.join('Other', 'ada')).toThrow('A player with the id "ada" is here already.');
    expect(() => context.players.join('Other', 'host')).toThrow("which is the host's");
    expect(() => context.players.join('')).toThrow("A guest's name must be text of 1 to 64 characters");
  });
});
