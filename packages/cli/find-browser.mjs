// Plain JavaScript, since the repository's scripts use it before anything is built.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'chrome.exe'];
/** Chromium without its windows and toolbars, which a whole browser builds for every page even when it is headless. */
const SHELLS = ['chromium-headless-shell', 'chrome-headless-shell'];
const USUAL_PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
];

export const onPath = (names) =>
  names.flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name)));

const wholeBrowsers = () => [...onPath(NAMES), ...USUAL_PLACES, chromium.executablePath()];

function firstOf(candidates) {
  const { GABLE_BROWSER } = process.env;
  if (GABLE_BROWSER && !existsSync(GABLE_BROWSER))
    throw new Error(`GABLE_BROWSER is ${GABLE_BROWSER}, and there is no such file.`);
  return GABLE_BROWSER || candidates.find((file) => existsSync(file));
}

export const findBrowser = () => firstOf([...wholeBrowsers(), ...onPath(SHELLS)]);
export const findLightBrowser = () => firstOf([...onPath(SHELLS), ...wholeBrowsers()]);

/** Each leaves out work that does not pay in a short visit. None changes what a page computes or shows. */
export const UNTIMED_FLAGS = [
  // Without a GPU, Chromium's own compositor is far quicker than one that runs on the software renderer.
  '--disable-gpu-compositing',
  // A shader is prepared when it first draws, and not also for a guess at how it will.
  '--disable-angle-features=warmUpPipelineCacheAtLink',
  // Only the wasm that runs for long is compiled a second time. By default much of Rapier is, for each page.
  '--js-flags=--wasm-tiering-budget=1000000000',
];
