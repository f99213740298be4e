import { expect, test } from 'vitest';
import { PATIENTLY } from '../support/browser.js';
import { inRepository } from '../support/command.js';
import { air, house, standAt, stone } from '../support/scenes.js';
import { useShadowLab } from '../support/shadows.js';

const lab = useShadowLab();
const LOOK = 'camera 20 -40 22 0 1 0';
/** The two maps of medium quality have this many tiles. */
const ALL_TILES = 2 * 17 * 17;
/** More than the frames after which a thing counts as still. */
const RESTING = 35;
const pillars = [-44, -30, -17, -6, 5, 16, 31].flatMap((x) =>
  [-35, -14, -3, 9, 26].map((z) => stone(x, 1, z, x, 7, z)),
);

/** Runs in the page. It runs a command while there is no context. */
async function loseContext(line) {
  const extension = game.getContext('webgl2').getExtension('WEBGL_lose_context');
  const happens = (type) => new Promise((resolve) => game.addEventListener(type, resolve, { once: true }));
  await Promise.all([happens('webglcontextlost'), extension.loseContext()]);
  await window.gable.run(line);
  await window.gable.drawn();
  await Promise.all([happens('webglcontextrestored'), extension.restoreContext()]);
}

test('a kept shadow equals a fresh one after edits, a change of sun or quality, and a lost context', async () => {
  const { page, run, expectKept, takeWork, frames, errors } = await lab(pillars, LOOK);
  await takeWork();
  await frames(3);
  expect((await takeWork()).tiles).toBe(0);

  const built = await expectKept('built', () => run(stone(1, 1, 1, 2, 5, 2)));
  expect(built).toBeGreaterThan(0);
  expect(built).toBeLessThan(ALL_TILES / 2);
  await expectKept('out-of-sight', () => run(stone(-27, 30, 14, -23, 30, 18)));
  await expectKept('emptied-chunk', () => run(air(-27, 30, 14, -23, 30, 18), air(1, 1, 1, 2, 5, 2)));
  await expectKept('sun', () => run('set render.sun 0.5 0.5 -0.7'));
  await expectKept('overhead-sun', () => run('set render.sun 0.01 1 0.02'));
  await expectKept('quality', () => run('set render.sun -0.6 0.7 0.4', 'set render.quality high'));
  await expectKept('lost-context', () => page.evaluate(loseContext, 'fill 1 1 1 2 5 2 stone'));
  await expectKept('new-world', () => run('new', 'fill -20 0 -20 20 0 20 plaster', LOOK));
  expect(errors.filter((text) => !text.includes('CONTEXT_LOST'))).toEqual([]);
});

test('travel draws only the shadows that come into reach, and they fit the ones that were kept', async () => {
  const { page, run, drawn, expectKept, errors } = await lab(pillars, LOOK);
  async function visit(...places) {
    for (const [x, z] of places) {
      await run(`camera 20 -40 22 ${x} 1 ${z}`);
      await drawn();
    }
  }
  const stepped = await expectKept('step', () => visit([2.5, 3.7]));
  expect(stepped).toBeGreaterThan(0);
  expect(stepped).toBeLessThan(ALL_TILES / 4);
  await expectKept('journey', () => visit([8, 12.2], [14.5, 21], [19, 27.3]));
  // A moving caster lies across the places where the maps wrap round.
  await expectKept('moving-on-the-way', async () => {
    await visit([9, 17], [-3, 2], [9, 17], [21, 22]);
    await page.evaluate(drawPlate, 'draw');
    await page.evaluate('plateSide = 36');
  });
  await page.evaluate('removePlate()');
  // The edit lands across the place where the kept map wraps round.
  await expectKept('edit-on-the-way', async () => {
    await visit([9, 17], [-3.3, 2], [-12, -9]);
    await run(stone(-30, 6, -12, 10, 6, -11), stone(-14, 6, -30, -13, 6, 10));
  });
  await expectKept('towards-the-sun', () => visit([-25, 10], [-40, 25]));
  await expectKept('zoom', () => run('camera 20 -40 50 0 1 0'));
  expect(errors).toEqual([]);
});

