import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));
const { packageManager } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

const env = {
  ...process.env,
  PATH: join(root, 'node_modules', '.bin') + delimiter + process.env.PATH,
  TURBO_TELEMETRY_DISABLED: '1',
  // Tells the root's `prepare` script that an install is under way already.
  GABLE_INSTALLING: '1',
};

/** Runs a program with the workspace's tools on the path, and ends this process if it fails. */
export function run(program, args, cwd = root) {
  const { status, error } = spawnSync(program, args, { cwd, env, stdio: 'inherit', shell: process.platform === 'win32' });
  if (error) console.error(`Cannot run ${program}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

/** A machine may have no pnpm, or one that does not run on its Node. After the first install the workspace has its own. */
export function pnpm(args, cwd = root) {
  if (existsSync(join(root, 'node_modules', 'pnpm'))) run('pnpm', args, cwd);
  else run('npx', ['-y', packageManager, ...args], cwd);
}
