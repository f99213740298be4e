// Plain JavaScript, since the repository's scripts use it before anything is built.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'chrome.exe'];
const USUAL_PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
];

export const onPath = (names) =>
  names.flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name)));

export function findBrowser() {
  const { GABLE_BROWSER } = process.env;
  if (GABLE_BROWSER && !existsSync(GABLE_BROWSER))
    throw new Error(`GABLE_BROWSER is ${GABLE_BROWSER}, and there is no such file.`);
  const candidates = [...onPath(NAMES), ...USUAL_PLACES, chromium.executablePath()];
  return GABLE_BROWSER || candidates.find((file) => existsSync(file));
}
