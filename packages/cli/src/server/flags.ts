/** The flags of `gable serve`, which the server of a production build has too. */
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { GableError, check } from '@gable/core';
import type { Command } from 'cac';

export interface ServerFlags {
  readonly port: number;
  readonly host: string | true | undefined;
  readonly data: string | undefined;
  readonly hostKey: string | undefined;
  readonly redis: string | undefined;
  readonly publicAddress: string | undefined;
  readonly trustProxy: number;
  readonly lag: number;
}

export const DATA_FOLDER = 'gable-worlds';
const DEFAULT_PORT = 2567;
const LONGEST_LAG = 5000;

export const withWorldFlags = (command: Command, data: string): Command =>
  command
    .option('--data <folder>', `Where the worlds are kept; by default ${data}`)
    .option('--host-key <key>', 'Makes a host of whoever gives it; by default $GABLE_HOST_KEY')
    .option('--lag <ms>', "Adds that much to each player's round trip");

export const withServerFlags = (command: Command): Command =>
  withWorldFlags(command, DATA_FOLDER)
    .option('--port <number>', `The port; by default ${DEFAULT_PORT}`)
    .option('--host [address]', 'Listens on this address, or on all of them; by default 127.0.0.1')
    .option('--redis <url>', 'Shares the worlds with other processes, in Redis; by default $GABLE_REDIS')
    .option('--public-address <url>', 'Where players reach this process and no other, with --redis')
    .option('--trust-proxy [count]', 'Believes X-Forwarded-For from the proxy, or from that many in a row');

/** A flag's value as it was typed. The parser would make a number of a key such as 007. */
export function typed(argv: readonly string[], flag: string): string | undefined {
  const { values } = parseArgs({ args: argv.slice(2), options: { [flag]: { type: 'string' } }, strict: false });
  return values[flag] as string | undefined;
}

export function serverFlagsOf(parsed: Record<string, unknown>, argv: readonly string[]): ServerFlags {
  const last = (name: string) => [parsed[name]].flat().at(-1);
  function text(flag: string, fallback?: string): string | undefined {
    const value = typed(argv, flag);
    // This is what a script passes when its variable is not set.
    if (value === '') throw new GableError(`--${flag} is empty.`);
    return value ?? (fallback || undefined);
  }
  const host = last('host');
  const data = text('data');
  const proxies = last('trustProxy') ?? 0;
  return {
    port: check.integer('--port', last('port') ?? DEFAULT_PORT, 0, 65_535),
    host: host === true ? true : text('host'),
    data: data && resolve(data),
    hostKey: text('host-key', process.env.GABLE_HOST_KEY),
    redis: text('redis', process.env.GABLE_REDIS),
    publicAddress: text('public-address'),
    trustProxy: proxies === true ? 1 : check.integer('--trust-proxy', proxies, 0, 10),
    lag: check.number('--lag', last('lag') ?? 0, 0, LONGEST_LAG),
  };
}
