import { writeFileSync } from 'node:fs';

export const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(values.length * share)];
export const median = (values) => percentile(values, 0.5);

/** Runs the sides in turn, and returns each one's median milliseconds. The first third of the rounds only warms up. */
export async function race(rounds, ...sides) {
  const times = sides.map(() => []);
  for (let round = 0; round < rounds * 1.5; round++) {
    for (const [index, side] of sides.entries()) {
      const start = performance.now();
      const result = side();
      if (result instanceof Promise) await result;
      times[index].push(performance.now() - start);
    }
  }
  return times.map((list) => median(list.slice(-rounds)));
}

export function report(rows) {
  writeFileSync(process.argv[2], JSON.stringify(rows));
  process.exit(0);
}
