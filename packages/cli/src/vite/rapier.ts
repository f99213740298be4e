import { readFileSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, normalize } from 'node:path';
import { GableError } from '@gable/core';
import type { Plugin } from 'vite';
import { engineFile } from '../config/plugin-files.ts';
import type { RapierFlavour } from '../config/types.ts';
import { pruned } from './prune.ts';

const RAPIER = '@dimforge/rapier3d';
const SIMD = '@dimforge/rapier3d-simd-compat';
const STARTED = '\0gable-rapier-simd';
/** Marks the engine's own copy of Rapier in a build. Any other code that imports Rapier gets all of it, as it comes. */
const OURS = '?gable';
const GLUE = './rapier_wasm3d_bg.js';

const simulation = () => dirname(engineFile('@gable/physics-worker'));
const rapierFile = (name: string) =>
  realpathSync(createRequire(join(simulation(), 'index.js')).resolve(`${RAPIER}/${name}`));
export const rapierWasm = (): string => rapierFile('rapier_wasm3d_bg.wasm');

/** Source that defines `compiled`, the wasm's module. A page begins to fetch and compile it before its worker's script has come. */
const COMPILED = {
  page: () => `
    const { compiled, problem } = await new Promise((resolve) => self.addEventListener('message', ({ data }) => resolve(data), { once: true }));
    if (problem) throw new Error(problem);`,
  node: () => `
    import { readFileSync } from 'node:fs';
    const compiled = await WebAssembly.compile(readFileSync(${JSON.stringify(rapierWasm())}));`,
};

let smaller: Map<string, string> | undefined;

function ourCopy(file: string, host: keyof typeof COMPILED): string {
  if (!file.endsWith('rapier_wasm3d.js'))
    return (smaller ??= pruned(dirname(rapierWasm()), join(simulation(), 'physics'))).get(normalize(file))!;
  const imports = readFileSync(rapierFile(GLUE), 'utf8')
    .match(/(?<=^export function )__\w+/gm)!
    .join();
  return `import { ${imports} } from '${GLUE}';
    export * from '${GLUE}';
    ${COMPILED[host]()}
    __wbg_set_wasm((await WebAssembly.instantiate(compiled, { '${GLUE}': { ${imports} } })).exports);`;
}

/** Points the engine's imports of Rapier at the flavour that the build has chosen. */
export function rapierFlavour(
  flavour: () => RapierFlavour,
  root: () => string,
  host: keyof typeof COMPILED = 'node',
): Plugin {
  return {
    name: 'gable:rapier',
    enforce: 'pre',
    async resolveId(id, importer = '') {
      if (importer.endsWith(OURS))
        return id.startsWith('.') ? (await this.resolve(id, importer.slice(0, -OURS.length)))!.id + OURS : null;
      if (id !== RAPIER) return null;
      if (flavour() === 'simd') return STARTED;
      // The plain flavour names no entry point in its package.json.
      const found = await this.resolve(`${RAPIER}/rapier.js`, importer, { skipSelf: true });
      return found && this.environment.mode === 'build' && normalize(importer).startsWith(simulation())
        ? found.id + OURS
        : found;
    },
    async load(id) {
      if (id.endsWith(OURS))
        return {
          code: ourCopy(id.slice(0, -OURS.length), host),
          moduleSideEffects: id.includes('rapier_wasm3d.js') || id.includes('/raw.js'),
        };
      if (id !== STARTED) return null;
      const found = await this.resolve(SIMD, join(root(), 'package.json'));
      if (!found)
        throw new GableError(`This build asks for Rapier's "simd" flavour. Install it: npm install ${SIMD}@0.21.0`);
      const file = JSON.stringify(found.id);
      return `import { init } from ${file}; await init(); export * from ${file};`;
    },
  };
}
