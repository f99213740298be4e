import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { useScreens } from '../support/browser.js';
import { linkedBall } from '../support/gltf-kinds.js';
import { house, standAt } from '../support/scenes.js';

const open = useScreens();
/** The smallest limit that WebGL 2 allows. */
const LIMIT = 2048;

/** Runs in the page before the game does. It plays a driver with small textures, and notes what real ones would mind. */
function actAsStrictDriver(limit) {
  const context = WebGL2RenderingContext.prototype;
  const seen = { largestSide: 0, firstVertexDraws: 0, withoutAttribute: 0, unboundSamplers: [] };
  const { getParameter, getExtension } = context;
  let provoking = 'last';
  window.driver = { seen, provoking: () => provoking };

  context.getParameter = function (name) {
    return name === this.MAX_TEXTURE_SIZE ? limit : getParameter.call(this, name);
  };
  context.getExtension = function (name) {
    // Without this extension, the terrain makes the calls that are watched below.
    if (name === 'WEBGL_multi_draw') return null;
    if (name !== 'WEBGL_provoking_vertex') return getExtension.call(this, name);
    return {
      FIRST_VERTEX_CONVENTION_WEBGL: 'first',
      LAST_VERTEX_CONVENTION_WEBGL: 'last',
      provokingVertexWEBGL(mode) {
        provoking = mode;
      },
    };
  };

  function watch(name, note) {
    const call = context[name];
    context[name] = function (...args) {
      note(this, args);
      call.apply(this, args);
    };
  }
  for (const name of ['texStorage2D', 'texStorage3D', 'texImage2D']) {
    watch(name, (_, args) => {
      const image = args.at(-1);
      const sides = image.width ? [image.width, image.height] : args.slice(3, 5);
      seen.largestSide = Math.max(seen.largestSide, ...sides);
    });
  }

  const samplers = new WeakMap();
  function samplersOf(gl, program) {
    const count = gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS);
    const flat = [gl.SAMPLER_2D, gl.INT_SAMPLER_2D, gl.UNSIGNED_INT_SAMPLER_2D];
    const layered = [gl.SAMPLER_2D_ARRAY, gl.SAMPLER_2D_ARRAY_SHADOW];
    const found = [];
    for (let index = 0; index < count; index++) {
      const { name, type } = gl.getActiveUniform(program, index);
      const location = gl.getUniformLocation(program, name);
      if (flat.includes(type)) found.push({ name, location, binding: gl.TEXTURE_BINDING_2D });
      if (layered.includes(type)) found.push({ name, location, binding: gl.TEXTURE_BINDING_2D_ARRAY });
      if (type === gl.SAMPLER_3D) found.push({ name, location, binding: gl.TEXTURE_BINDING_3D });
    }
    return found;
  }
  function noteDraw(gl) {
    if (!window.isLookedAt) return;
    const program = gl.getParameter(gl.CURRENT_PROGRAM);
    const unit = gl.getParameter(gl.ACTIVE_TEXTURE);
    if (provoking === 'first') seen.firstVertexDraws++;
    if (!gl.getVertexAttrib(0, gl.VERTEX_ATTRIB_ARRAY_ENABLED)) seen.withoutAttribute++;
    if (!samplers.has(program)) samplers.set(program, samplersOf(gl, program));
    for (const { name, location, binding } of samplers.get(program)) {
      gl.activeTexture(gl.TEXTURE0 + gl.getUniform(program, location));
      if (!gl.getParameter(binding)) seen.unboundSamplers.push(name);
    }
    gl.activeTexture(unit);
  }
  for (const name of ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced']) {
    watch(name, noteDraw);
  }
}

function wideGreenImage() {
  const image = new PNG({ width: LIMIT * 2, height: 4 });
  image.data.fill(Buffer.from([0, 255, 0, 255]));
  return PNG.sync.write(image);
}

