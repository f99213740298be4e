import { type Edit, GableError, type Port, physics } from '@gable/core';
import { type Changes, type Message, type Request, type WorkerStart, copyPayload } from '@gable/core/host';
import { Simulation, type SimulationHost } from '@gable/physics-worker/host';
import type { Role } from '../api.ts';
import net from '../contract.ts';
import type { PlayerMessage, Snapshot } from '../protocol.ts';
import { SnapshotReader } from '../wire/snapshot-reader.ts';
import { Echoes } from './echoes.ts';
import { Halves } from './halves.ts';
import { Prediction } from './prediction.ts';
import { Routes } from './routes.ts';

/** Once the server has run this many ticks and the page none, the page is taken to be hidden. */
const IDLE_TICKS = 15;
/** Rapier hears of moved bodies only in a step. A hidden page's replica makes one in this many of the server's ticks. */
const IDLE_TICKS_A_STEP = 600;
/** A player who is this many steps ahead of the server has lost it, and waits. */
const MOST_PENDING = 180;

/** One player's copy of a world that is on a server. It follows the snapshots, and predicts that player's own steps. */
export class Replica extends Simulation {
  readonly #epoch: number;
  readonly #reader: SnapshotReader;
  readonly #routes: Routes;
  readonly #prediction: Prediction;
  readonly #halves: Halves;
  readonly #echoes = new Echoes();
  /** The values that the page has of the network's state ports. */
  readonly #states = { backlog: 0, corrections: 0 };
  /** The requests to `net.settle`, each with the number of the step that it waits for. */
  #settling: { readonly id: number; readonly step: number }[] = [];
  /** Whether the first snapshot is in. Until then no tick is run, and no step is sent. */
  #hasBegun = false;
  /** The server's tick in the latest snapshot, and what that was at the page's last tick and at Rapier's last step. */
  #serverTick: number;
  #tickedAt: number;
  #steppedAt: number;

  constructor(start: WorkerStart, host: SimulationHost) {
    // After a crash the map is the page's checkpoint, which holds entities.
    super({ ...start, map: { ...start.map, sections: {} }, active: [] }, host);
    this.physics.bodies.inert = true;
    this.#serverTick = this.tick;
    this.#tickedAt = this.tick;
    this.#steppedAt = this.tick;
    this.#epoch = start.place?.epoch ?? 0;
    this.#reader = new SnapshotReader(this.host.contracts);
    this.#routes = new Routes(this.host.contracts);
    const runner = { handle: (message: PlayerMessage) => this.#predict(message), tick: () => super.step() };
    this.#prediction = new Prediction(this, runner, this.#routes.predictedInputs);
    this.#halves = new Halves(this.host, host.plugins, {
      edits: this.#prediction.edits,
      isReplaying: () => this.#prediction.isReplaying,
      predicts: (key, port, payload) => this.#predictsEvent(key, port, payload),
    });
    for (const { id } of this.host.contracts) {
      if (start.active.includes(id)) this.visit(() => this.#halves.start(id));
      this.heartbeat();
    }
  }

