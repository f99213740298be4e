import { readMap } from '@gable/core';
import camera from '@gable/plugin-camera';
import character from '@gable/plugin-character';
import editor from '@gable/plugin-editor';
import { expect, test } from 'vitest';
import { click, drag, over } from '../support/editing.js';
import { closeTo } from '../support/headless.js';
import { LAG, blockAt, hostAndGuest } from '../support/together-plugins.js';

const plugins = [character, editor];
const row = (player) => Promise.all([10, 11, 12, 13].map((x) => blockAt(player, x, 1, 0)));

async function twoEditors() {
  const { server, host, guest } = await hostAndGuest(plugins);
  await host.network.setRole(guest.id, 'editor');
  await server.settle();
  await host.run('edit on');
  await guest.run('edit on');
  return { server, host, guest };
}

test('a guest is told why there is no editor, gets it with the role, and loses it with the role', async () => {
  const { server, host, guest } = await hostAndGuest(plugins);
  const why = 'Only hosts and editors can edit this world. A host can make you an editor.';
  await expect(guest.run('edit on')).rejects.toThrow(why);
  expect(await guest.run('press editor.toggle', 'editor')).toMatchObject({ editing: false });
  expect(guest.log).toEqual([why]);
  expect(await guest.run(click(10, 0))).toMatchObject({ problem: why });

  await host.network.setRole(guest.id, 'editor');
  await server.settle();
  expect(await guest.run('press editor.toggle', click(10, 0))).toMatchObject({ editing: true, problem: '' });
  await server.settle();
  expect(await blockAt(host, 10, 1, 0)).toBe('stone');

  await host.network.setRole(guest.id, 'guest');
  await server.settle();
  expect(await guest.run('editor')).toMatchObject({ editing: false });
  expect(guest.faults).toEqual([]);
});

test('an editor who is cut off is told so, and keeps their history', async () => {
  const { server, host, guest } = await twoEditors();
  await guest.run(click(10, 0));
  await server.settle();

  guest.drop(120);
  expect(await guest.run(click(12, 0))).toMatchObject({ problem: expect.stringContaining('no connection') });
  await expect(guest.run('undo')).rejects.toThrow('no connection');
  expect(await row(guest)).toEqual(['stone', 'air', 'air', 'air']);

  await server.tick(180);
  expect(guest.network.state).toBe('online');
  await guest.run('undo');
  await server.settle();
  expect(await row(host)).toEqual(['air', 'air', 'air', 'air']);
});

test('a camera that follows nobody stays where it is over a dropped connection', async () => {
  const { server } = await hostAndGuest([character, camera]);
  const watcher = await server.join();
  await watcher.run('tick 2', 'camera 0 -45 10 12 1 -6', 'tick 2');
  const position = [...watcher.context.view.position];
  watcher.drop();
  await server.tick(60);
  expect(watcher.network.state).toBe('online');
  expect(watcher.context.view.position).toEqual(closeTo(position));
});

test("undo and redo are each editor's own, spare the other's later work, and outlast a dropped connection", async () => {
  const { server, host, guest } = await twoEditors();
  await guest.run('block wood', drag([10, 0], [11, 0], [13, 0]));
  await server.settle();
  await host.run('tool paint', 'block #ff0000', click(11, 0), 'tool remove', click(12, 0));
  guest.drop();
  await server.tick(60);
  await guest.run('undo');
  await server.settle();
  expect(await row(host)).toEqual(['air', '#ff0000', 'air', 'air']);

  await host.run('tool place', 'block brick', click(13, 0));
  await server.settle();
  await guest.run('redo');
  await server.settle();
  expect(await row(host)).toEqual(['wood', '#ff0000', 'air', 'brick']);

  await host.run('undo', 'undo', 'undo');
  await server.settle();
  expect(await row(guest)).toEqual(['wood', 'wood', 'wood', 'air']);

  await guest.run('select 10 1 0 11 1 0', 'move 2 0 0', 'put-down');
  await server.settle();
  expect(await row(host)).toEqual(['air', 'air', 'wood', 'wood']);
  await guest.run('undo');
  expect(await row(guest)).toEqual(['wood', 'wood', 'wood', 'air']);
  expect([host.faults, guest.faults, server.faults]).toEqual([[], [], []]);
});

