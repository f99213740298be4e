import type { Rolldown } from 'vite';

/** The one form in which Vite recognises a Web Worker's script. The group is its path, in quotes. */
const NEW_WORKER = /\bnew Worker\(\s*new URL\(\s*('[^']+'|"[^"]+")\s*,\s*import\.meta\.url/g;

/**
 * Has Vite's search for dependencies go on into the scripts of Web Workers, as if they were imported. It would
 * otherwise find theirs only when one starts, in the middle of play. The code that is served does not change.
 */
export const scanWorkers = (): Rolldown.Plugin => ({
  name: 'gable:scan-workers',
  transform(code, id) {
    if (id.includes('node_modules')) return null;
    const imports = [...code.matchAll(NEW_WORKER)].map(([, path]) => `import ${path};`);
    return imports.length > 0 ? [code, ...imports].join('\n') : null;
  },
});
