/** What the generated worker entry and the benchmarks are built with. Plugins have no use for it. */
import { type Half, type Contract, physics } from '@gable/core';
import { type WorkerApi, orderPlugins } from '@gable/core/host';
import { type Endpoint, expose, transfer } from 'comlink';
import { SimulationEndpoint } from './endpoint/endpoint.ts';

export { SimulationEndpoint };
export { Simulation, type SimulationHost } from './sim/simulation.ts';

/** Answers the main thread's exchanges on `endpoint`. */
export function serve(
  endpoint: Endpoint,
  plugins: readonly { contract: Contract; half?: Half<'worker'> }[],
): SimulationEndpoint {
  const given = plugins
    .filter(({ contract }) => contract.id !== physics.id)
    .map((plugin) => ({ ...plugin, options: {} }));
  const ordered = orderPlugins([{ contract: physics as Contract, options: {} }, ...given]).slice(1);
  const simulation = new SimulationEndpoint(ordered, (signal) => endpoint.postMessage(signal));
  const api: WorkerApi = {
    async exchange(batch) {
      const { reply, transfer: buffers } = await simulation.exchange(batch);
      return transfer(reply, buffers as Transferable[]);
    },
  };
  expose(api, endpoint);
  endpoint.postMessage({ gable: 'ready' });
  return simulation;
}
export { startLater } from './late-wasm.ts';
