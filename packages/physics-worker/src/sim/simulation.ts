import { type Fault, GableError, type Marker, type OptionsOf, Registry, type Side, physics } from '@gable/core';
import {
  type Changes,
  Entities,
  Host,
  type HostedPlugin,
  type Message,
  type Timings,
  type WorkerStart,
  drainChanges,
} from '@gable/core/host';
import { Edits } from '../grid/edits.ts';
import type { Grid } from '../grid/grid.ts';
import type { Hidden } from '../physics/queries.ts';
import { guardBodies } from '../physics/rules.ts';
import { PhysicsWorld } from '../physics/world.ts';
import { builtinHalf } from './builtin.ts';
import { CellDataStore } from './cell-data.ts';
import { CellEntities } from './cells.ts';
import { WORKER_PHASES, type WorkerPhase } from './context.ts';
import { workerContext } from './create-context.ts';
import { Excuses } from './excuses.ts';
import { StateHash } from './hash.ts';
import { Jobs } from './jobs.ts';
import { openGrid, withSpawn } from './land.ts';
import { Roster } from './players.ts';
import { WorkerPortHub } from './ports.ts';
import { Sections } from './sections.ts';
import { Tasks } from './tasks.ts';
import { Warnings } from './warnings.ts';

type PlayerMessage = Extract<Message, { port: string } | { kind: 'button' | 'vector' }>;

export interface SimulationHost {
  /** In running order, without the engine's own. */
  readonly plugins: readonly HostedPlugin[];
  readonly timings: Timings;
  /** Says that long work is getting on. */
  heartbeat(): void;
  /** This world cannot go on. */
  fatal(fault: Fault): void;
}

/** A plugin whose worker half belongs elsewhere is on all the same, so that its entities live and it can be required. */
function asRunOn(side: Side, plugin: HostedPlugin): HostedPlugin {
  const { runs = 'authority' } = plugin.contract;
  const belongsElsewhere = (side === 'authority' && runs === 'viewer') || (side === 'replica' && runs === 'authority');
  return belongsElsewhere ? { contract: plugin.contract } : plugin;
}

