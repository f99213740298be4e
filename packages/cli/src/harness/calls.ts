/** Calls between a test and the worker that it started. They go beside the exchange, so no recording holds them. */
import { MessageChannel } from 'node:worker_threads';
import { Cancelled, GableError, messageOf } from '@gable/core';
import type { WorkerLike } from '@gable/core/host';
import type { Answer, Call, Handlers } from './answer-calls.ts';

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
