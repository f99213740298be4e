import type { Unreached } from '../job.ts';
import type { Trial } from '../trial.ts';

const SOURCES = /\b(Math\.random|randomUUID|Date\.now|new Date)\b(?=\(\))|\bgetRandomValues\b/;

export async function unreachedUses({ probe, places, plugin }: Trial): Promise<Unreached[]> {
  const written = places.matchesIn('worker.mjs', SOURCES).filter((one) => one.plugin === plugin);
  if (written.length === 0) return [];
  const stacks = await probe.call('reachedStacks');
  const reached = new Set(stacks.map((stack) => places.callerOf(stack)?.text));
  const left = written.filter(({ text }) => !reached.has(text));
  return left.map(({ matched, text }) => ({ source: matched, place: text, isChance: !matched.includes('Date') }));
}
