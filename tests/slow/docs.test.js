import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, readdirSync, symlinkSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { packageFolders, root } from '../../scripts/shell.mjs';
import { PATIENTLY, useScreens, useSite } from '../support/browser.js';
import { inRepository, projectWith } from '../support/command.js';

const node = (script, ...args) => spawnSync(process.execPath, [inRepository(script), ...args], { encoding: 'utf8' });

const PLANTED_CONTRACT = `
import { component, definePlugin, option, port, service } from '@gable/core';

export const bareFunction = (): number => 1;

/** Leads to {@link Nowhere}, but also to {@link WorkerContext.random}. */
export interface Planted {
  bareMethod(): void;
  /**
   * Its example is wrong.
   *
   * @example
   * \`\`\`ts
   * ctx.notify(rgb('#ffffff'));
   * \`\`\`
   */
  explained(): void;
}

export interface BareHeir extends Planted {}

/** It explains \`told\`, but not its other option. */
export const withOptions = (options: { told: number; bareParameter: number }): number => options.told;

/** A class. */
export class Thing {
  bareProperty = 1;
  get bareGetter(): number {
    return 1;
  }
}

/** A union. */
export type Either = { bareChoice: 1 } | null;

/** A component. */
export const Seed = component('Seed', { bareField: 0 });

/** A plugin. */
export default definePlugin({
  id: 'planted',
  source: import.meta.url,
  options: {
    bareOption: option.number(1),
    /** An option. */
    explained: option.number(2),
  },
  ports: {
    barePort: port.command(),
    /** A port. */
    explained: port.event<{ barePayload: number }>(),
  },
  mainService: service<Planted>(),
});
`;

const PLANTED_MAIN = `
import { defineMain } from '@gable/core';
import planted from './contract.ts';

export default defineMain(planted, (ctx) => ctx.command('bare-command', { help: '', run() {} }));
`;

const PLANTED_PAGE = `# Guide

## Here

[Good](#here), [good](../README.md), [good](../packages/plugins/planted/src/contract.ts).
[A page](lost.md), [an anchor](other.md#lost), [its own anchor](#gone), [a source](../lost.ts), [the root](/guide.html).

![An image](images/lost.png)
`;

/** A built checkout with all the real packages, and one more plugin and a manual that have a fault of each kind. */
function plantedCheckout() {
  const plugin = 'packages/plugins/planted';
  const exports = { '.': { types: './dist/contract.d.ts', default: './dist/contract.js' } };
  const checkout = projectWith({
    'README.md': '# Planted\n',
    'docs/guide.md': PLANTED_PAGE,
    'docs/other.md': '# Other\n',
    [`${plugin}/package.json`]: JSON.stringify({ name: '@gable/plugin-planted', type: 'module', exports }),
    [`${plugin}/tsconfig.json`]: JSON.stringify({ extends: inRepository('tsconfig.base.json') }),
    [`${plugin}/src/contract.ts`]: PLANTED_CONTRACT,
    [`${plugin}/src/main.ts`]: PLANTED_MAIN,
  });
  for (const folder of packageFolders()) {
    const link = join(checkout, relative(root, folder));
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(folder, link, 'junction');
  }
  const compiled = node('node_modules/typescript/bin/tsc', '-p', join(checkout, plugin));
  expect(compiled.stdout).toBe('');
  return checkout;
}

test('the build fails on each kind of missing comment, dead link and wrong example', () => {
  const { status, stderr } = node('apps/docs/build.mjs', plantedCheckout());
  expect(status).toBe(1);

  const bare = [...stderr.matchAll(/^(\S+) is public, and has no doc comment\.$/gm)].map(([, name]) => name);
  expect(bare.map((name) => name.replace('@gable/plugin-planted.', '')).sort()).toEqual([
    'BareHeir',
    'Either.bareChoice',
    'Planted.bareMethod',
    'Seed.fields.bareField',
    'Thing.bareGetter',
    'Thing.bareProperty',
    'bareFunction',
    'planted.options.bareOption',
    'planted.ports.barePort',
    'planted.ports.explained.barePayload',
    'withOptions.options.bareParameter',
  ]);
  expect(stderr.match(/^The command .*/gm)).toEqual([
    'The command "bare-command" of the plugin "planted" has no help.',
  ]);

  const dead = [...stderr.matchAll(/^manual\/guide\.html links to "(.+)", which (.+)\.$/gm)];
  expect(Object.fromEntries(dead.map(([, link, fault]) => [link.split('/').at(-1), fault]))).toEqual({
    'lost.md': 'does not exist',
    'other.html#lost': 'has no such anchor',
    '#gone': 'has no such anchor',
    'lost.ts': 'does not exist',
    'guide.html': 'would break under a sub-path',
    'lost.png': 'does not exist',
  });

  expect([...stderr.matchAll(/Failed to resolve link to "(.+?)"/g)].map(([, name]) => name)).toEqual(['Nowhere']);
  expect(stderr.match(/^The example of .*/gm)).toEqual([
    expect.stringMatching(/Planted\.explained is wrong in line 1: Argument of type 'number'/),
  ]);
});

