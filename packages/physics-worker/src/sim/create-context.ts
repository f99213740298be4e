import {
  type Context,
  type Contract,
  type Marker,
  type Registry,
  type Side,
  hashText,
  seededRandom,
} from '@gable/core';
import { type Entities, type Host, type Scope, checkMarkers } from '@gable/core/host';
import { physicsFor } from '../physics/api.ts';
import type { Hidden } from '../physics/queries.ts';
import type { PhysicsWorld } from '../physics/world.ts';
import type { CellEntities } from './cells.ts';
import type { Visibility, WorkerContext, WorkerPhase } from './context.ts';
import type { Jobs } from './jobs.ts';
import type { Roster } from './players.ts';
import type { WorkerPortHub } from './ports.ts';
import type { Sections } from './sections.ts';
import type { Tasks } from './tasks.ts';
import { type VoxelParts, voxelsFor } from './voxels.ts';

/** The parts that a worker half reaches through its context. */
export interface ContextParts extends VoxelParts {
  readonly tick: number;
  readonly seed: number;
  readonly side: Side;
  markers: readonly Marker[];
  readonly host: Pick<Host<WorkerPhase, number>, 'addSystem'>;
  readonly entities: Entities;
  readonly physics: PhysicsWorld;
  readonly hub: WorkerPortHub;
  readonly players: Roster;
  readonly cells: CellEntities;
  readonly sections: Sections;
  readonly jobs: Jobs;
  readonly tasks: Tasks;
  readonly hiders: Registry<Hidden>;
  readonly isHidden: Hidden;
}

/** What a worker half gets beyond the context that both threads share. */
export function workerContext(
  parts: ContextParts,
  scope: Scope,
  contract: Contract,
): Omit<WorkerContext, keyof Context<Contract, 'worker'>> {
  const { grid, entities, players } = parts;
  const physics = physicsFor(scope, parts.physics, entities);
  const random = seededRandom(hashText(scope.id, parts.seed + parts.tick));
  return {
    system: (phase, run) => parts.host.addSystem(scope, phase, run),
    ports: parts.hub.portsFor(scope, contract),
    get tick() {
      return parts.tick;
    },
    side: parts.side,
    players: players.apiFor(scope),
    actions: players.actions,
    grid,
    voxels: voxelsFor(parts, scope),
    cells: parts.cells.apiFor(scope.id),
    physics,
    visibility: visibilityFor(parts, scope),
    get markers() {
      return parts.markers;
    },
    setMarkers(markers) {
      entities.assertWritable();
      parts.markers = structuredClone(checkMarkers(markers));
    },
    focus: () => players.sender.entity,
    random() {
      entities.assertWritable();
      return random();
    },
    saved: (options) => parts.sections.saved(scope.id, options),
    job: (name, work, options) => parts.jobs.add(scope, name, () => work({ grid, physics }), options),
    task(name, work) {
      entities.assertWritable();
      return parts.tasks.add(scope, name, work());
    },
  };
}

function visibilityFor({ hiders, isHidden }: Pick<ContextParts, 'hiders' | 'isHidden'>, scope: Scope): Visibility {
  // A guard would time each call, and these are made for single cells.
  const contained =
    (hidden: Hidden): Hidden =>
    (x, y, z) => {
      try {
        return hidden(x, y, z);
      } catch (error) {
        scope.fail('visibility', error);
        return false;
      }
    };
  return { isHidden, hide: (hidden) => hiders.add(scope, contained(hidden)) };
}
