// Finds a Chrome or Chromium for the tests and benchmarks. Run by itself, it gets one if there is none.
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';
import { run } from './shell.mjs';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'chrome.exe'];

export function findBrowser() {
  const { GABLE_BROWSER, PATH = '' } = process.env;
  if (GABLE_BROWSER && !existsSync(GABLE_BROWSER))
    throw new Error(`GABLE_BROWSER is ${GABLE_BROWSER}, and there is no such file.`);
  const onPath = NAMES.flatMap((name) => PATH.split(delimiter).map((folder) => join(folder, name)));
  return (
    GABLE_BROWSER ||
    [...onPath, '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome', chromium.executablePath()].find(
      (file) => existsSync(file),
    )
  );
}

const QUIET = [
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];
/** The software renderer gives the same picture on every machine. */
const SOFTWARE = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'];

export function launchOptions(flags = SOFTWARE) {
  const executablePath = findBrowser();
  if (!executablePath)
    throw new Error('There is no Chrome or Chromium. Run "node scripts/browser.mjs", or set GABLE_BROWSER.');
  return { executablePath, args: [...QUIET, ...flags] };
}

if (process.argv[1] === fileURLToPath(import.meta.url) && !findBrowser()) {
  const debian = existsSync('/etc/os-release') && /^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8'));
  if (debian && process.getuid() === 0) {
    console.log('The browser tests need Chromium, and there is none. Installing it with apt.');
    run('apt-get', ['update', '-qq']);
    run('apt-get', ['install', '-y', '-qq', '--no-install-recommends', 'chromium', 'fonts-dejavu-core']);
  } else {
    console.log("The browser tests need Chromium, and there is none. Downloading Playwright's.");
    run('playwright-core', ['install', 'chromium']);
  }
}
