import { type Fault, GableError, type Marker, type OptionsOf, Registry, physics } from '@gable/core';
import {
  type Batch,
  type Changes,
  Entities,
  Host,
  type HostedPlugin,
  type Message,
  type Timings,
  drainChanges,
} from '@gable/core/host';
import { Edits } from '../grid/edits.ts';
import type { Grid } from '../grid/grid.ts';
import type { Hidden } from '../physics/queries.ts';
import { PhysicsWorld } from '../physics/world.ts';
import { ActionQueue } from './actions.ts';
import { builtinHalf } from './builtin.ts';
import { CellEntities } from './cells.ts';
import { WORKER_PHASES, type WorkerPhase } from './context.ts';
import { workerContext } from './create-context.ts';
import { StateHash } from './hash.ts';
import { Jobs } from './jobs.ts';
import { openGrid, withSpawn } from './land.ts';
import { WorkerPortHub } from './ports.ts';
import { Sections } from './sections.ts';
import { Tasks } from './tasks.ts';

export interface SimulationHost {
  /** In running order, without the engine's own. */
  readonly plugins: readonly HostedPlugin[];
  readonly timings: Timings;
  /** Says that long work is getting on. */
  heartbeat(): void;
  /** This world cannot go on. */
  fatal(fault: Fault): void;
}

/** One world, from the map that it starts with until it is replaced. */
export class Simulation {
  tick: number;
  markers: readonly Marker[];
  readonly seed: number;
  readonly heartbeat: () => void;
  readonly entities: Entities;
  readonly grid: Grid;
  readonly edits: Edits;
  readonly physics: PhysicsWorld;
  readonly sections: Sections;
  readonly cells: CellEntities;
  readonly jobs: Jobs;
  readonly host: Host<WorkerPhase, number>;
  readonly hub = new WorkerPortHub();
  readonly actions = new ActionQueue();
  readonly tasks = new Tasks();
  readonly hiders = new Registry<Hidden>();
  readonly isHidden: Hidden = (x, y, z) => this.hiders.items.some((hidden) => hidden(x, y, z));
  readonly #timings: Timings;
  readonly #hash = new StateHash();
  readonly #editRow: number;
  #reading = false;
  #sent: { markers: readonly Marker[]; nextEntity: number };

  constructor(start: NonNullable<Batch['start']>, { plugins, timings, heartbeat, fatal }: SimulationHost) {
    const { map, options, active } = start;
    this.heartbeat = heartbeat;
    const all = [{ contract: physics, half: builtinHalf(this) }, ...plugins];
    this.#timings = timings;
    this.#editRow = timings.row('physics', 'edits');
    this.tick = map.tick;
    this.seed = map.seed;
    this.jobs = new Jobs(timings.now);
    this.entities = new Entities(
      all.flatMap(({ contract }) => contract.components),
      true,
    );
    this.entities.nextId = map.nextEntity;
    this.entities.assertWritable = () => {
      if (this.#reading)
        throw new GableError(
          'A job or a "publish" system may only read the world. Change it in a task, or in another phase.',
        );
    };
    const report = (fault: Omit<Fault, 'tick'>) =>
      this.hub.push({ kind: 'fault', fault: { ...fault, tick: this.tick } });
    this.grid = openGrid(start, { plugins, timings, heartbeat, report });
    this.markers = withSpawn(map.markers, this.grid);
    this.edits = new Edits(this.grid, heartbeat);
    this.physics = new PhysicsWorld(
      this.entities,
      this.grid,
      this.isHidden,
      timings,
      options.physics as OptionsOf<typeof physics>,
    );
    this.cells = new CellEntities(this.entities, this.grid);
    this.edits.onRedefine = () => this.physics.terrain.rebuildAll();
    this.edits.onChange = ({ boxes }) => {
      this.physics.terrain.edited(boxes);
      this.cells.edited(boxes);
    };
    this.sections = new Sections(map, this.entities, this.physics);
    this.#sent = { markers: map.markers, nextEntity: map.nextEntity };
    this.host = new Host(all, WORKER_PHASES, {
      thread: 'worker',
      timings,
      entities: this.entities,
      tick: () => this.tick,
      extend: (scope, contract) => {
        this.sections.wake(scope.id);
        return workerContext(this, scope, contract);
      },
      stopping: ({ id }) => this.sections.park(id),
      // After a trap, Rapier's memory cannot be trusted.
      fault: (fault, error) =>
        error instanceof WebAssembly.RuntimeError ? fatal(fault) : this.hub.push({ kind: 'fault', fault }),
    });
    for (const { id } of this.host.contracts) this.host.setOptions(id, options[id] ?? {});
    for (const { id } of this.host.contracts) if (active.includes(id)) this.host.start(id);
    this.#flushEdits();
  }

  handle(message: Message): void {
    if (message.kind === 'button') this.actions.setButton(message.name, message.down, message.already);
    else if (message.kind === 'vector') this.actions.setVector(message.name, message.value);
    else if (message.kind === 'options') this.host.setOptions(message.plugin, message.values);
    else if (message.kind !== 'switch') this.hub.receive(message);
    else if (message.on) this.host.start(message.plugin);
    else this.host.stop(message.plugin);
    this.#flushEdits();
  }

  step(): void {
    const { host } = this;
    const tick = ++this.tick;
    this.actions.beginTick();
    host.run('commands', tick);
    host.run('simulate', tick);
    this.tasks.run();
    this.#flushEdits();
    this.physics.step(tick);
    host.run('move', tick);
    host.run('queries', tick);
    // So that a checkpoint, which is taken between ticks, misses nothing.
    this.#flushEdits();
  }

  hash = (): number => this.#hash.of(this.grid, this.entities, [this.markers, ...this.sections.states()]);
  publish = (): void => this.#readOnly(() => this.host.run('publish', this.tick));
  runJobs = (milliseconds: number, urgentOnly?: boolean): boolean =>
    this.#readOnly(() => this.jobs.run(milliseconds, urgentOnly));

  /** Nothing, if nothing has changed. */
  takeChanges(): Changes | undefined {
    const { grid, markers, entities } = this;
    const cells = grid.takeChanges();
    const palette = grid.palette.takeChanges();
    const sent = this.#sent;
    this.#sent = { markers, nextEntity: entities.nextId };
    const changes = {
      ...cells,
      entities: drainChanges(entities),
      sections: this.sections.take(),
      nextEntity: entities.nextId,
      ...(markers !== sent.markers && { markers }),
      ...(palette.length > 0 && { palette }),
    };
    const listed =
      (cells.edits ?? cells.chunks).length +
      changes.sections.length +
      changes.entities.components.length +
      changes.entities.destroyed.length;
    return listed > 0 || changes.markers || changes.palette || entities.nextId !== sent.nextEntity
      ? changes
      : undefined;
  }

  dispose(): void {
    this.host.stopAll();
    this.physics.free();
  }

  #flushEdits(): void {
    if (this.edits.waiting > 0) this.#timings.measure(this.#editRow, () => this.edits.flush());
  }

  #readOnly<T>(work: () => T): T {
    this.#reading = true;
    try {
      return work();
    } finally {
      this.#reading = false;
    }
  }
}
