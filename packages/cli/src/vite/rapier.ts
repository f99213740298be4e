import { join } from 'node:path';
import { GableError } from '@gable/core';
import type { Plugin } from 'vite';
import type { RapierFlavour } from '../config/types.ts';

const RAPIER = '@dimforge/rapier3d';
const SIMD = '@dimforge/rapier3d-simd-compat';
const STARTED = '\0gable-rapier-simd';

/** Points the engine's imports of Rapier at the flavour that the build has chosen. */
export function rapierFlavour(flavour: () => RapierFlavour, root: () => string): Plugin {
  return {
    name: 'gable:rapier',
    enforce: 'pre',
    resolveId(id, importer) {
      if (id !== RAPIER) return null;
      // The plain flavour names no entry point in its package.json.
      return flavour() === 'simd' ? STARTED : this.resolve(`${RAPIER}/rapier.js`, importer, { skipSelf: true });
    },
    async load(id) {
      if (id !== STARTED) return null;
      const found = await this.resolve(SIMD, join(root(), 'package.json'));
      if (!found)
        throw new GableError(`This build asks for Rapier's "simd" flavour. Install it: npm install ${SIMD}@0.21.0`);
      const file = JSON.stringify(found.id);
      return `import { init } from ${file}; await init(); export * from ${file};`;
    },
  };
}
