import { GableError, messageOf } from '@gable/core';
import { type Browser, chromium } from 'playwright-core';
import { UNTIMED_FLAGS, findBrowser, findLightBrowser } from '../../find-browser.mjs';

/** The first uses a GPU where there is one. The second lets Chromium draw in software where there is none. */
const FLAGS = ['--enable-gpu', '--enable-unsafe-swiftshader'];

/** A browser in which something is timed runs as a player's does. Any other is made to cost as little as it can. */
export async function launch({ isTimed }: { readonly isTimed: boolean }): Promise<Browser> {
  const usual = isTimed ? FLAGS : [...FLAGS, ...UNTIMED_FLAGS];
  const args = process.env.GABLE_BROWSER_FLAGS?.split(/\s+/).filter(Boolean) ?? usual;
  try {
    const executablePath = isTimed ? findBrowser() : findLightBrowser();
    if (!executablePath)
      throw new Error('There is none. Run "npx playwright-core install chromium", or set GABLE_BROWSER to its path.');
    return await chromium.launch({ executablePath, args });
  } catch (error) {
    throw new GableError(`--browser needs Chrome or Chromium. ${messageOf(error)}`);
  }
}
