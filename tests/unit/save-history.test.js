import fc from 'fast-check';
import { expect, test } from 'vitest';
import { emptyMap } from '@gable/core';
import { History } from '../../packages/plugins/autosave/dist/history.js';
import { Parts } from '../../packages/plugins/autosave/dist/parts.js';
import { Reading } from '../../packages/plugins/autosave/dist/reading.js';
import { Writer } from '../../packages/plugins/autosave/dist/writer.js';

const MINUTE = 60_000;

test('after any time of steady saving, there are states from minutes ago and from before the last hour', () => {
  const history = new History();
  for (let now = 0; now < 10 * 60 * MINUTE; now += 2000) {
    const step = history.plan(true, now);
    const ages = history.statesAfter(step, now).map(({ savedAt }) => (now - savedAt) / MINUTE);
    history.commit(step, now, []);
    if (now < 4 * 60 * MINUTE || now % MINUTE !== 0) continue;
    expect(ages.some((age) => age >= 2 && age <= 10)).toBe(true);
    expect(ages.some((age) => age >= 10 && age <= 60)).toBe(true);
    expect(ages.some((age) => age >= 60 && age <= 240)).toBe(true);
  }
});

/** A storage whose writes wait, in order, until the test lets each succeed or fail. */
function slowStorage() {
  const rows = new Map();
  const notes = {};
  const waiting = [];
  function store(write) {
    for (const { key, serial } of write.remove) rows.delete(`${key}@${serial}`);
    for (const row of write.put) rows.set(`${row.key}@${row.serial}`, row);
    Object.assign(notes, write.notes);
  }
  return {
    waiting,
    stored: () => ({ notes, rows: [...rows.values()] }),
    write: (_, write) => new Promise((resolve, reject) => waiting.push({ write, resolve, reject })),
    async end(succeeds) {
      const { write, resolve, reject } = waiting.shift();
      if (succeeds) resolve(store(write));
      else reject(new Error('No room'));
      await new Promise((later) => setImmediate(later));
    },
  };
}

const step = fc.oneof(
  fc.record({ chunk: fc.nat(5), block: fc.nat(3), whole: fc.boolean(), newState: fc.boolean() }),
  fc.record({ chunk: fc.nat(5), block: fc.nat(3), whole: fc.boolean(), isOvertaken: fc.constant(true) }),
  fc.record({ succeeds: fc.boolean() }),
  fc.record({ succeeds: fc.constant(true) }),
);

test('however writes overlap, fail and are overtaken, each stored state is the world as it was at one moment', async () => {
  const property = fc.asyncProperty(fc.array(step, { minLength: 60, maxLength: 160 }), async (steps) => {
    const storage = slowStorage();
    const parts = new Parts();
    const writer = new Writer('world', 'token', parts, undefined);
    const { palette, markers, options } = emptyMap();
    const chunks = new Map();
    const moments = [];
    for (const { succeeds, chunk, block, whole, newState, isOvertaken } of steps) {
      if (succeeds !== undefined) {
        if (storage.waiting.length > 0) await storage.end(succeeds);
        continue;
      }
      if (block === 0) chunks.delete(chunk);
      else chunks.set(chunk, Uint16Array.of(32_768, block));
      const isWhole = whole || moments.length === 0;
      const listed = isWhole ? chunks : new Map([[chunk, chunks.get(chunk) ?? null]]);
      const rest = { seed: 0, nextEntity: 1, edits: [], sections: [], entities: [], palette, markers, options };
      writer.touch(parts.apply({ ...rest, whole: isWhole, tick: moments.length, chunks: listed }));
      moments.push(new Map(chunks));
      if (isOvertaken) writer.prepare(Infinity);
      else writer.write(storage, { newState, forClock: true }).catch(() => {});
    }

    for (const { serial } of storage.stored().notes.summary?.states ?? []) {
      const reading = new Reading(storage.stored(), serial);
      const { map } = reading.decode();
      expect(reading.damage).toBeUndefined();
      expect(map.chunks).toEqual(moments[map.tick]);
    }
    expect(storage.stored().rows.length).toBeLessThanOrEqual(12 * 7 + 3);
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test('a part that cannot be made into a row fails the write, and not the preparing for it', async () => {
  const parts = new Parts();
  const writer = new Writer('world', 'token', parts, undefined);
  const sections = [['score', { state: 1n }]];
  const rest = { tick: 0, seed: 0, nextEntity: 1, chunks: [], edits: [], entities: [], palette: [] };
  writer.touch(parts.apply({ ...rest, whole: true, sections }));
  expect(writer.prepare(Infinity)).toBe(true);
  await expect(writer.write(slowStorage(), { newState: true, forClock: true })).rejects.toThrow(/BigInt/);
});
