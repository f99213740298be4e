/**
 * Sets one half up again in the middle of play, as a load does, while its entities and the rest of the world stay put.
 * A real load also rebuilds Rapier's world, after which play differs a little whatever the plugin does. Here any
 * difference comes from what the half has forgotten.
 */
import type { Port } from '@gable/core';
import type { Simulation } from '@gable/physics-worker/host';
import type { Halves, Run } from './halves.ts';
import { type Variables, variablesOf } from './variables.ts';

export interface Renewal {
  readonly tick: number;
  /** The half's variables just before, and just after. */
  readonly before: Variables;
  readonly after: Variables;
  /** The components that are not saved, and whose rows were taken away. */
  readonly dropped: readonly string[];
}

function closureOf(run: Run | undefined): Variables {
  const all = run?.callbacks.map((callback) => variablesOf(callback, 'closure')) ?? [];
  return Object.assign({}, ...all) as Variables;
}

export function renew(sim: Simulation, halves: Halves, plugin: string, dropsUnsaved: boolean): Renewal {
  const run = halves.runs.get(plugin)!;
  const before = closureOf(run);
  const inputs = Object.entries<Port>(sim.host.contract(plugin).ports).flatMap(([port, { kind, initial }]) => {
    const { value } = Reflect.get(run.ctx.ports, port) as { value?: unknown };
    return kind === 'input' && value !== initial ? [{ kind, plugin, port, payload: value }] : [];
  });

  sim.sections.catchUp(true);
  sim.sections.park = () => {};
  sim.host.stop(plugin);
  Reflect.deleteProperty(sim.sections, 'park');
  const dropped = dropsUnsaved ? dropUnsaved(sim, halves, plugin) : [];
  sim.handle({ kind: 'switch', plugin, on: true });
  for (const input of inputs) sim.handle(input);
  return { tick: sim.tick, before, after: closureOf(halves.runs.get(plugin)), dropped };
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
