import { Cancelled, GableError, type PlayerId, messageOf } from '@gable/core';
import type { Answer, Request, Supervisor } from '@gable/core/host';
import type { Member, Role } from '../api.ts';
import type { PlayerMessage, Welcome } from '../protocol.ts';
import { Allowances, type Now } from './allowance.ts';
import { Controls } from './controls.ts';
import { type Gate, type Guard, type PortMessage, checkPayload, prohibitionOf } from './guard.ts';
import type { Quota } from './limits.ts';
import type { Visitor } from './record.ts';
import type { Session } from './session.ts';
import type { Presence } from './step-queue.ts';

/** What all the seats of a world share. */
export interface SeatParts {
  readonly supervisor: Pick<Supervisor, 'post' | 'requests'>;
  readonly guard: Guard;
  readonly quotas: Readonly<Record<Role, Quota>>;
  readonly now: Now;
  /** A message has been refused. `text` is for the player, unless the refusal has gone to them as an answer. */
  refused(seat: Seat, text: string | undefined): void;
  /** An answer waits for the next snapshot. */
  answered(): void;
}

/** A player's place in a world, which outlasts a connection. All that they send to the simulation passes through it. */
export class Seat {
  readonly id: PlayerId;
  /** It is what they joined under. The simulation knows them by it until they leave. */
  readonly name: string;
  readonly allowances: Allowances;
  visitor: Visitor;
  /** There is none while the place is being kept. */
  session: Session | undefined;
  /** The tick at which a kept place is given up. */
  keptUntil = Infinity;
  readonly #parts: SeatParts;
  readonly #controls: Controls;
  /** The input ports whose value in the world is this player's, and not the initial one. */
  readonly #setInputs = new Map<Gate, unknown>();
  /** The latest value of each input port that is over its rate. Dropping it would leave a stale one in force. */
  readonly #lateInputs = new Map<Gate, unknown>();
  /** The latest value of each input port that the player may not set, in case they are given a role. */
  readonly #forbiddenInputs = new Map<Gate, unknown>();
  #role: Role = 'guest';
  #unanswered = 0;

  constructor(id: PlayerId, name: string, visitor: Visitor, parts: SeatParts) {
    this.id = id;
    this.name = name;
    this.visitor = visitor;
    this.allowances = new Allowances(parts.now);
    this.#parts = parts;
    this.#controls = new Controls(id, parts.supervisor.post);
  }

  get role(): Role {
    return this.#role;
  }

  get quota(): Quota {
    return this.#parts.quotas[this.#role];
  }

  get member(): Member {
    return { id: this.id, name: this.name, role: this.#role, connected: this.session !== undefined };
  }

  setRole(role: Role): void {
    this.#role = role;
    for (const [gate, payload] of this.#setInputs) {
      if (!prohibitionOf(gate, role, payload)) continue;
      this.#resetInput(gate);
      this.#forbiddenInputs.set(gate, payload);
    }
    for (const [gate, payload] of this.#forbiddenInputs) {
      if (!this.#lateInputs.has(gate)) this.#lateInputs.set(gate, payload);
    }
    this.#forbiddenInputs.clear();
  }

  /** Has the player welcomed anew. Their replica then says again what they hold. */
  interrupt(cause: Welcome['cause']): void {
    this.session?.interrupt(cause);
    this.#controls.release();
  }

  /** The connection is gone, and with it the page that set the inputs. */
  disconnect(): void {
    this.interrupt('join');
    this.session = undefined;
    this.#lateInputs.clear();
    this.#forbiddenInputs.clear();
    for (const gate of this.#setInputs.keys()) this.#resetInput(gate);
  }

  /** Posts the steps that need no tick. */
  takeTickless(): void {
    this.#takeLateInputs();
    this.session?.queue.take(false, this.#take);
  }

  /** Posts what the player does before the next tick. */
  takeTick(): Presence {
    const queue = this.session?.queue;
    const presence = queue?.beginTick() ?? 'absent';
    if (presence === 'playing') this.#controls.resume();
    this.#takeLateInputs();
    queue?.take(true, this.#take);
    if (presence === 'absent') this.#controls.suspend();
    return presence;
  }

  readonly #take = (message: PlayerMessage): void => {
    // An earlier message of the same step may have had the player put out.
    if (!this.session) return;
    try {
      if (message.kind === 'button' || message.kind === 'vector') this.#controls.take(message);
      else this.#takeForPort(message);
    } catch (error) {
      if (message.kind === 'request') this.#refuseRequest(this.session, message.id, error);
      else this.#parts.refused(this, messageOf(error));
    }
  };

  #takeForPort(message: PortMessage): void {
    const gate = this.#parts.guard.gateOf(message);
    if (message.kind === 'input') return this.#takeInput(gate, message.payload);
    const prohibition = prohibitionOf(gate, this.#role, message.payload);
    if (prohibition) throw prohibition;
    if (!this.#isWithinRate(gate)) {
      throw new Cancelled(`"${gate.name}" takes at most ${gate.rate.perSecond} messages a second from one player.`);
    }
    const sent = { from: this.id, plugin: gate.plugin, port: gate.port, payload: checkPayload(gate, message.payload) };
    if (message.kind === 'command') return this.#parts.supervisor.post({ kind: 'command', ...sent });

    if (this.#unanswered >= this.quota.unanswered) {
      throw new GableError(`A player may have at most ${this.quota.unanswered} requests that wait for an answer.`);
    }
    this.#awaitAnswer(message, this.#parts.supervisor.requests.ask(sent));
  }

  #takeInput(gate: Gate, payload: unknown): void {
    if (prohibitionOf(gate, this.#role, payload)) {
      this.#lateInputs.delete(gate);
      this.#forbiddenInputs.set(gate, payload);
      return;
    }
    this.#forbiddenInputs.delete(gate);
    if (!this.#isWithinRate(gate)) {
      this.#lateInputs.set(gate, payload);
      return;
    }
    this.#lateInputs.delete(gate);
    this.#postInput(gate, checkPayload(gate, payload));
    this.#setInputs.set(gate, payload);
  }

  #takeLateInputs(): void {
    if (this.#lateInputs.size === 0) return;
    for (const [{ plugin, port }, payload] of this.#lateInputs) this.#take({ kind: 'input', plugin, port, payload });
  }

  #resetInput(gate: Gate): void {
    this.#setInputs.delete(gate);
    this.#postInput(gate, gate.definition.initial);
  }

  #postInput({ plugin, port }: Gate, payload: unknown): void {
    this.#parts.supervisor.post({ kind: 'input', from: this.id, plugin, port, payload });
  }

  #isWithinRate({ name, rate }: Gate): boolean {
    return this.#role === 'host' || this.allowances.take(name, rate);
  }

  /** The answer goes to the replica that asked, under the id that it gave. A later one knows nothing of the request. */
  #awaitAnswer({ id, plugin }: Request, answer: Promise<unknown>): void {
    const session = this.session!;
    const { follower } = session;
    const settle = (outcome: Answer) => {
      this.#unanswered--;
      if (session.follower !== follower) return;
      follower?.answer(outcome, plugin);
      this.#parts.answered();
    };
    this.#unanswered++;
    answer.then(
      (value) => settle({ kind: 'answer', id, value }),
      (error: unknown) => settle(refusalOf(id, error)),
    );
  }

  #refuseRequest(session: Session, id: number, error: unknown): void {
    session.follower?.answer(refusalOf(id, error));
    this.#parts.refused(this, undefined);
  }
}

function refusalOf(id: number, error: unknown): Answer {
  return { kind: 'refusal', id, message: messageOf(error), cancelled: error instanceof Cancelled };
}
