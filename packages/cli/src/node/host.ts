import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';
import { messageOf } from '@gable/core';
import { type GameOptions, type HostedGame, type WorkerLike, createGame } from '@gable/core/host';
/** @ts-ignore A project that plays alone lacks this package, and its type check must still pass. */
import type { OnlineGameOptions } from '@gable/net/client';
import { type AssetFolders, withAssets } from './assets.ts';
import { diskFiles } from './files.ts';

/**
 * Milliseconds of processor time that all of the process's threads have had. It is an upper bound for one worker's,
 * which Node 20 cannot tell by itself.
 */
export function processorTime(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** A worker thread that looks like a browser's worker. What it prints goes to standard error. */
export function startWorker(file: string, launcher?: URL): WorkerLike {
  const worker = new Worker(launcher ?? file, { stdout: true, execArgv: [], workerData: file });
  const events = new EventTarget();
  const fail = (message: string) => events.dispatchEvent(Object.assign(new Event('error'), { message }));
  worker.stdout.on('data', (text: Buffer) => process.stderr.write(text));
  worker.on('message', (data) => events.dispatchEvent(Object.assign(new Event('message'), { data })));
  worker.on('error', (error) => fail(messageOf(error)));
  worker.on('exit', (code) => fail(`it exited with code ${code}`));
  return {
    postMessage: (message, transfer) => worker.postMessage(message, transfer as ArrayBuffer[]),
    addEventListener: (type, listener) => events.addEventListener(type, listener),
    removeEventListener: (type, listener) => events.removeEventListener(type, listener),
    terminate: () => void worker.terminate(),
    processorTime,
  };
}

/** The options of a game that runs in Node, with no page. */
export type HeadlessOptions = Partial<Pick<GameOptions, 'files' | 'log' | 'budgets' | 'map' | 'play'>> & {
  /** Wraps each worker as it is started, to watch or disturb the exchange. */
  readonly wrapWorker?: (worker: WorkerLike) => WorkerLike;
  /** A module that the worker runs in place of its entry, whose path it gets as `workerData`. */
  readonly launcher?: URL | undefined;
};

/** What stands in for the socket and the wall clock, in a build with the network. */
type StandIns = Pick<OnlineGameOptions, 'dialler' | 'time'>;

interface MainEntry {
  readonly default: GameOptions | OnlineGameOptions;
  readonly assets: AssetFolders;
}

/** Starts a bundle from `bundleForNode`. Without `map` the game is in an empty world. Time passes only when it is ticked. */
export async function startHeadless(
  folder: string,
  { wrapWorker = (worker) => worker, launcher, ...options }: HeadlessOptions = {},
  online?: StandIns,
): Promise<HostedGame> {
  const { default: built, assets } = (await import(
    /* @vite-ignore */ pathToFileURL(join(folder, 'main.mjs')).href
  )) as MainEntry;
  const budgets = {
    ...built.budgets,
    ...options.budgets,
    plugins: { ...built.budgets?.plugins, ...options.budgets?.plugins },
  };
  const settings = {
    ...built,
    ...options,
    ...online,
    files: withAssets(options.files ?? diskFiles, assets),
    budgets,
    connect: () => wrapWorker(startWorker(join(folder, 'worker.mjs'), launcher)),
  };
  const game =
    'withWorker' in settings ? (await import('@gable/net/client')).createOnlineGame(settings) : createGame(settings);
  await game.ready;
  return game;
}
