import { expect, test } from 'vitest';
import { besideThree, difference, keepPictures } from '../support/beside-three.js';
import { useSite } from '../support/browser.js';
import { KINDS, linkedBall, plainBall, withKtx2 } from '../support/gltf-kinds.js';

const open = useSite();
/** Two pictures are alike if they differ in less than this share of the model's pixels. */
const ALIKE = 0.02;

/** Gathers the page's warnings, also those that have since been dismissed. */
async function watchWarnings(page) {
  await page.evaluate(() => {
    const { notices } = window.gable.context;
    window.noticed = new Set();
    notices.onChange(() => notices.shown.forEach((notice) => window.noticed.add(notice.text)));
  });
  return () => page.evaluate(() => [...window.noticed].filter((text) => text.startsWith('The model')));
}

test("each kind of glTF file looks as it does in three.js, and unlike three.js's picture of a wrong reading", async () => {
  const lab = await besideThree(open);
  const warnings = await watchWarnings(lab.page);
  for (const [index, [kind, make]] of Object.entries(KINDS).entries()) {
    const right = `art/${index}.glb`;
    const wrong = `art/${index}-wrong.glb`;
    lab.files.set(right, await make(true, lab));
    lab.files.set(wrong, await make(false, lab));
    const ours = await lab.ours(right, 'move');
    const theirs = await lab.theirs(right, 'move');
    const misread = await lab.theirs(wrong, 'move');
    keepPictures(kind, [ours, theirs, misread]);
    expect.soft(difference(ours, theirs), kind).toBeLessThan(ALIKE);
    expect.soft(difference(ours, misread), `${kind}, misread`).toBeGreaterThan(ALIKE * 3);
  }
  expect(await warnings()).toEqual([
    expect.stringMatching(/without the extension KHR_lights_punctual and the extension KHR_materials_clearcoat\.$/),
  ]);
  expect(lab.errors).toEqual([]);
});

test('a model whose image is missing, damaged or KTX2 is drawn untextured, with one warning that says which', async () => {
  const lab = await besideThree(open);
  const warnings = await watchWarnings(lab.page);
  const missing = await linkedBall('ball.bin', 'maps/old%20paint.png');
  const damaged = await linkedBall('ball.bin', 'damaged.png');
  lab.files.set('art/ball.bin', missing.buffer);
  lab.files.set('art/missing.gltf', missing.model);
  lab.files.set('art/damaged.gltf', damaged.model);
  lab.files.set('art/damaged.png', damaged.image.slice(0, 20));
  lab.files.set('art/basis.glb', await withKtx2());
  lab.files.set('art/plain.glb', await plainBall());
  const untextured = await lab.theirs('art/plain.glb');
  for (const name of ['missing.gltf', 'damaged.gltf', 'basis.glb'])
    expect(difference(await lab.ours(`art/${name}`), untextured), name).toBeLessThan(ALIKE);
  expect(await warnings()).toEqual([
    'The model "art/missing.gltf" is shown without the image "maps/old paint.png" (it is missing).',
    'The model "art/damaged.gltf" is shown without the image "damaged.png" (it cannot be decoded).',
    'The model "art/basis.glb" is shown without its KTX2 textures (export them as PNG, JPEG or WebP).',
  ]);
});

test('a page finds files with odd names, and fetches each decoder from its own build when it first needs it', async () => {
  const lab = await besideThree(open);
  const fetched = (part) => lab.requests.filter((url) => new RegExp(`/some/sub-path/assets/${part}`).test(url)).length;
  const fetches = () => ({ parser: fetched('thread'), meshopt: fetched('meshopt'), draco: fetched('draco') });
  expect(fetches()).toEqual({ parser: 0, meshopt: 0, draco: 0 });

  const { model, buffer, image } = await linkedBall('parts%2FR%26D%20%231.bin', 'maps\\100% wool.png');
  lab.files.set('art/50% #2/ball.gltf', model);
  lab.files.set('art/50% #2/parts/R&D #1.bin', buffer);
  lab.files.set('art/50% #2/maps/100% wool.png', image);
  lab.files.set('art/ball.glb', await KINDS.texture(true));
  const ours = await lab.ours('art\\50% #2\\ball.gltf');
  expect(difference(ours, await lab.theirs('art/ball.glb'))).toBeLessThan(ALIKE);
  expect(fetches()).toEqual({ parser: 1, meshopt: 0, draco: 0 });

  lab.files.set('art/meshopt.glb', await KINDS.EXT_meshopt_compression(true));
  expect(await lab.run('model art/meshopt.glb')).toMatchObject({ problem: null });
  expect(fetches()).toMatchObject({ meshopt: 1, draco: 0 });
  lab.files.set('art/draco.glb', await KINDS.KHR_draco_mesh_compression(true));
  expect(await lab.run('model art/draco.glb')).toMatchObject({ problem: null });
  expect(fetches()).toMatchObject({ draco: 1 });
  expect(lab.errors).toEqual([]);
});
