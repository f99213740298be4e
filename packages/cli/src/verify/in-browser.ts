/** Tries a plugin on a real page, where its main half draws, shows panels and listens to the DOM. */
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { messageOf } from '@gable/core';
import type { Browser, CDPSession, Page } from 'playwright-core';
import { normalizePath } from 'vite';
import { findBrowser } from '../../find-browser.mjs';
import { launch } from '../browser/launch.ts';
import { type Site, serveSite } from '../browser/site.ts';
import { planOf } from '../config/plan.ts';
import type { GableConfig } from '../config/types.ts';
import { leftoverFindings } from './checks/left-behind.ts';
import { foldersOf, withoutPlugin } from './company.ts';
import { type Mishap, mishapOf, mishapOfFault, outcomeOfMishap } from './faults.ts';
import { outcomeOfHang } from './hangs.ts';
import type { Playing } from './job.ts';
import type { PageAnswer } from './page.ts';
import { Places } from './places.ts';
import { type Finding, type Outcome, blocked, outcomeOf, skipped } from './report.ts';
import { engineWarnings, othersWarnings } from './warnings.ts';

const PAGE_SCRIPT = normalizePath(fileURLToPath(new URL('./page.js', import.meta.url)));
/** Panels get the room of a small window, and the canvas gets few pixels. */
const SCREEN = { viewport: { width: 400, height: 300 }, deviceScaleFactor: 0.25 };
/** The renderer's default, in cells. A game's longer view may need a plugin that is not being tried. */
const LONGEST_VIEW = 320;

const SCRIPT = `
  import { tryOnPage } from ${JSON.stringify(PAGE_SCRIPT)};
  import { start } from 'virtual:gable';
  const outside = { progress: window.verifyProgress, gesture: window.verifyGesture };
  window.verifyPlugin = (playing) => tryOnPage(start, playing, outside).then(JSON.stringify);`;

/** A page that makes no progress is looked at this often, in milliseconds. */
const LOOK_MS = 2000;
/** It hangs if a plugin's code is running at this many looks in a row. It is given up after the second number. */
const LOOKS_FOR_HANG = 4;
const MOST_LOOKS = 60;

/** Nobody looks at the picture, so it is drawn cheaply. Each of the renderer's passes still runs. */
function serve(config: GableConfig, root: string): Promise<Site> {
  const viewDistance = Math.min(config.render?.viewDistance ?? LONGEST_VIEW, LONGEST_VIEW);
  const render = { ...config.render, quality: 'low', antialias: false, viewDistance } as const;
  return serveSite({
    root,
    game: { config: { ...config, render } },
    script: SCRIPT,
    vite: { configFile: false, logLevel: 'silent', build: { sourcemap: true, minify: false } },
  });
}

/** Watches a page for a hang. The debugger must be on beforehand, since a busy page would never switch it on. */
class PageWatch {
  readonly #session: CDPSession;
  readonly #urls = new Map<string, string>();
  /** The stacks of the looks since the last progress. */
  #stacks: string[] = [];
  #looks = 0;

