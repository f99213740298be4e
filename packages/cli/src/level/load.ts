import { resolve } from 'node:path';
import { GableError } from '@gable/core';
import * as vite from 'vite';
import type { LevelScript } from './types.ts';

export interface ScriptLoader {
  load(file: string): Promise<LevelScript>;
  /** The project's own modules that have been loaded so far. */
  files(): Set<string>;
}

/**
 * Runs TypeScript, which Node 20 cannot, with stacks that give the source's lines. Vite's `runnerImport` would close
 * its runner at once, and the script could then import nothing while it runs.
 */
export async function scriptLoader(): Promise<ScriptLoader> {
  // Packages are left to Node, so that the script and the game share one copy of the engine.
  const script = { consumer: 'server', dev: { moduleRunnerTransform: true }, resolve: { external: true } } as const;
  const config = await vite.resolveConfig(
    { configFile: false, envDir: false, publicDir: false, logLevel: 'silent', environments: { script } },
    'serve',
  );
  const environment = vite.createRunnableDevEnvironment('script', config, {
    hot: false,
    runnerOptions: { hmr: false },
  });
  await environment.init();
  return {
    async load(file) {
      const module = await environment.runner.import<{ default?: unknown }>(resolve(file));
      if (typeof module.default === 'function') return module.default as LevelScript;
      throw new GableError('Its default export must be a function. Write: export default defineLevel((level) => {})');
    },
    files: () => new Set(environment.moduleGraph.fileToModulesMap.keys()),
  };
}
