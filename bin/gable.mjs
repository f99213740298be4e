#!/usr/bin/env node
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
// A checkout has the workspace. An installed copy has what scripts/pack.mjs made of it.
const checkout = existsSync(join(root, 'packages'));
const packages = join(root, checkout ? 'packages' : 'packed/node_modules/@gable');
const { requireSupportedNode } = await import(pathToFileURL(join(packages, 'cli/node-version.mjs')).href);
requireSupportedNode();

const commands = join(packages, 'cli/dist/commands/index.js');
if (!existsSync(commands)) {
  console.error('gable: the engine is not built yet. Run "npm run build" first.');
  process.exit(1);
}

const plugins = checkout ? join(packages, 'plugins') : packages;
/** These would change what a script does and what a converted map holds, so only a config or a server switches them on. */
const GAME_RULES = ['health', 'inventory', 'mining'];
const names = readdirSync(plugins).filter((name) => checkout || name.startsWith('plugin-'));
const contractOf = (name) => join(plugins, name, 'dist/contract.js');
const all = names.map(contractOf);
const bundled = names.filter((name) => !GAME_RULES.includes(name.replace(/^plugin-/, ''))).map(contractOf);

/** The folder with a tarball of each package. A checkout makes them when they are asked for. */
async function packed() {
  if (!checkout) return join(root, 'packed');
  const { pack } = await import('../scripts/pack.mjs');
  return pack();
}

const { main } = await import(pathToFileURL(commands).href);
await main(process.argv, { bundled, all, packed });
