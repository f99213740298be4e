import {
  Cancelled,
  GableError,
  type GableMap,
  type Marker,
  type Values,
  type WorldOptions,
  emptyMap,
  messageOf,
} from '@gable/core';
import { type Page, checkMarkers } from '@gable/core/host';
import { type SentChange, expectedAfter, splicesBetween } from '../markers.ts';
import type { Order } from '../protocol.ts';
import type { Session } from './session.ts';
import type { NetPorts, Stage } from './stage.ts';

export interface OrderParts {
  readonly page: Pick<Page, 'supervisor'>;
  readonly session: Session;
  readonly stage: Stage;
  readonly ports: NetPorts;
}

/** What main halves ask of the world as a whole, sent to the server that has it. */
export class Orders {
  readonly #parts: OrderParts;
  /** Settles when every order so far has been answered. */
  #queue: Promise<unknown> = Promise.resolve();
  /** This page's changes of the markers that the server has yet to answer, oldest first. */
  readonly #splicing = new Set<SentChange>();

  constructor(parts: OrderParts) {
    this.#parts = parts;
  }

  /** Resolves when the server has dealt with every command, request and order so far, and the page has the outcome. */
  async settle(): Promise<void> {
    await this.#queue;
    await this.#settleSteps();
  }

  /** Sends an order after all that was asked before it. */
  send(order: Order): Promise<unknown> {
    const { session } = this.#parts;
    const answer = this.#queue.then(() => this.#settleSteps()).then(() => session.order(order));
    this.#queue = answer.catch(() => {});
    return answer;
  }

  fetch(session: boolean): Promise<GableMap> {
    return this.send({ kind: 'fetch', session }) as Promise<GableMap>;
  }

  async open(map: GableMap = emptyMap(), { play = false, transient }: WorldOptions = {}): Promise<void> {
    this.#requireHost('replace the world');
    if (transient)
      throw new GableError("A map that is only to be looked at cannot take the place of a server's world.");
    await this.#replace(map, play, false);
  }

  async travel(prepare: () => Promise<(left: GableMap) => GableMap>): Promise<void> {
    this.#requireHost('take everyone to another level');
    const nextMap = await prepare();
    const left = (await this.send({ kind: 'fetch', session: true, hold: true })) as GableMap;
    try {
      await this.#replace(nextMap(left), true, true);
    } catch (error) {
      this.#parts.session.order({ kind: 'release' }).catch(() => {});
      throw error;
    }
  }

  /** Only what differs is sent, so that what another editor has changed meanwhile stays. */
  async setMarkers(markers: readonly Marker[]): Promise<void> {
    const { page, ports } = this.#parts;
    const known = page.supervisor.worlds.checkpoint.markers;
    const before = expectedAfter(known, [...this.#splicing]);
    const after = structuredClone(checkMarkers(markers));
    const change = { known, before, after, splices: splicesBetween(before, after) };
    this.#splicing.add(change);
    try {
      await ports.markers.request(change.splices);
    } finally {
      this.#splicing.delete(change);
    }
  }

  switch(plugin: string, on: boolean): void {
    const { page, stage } = this.#parts;
    const isShared = stage.rules.isShared(plugin);
    if (isShared) this.#requireHost(`switch "${plugin}" on or off`);
    page.supervisor.switches.set(plugin, on);
    if (isShared) this.#tell({ kind: 'switch', plugin, on });
  }

  setOptions(plugin: string, given: Values, where: 'running' | 'map'): void {
    const { page, stage } = this.#parts;
    const contract = page.supervisor.switches.contract(plugin);
    // What is stored with the map is everyone's.
    const values = where === 'map' ? given : stage.rules.split(contract, given).shared;
    const [name] = Object.keys(values);
    if (name !== undefined) this.#requireHost(`change ${plugin}.${name}`);
    page.supervisor.setOptions(plugin, given, where);
    if (name !== undefined) this.#tell({ kind: 'options', plugin, values, where });
  }

  dropOverrides(plugin: string, names: readonly string[]): void {
    this.#requireHost("change the map's options");
    this.#parts.page.supervisor.dropOverrides(plugin, names);
    this.#tell({ kind: 'drop-overrides', plugin, names });
  }

  /** It is a cancellation, so that a plugin which was written for one player is not stopped for it on a guest's page. */
  #requireHost(what: string): void {
    if (this.#parts.session.role !== 'host') throw new Cancelled(`Only a host may ${what}.`);
  }

  /** The page has made the change already, and takes it back if the server refuses. */
  #tell(order: Order): void {
    const { session, stage } = this.#parts;
    this.send(order).catch((error: unknown) => {
      if (!stage.isSet) return;
      stage.rules.insist();
      session.refused(messageOf(error));
    });
  }

  async #replace(map: GableMap, play: boolean, level: boolean): Promise<void> {
    const { session } = this.#parts;
    await this.settle();
    session.opening.push(map);
    try {
      await session.order({ kind: 'open', map, play, level });
    } finally {
      session.opening.splice(session.opening.indexOf(map), 1);
    }
    await this.#settleSteps();
  }

  async #settleSteps(): Promise<void> {
    const { page, session, stage, ports } = this.#parts;
    for (;;) {
      await page.supervisor.pacer.settle();
      if (session.state !== 'online') return;
      const { epoch } = stage;
      const answered = ports.settle.request().then(
        () => true,
        () => false,
      );
      // That sends the question now, and not with the next frame.
      await page.supervisor.pacer.settle();
      // A welcome cancels the question, and the new replica is asked in its turn.
      if ((await answered) || stage.epoch === epoch) return;
    }
  }
}
