// Builds the manual and the API reference into apps/docs/dist, and fails if anything in them is wrong.
import { join, relative } from 'node:path';
import { root } from '../../scripts/shell.mjs';
import { buildSite } from './src/site.mjs';

const folder = join(root, 'apps/docs/dist');
const problems = await buildSite(root, folder);
for (const problem of problems) console.error(problem);
console.log(`The site is in ${relative(root, folder)}. Open its index.html, or put the folder on any static host.`);
process.exitCode = problems.length > 0 ? 1 : 0;
