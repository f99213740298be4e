import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { join } from 'node:path';
import { lookup } from 'mrmime';
import type { Plugin } from 'vite';
import type { Plan } from '../config/plan.ts';
import { type Asset, findAsset, listAssets } from '../node/assets.ts';

/** Serves the assets of the plugins that are on, and copies them into a build. */
export function pluginAssets(plan: () => Plan): Plugin {
  /** It is empty in a project that has switched the folder off. */
  let publicFolder = '';

  /** The game's own file of the same path comes before the plugin's. */
  function contentsOf({ path, file }: Asset): Promise<Buffer> {
    const replacement = join(publicFolder, path);
    return readFile(publicFolder && existsSync(replacement) ? replacement : file);
  }

  async function serve(request: IncomingMessage, response: ServerResponse, next: () => void): Promise<void> {
    const asset = await findAsset(`plugins${request.url}`, plan().assets);
    if (!asset) return next();
    const contents = await contentsOf(asset);
    const type = lookup(asset.path) ?? 'application/octet-stream';
    response.writeHead(200, { 'content-type': type, 'cache-control': 'no-store' });
    response.end(contents);
  }

  return {
    name: 'gable:plugin-assets',
    configResolved({ publicDir }) {
      publicFolder = publicDir;
    },
    configureServer(server) {
      server.middlewares.use(`${server.config.base}plugins`, (request, response, next) => {
        serve(request, response, next).catch(next);
      });
    },
    async generateBundle() {
      for (const asset of await listAssets(plan().assets)) {
        this.emitFile({ type: 'asset', fileName: asset.path, source: await contentsOf(asset) });
      }
    },
  };
}
