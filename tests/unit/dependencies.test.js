import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packageFolders, root } from '../../scripts/shell.mjs';

const dependenciesOf = (folder) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')).dependencies ?? {};

// An installed `gable` command runs from copies of the packages, which have no dependencies of their own.
test('the root package depends on every library that a package needs', () => {
  const needed = packageFolders().flatMap((folder) => Object.keys(dependenciesOf(folder)));
  const missing = needed.filter((name) => !name.startsWith('@gable/') && !(name in dependenciesOf(root)));
  expect(missing).toEqual([]);
});
