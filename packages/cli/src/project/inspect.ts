import { fork } from 'node:child_process';
import { GableError } from '@gable/core';

export interface Question {
  readonly config: string;
  /** Plugins that are to be added, each as a package's name or a file's full path. */
  readonly modules: readonly string[];
}

export interface NewPlugin {
  readonly id: string;
  /** A package's name, or a file's full path. */
  readonly module: string;
  /** The plugin that requires it, if it was not asked for itself. */
  readonly requiredBy?: string | undefined;
  /** The builds that must drop it, because they drop something that it requires. */
  readonly droppedIn: readonly string[];
}

export interface Answer {
  /** Why the config cannot be loaded or built as it stands. */
  readonly problem: string | undefined;
  /** The ids under `plugins`. */
  readonly listed: readonly string[];
  /** What the config lacks of the plugins that were asked about, each after those that it requires. */
  readonly missing: readonly NewPlugin[];
  /** Those that it has, each with the build that adds it if it is not under `plugins`. */
  readonly present: readonly { readonly id: string; readonly build: string | undefined }[];
}

/**
 * Loads a config and some plugins, and checks that they fit together. It rejects if a plugin does not. This takes a
 * process of its own, because Node never forgets a module, and the packages change between one question and the next.
 */
export function inspect(question: Question, signal: AbortSignal): Promise<Answer> {
  const script = new URL('./inspector.js', import.meta.url);
  const child = fork(script, [JSON.stringify(question)], {
    signal,
    execArgv: [],
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  return new Promise((resolve, reject) => {
    child.on('message', (reply: Answer | { refusal: string }) => {
      if ('refusal' in reply) reject(new GableError(reply.refusal));
      else resolve(reply);
    });
    child.on('error', reject);
    child.on('close', (code) =>
      reject(new GableError(`Loading the config and its plugins ended Node, with code ${code}.`)),
    );
  });
}
