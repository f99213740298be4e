/**
 * Sets halves up again in the middle of play, as a load does, while their entities and the rest of the world stay put.
 * A real load also rebuilds Rapier's world, after which play differs a little whatever the plugin does. Here any
 * difference comes from what a half has forgotten.
 */
import type { Port } from '@gable/core';
import type { Simulation } from '@gable/physics-worker/host';
import type { Halves, Run } from './halves.ts';
import { type Variables, variablesOf } from './variables.ts';

export interface RenewalPlan {
  /** The halves are set up again each time that they have run this many ticks. */
  readonly every: number;
  /** Whose halves those are. The plugins that require them go along. */
  readonly plugins: readonly string[];
  /** A task is not saved, so a renewal is put off while one of these plugins has a task. */
  readonly waitsFor: readonly string[];
  /** Whether the tried plugin's components that are not saved are lost too. */
  readonly dropsUnsaved: boolean;
  /** The tried plugin's variables are read, which is slow, only at the renewals between these two ticks. */
  readonly readsVariables?: readonly [from: number, to: number];
}

export interface Renewal {
  readonly tick: number;
  /** The half's variables just before, and just after. */
  readonly before: Variables;
  readonly after: Variables;
  /** The components that are not saved, and whose rows were taken away. */
  readonly dropped: readonly string[];
  /** Whether the setup has replaced its entities by as many new ones. Their ids then differ from the recording's. */
  readonly hasRebuilt: boolean;
}

function closureOf(run: Run | undefined): Variables {
  const all = run?.callbacks.map((callback) => variablesOf(callback, 'closure')) ?? [];
  return Object.assign({}, ...all) as Variables;
}

/** The messages that give a half's input ports their present values. */
function inputsOf({ host }: Simulation, plugin: string, { ctx }: Run) {
  return Object.entries<Port>(host.contract(plugin).ports).flatMap(([port, { kind, initial }]) => {
    const { value } = Reflect.get(ctx.ports, port) as { value?: unknown };
    return kind === 'input' && value !== initial ? [{ kind, plugin, port, payload: value }] : [];
  });
}

/** A game is saved while its plugins run, so nothing that they do as they stop may reach the world. */
function stopWithoutTrace(sim: Simulation, runs: readonly Run[], plugins: readonly string[]): void {
  const writers: [owner: object, method: string][] = [
    [sim.sections, 'park'],
    [sim.entities, 'destroy'],
  ];
  for (const { ctx, saved } of runs) {
    writers.push([ctx.voxels, 'edit'], [ctx, 'setMarkers']);
    for (const state of saved.values()) writers.push([state, 'set']);
  }
  const real = writers.map(([owner, method]): unknown => Reflect.get(owner, method));
  for (const [owner, method] of writers) Reflect.set(owner, method, () => {});
  for (const plugin of plugins) sim.host.stop(plugin);
  for (const [index, [owner, method]] of writers.entries()) Reflect.set(owner, method, real[index]);
}

export function renew(sim: Simulation, halves: Halves, tried: string, plan: RenewalPlan): Renewal {
  const { host, entities, tick } = sim;
  const [from, to] = plan.readsVariables ?? [Infinity, Infinity];
  const variables = () => (tick >= from && tick <= to ? closureOf(halves.runs.get(tried)) : {});
  const before = variables();
  const entitiesBefore = entities.madeBy(tried).length;
  const { nextId } = entities;
  const inputs = [...halves.runs].flatMap(([plugin, run]) => inputsOf(sim, plugin, run));
  const running = host.contracts.map(({ id }) => id).filter((id) => host.isOn(id));

  sim.sections.catchUp(true);
  stopWithoutTrace(sim, [...halves.runs.values()], plan.plugins);
  const stopped = running.filter((id) => !host.isOn(id));
  const dropped = plan.dropsUnsaved ? dropUnsaved(sim, halves, tried) : [];
  for (const plugin of stopped) sim.handle({ kind: 'switch', plugin, on: true });
  for (const input of inputs) if (stopped.includes(input.plugin)) sim.handle(input);

  const hasRebuilt = entities.nextId > nextId && entities.madeBy(tried).length === entitiesBefore;
  return { tick, before, after: variables(), dropped, hasRebuilt };
}

/** A component is the plugin's if its contract lists it, or if no other plugin uses it. */
function dropUnsaved({ entities, host }: Simulation, { users }: Halves, plugin: string): string[] {
  const dropped: string[] = [];
  for (const [name, { store }] of entities.tables) {
    const declarer = host.contracts.find(({ components }) => components.some((one) => one.name === name));
    const usedBy = [...(users.get(name) ?? [])];
    const isOwn = declarer ? declarer.id === plugin : usedBy.join() === plugin;
    const having = isOwn && !store.definition.saved ? store.all() : [];
    for (const entity of having) store.remove(entity);
    if (having.length > 0) dropped.push(name);
  }
  return dropped;
}
