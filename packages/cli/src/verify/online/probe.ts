/**
 * The worker of the server, or of a player, in the online trial. It watches the tried plugin's half from inside. It
 * imports only types from the engine, because loading a second copy would take a third of the time that it needs to start.
 */
import type { Component, Contract, Entity } from '@gable/core';
import type { WorkerContext } from '@gable/physics-worker';
import type { Simulation } from '@gable/physics-worker/host';
import { getEnvironmentData } from 'node:worker_threads';
import { startBundledWorker } from '../../harness/bundled-worker.ts';
import { answerCalls } from '../../harness/answer-calls.ts';
import { type Mishap, mishapOf } from '../faults.ts';
import { intercept } from '../leftovers.ts';
import { tellWhoIsAtWork } from '../probe/at-work.ts';
import { stackHere } from '../stack.ts';
import { ENTITIES, TRIED_PLUGIN } from './terms.ts';

/** A port's handler threw something other than a refusal. */
export interface Throw extends Mishap {
  readonly port: string;
  readonly payload: unknown;
}

/** What the tried plugin's half has done in one worker. */
export interface Observations {
  /** In a replica: the stack of its first change to each part of the world, by a component's name or a part's. */
  readonly changes: Map<string, string>;
  /** The plugins whose service it has asked for, and whose halves do not run here. */
  readonly absentServices: Set<string>;
  /** By port: the first few payloads that came in. */
  readonly payloads: Map<string, unknown[]>;
  readonly throws: Throw[];
}

/** An entity with its replicated components, by their names. */
export interface SeenEntity {
  readonly plugin: string;
  readonly rows: Record<string, Record<string, unknown>>;
}

export type OnlineProbeCalls = typeof handlers;

const MOST_KEPT = 8;
const tried = getEnvironmentData(TRIED_PLUGIN) as string;
const seen: Observations = { changes: new Map(), absentServices: new Set(), payloads: new Map(), throws: [] };
const watchedStores = new WeakSet<object>();
let sim: Simulation | undefined;
let sharedComponents: readonly Component[] = [];
let isSettingUp = false;

const { simulation, plugins } = await startBundledWorker();

tellWhoIsAtWork(() => sim);
simulation.observer = {
  starting() {},
  started(next) {
    sim = next;
    const components = next.host.contracts.flatMap((contract) => contract.components);
    sharedComponents = components.filter(({ saved, replicated }) => saved || replicated);
    watchMessages(next);
  },
  ticked() {},
};

function watchMessages(next: Simulation): void {
  intercept(next.hub, 'receive', (real, _, [message]: Parameters<Simulation['hub']['receive']>) => {
    const kept = seen.payloads.get(message.port) ?? [];
    if (message.plugin === tried && kept.length < MOST_KEPT)
      seen.payloads.set(message.port, [...kept, structuredClone(message.payload)]);
    return real(message);
  });
}

/** The bundle has its own copy of the class, so it is known by its name. */
function isRefusal(error: unknown): boolean {
  for (let kind = Object(error) as object | null; kind; kind = Object.getPrototypeOf(kind) as object | null) {
    if (kind.constructor?.name.startsWith('GableError')) return true;
  }
  return false;
}

/** A server turns what a guest's message leads a handler to throw into a refusal, so it is caught here. */
function watchHandler(port: string, handler: (payload: unknown) => unknown) {
  return (payload: unknown) => {
    function note(error: unknown): never {
      if (!isRefusal(error)) seen.throws.push({ ...mishapOf(error, 'on the server'), port, payload });
      throw error;
    }
    try {
      const result = handler(payload);
      return result instanceof Promise ? result.catch(note) : result;
    } catch (error) {
      return note(error);
    }
  };
}

function watchPorts(ctx: WorkerContext): void {
  for (const [port, end] of Object.entries<object>(ctx.ports)) {
    for (const name of ['on', 'answer'].filter((one) => one in end))
      intercept(end, name, (real, _, [handler]: [(payload: unknown) => unknown]) => real(watchHandler(port, handler)));
  }
}

function noteCalls(owner: object, names: readonly string[], part: string): void {
  for (const name of names) {
    intercept(owner, name, (real, _, args: unknown[]) => {
      const isTried = isSettingUp || sim?.host.timings.current === tried;
      if (isTried && !seen.changes.has(part)) seen.changes.set(part, stackHere());
      return real(...args);
    });
  }
}

/** A player's worker begins in a world of its own, so the components are known by the time that it has a replica. */
function watchChanges(ctx: WorkerContext): void {
  for (const component of sharedComponents) {
    const store = ctx.store(component);
    if (!watchedStores.has(store)) noteCalls(store, ['add', 'set', 'remove', 'write'], component.name);
    watchedStores.add(store);
  }
  noteCalls(ctx.entities, ['destroy'], ENTITIES);
  noteCalls(ctx.physics, ['despawn'], ENTITIES);
  noteCalls(ctx.voxels, ['edit'], 'the voxels');
  noteCalls(ctx, ['setMarkers'], 'the markers');
  intercept(ctx, 'saved', (real, _, args: unknown[]) => {
    const saved = real(...args) as object;
    noteCalls(saved, ['set'], 'its saved state');
    return saved;
  });
}

/** A plugin that does not run here is on all the same, and its `service` is undefined. */
function watchServices(ctx: WorkerContext): void {
  const elsewhere = ctx.side === 'replica' ? 'authority' : 'viewer';
  function watched(id: string, peer: unknown): unknown {
    const provider = plugins.find(({ contract }) => contract.id === id);
    const isAbsent = provider?.half && (provider.contract.runs ?? 'authority') === elsewhere;
    if (!peer || !isAbsent) return peer;
    return Object.defineProperty(peer, 'service', { configurable: true, get: () => void seen.absentServices.add(id) });
  }
  intercept(ctx, 'use', (real, _, [other]: [Contract]) => watched(other.id, real(other)));
  intercept(ctx, 'find', (real, _, [id]: [string]) => watched(id, real(id)));
  intercept(ctx, 'when', (real, _, [id, setup]: [string, (...args: unknown[]) => unknown]) =>
    real(id, (peer: unknown, both: unknown) => setup(watched(id, peer), both)),
  );
}

const half = plugins.find(({ contract }) => contract.id === tried)?.half;
if (half) {
  intercept(half, 'setup', (real, _, [ctx]: [WorkerContext]) => {
    if (ctx.side === 'authority') watchPorts(ctx);
    if (ctx.side === 'replica') watchChanges(ctx);
    if (ctx.side !== 'alone') watchServices(ctx);
    isSettingUp = true;
    try {
      return real(ctx);
    } finally {
      isSettingUp = false;
    }
  });
}

const handlers = {
  observations: (): Observations => seen,
  entities(): Map<Entity, SeenEntity> {
    const { entities } = sim!;
    const stores = sharedComponents
      .filter(({ replicated }) => replicated)
      .map((component) => entities.store(component));
    const found = new Map<Entity, SeenEntity>();
    for (const id of entities.ids()) {
      const rows = stores.filter((store) => store.has(id)).map((store) => [store.definition.name, store.get(id)]);
      const origins = entities.tables.get(ENTITIES)!.read(entities.indexOf(id));
      found.set(id, { plugin: origins.plugin as string, rows: Object.fromEntries(rows) });
    }
    return found;
  },
};

answerCalls(handlers);
