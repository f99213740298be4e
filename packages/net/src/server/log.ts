import { messageOf } from '@gable/core';

/** Takes one entry for the server's operator. */
export type Log = (text: string) => void;

export const logToStderr: Log = (text) => console.error(`${new Date().toISOString()} ${text}`);

/** Bad input needs only its message, and a bug needs its stack. */
export function describe(error: unknown): string {
  const isBug = error instanceof Error && error.name !== 'GableError';
  return (isBug && error.stack) || messageOf(error);
}