test("two editors' changes of markers at the same moment both stand, unless they are to one marker", async () => {
  const { server, host, guest } = await twoEditors();
  const at = (name, x) => ({ kind: 'place', name, position: [x + 0.5, 1, 0.5] });
  const change = ({ context: { map } }, make) => map.setMarkers(make(map.markers));
  const moving = (name, x) => (markers) => markers.map((one) => (one.name === name ? at(name, x) : one));
  async function outcomeOf(...changes) {
    const results = await server.until(Promise.allSettled(changes));
    await server.settle();
    return results.map(({ reason }) => reason?.message);
  }
  await outcomeOf(host.context.map.setMarkers([at('a', 10), at('b', 14), at('c', 18)]));

  await outcomeOf(
    change(host, (markers) => [...markers.slice(1), at('d', 22)]),
    change(guest, moving('b', 15)),
  );
  expect(guest.context.map.markers).toEqual([at('b', 15), at('c', 18), at('d', 22)]);

  const outcome = await outcomeOf(change(host, moving('b', 13)), change(guest, moving('b', 16)));
  expect(outcome).toEqual([undefined, 'Someone else has just changed that marker, so your change was not made.']);

  const withoutD = (markers) => markers.filter(({ name }) => name !== 'd');
  expect(await outcomeOf(change(host, moving('d', 23)), change(guest, withoutD))).toEqual(outcome);
  await outcomeOf(change(host, moving('d', 22)));

  // Of one page's lists the later counts, as it does for someone who plays alone.
  await outcomeOf(
    change(guest, (markers) => [...markers, at('e', 26)]),
    change(guest, (markers) => markers.toReversed()),
  );
  expect(host.context.map.markers).toEqual([at('d', 22), at('c', 18), at('b', 13)]);

  // A drag keeps to its marker while another editor's deletion moves that up the list.
  await guest.run('tool object', over(18, 0), 'hold use', over(19, 0), 'tick 30');
  await outcomeOf(change(host, (markers) => markers.slice(1)));
  await guest.run(over(20, 0), 'tick 30', 'release use');
  expect((await server.map()).markers).toEqual([at('c', 20), at('b', 13)]);
  await guest.run('undo');
  expect((await server.map()).markers).toEqual(expect.arrayContaining([at('c', 18), at('b', 13)]));

  // An undo spares a marker that another has moved since.
  await guest.run('redo');
  await server.settle();
  await outcomeOf(change(host, moving('c', 25)));
  await guest.run('undo');
  expect((await server.map()).markers.filter(({ name }) => name === 'c')).toEqual([at('c', 25)]);
});

test('a drag keeps up with the pointer, a fill takes a new colour, and a save has the whole map', async () => {
  const { server, host, guest } = await twoEditors();
  await guest.run(over(-20, 5), 'hold use', 'tick 30');
  for (let x = -19; x <= 20; x++) {
    guest.context.pointer.aim = { origin: [x + 0.5, 40, 5.5], direction: [0, -1, 0] };
    await server.tick(1);
  }
  await server.tick(LAG * 2);
  expect(await blockAt(host, 20, 1, 5)).toBe('stone');
  await guest.run('release use', 'undo');
  expect(await guest.run('voxels')).toMatchObject({ count: 61 * 61 });

  await guest.run('tool fill', 'block #00ff00', click(10, 0));
  expect(await blockAt(guest, -30, 0, -30)).toBe('#00ff00');

  await host.run('spawn fixed 0 5 0 1 1 1');
  const files = guest.context.files;
  await guest.run('save whole.gable');
  const { sections } = readMap(await files.read('whole.gable'));
  expect(sections.physics.entities).toHaveLength(1);
});
