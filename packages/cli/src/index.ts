export { defineConfig } from './config/types.ts';
export type { BuildConfig, GableConfig, PluginEntry, RapierFlavour } from './config/types.ts';
export { defineLevel } from './level/types.ts';
export type { Level, LevelScript } from './level/types.ts';
