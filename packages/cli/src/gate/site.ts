/** Builds the game with the gate's page in place of its own, and serves it on loopback. */
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import * as vite from 'vite';
import type { GameFlags } from '../commands/headless.ts';
import { ISOLATION } from '../commands/serve.ts';
import { requireConfig } from '../config/load.ts';
import gable from '../vite/plugin.ts';

export interface Site {
  readonly url: string;
  close(): Promise<void>;
}

const ENTRY = 'virtual:gable-gate';
const PAGE_SCRIPT = vite.normalizePath(fileURLToPath(new URL('./page.js', import.meta.url)));

const ENTRY_SOURCE = `
  import { start } from 'virtual:gable';
  import { playOnPage } from ${JSON.stringify(PAGE_SCRIPT)};
  window.playForGate = (job) => playOnPage(start, job);`;

const HTML = `<!doctype html>
<meta charset="utf-8">
<link rel="icon" href="data:,">
<canvas style="position: fixed; inset: 0; width: 100%; height: 100%"></canvas>
<script type="module" src="./gable-gate.js"></script>`;

const entry: vite.Plugin = {
  name: 'gable:gate',
  resolveId: (id) => (id === ENTRY ? `\0${ENTRY}` : null),
  load: (id) => (id === `\0${ENTRY}` ? ENTRY_SOURCE : null),
};

export async function serveGame({ config, build, without }: GameFlags): Promise<Site> {
  const file = requireConfig(config);
  const root = dirname(file);
  const outDir = await mkdtemp(join(tmpdir(), 'gable-gate-'));
  const remove = () => rm(outDir, { recursive: true, force: true });
  const shared = { root, base: './', logLevel: 'error' } as const;
  try {
    await vite.build({
      ...shared,
      plugins: [entry, gable({ config: file, build, without, onReport() {} })],
      build: { outDir, rolldownOptions: { input: ENTRY, output: { entryFileNames: 'gable-gate.js' } } },
    });
    await writeFile(join(outDir, 'index.html'), HTML);
    const preview = { host: '127.0.0.1', port: 0, open: false, headers: ISOLATION };
    const server = await vite.preview({ ...shared, configFile: false, appType: 'mpa', build: { outDir }, preview });
    return { url: server.resolvedUrls!.local[0]!, close: () => server.close().then(remove) };
  } catch (error) {
    await remove();
    throw error;
  }
}
