import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { GableError, messageOf } from '@gable/core';
import { type Agent, detect, getUserAgent, resolveCommand } from 'package-manager-detector';
import { x as execute } from 'tinyexec';

/** Neither changes what is installed, and each would make an install of local files wait for the registry. */
const QUIET = { npm_config_audit: 'false', npm_config_fund: 'false', npm_config_update_notifier: 'false' };

/** Runs a program, and shows what it printed only if it fails. */
export async function runQuietly(program: string, args: string[], cwd: string, signal?: AbortSignal): Promise<void> {
  const failure = (cause: string) => new GableError(`"${program} ${args[0]}" failed. ${cause}`);
  let result;
  try {
    result = await execute(program, args, {
      signal,
      nodeOptions: { cwd, env: QUIET, stdio: ['ignore', 'pipe', 'pipe'] },
    });
  } catch (error) {
    const isMissing = (error as NodeJS.ErrnoException).code === 'ENOENT';
    throw failure(isMissing ? `There is no program "${program}" on the path.` : messageOf(error));
  }
  signal?.throwIfAborted();
  if (result.exitCode !== 0) throw failure(`It said:\n\n${(result.stdout + result.stderr).trim()}\n`);
}

/** The package manager that a project uses: npm, pnpm, Yarn or Bun. */
export class Manager {
  readonly name: string;
  readonly #agent: Agent;
  readonly #root: string;

  private constructor(root: string, agent: Agent) {
    this.name = agent.split('@')[0]!;
    this.#agent = agent;
    this.#root = root;
  }

  static async of(root: string): Promise<Manager> {
    const found = await detect({ cwd: root, strategies: ['lockfile', 'packageManager-field', 'install-metadata'] });
    return new Manager(root, found?.agent ?? getUserAgent() ?? 'npm');
  }

  /** Installs packages. One that the project lists already stays in its section of `package.json`. */
  add(words: string[], signal: AbortSignal): Promise<void> {
    const { command, args } = resolveCommand(this.#agent, 'add', words, { ignoreWorkspaceRootCheck: true })!;
    return runQuietly(command, args, this.#root, signal);
  }

  /** Call it after `add` for tarballs that have changed under the same names. Only Yarn 1 would keep the old ones. */
  async reread(words: string[], signal: AbortSignal): Promise<void> {
    if (this.#agent !== 'yarn') return;
    const emptyCache = mkdtempSync(join(tmpdir(), 'gable-yarn-'));
    try {
      await runQuietly('yarn', ['upgrade', '--cache-folder', emptyCache, ...words], this.#root, signal);
    } finally {
      rmSync(emptyCache, { recursive: true });
    }
  }

  /** Makes `node_modules` match `package.json` and the lockfile. */
  install(): Promise<void> {
    const { command, args } = resolveCommand(this.#agent, 'install', [])!;
    return runQuietly(command, args, this.#root);
  }
}