  override handle(message: Message): void {
    switch (message.kind) {
      case 'switch':
        return this.visit(() => (message.on ? this.#halves.start(message.plugin) : this.#halves.stop(message.plugin)));
      case 'input':
      case 'command':
      case 'request':
      case 'button':
      case 'vector':
        return this.#route(message);
      default:
        return super.handle(message);
    }
  }

  override step(): void {
    this.#tickedAt = this.#serverTick;
    if (!this.#hasBegun) return;
    if (this.#prediction.steps.pending.length > MOST_PENDING) return this.#prediction.watch();
    this.#steppedAt = this.#serverTick;
    this.#prediction.tick();
  }

  /** It is called once in each exchange, just before the reply is made. */
  override takeChanges(thorough: boolean): Changes | undefined {
    if (this.#hasBegun) this.#finishExchange();
    // An entity that a replay has destroyed and made again has never gone, as far as the page can tell.
    const { entities } = this;
    entities.destroyed = entities.destroyed.filter((entity) => !entities.exists(entity));
    return this.#prediction.fades.whileDrawn(() => super.takeChanges(thorough));
  }

  override counters(): Record<string, number> {
    const { corrections, replays, steps } = this.#prediction;
    return {
      ...super.counters(),
      'net.corrections': corrections,
      'net.replays': replays,
      'net.ticks ahead': steps.ticksAhead,
    };
  }

  /** A plugin that stops on this machine leaves its entities alone, since they are the server's. */
  protected override stopping(): void {}

  #route(message: PlayerMessage): void {
    const staysHere = this.#routes.staysHere(message);
    if (staysHere && 'port' in message && message.plugin === net.id) return this.#handleOwn(message);
    if (staysHere || this.#resolvesKnownBlock(message)) return super.handle(message);
    this.#prediction.steps.add(message);
    const predicted = this.#routes.predictionOf(message);
    if (predicted) this.#prediction.handle(predicted);
  }

  /** Finding a block that is in the palette only reads, so anyone may. */
  #resolvesKnownBlock(message: PlayerMessage): boolean {
    if (message.kind !== 'request' || this.#routes.portOf(message) !== physics.ports.resolve) return false;
    return typeof message.payload === 'string' && this.grid.palette.find(message.payload) !== undefined;
  }

  #predict(message: PlayerMessage): void {
    if (message.kind === 'request') return this.visit(() => this.#predictEdit(message));
    if (!('port' in message)) return super.handle(message);
    // A handler may change its payload, which has yet to go to the server, and may be handled again in a replay.
    super.handle({ ...message, payload: copyPayload(message.plugin, message.port, message.payload) });
  }

  /** The answer is the server's to give, and so is the refusal of a bad edit. */
  #predictEdit({ payload }: Request): void {
    try {
      if (this.#prediction.edits.canPredict(payload as Edit))
        this.edits.apply(this.edits.check(physics.id, payload as Edit));
    } catch (error) {
      if (!(error instanceof GableError)) throw error;
    }
  }

  #handleOwn(message: Extract<PlayerMessage, { port: string }>): void {
    if (message.kind === 'request') this.#settling.push({ id: message.id, step: this.#prediction.steps.lastOrder });
    if (message.port === 'role') this.#routes.role = message.payload as Role;
    if (message.port !== 'snapshot') return;
    const snapshot = this.#reader.read(message.payload as Uint8Array, this.grid);
    if (snapshot) this.visit(() => this.#apply(snapshot));
  }

  #apply(snapshot: Snapshot): void {
    const { palette, markers } = snapshot;
    this.#hasBegun = true;
    this.#serverTick = snapshot.tick;
    for (const [, block] of palette ?? []) this.grid.palette.define(block);
    if (palette) this.#halves.startWaiting();
    if (markers) this.markers = markers;
    this.#prediction.reconcile(snapshot);
    for (const output of snapshot.outputs) {
      if (!this.#isEcho(output)) this.hub.push(output);
    }
    this.#echoes.acknowledge(snapshot.ack);
    this.#setState('backlog', snapshot.backlog);
    this.#setState('corrections', this.#prediction.corrections);
  }

  #predictsEvent(key: string, port: Port | undefined, payload: unknown): boolean {
    if (!this.#isAboutOwn(port, payload)) return false;
    this.#echoes.expect(key, this.#prediction.steps.open.number);
    return true;
  }

  #isEcho(output: Snapshot['outputs'][number]): boolean {
    if (output.kind !== 'event' || !this.#isAboutOwn(this.#routes.portOf(output), output.payload)) return false;
    return this.#echoes.take(`${output.plugin}.${output.port}`);
  }

  #isAboutOwn(port: Port | undefined, payload: unknown): boolean {
    if (!port?.route?.predicted) return false;
    const own = this.players.me.entity;
    return own !== undefined && port.route.about?.(payload) === own;
  }

  #finishExchange(): void {
    const prediction = this.#prediction;
    const isIdle = this.#serverTick - this.#tickedAt > IDLE_TICKS;
    if (isIdle) prediction.catchUp();
    if (this.#serverTick - this.#steppedAt > IDLE_TICKS_A_STEP) {
      this.#steppedAt = this.#serverTick;
      this.visit(() => this.physics.step(this.tick));
    }
    prediction.note();
    const due = prediction.steps.takeDue(isIdle);
    if (due) this.hub.push({ kind: 'event', plugin: net.id, port: 'steps', payload: { epoch: this.#epoch, ...due } });
    this.#answerSettled();
  }

  #answerSettled(): void {
    const { steps, fades } = this.#prediction;
    for (const { id, step } of this.#settling) {
      if (step > steps.ack) continue;
      // Whoever waits for this is about to read where things are.
      fades.endAll();
      this.hub.push({ kind: 'answer', id, value: undefined });
    }
    this.#settling = this.#settling.filter(({ step }) => step > steps.ack);
  }

  #setState(port: 'backlog' | 'corrections', value: number): void {
    if (this.#states[port] === value) return;
    this.#states[port] = value;
    this.hub.push({ kind: 'state', plugin: net.id, port, payload: value });
  }
}
