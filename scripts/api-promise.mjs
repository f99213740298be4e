// Fails if the built packages lack or have changed anything public that a release in api/released had.
// With `--freeze [CHECKOUT]`, adds a built checkout, by default this one, to the releases. See docs/releases.md.
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { breaksBetween } from './api/compare.mjs';
import { namesIn, namesLost } from './api/names.mjs';
import { builtDeclarations, freeze, readRelease } from './api/releases.mjs';
import { root } from './shell.mjs';

const releases = join(root, 'api', 'released');

async function addRelease(checkout) {
  const { version } = JSON.parse(readFileSync(join(checkout, 'package.json'), 'utf8'));
  const folder = join(releases, version);
  if (existsSync(folder)) {
    console.error(`Version ${version} is frozen already, and a release never changes. Raise the version first.`);
    process.exit(1);
  }
  freeze(folder, checkout, await namesIn(checkout));
}

async function checkReleases() {
  const declarations = builtDeclarations(root);
  const names = await namesIn(root);
  for (const version of readdirSync(releases)) {
    const release = readRelease(join(releases, version));
    const breaks = [...breaksBetween(release.declarations, declarations), ...namesLost(release.names, names)];
    if (breaks.length === 0) continue;
    console.error(`A program written for ${version} may no longer work:\n  ${breaks.join('\n  ')}`);
    process.exitCode = 1;
  }
}

const [flag, checkout = root] = process.argv.slice(2);
if (flag === '--freeze') await addRelease(resolve(checkout));
else await checkReleases();
