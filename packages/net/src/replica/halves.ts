import { Cancelled, type Contract, GableError, type Half, type Port } from '@gable/core';
import type { HostedPlugin } from '@gable/core/host';
import type { Voxels, WorkerContext } from '@gable/physics-worker';
import type { Simulation } from '@gable/physics-worker/host';
import type { PredictedEdits } from './predicted-edits.ts';
import { isViewers } from './routes.ts';

/** What the halves need of their replica. */
export interface HalfParts {
  readonly edits: PredictedEdits;
  /** Whether steps are being taken for a second time. */
  isReplaying(): boolean;
  /** Whether the page should hear of this event now. If so, the server's own is not passed on. */
  predicts(key: string, port: Port, payload: unknown): boolean;
}

interface EventEnd {
  emit(payload: unknown, transfer?: ArrayBufferLike[]): void;
}

const doNothing = () => {};

/** Runs the worker halves on a replica, with a context in which they cannot do what only the server may. */
export class Halves {
  readonly #host: Simulation['host'];
  readonly #parts: HalfParts;
  /** The plugins that are switched on, and whose setup needs a block that the server has yet to send. */
  readonly #waiting = new Set<string>();
  #lackedBlock = false;

  constructor(host: Simulation['host'], plugins: readonly HostedPlugin[], parts: HalfParts) {
    this.#host = host;
    this.#parts = parts;
    for (const { contract, half } of plugins) {
      const runsHere = contract.runs === 'viewer' || contract.runs === 'both';
      if (half && runsHere) host.replaceHalf(this.#confined(half));
    }
  }

  start(id: string): void {
    const host = this.#host;
    this.#lackedBlock = false;
    host.start(id);
    const waits = this.#lackedBlock || host.contract(id).requires.some((other) => this.#waiting.has(other.id));
    if (waits) host.stop(id);
    if (waits) this.#waiting.add(id);
    else this.#waiting.delete(id);
  }

  stop(id: string): void {
    this.#waiting.delete(id);
    this.#host.stop(id);
  }

  /** Call it when the palette has grown. */
  startWaiting(): void {
    for (const { id } of this.#host.contracts) if (this.#waiting.has(id)) this.start(id);
  }

  #confined(half: Half): Half {
    const setup = (ctx: WorkerContext) => {
      Object.assign(ctx, {
        ports: this.#portsOf(ctx, half.contract),
        voxels: this.#voxelsOf(ctx, half.contract),
        setMarkers: doNothing,
        ...this.#schedulingOf(ctx, half.contract),
      });
      return half.setup(ctx as never);
    };
    return { ...half, setup };
  }

  /** A replay starts no task again, and is none of a viewer's business. */
  #schedulingOf({ system, task }: WorkerContext, { runs }: Contract): Pick<WorkerContext, 'system' | 'task'> {
    const { isReplaying } = this.#parts;
    const systemOfViewer: typeof system = (phase, run) =>
      system(phase, (tick) => (isReplaying() ? undefined : run(tick)));
    return {
      system: runs === 'viewer' ? systemOfViewer : system,
      task: (name, work) => (isReplaying() ? doNothing : task(name, work)),
    };
  }

  #portsOf(ctx: WorkerContext, contract: Contract): object {
    const ends: Record<string, unknown> = { ...ctx.ports };
    for (const [name, port] of Object.entries(contract.ports)) {
      if (port.kind === 'event') ends[name] = this.#eventEnd(contract, name, ends[name] as EventEnd);
      if (port.kind === 'state' && !isViewers(contract, port)) ends[name] = unsentState(port.initial);
    }
    return ends;
  }

  #eventEnd(contract: Contract, name: string, end: EventEnd): EventEnd {
    const { isReplaying, predicts } = this.#parts;
    const port = contract.ports[name]!;
    const key = `${contract.id}.${name}`;
    return {
      emit(payload, transfer) {
        // What a viewer hears of in a replay, such as an edit that is taken back, it has not heard before.
        if (isReplaying() && contract.runs !== 'viewer') return;
        if (isViewers(contract, port) || predicts(key, port, payload)) end.emit(payload, transfer);
      },
    };
  }

  #voxelsOf({ voxels, grid }: WorkerContext, { runs }: Contract): Voxels {
    const { edits } = this.#parts;
    const lack = (block: string | number): never => {
      const text = `Block "${block}" is not in the palette, and only the server adds to that.`;
      if (runs === 'viewer') throw new GableError(text);
      this.#lackedBlock = true;
      // This ends the prediction, and does not stop the plugin.
      throw new Cancelled(text);
    };
    return {
      ...voxels,
      resolve: (block) => edits.indexOf(block) ?? lack(block),
      define: ({ name }) => grid.palette.find(name) ?? lack(name),
      edit(edit, done) {
        if (edits.canPredict(edit)) voxels.edit(edit, done);
      },
    };
  }
}

/** The page gets this state from the server. */
function unsentState(initial: unknown): object {
  let state = initial;
  return {
    set(value: unknown) {
      state = value;
    },
    get value() {
      return state;
    },
  };
}