test('a kept shadow follows a cutaway, a slice, and the holes of a texture that comes late', async () => {
  const { page, run, drawn, expectKept, takeWork, frames, errors } = await lab(
    house(0, 0, 8, 8, 4),
    'set occlusion.hideShadows true',
    standAt(12.5, 4.5),
    'camera 30 -50 18',
  );
  async function settle(...lines) {
    await run(...lines);
    await drawn();
    await run('tick 12', 'camera 30 -50 18');
  }
  await expectKept('entered', () => settle(standAt(4.5, 4.5)));
  await takeWork();
  await frames(3);
  expect((await takeWork()).tiles).toBe(0);
  await expectKept('roof-casts', () => settle('set occlusion.hideShadows false'));
  await expectKept('roof-hidden', () => settle('set occlusion.hideShadows true'));
  await expectKept('left', () => settle(standAt(12.5, 4.5)));
  await expectKept('slice', () => settle('set occlusion.mode slice', 'set occlusion.sliceLevel 2'));
  await expectKept('lower-slice', () => settle('set occlusion.sliceLevel 1'));
  await expectKept('no-slice', () => settle('set occlusion.mode hybrid'));

  const requests = [];
  await page.route('**/hedge.png', (route) => requests.push(route));
  const hedge = { name: 'hedge', colour: '#00aa00', cutout: true, textures: { side: 'hedge.png' } };
  await page.evaluate((block) => window.gable.context.voxels.define(block), hedge);
  await expectKept('hedge', () => settle('fill 10 4 6 16 4 12 hedge'));
  await expectKept('holes', async () => {
    await expect.poll(() => requests.length, PATIENTLY).toBeGreaterThan(0);
    await requests[0].fulfill({ path: inRepository('apps/game/public/textures/hedge.png') });
    await page.waitForFunction(() => window.gable.context.notices.tasks.length === 0);
  });
  expect(errors).toEqual([]);
});

test('a body casts the right shadow as it comes, falls, sleeps, wakes and goes', async () => {
  const { page, run, frames, expectKept, takeWork, errors } = await lab(stone(0, 1, 0, 0, 3, 0), LOOK);
  let id;
  await expectKept('spawned', async () => {
    id = await page.evaluate(() =>
      window.gable.context.physics.spawn({
        kind: 'dynamic',
        shape: { type: 'box', size: [2, 2, 2] },
        position: [0.5, 9, 0.5],
      }),
    );
  });
  await expectKept('woken', () => run('tick 15'));
  expect(await expectKept('falling', () => run('tick 12'))).toBeLessThan(ALL_TILES / 20);
  await expectKept('asleep', () => run('tick 300').then(() => frames(RESTING)));
  await takeWork();
  await frames(3);
  expect(await takeWork()).toEqual({ tiles: 0, bytes: 0 });
  await expectKept('fallen', () => run(air(0, 1, 0, 0, 3, 0), 'tick 300').then(() => frames(RESTING)));
  await expectKept('gone', () => page.evaluate((body) => window.gable.context.physics.despawn(body), id));
  expect(errors).toEqual([]);
});

/** Runs in the page. It draws a level square at `window.plateX`, with the function of the renderer that is named. */
function drawPlate(how) {
  const { render } = window.script;
  const material = render.material({
    vertex: `uniform float plateX, plateSide; out vec3 position;
      void main() {
        vec2 corner = vec2((0x34 >> gl_VertexID) & 1, (0x16 >> gl_VertexID) & 1) * plateSide;
        position = vec3(plateX + corner.x, 5.0, corner.y - 6.0) - gable.origin;
        gl_Position = project(position);
      }`,
    fragment: `in vec3 position;
      Surface surface() { return Surface(position, vec3(0, 1, 0), vec3(1, 0, 0), 1.0, 1.0, 0.0, BODY); }`,
  });
  window.plateX = -4;
  window.plateSide = 3;
  window.removePlate = render[how]((pass) => {
    if (pass.kind !== 'shadow') return;
    if (pass.use(material, { plateX: window.plateX, plateSide: window.plateSide }))
      pass.gl.drawArrays(pass.gl.TRIANGLES, 0, 6);
  });
}

