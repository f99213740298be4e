import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Files, GableError, messageOf } from '@gable/core';
import type { Route } from 'playwright-core';
import { normalizePath } from 'vite';
import { launch } from '../browser/launch.ts';
import { type Site, serveSite } from '../browser/site.ts';
import type { GameFlags } from '../commands/headless.ts';
import { ISOLATION } from '../commands/serve.ts';
import { loadConfig, requireConfig } from '../config/load.ts';
import { planOf } from '../config/plan.ts';
import { withAssets } from '../node/assets.ts';
import { probeMachine } from './machine.ts';
import type { Venue } from './measure.ts';
import { DISK, type PageAnswer, type PageJob } from './page.ts';
import { sameFiles } from './same-files.ts';

export interface WindowSize {
  readonly width: number;
  readonly height: number;
}

const PAGE_SCRIPT = normalizePath(fileURLToPath(new URL('./page.js', import.meta.url)));
const SCRIPT = `
  import { start } from 'virtual:gable';
  import { playOnPage } from ${JSON.stringify(PAGE_SCRIPT)};
  window.playForGate = (job) => playOnPage(start, job);`;

export function parseWindow(given: string): WindowSize {
  const [, width, height] = /^([1-9]\d{1,3})[x×]([1-9]\d{1,3})$/i.exec(given) ?? [];
  if (width === undefined) throw new GableError(`--window cannot be "${given}". Write it like --window 1280x720`);
  return { width: Number(width), height: Number(height) };
}

function serveGame({ config, build, without }: GameFlags): Promise<Site> {
  const file = requireConfig(config);
  const game = { config: file, build, without };
  return serveSite({ root: dirname(file), game, script: SCRIPT, vite: { logLevel: 'error' }, headers: ISOLATION });
}

async function answerForDisk(route: Route, files: Files): Promise<void> {
  const request = route.request();
  const name = new URL(request.url()).searchParams.get('name');
  try {
    if (name === null) return await route.fulfill({ json: await files.list!() });
    if (request.method() === 'GET') return await route.fulfill({ body: Buffer.from(await files.read(name)) });
    await files.write(name, request.postDataBuffer() ?? '');
    await route.fulfill();
  } catch (error) {
    await route.fulfill({ status: 404, body: messageOf(error) });
  }
}

/** `asked` are plugins' budgets on top of the config's. */
export async function inBrowser(
  flags: GameFlags,
  asked: Readonly<Record<string, number>>,
  viewport: WindowSize,
): Promise<Venue> {
  const { config } = await loadConfig(requireConfig(flags.config));
  const plan = planOf(config, flags);
  const configured = plan.game.budgets;
  const budgets = { ...configured, plugins: { ...configured?.plugins, ...asked } };
  const browser = await launch({ isTimed: true });
  const site = await serveGame(flags).catch(async (error: unknown) => {
    await browser.close();
    throw error;
  });
  const filesForPlay = sameFiles();
  let renderer = '';

  return {
    place: 'browser',
    async play(programme) {
      const page = await browser.newPage({ viewport });
      const files = withAssets(filesForPlay(), plan.assets);
      try {
        await page.route(`${new URL(DISK, site.url).href}?*`, (route) => answerForDisk(route, files));
        await page.goto(site.url);
        const job: PageJob = { programme, budgets };
        const answer = JSON.parse(await page.evaluate<string>(`playForGate(${JSON.stringify(job)})`)) as PageAnswer;
        if ('error' in answer) throw new GableError(answer.error);
        renderer = answer.renderer;
        return { play: answer.play, machine: probeMachine() };
      } finally {
        await page.context().close();
      }
    },
    describe: () => [
      `Chromium ${browser.version()} drew ${viewport.width} × ${viewport.height} pixels with ${renderer}.`,
      "The main thread's times include its calls to draw. The GPU's own time is among the counters, and has no budget.",
    ],
    async close() {
      await browser.close();
      await site.close();
    },
  };
}
