import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { expect, onTestFinished } from 'vitest';
import { churn, randomFrom } from './churn.js';
import { inRepository } from './command.js';

/** Chunks of this many runs have a folder's log compacted every few saves. */
const RUNS = 8192;

/** Starts a process that saves the world named after the seed without a pause. It resolves at a seeded moment of that. */
export async function startSaver(place, seed) {
  const script = inRepository('tests/support/saving-process.js');
  const child = spawn(process.execPath, [script, place, seed, RUNS], { stdio: ['pipe', 'pipe', 'inherit'] });
  onTestFinished(() => child.kill('SIGKILL'));
  const ended = once(child, 'close');
  const lines = [];
  const random = randomFrom(seed);
  const steps = 1 + random(25);
  await new Promise((resolve, reject) => {
    createInterface(child.stdout).on('line', (line) => {
      lines.push(line);
      if (lines.length === steps) resolve();
    });
    child.on('exit', () => reject(new Error(`The saver ended by itself: ${lines.at(-1)}`)));
  });
  const until = performance.now() + random(4000) / 1000;
  while (performance.now() < until);
  return { child, ended, lines };
}

/** The world must be that of one whole step, with that step's record. Gives the step. */
export function expectWholeStep({ map, record }, seed) {
  const source = churn(seed, RUNS);
  for (let step = 0; step < map.tick; step++) source.step();
  const bytesOf = ({ chunks }) =>
    new Map([...chunks].map(([key, cells]) => [key, Buffer.from(cells.buffer).toString('hex')]));
  expect({ ...map, chunks: bytesOf(map) }).toEqual({ ...source.map(), chunks: bytesOf(source.map()) });
  expect(record.name).toBe(String(map.tick));
  return map.tick;
}
