/** The worker of a game that can be played together. The generated worker entry is built with it. */
import { GableError } from '@gable/core';
import { defineWorker } from '@gable/physics-worker';
import { Simulation, type SimulationEndpoint, serve } from '@gable/physics-worker/host';
import net from '../contract.ts';
import { spliced } from '../markers.ts';
import { Replica } from './replica.ts';

const half = defineWorker(net, (ctx) => {
  ctx.ports.markers.answer((splices) => {
    const markers = spliced(ctx.markers, splices);
    if (!markers) throw new GableError('Someone else has just changed that marker, so your change was not made.');
    ctx.setMarkers(markers);
  });
});

/** Answers exchanges as `serve` does. A world that is on a server is run as this player's replica of it. */
export function serveReplica(...[endpoint, plugins]: Parameters<typeof serve>): SimulationEndpoint {
  const withHalf = plugins.map((plugin) => (plugin.contract.id === net.id ? { ...plugin, half } : plugin));
  const served = serve(endpoint, withHalf);
  served.makeSimulation = (start, host) =>
    start.place?.side === 'replica' ? new Replica(start, host) : new Simulation(start, host);
  return served;
}
