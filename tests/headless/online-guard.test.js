import { encodeUp } from '@gable/net/host';
import { describe, expect, test } from 'vitest';
import { button, command, flatMap, host, input, request } from '../support/hosted.js';

const SECOND = 60;
const repeat = (count, make) => Array.from({ length: count }, (_, index) => make(index));

describe('the guard', () => {
  test('lets through only what a contract opens to the sender, and names the cause of each refusal', async () => {
    const { join, notes } = await host();
    const bob = await join('Bob');
    const refused = [
      [command('rule'), 'Only a host may use "booth.rule".'],
      [command('paint'), 'Only a host or an editor may use "booth.paint".'],
      [command('peek'), 'The server has no command port "booth.peek".'],
      [command('dial', 1), 'The server has no command port "booth.dial".'],
      [command('moved', {}, 'character'), 'The server has no command port "character.moved".'],
      [command('toString', 1, '__proto__'), 'The server has no command port "__proto__.toString".'],
      [command('knock', 'hello'), '"booth.knock" has no schema, so it takes no payload from a guest.'],
      [command('note', 7), '"booth.note" was refused: The text must be text, not 7.'],
      [input('dial', NaN), expect.stringContaining('The amount must be a number')],
      [button(''), expect.stringContaining("An action's name must be")],
      [button('x'.repeat(101)), expect.stringContaining("An action's name must be")],
    ];
    bob.send(...refused.map(([message]) => message));
    bob.send(input('lever', 1), request(1, 'spawn', {}, 'physics'), request(2, 'ask', 5));
    bob.send(command('knock'), { ...command('note', 'hello'), from: 'host' });
    expect((await notes()).heard).toEqual([
      ['Bob', 'knock', undefined],
      ['Bob', 'note', 'hello'],
    ]);
    expect(bob.refusals).toEqual(refused.map(([, text]) => text));
    expect(bob.answers.get(1)).toMatchObject({ kind: 'refusal', cancelled: true });
    expect(bob.answers.get(2)).toMatchObject({ kind: 'refusal', cancelled: false });

    const ada = await join('Ada');
    ada.send(command('peek'), command('note', 7));
    await notes();
    expect(ada.refusals).toHaveLength(2);
  });

  test("keeps each port to its rate, and an input's last value still arrives", async () => {
    const { join, notes, world } = await host();
    const bob = await join('Bob');
    const ada = await join('Ada');
    const countOf = async (name) =>
      (await notes()).heard.filter(([from, port]) => from === name && port === 'note').length;
    for (const client of [ada, bob]) client.send(...repeat(25, () => command('note', 'hi')));
    expect([await countOf('Ada'), await countOf('Bob'), bob.refusals.length]).toEqual([25, 10, 15]);

    const again = await join('Bob');
    again.send(command('note', 'a new connection earns nothing'));
    again.send(...repeat(50, (index) => input('dial', index)));
    await world.step(SECOND / 2);
    expect((await notes()).heard.at(-1)).toEqual(['Bob', 'dial', 49]);
    again.send(...repeat(25, () => command('note', 'hi')));
    expect(await countOf('Bob')).toBe(15);
  });

  test('limits the names of actions, and the requests that wait', async () => {
    const { join, world } = await host();
    const bob = await join('Bob');
    bob.send(...repeat(257, (index) => button(`action ${index}`)), button('action 0', false));
    bob.send(...repeat(257, (index) => request(index, 'ask', 'never')));
    await world.step(0);
    expect(bob.refusals).toEqual(['A player may use at most 256 actions.']);
    expect([...bob.answers.values()]).toMatchObject([{ id: 256, message: expect.stringContaining('at most 256') }]);
    bob.leave();
    expect(world.supervisor.requests.waiting).toBe(0);
  });

  test('leaves nothing unanswered in a packet that is too large or malformed', async () => {
    const { join, notes } = await host();
    const bob = await join('Bob');
    const ada = await join('Ada');
    for (const client of [ada, bob]) client.send(command('note', 'x'.repeat(70_000)));
    expect((await notes()).heard.map(([from]) => from)).toEqual(['Ada']);
    expect(bob.refusals).toEqual([expect.stringContaining('The limit for you is 65536.')]);
    expect(bob.welcome).toMatchObject({ cause: 'again', epoch: 2 });

    await expect(bob.order('chat', { text: 'x'.repeat(70_000) })).rejects.toThrow('The limit for you');
    await expect(ada.order('role', { player: bob.id, role: 'admin' })).rejects.toThrow('cannot be "admin"');
    bob.send({ kind: 'vector', name: 'move', value: [NaN, 0, 0] });
    await notes();
    expect(bob.welcome.epoch).toBe(3);
  });

  test('rates the orders that cost much tightly', async () => {
    const { join, world } = await host();
    const bob = await join('Bob');
    const editor = await join('Editor', { role: 'editor' });
    await expect(bob.order('fetch', { session: false })).rejects.toThrow('Only a host or an editor');
    await expect(editor.order('fetch', { session: false, hold: true })).rejects.toThrow('Only a host may stop time.');
    await expect(editor.order('open', { map: flatMap(1), play: true, level: false })).rejects.toThrow('Only a host');
    for (const ask of [() => bob.order('welcome'), () => editor.order('fetch', { session: false })]) {
      const outcomes = await Promise.allSettled(repeat(8, ask));
      expect(outcomes.filter(({ status }) => status === 'fulfilled')).toHaveLength(5);
      expect(outcomes[7].reason.message).toContain('so often');
    }
    await world.step(10 * SECOND);
    await bob.order('welcome');
  });

  const nothing = encodeUp({ kind: 'steps', epoch: 0, first: 1, steps: [] });
  const floods = {
    'too many packets': (client) => repeat(2000, () => client.sendBytes(nothing)),
    'too many bytes': (client) => repeat(20, () => client.send(command('tell', 'x'.repeat(60_000)))),
    'too many messages': (client) => repeat(4, () => client.ticks(4000)),
    'too many bad messages': (client) => repeat(400, () => client.sendBytes(Uint8Array.of(9, 9))),
    'packets that are too large': (client) => repeat(6, () => client.sendBytes(new Uint8Array(70_000))),
  };
  test('puts out one who floods, and keeps them out for a while', async () => {
    const { join, world } = await host();
    const ada = await join('Ada');
    for (const [what, flood] of Object.entries(floods)) {
      const flooder = await join(what);
      flood(flooder);
      expect(flooder.ending).toEqual({ code: 'removed', text: expect.stringContaining(what) });
      expect((await join(what)).ending.code).toBe('removed');
    }
    await world.step(3);
    expect([ada.ending, ada.members.length]).toEqual([undefined, 1]);
  });

  test('drops a player whose channel fills up, and allows for a large welcome', async () => {
    const { knock, join, world } = await host({ limits: { buffered: 1024 }, map: flatMap(120) });
    const ada = await join('Ada');
    const slow = knock('Slow');
    let welcomeSize;
    slow.channel.send = (bytes) => {
      welcomeSize ??= bytes.length;
      slow.channel.buffered += bytes.length;
    };
    await world.step(30);
    expect(welcomeSize).toBeGreaterThan(1024);
    expect(slow.ending).toBeUndefined();
    slow.channel.buffered = 0;
    await world.step(3);
    for (let line = 0; line < 5; line++) await ada.order('chat', { text: 'x'.repeat(500) });
    await world.step(3);
    expect(slow.ending.code).toBe('dropped');
    expect(slow.channel.buffered).toBeLessThan(3000);
    expect(ada.members[1]).toMatchObject({ name: 'Slow', connected: false });
  });
});
