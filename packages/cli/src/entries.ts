/** The source of each thread's entry. A plugin that is not in the plan is imported nowhere, so it leaves no byte. */
import { fileURLToPath } from 'node:url';
import { buildId } from './config/build-id.ts';
import { type Plan, hasNetwork, savesMaps } from './config/plan.ts';
import { engineFile } from './config/plugin-files.ts';
import { MARK } from './vite/marks.ts';

const quote = (file: string) => JSON.stringify(file.replaceAll('\\', '/'));
const from = (specifier: string) => quote(engineFile(specifier));

function pluginList({ plugins }: Plan, thread: 'main' | 'worker'): string {
  const lines = [`import { physics as contract0 } from ${from('@gable/core')};`];
  // What plugins share comes first, so that it lies between no half's marks.
  for (const shared of thread === 'main' ? ['@gable/render', '@gable/ui'] : ['@gable/physics-worker'])
    lines.push(`import ${from(shared)};`);
  for (const [index, { file }] of plugins.entries())
    if (file) lines.push(`import contract${index} from ${quote(file)};`);

  const importOfMark = (index: number) => `import mark${index} from '${MARK}${thread}${index}';`;
  const entries: string[] = [];
  lines.push(importOfMark(0));
  for (const [index, plugin] of plugins.entries()) {
    const half = plugin[thread];
    const fields = [`contract: contract${index}`];
    if (thread === 'main') fields.push(`options: JSON.parse(${JSON.stringify(JSON.stringify(plugin.options))})`);
    if (half) {
      lines.push(`import half${index} from ${quote(half)};`);
      fields.push(`half: half${index}`, `marks: [mark${index}, mark${index + 1}]`);
    }
    lines.push(importOfMark(index + 1));
    entries.push(`{ ${fields.join(', ')} }`);
  }
  return `${lines.join('\n')}\nconst plugins = [${entries.join(', ')}];`;
}

function settingsOf(plan: Plan): string {
  const build = { id: buildId(plan), rapier: plan.rapier };
  const withWorker = plan.plugins.filter(({ worker }) => worker).map(({ contract }) => contract.id);
  return JSON.stringify({ ...plan.game, build, ...(hasNetwork(plan) && { withWorker }) });
}

/** Only a build with the network holds the client and the replica. */
const importOfGame = (plan: Plan) =>
  hasNetwork(plan)
    ? `import { createOnlineGame as createGame } from ${from('@gable/net/client')};`
    : `import { createGame } from ${from('@gable/core/host')};`;
const importOfServe = (plan: Plan) =>
  hasNetwork(plan)
    ? `import { serveReplica as serve } from ${from('@gable/net/replica')};`
    : `import { serve } from ${from('@gable/physics-worker/host')};`;

/** What a build tells its page about the files beside it. The dev server has none of this. */
export interface Shipped {
  /** Rapier's wasm, where the page is to compile it for the worker: an expression for its address, and its bytes. */
  readonly wasm?: { readonly address: string; readonly size: number } | undefined;
  /** The paths of the files that have a gzipped copy. */
  readonly gzipped?: readonly string[];
}

export function pageEntry(plan: Plan, workerId: string, dev: boolean, { wasm, gzipped = [] }: Shipped = {}): string {
  const halves = plan.plugins.flatMap(({ main, contract }) => (main && !contract.builtin ? [quote(main)] : []));
  const files =
    dev && savesMaps(plan) ? 'projectFiles(import.meta.env.BASE_URL)' : `builtFiles(${JSON.stringify(gzipped)})`;
  const reloading = `
    import.meta.hot.accept([${halves.join(', ')}], (modules) => {
      for (const module of modules) if (module) for (const game of games) game.reloadMain(module.default);
    });
    import.meta.hot.on('gable:worker', () => games.forEach((game) => game.reloadWorker()));`;
  return `
    import { builtFiles, physicsDownload, projectFiles } from ${from('@gable/core/host')};
    ${importOfGame(plan)}
    import { startOnPage } from ${from('@gable/ui/page')};
    import SimulationWorker from ${JSON.stringify(`${workerId}?worker`)};
    ${pluginList(plan, 'main')}
    ${dev ? `const games = [];${reloading}` : ''}
    export const start = (canvas, { global = 'gable', ...rest } = {}) =>
      startOnPage(canvas, global, () => {
        const download = ${wasm ? `physicsDownload(${wasm.address}, ${wasm.size})` : 'undefined'};
        const connect = () => ${wasm ? 'download.equip' : ''}(new SimulationWorker({ name: 'gable' }));
        const game = createGame({ ...${settingsOf(plan)}, files: ${files}, ...rest, plugins, canvas, connect, download, dev: ${dev} });
        ${dev ? 'games.push(game);' : ''}
        return game;
      });`;
}

export const webWorkerEntry = (plan: Plan): string => `
  ${importOfServe(plan)}
  ${pluginList(plan, 'worker')}
  const simulation = serve(self, plugins);
  self.close = () => { throw new Error("It tried to close the simulation's worker."); };
  self.addEventListener('unhandledrejection', (event) => {
    if (simulation.rejected(event.reason)) event.preventDefault();
  });`;

export const nodeMainEntry = (plan: Plan): string => `
  ${pluginList(plan, 'main')}
  export default { ...${settingsOf(plan)}, map: undefined, plugins };
  export const assets = ${JSON.stringify(plan.assets)};`;

export const nodeWorkerEntry = (plan: Plan): string => `
  import { parentPort } from 'node:worker_threads';
  ${importOfServe(plan)}
  ${pluginList(plan, 'worker')}
  parentPort.start();
  const simulation = serve(parentPort, plugins);
  process.on('unhandledRejection', (reason) => simulation.rejected(reason));
  export { plugins, simulation };`;

/** The main thread of a production server, which needs only the plugins' contracts. */
export function serverEntry(plan: Plan, serverModule: string | undefined): string {
  const imports = plan.plugins.map(({ file }, index) =>
    file
      ? `import contract${index} from ${quote(file)};`
      : `import { physics as contract${index} } from ${from('@gable/core')};`,
  );
  const plugins = plan.plugins.map(
    ({ options }, index) =>
      `{ contract: contract${index}, options: JSON.parse(${JSON.stringify(JSON.stringify(options))}) }`,
  );
  return `
    import { fileURLToPath } from 'node:url';
    import { runStandalone } from ${quote(fileURLToPath(new URL('./server/standalone.js', import.meta.url)))};
    ${imports.join('\n')}
    ${serverModule ? `import config from ${quote(serverModule)};` : 'const config = {};'}
    const game = { ...${settingsOf(plan)}, plugins: [${plugins.join(', ')}] };
    void runStandalone({ folder: fileURLToPath(new URL('.', import.meta.url)), game, config });`;
}