describe('the site, under a sub-path', () => {
  beforeAll(() => {
    expect(node('apps/docs/build.mjs').stderr).toBe('');
  });
  const open = useSite('apps/docs/dist');
  const openGame = useScreens();

  /** Opens the front page, and notes every request that fails or leaves the site. */
  async function visit(width = 1280) {
    const strays = [];
    const before = (page) => {
      page.on('request', (request) => {
        if (!request.url().includes('/some/sub-path/')) strays.push(request.url());
      });
      page.on('response', (response) => {
        if (!response.ok()) strays.push(response.url());
      });
    };
    const { page, errors } = await open({ wait: false, before, viewport: { width, height: 800 } });
    const home = page.url();
    return { page, errors, strays, go: (path) => page.goto(home + path) };
  }

  test('lists the manual in the order of the README', async () => {
    const { page } = await visit();
    const readme = readFileSync(inRepository('README.md'), 'utf8');
    const listed = [...readme.matchAll(/^\| \[.+?\]\(docs\/([\w-]+)\.md\)/gm)].map(([, name]) => `${name}.html`);
    const links = page.locator('.site-menu a[href*="manual/"]');
    await links.first().waitFor();
    const shown = await links.evaluateAll((all) => all.map(({ href }) => href.split('/').at(-1)));
    expect(shown).toEqual(listed);
  });

  test.for([
    ['defineWorker', "import { defineWorker } from '@gable/physics-worker';"],
    ['ctx.physics.applyImpulse', 'divided by its mass'],
    ['coyoteTime', 'Seconds after walking off an edge'],
    ['unbuild', 'KeyX'],
    ['open-save', 'Console commands'],
    ['projectile', 'A projectile'],
    ['ui.panel', "Shows a box in the theme's look"],
    ['defineMain()', "Makes a plugin's main half"],
    ['@gable/plugin-camera', 'minDistance'],
    ['sunColor', '"#fff0d4"'],
    ['gable convert', '--shrink <factor>'],
  ])('the first result for "%s" explains it', async ([query, words]) => {
    const { page, errors, strays } = await visit();
    await page.click('#tsd-search-trigger');
    await page.waitForFunction(() => window.searchData);
    await page.fill('#tsd-search-input', query);
    await page.locator('#tsd-search-results a').first().click();
    await expect.poll(() => page.innerText('.col-content').catch(() => ''), PATIENTLY).toContain(words);
    expect(errors).toEqual([]);
    expect(strays).toEqual([]);
  });

  test("a plugin's page gives an option's default, the service and the commands", async () => {
    const { page, go } = await visit();
    await go('api/plugin-character.html');
    const rowOf = (text) => page.locator('.gable-members tr', { hasText: text }).first().innerText();
    expect(await rowOf('coyoteTime')).toMatch(/number, from 0 to 2\s+0\.1\s/);
    expect(await rowOf('launch(entity, velocity)')).toContain('Replaces its velocity');
    expect(await rowOf('teleport X Y Z')).toBeTruthy();
  });

  test.for([
    ['api/core/MainPorts.html', 'Queues a message for the worker half.'],
    ['api/core/Notice.html', 'Called when the button is pressed.'],
  ])('%s explains the fields that are spelt out in its type', ([path, words]) => {
    expect(readFileSync(inRepository(`apps/docs/dist/${path}`), 'utf8')).toContain(words);
  });

  test('names every action and command of a game in a browser, where some exist that a headless one lacks', async () => {
    const { page } = await openGame();
    const defined = await page.evaluate(() => {
      const { input, commands } = window.gable.context;
      return [...input.actions, ...commands()].map(({ name, plugin }) => ({ name, plugin }));
    });
    const pages = { physics: 'core/physics', ui: 'ui/ui-1', render: 'render/render-1' };
    const fileOf = (plugin) => inRepository(`apps/docs/dist/api/${pages[plugin] ?? `plugin-${plugin}`}.html`);
    const bundled = defined.filter(
      ({ plugin }) => plugin in pages || existsSync(inRepository(`packages/plugins/${plugin}`)),
    );
    const isNamed = ({ name, plugin }) => {
      const html = readFileSync(fileOf(plugin), 'utf8');
      return html.includes(`id="commands.${name}"`) || html.includes(`>${name}</code>`);
    };
    expect(bundled.length).toBeGreaterThan(100);
    expect(bundled.filter((one) => !isNamed(one))).toEqual([]);
  });

  test('the manual draws its diagrams and images, and fits a narrow window', async () => {
    const { page, errors, strays, go } = await visit(360);
    const manual = readdirSync(inRepository('apps/docs/dist/manual')).map((name) => `manual/${name}`);
    for (const path of ['index.html', ...manual, 'api/plugin-settings.html', 'api/core/MainContext.html']) {
      await go(path);
      await page.waitForFunction(() => document.body.offsetHeight > 0 && !document.querySelector('code.mermaid'));
      const found = await page.evaluate(() => ({
        overflow: document.documentElement.scrollWidth - window.innerWidth,
        broken: [...document.images].filter((image) => image.naturalWidth === 0).length,
      }));
      expect(found, path).toEqual({ overflow: 0, broken: 0 });
    }
    await go('manual/architecture.html');
    await page.locator('.gable-diagram svg').nth(1).waitFor();
    expect(errors).toEqual([]);
    expect(strays).toEqual([]);
  });
});
