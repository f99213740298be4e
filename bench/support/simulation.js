import { emptyMap, physics } from '@gable/core';
import { SimulationEndpoint } from '@gable/physics-worker/host';

/** The worker's side of a game, on this thread. `tick` is a whole exchange of one tick, with its reply packed, and gives its timings. */
export async function simulation(plugins, map = emptyMap()) {
  const endpoint = new SimulationEndpoint(
    plugins.map((half) => ({ contract: half.contract, half })),
    () => {},
  );
  const contracts = [physics, ...plugins.map(({ contract }) => contract)];
  const options = Object.fromEntries(
    contracts.map(({ id, options: all }) => [
      id,
      Object.fromEntries(Object.entries(all).map(([name, spec]) => [name, spec.default])),
    ]),
  );
  const { reply } = await endpoint.exchange({
    start: { map, options, active: contracts.map(({ id }) => id), jobBudget: 3 },
    messages: [],
    ticks: 0,
    finishJobs: true,
  });
  return {
    rows: reply.profile.rows,
    tick: async (...messages) => (await endpoint.exchange({ messages, ticks: 1 })).reply.profile,
  };
}

export const spawning = (body) => ({
  kind: 'request',
  id: 0,
  plugin: 'physics',
  port: 'spawn',
  payload: { owner: 'physics', body },
});
