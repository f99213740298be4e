/** The worker of a test's game. It runs the functions that `inWorker` sends. */
import { runInThisContext } from 'node:vm';
import { GableError } from '@gable/core';
import { startBundledWorker } from './bundled-worker.ts';
import { answerCalls } from './answer-calls.ts';

/** A contract holds functions, so it crosses as its id. */
export type SentArgument = { readonly contract: string } | { readonly value: unknown };
export type HarnessCalls = typeof handlers;

const starting = startBundledWorker();

function compile(source: string): (...args: unknown[]) => unknown {
  try {
    return runInThisContext(`'use strict'; (${source})`, { filename: 'inWorker' });
  } catch {
    throw new GableError('inWorker cannot send this function as text. Write it as an arrow function, in the call.');
  }
}

/** Test runners turn an imported name into a field of a variable of their own, so the missing name may be one of those. */
function explain(error: unknown, source: string): unknown {
  const name = error instanceof ReferenceError ? /^([\w$]+) is not defined$/.exec(error.message)?.[1] : undefined;
  if (!name || !source.includes(name)) return error;
  const field = name.startsWith('__') ? /^\.([\w$]+)/.exec(source.split(name)[1]!)?.[1] : undefined;
  const missing = field === 'default' ? 'A default import' : `"${field ?? name}"`;
  return new GableError(
    `${missing} is not defined in the worker. The function is sent there as text, so it sees neither the test's ` +
      'variables nor its imports. Pass what it needs after it: game.inWorker(plugin, (ctx, a, b) => ..., a, b).',
  );
}

const handlers = {
  async run(id: string, source: string, sent: readonly SentArgument[]): Promise<unknown> {
    const { simulation } = await starting;
    const work = compile(source);
    try {
      return await simulation.visit(({ host }) => {
        const args = sent.map((one) => ('contract' in one ? host.contract(one.contract) : one.value));
        return work(host.contextOf(id), ...args);
      });
    } catch (error) {
      throw explain(error, source);
    } finally {
      // An async function may have asked for edits after its first step.
      simulation.visit(() => {});
    }
  },
};

answerCalls(handlers);
