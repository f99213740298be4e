/** A service does nothing until it is used, so its plugin is also tried beside the plugins that use it. */
import type { Configured, Contract } from '@gable/core';
import { requires } from './company.ts';
import { type CheckName, type CheckResult, quoted } from './report.ts';

/** The others would switch the users off and on too, and so could not tell them from the plugin. */
export const CHECKS_WITH_USERS: readonly CheckName[] = ['starts', 'plays', 'replays', 'saves'];

export function uses({ contract }: Configured, { id }: Contract): boolean {
  return contract.id !== id && (requires(contract, id) || contract.optional.includes(id));
}

/** Adds what was found beside the users. Only a finding with a line is certain to be the plugin's own. */
export function withFindingsOf(
  checks: readonly CheckResult[],
  beside: readonly CheckResult[],
  users: readonly string[],
): CheckResult[] {
  return checks.map((result) => {
    const found = beside.find(({ check }) => check === result.check)?.findings ?? [];
    const own = found.filter(({ place }) => place !== undefined);
    if (own.length === 0) return result;
    const note = `This shows when it is used by ${quoted(users)}.`;
    return { check: result.check, outcome: 'failed', findings: own, note };
  });
}
