import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readMap } from '@gable/core';
import { expect, test } from 'vitest';
import { gable, projectWith } from '../support/command.js';

/** As in the game that `gable create` writes, a plugin gives every empty world some ground. */
const GAME = {
  'gable.config.ts': `import character from '@gable/plugin-character';
    import ground from './ground/contract.ts';
    export default { plugins: [character, ground] };`,
  'ground/contract.ts': `import { definePlugin } from '@gable/core';
    export default definePlugin({ id: 'ground', source: import.meta.url });`,
  'ground/worker.ts': `import { defineWorker } from '@gable/physics-worker';
    import contract from './contract.ts';
    export default defineWorker(contract, (ctx) => {
      if (ctx.grid.count === 0) ctx.voxels.edit({ box: { min: [-40, -9, -40], max: [40, -9, 40] }, block: 'dirt' });
    });`,
};

const BUILD = `import { defineLevel } from '@gable/cli';
import character from '@gable/plugin-character';

export default defineLevel(async (level) => {
  level.defineBlock({ name: 'marble', colour: '#eeeeee' });
  level.fill([-50, 0, -50], [49, 0, 49], 'grass');
  const cell: [number, number, number] = [0, 1, 0];
  for (cell[0] = 0; cell[0] < 5; cell[0]++) level.set(cell, 'marble');
  level.set([4, 1, 0], 'air');
  level.setSpawn([9, 9, 9]);
  level.addMarker({ kind: 'prop', name: 'tree.glb', position: [3, 1, 3], data: { yaw: 90 } });
  level.setSpawn([0.5, 2, 0.5]);
  level.override(character, { speed: 9 });
  level.addMarker({ kind: 'note', name: await level.get([3, 1, 0]), position: [0, 0, 0] });
  await level.run('no-such-command').catch(() => {});
  await level.run('teleport 0 5 0');
});`;

const CHANGE = `export default async (level) => {
  level.open('maps/cave.gable');
  level.removeMarkers(({ kind }) => kind !== 'spawn');
  const { air } = await import('./names.ts');
  level.fill([0, 1, 0], [1, 1, 0], air);
};`;

test('one script builds a map, and another changes it', () => {
  const names = "export const air: string = 'air';";
  const folder = projectWith({ ...GAME, 'cave.ts': BUILD, 'change.ts': CHANGE, 'names.ts': names });
  const mapIn = (file) => readMap(readFileSync(join(folder, file)));

  const built = gable(folder, ['level', 'cave.ts', 'public/maps/cave.gable']);
  expect(built.stderr).toBe('');
  expect(built.stdout).toBe('Wrote public/maps/cave.gable, with 10,004 filled cells and 3 markers.\n');
  const map = mapIn('public/maps/cave.gable');
  expect(map.markers).toEqual([
    { kind: 'prop', name: 'tree.glb', position: [3, 1, 3], data: { yaw: 90 } },
    { kind: 'spawn', position: [0.5, 2, 0.5] },
    { kind: 'note', name: 'marble', position: [0, 0, 0] },
  ]);
  expect(map.options).toEqual({ character: { speed: 9 } });

  const changed = gable(folder, ['level', 'change.ts', 'changed.gable']);
  expect(changed.stdout).toBe('Wrote changed.gable, with 10,002 filled cells and 1 marker.\n');
  expect(mapIn('changed.gable').options).toEqual(map.options);
});

test('a mistake is reported with its line, and nothing is written', () => {
  const wall = "export function wall(level: any): void {\n  level.set([0, 1, 0], 'brik');\n}";
  const folder = projectWith({ ...GAME, 'wall (old).ts': wall });
  const mistakes = [
    ['wall(level);', /^gable: wall \(old\).ts:2:\d+: There is no block "brik".*\n.*\n {2}called from bad.ts:5:3\n$/],
    ["level.set([0, 0.5, 0], 'stone');", /^gable: bad.ts:5:\d+: .*\n {2}5 \| level.set\(\[0, 0.5, 0\], 'stone'\);\n$/],
    ["level.run('fil');", /^gable: bad.ts:5:\d+: .*Did you mean "fill"/],
    ['level.fill(;', /bad.ts:5:14/],
  ];
  for (const [line, expected] of mistakes) {
    const lines = ["import { wall } from './wall (old).ts';", 'type Any = any;', 'export default (level: Any) => {'];
    lines.push("  level.set([0, 0, 0], 'stone');", `  ${line}`, '};');
    writeFileSync(join(folder, 'bad.ts'), `\uFEFF${lines.join('\r\n')}`);
    const { status, stderr } = gable(folder, ['level', 'bad.ts', 'bad.gable']);
    expect(stderr).toMatch(expected);
    expect(status).toBe(1);
  }
  expect(existsSync(join(folder, 'bad.gable'))).toBe(false);
});
