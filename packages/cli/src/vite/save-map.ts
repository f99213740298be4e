import { lstat, mkdir } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { join } from 'node:path';
import { GableError, LARGEST_FILE, messageOf, readMap } from '@gable/core';
import { SAVE_ADDRESS } from '@gable/core/host';
import type { Plugin } from 'vite';
import { type Plan, savesMaps } from '../config/plan.ts';
import { diskFiles } from '../node/files.ts';

const LONGEST_NAME = 200;
/** A part of a path that every system can store and a page can fetch. It cannot begin with a dot. */
const PLAIN_PART = /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_ .,()'+-]*$/u;
const LOOPBACK = /^(::1$|(::ffff:)?127\.)/;

/**
 * A browser sets `Origin` itself, so no other page can give ours. Vite has checked `Host` by now. A program on another
 * machine could give any header, which is why the address counts too.
 */
function isFromOwnPage({ headers, socket }: IncomingMessage): boolean {
  const scheme = 'encrypted' in socket ? 'https' : 'http';
  const host = headers.host ?? String(headers[':authority']);
  return headers.origin === `${scheme}://${host}` && LOOPBACK.test(socket.remoteAddress ?? '');
}

function partsOf(name: string): string[] {
  const parts = name.split('/');
  if (!name.endsWith('.gable')) throw new GableError('Its name must end in ".gable".');
  if (name.length > LONGEST_NAME) throw new GableError(`Its name has more than ${LONGEST_NAME} characters.`);
  if (!parts.every((part) => PLAIN_PART.test(part))) {
    throw new GableError('Its name must be a plain path inside the folder "public", such as "levels/cave.gable".');
  }
  return parts;
}

async function bodyOf(request: IncomingMessage): Promise<Uint8Array> {
  const pieces: Buffer[] = [];
  let size = 0;
  for await (const piece of request as AsyncIterable<Buffer>) {
    size += piece.length;
    if (size > LARGEST_FILE) throw new GableError(`It is larger than the limit of ${LARGEST_FILE >> 20} MiB.`);
    pieces.push(piece);
  }
  return Buffer.concat(pieces);
}

/** A link could lead out of the folder, so none is followed. */
async function refuseLinks(folder: string, parts: readonly string[]): Promise<void> {
  let path = folder;
  for (const part of parts) {
    path = join(path, part);
    const found = await lstat(path).catch(() => undefined);
    if (found?.isSymbolicLink()) throw new GableError(`"${part}" is a symbolic link, and those are not followed.`);
  }
}

async function save(folder: string, request: IncomingMessage): Promise<void> {
  if (!folder) throw new GableError('This project has no "public" folder: its Vite config switches that off.');
  const name = new URL(request.url!, 'http://localhost').searchParams.get('name') ?? '';
  const parts = partsOf(name);
  const contents = await bodyOf(request);
  // Only a whole map may take the place of one.
  readMap(contents);
  await refuseLinks(folder, parts);
  await mkdir(join(folder, ...parts.slice(0, -1)), { recursive: true });
  await diskFiles.write(join(folder, ...parts), contents);
}

function answer(response: ServerResponse, status: number, text: string): void {
  response.writeHead(status, { 'content-type': 'text/plain; charset=utf-8', 'x-content-type-options': 'nosniff' });
  response.end(text);
}

/** Lets the dev server's own page write maps into `public`, in a game where some plugin asks for that. */
export function saveMap(plan: () => Plan): Plugin {
  return {
    name: 'gable:save-map',
    configureServer({ config, middlewares }) {
      if (!savesMaps(plan())) return;
      middlewares.use(config.base + SAVE_ADDRESS, (request, response) => {
        if (request.method !== 'PUT' || !isFromOwnPage(request)) {
          answer(response, 403, "Only the dev server's own page may save, and only on the machine that runs it.");
          return;
        }
        save(config.publicDir, request).then(
          () => answer(response, 200, 'Saved.'),
          (error: unknown) => answer(response, 400, messageOf(error)),
        );
      });
    },
  };
}
