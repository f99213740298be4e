import { execFileSync } from 'node:child_process';

/** Builds the pages that the browser tests share. */
export default function setup() {
  const { NODE_ENV: _, ...env } = process.env;
  for (const site of ['lab', 'examples'])
    execFileSync(process.execPath, ['bin/gable.mjs', 'build', '--config', `tests/fixtures/${site}/gable.config.js`], {
      env,
    });
}
