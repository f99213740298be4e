import { Cancelled, type Owner, Registry, messageOf } from '@gable/core';
import type { Ending, Network, Visit, WorldAddress } from '@gable/net';
import type autosave from '@gable/plugin-autosave';
import type { Context } from './context.ts';
import { putInAddress } from './link.ts';
import type { Memory } from './memory.ts';

/** Why an attempt to create or join a world has failed. */
export function endingOf(error: unknown): Ending {
  const { ending } = error as { ending?: Ending };
  return ending ?? { code: 'failed', text: messageOf(error) };
}

/** Creates, joins and leaves worlds as the player whom the page remembers. Without a page there is no memory. */
export class Visits {
  readonly #ctx: Context;
  readonly #network: Network;
  readonly #memory: Memory | undefined;
  readonly #providers = new Registry<() => unknown>();
  /** The id of the kept world that was being played alone. */
  #playedAlone: string | undefined;
  /** Grows with each attempt and each leaving, so that one that waited for its credentials can tell that it is stale. */
  #attempts = 0;

  constructor(ctx: Context, network: Network, memory: Memory | undefined) {
    this.#ctx = ctx;
    this.#network = network;
    this.#memory = memory;
    if (memory) this.#followWorld(memory);
  }

  addCredentials(user: Owner, provide: () => unknown) {
    return this.#providers.add(user, provide);
  }

  async create(name: string): Promise<WorldAddress> {
    return this.#network.create(name, await this.#visit());
  }

  async join(world: string): Promise<void> {
    this.#attempts++;
    const attempt = this.#attempts;
    const visit = await this.#visit();
    if (attempt !== this.#attempts) throw new Cancelled('The world was left before it had been joined.');
    if (!this.#ctx.map.world.online) this.#playedAlone = this.#saves()?.current?.id;
    await this.#network.join({ ...visit, world, name: this.#memory?.name });
  }

  async leave(): Promise<void> {
    const kept = this.#playedAlone;
    this.#attempts++;
    if (this.#memory) putInAddress(undefined);
    // This also calls off a join that still waits for the page to start.
    await this.#network.leave(async () => {
      if (kept !== undefined) await this.#saves()?.open(kept);
    });
  }

  #saves() {
    return this.#ctx.find<typeof autosave>('autosave')?.service;
  }

  async #visit(): Promise<Visit> {
    const credentials = await this.#providers.items.at(-1)?.();
    const server = this.#ctx.options.server ?? undefined;
    return { server, credentials, token: this.#memory?.token, hostKey: this.#memory?.hostKey };
  }

  /** A game may also call the network itself, and a reload should then come back to the same place too. */
  #followWorld(memory: Memory): void {
    const network = this.#network;
    let before = network.state;
    network.onChange(() => {
      const { state, world } = network;
      if (state === before) return;
      before = state;
      if (state === 'online' && world) {
        memory.remember(world);
        putInAddress(world.id);
      }
      if (state === 'alone') putInAddress(undefined);
    });
  }
}
