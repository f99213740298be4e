import type { Component } from '../ecs/component.ts';
import { Transform } from '../ecs/builtin.ts';
import { applyChanges } from '../ecs/replication.ts';
import { Checkpoint } from '../exchange/checkpoint.ts';
import type { Batch, Reply, Start } from '../exchange/protocol.ts';
import { GableError, messageOf } from '../errors.ts';
import { checkGenerator } from '../map/generated.ts';
import { type GableMap, emptyMap } from '../map/map.ts';
import { Hooks } from '../plugin/hooks.ts';
import type { Engine } from './engine.ts';
import type { OpenOptions } from './maps.ts';

const isReplicated = (component: Component) => component.replicated;

/** Starts worlds in the worker, and keeps the main thread's mirror and checkpoint of the current one. */
export class Worlds {
  checkpoint: Checkpoint;
  revision = 0;
  /** Whether the worker has acknowledged any world yet. */
  started = false;
  readonly openHooks = new Hooks<[Required<OpenOptions>]>('map opened');
  readonly firstHooks = new Hooks<[GableMap | undefined], Promise<GableMap | undefined>>('first map');
  readonly #engine: Engine;
  readonly #components: readonly Component[];
  /** For each start that was asked for, the first request id that belongs to its world. */
  readonly #firstRequests = new WeakMap<Start, number>();

  /** The options of the map that is being replaced, for as long as the checkpoint is still that map's. */
  #leaving: GableMap['options'] | undefined;

  constructor(engine: Engine, components: readonly Component[]) {
    this.#engine = engine;
    this.#components = components;
    this.checkpoint = new Checkpoint(emptyMap(), components);
  }

  snapshot(session: boolean): GableMap {
    return this.checkpoint.snapshot(this.#leaving ?? this.#engine.settings.ofMap, session);
  }

  startFrom(map: GableMap): NonNullable<Batch['start']> {
    const { host, settings, plugins, profile } = this.#engine;
    const options = Object.fromEntries(host.contracts.map(({ id }) => [id, settings.valuesOf(id)]));
    return { map, options, active: plugins.active(), jobBudget: profile.budgets.jobs };
  }

  playable(name: string, map: GableMap): GableMap {
    try {
      checkGenerator(map, this.#engine.host.contracts);
      return map;
    } catch (error) {
      throw new GableError(`Cannot open ${name}. ${messageOf(error)}`);
    }
  }

  /** The configured map, unless a plugin has a better one, such as an autosave. */
  async chooseFirst(configured: GableMap | undefined): Promise<GableMap | undefined> {
    // A plugin whose promise rejects has been stopped for it already.
    return (await this.firstHooks.first(configured)?.catch(() => undefined)) ?? configured;
  }

  async open(map = emptyMap(), { play = false }: OpenOptions = {}): Promise<void> {
    const { host, settings, input, driver, profile } = this.#engine;
    this.playable('the map', map);
    this.#leaving ??= settings.ofMap;
    for (const problem of settings.open(map.options)) {
      this.#engine.notify({ level: 'warning', text: `The map sets an option that is left out. ${problem}` });
    }
    input.releaseNamed();
    this.restart(this.startFrom(map));
    for (const { id } of host.contracts) host.setOptions(id, settings.valuesOf(id));
    this.openHooks.call({ play });
    await driver.settle();
    profile.reset();
  }

  restart(start: NonNullable<Batch['start']>): void {
    const { link, hub, input } = this.#engine;
    this.#firstRequests.set(start, this.started || link.hasMail ? hub.nextId : 0);
    link.restart(start);
    hub.repeatInputs();
    input.repeat();
  }

  /** `before` and `now` are the clock's counts of finished ticks. */
  receive(batch: Batch, reply: Reply, before: number, now: number): void {
    const { entities, poses } = this.#engine;
    if (batch.start) this.#begin(batch.start);
    if (this.checkpoint.apply(reply)) this.revision++;
    if (!reply.changes) return;
    applyChanges(entities, reply.changes.entities, isReplicated, (name, indexes) => {
      if (name === Transform.name) poses.record(indexes, before, now);
    });
  }

  #begin(start: Start): void {
    const { entities, host, hub } = this.#engine;
    this.started = true;
    this.revision++;
    this.checkpoint = new Checkpoint(start.map, this.#components);
    for (const entity of entities.ids()) if (entity > 0) entities.destroy(entity);
    for (const contract of host.contracts) hub.resetStates(contract);
    const first = this.#firstRequests.get(start);
    if (first !== undefined) this.#leaving = undefined;
    // Otherwise it is the same world in a new worker.
    if (first !== undefined) hub.cancel((_, id) => id < first, 'the world was replaced');
  }
}