/** One world, from the map that it starts with until it is replaced. */
export class Simulation {
  tick: number;
  markers: readonly Marker[];
  readonly seed: number;
  readonly side: Side;
  readonly heartbeat: () => void;
  readonly entities: Entities;
  readonly grid: Grid;
  readonly edits: Edits;
  readonly physics: PhysicsWorld;
  readonly sections: Sections;
  readonly cells: CellEntities;
  readonly cellData: CellDataStore = new CellDataStore(this);
  readonly jobs: Jobs;
  readonly host: Host<WorkerPhase, number>;
  readonly players: Roster;
  readonly warnings: Warnings;
  readonly #excuses = new Excuses(this);
  readonly hub: WorkerPortHub = new WorkerPortHub(() => this.players.sender.id, this.#excuses.follow);
  readonly tasks = new Tasks();
  readonly hiders = new Registry<Hidden>();
  readonly isHidden: Hidden = (x, y, z) => this.hiders.items.some((hidden) => hidden(x, y, z));
  readonly #timings: Timings;
  readonly #hash = new StateHash();
  readonly #editRow: number;
  #reading = false;
  #sent: { markers: readonly Marker[]; nextEntity: number };

  constructor(start: WorkerStart, { plugins, timings, heartbeat, fatal }: SimulationHost) {
    const { map, options, active, guests = [], place } = start;
    this.side = place?.side ?? 'alone';
    this.heartbeat = heartbeat;
    const all = [
      { contract: physics, half: builtinHalf(this) },
      ...plugins.map((plugin) => (place?.watched ? plugin : asRunOn(this.side, plugin))),
    ];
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
    this.warnings = new Warnings(timings, (output) => this.hub.push(output));
    this.players = new Roster(this.entities, guests, this.warnings.unheard, place);
    const report = (fault: Omit<Fault, 'tick'>) =>
      this.hub.push({ kind: 'fault', fault: { ...fault, tick: this.tick } });
    const warn = (text: string) => this.hub.push({ kind: 'warning', text });
    this.grid = openGrid(start, { plugins, timings, heartbeat, report, warn });
    this.markers = withSpawn(map.markers, this.grid);
    this.edits = new Edits(this.grid, heartbeat);
    this.physics = new PhysicsWorld(
      this.entities,
      this.grid,
      this.isHidden,
      timings,
      options.physics as OptionsOf<typeof physics>,
    );
    guardBodies(this.entities);
    this.cells = new CellEntities(this.entities, this.grid);
    this.edits.onRedefine = () => this.physics.terrain.rebuildAll();
    this.edits.onChange = ({ boxes }) => this.physics.terrain.edited(boxes);
    this.edits.cellData = this.cellData;
    this.sections = new Sections(map, this.entities, this.physics, heartbeat, this.warnings);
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
      stopping: ({ id }) => this.stopping(id),
      excuses: this.#excuses.covers,
      // After a trap, Rapier's memory cannot be trusted.
      fault: (fault, error) =>
        error instanceof WebAssembly.RuntimeError ? fatal(fault) : this.hub.push({ kind: 'fault', fault }),
    });
    for (const { id } of this.host.contracts) this.host.setOptions(id, options[id] ?? {});
    for (const { id } of this.host.contracts) {
      if (active.includes(id)) this.host.start(id);
      heartbeat();
    }
    this.#flushEdits();
  }

  /** Whether a job or a `publish` system is running, which may only read. */
  get reading(): boolean {
    return this.#reading;
  }

  /** The edits that a message leads to are made at once, so their vetoes and listeners also see its sender. */
  handle(message: Message): void {
    this.#dispatch(message);
    this.#flushEdits();
    this.players.sender = this.players.me;
  }

  /** Runs a test's work between two ticks, and makes the edits that it asks for. */
  visit<T>(work: () => T): T {
    try {
      return work();
    } finally {
      this.#flushEdits();
    }
  }

  step(): void {
    const { host } = this;
    const tick = ++this.tick;
    this.players.beginTick();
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

  hash = (): number => this.#hash.of(this.grid, this.entities, this.markers, this.sections.states());
  publish = (): void => this.#readOnly(() => this.host.run('publish', this.tick));
  runJobs = (milliseconds: number, urgentOnly?: boolean): boolean =>
    this.#readOnly(() => this.jobs.run(milliseconds, urgentOnly));

  /** Nothing, if nothing has changed. `thorough` is as in a batch. */
  takeChanges(thorough: boolean): Changes | undefined {
    this.sections.catchUp(thorough);
    const { grid, markers, entities } = this;
    const cells = grid.takeChanges();
    const palette = grid.palette.takeChanges();
    const sent = this.#sent;
    this.#sent = { markers, nextEntity: entities.nextId };
    const changes = {
      ...cells,
      entities: drainChanges(entities, this.warnings.unsavable),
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

  /** The engine's own figures for the profiler. */
  counters(): Record<string, number> {
    const { bodies, terrain } = this.physics;
    return {
      'physics.bodies': bodies.byEntity.size,
      'physics.awake bodies': bodies.awake,
      'physics.entities': this.entities.size,
      ...this.grid.counters(),
      'colliders.regions': terrain.size,
      'engine.job backlog': this.jobs.backlog,
    };
  }

  dispose(): void {
    this.host.stopAll();
    this.physics.free();
  }

  protected stopping(plugin: string): void {
    this.sections.park(plugin);
  }

  #dispatch(message: Message): void {
    const { host, players } = this;
    switch (message.kind) {
      case 'options':
        if (host.has(message.plugin)) host.setOptions(message.plugin, message.values);
        return;
      case 'switch':
        return message.on ? host.start(message.plugin) : host.stop(message.plugin);
      case 'join':
        return players.join({ id: message.from, name: message.name });
      case 'tick':
        return;
      case 'waiting':
        return players.wait(message.players);
      case 'leave':
        players.leave(message.from);
        return this.hub.forget(message.from);
      default:
        return this.#dispatchFromPlayer(message);
    }
  }

  #dispatchFromPlayer(message: PlayerMessage): void {
    const sender = this.players.get(message.from ?? this.players.me.id);
    if (!sender) {
      // A guest of the live game is not in a replay's world.
      const refusal = `The player "${message.from}" is not in this world.`;
      if (message.kind === 'request')
        this.hub.push({ kind: 'refusal', id: message.id, message: refusal, cancelled: true });
      return;
    }
    this.players.sender = sender;
    if (message.kind === 'button') sender.actions.setButton(message.name, message.down, message.already);
    else if (message.kind === 'vector') sender.actions.setVector(message.name, message.value);
    else this.hub.receive(message);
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
