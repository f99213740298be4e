export { defineConfig } from './config/types.ts';
export type { BuildConfig, GableConfig, PluginEntry, RapierFlavour } from './config/types.ts';
