import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, readdirSync, rmSync } from 'node:fs';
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

/** The folders of the packages that are published. */
export const packageFolders = (checkout = root) =>
  ['packages', 'packages/plugins']
    .flatMap((parent) => readdirSync(join(checkout, parent)).map((name) => join(checkout, parent, name)))
    .filter((folder) => existsSync(join(folder, 'package.json')));

/** Runs a program with the workspace's tools on the path, and ends this process if it fails. `quiet` prints only then. */
export function run(program, args, { cwd = root, quiet = false } = {}) {
  const windows = process.platform === 'win32';
  const words = windows ? args.map((word) => `"${word}"`) : args;
  const { status, error, stdout } = spawnSync(program, words, {
    cwd,
    env,
    stdio: ['inherit', quiet ? 'pipe' : 'inherit', 'inherit'],
    shell: windows,
  });
  if (status === 0) return;
  console.error(error ? `Cannot run ${program}: ${error.message}` : String(stdout ?? ''));
  process.exit(status ?? 1);
}

/** A machine may have no pnpm, or one that does not run on its Node. After the first install the workspace has its own. */
export function pnpm(args, options) {
  if (existsSync(join(root, 'node_modules/.pnpm')) && existsSync(join(root, 'node_modules/pnpm')))
    return run('pnpm', args, options);
  // What npm has installed here is of no use to the workspace.
  rmSync(join(root, 'node_modules'), { recursive: true, force: true });
  return run('npx', ['-y', packageManager, ...args], options);
}