test('every draw has an attribute 0 and all its textures, no texture is too large, and a plugin gets the last vertex', async () => {
  const { page, run, drawn, picture, errors } = await open({
    viewport: { width: 240, height: 180 },
    before: (fresh) => fresh.addInitScript(actAsStrictDriver, LIMIT),
  });
  const ball = await linkedBall('ball.bin', 'wide.png');
  const files = { 'ball.gltf': ball.model, 'ball.bin': ball.buffer, 'wide.png': wideGreenImage() };
  for (const [name, bytes] of Object.entries(files)) {
    await page.route(`**/${name}`, (route) => route.fulfill({ body: Buffer.from(bytes) }));
  }
  await run('fill -12 0 -12 20 0 20 plaster', house(0, 0, 8, 8, 4), standAt(4.5, 4.5), 'prop ball.gltf 4 2 11');
  await page.evaluate(async () => {
    window.modes = new Set();
    window.arrays = new Set();
    window.script.render.drawStill(({ gl }) => {
      window.modes.add(window.driver.provoking());
      window.arrays.add(gl.getParameter(gl.VERTEX_ARRAY_BINDING));
    });
    await window.gable.use('models').service.load('ball.gltf');
  });
  await drawn();
  await run('tick 30', 'camera 0 -50 20');
  await page.evaluate('isLookedAt = true');
  await run('set render.quality high');
  const greens = (await picture('strict-driver')).count(([red, green, blue]) => green > 100 && red + blue < green / 2);

  const seen = await page.evaluate('driver.seen');
  expect(greens).toBeGreaterThan(50);
  expect(seen.largestSide).toBe(LIMIT);
  expect(seen.withoutAttribute).toBe(0);
  expect(seen.unboundSamplers).toEqual([]);
  expect(seen.firstVertexDraws).toBeGreaterThan(0);
  expect(await page.evaluate('[...modes]')).toEqual(['last']);
  expect(await page.evaluate('[...arrays]')).toEqual([null]);
  expect(errors).toEqual([]);
});

/** Runs in the page. In each frame it copies a pixel of the scene, draws into a texture, and comes back to paint a red corner. */
function drawByWayOfTexture() {
  const { render } = window.script;
  const own = render.resource(
    (gl) => ({ texture: gl.createTexture(), framebuffer: gl.createFramebuffer() }),
    () => {},
  );
  render.drawStill(({ kind, gl }) => {
    if (kind !== 'transparent' || !window.isLookedAt) return;
    const { texture, framebuffer } = own();
    const read = new Uint8Array(4);
    const copied = new Uint8Array(4);
    const bound = gl.getParameter(gl.FRAMEBUFFER_BINDING);
    gl.readPixels(100, 20, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, read);
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.copyTexImage2D(gl.TEXTURE_2D, 0, gl.RGB, 100, 20, 1, 1, 0);
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, copied);
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.drawBuffers([gl.BACK]);
    gl.readBuffer(gl.BACK);
    gl.enable(gl.SCISSOR_TEST);
    gl.scissor(0, 0, 10, 10);
    gl.clearColor(1, 0, 0, 1);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.disable(gl.SCISSOR_TEST);
    window.found = { bound, read: [...read], copied: [...copied], samples: gl.getParameter(gl.SAMPLES) };
    window.found.error = gl.getError();
  });
}

test('a plugin reads the scene and comes back to it as on the canvas, with and without antialiasing, at any size', async () => {
  const { page, run, picture, errors } = await open({ viewport: { width: 240, height: 180 } });
  await run('fill -30 0 -30 30 0 30 grass', standAt(0.5, 0.5), 'tick 5', 'camera 0 -70 20');
  await page.evaluate(drawByWayOfTexture);
  for (const [antialias, width] of [
    [true, 240],
    [false, 240],
    [true, 200],
  ]) {
    await page.setViewportSize({ width, height: 180 });
    await run(`set render.antialias ${antialias}`);
    const shown = await picture();
    const { bound, read, copied, samples, error } = await page.evaluate('found');
    expect({ bound, samples, error }).toEqual({ bound: null, samples: antialias ? 4 : 0, error: 0 });
    expect(read[1]).toBeGreaterThan(read[2] + 30);
    expect(copied).toEqual(read);
    expect(shown.count(([red, green, blue]) => red === 255 && green + blue === 0)).toBe(100);
  }
  expect(errors).toEqual([]);
});