test('casters and visibility functions that never say what changed stay right, and the terrain is kept under them', async () => {
  const { page, expectKept, errors } = await lab(stone(-6, 5, 4, 6, 5, 6), LOOK);
  await expectKept('plate', () => page.evaluate(drawPlate, 'draw'));
  expect(await expectKept('plate-moved', () => page.evaluate('plateX = 2'))).toBe(0);
  await expectKept('plate-gone', () => page.evaluate('removePlate()'));

  await expectKept('still-plate', () => page.evaluate(drawPlate, 'drawStill'));
  await expectKept('still-plate-moved', () =>
    page.evaluate('plateX = 2; script.render.shadowChanged({ min: [-4, 5, -6], max: [5, 5, -3] })'),
  );

  await expectKept('hidden', () =>
    page.evaluate(() => {
      window.edge = -2;
      window.bounds = { min: [-6, 4, 4], max: [7, 7, 7] };
      window.showAll = window.script.render.visibility({
        glsl: `uniform float testEdge;
          float visibility(Surface s) { ivec3 cell = cellOf(s); return cell.y == 5 && cell.z > 3 && float(cell.x) < testEdge ? 0.0 : 1.0; }`,
        uniforms: () => ({ testEdge: window.edge }),
        bounds: () => window.bounds,
      });
    }),
  );
  await expectKept('more-hidden', () => page.evaluate('edge = 3'));
  await expectKept('unbounded', () => page.evaluate('bounds = null'));
  expect(errors).toEqual([]);
});

test('a model casts the right shadow as it loads, plays, rests, wakes and goes, and its plugin with it', async () => {
  const { page, run, frames, expectKept, takeWork, errors } = await lab(stone(-6, 1, 5, -5, 5, 6), LOOK);
  await page.route('**/hero.glb', (route) => route.fulfill({ path: inRepository('apps/game/public/models/hero.glb') }));
  const entity = await page.evaluate(() => window.script.ctx.entities.create());
  const change = (values) =>
    page.evaluate(([id, given]) => window.gable.use('models').service.store.set(id, given), [entity, values]);
  async function expectNoWork() {
    await takeWork();
    await frames(3);
    expect(await takeWork()).toEqual({ tiles: 0, bytes: 0 });
  }

  await expectKept('model', () =>
    page.evaluate(async (id) => {
      const models = window.gable.use('models').service;
      window.script.ctx.store(window.core.Pose).add(id, { y: 1 });
      models.store.add(id, { source: 'hero.glb', scale: 5, fade: 0 });
      await window.gable.drawn();
      await models.load('hero.glb');
    }, entity),
  );
  await expectNoWork();
  // Clips play while the game is paused, so each of these holds one pose.
  await expectKept('model-posed', () => change({ clip: 'jump', speed: 0 }));
  await change({ clip: 'walk', speed: 1 });
  await takeWork();
  await frames(3);
  expect((await takeWork()).tiles, 'while it plays, all else is kept').toBe(0);
  await expectKept('model-posed-again', () => change({ clip: 'wave', speed: 0 }));
  await expectKept('model-rests', () => change({ clip: 'fall', speed: 1000, loop: 0 }).then(() => frames(RESTING)));
  await expectNoWork();
  await expectKept('model-after-lost-context', () => page.evaluate(loseContext, 'fill 6 1 -3 7 5 -2 stone'));
  await takeWork();
  await page.evaluate((id) => window.gable.use('models').service.playOnce(id, 'wave', { speed: 0.1 }), entity);
  expect((await takeWork()).tiles, 'a gesture wakes it').toBeGreaterThan(0);
  await expectKept('models-off', () => run('plugin models off'));
  await expectKept('models-on', async () => {
    await run('plugin models on');
    await page.evaluate(() => window.gable.use('models').service.load('hero.glb'));
  });
  await expectKept('model-gone', () => page.evaluate((id) => window.script.ctx.entities.destroy(id), entity));
  expect(errors.filter((text) => !text.includes('CONTEXT_LOST'))).toEqual([]);
});

test('a plugin that is switched off takes its shadows along, and gives back those that it hid', async () => {
  const { page, run, drawn, expectKept, errors } = await lab(
    house(0, 0, 8, 8, 4),
    'set occlusion.hideShadows true',
    standAt(12.5, 4.5),
    'camera 30 -50 18',
  );
  await expectKept('cut', async () => {
    await run(standAt(4.5, 4.5));
    await drawn();
    await run('tick 12', 'camera 30 -50 18');
  });
  await expectKept('occlusion-off', () => run('plugin occlusion off'));
  // The slab is there for the house's shadow to fall on once the ground has gone.
  await expectKept('slab', () =>
    page.evaluate(() => {
      const { ctx } = window.script;
      const slab = ctx.entities.create();
      ctx.store(window.core.Pose).add(slab, { y: 1 });
      ctx.store(window.core.Appearance).add(slab, { colour: 0x88aaff, width: 40, height: 0.2, depth: 40 });
    }),
  );
  await expectKept('terrain-off', () => run('plugin terrain off'));
  expect(errors).toEqual([]);
});
