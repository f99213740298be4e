import type { ServerResponse } from 'node:http';
import { relative, resolve } from 'node:path';
import { type RequestHandler, Router } from 'express';
import staticFiles from 'express-static-gzip';

/** Vite names what it makes by its contents, so such a file never changes. */
const NAMED_BY_CONTENTS = /^assets[\\/][^\\/]+-[\w-]{8}\.(js|css|wasm)(\.gz)?$/;

/** Serves a built page. A file's gzipped copy is sent in its place to a browser that takes that. */
export function siteOf(given: string): RequestHandler {
  const folder = resolve(given);

  function setHeaders(response: ServerResponse, file: string): void {
    const isFixed = NAMED_BY_CONTENTS.test(relative(folder, file));
    response.setHeader('cache-control', isFixed ? 'public, max-age=31536000, immutable' : 'no-cache');
    response.setHeader('x-content-type-options', 'nosniff');
    // This is what the library makes of an ending that it does not know, in a file that has a copy.
    if (response.getHeader('content-type') === 'false') response.setHeader('content-type', 'application/octet-stream');
  }

  // A redirect would name a path without the part that a proxy has taken off.
  return staticFiles(folder, { serveStatic: { redirect: false, setHeaders } });
}

export const noSite = (): RequestHandler =>
  Router().get('/', (_request, response) => {
    response.type('text').send('This is a Gable server. It has no page of its own.\n');
  });
