import type { EventRoute, PortRoute, SendingRoute } from './routes.ts';

/** The definition of a typed channel between the two halves of a plugin. Make one with {@link port}. */
export interface Port<Kind extends PortKind = PortKind, Payload = unknown, Answer = unknown> {
  /** Which way it carries, and whether it keeps every message or only the latest value. */
  readonly kind: Kind;
  /** The value of an input or a state before it is first set. */
  readonly initial?: Payload;
  /** Where its messages go when the world is on a server, and who may send them. */
  readonly route?: (SendingRoute & EventRoute) | undefined;
  /** It exists only for the type checker, and is never set. */
  readonly types?: {
    /** The type of what is sent. */
    payload: Payload;
    /** The type of a request's answer. */
    answer: Answer;
  };
}

/** The five kinds of port. {@link port} explains each. */
export type PortKind = 'input' | 'command' | 'request' | 'state' | 'event';
/** A plugin's port definitions, by name. */
export type Ports = Readonly<Record<string, Port>>;

/**
 * Makes the entries of a contract's `ports`, which are the channels between its halves. Each half finds its end in
 * `ctx.ports`. Payloads are copied between the threads, so `structuredClone` must be able to copy them. A port holds at
 * most 10,000 waiting messages. Each takes a `route`, which matters only when the world is on a server.
 *
 * @example
 * ```ts
 * const ports = {
 *   fire: port.command<Ray>(),
 *   ammo: port.state(12),
 *   hit: port.event<{ at: Vec3 }>(),
 *   countTargets: port.request<void, number>(),
 * };
 * ```
 */
export const port = {
  /**
   * A value that the main half sets with `set(value)`. The worker half reads `value`, or listens with `on`. Only the
   * latest value arrives.
   */
  input: <T>(initial: T, route?: SendingRoute<NoInfer<T>>): Port<'input', T> => ({ kind: 'input', initial, route }),
  /**
   * Messages that the main half sends with `send(payload)`, and the worker half hears with `on`. All arrive, in order.
   */
  command: <T = void>(route?: SendingRoute<T>): Port<'command', NoInfer<T>> => ({ kind: 'command', route }),
  /**
   * Questions that the main half asks with `await request(payload)`, in order with commands. The worker half replies
   * with `answer(handler)`. A {@link GableError} that the handler throws rejects only that request.
   */
  request: <T = void, Answer = void>(route?: SendingRoute<T>): Port<'request', NoInfer<T>, NoInfer<Answer>> => ({
    kind: 'request',
    route,
  }),
  /**
   * A value that the worker half sets with `set(value)`. The main half reads `value`, or listens with `on`. Only the
   * latest value arrives.
   */
  state: <T>(initial: T, route?: PortRoute): Port<'state', T> => ({ kind: 'state', initial, route }),
  /**
   * Messages that the worker half sends with `emit(payload)`, and the main half hears with `on`. All arrive, in order.
   */
  event: <T = void>(route?: EventRoute<T>): Port<'event', NoInfer<T>> => ({ kind: 'event', route }),
};

/**
 * Undoes a registration, such as that of a listener. You need to call it only to end something early, because all that
 * a plugin has registered is undone when it stops.
 */
export type Dispose = () => void;
/** A function that is told of a value. It may be async. If it throws or its promise rejects, its plugin is stopped. */
export type Listener<T> = (value: T) => unknown;

/** The receiving end of an input or a state port. */
export interface Latest<T> {
  /** The value that arrived last, or the port's initial value. */
  readonly value: T;
  /** Calls `listener` when a new value arrives. */
  on(listener: Listener<T>): Dispose;
}

/**
 * The main half's end of each port, by name. What a port has depends on its kind:
 *
 * - input: `value` and `set(value)`
 * - command: `send(payload)`
 * - request: `request(payload)`, which returns a promise of the answer
 * - state: `value` and `on(listener)`
 * - event: `on(listener)`
 */
export type MainPorts<P extends Ports> = {
  readonly [Name in keyof P]: P[Name] extends Port<infer Kind, infer T, infer Answer>
    ? {
        /** The end of a `port.input`. */
        input: {
          /** The value that was set last, or the port's initial value. */
          readonly value: T;
          /** Gives the worker half a new value, with the next frame. */
          set(value: T): void;
        };
        /** The end of a `port.command`. */
        command: {
          /** Queues a message for the worker half. */
          send(payload: T): void;
        };
        /** The end of a `port.request`. */
        request: {
          /** Asks the worker half. It rejects with `Cancelled` if the plugin stops or the world is replaced first. */
          request(payload: T): Promise<Answer>;
        };
        /** The end of a `port.state`. */
        state: Latest<T>;
        /** The end of a `port.event`. */
        event: {
          /** Calls `listener` for each message that the worker half emits. */
          on(listener: Listener<T>): Dispose;
        };
      }[Kind]
    : never;
};

/**
 * The worker half's end of each port, by name. What a port has depends on its kind:
 *
 * - input: `value` and `on(listener)`
 * - command: `on(listener)`
 * - request: `answer(handler)`
 * - state: `value` and `set(value, transfer?)`
 * - event: `emit(payload, transfer?)`
 *
 * `transfer` lists buffers to move to the main thread without a copy. The worker cannot use them afterwards.
 */
export type WorkerPorts<P extends Ports> = {
  readonly [Name in keyof P]: P[Name] extends Port<infer Kind, infer T, infer Answer>
    ? {
        /** The end of a `port.input`. */
        input: Latest<T>;
        /** The end of a `port.command`. */
        command: {
          /** Calls `listener` for each message that is sent, between two ticks. */
          on(listener: Listener<T>): Dispose;
        };
        /** The end of a `port.request`. */
        request: {
          /** Sets the function that answers each request. It may throw a `GableError` to refuse one. */
          answer(handler: (payload: T) => Answer | Promise<Answer>): Dispose;
        };
        /** The end of a `port.state`. */
        state: {
          /** The value that was set last, or the port's initial value. */
          readonly value: T;
          /** Gives the main thread a new value. Buffers in `transfer` are moved instead of copied. */
          set(value: T, transfer?: ArrayBufferLike[]): void;
        };
        /** The end of a `port.event`. */
        event: {
          /** Queues a message for the main thread. Buffers in `transfer` are moved instead of copied. */
          emit(payload: T, transfer?: ArrayBufferLike[]): void;
        };
      }[Kind]
    : never;
};
