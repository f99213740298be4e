import { cpSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageFolders, pnpm, root } from './shell.mjs';

/**
 * Fills `packed`, which is what the root package carries: a tarball of each package for `gable create` to hand on, and
 * a built copy of each, from which an installed `gable` command runs.
 */
export function pack() {
  const folder = join(root, 'packed');
  rmSync(folder, { recursive: true, force: true });
  pnpm(['--filter', './packages/**', '--reporter=silent', 'pack', '--pack-destination', folder], { quiet: true });
  for (const source of packageFolders()) {
    const { name, version, type, exports, imports, files } = JSON.parse(
      readFileSync(join(source, 'package.json'), 'utf8'),
    );
    const copy = join(folder, 'node_modules', name);
    for (const part of readdirSync(source).filter((one) => one !== 'src' && files.includes(one))) {
      cpSync(join(source, part), join(copy, part), { recursive: true, filter: (file) => !/\.(map|d\.ts)$/.test(file) });
    }
    writeFileSync(join(copy, 'package.json'), JSON.stringify({ name, version, type, exports, imports }));
  }
  return folder;
}
