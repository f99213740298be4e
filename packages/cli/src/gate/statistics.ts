export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

export const round = (ms: number): number => Math.round(ms * 1000) / 1000;

/** The least value that this share of the values do not exceed, or 0 if there are none. */
export function percentile(values: readonly number[], share: number): number {
  const sorted = Float64Array.from(values).sort();
  return sorted[Math.ceil(share * sorted.length) - 1] ?? 0;
}

export function leastBy<Item>(items: readonly Item[], cost: (item: Item) => number): Item {
  const costs = items.map(cost);
  return items[costs.indexOf(Math.min(...costs))]!;
}
