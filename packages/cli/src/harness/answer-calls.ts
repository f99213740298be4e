/** The worker's end of the calls in calls.ts. It loads nothing of the engine, so that a worker starts sooner. */
import { type MessagePort, parentPort } from 'node:worker_threads';

export type Handlers = Record<string, (...args: never[]) => unknown>;
export type Answer = { readonly value: unknown } | { readonly error: { name: string; message: string; stack: string } };

export interface Call {
  readonly gable: 'call';
  readonly name: string;
  readonly args: readonly unknown[];
  /** Each call has a port of its own, which closes if the worker ends. */
  readonly port: MessagePort;
}

export function answerCalls(handlers: Handlers): void {
  parentPort!.on('message', (call: Call) => {
    if (call.gable === 'call') void answer(call, handlers[call.name]!);
  });
}

async function answer({ args, port }: Call, handler: Handlers[string]): Promise<void> {
  try {
    sendResult(port, await handler(...(args as never[])));
  } catch (thrown) {
    const { name, message, stack = '' } = thrown instanceof Error ? thrown : new Error(String(thrown));
    port.postMessage({ error: { name, message, stack } } satisfies Answer);
  }
}

function sendResult(port: MessagePort, value: unknown): void {
  try {
    port.postMessage({ value } satisfies Answer);
  } catch (error) {
    const text = `The result cannot cross threads. Return plain data. ${(error as Error).message}`;
    throw Object.assign(new Error(text), { name: 'GableError' });
  }
}
