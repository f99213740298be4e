/** Turns what the engine and other plugins warn of into findings. */
import type { Places } from './places.ts';
import type { Finding } from './report.ts';

/** A warning or an error that was shown to the player. */
export interface Complaint {
  readonly text: string;
  readonly level: string;
  /** Where `ctx.notify` was called. */
  readonly stack: string;
}

export const isClash = (text: string): boolean => /^The actions .* are bound to the same control/.test(text);

/** The engine's own warnings name the plugin, and end with their fix where they have one. */
export function engineWarnings(log: readonly string[], plugin: string): Finding[] {
  const isAboutIt = new RegExp(`^Plugin "${plugin}" (reads|changes|has changed) `);
  return [...new Set(log)].flatMap((text): Finding[] => {
    if (isClash(text) && text.includes(` of plugin "${plugin}" `))
      return [{ cause: 'control clash', text, fix: 'Change the bindings where the action is defined.' }];
    if (!isAboutIt.test(text)) return [];
    if (!text.includes('nobody has defined')) return [{ cause: 'warning', text, fix: 'Do as the warning says.' }];
    const fix = 'Correct the name, or list the plugin that defines it under "requires" or "optional".';
    return [{ cause: 'undefined action', text, fix }];
  });
}

/** Whether the text quotes one of these words, by itself or as the name of a file. */
function quotesAny(text: string, words: readonly string[]): boolean {
  return words.some((word) =>
    ['"', '/'].some((before) => text.includes(`${before}${word}"`) || text.includes(`${before}${word}.`)),
  );
}

/**
 * Findings for the complaints that others have made. What the plugin itself tells the player is a part of its game, and
 * so is a complaint about one of the `madeUp` arguments that its commands were given.
 */
export function othersWarnings(
  complaints: readonly Complaint[],
  plugin: string,
  madeUp: readonly string[],
  places: Places,
): Finding[] {
  return complaints.flatMap(({ text, level, stack }): Finding[] => {
    const author = places.inPlugins(stack)[0]?.plugin;
    // The engine's warning notices are about the machine, such as a worker that is slow to answer.
    const counts = author === undefined ? level === 'error' : author !== plugin;
    if (!counts || quotesAny(text, madeUp)) return [];
    const who = author === undefined ? 'the engine' : `"${author}"`;
    return [
      {
        cause: 'warning',
        text: `It makes ${who} warn the player: ${text}`,
        place: places.within(plugin, stack),
        fix: 'Correct the name or the file that the warning is about.',
      },
    ];
  });
}
