import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { gatedProject } from '../support/gate.js';

const isLinux = process.platform === 'linux';

/** Each ends by itself, should the test die before it can end them. */
function startBusyProcesses(count) {
  const work =
    'const until = Date.now() + 600_000; const { ppid } = process; while (Date.now() < until && process.ppid === ppid);';
  const children = Array.from({ length: count }, () => spawn(process.execPath, ['-e', work], { stdio: 'ignore' }));
  onTestFinished(() => children.forEach((child) => child.kill()));
}

test("a recording runs the main thread's frames, once for each tick, and says that it matched", () => {
  const { record, run, json } = gatedProject({ slow: { update: 20 } }, 20);
  record('slow');
  for (const file of ['walk.gablerec', 'walk.txt']) {
    const { status, stdout, stderr } = run(`profile ${file} --budget costly=5 --repeat 1 --json out.json`);
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^"costly" is over its budget on the main thread/)]);
    expect(stdout).toContain('Without a browser nothing is drawn');
    expect(stdout.includes('The replay matched the recording in all 20 ticks.')).toBe(file === 'walk.gablerec');
    const { main, totals } = json('out.json');
    expect([main[0].plugin, Math.round(main[0].p50 / 20), totals.main.frames]).toEqual(['costly', 1, 20]);
  }
});

test('a replay that differs fails at once, and says where', () => {
  const { record, run, json } = gatedProject({ wandering: { wanders: true } }, 5);
  record('wandering');
  const { status, stdout, stderr } = run('profile walk.gablerec --json out.json');
  expect([status, stdout]).toEqual([1, expect.stringContaining('The replay did not match')]);
  expect(stderr).toContain('The replay first differs from the recording at tick');
  expect(json('out.json').gate).toMatchObject({ verdict: 'fail', plays: 1 });
});

test("a regression fails past its share, by the baseline's machine, and the first release's figures serve too", () => {
  const { folder, run, json } = gatedProject({ before: { tick: 2 }, after: { tick: 4 } }, 20);
  const write = (name, figures) => writeFileSync(join(folder, name), `\uFEFF${JSON.stringify(figures)}`);
  const after = (flags) => run(`profile walk.txt --build after --repeat 2 ${flags}`);
  run('profile walk.txt --build before --repeat 2 --json before.json');
  const { gate, ...figures } = json('before.json');
  write('released.json', figures);
  write('faster.json', { ...figures, gate: { ...gate, machine: { pace: gate.machine.pace / 10, noise: 0 } } });

  expect(after('--baseline released.json --max-regression 25%')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('"costly" on the worker thread has regressed'),
  });
  expect(after('--baseline released.json').status).toBe(0);
  expect(after('--baseline faster.json --max-regression 25%').status).toBe(0);
});

test.each([
  ['--max-regression 25%', 'needs a --baseline'],
  ['--baseline walk.txt', 'is not a profile'],
  ['--baseline old.json --max-regression 0.25', 'Write it in percent'],
  ['--baseline old.json --max-regression 25 --browser', 'was made without --browser'],
  ['--repeat 0', '--repeat must be a whole number'],
  ['--browser --window wide', 'Write it like --window'],
  ['--budget costy=1', 'costly'],
])('%s is refused', (flags, cause) => {
  const { folder, run } = gatedProject({ plain: {} });
  writeFileSync(join(folder, 'old.json'), '{"worker": [], "main": [], "jobs": []}');
  expect(run(`profile walk.txt ${flags}`)).toMatchObject({ status: 1, stderr: expect.stringContaining(cause) });
});

test('in a browser it sees drawing, which it cannot without, and its reports keep names as text', () => {
  const { record, run, read, json } = gatedProject({ painting: { draw: 30 } }, 20);
  record('painting');
  expect(run('profile walk.gablerec --budget costly=1 --repeat 1').status).toBe(0);
  const files = '--json out.json --html out.html --markdown out.md';
  const { status, stderr } = run(
    `profile walk.gablerec --budget costly=1 --repeat 1 --browser --window 160x90 ${files}`,
  );
  expect([status, stderr]).toEqual([1, expect.stringContaining('"costly" is over its budget on the main thread')]);
  expect(json('out.json').gate).toMatchObject({ place: 'browser', replay: { ticks: 20, differsAt: null } });
  expect(json('out.json').main.map(({ plugin }) => plugin)).toContain('render');
  expect(read('out.md')).toContain('\\<b\\>\\*paint\\* \\| it');
  expect(read('out.html')).toContain('&lt;b&gt;*paint*');
  expect(read('out.html')).toContain('<svg');
  expect(read('out.html')).not.toMatch(/<b>|<script|src=|href=/);
});

// Only Linux says how long a thread has waited. Elsewhere the second round may end in "too noisy".
test.runIf(isLinux)('the verdicts are the same beside two busy processes for each processor', () => {
  const { record, run, json } = gatedProject({ working: { sums: 200 }, slow: { update: 20 } }, 20);
  record('working');
  run('profile walk.gablerec --repeat 1 --json quiet.json');
  // The work is longer than a turn on a busy processor, so no play of it is unbroken.
  const { p95 } = json('quiet.json').worker.find(({ plugin }) => plugin === 'costly');
  const verdicts = () =>
    [
      `--repeat 2 --budget costly=${(p95 * 2.5).toFixed(3)} --budget character=3`,
      `--repeat 1 --budget costly=${(p95 / 4).toFixed(3)}`,
      `--repeat 1 --budget costly=15 --build slow`,
    ].map((flags) => {
      const { status, stderr } = run(`profile walk.gablerec ${flags}`);
      return [status, stderr.match(/^"\w+" is over its budget on the \w+/gm)];
    });

  const expected = [
    [0, null],
    [1, ['"costly" is over its budget on the worker']],
    [1, ['"costly" is over its budget on the main']],
  ];
  expect(verdicts()).toEqual(expected);
  startBusyProcesses(availableParallelism() * 2);
  expect(verdicts()).toEqual(expected);
});
