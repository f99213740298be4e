import type { Plugin } from 'vite';

export const MARK = 'virtual:gable-mark/';

/** Modules that note their own place in the bundle. One stands on each side of every half, so a stack can name its plugin. */
export const marks = (): Plugin => ({
  name: 'gable:marks',
  resolveId: (id) => (id.startsWith(MARK) ? `\0${id}` : null),
  load: (id) => (id.startsWith(`\0${MARK}`) ? 'export default new Error().stack;' : null),
});
