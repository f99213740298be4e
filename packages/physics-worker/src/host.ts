/** What the generated worker entry and the benchmarks are built with. Plugins have no use for it. */
import { type Half, type Contract, physics } from '@gable/core';
import { type WorkerApi, orderPlugins } from '@gable/core/host';
import { type Endpoint, expose, transfer } from 'comlink';
import { Server } from './sim/server.ts';

export { Server };

/** Answers the main thread's exchanges on `endpoint`. */
export function serve(endpoint: Endpoint, plugins: readonly { contract: Contract; half?: Half<'worker'> }[]): Server {
  const given = plugins
    .filter(({ contract }) => contract.id !== physics.id)
    .map((plugin) => ({ ...plugin, options: {} }));
  const ordered = orderPlugins([{ contract: physics as Contract, options: {} }, ...given]).slice(1);
  const server = new Server(ordered, (signal) => endpoint.postMessage(signal));
  const api: WorkerApi = {
    async exchange(batch) {
      const { reply, transfer: buffers } = await server.exchange(batch);
      return transfer(reply, buffers as Transferable[]);
    },
  };
  expose(api, endpoint);
  endpoint.postMessage({ gable: 'ready' });
  return server;
}
