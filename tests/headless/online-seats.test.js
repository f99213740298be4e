import { HOST } from '@gable/core';
import { checkRecord, newRecord } from '@gable/net/host';
import { describe, expect, test } from 'vitest';
import { ENTER, command, flatMap, host, input, move } from '../support/hosted.js';

const CLOSING = { code: 'dropped', text: 'The server is stopping.' };
const namesIn = ({ members }) => members.map(({ name }) => name);
const SECOND = 60;

describe('seats', () => {
  test("the creator sits in the host's seat, and a guest's id is the same in every visit", async () => {
    const { join, world, seen, notes } = await host();
    const bob = await join('Bob');
    const ada = await join('Ada');
    expect(ada.welcome).toMatchObject({
      me: HOST,
      epoch: 1,
      cause: 'join',
      world: { id: 'test' },
      map: { sections: {} },
    });
    expect(bob.members).toEqual([
      { id: bob.id, name: 'Bob', role: 'guest', connected: true },
      { id: HOST, name: 'Ada', role: 'host', connected: true },
    ]);

    bob.leave();
    await world.step(0);
    expect(namesIn(ada)).toEqual(['Ada']);
    expect((await join('Bob', { name: 'Robert' })).id).toBe(bob.id);
    expect((await join('Carl', { name: 'Robert' })).id).not.toBe(bob.id);
    expect((await notes()).comings).toEqual(['+Bob', '+Ada', '-Bob', '+Robert', '+Robert']);
    expect(seen.emptied).toBe(0);
  });

  test("a dropped player's character stops, and is theirs again if they are back in time", async () => {
    const { join, world, play, feetOf, seen } = await host({ limits: { keptSeconds: 2 } });
    const bob = await join('Bob');
    bob.send(ENTER, move(1, 0));
    await play(30, bob);
    bob.drop();
    await world.step(30);
    const stopped = await feetOf(bob);
    await world.step(SECOND);
    expect(await feetOf(bob)).toEqual(stopped);

    const back = await join('Bob');
    expect(await feetOf(back)).toEqual(stopped);
    back.drop();
    await world.step(2 * SECOND - 3);
    expect([world.population, seen.emptied]).toEqual([1, 0]);
    await world.step(3);
    expect([world.population, seen.emptied]).toEqual([0, 1]);
    expect(await feetOf(bob)).toBeUndefined();
  });

  test('a second connection replaces the first, which then counts for nothing', async () => {
    const { join, world, notes } = await host();
    const first = await join('Bob');
    first.send(input('dial', 3));
    await world.step(0);
    const second = await join('Bob');
    first.send(command('note', 'from the old tab'));
    first.leave();
    expect(first.ending.code).toBe('replaced');
    const { heard, comings } = await notes();
    expect(heard).toEqual([
      ['Bob', 'dial', 3],
      ['Bob', 'dial', 0],
    ]);
    expect(comings).toEqual(['+Bob']);
    expect(second.members).toMatchObject([{ connected: true }]);
  });

  test("the host's seat stays while they are away, and a reopened world does not show their character", async () => {
    const first = await host();
    const ada = await first.join('Ada');
    ada.send(ENTER);
    await first.play(6, ada);
    await first.world.gather();
    const map = first.world.supervisor.worlds.checkpoint.snapshot(true);
    expect(await first.feetOf(ada)).toBeDefined();
    ada.leave();
    await first.world.step(0);
    expect(await first.feetOf(ada)).toBeUndefined();

    const second = await host({ map });
    const seats = (ctx) => [ctx.players.all.map(({ id }) => id), ctx.players.get('host') !== undefined];
    expect(await second.inWorker('booth', seats)).toEqual([[HOST], false]);
    expect(await second.feetOf(ada)).toBeUndefined();
    await second.join('Ada');
    expect(await second.inWorker('booth', seats)).toEqual([[HOST], true]);
  });

  test("in the server's own world, the first holder of the key has the host's seat, for as long as they have the key", async () => {
    const { join } = await host({ owner: null });
    const ada = await join('Ada', { hasKey: true });
    const bob = await join('Bob', { hasKey: true });
    expect(ada.id).toBe(HOST);
    expect(bob.members[1]).toMatchObject({ id: bob.id, role: 'host' });
    const keyless = await join('Ada');
    expect(keyless.id).not.toBe(HOST);
    expect(keyless.members.map(({ role }) => role)).toEqual(['host', 'guest']);
  });

  test('a full world keeps the places of the dropped, and still lets a host in', async () => {
    const { join, world } = await host({ limits: { players: 2 } });
    await join('Bob');
    (await join('Carl')).drop();
    expect((await join('Dan')).ending).toEqual({ code: 'full', text: 'This world is full: it has 2 players.' });
    expect((await join('Carl')).ending).toBeUndefined();
    expect((await join('Ada')).id).toBe(HOST);
    await world.close(CLOSING);
    expect(world.refusalOf({ identity: 'Ada', name: 'Ada', hasKey: true })).toEqual(CLOSING);
  });
});

