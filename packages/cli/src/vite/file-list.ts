import { FILE_LIST } from '@gable/core/host';
import type { Plugin } from 'vite';
import type { Plan } from '../config/plan.ts';
import { withAssetNames } from '../node/assets.ts';
import { listFiles } from '../node/list-files.ts';

/** Gives `ctx.files.list` the files in `public` and the plugins' assets, in a game where some plugin asks for that. */
export function fileList(plan: () => Plan): Plugin {
  /** It is empty in a project that has switched the folder off. */
  let folder = '';
  const isWanted = () => plan().plugins.some(({ contract }) => contract.listsFiles);
  const listed = async () => JSON.stringify(await withAssetNames(folder ? await listFiles(folder) : [], plan().assets));

  return {
    name: 'gable:file-list',
    configResolved({ publicDir }) {
      folder = publicDir;
    },
    configureServer(server) {
      if (!isWanted()) return;
      server.middlewares.use(server.config.base + FILE_LIST, (_, response, next) => {
        function answer(text: string): void {
          response.writeHead(200, { 'content-type': 'application/json', 'cache-control': 'no-store' });
          response.end(text);
        }
        listed().then(answer, next);
      });
    },
    async generateBundle() {
      if (isWanted()) this.emitFile({ type: 'asset', fileName: FILE_LIST, source: await listed() });
    },
  };
}
