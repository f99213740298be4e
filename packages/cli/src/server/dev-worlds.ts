/** Runs a game's worlds inside the dev server, on its port. */
import { rm } from 'node:fs/promises';
import type { Server } from 'node:http';
import { join } from 'node:path';
import { GableError, messageOf } from '@gable/core';
import type { GameServer } from '@gable/net/server';
import { type Plugin, type ViteDevServer, normalizePath } from 'vite';
import { buildId, simulationCode } from '../config/build-id.ts';
import { isServerModule, loadConfig } from '../config/load.ts';
import { type Plan, type Selection, hasNetwork, planOf } from '../config/plan.ts';
import { bundleForNode } from '../node/bundle.ts';
import { serverGameOf } from '../node/server-game.ts';
import { devStateOf } from '../vite/dev-state.ts';
import type { ServerFlags } from './flags.ts';
import { keepBundle, ownFolder } from './own-folder.ts';
import { firstMapOf, loadServerConfig, refusePublicData } from './project.ts';

export type DevWorldsFlags = Selection & Pick<ServerFlags, 'data' | 'hostKey' | 'lag'>;

interface Code {
  readonly plan: Plan;
  readonly bundle: string;
}

/** An editor may write a file twice, or several files at once. */
const QUIET_MS = 50;

export class DevWorlds {
  readonly #config: string;
  readonly #flags: DevWorldsFlags;
  /** Starts, changes and stops happen one after another. It never rejects. */
  #queue: Promise<void> = Promise.resolve();
  #vite: ViteDevServer | undefined;
  #server: GameServer | undefined;
  #code: Code | undefined;
  #own: string | undefined;
  #watched = new Set<string>();
  #isBroken = false;
  #timer: NodeJS.Timeout | undefined;

  constructor(config: string, flags: DevWorldsFlags) {
    this.#config = config;
    this.#flags = flags;
  }

  /** When Vite restarts, it configures the new server, closes the old one, and only then listens again. */
  readonly plugin: Plugin = {
    name: 'gable:worlds',
    configureServer: (vite) => {
      if (!hasNetwork(devStateOf(vite).plan())) return;
      vite.httpServer!.once('listening', () => this.#start(vite));
      vite.watcher.on('all', (_, file) => this.#changed(normalizePath(file)));
      vite.middlewares.use(vite.config.base, (request, response, next) => {
        if (!isForWorlds(request.method, request.url)) return next();
        void this.#queue.then(() => (this.#server ? this.#server.handle(request, response, next) : next()));
      });
    },
    buildEnd: () => {
      clearTimeout(this.#timer);
      this.#vite = undefined;
      return this.#enqueue(() => this.#stop());
    },
  };

  /** Resolves once the worlds can be joined, or the reason why not has been printed. */
  get settled(): Promise<void> {
    return this.#queue;
  }

  #start(vite: ViteDevServer): void {
    this.#vite = vite;
    void this.#enqueue(() => this.#open(vite));
  }

  #changed(file: string): void {
    const vite = this.#vite;
    if (!vite) return;
    if (isServerModule(file)) {
      void this.#enqueue(() => this.#stop());
    } else if (!this.#watched.has(file) && !this.#isBroken) {
      return;
    }
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.#enqueue(() => this.#refresh(vite)), QUIET_MS);
  }

  #enqueue(work: () => Promise<void>): Promise<void> {
    this.#queue = this.#queue.then(async () => {
      try {
        await work();
        this.#isBroken = false;
      } catch (error) {
        this.#isBroken = true;
        const outcome = this.#server ? 'The worlds go on with their old code.' : 'Nobody can join a world.';
        console.error(`gable: ${messageOf(error)}\n${outcome}`);
      }
    });
    return this.#queue;
  }

  async #open(vite: ViteDevServer): Promise<void> {
    const { root } = vite.config;
    const { hostKey, lag } = this.#flags;
    const { GameServer } = await import('@gable/net/server');
    this.#code = await this.#bundle(vite);
    const data = this.#flags.data ?? join(this.#own!, 'worlds');
    refusePublicData(root, data);
    const { buildIds } = devStateOf(vite);
    this.#server = await GameServer.open({
      ...(await loadServerConfig(root)),
      game: await serverGameOf(this.#code.bundle),
      firstMap: () => firstMapOf(this.#code!.plan, root, () => this.#code!.bundle),
      // An open page has taken up each change since it was loaded, and a headless player has the code as it is now.
      toleratesBuild: (id) => buildIds.has(id) || id === buildId(this.#code!.plan),
      data,
      hostKey,
      lag,
    });
    this.#server.attach(vite.httpServer as Server);
  }

  async #refresh(vite: ViteDevServer): Promise<void> {
    if (!this.#server) return this.#open(vite);
    const code = await this.#bundle(vite);
    const game = await serverGameOf(code.bundle);
    const old = this.#code!;
    this.#code = code;
    await this.#server.replaceGame(game);
    await rm(old.bundle, { recursive: true });
    vite.config.logger.info('The worlds run the new code.', { timestamp: true });
  }

  async #stop(): Promise<void> {
    const server = this.#server;
    this.#server = undefined;
    await server?.close();
  }

  async #bundle(vite: ViteDevServer): Promise<Code> {
    const { build, without } = this.#flags;
    const loaded = await loadConfig(this.#config);
    const plan = planOf(loaded.config, { build, without });
    if (!hasNetwork(plan)) throw new GableError('The build no longer has the network.');
    this.#watched = new Set([...simulationCode(plan).files.keys()].map((file) => normalizePath(file)));
    vite.watcher.add([...this.#watched].filter((file) => !file.includes('/node_modules/')));
    const cached = await bundleForNode(['dev', this.#config, build, without], async () => ({ ...loaded, plan }));
    this.#own ??= ownFolder();
    return { plan, bundle: keepBundle(cached, this.#own) };
  }
}

/** Express changes each request that it sees, so it gets none of Vite's own. */
function isForWorlds(method: string | undefined, url = ''): boolean {
  return url.startsWith('/_gable/') || url === '/health' || (method === 'HEAD' && url === '/');
}
