import { createHash } from 'node:crypto';
import { type ImportGraph, importGraph } from './import-graph.ts';
import { type Plan, hasNetwork } from './plan.ts';
import { engineFile } from './plugin-files.ts';

/** The code that a build's worker is made from. */
export const simulationCode = (plan: Plan): ImportGraph => importGraph(simulationEntries(plan));

/** The code that a build's id stands for: both halves and the contract of each plugin, and the engine. */
export function buildCode(plan: Plan): ImportGraph {
  const client = hasNetwork(plan) ? [engineFile('@gable/net/client')] : [];
  const halves = plan.plugins.flatMap(({ main }) => main ?? []);
  return importGraph([...simulationEntries(plan), ...client, ...halves]);
}

/**
 * Tells one build from another, for recordings and at a server's door. It holds no path and no time, so the page, the dev
 * server and Node get the same for one project, on any machine. A game that is only played alone needs it for recordings,
 * which hold their own options, so there it stands for the worker halves and nothing else.
 */
export function buildId(plan: Plan): string {
  if (hasNetwork(plan)) {
    const plugins = plan.plugins.map(({ contract, options }) => [contract.id, options]);
    return hashOf([plan.rapier, plugins], buildCode(plan));
  }
  const simulated = plan.plugins
    .filter(({ worker }) => worker)
    .sort((a, b) => (a.contract.id < b.contract.id ? -1 : 1));
  return hashOf([plan.rapier], simulationCode({ ...plan, plugins: simulated }));
}

function hashOf(settings: readonly unknown[], { files, libraries }: ImportGraph): string {
  const described = JSON.stringify([...settings, [...files.values()], [...libraries]]);
  return createHash('sha256').update(described).digest('hex').slice(0, 16);
}

function simulationEntries(plan: Plan): string[] {
  const engine = ['@gable/core', '@gable/core/host', '@gable/physics-worker', '@gable/physics-worker/host'];
  if (hasNetwork(plan)) engine.push('@gable/net/replica');
  const plugins = plan.plugins.flatMap(({ file, worker }) => [file ?? [], worker ?? []].flat());
  return [...engine.map(engineFile), ...plugins];
}