describe('roles', () => {
  test('a role lasts, opens its ports, and takes effect on the inputs that were set before', async () => {
    const { join, world, notes, seen } = await host();
    const ada = await join('Ada');
    const bob = await join('Bob');
    bob.send(input('lever', 7));
    await ada.order('role', { player: bob.id, role: 'editor' });
    expect(bob.members[1].role).toBe('editor');
    bob.send(command('paint', { any: 'thing' }), command('rule'));
    await world.step(0);
    const record = checkRecord(JSON.parse(JSON.stringify(seen.records.at(-1))));
    await ada.order('role', { player: bob.id, role: 'guest' });
    expect((await notes()).heard).toEqual([
      ['Bob', 'lever', 7],
      ['Bob', 'paint', { any: 'thing' }],
      ['Bob', 'lever', 0],
    ]);
    expect(bob.refusals).toEqual(['Only a host may use "booth.rule".']);

    const tomorrow = await host({ record });
    expect((await tomorrow.join('Bob')).members[0].role).toBe('editor');
  });

  test('nobody can remove, ban or demote the creator, or take a role that the server gave', async () => {
    const { join } = await host();
    const ada = await join('Ada');
    const bob = await join('Bob');
    const keeper = await join('Keeper', { hasKey: true });
    const member = await join('Member', { role: 'editor' });
    await expect(bob.order('remove', { player: member.id })).rejects.toThrow('Only a host may remove a player.');
    await expect(bob.order('role', { player: bob.id, role: 'host' })).rejects.toThrow('Only a host may give roles.');
    await ada.order('role', { player: bob.id, role: 'host' });
    for (const other of [bob, keeper]) {
      await expect(other.order('remove', { player: HOST })).rejects.toThrow('Nobody can remove Ada');
      await expect(other.order('ban', { player: HOST })).rejects.toThrow('Nobody can ban Ada');
      await expect(other.order('role', { player: HOST, role: 'editor' })).rejects.toThrow('Ada made this world');
    }
    await expect(ada.order('ban', { player: keeper.id })).rejects.toThrow("has the server's host key");
    await expect(ada.order('role', { player: member.id, role: 'guest' })).rejects.toThrow('has a role from the server');
    await expect(ada.order('ban', { player: 'nobody' })).rejects.toThrow('There is no player');
    await expect(bob.order('ban', { player: bob.id })).rejects.toThrow('You cannot ban yourself.');
  });

  test('of two hosts who ban each other at once, one stays', async () => {
    const { join } = await host();
    const bob = await join('Bob', { role: 'host' });
    const carl = await join('Carl', { role: 'host' });
    await Promise.allSettled([bob.order('ban', { player: carl.id }), carl.order('ban', { player: bob.id })]);
    expect([bob.ending?.code, carl.ending?.code]).toEqual([undefined, 'banned']);
  });

  test("a removed player's own retry does not get in, however late it comes", async () => {
    const { join, world } = await host({ limits: { keptSeconds: 1 } });
    const ada = await join('Ada');
    const bob = await join('Bob');
    const carl = await join('Carl');
    carl.drop();
    await ada.order('remove', { player: bob.id });
    await ada.order('remove', { player: carl.id });
    expect(bob.ending.code).toBe('removed');
    expect((await join('Bob')).ending.code).toBe('removed');
    await world.step(SECOND);
    expect((await join('Bob')).ending).toBeUndefined();
    expect((await join('Carl')).ending.code).toBe('removed');
    expect((await join('Carl')).ending).toBeUndefined();
  });

  test('a removed player is told how much of their wait is left', async () => {
    const { join, world } = await host({ limits: { keptSeconds: 5 } });
    const ada = await join('Ada');
    const bob = await join('Bob');
    await ada.order('remove', { player: bob.id });
    expect(bob.ending.text).toContain('come back after 5 seconds');
    await world.step(2 * SECOND);
    expect((await join('Bob')).ending.text).toContain('come back after 3 seconds');
    await world.step(2.5 * SECOND);
    expect((await join('Bob')).ending.text).toContain('come back in a moment');
  });

  test('a ban also catches one who has just left, is shown to hosts alone, and can be lifted', async () => {
    const { join, world } = await host();
    const ada = await join('Ada');
    const bob = await join('Bob');
    const carl = await join('Carl');
    await ada.order('role', { player: bob.id, role: 'editor' });
    bob.leave();
    await ada.order('ban', { player: bob.id });
    expect(ada.of('members').at(-1).banned).toEqual([{ id: bob.id, name: 'Bob' }]);
    expect(carl.of('members').at(-1).banned).toEqual([]);
    expect((await join('Bob', { name: 'Not Bob' })).ending.code).toBe('banned');
    expect(checkRecord(world.record).bans).toEqual([{ identity: 'Bob', name: 'Bob' }]);
    await ada.order('unban', { player: bob.id });
    expect((await join('Bob')).members.at(-1).role).toBe('guest');
  });

  test('a locked world lets in only hosts and those who were in it', async () => {
    const { join } = await host();
    const ada = await join('Ada');
    const bob = await join('Bob');
    await ada.order('lock', { locked: true });
    expect(bob.of('members').at(-1).locked).toBe(true);
    bob.leave();
    expect((await join('Carl')).ending).toEqual({ code: 'denied', text: 'This world is locked to newcomers.' });
    expect((await join('Bob')).ending).toBeUndefined();
    expect((await join('Keeper', { hasKey: true })).ending).toBeUndefined();
    await ada.order('lock', { locked: false });
    expect((await join('Carl')).ending).toBeUndefined();
  });
});

