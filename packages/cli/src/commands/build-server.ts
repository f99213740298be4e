/** `gable build --server`. */
import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { GableError, writeMap } from '@gable/core';
import { findServerModule, loadConfig, requireConfig } from '../config/load.ts';
import { planOf } from '../config/plan.ts';
import { nodeWorkerEntry, serverEntry } from '../entries.ts';
import { bundleEntry } from '../node/bundle.ts';
import { diskFiles } from '../node/files.ts';
import { LAYOUT, SERVER_OUT } from '../server/layout.ts';
import { buildPage } from '../server/page.ts';
import { firstMapOf, requireNetwork } from '../server/project.ts';
import { sizeTable } from '../vite/sizes.ts';
import { bundleGame } from './headless.ts';
import type { ServeFlags } from './serve.ts';

/** Writes a folder that serves the game with nothing but Node. */
export async function buildServer(flags: ServeFlags): Promise<number> {
  const file = requireConfig(flags.config);
  const { config, root } = await loadConfig(file);
  const plan = planOf(config, flags);
  requireNetwork(plan);
  const outDir = flags.out === undefined ? join(root, SERVER_OUT) : resolve(flags.out);
  const map = plan.game.map === undefined ? undefined : await firstMapOf(plan, root, () => bundleGame(flags));
  clear(outDir);

  const shared = { plan, root, outDir, standalone: { parts: LAYOUT.parts } };
  await bundleEntry({ ...shared, name: 'server', source: serverEntry(plan, findServerModule(root)) });
  await bundleEntry({ ...shared, name: 'worker', source: nodeWorkerEntry(plan) });
  if (map) await diskFiles.write(join(outDir, LAYOUT.map), writeMap(map));
  const report = await buildPage(file, flags, join(outDir, LAYOUT.site));
  if (report) process.stdout.write(`${sizeTable(report)}\n\n`);
  if (report && flags.report) await diskFiles.write(flags.report, `${JSON.stringify(report, null, 2)}\n`);
  process.stdout.write(`Run the server with: node ${relative('.', join(outDir, LAYOUT.server))}\n`);
  return 0;
}

/** Deletes an earlier build, and nothing else. A server that was started in the folder keeps its worlds there. */
function clear(folder: string): void {
  const held = existsSync(folder) ? readdirSync(folder) : [];
  if (held.length > 0 && !(held.includes(LAYOUT.server) && held.includes(LAYOUT.parts)))
    throw new GableError(`"${folder}" holds other files than a server's build. Name an empty folder or a new one.`);
  for (const name of Object.values(LAYOUT)) rmSync(join(folder, name), { recursive: true, force: true });
  mkdirSync(join(folder, LAYOUT.parts), { recursive: true });
}
