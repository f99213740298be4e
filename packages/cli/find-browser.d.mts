/** The path of `GABLE_BROWSER`, or else of an installed Chrome or Chromium. */
export function findBrowser(): string | undefined;
