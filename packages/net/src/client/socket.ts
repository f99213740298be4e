/** A player's way to a server, for the page and for Node. */
import { GableError } from '@gable/core';
import type { Ending, WorldAddress } from '../api.ts';
import type { Channel, ChannelListener } from '../protocol.ts';
import { type Caller, PATHS, Refused, SERVER_HEADER, type Ticket } from '../socket/terms.ts';

export { Refused };

export interface CallOptions extends Caller {
  /** The server's address. It may have a path, as behind a proxy. */
  readonly server: string;
}

export interface DialOptions extends CallOptions {
  readonly world: string;
}

/** A server may have to start a world, or to wait for a dead process's hold on it to run out. */
const ANSWER_MS = 60_000;
const HEALTH_MS = 10_000;

/** The address as a folder, against which the server's paths are resolved. */
function folderOf(server: string): URL {
  const url = URL.canParse(server) ? new URL(server) : undefined;
  if (!url || !['http:', 'https:'].includes(url.protocol)) {
    throw new GableError(`"${server}" is not a server's address. It must begin with http:// or https://.`);
  }
  return new URL(url.origin + url.pathname.replace(/\/?$/, '/'));
}

const unanswered = (server: string) => new Refused({ code: 'dropped', text: `No game server answers at ${server}.` });

async function ask<Answer>(path: string, { server, ...question }: CallOptions | DialOptions): Promise<Answer> {
  const asking = fetch(new URL(path, folderOf(server)), {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(question),
    signal: AbortSignal.timeout(ANSWER_MS),
  });
  // While a server restarts, its proxy answers with a page of its own.
  const reply = await asking.then((response) => response.json()).catch(() => undefined);
  const { answer, refusal } = (reply ?? {}) as { answer?: Answer; refusal?: Ending };
  if (refusal) throw new Refused(refusal);
  if (answer === undefined) throw unanswered(server);
  return answer;
}

/**
 * Joins a world. It rejects with `Refused`, whose code is `dropped` if there was no answer. The listener hears nothing
 * before the promise has resolved.
 */
export async function dial(options: DialOptions, listener: ChannelListener): Promise<Channel> {
  // A page that never joins a world never fetches Colyseus.
  const loading = import('./room-channel.ts').catch(() => undefined);
  const { seat, server = options.server } = await ask<Ticket>(PATHS.join, options);
  const loaded = await loading;
  const channel = await loaded?.takeSeat(new URL(PATHS.sockets, folderOf(server)), seat, listener);
  if (!channel) throw unanswered(server);
  return channel;
}

/** Makes a world called `name`, which belongs to the holder of the token. It rejects as `dial` does. */
export const createWorld = (options: CallOptions): Promise<WorldAddress> => ask(PATHS.worlds, options);

/** Whether a Gable server answers at an address. */
export async function reaches(server: string): Promise<boolean> {
  try {
    const response = await fetch(folderOf(server), {
      method: 'HEAD',
      cache: 'no-store',
      signal: AbortSignal.timeout(HEALTH_MS),
    });
    return response.headers.has(SERVER_HEADER);
  } catch {
    return false;
  }
}
