/** Calls between a test and the worker that it started. They go beside the exchange, so no recording holds them. */
import { MessageChannel, type MessagePort, parentPort } from 'node:worker_threads';
import { Cancelled, GableError, messageOf } from '@gable/core';
import type { WorkerLike } from '@gable/core/host';

type Handlers = Record<string, (...args: never[]) => unknown>;
type Answer = { readonly value: unknown } | { readonly error: { name: string; message: string; stack: string } };

interface Call {
  readonly gable: 'call';
  readonly name: string;
  readonly args: readonly unknown[];
  /** Each call has a port of its own, which closes if the worker ends. */
  readonly port: MessagePort;
}

/** Makes calls to whichever worker a game has at the moment. */
export class WorkerCalls<H extends Handlers> {
  #worker: WorkerLike | undefined;

  /** Give this each worker as it is started. */
  readonly watch = (worker: WorkerLike): WorkerLike => {
    this.#worker = worker;
    return worker;
  };

  call<Name extends keyof H & string>(name: Name, ...args: Parameters<H[Name]>): Promise<Awaited<ReturnType<H[Name]>>> {
    const { port1, port2 } = new MessageChannel();
    return new Promise((resolve, reject) => {
      port1.once('close', () => reject(new Cancelled('The worker ended before the function had returned.')));
      port1.once('message', (answer: Answer) => {
        if ('value' in answer) resolve(answer.value as Awaited<ReturnType<H[Name]>>);
        else reject(errorFrom(answer.error));
        port1.close();
      });
      try {
        const call: Call = { gable: 'call', name, args, port: port2 };
        this.#worker!.postMessage(call, [port2 as unknown as Transferable]);
      } catch (error) {
        reject(new GableError(`The arguments cannot cross threads. Pass plain data. ${messageOf(error)}`));
        port1.close();
      }
    });
  }
}

function errorFrom({ name, message, stack }: { name: string; message: string; stack: string }): Error {
  const error = name === 'GableError' ? new GableError(message) : new Error(message);
  return Object.assign(error, { name, stack });
}

/** The worker's end. */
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
    throw new GableError(`The result cannot cross threads. Return plain data. ${messageOf(error)}`);
  }
}
