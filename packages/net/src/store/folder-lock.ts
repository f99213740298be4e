/**
 * Keeps a second server out of a folder. The lock is a listening socket, because the system closes that the moment its
 * process dies. A lock file would have to grow old first, and a process id means nothing in another container.
 */
import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, readdir, realpath, rm, symlink } from 'node:fs/promises';
import { type Server, connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { GableError } from '@gable/core';

export type Unlock = () => Promise<void>;

const LOCK = /^[\da-f]{12}\.lock$/;
/** The most bytes in a socket's path, on the systems that allow the fewest. */
const LONGEST_PATH = 103;

const codeOf = (error: unknown) => (error as NodeJS.ErrnoException).code;

/** Another process has the folder's lock. */
export class FolderInUse extends GableError {
  constructor() {
    super('Another server is using it. Stop that one, choose another folder with --data, or use --redis.');
  }
}

/** It rejects if another server has the folder. */
export async function lockFolder(folder: string): Promise<Unlock> {
  const path = await realpath(folder);
  return process.platform === 'win32' ? lockWithPipe(path) : lockWithSocket(path);
}

async function listen(address: string): Promise<Server> {
  const server = createServer((socket) => socket.destroy());
  // Anyone may connect, so that another user's server can tell whether this one lives.
  server.listen({ path: address, writableAll: true });
  await once(server, 'listening');
  return server.unref();
}

async function close(server: Server): Promise<void> {
  await new Promise((closed) => server.close(closed));
}

/** A named pipe on Windows has one listener, and leaves nothing behind. */
async function lockWithPipe(folder: string): Promise<Unlock> {
  const name = createHash('sha256').update(folder.toLowerCase()).digest('hex');
  try {
    const server = await listen(`\\\\.\\pipe\\gable-${name}`);
    return () => close(server);
  } catch (error) {
    throw codeOf(error) === 'EADDRINUSE' ? new FolderInUse() : error;
  }
}

/** Each server listens under a name of its own before it looks for others, so two that start together cannot both win. */
function lockWithSocket(folder: string): Promise<Unlock> {
  const own = `${randomBytes(6).toString('hex')}.lock`;
  return withShortPath(folder, own, async (short) => {
    const server = await listen(join(short, own));
    async function unlock(): Promise<void> {
      await close(server);
      await rm(join(folder, own), { force: true });
    }
    try {
      const others = (await readdir(folder)).filter((name) => LOCK.test(name) && name !== own);
      for (const name of others) {
        if (await isHeld(join(short, name))) throw new FolderInUse();
        await rm(join(folder, name), { force: true });
      }
    } catch (error) {
      await unlock();
      throw error;
    }
    return unlock;
  });
}

/** The system takes the connection even for a process that is frozen. */
async function isHeld(address: string): Promise<boolean> {
  const socket = connect(address);
  try {
    await once(socket, 'connect');
    return true;
  } catch (error) {
    return !['ECONNREFUSED', 'ENOENT', 'ENOTSOCK'].includes(codeOf(error) ?? '');
  } finally {
    socket.destroy();
  }
}

/** A folder that lies too deep for a socket's path is reached through a link. */
async function withShortPath<T>(folder: string, name: string, use: (short: string) => Promise<T>): Promise<T> {
  if (Buffer.byteLength(join(folder, name)) <= LONGEST_PATH) return use(folder);
  const holder = await mkdtemp(join(tmpdir(), 'gable-'));
  try {
    await symlink(folder, join(holder, 'data'));
    return await use(join(holder, 'data'));
  } finally {
    await rm(holder, { recursive: true });
  }
}