describe('text', () => {
  test('names and chat are any text without control characters, within their limits', async () => {
    const { join, world } = await host();
    const bob = await join('Bob', { name: ' <b>\u001b[2JBo\u202eb\n👩‍🚀 ' });
    await join('Long', { name: '😀'.repeat(40) });
    await join('Unseen', { name: '\u200b\u0000 ' });
    expect(namesIn(bob)).toEqual(['<b>[2JBob 👩‍🚀', '😀'.repeat(32), 'Player']);

    await expect(bob.order('chat', { text: 'x'.repeat(501) })).rejects.toThrow('at most 500 characters');
    await expect(bob.order('chat', { text: '\u0007 ' })).rejects.toThrow('nothing to say');
    await bob.order('chat', { text: '<script>\r\nhi' });
    expect(bob.of('chat')).toEqual([
      { kind: 'chat', line: { from: bob.id, name: namesIn(bob)[0], text: '<script> hi' } },
    ]);

    const burst = await Promise.allSettled(Array.from({ length: 20 }, () => bob.order('chat', { text: 'again' })));
    expect(burst.filter(({ status }) => status === 'fulfilled')).toHaveLength(7);
    for (let line = 0; line < 50; line++) {
      await world.step(SECOND);
      await bob.order('chat', { text: `line ${line}` });
    }
    const { chat } = (await join('Late')).welcome;
    expect([chat.length, chat[0].text]).toEqual([50, 'line 0']);
  });

  test('a damaged record or a wrong limit is refused with its cause', async () => {
    const record = newRecord({ id: 'a', name: '../\u0000up', owner: null });
    expect(checkRecord(record).name).toBe('../up');
    expect(() => checkRecord({ ...record, roles: [{ identity: 'x', role: 'king' }] })).toThrow(
      /record is damaged.*king/,
    );
    await expect(host({ limits: { players: 0 } })).rejects.toThrow('The limit "players" must be');
    await expect(host({ map: { ...flatMap(1), tick: -1 } })).rejects.toThrow('Cannot open the map');
  });
});
