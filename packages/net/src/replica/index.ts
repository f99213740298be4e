/** The worker of a game that can be played together. The generated worker entry is built with it. */
import { Simulation, type SimulationEndpoint, serve } from '@gable/physics-worker/host';
import { Replica } from './replica.ts';

/** Answers exchanges as `serve` does. A world that is on a server is run as this player's replica of it. */
export function serveReplica(...[endpoint, plugins]: Parameters<typeof serve>): SimulationEndpoint {
  const served = serve(endpoint, plugins);
  served.makeSimulation = (start, host) =>
    start.place?.side === 'replica' ? new Replica(start, host) : new Simulation(start, host);
  return served;
}
