/** Draws one glTF file with Gable and with three.js, from the same place and in the same light. */
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { extname } from 'node:path';
import { PNG } from 'pngjs';
import { inRepository } from './command.js';

const SIZE = 160;
const SKY = '#a0a0a0';
const SUNLIGHT = '#c8c8c8';
const SUN = [-0.7, 0.6, 0.4];
/** Of 255. Gable's sky light is up to a tenth stronger along Z, and its blended surfaces mirror some sky. */
const TOLERANCE = 12;

const THREE_PAGE = `<!doctype html><link rel="icon" href="data:,">
<script type="importmap">{ "imports": { "three": "./three/build/three.module.js" } }</script>
<script type="module">
  import * as THREE from 'three';
  import { GLTFLoader } from './three/examples/jsm/loaders/GLTFLoader.js';
  import { DRACOLoader } from './three/examples/jsm/loaders/DRACOLoader.js';
  import { MeshoptDecoder } from './three/examples/jsm/libs/meshopt_decoder.module.js';
  const draco = new DRACOLoader().setDecoderPath('./three/examples/jsm/libs/draco/gltf/');
  window.loader = new GLTFLoader().setDRACOLoader(draco).setMeshoptDecoder(MeshoptDecoder);
  window.renderer = new THREE.WebGLRenderer();
  window.THREE = THREE;
</script>`;

/** Runs in three.js's page, and returns a PNG in base 64. */
async function drawWithThree({ name, clip, view, size, sky, sunlight, sun }) {
  const { THREE, loader, renderer } = window;
  const { scene: model, animations } = await loader.loadAsync(name);

  // Gable has no highlights, and takes no lamps from a file.
  const KEPT = `color map emissive emissiveMap emissiveIntensity vertexColors flatShading side opacity transparent
    alphaTest depthWrite`.split(/\s+/);
  model.traverse((object) => {
    const { material } = object;
    if (object.isLight) object.visible = false;
    if (!material?.isMeshStandardMaterial) return;
    object.material = new THREE.MeshLambertMaterial(Object.fromEntries(KEPT.map((key) => [key, material[key]])));
    object.frustumCulled = false;
  });
  const animation = animations.find((one) => one.name === clip);
  if (animation) {
    const mixer = new THREE.AnimationMixer(model);
    const action = mixer.clipAction(animation).setLoop(THREE.LoopOnce);
    action.clampWhenFinished = true;
    action.play();
    mixer.update(animation.duration + 1);
  }

  // These are the shares of sky and sun in Gable's own lighting.
  const mixed = (ofSky, ofSun) =>
    new THREE.Color(sky).multiplyScalar(ofSky).add(new THREE.Color(sunlight).multiplyScalar(ofSun));
  const ambient = new THREE.HemisphereLight(mixed(0.52, 0.06), mixed(0.14, 0.16), Math.PI * 1.05);
  const direct = new THREE.DirectionalLight(sunlight, Math.PI * 1.05);
  direct.position.set(...sun);
  const scene = new THREE.Scene().add(model, ambient, direct);
  scene.background = new THREE.Color(sky);

  const camera = new THREE.PerspectiveCamera(THREE.MathUtils.radToDeg(view.fov), 1, 0.1, 1000);
  camera.position.set(...view.position);
  camera.rotation.set(view.pitch, view.yaw, 0, 'YXZ');
  renderer.setSize(size, size);
  renderer.render(scene, camera);
  return renderer.domElement.toDataURL().split(',')[1];
}

/** Runs in any page. */
async function encodeAsWebp(png) {
  const image = await createImageBitmap(new Blob([Uint8Array.from(png)]));
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext('2d').drawImage(image, 0, 0);
  const file = await canvas.convertToBlob({ type: 'image/webp', quality: 1 });
  return [...new Uint8Array(await file.arrayBuffer())];
}

