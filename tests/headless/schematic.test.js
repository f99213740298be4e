import { gzipSync } from 'node:zlib';
import { Int, Short } from '@enginehub/nbt-ts';
import { boxesOf, eachPacked, seededRandom } from '@gable/core';
import schematic from '@gable/plugin-schematic';
import { expect, test } from 'vitest';
import { play } from '../support/headless.js';
import { HUT, litematic, nbtFile, region, rowOf, sponge, spongeTags } from '../support/schematic-files.js';

/** The blocks of a file, by "x,y,z". */
async function cellsOf(game, bytes, name = 'build.schem') {
  const { chunks, palette } = await game.context.map.decode(name, bytes);
  const cells = {};
  for (const [key, packed] of chunks) {
    eachPacked(key, packed, (x, y, z, block) => {
      cells[`${x},${y},${z}`] = palette[block];
    });
  }
  return cells;
}

async function blocksOf(game, ...states) {
  const cells = await cellsOf(game, sponge(rowOf(...states)));
  return states.map((_, x) => cells[`${x},0,0`]);
}

const holds = ({ shape, rotation }, point) =>
  boxesOf(shape, rotation).some(({ min, max }) => point.every((part, axis) => part > min[axis] && part < max[axis]));

/** The quarters of a block that are filled at a height, by compass. North is -Z. */
function quarters(block, y) {
  const points = { nw: [0.25, y, 0.25], ne: [0.75, y, 0.25], sw: [0.25, y, 0.75], se: [0.75, y, 0.75] };
  return Object.keys(points)
    .filter((name) => holds(block, points[name]))
    .join(' ');
}

test('every version of both formats gives the cells that were written, for any size of palette', async () => {
  const game = await play({ plugins: [schematic] });
  const random = seededRandom(1);
  for (const count of [1, 3, 5, 20, 100, 300]) {
    const size = [3 + Math.floor(random() * 35), 4, 7];
    const stateAt = (x, y, z) => ((x + y + z) % 5 === 0 ? 'air' : `mod:b${(x * 31 + y * 17 + z * 131) % count}`);
    const build = { size, stateAt };
    const files = [1, 2, 3].map((version) => sponge(build, version));
    files.push(litematic(region(build, [5, -9, 2])), litematic(region(build, [-3, 0, 8], true)));
    for (const file of files) {
      const cells = await cellsOf(game, file, 'Build.LITEMATIC');
      const read = [];
      const written = [];
      for (let at = 0; at < size[0] * size[1] * size[2]; at++) {
        const cell = [at % size[0], Math.floor(at / size[0]) % size[1], Math.floor(at / size[0] / size[1])];
        read.push(cells[cell]?.name ?? 'air');
        written.push(stateAt(...cell));
      }
      expect(read).toEqual(written);
    }
  }
});

test("regions keep their places, and one region's air does not erase another", async () => {
  const game = await play({ plugins: [schematic] });
  const file = litematic(region(rowOf('stone', 'dirt'), [-4, 2, 0]), region(rowOf('air', 'sand'), [-3, 2, 0], true));
  const cells = await cellsOf(game, file);
  expect(Object.entries(cells).map(([cell, { name }]) => `${cell} ${name}`)).toEqual([
    '0,0,0 stone',
    '1,0,0 dirt',
    '2,0,0 sand',
  ]);
});

test('stairs, slabs, fences and ladders are turned as in Minecraft', async () => {
  const game = await play({ plugins: [schematic] });
  const steps = {
    'facing=north,shape=straight': 'nw ne',
    'facing=east,shape=straight': 'ne se',
    'facing=south,shape=straight': 'sw se',
    'facing=west,shape=straight': 'nw sw',
    'facing=north,shape=outer_left': 'nw',
    'facing=east,shape=outer_right': 'se',
    'facing=south,shape=inner_left': 'ne sw se',
    'facing=west,shape=inner_right': 'nw ne sw',
  };
  for (const [properties, filled] of Object.entries(steps)) {
    const [bottom, top] = await blocksOf(
      game,
      `oak_stairs[${properties},half=bottom]`,
      `oak_stairs[${properties},half=top]`,
    );
    expect([properties, quarters(bottom, 0.75), quarters(top, 0.25)]).toEqual([properties, filled, filled]);
    expect([quarters(bottom, 0.25), quarters(top, 0.75)]).toEqual(['nw ne sw se', 'nw ne sw se']);
  }

  const slabs = await blocksOf(game, ...['bottom', 'top', 'double'].map((type) => `stone_brick_slab[type=${type}]`));
  expect(slabs.map((slab) => [holds(slab, [0.5, 0.25, 0.5]), holds(slab, [0.5, 0.75, 0.5])])).toEqual([
    [true, false],
    [false, true],
    [true, true],
  ]);

  const [fence, ladder] = await blocksOf(game, 'oak_fence[north=true,east=true,south=false]', 'ladder[facing=east]');
  const rails = [
    [0.5, 0.3, 0.1],
    [0.9, 0.3, 0.5],
    [0.5, 0.3, 0.9],
    [0.1, 0.3, 0.5],
  ];
  expect([fence.fence, ...rails.map((point) => holds(fence, point))]).toEqual([true, true, true, false, false]);
  expect([ladder.ladder, holds(ladder, [0.03, 0.25, 0.5])]).toEqual([true, true]);
});

