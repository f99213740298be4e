import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync, readdirSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { delimiter, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { createTar } from 'nanotar';
import { onTestFinished } from 'vitest';
import { folderWith, inRepository } from './command.js';

export function tarballOf(files) {
  return gzipSync(createTar(Object.entries(files).map(([name, data]) => ({ name: `package/${name}`, data }))));
}

/** A registry on loopback, which has these packages, each given as its files. `asked` gets every path that is fetched. */
export async function mockRegistry(packages = []) {
  const answers = new Map();
  const asked = [];
  const server = createServer((request, response) => {
    const path = decodeURIComponent(request.url);
    asked.push(path);
    response.writeHead(answers.has(path) ? 200 : 404).end(answers.get(path) ?? '{}');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const url = `http://127.0.0.1:${server.address().port}`;
  for (const files of packages) {
    const manifest = JSON.parse(files['package.json']);
    const { name, version } = manifest;
    const bytes = tarballOf(files);
    const integrity = `sha512-${createHash('sha512').update(bytes).digest('base64')}`;
    const versions = { [version]: { ...manifest, dist: { tarball: `${url}/${name}.tgz`, integrity } } };
    answers.set(`/${name}.tgz`, bytes);
    answers.set(`/${name}`, JSON.stringify({ name, 'dist-tags': { latest: version }, versions }));
  }
  return { url, asked };
}

/** Gives what runs a program whose package managers know only that registry, and have a cache of their own. */
export function shellWith(registry) {
  const home = folderWith();
  const env = {
    PATH: [process.env.PATH, inRepository('node_modules/.bin')].join(delimiter),
    HOME: home,
    npm_config_registry: registry.url,
    npm_config_audit: 'false',
    npm_config_update_notifier: 'false',
  };
  return function run(cwd, program, ...args) {
    const child = spawn(program, args, { cwd, env });
    let output = '';
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (text) => {
        output += text;
      });
    }
    const ended = once(child, 'close').then(([status]) => ({ status, output }));
    return Object.assign(ended, { child });
  };
}

/** A hash of each of a project's own files, and of the installed packages' manifests. */
export function stateOf(folder) {
  const paths = readdirSync(folder, { recursive: true });
  const counts = (path) => !path.startsWith('node_modules') || /^node_modules\/[^.].*\/package\.json$/.test(path);
  const hashOf = (file) =>
    statSync(file).isFile() ? createHash('sha256').update(readFileSync(file)).digest('hex') : '';
  return Object.fromEntries(paths.filter(counts).map((path) => [path, hashOf(join(folder, path))]));
}
