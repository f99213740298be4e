import { expect } from 'vitest';
import { useScreens } from './browser.js';

const SETUP = [
  'plugin lights off',
  'set render.quality medium',
  'set render.sun -0.6 0.7 0.4',
  'set cursor.indicator none',
  'set builder.ghost false',
  'set character.figure false',
  'set occlusion.fadeTime 0',
  'fill -60 0 -60 60 0 60 plaster',
];

/** Runs in the page. It counts the tiles of kept shadows that are drawn, and the bytes that go into vertex buffers. */
function countWork() {
  const { ctx } = window.script;
  const context = WebGL2RenderingContext.prototype;
  window.work = { tiles: 0, bytes: 0 };
  ctx.system('draw', () => {
    window.work.tiles += ctx.profile.counters['render.shadow tiles'];
  });
  for (const [name, dataAt] of [
    ['bufferData', 1],
    ['bufferSubData', 2],
  ]) {
    const send = context[name];
    context[name] = function (...args) {
      if (args[0] === this.ARRAY_BUFFER) window.work.bytes += args[4] * 4 || args[dataAt].byteLength;
      send.apply(this, args);
    };
  }
}

/**
 * Runs in the page. From now on there is a frame only when `drawn` waits for one. A thing comes to count as still after
 * some frames, so their number must not depend on the machine.
 */
async function runFramesOnRequest() {
  const request = window.requestAnimationFrame.bind(window);
  const { drawn } = window.gable;
  const parked = [];
  window.requestAnimationFrame = (callback) => -parked.push(callback);
  await drawn();
  window.gable.drawn = () => {
    for (const callback of parked.splice(0)) request(callback);
    return drawn();
  };
}

/** Opens labs with flat ground, for tests of what the renderer keeps from frame to frame. */
export function useShadowLab() {
  const open = useScreens();
  return async function lab(...lines) {
    const game = await open({ viewport: { width: 320, height: 240 } });
    const { page, run, picture, drawn } = game;
    await run(SETUP, ...lines);
    await page.evaluate(countWork);
    await page.evaluate(runFramesOnRequest);

    const frames = (count) =>
      page.evaluate(async (all) => {
        for (let frame = 0; frame < all; frame++) await window.gable.drawn();
      }, count);
    /** What has been counted since the last call. */
    async function takeWork() {
      await drawn();
      return page.evaluate(() => {
        const { work } = window;
        window.work = { tiles: 0, bytes: 0 };
        return work;
      });
    }
    /** Turning shadows off frees their maps, so this picture owes nothing to an earlier frame. */
    async function freshPicture(name) {
      await run('set render.shadows false');
      await drawn();
      await run('set render.shadows true');
      return picture(name);
    }
    /**
     * Checks that a change shows, and that what is kept after it equals what is drawn afresh. Returns the tiles that the
     * change drew. Two projections can round a shadow's edge differently, so a few pixels may differ.
     */
    let last = await picture();
    async function expectKept(name, change) {
      await takeWork();
      await change();
      const kept = await picture(`shadows-${name}`);
      const { tiles } = await takeWork();
      expect(kept.differing(last), `${name} changes the picture`).toBeGreaterThan(60);
      last = await freshPicture(`shadows-${name}-fresh`);
      expect(kept.differing(last), `${name} leaves no stale shadow`).toBeLessThanOrEqual(3);
      return tiles;
    }
    return { ...game, frames, takeWork, expectKept };
  };
}