test('glass, leaves, water and lamps become what they are, and only strange blocks are listed, once', async () => {
  const game = await play({ plugins: [schematic] });
  const known = [
    'glass',
    'birch_leaves',
    'water[level=0]',
    'glowstone',
    'wall_torch[facing=north]',
    'grass',
    'grass_block',
  ];
  const materials = [
    'mossy_stone_bricks',
    'waxed_oxidized_cut_copper_stairs',
    'deepslate_gold_ore',
    'stripped_birch_log',
    'red_terracotta',
  ];
  expect(await blocksOf(game, ...known)).toMatchObject([
    { name: 'glass' },
    { roof: false },
    { name: 'water' },
    { glow: 1 },
    { glow: 1, solid: false },
    { solid: false },
    { name: 'grass' },
  ]);
  await blocksOf(game, ...materials);
  expect(game.log).toEqual([]);

  const strange = await blocksOf(
    game,
    'mod:cog[axis=x]',
    'mod:cog[axis=y]',
    'mod:tin_slab[type=bottom]',
    'constructor',
  );
  expect(strange.map(({ shape }) => shape)).toEqual(['cube', 'cube', 'slab', 'cube']);
  expect(game.log).toEqual([expect.stringContaining('are grey: constructor, mod:cog, mod:tin_slab.')]);
});

test("a game's own blocks come before the table, and are turned too", async () => {
  const marble = { name: 'marble', colour: '#fafafa' };
  const blocks = { 'minecraft:quartz_block': marble, oak_stairs: 'stairs', 'mod:cog': 'air', sand: 'nothing' };
  const game = await play({ plugins: [schematic.with({ blocks })] });
  const [block, stairs, cog] = await blocksOf(game, 'quartz_block', 'oak_stairs[facing=east]', 'mod:cog');
  expect([block.colour, stairs.name, quarters(stairs, 0.75), cog]).toEqual(['#fafafa', 'stairs@3', 'ne se', undefined]);
  expect(game.log).toEqual([]);
  await expect(blocksOf(game, 'sand')).rejects.toThrow('no usable block for "sand". There is no block "nothing"');
});

test('a character walks in through a shut door, and the roof opens', async () => {
  const game = await play();
  await game.files.write('hut.schem', sponge(HUT));
  await game.run('load hut.schem', 'teleport 4.5 1 0.5', 'tick 5');
  const [, , z] = await game.feet('walk 0 1', 'tick 120', 'walk 0 0', 'tick 30');
  expect(z).toBeGreaterThan(6);
  expect(z).toBeLessThan(7.5);
  expect(await game.run('hidden 4 4 4 4 4 4')).toHaveLength(1);
});

test('a bad file gets an error that names it and the cause, and the open map stays', async () => {
  const game = await play({ plugins: [schematic] });
  const good = spongeTags(HUT);
  const whole = nbtFile(good);
  const cases = [
    [new Uint8Array(0), 'not a Minecraft build'],
    [whole.subarray(0, whole.length - 20), 'cut off or damaged'],
    [gzipSync('Some text'), 'cut off or damaged'],
    [nbtFile({ Data: {} }), 'neither a Sponge schematic nor'],
    [nbtFile({ ...good, Materials: 'Alpha' }), 'before Minecraft 1.13'],
    [sponge(HUT, 4), 'version 4'],
    [sponge(rowOf('air')), 'no blocks'],
    [nbtFile({ ...good, Width: new Short(30_000) }), 'fewer cells than its size'],
    [nbtFile({ ...good, Palette: { 'minecraft:air': new Int(0) } }), 'block 1, which is not in its palette'],
    [litematic({ ...region(HUT), BlockStates: new BigInt64Array(1) }), 'fewer cells than its size'],
    [litematic(region(HUT), region(HUT, [5_000_000, 0, 0])), 'a cell'],
  ];
  await game.files.write('hut.schem', whole);
  const before = await game.run('load hut.schem', 'voxels');
  for (const [bytes, cause] of cases) {
    await game.files.write('bad.schem', bytes);
    await expect(game.run('load bad.schem')).rejects.toThrow(new RegExp(`Cannot open "bad.schem".*${cause}`));
  }
  await expect(game.run('save hut.schem')).rejects.toThrow('can be opened, but not written');
  await expect(game.context.map.decode('hut.schem', whole, { shrink: 2 })).rejects.toThrow('takes no "shrink"');
  expect(await game.run('voxels')).toEqual(before);
});
