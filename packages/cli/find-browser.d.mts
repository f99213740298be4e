/** The path of `GABLE_BROWSER`, or else of an installed Chrome or Chromium, or else of Chromium's headless shell. */
export function findBrowser(): string | undefined;
/** The same, but the headless shell comes before a whole browser. */
export function findLightBrowser(): string | undefined;
/** Chromium's flags for short visits in which nothing is timed. */
export const UNTIMED_FLAGS: readonly string[];
