/** All that the folder of a production build's server holds. Only `site` is served. */
export const LAYOUT = {
  server: 'server.mjs',
  worker: 'worker.mjs',
  /** The parts of those two that are loaded later, and the files that they name. */
  parts: 'parts',
  map: 'first.gable',
  site: 'site',
} as const;

export const SERVER_OUT = 'dist-server';
