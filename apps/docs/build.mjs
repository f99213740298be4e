// Builds the manual and the API reference into apps/docs/dist, and fails if anything in them is wrong.
// It also takes the path of another built checkout.
import { join, relative, resolve } from 'node:path';
import { root } from '../../scripts/shell.mjs';
import { buildSite } from './src/site.mjs';

const checkout = resolve(process.argv[2] ?? root);
const folder = join(checkout, 'apps/docs/dist');
const problems = await buildSite(checkout, folder);
for (const problem of problems) console.error(problem);
console.log(`The site is in ${relative(checkout, folder)}. Open its index.html, or put the folder on any static host.`);
process.exitCode = problems.length > 0 ? 1 : 0;