  constructor(session: CDPSession) {
    this.#session = session;
    session.on('Debugger.scriptParsed', ({ scriptId, url }) => this.#urls.set(scriptId, url));
    session.on('Debugger.paused', ({ callFrames }) => {
      const frames = callFrames.map(({ location: { scriptId, lineNumber, columnNumber = 0 } }) => {
        return `${this.#urls.get(scriptId)}:${lineNumber + 1}:${columnNumber + 1}`;
      });
      this.#stacks.push(frames.join('\n'));
      session.send('Debugger.resume').catch(() => {});
    });
  }

  readonly progress = (): void => {
    this.#stacks = [];
    this.#looks = 0;
  };

  async untilStuck(plugin: string, places: Places, signal: AbortSignal): Promise<Outcome> {
    while (this.#looks < MOST_LOOKS) {
      await setTimeout(LOOK_MS, undefined, { signal });
      const latest = this.#stacks.slice(-LOOKS_FOR_HANG);
      const inPlugins = latest.filter((stack) => places.inPlugins(stack).length > 0);
      if (inPlugins.length === LOOKS_FOR_HANG) return outcomeOfHang(inPlugins, plugin, places)!;
      if (this.#looks > 0) this.#session.send('Debugger.pause').catch(() => {});
      this.#looks++;
    }
    return blocked('The page got no further. A plugin may keep a loading bar open, or its worker half may hang.');
  }
}

interface Visit {
  readonly outcome: Outcome;
  /** What others have warned of, which may not be the plugin's doing. It is absent if the play did not get through. */
  readonly warnings?: readonly Finding[];
}

async function playOn(page: Page, url: string, playing: Playing, places: Places): Promise<Visit> {
  const { plugin } = playing;
  const session = await page.context().newCDPSession(page);
  const watch = new PageWatch(session);
  const strays: Mishap[] = [];
  await session.send('Debugger.enable');
  // Under pointer lock, the headless shell floods itself with mouse events.
  await page.addInitScript(`addEventListener('pointerlockchange', () => document.exitPointerLock())`);
  await page.exposeFunction('verifyProgress', watch.progress);
  await page.exposeFunction('verifyGesture', () => page.keyboard.press('Shift'));
  page.on('pageerror', (error) => strays.push(mishapOf(error, 'on the page, with no guard around it')));

  async function play(): Promise<Visit> {
    await page.goto(url, { timeout: 0 });
    if (strays[0]) return { outcome: outcomeOfMishap(strays[0], plugin, places) };
    const json = await page.evaluate<string>(`verifyPlugin(${JSON.stringify(playing)})`);
    const { leftovers, complaints, log, madeUp, fault, error, last } = JSON.parse(json) as PageAnswer;
    const mishap = fault ? mishapOfFault(fault) : strays[0];
    const findings = [...leftoverFindings(leftovers, plugin, places), ...engineWarnings(log, plugin)];
    const failure = mishap ? outcomeOfMishap(mishap, plugin, places, last) : undefined;
    const obstacle = failure ?? (error ? blocked(error) : undefined);
    if (!obstacle)
      return { outcome: outcomeOf(findings), warnings: othersWarnings(complaints, plugin, madeUp, places) };
    return { outcome: findings.length > 0 ? outcomeOf([...findings, ...obstacle.findings]) : obstacle };
  }

  const ending = new AbortController();
  try {
    const stuck = watch.untilStuck(plugin, places, ending.signal).then((outcome) => ({ outcome }));
    return await Promise.race([play(), stuck]);
  } finally {
    ending.abort();
  }
}

/** One browser, for any number of plugins. Each gets a page with storage of its own. */
export class BrowserCheck {
  #browser: Promise<Browser> | undefined;

  async check(config: GableConfig, root: string, playing: Playing): Promise<Outcome> {
    if (!findBrowser()) {
      const fix = 'Run "npx playwright-core install chromium", or set GABLE_BROWSER to its path.';
      return skipped(`There is no Chrome or Chromium, so its drawing, panels and listeners were not tried. ${fix}`);
    }
    const { outcome, warnings = [] } = await this.#visit(config, root, playing);
    if (warnings.length === 0) return outcome;

    const control = await this.#visit(withoutPlugin(config, playing.plugin), root, playing);
    if (!control.warnings) {
      const doubt = `The game did not play without it, so this may not be its doing. ${warnings[0]!.text}`;
      return outcome.findings.length > 0 ? outcome : blocked(doubt);
    }
    const anyway = new Set(control.warnings.map(({ text }) => text));
    return outcomeOf([...outcome.findings, ...warnings.filter(({ text }) => !anyway.has(text))]);
  }

  async #visit(config: GableConfig, root: string, playing: Playing): Promise<Visit> {
    let site: Site | undefined;
    let page: Page | undefined;
    try {
      site = await serve(config, root);
      this.#browser ??= launch({ isTimed: false });
      page = await (await this.#browser).newPage({ ...SCREEN, acceptDownloads: false });
      return await playOn(page, site.url, playing, new Places(site.folder, foldersOf(planOf(config))));
    } catch (error) {
      return { outcome: blocked(messageOf(error)) };
    } finally {
      await page?.context().close();
      await site?.close();
    }
  }

  async close(): Promise<void> {
    const browser = await this.#browser?.catch(() => undefined);
    await browser?.close();
  }
}
