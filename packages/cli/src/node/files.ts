import { randomBytes } from 'node:crypto';
import { type Stats, constants, existsSync } from 'node:fs';
import { access, open, readFile, readlink, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, isAbsolute, join, sep } from 'node:path';
import { type Files, GableError, LARGEST_FILE, messageOf } from '@gable/core';
import { listFiles } from './list-files.ts';

type Contents = Parameters<Files['write']>[1];

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  EISDIR: 'it is a folder',
  ENOTDIR: 'a part of its path is not a folder',
  ENAMETOOLONG: 'its name is too long',
  ELOOP: 'its symbolic links form a loop',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'your share of the disk is full',
};

const codeOf = (error: unknown) => (error as NodeJS.ErrnoException).code ?? '';
const causeOf = (error: unknown) => CAUSES[codeOf(error)] ?? messageOf(error);

/** The files of a game without a browser. Names are paths from the current folder. */
export const diskFiles: Files = {
  /** What a page would fetch from `public` is found there too, so that one name serves both. */
  async read(name) {
    const file = !existsSync(name) && existsSync(join('public', name)) ? join('public', name) : name;
    try {
      const { size } = await stat(file);
      if (size > LARGEST_FILE) throw new Error(`it is larger than the limit of ${LARGEST_FILE >> 20} MiB`);
      return await readFile(file);
    } catch (error) {
      throw new GableError(`Cannot read "${name}": ${causeOf(error)}.`);
    }
  },
  async write(name, contents) {
    try {
      await write(name, contents);
    } catch (error) {
      throw new GableError(`Cannot write "${name}": ${causeOf(error)}.`);
    }
  },
  list: () => listFiles('public'),
};

async function write(name: string, contents: Contents): Promise<void> {
  const old = await statIfThere(name);
  // A pipe or a device must stay what it is. A folder fails here, with its cause.
  if (old && !old.isFile()) return writeFile(name, contents);

  const target = await followLinks(name);
  // Renaming asks only for the right to change the folder, so it would replace a file that may not be written.
  if (old && (isMarkedReadOnly(old) || (await isDenied(target)))) throw new Error('it is read-only');
  if (await isDenied(dirname(target))) throw new Error('its folder is read-only');
  await replace(target, contents, old);
}

async function statIfThere(name: string): Promise<Stats | undefined> {
  try {
    return await stat(name);
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return undefined;
    throw error;
  }
}

/** The file that a name leads to. Unlike `realpath`, it also follows a link to a file that is yet to be written. */
async function followLinks(name: string): Promise<string> {
  const link = await readlink(name).catch(() => undefined);
  if (link === undefined) return name;
  // `join` would cancel a ".." against the name before it, which is wrong if that name is a link.
  return followLinks(isAbsolute(link) ? link : (await realpath(dirname(name))) + sep + link);
}

/** The system lets root write to any file, so for root the owner's permission stands in. */
function isMarkedReadOnly({ mode }: Stats): boolean {
  return process.getuid?.() === 0 && (mode & constants.S_IWUSR) === 0;
}

async function isDenied(path: string): Promise<boolean> {
  try {
    await access(path, constants.W_OK);
    return false;
  } catch (error) {
    if (['EACCES', 'EPERM'].includes(codeOf(error))) return true;
    throw error;
  }
}

/** Writes a draft beside the file and renames it, so that a failure or a power cut leaves the old file whole. */
async function replace(target: string, contents: Contents, old: Stats | undefined): Promise<void> {
  // The draft's name owes nothing to the file's, which may be as long as the system allows.
  const draft = `${dirname(target)}${sep}.${randomBytes(4).toString('hex')}.part`;
  const file = await open(draft, 'wx', old?.mode);
  try {
    try {
      if (old) {
        // Only root may give a file away, and some disks have neither owners nor modes. Neither should stop a save.
        await file.chown(old.uid, old.gid).catch(() => {});
        await file.chmod(old.mode).catch(() => {});
      }
      await file.writeFile(contents);
      await file.sync();
    } finally {
      await file.close();
    }
    await rename(draft, target);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    throw error;
  }
}
