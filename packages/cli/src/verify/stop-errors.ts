import { messageOf } from '@gable/core';

export interface StopError {
  readonly plugin: string;
  readonly message: string;
  readonly stack: string | undefined;
}

/** The engine only logs what a plugin's `onDispose` throws. The list that this returns grows with each such error. */
export function watchStopErrors(): StopError[] {
  const found: StopError[] = [];
  const { error: log } = console;
  console.error = (...args: unknown[]) => {
    const [text, error] = args;
    const [, plugin] = (typeof text === 'string' && /^Plugin "(.+)" threw while it was being stopped/.exec(text)) || [];
    if (plugin) found.push({ plugin, message: messageOf(error), stack: (error as Error | undefined)?.stack });
    log(...args);
  };
  return found;
}
