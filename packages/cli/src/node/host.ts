import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';
import { type Files, GableError, LARGEST_FILE, messageOf } from '@gable/core';
import { type GameOptions, type HostedGame, type WorkerLike, createGame } from '@gable/core/host';

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
  ENOSPC: 'the disk is full',
};

const causeOf = (error: unknown) => CAUSES[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);

export const diskFiles: Files = {
  /** What a page would fetch from `public` is found there too, so that one name serves both. */
  async read(name) {
    const file = !existsSync(name) && existsSync(join('public', name)) ? join('public', name) : name;
    try {
      if ((await stat(file)).size > LARGEST_FILE)
        throw new Error(`it is larger than the limit of ${LARGEST_FILE >> 20} MiB`);
      return await readFile(file);
    } catch (error) {
      throw new GableError(`Cannot read "${name}": ${causeOf(error)}.`);
    }
  },
  /** Writes beside the file and renames, so that a failure leaves the old one whole. */
  async write(name, contents) {
    const target = await realpath(name).catch(() => name);
    const draft = `${target}.${randomUUID()}.part`;
    try {
      const old = await stat(target).catch(() => undefined);
      if (old && !old.isFile()) return await writeFile(target, contents);
      await writeFile(draft, contents, old && { mode: old.mode });
      await rename(draft, target);
    } catch (error) {
      await rm(draft, { force: true }).catch(() => {});
      throw new GableError(`Cannot write "${name}": ${causeOf(error)}.`);
    }
  },
};

/**
 * Milliseconds of processor time that all of the process's threads have had. It is an upper bound for one worker's,
 * which Node 20 cannot tell by itself.
 */
function processorTime(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** A worker thread that looks like a browser's worker. What it prints goes to standard error. */
function startWorker(file: string): WorkerLike {
  const worker = new Worker(file, { stdout: true, execArgv: [] });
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

export type HeadlessOptions = Partial<Pick<GameOptions, 'files' | 'log' | 'budgets'>> & {
  /** Wraps each worker as it is started, to watch or disturb the exchange. */
  readonly wrapWorker?: (worker: WorkerLike) => WorkerLike;
};

/** Starts a bundle from `bundleForNode`. The game is in an empty world, and time passes only when it is ticked. */
export async function startHeadless(
  folder: string,
  { wrapWorker = (worker) => worker, ...options }: HeadlessOptions = {},
): Promise<HostedGame> {
  const built = (await import(/* @vite-ignore */ pathToFileURL(join(folder, 'main.mjs')).href)).default as GameOptions;
  const budgets = {
    ...built.budgets,
    ...options.budgets,
    plugins: { ...built.budgets?.plugins, ...options.budgets?.plugins },
  };
  const game = createGame({
    ...built,
    files: diskFiles,
    ...options,
    budgets,
    connect: () => wrapWorker(startWorker(join(folder, 'worker.mjs'))),
  });
  await game.ready;
  return game;
}
