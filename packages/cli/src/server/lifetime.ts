/** How a server's process lives and ends. */
import { networkInterfaces } from 'node:os';
import { messageOf } from '@gable/core';
import type { ListeningServer, StartOptions } from '@gable/net/server';

/** Saves and exits on a signal. A second one does not cut the save short, since npm passes each on once more. */
export function closeOnSignals(close: () => Promise<void>): void {
  let isClosing = false;
  async function leave(): Promise<void> {
    if (isClosing) return;
    isClosing = true;
    try {
      await close();
      process.exit(0);
    } catch (error) {
      process.stderr.write(`gable: ${messageOf(error)}\n`, () => process.exit(1));
    }
  }
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => void leave());
}

/** Worlds share only this thread, and each has its state in a thread of its own, so one's error must not end them all. */
export function outliveErrors(): void {
  // Nobody reads a closed pipe, and reporting that to it would never end.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
  process.on('uncaughtException', (error) => console.error('The server goes on after an error:', error));
}

/** Keeps a server running until the process is told to end, and prints where it is. */
export function keepServing(server: ListeningServer, { host, data, redis }: StartOptions): void {
  outliveErrors();
  closeOnSignals(() => server.close());
  const everywhere = host === true || host === '0.0.0.0' || host === '::';
  const addresses = everywhere ? Object.values(networkInterfaces()).flatMap((list) => list ?? []) : [];
  const outward = addresses.filter(({ family, internal }) => family === 'IPv4' && !internal);
  const lines = [
    `Serving at ${server.url}`,
    ...outward.map(({ address }) => `On the network: http://${address}:${server.port}/`),
    `The worlds are kept in ${redis === undefined ? data : 'Redis'}.`,
  ];
  if (host === undefined) lines.push('Only this machine can join. Add --host to let others in.');
  process.stdout.write(`${lines.join('\n')}\n`);
}
