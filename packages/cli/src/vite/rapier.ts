import { readFileSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { GableError } from '@gable/core';
import { type Plugin, type Rolldown, normalizePath } from 'vite';
import { engineFile } from '../config/plugin-files.ts';
import type { RapierFlavour } from '../config/types.ts';

const RAPIER = '@dimforge/rapier3d';
const SIMD = '@dimforge/rapier3d-simd-compat';
/** Modules that export a flavour of Rapier once its wasm is running. */
const STARTED = '\0gable-rapier';
const STARTED_SIMD = '\0gable-rapier-simd';
const EMPTY = '\0gable-rapier-empty';

const rapierFile = (name: string) =>
  realpathSync(createRequire(engineFile('@gable/physics-worker')).resolve(`${RAPIER}/${name}`));
export const rapierWasm = (): string => rapierFile('rapier_wasm3d_bg.wasm');

const quote = (file: string) => JSON.stringify(normalizePath(file));

/** Where a simulation runs, which decides how it gets Rapier's wasm. `node-anywhere` has it inside, for another machine. */
export type Host = 'page' | 'node' | 'node-anywhere';

/** Adds the wasm to a bundle. The page's and the worker's get the same file, since its name follows from its bytes. */
export function emitWasm(bundle: Rolldown.PluginContext): { address: string; size: number } {
  const source = readFileSync(rapierWasm());
  const reference = bundle.emitFile({ type: 'asset', name: 'rapier.wasm', source });
  return { address: `import.meta.ROLLUP_FILE_URL_${reference}`, size: source.length };
}

const startFrom = (bytes: string) => `
    const { instance } = await WebAssembly.instantiate(${bytes}, imports);
    __wbg_set_wasm(instance.exports);`;

/** Source that starts the wasm with `imports`. In Node that is at once. On a page the worker runs before it has come. */
const STARTERS: Record<Host, (bundle: Rolldown.PluginContext) => string> = {
  page: (bundle) => `
    import { startLater } from ${quote(engineFile('@gable/physics-worker/host'))};
    startLater(${emitWasm(bundle).address}, imports, __wbg_set_wasm);`,
  node: () => `
    import { readFileSync } from 'node:fs';
    ${startFrom(`readFileSync(${quote(rapierWasm())})`)}`,
  'node-anywhere': () => startFrom(`Buffer.from('${readFileSync(rapierWasm(), 'base64')}', 'base64')`),
};

/**
 * Source that starts the wasm and exports all of Rapier. The wasm itself says which functions it needs, and from which
 * file. If a version of Rapier lacks one of the names that are imported here, the build fails.
 */
function startedSource(host: Host, bundle: Rolldown.PluginContext): string {
  const needs = WebAssembly.Module.imports(new WebAssembly.Module(readFileSync(rapierWasm())));
  const bindings = needs[0]!.module;
  const names = needs.map(({ name }) => name).join(', ');
  return `
    export * from ${quote(rapierFile('rapier.js'))};
    export { default } from ${quote(rapierFile('rapier.js'))};
    import { __wbg_set_wasm, ${names} } from ${quote(rapierFile(bindings))};
    const imports = { ${JSON.stringify(bindings)}: { ${names} } };
    ${STARTERS[host](bundle)}`;
}

/**
 * Gives Rapier its wasm in the bundle of a simulation. Vite's own loader would fetch it only once the worker's script
 * runs, and again for each new worker. So Rapier's import of the wasm gets an empty module, and `startedSource` hands
 * it the real one. Rapier's JavaScript is bundled as it comes.
 *
 * A game may have other workers, to which the page hands nothing. `isSimulation` tells them apart by their entries.
 */
export function rapierLoader(host: Host, isSimulation: (entries: string[]) => boolean = () => true): Plugin {
  let wanted = false;
  return {
    name: 'gable:rapier-loader',
    enforce: 'pre',
    buildStart({ input }) {
      wanted = this.environment.mode === 'build' && isSimulation(Object.values(input));
    },
    async resolveId(id, importer) {
      if (!wanted || !importer) return null;
      if (id.endsWith('.wasm')) return resolve(dirname(importer), id) === rapierWasm() ? EMPTY : null;
      if (id !== RAPIER) return null;
      // Another copy of Rapier, which a plugin may bring, is left to Vite.
      const found = await this.resolve(`${RAPIER}/rapier.js`, importer);
      return found && realpathSync(found.id) === rapierFile('rapier.js') ? STARTED : null;
    },
    load(id) {
      if (id === EMPTY) return 'export {};';
      return id === STARTED ? { code: startedSource(host, this), moduleSideEffects: true } : null;
    },
  };
}

/** Points imports of Rapier at the flavour that the build has chosen. `rapierLoader` belongs before it in the list. */
export function rapierFlavour(flavour: () => RapierFlavour, root: () => string): Plugin {
  return {
    name: 'gable:rapier',
    enforce: 'pre',
    resolveId(id, importer) {
      if (id !== RAPIER) return null;
      // The plain flavour names no entry point in its package.json.
      return flavour() === 'simd' ? STARTED_SIMD : this.resolve(`${RAPIER}/rapier.js`, importer);
    },
    async load(id) {
      if (id !== STARTED_SIMD) return null;
      const found = await this.resolve(SIMD, join(root(), 'package.json'));
      if (!found)
        throw new GableError(`This build asks for Rapier's "simd" flavour. Install it: npm install ${SIMD}@0.21.0`);
      return `import { init } from ${quote(found.id)}; await init(); export * from ${quote(found.id)};`;
    },
  };
}
