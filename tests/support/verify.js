import { execFile } from 'node:child_process';
import { inRepository } from './command.js';

/** Runs `gable verify --json` beside whatever else the test is doing. `reports` has each plugin's, by its id. */
export function verify(cwd, ...args) {
  const { NODE_ENV: _, ...env } = process.env;
  const words = [inRepository('bin/gable.mjs'), 'verify', ...args, '--json'];
  return new Promise((resolve, reject) => {
    execFile(process.execPath, words, { cwd, env }, (error, stdout, stderr) => {
      if (stdout === '') return reject(new Error(stderr));
      const reports = Object.fromEntries(JSON.parse(stdout).plugins.map((report) => [report.plugin, report]));
      resolve({ status: error?.code ?? 0, reports });
    });
  });
}

/** The same for many plugins, in two processes. It resolves to the reports. */
export async function verifyMany(cwd, ids, ...args) {
  const halves = [0, 1].map((half) => ids.filter((_, index) => index % 2 === half)).filter((some) => some.length > 0);
  const runs = await Promise.all(halves.map((some) => verify(cwd, ...some, ...args)));
  return Object.assign({}, ...runs.map(({ reports }) => reports));
}

export const resultOf = (report, name) => report.checks.find(({ check }) => check === name);

/** The checks that have one of these outcomes. */
export const checksThat = (report, ...outcomes) => report.checks.filter(({ outcome }) => outcomes.includes(outcome));
