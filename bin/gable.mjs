#!/usr/bin/env node
import { existsSync, readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const inRoot = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

if (!existsSync(inRoot('packages/cli/dist/commands/index.js'))) {
  console.error('gable: the engine is not built yet. Run "npm run build" first.');
  process.exit(1);
}
const { main } = await import('../packages/cli/dist/commands/index.js');
const bundled = readdirSync(inRoot('packages/plugins')).map((name) => inRoot(`packages/plugins/${name}/dist/contract.js`));
await main(process.argv, { bundled: bundled.filter((file) => existsSync(file)) });
