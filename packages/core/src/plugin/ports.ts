/** A typed channel between the two halves of a plugin. The types exist only at compile time. */
export interface Port<Kind extends PortKind = PortKind, Payload = unknown, Answer = unknown> {
  readonly kind: Kind;
  readonly initial?: Payload;
  readonly types?: { payload: Payload; answer: Answer };
}

export type PortKind = 'input' | 'command' | 'request' | 'state' | 'event';
export type Ports = Readonly<Record<string, Port>>;

export const port = {
  /** Main to worker. The latest value wins. */
  input: <T>(initial: T): Port<'input', T> => ({ kind: 'input', initial }),
  /** Main to worker, in order, none lost. */
  command: <T = void>(): Port<'command', NoInfer<T>> => ({ kind: 'command' }),
  /** Main to worker, in order with commands, and answered. */
  request: <T = void, Answer = void>(): Port<'request', NoInfer<T>, NoInfer<Answer>> => ({ kind: 'request' }),
  /** Worker to main. The latest value wins. */
  state: <T>(initial: T): Port<'state', T> => ({ kind: 'state', initial }),
  /** Worker to main, in order, none lost. */
  event: <T = void>(): Port<'event', NoInfer<T>> => ({ kind: 'event' }),
};

export type Dispose = () => void;
/** A listener may be async; if its promise rejects, its plugin is stopped as if it had thrown. */
export type Listener<T> = (value: T) => unknown;

export interface Latest<T> {
  readonly value: T;
  on(listener: Listener<T>): Dispose;
}

export type MainPorts<P extends Ports> = {
  readonly [Name in keyof P]: P[Name] extends Port<infer Kind, infer T, infer Answer>
    ? {
        input: { readonly value: T; set(value: T): void };
        command: { send(payload: T): void };
        request: { request(payload: T): Promise<Answer> };
        state: Latest<T>;
        event: { on(listener: Listener<T>): Dispose };
      }[Kind]
    : never;
};

export type WorkerPorts<P extends Ports> = {
  readonly [Name in keyof P]: P[Name] extends Port<infer Kind, infer T, infer Answer>
    ? {
        input: Latest<T>;
        command: { on(listener: Listener<T>): Dispose };
        request: { answer(handler: (payload: T) => Answer | Promise<Answer>): Dispose };
        state: { readonly value: T; set(value: T, transfer?: ArrayBufferLike[]): void };
        event: { emit(payload: T, transfer?: ArrayBufferLike[]): void };
      }[Kind]
    : never;
};
