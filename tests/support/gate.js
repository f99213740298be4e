import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gable, inRepository, projectWith } from './command.js';

const COSTLY = JSON.stringify(inRepository('tests/fixtures/plugins/costly/contract.js'));

/** Each build is the same small game, with the plugin `costly` at other options. */
const configWith = (builds) => `
  import character from '@gable/plugin-character';
  import camera from '@gable/plugin-camera';
  import terrain from '@gable/plugin-terrain';
  import costly from ${COSTLY};
  const builds = Object.entries(${JSON.stringify(builds)});
  export default {
    plugins: [terrain, character, camera, costly],
    render: { quality: 'low', clouds: 0, antialias: false },
    budgets: { tick: 40, frame: 40 },
    builds: Object.fromEntries(builds.map(([name, options]) => [name, { add: [costly.with(options)] }])),
  };`;

/** A project in which a walk can be recorded and put through the gate. */
export function gatedProject(builds, ticks = 40) {
  const folder = projectWith({
    'gable.config.js': configWith(builds),
    'walk.txt': `fill -9 0 -9 9 0 9 stone\nteleport 0 1 0\nwalk 1 0\nrecord start\ntick ${ticks}\nrecord stop walk.gablerec`,
  });
  const read = (name) => readFileSync(join(folder, name), 'utf8');
  const run = (line) => gable(folder, line.split(' '));
  return {
    folder,
    read,
    run,
    json: (name) => JSON.parse(read(name)),
    record: (build) => run(`run walk.txt --build ${build}`),
  };
}
