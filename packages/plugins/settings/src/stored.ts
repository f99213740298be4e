import { GableError, type Values, check, messageOf } from '@gable/core';

const FORMAT = 'gable-settings';
const VERSION = 1;

/** It also holds what is meant for plugins and actions that this build lacks. */
export interface Kept {
  readonly options: Readonly<Record<string, Values>>;
  readonly bindings: Readonly<Record<string, readonly string[]>>;
}

export const NOTHING: Kept = { options: {}, bindings: {} };

function parse(text: string): Kept {
  const file = check.record('The text', JSON.parse(text));
  check.choice('format', file.format, [FORMAT]);
  const version = check.integer('version', file.version, 1);
  if (version > VERSION)
    throw new GableError(`They are of version ${version}, and this game reads up to version ${VERSION}.`);
  for (const [plugin, values] of Object.entries(check.record('options', file.options)))
    check.record(`options.${plugin}`, values);
  for (const [action, controls] of Object.entries(check.record('bindings', file.bindings)))
    for (const control of check.list(`bindings.${action}`, controls)) check.text(`each of bindings.${action}`, control);
  return file as unknown as Kept;
}

/** The settings in `localStorage`. Text that cannot be read is copied to another key before anything is written over it. */
export class Stored {
  readonly #key: string;
  readonly #warn: (text: string) => void;

  constructor(slot: string, warn: (text: string) => void) {
    this.#key = `${FORMAT} ${slot}`;
    this.#warn = warn;
  }

  read(): Kept {
    try {
      const text = localStorage.getItem(this.#key);
      return text === null ? NOTHING : parse(text);
    } catch (error) {
      // A browser that forbids storage is reported when there is something to keep.
      if (!(error instanceof DOMException))
        this.#warn(`Your settings cannot be read, so the usual ones apply. ${messageOf(error)}`);
      return NOTHING;
    }
  }

  /** Applies `change` to what is there now, so that another tab's choices survive. */
  update(change: (kept: Kept) => Kept): void {
    try {
      const next = change(this.#readOrSetAside());
      localStorage.setItem(this.#key, JSON.stringify({ format: FORMAT, version: VERSION, ...next }));
    } catch (error) {
      this.#warn(
        `Your settings will last only until you leave, because the browser's storage refuses them (${messageOf(error)}).`,
      );
    }
  }

  #readOrSetAside(): Kept {
    const text = localStorage.getItem(this.#key);
    if (text === null) return NOTHING;
    try {
      return parse(text);
    } catch {
      localStorage.setItem(`${this.#key} unreadable`, text);
      return NOTHING;
    }
  }
}
