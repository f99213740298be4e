import { copyFileSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { GableError, messageOf } from '@gable/core';
import { LOCKS } from 'package-manager-detector/constants';
import { Manager } from './manager.ts';
import { foldersUpFrom, readManifest, writeManifest } from './manifest.ts';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** One change to a project's files and packages, which can be taken back as a whole. */
export class Change {
  readonly root: string;
  readonly manager: Manager;
  /** Aborts when the user stops the command. */
  readonly signal: AbortSignal;
  /** The copies are on the disk, so that they outlast even a process that is killed. */
  readonly #backup: string;
  /** The copy of each file that may change, or `undefined` for a file that was not there. */
  readonly #copies = new Map<string, string | undefined>();
  readonly #newFolders: string[] = [];
  readonly #hadModules: boolean;
  #hasInstalled = false;

  constructor(root: string, manager: Manager, signal: AbortSignal) {
    this.root = root;
    this.manager = manager;
    this.signal = signal;
    this.#backup = mkdtempSync(join(root, 'gable-backup-'));
    this.#hadModules = existsSync(join(root, 'node_modules'));
    this.#keep(join(root, 'package.json'));
    // In a workspace, the lockfile is in a folder above.
    const locks = foldersUpFrom(root).flatMap((folder) => Object.keys(LOCKS).map((name) => join(folder, name)));
    for (const lock of locks) if (dirname(lock) === root || existsSync(lock)) this.#keep(lock);
  }

  write(file: string, contents: string | Uint8Array): void {
    this.#keep(file);
    const made = mkdirSync(dirname(file), { recursive: true });
    if (made) this.#newFolders.push(made);
    writeFileSync(file, contents);
  }

  remove(file: string): void {
    this.#keep(file);
    rmSync(file, { force: true });
  }

  async install(words: string[]): Promise<void> {
    const { peerDependencies } = readManifest(this.root);
    this.#hasInstalled = true;
    await this.manager.add(words, this.signal);
    // npm writes a tarball's path over the range of a peer, and no game could then install that plugin.
    const manifest = readManifest(this.root);
    if (isDeepStrictEqual(manifest.peerDependencies, peerDependencies)) return;
    writeManifest(this.root, { ...manifest, peerDependencies });
    await this.manager.install();
  }

  /** Resolves to a sentence on the state that the project is left in. */
  async undo(): Promise<string> {
    let outcome = 'Nothing was changed.';
    this.#restoreFiles();
    if (this.#hasInstalled && !this.#hadModules) {
      rmSync(join(this.root, 'node_modules'), { recursive: true, force: true });
    } else if (this.#hasInstalled) {
      try {
        await this.manager.install();
      } catch {
        outcome = `Your files are as they were. Run "${this.manager.name} install" to be sure of node_modules too.`;
      }
      // That install may have rewritten the lockfile.
      this.#restoreFiles();
    }
    return outcome;
  }

  dropBackup(): void {
    rmSync(this.#backup, { recursive: true });
  }

  #keep(file: string): void {
    if (this.#copies.has(file)) return;
    const copy = existsSync(file) ? join(this.#backup, `${this.#copies.size}-${basename(file)}`) : undefined;
    if (copy) copyFileSync(file, copy);
    this.#copies.set(file, copy);
  }

  #restoreFiles(): void {
    for (const [file, copy] of this.#copies) {
      if (!copy) rmSync(file, { force: true });
      else if (!existsSync(file) || !readFileSync(file).equals(readFileSync(copy))) copyFileSync(copy, file);
    }
    for (const folder of this.#newFolders) rmSync(folder, { recursive: true, force: true });
  }
}

/** Does some work on a project. If the work fails or the user stops it, the project is put back as it was. */
export async function changeProject<Result>(root: string, work: (change: Change) => Promise<Result>): Promise<Result> {
  const stopping = new AbortController();
  const stop = () => stopping.abort(new GableError('It was stopped.'));
  const change = new Change(root, await Manager.of(root), stopping.signal);
  for (const name of STOP_SIGNALS) process.on(name, stop);
  let result: Result;
  try {
    result = await work(change);
    stopping.signal.throwIfAborted();
  } catch (error) {
    const outcome = await change.undo();
    change.dropBackup();
    throw new GableError(`${messageOf(stopping.signal.reason ?? error)}\n${outcome}`, { cause: error });
  } finally {
    for (const name of STOP_SIGNALS) process.off(name, stop);
  }
  change.dropBackup();
  return result;
}
