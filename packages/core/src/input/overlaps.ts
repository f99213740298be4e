import type { ActionInfo } from './api.ts';

/** What these keys type on a US keyboard. */
export const PUNCTUATION: ReadonlyMap<string, string> = new Map(
  Object.entries({
    Backquote: '`',
    Minus: '-',
    Equal: '=',
    BracketLeft: '[',
    BracketRight: ']',
    Backslash: '\\',
    Semicolon: ';',
    Quote: "'",
    Comma: ',',
    Period: '.',
    Slash: '/',
  }),
);
const GESTURE = /(?<=^Mouse\d)(Click|Drag)$/;

/** One name for all the controls of one key or button. */
function switchOf(control: string): string {
  const letter = /^(?:Key|Digit)(.)$/.exec(control)?.[1];
  return letter?.toLowerCase() ?? PUNCTUATION.get(control) ?? control.replace(GESTURE, '');
}

/**
 * Whether one press can mean both controls. `v` overlaps `KeyV`, as on a US keyboard. `Mouse2` overlaps `Mouse2Click`
 * and `Mouse2Drag`, but those two do not overlap each other.
 */
export function controlsOverlap(a: string, b: string): boolean {
  if (GESTURE.test(a) && GESTURE.test(b)) return a === b;
  return switchOf(a) === switchOf(b);
}

/** A context in which both actions are live. */
function sharedContext({ contexts: ours }: ActionInfo, { contexts: theirs }: ActionInfo): string | undefined {
  if (ours.includes('global')) return theirs[0];
  if (theirs.includes('global')) return ours[0];
  return ours.find((context) => theirs.includes(context));
}

interface Binding {
  readonly action: ActionInfo;
  readonly control: string;
}

function warningFor(first: Binding, second: Binding, context: string): string {
  const named = ({ action }: Binding) => `"${action.name}" of plugin "${action.plugin}"`;
  const controls = first.control === second.control ? first.control : `${first.control} and ${second.control}`;
  const button = switchOf(first.control);
  const isPlainButton = /^Mouse\d$/.test(button) && [first.control, second.control].includes(button);
  const split = isPlainButton ? ` ${button}Click and ${button}Drag can share the button.` : '';
  return (
    `The actions ${named(first)} and ${named(second)} are bound to the same control (${controls}) in the context ` +
    `"${context}".${split} Bind one to another control, or give it "shared: true" if that is meant.`
  );
}

/** Warns of actions that one press would work together. Each pair of actions gets one warning. */
export class Overlaps {
  readonly #actions: () => readonly ActionInfo[];
  readonly #warn: (text: string) => void;
  readonly #told = new Set<string>();
  #isDue = false;

  constructor(actions: () => readonly ActionInfo[], warn: (text: string) => void) {
    this.#actions = actions;
    this.#warn = warn;
  }

  /** Looks once the code that is running has finished, since two actions that swap keys overlap halfway. */
  checkSoon(): void {
    if (this.#isDue) return;
    this.#isDue = true;
    queueMicrotask(() => this.#check());
  }

  #check(): void {
    this.#isDue = false;
    const bySwitch = new Map<string, Binding[]>();
    for (const action of this.#actions()) {
      for (const control of action.bindings) {
        // A program without types may have bound anything, and that has never been an error.
        if (typeof control !== 'string') continue;
        const binding = { action, control };
        const earlier = bySwitch.get(switchOf(control)) ?? [];
        for (const other of earlier) this.#compare(other, binding);
        bySwitch.set(switchOf(control), [...earlier, binding]);
      }
    }
  }

  #compare(first: Binding, second: Binding): void {
    if (first.action === second.action || !controlsOverlap(first.control, second.control)) return;
    const context = sharedContext(first.action, second.action);
    const pair = JSON.stringify([first.action.name, second.action.name].sort());
    if (context === undefined || this.#told.has(pair)) return;
    this.#told.add(pair);
    this.#warn(warningFor(first, second, context));
  }
}
