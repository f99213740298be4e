import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { unescape } from 'node:querystring';

const TYPES = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.wasm': 'application/wasm',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.css': 'text/css',
};

const sendAtOnce = (response, contents) => response.end(contents);

/**
 * Serves a folder as the plainest static host would: under a sub-path, with no headers but those given.
 * `send` writes each body, and is also told the file's path.
 */
export async function serve(folder, headers = {}, send = sendAtOnce) {
  const base = '/some/sub-path/';
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, 'http://localhost');
    const file = pathname.startsWith(base) ? pathname.slice(base.length) || 'index.html' : 'missing';
    readFile(join(folder, unescape(file))).then(
      (contents) => {
        response.writeHead(200, { 'content-type': TYPES[extname(file)] ?? 'application/octet-stream', ...headers });
        send(response, contents, file);
      },
      () => response.writeHead(404).end(),
    );
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    url: `http://127.0.0.1:${server.address().port}${base}`,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
