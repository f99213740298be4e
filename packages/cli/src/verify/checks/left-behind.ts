import type { Leftover, LeftoverKind } from '../leftovers.ts';
import type { Places } from '../places.ts';
import { type Finding, distinct } from '../report.ts';

const FIXES: Record<LeftoverKind, string> = {
  setTimeout: 'Keep the timer, and end it with ctx.onDispose(() => clearTimeout(timer)).',
  setInterval: 'Keep the timer, and end it with ctx.onDispose(() => clearInterval(timer)).',
  requestAnimationFrame: 'Use ctx.system("update", ...), which runs each frame and ends with the plugin.',
  listener: 'Add it with addEventListener and the { signal } of an AbortController, and abort that in ctx.onDispose.',
  observer: 'End it with ctx.onDispose(() => observer.disconnect()).',
  element: 'Remove it with ctx.onDispose(() => element.remove()), or make it a panel of useUi(ctx).',
};

/** Findings for those of the leftovers that this plugin's own code started. */
export function leftoverFindings(leftovers: readonly Leftover[], plugin: string, places: Places): Finding[] {
  const findings = leftovers.flatMap(({ kind, what, stack }): Finding[] => {
    const caller = places.callerOf(stack);
    if (caller?.plugin !== plugin) return [];
    return [{ cause: kind, text: `${what} is still there when it is off.`, place: caller.text, fix: FIXES[kind] }];
  });
  return distinct(findings);
}
