import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { Redis } from 'ioredis';
import { onTestFinished } from 'vitest';
import { findRedis } from '../../scripts/redis.mjs';
import { folderWith } from './command.js';

export const hasRedis = findRedis() !== undefined;

async function unusedPort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await new Promise((closed) => probe.close(closed));
  return port;
}

/** Gives the process once it takes connections, or nothing if its port was taken. */
function launch(port, folder, settings) {
  const child = spawn(findRedis(), ['--port', port, '--bind', '127.0.0.1', '--dir', folder, '--save', '', ...settings]);
  let output = '';
  return new Promise((resolve, reject) => {
    child.stdout.on('data', (text) => {
      output += text;
      if (/ready to accept connections/i.test(output)) resolve(child);
    });
    child.on('error', reject);
    child.on('close', () => (/already in use/.test(output) ? resolve() : reject(new Error(`Redis ended: ${output}`))));
  });
}

/** A real redis-server on loopback, which ends with the test. It keeps nothing on disk unless `settings` or SAVE say so. */
export async function startRedis(...settings) {
  const folder = folderWith();
  let port;
  let child;
  while (!child) {
    port = await unusedPort();
    child = await launch(port, folder, settings);
  }
  const url = `redis://127.0.0.1:${port}`;

  async function kill() {
    if (!child) return;
    const ended = once(child, 'exit');
    child.kill('SIGKILL');
    child = undefined;
    await ended;
  }
  onTestFinished(kill);

  return {
    url,
    kill,
    /** Starts it again on the same port, with what it had on disk. */
    async restart() {
      await kill();
      while (!child) child = await launch(port, folder, settings);
    },
    async call(...words) {
      const client = new Redis(url);
      try {
        return await client.call(...words);
      } finally {
        client.disconnect();
      }
    },
  };
}
