// Finds a redis-server for the slow tests. Run by itself, it gets one if there is none.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onPath } from '../packages/cli/find-browser.mjs';
import { aptInstall, hasApt } from './apt.mjs';
import { root, run } from './shell.mjs';

/** Where micromamba puts it. */
const PREFIX = join(root, 'node_modules', '.cache', 'redis');

export const findRedis = () =>
  [...onPath(['redis-server']), join(PREFIX, 'bin', 'redis-server')].find((file) => existsSync(file));

if (process.argv[1] === fileURLToPath(import.meta.url) && !findRedis()) {
  if (hasApt) {
    console.log('The slow tests need redis-server, and there is none. Installing it with apt.');
    aptInstall('redis-server');
  } else if (onPath(['micromamba']).some((file) => existsSync(file))) {
    console.log('The slow tests need redis-server, and there is none. Installing it with micromamba.');
    run('micromamba', ['create', '-y', '-q', '-p', PREFIX, '--override-channels', '-c', 'conda-forge', 'redis-server']);
  } else {
    console.log('There is no redis-server, so its tests are skipped. Install Redis or micromamba to run them.');
  }
}
