/** Turns an error into a finding against the plugin, or into the reason why it could not be tried. */
import type { Places } from './places.ts';
import { type Outcome, blocked, outcomeOf, sentence } from './report.ts';

/** An engine's fault, or an error that reached no guard. */
export interface Mishap {
  /** Whom the engine blames, if anyone. */
  readonly plugin?: string | undefined;
  /** Where it happened, like `in simulate on the worker thread`. */
  readonly where: string;
  readonly message: string;
  readonly stack: string;
}

/** Ends a check, because the game cannot go on as it was. */
export class Halt extends Error {
  readonly mishap: Mishap;

  constructor(mishap: Mishap) {
    super(mishap.message);
    this.mishap = mishap;
  }
}

export function mishapOf(error: unknown, where: string): Mishap {
  const { message, stack = '' } = error instanceof Error ? error : new Error(String(error));
  // The error of a worker that could not start has the stack in its message.
  return { where, message: message.split('\n    at ')[0]!, stack: `${message}\n${stack}` };
}

export const mishapOfFault = (fault: Record<'plugin' | 'phase' | 'thread' | 'message' | 'stack', string>): Mishap => ({
  ...fault,
  where: `in ${fault.phase} on the ${fault.thread} thread`,
});

const KNOWN: readonly (readonly [pattern: RegExp, cause: string, fix: string])[] = [
  [
    /uses "(.+?)"\. Add it to "requires"/,
    'undeclared service',
    'Import the contract of "$1", and list it under "requires". If the plugin can do without it, list its id under "optional", and use ctx.find or ctx.when.',
  ],
  [
    /Plugin "(.+?)" is not on\. Require it/,
    'undeclared service',
    '"$1" is only optional. Move it to "requires", or look it up with ctx.find and go on without it.',
  ],
  [
    /Component "(.+?)" is replicated or saved/,
    'undeclared component',
    'List $1 under "components" in the contract. If it is another plugin\'s, list that plugin under "requires".',
  ],
  [
    /There is no (command|action) "(.+?)"/,
    'undeclared service',
    'List the plugin that defines the $1 "$2" under "requires".',
  ],
  [
    /\b(window|document|localStorage|navigator|requestAnimationFrame|addEventListener) is not defined/,
    'needs a browser',
    'Both halves also run without a browser. Use $1 only in the main half\'s setup, after "if (!ctx.canvas) return;".',
  ],
];

const GENERAL_FIX =
  'Correct the code there. To refuse bad input, throw a GableError from a command or a request handler, which stops nothing.';

/** `after` is the last thing that the player did. */
export function outcomeOfMishap(mishap: Mishap, plugin: string, places: Places, after?: string): Outcome {
  const { where, message, stack } = mishap;
  const [innermost] = places.inPlugins(stack);
  // The engine blames whoever it called. An error that is no refusal is the mistake of the code that made it.
  const isRefusal = /^(GableError|Cancelled)/.test(stack);
  const blamed = mishap.plugin === 'worker' ? undefined : mishap.plugin;
  const culprit = isRefusal ? (blamed ?? innermost?.plugin) : (innermost?.plugin ?? blamed);
  if (culprit !== plugin) {
    const who = culprit === undefined ? 'The game' : `Another plugin, "${culprit}",`;
    const at = culprit === undefined ? undefined : places.within(culprit, stack);
    return blocked(`${who} failed ${where}${at ? `, at ${at}` : ''}: ${sentence(message)}`);
  }

  const text = `It failed ${where}${after ? `, some time after "${after}"` : ''}: ${sentence(message)}`;
  const place = places.within(plugin, stack);
  for (const [pattern, cause, fix] of KNOWN) {
    const [matched] = pattern.exec(message) ?? [];
    if (matched) return outcomeOf([{ cause, text, place, fix: matched.replace(pattern, fix) }]);
  }
  return outcomeOf([{ cause: 'error', text, place, fix: GENERAL_FIX }]);
}
