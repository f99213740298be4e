/** Builds a game with a command's page in place of its own, and serves it on loopback. */
import { mkdtemp, realpath, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as vite from 'vite';
import gable, { type GableViteOptions } from '../vite/plugin.ts';

export interface SiteOptions {
  readonly root: string;
  readonly game: GableViteOptions;
  /** The source of the page's script. It may import `virtual:gable`. */
  readonly script: string;
  /** More of Vite's config for the build. */
  readonly vite: vite.InlineConfig;
  readonly headers?: Record<string, string>;
}

export interface Site {
  readonly url: string;
  /** Holds the built files until the site is closed. */
  readonly folder: string;
  close(): Promise<void>;
}

const ENTRY = 'virtual:gable-page';
const SCRIPT = 'gable-page.js';

const HTML = `<!doctype html>
<meta charset="utf-8">
<link rel="icon" href="data:,">
<canvas style="position: fixed; inset: 0; width: 100%; height: 100%"></canvas>
<script type="module" src="./${SCRIPT}"></script>`;

export async function serveSite({ root, game, script, vite: more, headers = {} }: SiteOptions): Promise<Site> {
  const folder = await realpath(await mkdtemp(join(tmpdir(), 'gable-site-')));
  const remove = () => rm(folder, { recursive: true, force: true });
  const shared = { ...more, root, base: './' };
  const entry: vite.Plugin = {
    name: 'gable:page',
    resolveId: (id) => (id === ENTRY ? `\0${ENTRY}` : null),
    load: (id) => (id === `\0${ENTRY}` ? script : null),
  };
  const rolldownOptions = { input: ENTRY, output: { entryFileNames: SCRIPT } };
  try {
    await vite.build({
      ...shared,
      plugins: [entry, gable({ ...game, onReport() {} })],
      build: { ...more.build, outDir: folder, reportCompressedSize: false, rolldownOptions },
    });
    await writeFile(join(folder, 'index.html'), HTML);
    const server = await vite.preview({
      ...shared,
      configFile: false,
      appType: 'mpa',
      build: { outDir: folder },
      preview: { host: '127.0.0.1', port: 0, open: false, headers },
    });
    return { url: server.resolvedUrls!.local[0]!, folder, close: () => server.close().then(remove) };
  } catch (error) {
    await remove();
    throw error;
  }
}
