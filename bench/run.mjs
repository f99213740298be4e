// Usage: npm run bench -- [--only a,b] [--json FILE] [--scale N] [--sleeping N].
// Each file of rows runs in a process of its own, ours and the peer in turn.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

const here = fileURLToPath(new URL('.', import.meta.url));
const outDir = join(here, 'dist');

/** Each file in rows/, with the rows that it gives and the most that ours ÷ peer should be. */
const FILES = {
  mesh: { mesh: 0.1, 'mesh-bytes': 0.05 },
  pick: { pick: 1 },
  flood: { flood: 0.05, room: 0.33 },
  bodies: { 'tick-bodies': 1.1 },
  crowd: { crowd: 1, 'crowd-moving': 1 },
  frames: { 'frame-idle': 0.3, 'frame-edit': 0.2, 'frame-garbage': Infinity, 'edit-task': 1, 'edit-frames': 1 },
  growth: { 'frame-sleepers': 1.25, 'edit-large': 1.25, 'task-sleepers': 1 },
  particles: { particles: 0.1 },
  load: { load: 0.5, 'script-bytes': 0.85, download: Infinity },
  start: { 'first-picture-bytes': 1.3, 'first-picture': 0.7, playable: 1.25 },
  run: Object.fromEntries(
    'main gpu gpu-clear gpu-shadows gpu-opaque gpu-sky gpu-transparent gpu-empty tick task fill'
      .split(' ')
      .map((name) => [`run-${name}`, 1]),
  ),
  village: { 'square-gpu': 1, 'cave-gpu': 1 },
  horizon: { 'horizon-fill': 1, 'horizon-bytes': 1, 'far-main': 1, 'far-gpu': 1, 'far-task': 1 },
  files: { 'load-gable-x10': 12, 'load-vox-x10': 12 },
  edits: { 'edit-crowded': 1.5 },
  saves: { 'save-x10': 1.2, 'save-sleeping': 1.2, 'save-x10-script': 1.2, 'save-sleeping-script': 1.2 },
  timing: { 'timing-cost': 0.02, 'timing-table': 1.1, 'timing-trace': 1.1 },
  net: { 'net-bytes': 0.6, 'net-cpu': 2, 'net-far': 1.1 },
};
const targets = Object.assign({}, ...Object.values(FILES));

const text = { type: 'string' };
const { values } = parseArgs({
  options: {
    only: text,
    json: text,
    scale: { ...text, default: '1' },
    sleeping: { ...text, default: '0' },
    built: { type: 'boolean' },
  },
});
for (const [name, least, most] of [
  ['scale', 1, 20],
  ['sleeping', 0, 10_000],
]) {
  if (/^\d+$/.test(values[name]) && values[name] >= least && values[name] <= most) continue;
  console.error(`--${name} must be a whole number from ${least} to ${most}, not "${values[name]}".`);
  process.exit(1);
}
const wanted = values.only?.split(',') ?? Object.keys(targets);
const unknown = wanted.find((name) => !Object.hasOwn(targets, name));
if (unknown !== undefined) {
  console.error(`There is no row "${unknown}". The rows are ${Object.keys(targets).join(', ')}.`);
  process.exit(1);
}
const files = Object.keys(FILES).filter((file) => wanted.some((name) => name in FILES[file]));

// With --built, bench/dist is used as it is, as on a machine that it was copied to.
if (!values.built) {
  const { buildRows } = await import('./support/build.js');
  const withPages = files.some((file) =>
    ['frames', 'growth', 'particles', 'load', 'start', 'run', 'village', 'horizon', 'saves'].includes(file),
  );
  await buildRows(here, Object.keys(FILES), withPages);
}

console.log(
  `${cpus()[0].model}, Node ${process.versions.node}\n${['row'.padEnd(21), ...['ours', 'peer', 'ratio', 'target'].map((head) => head.padStart(10))].join('')}`,
);
const rows = [];
for (const file of files) {
  const result = join(outDir, `${file}.json`);
  execFileSync(process.execPath, [join(outDir, `${file}.js`), result, values.scale, values.sleeping], {
    stdio: 'inherit',
    cwd: join(here, '..'),
  });
  for (const row of JSON.parse(readFileSync(result, 'utf8')).filter(({ name }) => wanted.includes(name))) {
    const { name, ours, peer, unit } = row;
    const figures = [ours, peer, ours / peer, targets[name]].map((figure) =>
      (figure === Infinity ? '' : String(Number(figure.toPrecision(3)))).padStart(10),
    );
    console.log(
      `${name.padEnd(21)}${figures.join('')}  ${unit}${ours / peer > targets[name] ? '  (misses its target)' : ''}`,
    );
    rows.push(row);
  }
}
if (values.json) writeFileSync(resolve(process.env.INIT_CWD ?? '.', values.json), `${JSON.stringify(rows, null, 2)}\n`);
