import { type Plan, type Selection, planOf } from '../config/plan.ts';
import { withMissingRequirements } from '../config/requirements.ts';
import type { GableConfig } from '../config/types.ts';
import { bundleForNode } from '../node/bundle.ts';

/** Bundles a test's config, with the plugins that the listed ones require. */
export async function bundleForTest(
  config: GableConfig,
  selection: Selection,
): Promise<{ plan: Plan; folder: string }> {
  const plan = planOf({ ...config, plugins: withMissingRequirements(config.plugins) }, selection);
  const key = [plan.rapier, plan.game, plan.plugins.map(({ file, options }) => [file, options])];
  const folder = await bundleForNode(key, async () => ({ plan, root: process.cwd(), files: [] }));
  return { plan, folder };
}
