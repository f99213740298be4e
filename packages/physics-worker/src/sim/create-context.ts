import { type Context, type Contract, Focus, hashText, seededRandom } from '@gable/core';
import { type Scope, checkMarkers } from '@gable/core/host';
import { physicsFor } from '../physics/api.ts';
import type { WorkerContext } from './context.ts';
import type { Simulation } from './simulation.ts';
import { voxelsFor } from './voxels.ts';

/** What a worker half gets beyond the context that both threads share. */
export function workerContext(
  sim: Simulation,
  scope: Scope,
  contract: Contract,
): Omit<WorkerContext, keyof Context<Contract, 'worker'>> {
  const { grid, entities } = sim;
  const physics = physicsFor(scope, sim.physics, entities);
  const random = seededRandom(hashText(scope.id, sim.seed + sim.tick));
  return {
    system: (phase, run) => sim.host.addSystem(scope, phase, run),
    ports: sim.hub.portsFor(scope, contract),
    get tick() {
      return sim.tick;
    },
    actions: sim.actions,
    grid,
    voxels: voxelsFor(sim, scope),
    cells: sim.cells.apiFor(scope.id),
    physics,
    visibility: {
      isHidden: sim.isHidden,
      hide: (hidden) =>
        sim.hiders.add(scope, (x, y, z) => {
          try {
            return hidden(x, y, z);
          } catch (error) {
            scope.fail('visibility', error);
            return false;
          }
        }),
    },
    get markers() {
      return sim.markers;
    },
    setMarkers(markers) {
      entities.assertWritable();
      sim.markers = structuredClone(checkMarkers(markers));
    },
    focus: () => entities.oldest(Focus),
    random() {
      entities.assertWritable();
      return random();
    },
    saved: (options) => sim.sections.saved(scope.id, options),
    job: (name, work, options) => sim.jobs.add(scope, name, () => work({ grid, physics }), options),
    task(name, work) {
      entities.assertWritable();
      return sim.tasks.add(scope, name, work());
    },
  };
}
