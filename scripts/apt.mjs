// Installs the programs that tests need, where that takes no password: as root on Debian.
import { existsSync, readFileSync } from 'node:fs';
import { run } from './shell.mjs';

export const hasApt =
  existsSync('/etc/os-release') &&
  /^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8')) &&
  process.getuid() === 0;

export function aptInstall(...packages) {
  run('apt-get', ['update', '-qq']);
  run('apt-get', ['install', '-y', '-qq', '--no-install-recommends', ...packages]);
}
