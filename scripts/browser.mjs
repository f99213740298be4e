// Finds browsers for the tests and benchmarks. Run by itself, it gets a Chromium if there is none, and with "firefox" that too.
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { UNTIMED_FLAGS, findBrowser, findLightBrowser, onPath } from '../packages/cli/find-browser.mjs';
import { aptInstall, hasApt } from './apt.mjs';
import { run } from './shell.mjs';

export { findBrowser };

/** On Linux, Firefox has WebGL only where there is a display. */
export const needsDisplay = process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY;
export const findFirefox = () =>
  needsDisplay && !onPath(['Xvfb']).some((file) => existsSync(file))
    ? undefined
    : onPath(['firefox-esr', 'firefox']).find((file) => existsSync(file));

const QUIET = [
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];
/** The software renderer gives the same picture on every machine. */
const SOFTWARE = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'];

/** By default they are for the tests, which time nothing. A benchmark gives its own flags, and gets a whole browser. */
export function launchOptions(flags) {
  const executablePath = flags ? findBrowser() : findLightBrowser();
  if (!executablePath)
    throw new Error('There is no Chrome or Chromium. Run "node scripts/browser.mjs", or set GABLE_BROWSER.');
  return { executablePath, args: [...QUIET, ...(flags ?? [...SOFTWARE, ...UNTIMED_FLAGS])] };
}

const asked = process.argv[1] === fileURLToPath(import.meta.url);

if (asked && process.argv[2] === 'firefox' && !findFirefox()) {
  console.log(hasApt ? 'Installing Firefox with apt.' : 'There is no Firefox with a display, so its test is skipped.');
  // It has no software renderer of its own for WebGL.
  if (hasApt)
    aptInstall(
      'firefox-esr',
      'xvfb',
      'libegl1',
      'libgl1',
      'libgles2',
      'libegl-mesa0',
      'libglx-mesa0',
      'libgl1-mesa-dri',
      'libpci3',
    );
}
if (asked && !findBrowser()) {
  if (hasApt) {
    console.log('The browser tests need Chromium, and there is none. Installing it with apt.');
    aptInstall('chromium', 'chromium-headless-shell', 'fonts-dejavu-core');
  } else {
    console.log("The browser tests need Chromium, and there is none. Downloading Playwright's.");
    run('playwright-core', ['install', 'chromium']);
  }
}
