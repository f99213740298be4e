import { once } from 'node:events';
import { STATUS_CODES, type Server, createServer } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { isAbsolute, relative, sep } from 'node:path';
import { GableError, messageOf } from '@gable/core';
import express, { type NextFunction, type Request, type Response } from 'express';
import { GameServer, type GameServerOptions } from './game-server.ts';
import { noSite, siteOf } from './site.ts';
import { hasSeat } from './transport.ts';

export interface StartOptions extends GameServerOptions {
  /** The folder of the built page. Without it, no page is served. */
  readonly site?: string | undefined;
  /** With 0, the system chooses a free one. */
  readonly port: number;
  /** The address to listen on, or `true` for all of them. It is 127.0.0.1 by default. */
  readonly host?: string | true | undefined;
}

export interface ListeningServer {
  readonly url: string;
  readonly port: number;
  /** Puts the players out and saves every world. It rejects if one could not be saved. */
  close(): Promise<void>;
}

const LOOPBACK = '127.0.0.1';
const EVERY_ADDRESS: readonly unknown[] = [true, '0.0.0.0', '::'];
/** No request has more than a small body, so a slow one only holds a socket. */
const REQUEST_MS = 20_000;

/** Serves a game's page and its worlds from one port. */
export async function startServer(options: StartOptions): Promise<ListeningServer> {
  const { site, host = LOOPBACK } = options;
  checkOptions(options);
  const page = site === undefined ? noSite() : siteOf(site);
  const game = await GameServer.open(options);
  const app = express().disable('x-powered-by').use(game.handle, page, notFound, failed);
  const http = createServer({ requestTimeout: REQUEST_MS, connectionsCheckingInterval: REQUEST_MS / 4 }, app);
  try {
    await listen(http, options.port, host);
  } catch (error) {
    await game.close();
    throw error;
  }

  const { port } = http.address() as AddressInfo;
  const name = EVERY_ADDRESS.includes(host) ? LOOPBACK : String(host);
  const url = `http://${isIPv6(name) ? `[${name}]` : name}:${port}/`;
  // This listener comes first, since the next one uses the seat up.
  http.on('upgrade', (request, socket) => {
    if (!hasSeat(request)) socket.destroy();
  });
  game.attach(http, url);

  async function close(): Promise<void> {
    try {
      await game.close();
    } finally {
      http.close();
      http.closeAllConnections();
    }
  }
  return { url, port, close };
}

function checkOptions({ site, data, redis, publicAddress, host }: StartOptions): void {
  if (redis === undefined && site !== undefined && isWithin(site, data))
    throw new GableError(
      `The worlds' folder ${data} lies in the page's, where anyone could fetch them. Choose another with --data.`,
    );
  if (publicAddress !== undefined && !(/^https?:\/\//.test(publicAddress) && URL.canParse(publicAddress)))
    throw new GableError(`--public-address must begin with http:// or https://, and "${publicAddress}" does not.`);
  if (redis !== undefined && publicAddress === undefined && EVERY_ADDRESS.includes(host))
    throw new GableError(
      'With --redis, other processes send players to this one. Say where it is with --public-address.',
    );
}

function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

async function listen(http: Server, port: number, host: string | true): Promise<void> {
  try {
    http.listen(port, host === true ? undefined : host);
    await once(http, 'listening');
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'EADDRINUSE')
      throw new GableError(`Port ${port} is in use. Stop what has it, or choose another with --port.`);
    if (code === 'EACCES')
      throw new GableError(`This user may not listen on port ${port}. Choose another with --port.`);
    if (code === 'EADDRNOTAVAIL')
      throw new GableError(`This machine has no address ${host}. Choose another with --host.`);
    throw new GableError(`Cannot listen on ${host}:${port}: ${messageOf(error)}`);
  }
}

function notFound(_request: Request, response: Response): void {
  response.sendStatus(404);
}

/** Express itself would send the error's stack. */
function failed(error: { status?: number }, _request: Request, response: Response, _next: NextFunction): void {
  const status = error.status ?? 500;
  if (response.headersSent) response.destroy();
  else response.status(status).type('text').send(STATUS_CODES[status]);
}
