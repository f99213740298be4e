import { pathToFileURL } from 'node:url';
import { workerData } from 'node:worker_threads';
import type { HostedPlugin } from '@gable/core/host';
import type { SimulationEndpoint } from '@gable/physics-worker/host';

/** What the worker's entry for Node exports. */
export interface BundledWorker {
  readonly simulation: SimulationEndpoint;
  readonly plugins: readonly HostedPlugin[];
}

/** For a launcher: starts the worker's own entry. */
export const startBundledWorker = (): Promise<BundledWorker> =>
  import(/* @vite-ignore */ pathToFileURL(workerData as string).href);
