import { execFileSync } from 'node:child_process';

/** Builds the page that the browser tests share. */
export default function setup() {
  const { NODE_ENV: _, ...env } = process.env;
  execFileSync(process.execPath, ['bin/gable.mjs', 'build', '--config', 'tests/fixtures/lab/gable.config.js'], { env });
}
