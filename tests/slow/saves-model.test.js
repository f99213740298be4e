/** Random play against a model of what the library must hold. */
import { MapBuilder, eachPacked, readMap, seededRandom, writeMap } from '@gable/core';
import { expect, test } from 'vitest';
import { useScreens } from '../support/browser.js';
import { kill, reload } from '../support/saves.js';

const openSite = useScreens();
const STEPS = 70;
const LEVELS = ['a.gable', 'b.gable'];
const TINY = { viewport: { width: 64, height: 64 } };

function levelFile() {
  const map = new MapBuilder();
  map.fill([-2, -1, -2], [2, -1, 2], 'stone');
  return writeMap({ ...map.build(), markers: [{ kind: 'spawn', position: [0, 0, 0] }] });
}

/** An edit is a beam through three chunks and then an option, so a half-written one would show. */
const beam = (number) => [`fill 10 ${number} 0 80 ${number} 0 stone`, `override character.speed ${number}`];

/** A world as the model has it: the open level, and the numbers of the edits in each level. */
function readWorld(text) {
  const map = readMap(text);
  const level = map.sections.levels.game.state.level;
  const all = new Map([...(map.levels ?? []), [level, map]]);
  return { level, edits: Object.fromEntries([...all].map(([name, one]) => [name, editsIn(one)])) };
}

function editsIn({ chunks, options }) {
  const lengths = new Map();
  for (const [key, packed] of chunks) {
    eachPacked(key, packed, (_, y) => {
      if (y >= 0) lengths.set(y, (lengths.get(y) ?? 0) + 1);
    });
  }
  for (const length of lengths.values()) expect(length).toBe(71);
  const numbers = [...lengths.keys()].sort((a, b) => a - b);
  return { numbers, last: options.character?.speed };
}

test.for([1, 2])(
  'no world is lost or half-written by edits, opens, travels, reloads, closes and kills: seed %i',
  async (seed) => {
    const random = seededRandom(seed);
    const pick = (list) => list[Math.floor(random() * list.length)];
    const before = (page) => page.route('**/{a,b}.gable', (route) => route.fulfill({ body: levelFile() }));
    let game = await openSite({ ...TINY, before });
    const { context } = game;
    const service = (call, ...args) =>
      game.page.evaluate(([name, given]) => window.gable.use('autosave').service[name](...given), [call, args]);

    /** By name, each world's states since it was last known to be stored. The last is how it stands. */
    const worlds = new Map();
    let open;
    let edits = 0;
    const now = () => worlds.get(open).at(-1);
    const become = (state) => worlds.get(open).push(state);

    async function started() {
      await game.run('plugin terrain off', `set autosave.delay ${pick([0, 0, 3600])}`);
    }
    async function newTab() {
      game = await openSite({ context, before });
      await started();
    }
    async function edit() {
      edits++;
      const { level, edits: all } = now();
      const numbers = [...all[level].numbers, edits];
      const [cells, option] = beam(edits);
      await game.run(cells);
      become({ level, edits: { ...all, [level]: { ...all[level], numbers } } });
      await game.run(option);
      become({ level, edits: { ...all, [level]: { numbers, last: edits } } });
    }
    async function newWorld() {
      open = `World ${worlds.size}`;
      await game.page.evaluate((name) => window.gable.use('levels').service.start('a.gable', name), open);
      worlds.set(open, [{ level: 'a.gable', edits: { 'a.gable': { numbers: [] } } }]);
      await service('save');
      for (const [name, states] of worlds) worlds.set(name, states.slice(-1));
    }
    /** After a kill, a world may have gone back to any state since its last save. Otherwise it is exactly as it was. */
    async function check(wasKilled) {
      const listed = await service('list');
      expect(listed.map(({ name }) => name).sort()).toEqual([...worlds.keys()].sort());
      for (const { id, name } of listed) {
        const stored = readWorld(await service('export', id));
        const states = worlds.get(name);
        expect(wasKilled ? states : states.slice(-1)).toContainEqual(stored);
        worlds.set(name, [stored]);
      }
      expect(await game.page.evaluate(() => window.gable.use('autosave').service.current.name)).toBe(open);
      expect(await game.page.locator('.notice.warning').allTextContents()).toEqual([]);
    }

    const actions = {
      edit,
      newWorld,
      async travel() {
        const level = pick(LEVELS);
        await game.run(`travel ${level}`);
        become({ level, edits: { [level]: { numbers: [] }, ...now().edits } });
      },
      async openKept() {
        const { id, name } = pick(await service('list'));
        await game.run(`open-save ${id}`);
        open = name;
      },
      async reload() {
        await reload(game.page);
        await started();
        await check(false);
      },
      async close() {
        const closed = game.page.waitForEvent('close');
        await game.page.close({ runBeforeUnload: true });
        await closed;
        await newTab();
        await check(false);
      },
      async kill() {
        // Half of the time, a write has only just begun.
        if (random() < 0.5) await game.page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
        await kill(game.page);
        await newTab();
        await check(true);
      },
    };
    const weights = { edit: 9, travel: 3, openKept: 2, newWorld: 1, reload: 1, close: 1, kill: 1.5 };
    const choices = Object.entries(weights).flatMap(([name, weight]) => Array(weight * 2).fill(name));

    await started();
    await newWorld();
    const taken = new Set();
    for (let step = 0; step < STEPS; step++) {
      const name = pick(choices);
      taken.add(name);
      await actions[name]();
    }
    await actions.reload();
    expect([...taken].sort()).toEqual(Object.keys(actions).sort());
  },
);
