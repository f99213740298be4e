import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';

/** The host knows these kinds of file, and compresses no other. */
const TYPES = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.wasm': 'application/wasm',
};
/** 10 Mbit/s. */
const BYTES_A_MS = 1250;
const ROUND_TRIP_MS = 40;
/** Responses take turns on the link in pieces of this many bytes. */
const PIECE = 16_000;

/**
 * A static host behind a link of 10 Mbit/s and 40 ms, which all responses share. It slows the responses itself, because
 * the browser's own throttling leaves out workers. `alsoGzips` names further files that it compresses.
 * `sent` lists each response as `{ file, bytes, askedAt }`, where the time is that of `Date.now`.
 */
export async function slowHost(folder, alsoGzips = []) {
  const bodies = new Map();
  const sent = [];
  /** When the link will have carried all that it has been given. */
  let freeAt = 0;

  const isGzipped = (file) => extname(file) in TYPES || alsoGzips.includes(file);

  function bodyOf(file) {
    if (!bodies.has(file)) {
      const contents = readFileSync(join(folder, file));
      bodies.set(file, isGzipped(file) ? gzipSync(contents) : contents);
    }
    return bodies.get(file);
  }

  async function carry(body, response) {
    // A timer that fires late must not slow the link, so a piece is due when the one before it should have ended.
    let due = performance.now();
    for (let at = 0; at < body.length; at += PIECE) {
      const piece = body.subarray(at, at + PIECE);
      freeAt = Math.max(freeAt, due) + piece.length / BYTES_A_MS;
      due = freeAt;
      await sleep(Math.max(0, due - performance.now()));
      response.write(piece);
    }
    response.end();
  }

  async function answer(request, response) {
    const askedAt = Date.now();
    const file = new URL(request.url, 'http://localhost').pathname.slice(1) || 'index.html';
    await sleep(ROUND_TRIP_MS);
    if (!existsSync(join(folder, file))) return response.writeHead(404).end();
    // Like most static hosts, it lets a browser keep a file but has it ask again each time.
    const headers = { etag: '"1"', 'cache-control': 'no-cache' };
    if (request.headers['if-none-match'] === headers.etag) return response.writeHead(304, headers).end();
    const body = bodyOf(file);
    sent.push({ file, bytes: body.length, askedAt });
    headers['content-type'] = TYPES[extname(file)] ?? 'application/octet-stream';
    if (isGzipped(file)) headers['content-encoding'] = 'gzip';
    return carry(body, response.writeHead(200, headers));
  }

  const server = createServer((request, response) => void answer(request, response));
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return { url: `http://127.0.0.1:${server.address().port}/`, sent };
}
