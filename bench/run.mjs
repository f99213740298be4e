// Usage: npm run bench -- [--only a,b] [--json FILE]. Each row runs in a process of its own, ours and the peer in turn.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { build } from 'vite';
import { rapierFlavour } from '../packages/cli/dist/vite/rapier.js';

const here = fileURLToPath(new URL('.', import.meta.url));
const outDir = join(here, 'dist');

/** Each file in rows/, with the rows that it gives and the most that ours ÷ peer should be. */
const FILES = {
  mesh: { mesh: 0.1, 'mesh-bytes': 0.05 },
  pick: { pick: 1 },
  flood: { flood: 0.05, room: 0.33 },
  bodies: { 'tick-bodies': 1.1 },
  files: { 'load-gable-x10': 12, 'load-vox-x10': 12 },
  timing: { 'timing-cost': 0.02, 'timing-table': 1.1, 'timing-trace': 1.1 },
};
const targets = Object.assign({}, ...Object.values(FILES));

const { values } = parseArgs({ options: { only: { type: 'string' }, json: { type: 'string' } } });
const wanted = values.only?.split(',') ?? Object.keys(targets);
const unknown = wanted.find((name) => !Object.hasOwn(targets, name));
if (unknown !== undefined) {
  console.error(`There is no row "${unknown}". The rows are ${Object.keys(targets).join(', ')}.`);
  process.exit(1);
}
const files = Object.keys(FILES).filter((file) => wanted.some((name) => name in FILES[file]));

/** Finds the workspace's packages, and leaves Babylon out of noa, so that only its mesher is timed. */
const sources = {
  name: 'bench',
  enforce: 'pre',
  resolveId(id) {
    if (id.startsWith('@babylonjs/')) return join(here, 'support/babylon.js');
    if (id.endsWith('/terrainMaterials')) return join(here, 'support/babylon.js');
    return id.startsWith('@gable/') ? this.resolve(id, join(here, '../tests/package.json'), { skipSelf: true }) : null;
  },
};
await build({
  root: here,
  configFile: false,
  logLevel: 'error',
  plugins: [
    sources,
    rapierFlavour(
      () => 'default',
      () => here,
    ),
  ],
  ssr: { noExternal: true },
  build: {
    ssr: true,
    ssrEmitAssets: true,
    outDir,
    target: 'es2023',
    rolldownOptions: { input: files.map((file) => join(here, 'rows', `${file}.js`)) },
  },
});

console.log(
  `${cpus()[0].model}, Node ${process.versions.node}\n${['row'.padEnd(16), ...['ours', 'peer', 'ratio', 'target'].map((head) => head.padStart(10))].join('')}`,
);
const rows = [];
for (const file of files) {
  const result = join(outDir, `${file}.json`);
  execFileSync(process.execPath, [join(outDir, `${file}.js`), result], { stdio: 'inherit', cwd: join(here, '..') });
  for (const row of JSON.parse(readFileSync(result, 'utf8')).filter(({ name }) => wanted.includes(name))) {
    const { name, ours, peer, unit } = row;
    const figures = [ours, peer, ours / peer, targets[name]].map((figure) =>
      String(Number(figure.toPrecision(3))).padStart(10),
    );
    console.log(
      `${name.padEnd(16)}${figures.join('')}  ${unit}${ours / peer > targets[name] ? '  (misses its target)' : ''}`,
    );
    rows.push(row);
  }
}
if (values.json) writeFileSync(resolve(process.env.INIT_CWD ?? '.', values.json), `${JSON.stringify(rows, null, 2)}\n`);
