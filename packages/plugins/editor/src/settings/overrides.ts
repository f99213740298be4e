import type { MainContext, Values } from '@gable/core';
import type { Changes } from '../history.ts';
import type { Reversible } from '../reversals.ts';

/** Stores options with the map, and gives what takes that back. A value of `undefined` takes its override out. */
function store(ctx: MainContext, plugin: string, values: Values): Reversible {
  const names = Object.keys(values);
  const old = Object.fromEntries(names.map((name) => [name, ctx.map.overrides[plugin]?.[name]]));
  const dropped = names.filter((name) => values[name] === undefined);
  if (dropped.length < names.length) ctx.plugins.setOptions(plugin, values, 'map');
  if (dropped.length > 0) ctx.plugins.dropOverrides(plugin, dropped);
  return { reverse: (later) => store(later, plugin, old) };
}

/** Changes what the map overrides, as a part of a step of the history. */
export function override(ctx: MainContext, changes: Changes, plugin: string, values: Values): void {
  const before = JSON.stringify(ctx.map.overrides);
  const reversal = store(ctx, plugin, values);
  if (JSON.stringify(ctx.map.overrides) !== before) changes.remember(reversal);
}