const coloursOf = ({ data }) => Array.from({ length: SIZE * SIZE }, (_, at) => [...data.subarray(at * 4, at * 4 + 3)]);
const differ = (a, b) => a.some((part, channel) => Math.abs(part - b[channel]) > TOLERANCE);

/** The share of the pixels that show the model, in either picture, in which two pictures differ. */
export function difference(ours, theirs) {
  const a = coloursOf(ours);
  const b = coloursOf(theirs);
  const background = b[0];
  const shown = [...a.keys()].filter((at) => differ(a[at], background) || differ(b[at], background));
  return shown.filter((at) => differ(a[at], b[at])).length / shown.length;
}

/** With GABLE_PICTURES set, writes some pictures side by side. */
export function keepPictures(name, pictures) {
  const folder = process.env.GABLE_PICTURES;
  if (!folder) return;
  const row = new PNG({ width: SIZE * pictures.length, height: SIZE });
  for (const [index, picture] of pictures.entries()) PNG.bitblt(picture, row, 0, 0, SIZE, SIZE, index * SIZE, 0);
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}/gltf-${name.replace(/\W+/g, '-')}.png`, PNG.sync.write(row));
}

/** Opens the lab and a page with three.js. Both find under `art/` whatever is put in `files`, by its path on a disk. */
export async function besideThree(open) {
  const files = new Map();
  const requests = [];
  async function before(page) {
    const context = page.context();
    context.on('request', (request) => requests.push(request.url()));
    await context.route('**/art/**', (route) => {
      const path = decodeURIComponent(new URL(route.request().url()).pathname);
      const body = files.get(path.slice(path.indexOf('/art/') + 1));
      return route.fulfill(body ? { body: Buffer.from(body) } : { status: 404 });
    });
  }
  const game = await open({ before, viewport: { width: SIZE, height: SIZE } });
  await game.run(
    'set render.shadows false',
    `set render.sun ${SUN.join(' ')}`,
    `set render.sunColour ${SUNLIGHT}`,
    `set render.skyColour ${SKY}`,
    `set render.horizonColour ${SKY}`,
    'camera 15 -15 5.5 0 0 0',
  );

  const three = await game.context.newPage();
  await three.route('**/three.html', (route) => route.fulfill({ contentType: 'text/html', body: THREE_PAGE }));
  await three.route('**/three/**', (route) => {
    const path = route.request().url().split('/three/')[1];
    const contentType = extname(path) === '.js' ? 'text/javascript' : 'application/wasm';
    return route.fulfill({ contentType, body: readFileSync(inRepository(`tests/node_modules/three/${path}`)) });
  });
  await three.goto(new URL('three.html', game.page.url()).href);
  await three.waitForFunction(() => window.THREE);
  await game.page.bringToFront();

  return {
    ...game,
    files,
    requests,
    toWebp: async (png) => Uint8Array.from(await three.evaluate(encodeAsWebp, [...png])),
    /** The model, in the last pose of the clip if it has one of that name. */
    async ours(source, clip) {
      const entity = await game.page.evaluate(
        async (wanted) => {
          const { context, use } = window.gable;
          const { store, load } = use('models').service;
          const { clips } = await load(wanted.source);
          const shown = context.entities.create();
          const playing = wanted.clip in clips ? { clip: wanted.clip, speed: 1e6, loop: 0 } : {};
          context.store(window.core.Pose).add(shown);
          store.add(shown, { source: wanted.source, ...playing });
          return shown;
        },
        { source, clip },
      );
      const picture = await game.picture();
      await game.page.evaluate((id) => window.gable.context.entities.destroy(id), entity);
      return picture;
    },
    async theirs(name, clip) {
      const view = await game.page.evaluate(() => {
        const { position, yaw, pitch, fov } = window.gable.context.view;
        return { position, yaw, pitch, fov };
      });
      const light = { sky: SKY, sunlight: SUNLIGHT, sun: SUN };
      const png = await three.evaluate(drawWithThree, { name, clip, view, size: SIZE, ...light });
      return PNG.sync.read(Buffer.from(png, 'base64'));
    },
  };
}
