/** The server's own HTTP routes. */
import express, { type NextFunction, type Request, type Response, Router } from 'express';
import type { Ending } from '../api.ts';
import { PATHS, Refused, SERVER_HEADER } from '../socket/terms.ts';
import type { Door, Knock } from './door.ts';
import { type Log, describe } from './log.ts';
import type { Worlds } from './worlds.ts';

export interface RoutesOptions {
  readonly door: Door;
  readonly worlds: Worlds;
  /** It rejects while the server cannot take players. */
  readonly checkHealth: () => Promise<void>;
  readonly log: Log;
}

/** There is room for credentials such as a signed token. */
const LARGEST_BODY = 16 * 1024;

const STATUS: Record<Ending['code'], number> = {
  outdated: 409,
  denied: 403,
  unknown: 404,
  full: 429,
  removed: 403,
  banned: 403,
  replaced: 409,
  failed: 500,
  dropped: 503,
};

/**
 * A page from any host may play here. It cannot use a visitor's cookies to do so, because a browser sends none to a
 * server that allows `*`, and must ask before it posts JSON.
 */
const ANY_ORIGIN = {
  'access-control-allow-origin': '*',
  'access-control-allow-headers': 'content-type',
  'access-control-expose-headers': SERVER_HEADER,
  'access-control-max-age': '7200',
};
const UNCACHED = { 'cache-control': 'no-store' };

const knockOf = ({ body, headers, ip }: Request): Knock => ({ body, headers, address: ip ?? '' });

export function routes({ door, worlds, checkHealth, log }: RoutesOptions): Router {
  const router = Router({ strict: true, caseSensitive: true });
  const json = express.json({ limit: LARGEST_BODY, inflate: false });

  function refusalFor(error: unknown): { status: number; refusal: Ending } {
    if (error instanceof Refused) return { status: STATUS[error.ending.code], refusal: error.ending };
    // These come from the parser of the body.
    const { status = 500 } = error as { status?: number };
    if (status === 413) return { status, refusal: { code: 'denied', text: 'The request is larger than 16 KiB.' } };
    if (status < 500) return { status, refusal: { code: 'denied', text: 'The request is not JSON.' } };
    log(`A request has failed. ${describe(error)}`);
    return { status: STATUS.dropped, refusal: { code: 'dropped', text: 'The server cannot answer just now.' } };
  }

  router.head('/', (_request, response, next) => {
    response.set({ ...ANY_ORIGIN, [SERVER_HEADER]: '1' });
    next();
  });
  router.get(`/${PATHS.health}`, async (_request, response) => {
    const ok = await checkHealth().then(
      () => true,
      () => false,
    );
    response.status(ok ? 200 : 503).set(UNCACHED);
    response.json({ ok, build: worlds.build, ...worlds.counts, memory: process.memoryUsage.rss() });
  });
  router.all([`/${PATHS.join}`, `/${PATHS.worlds}`], (request, response, next) => {
    response.set({ ...ANY_ORIGIN, ...UNCACHED });
    if (request.method === 'OPTIONS') response.sendStatus(204);
    else next();
  });
  router.post(`/${PATHS.join}`, json, async (request, response) => {
    const { visitor, world } = await door.joiner(knockOf(request));
    response.json({ answer: await worlds.ticketFor(world, visitor) });
  });
  router.post(`/${PATHS.worlds}`, json, async (request, response) => {
    response.json({ answer: await door.creating(knockOf(request), (name, visitor) => worlds.create(name, visitor)) });
  });
  router.use((error: unknown, _request: Request, response: Response, _next: NextFunction) => {
    const { status, refusal } = refusalFor(error);
    response.status(status).json({ refusal });
  });
  return router;
}
