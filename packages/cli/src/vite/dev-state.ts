import type { ViteDevServer } from 'vite';
import type { Plan } from '../config/plan.ts';

/** What Gable's Vite plugin tells the other plugins of `gable dev`, as its `api`. */
export interface DevState {
  readonly plan: () => Plan;
  /** The ids that pages have been given. */
  readonly buildIds: ReadonlySet<string>;
}

export const devStateOf = ({ config }: ViteDevServer): DevState =>
  config.plugins.find(({ name }) => name === 'gable')!.api;
