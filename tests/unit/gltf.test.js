import { readFileSync, readdirSync } from 'node:fs';
import { NodeIO } from '@gltf-transform/core';
import { validateBytes } from 'gltf-validator';
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { expect, test } from 'vitest';
import { Animator } from '../../packages/plugins/models/dist/animation.js';
import { COLOUR, CORNER, POSE } from '../../packages/plugins/models/dist/asset.js';
import { readGltf } from '../../packages/plugins/models/dist/gltf/read.js';
import { measured } from '../../packages/plugins/models/dist/loaded.js';
import { writeMatrices } from '../../packages/plugins/models/dist/pose.js';
import { radiusOf } from '../../packages/plugins/models/dist/radius.js';
import { inRepository } from '../support/command.js';
import { arm, banner, exported, jsonBytes, paint } from '../support/gltf-files.js';

globalThis.ProgressEvent ??= class {};
const closeTo = (numbers, digits = 3) => numbers.map((number) => expect.closeTo(number, digits));
const read = (bytes) => readGltf(bytes, () => Promise.reject(new Error('There is no other file.')));

/** Every corner, moved as the vertex shader moves it. */
function cornersOf(asset, pose) {
  const matrices = new Float32Array(asset.slots.length * 16);
  writeMatrices(asset, pose, matrices, 0);
  return asset.parts.flatMap(({ corners }) =>
    Array.from({ length: corners.length / CORNER }, (_, index) => {
      const corner = corners.subarray(index * CORNER);
      const moved = (bone) =>
        new THREE.Vector3()
          .fromArray(corner)
          .applyMatrix4(new THREE.Matrix4().fromArray(matrices, corner[12 + bone] * 16));
      return [0, 1, 2, 3].reduce(
        (sum, bone) => sum.addScaledVector(moved(bone), corner[16 + bone]),
        new THREE.Vector3(),
      );
    }),
  );
}

/** The furthest that any of our corners is from every one of three.js's. */
function strayOf(ours, scene) {
  const theirs = [];
  scene.updateMatrixWorld(true);
  scene.traverse((mesh) => {
    for (let at = 0; at < mesh.geometry?.attributes.position.count; at++)
      theirs.push(mesh.localToWorld(mesh.getVertexPosition(at, new THREE.Vector3())));
  });
  expect(ours.length).toBe(theirs.length);
  return Math.max(...ours.map((corner) => Math.min(...theirs.map((other) => other.distanceTo(corner)))));
}

/** The arm, with its base moving along a cubic spline, which the exporter cannot write by itself. */
async function splined() {
  const json = await exported(arm(), false);
  const numbers = Float32Array.of(0, 2, 0, 0, 0, 0, 0, 0, 3, 1, 0, 0, -2, 1, 1, 1, 1, 0, 0, 0);
  const uri = `data:application/octet-stream;base64,${Buffer.from(numbers.buffer).toString('base64')}`;
  const buffer = append(json.buffers, { byteLength: 80, uri });
  const bufferView = append(json.bufferViews, { buffer, byteLength: 80 });
  const input = append(json.accessors, {
    bufferView,
    componentType: 5126,
    count: 2,
    type: 'SCALAR',
    min: [0],
    max: [2],
  });
  const output = append(json.accessors, { bufferView, byteOffset: 8, componentType: 5126, count: 6, type: 'VEC3' });
  json.animations[1].samplers[1] = { input, output, interpolation: 'CUBICSPLINE' };
  return jsonBytes(json);
}

/** Adds an item to one of a file's lists, and returns the index by which the file refers to it. */
function append(list, item) {
  list.push(item);
  return list.length - 1;
}

test("the Khronos validator passes the tests' files and the game's", async () => {
  const folder = inRepository('apps/game/public/models/');
  const own = readdirSync(folder).filter((name) => name.endsWith('.glb'));
  const inSandbox = (name) => inRepository(`packages/cli/templates/sandbox/public/${name}`);
  const parts = await banner();
  const files = [
    await exported(arm()),
    await splined(),
    ...['explorer-0.glb', 'hunter.glb'].map((name) => new Uint8Array(readFileSync(inSandbox(name)))),
    parts['art/banner.gltf'],
    ...own.map((name) => new Uint8Array(readFileSync(folder + name))),
  ];
  expect(own).toContain('hero.glb');
  for (const bytes of files) {
    const { issues } = await validateBytes(bytes, {
      externalResourceFunction: async (uri) => new Uint8Array(parts[`art/${decodeURI(uri)}`]),
    });
    expect(issues.messages.filter(({ severity }) => severity === 0)).toEqual([]);
  }
});

test.for([
  ['a GLB with linear and stepped keys', () => exported(arm())],
  ['a glTF with a cubic spline', splined],
])('every corner of %s is where three.js puts it, skinned or not', async ([, make]) => {
  const bytes = await make();
  const asset = await read(bytes);
  const { scene, animations } = await new GLTFLoader().parseAsync(bytes.slice().buffer, '');
  expect(strayOf(cornersOf(asset, asset.rest), scene)).toBeLessThan(1e-5);
  const animator = new Animator(asset);
  const mixer = new THREE.AnimationMixer(scene);
  mixer.clipAction(animations[1]).play();
  for (let step = 0; step < 20; step++) {
    animator.advance(0.13, 'sway', 1, true, 0);
    mixer.update(0.13);
    const corners = cornersOf(asset, animator.pose);
    expect(strayOf(corners, scene)).toBeLessThan(1e-3);
    expect(Math.max(...corners.map((corner) => corner.length()))).toBeLessThan(radiusOf(asset));
  }
});

test("a cross-fade matches three.js's, and one that is interrupted does not jump", async () => {
  const { scene, animations } = arm();
  const asset = await read(await exported(arm()));
  const animator = new Animator(asset);
  const mixer = new THREE.AnimationMixer(scene);
  const [bent, sway] = animations.map((clip) => mixer.clipAction(clip));
  sway.play();
  animator.advance(0.3, 'sway', 1, true, 0.5);
  mixer.update(0.3);
  sway.crossFadeTo(bent.play(), 0.5);
  for (let step = 0; step < 3; step++) {
    animator.advance(0.1, 'bent', 1, true, 0.5);
    mixer.update(0.1);
    expect(strayOf(cornersOf(asset, animator.pose), scene)).toBeLessThan(1e-3);
  }
  animator.advance(1e-5, 'sway', 1, true, 0.5);
  expect(strayOf(cornersOf(asset, animator.pose), scene)).toBeLessThan(1e-3);
});

/** The arm's elbow and base, in a pose. */
function limbsOf({ names }, pose) {
  const of = (name) => [...pose.subarray(names.indexOf(name) * POSE).subarray(0, POSE)];
  return { base: of('base'), elbow: of('elbow') };
}

test('a clip that plays once covers only its bone and those below, and then gives way to the main clip', async () => {
  const asset = await read(await exported(arm()));
  const [both, bentOnly, swayOnly] = [0, 1, 2].map(() => new Animator(asset));
  function advance(seconds) {
    both.advance(seconds, 'bent', 1, true, 0);
    bentOnly.advance(seconds, 'bent', 1, true, 0);
    swayOnly.advance(seconds, 'sway', 2, false, 0);
    return [both, bentOnly, swayOnly].map(({ pose }) => limbsOf(asset, pose));
  }
  both.playOnce({ clip: asset.clips.get('sway'), node: asset.names.indexOf('elbow'), speed: 2, fade: 0.1 });

  const [starting, bent] = advance(0.001);
  expect(starting.elbow).toEqual(closeTo(bent.elbow, 1));
  const [during, , sway] = advance(0.5);
  expect(during.elbow).toEqual(closeTo(sway.elbow));
  expect(during.base).toEqual(closeTo(bent.base));
  expect(sway.base).not.toEqual(closeTo(bent.base));
  const [ending] = advance(0.598);
  expect(ending.elbow).toEqual(closeTo(bent.elbow, 1));
  const [after] = advance(0.1);
  expect(after).toEqual(bent);
  expect(both.isGesturing).toBe(false);
});

test('a required extension that only refines the look, and a damaged clip, cost only themselves', async () => {
  const json = await exported(arm(), false);
  json.extensionsRequired = ['KHR_lights_punctual', 'KHR_texture_transform'];
  json.accessors[json.animations[0].samplers[0].output].count = 1;
  const { omissions, clips } = await read(jsonBytes(json));
  expect(omissions).toEqual(['the clip "bent" (its keys cannot be read)', 'the extension KHR_lights_punctual']);
  expect([...clips.keys()]).toEqual(['sway']);
});

test('a missing buffer that holds only one clip costs only that clip', async () => {
  const io = new NodeIO();
  const document = await io.readBinary(await exported(arm()));
  const apart = document.createBuffer().setURI('bent.bin');
  for (const sampler of document.getRoot().listAnimations()[0].listSamplers()) sampler.getOutput().setBuffer(apart);
  const { json, resources } = await io.writeJSON(document);
  delete resources['bent.bin'];
  const readLinked = async (uri) => resources[uri] ?? Promise.reject(new Error('It is missing.'));
  const { omissions, clips } = await readGltf(jsonBytes(json), readLinked);
  expect(omissions).toEqual(['the buffer "bent.bin" (it is missing)', 'the clip "bent" (its keys cannot be read)']);
  expect([...clips.keys()]).toEqual(['sway']);
});

test.for([
  ['has no data', { name: 'skin' }],
  ['has an empty address', { name: 'skin', uri: '' }],
  ['names a view that is not there', { name: 'skin', bufferView: 999 }],
])('an image that %s costs only its texture', async ([, image]) => {
  const json = await exported(arm(), false);
  Object.assign(json, { images: [image], textures: [{ source: 0 }] });
  json.materials[0].pbrMetallicRoughness.baseColorTexture = { index: 0 };
  expect((await read(jsonBytes(json))).omissions).toEqual(['the image "skin" (it is missing)']);
});

test('a mesh that many nodes show is kept once, unless a clip moves them', async () => {
  const forest = new THREE.Scene();
  const tree = new THREE.Mesh(new THREE.SphereGeometry(1, 30, 30), paint('#00ff00'));
  for (let at = 0; at < 100; at++) forest.add(tree.clone().translateX(at * 3));
  forest.children[99].name = 'last';
  const fall = new THREE.AnimationClip('fall', 1, [new THREE.VectorKeyframeTrack('last.scale', [0], [1, 0, 1])]);
  const asset = await read(await exported({ scene: forest, animations: [fall] }));
  const sizes = asset.parts.map(({ corners, copies }) => [corners.length / CORNER, copies && copies.length / 16]);
  expect(sizes).toEqual([
    [31 * 31, 99],
    [31 * 31, null],
  ]);
  expect(measured(asset).info.bounds.max[0]).toBe(298);
});

test('a node that the file hides is not drawn, nor is what hangs on it', async () => {
  const json = await exported(arm(), false);
  json.extensionsUsed = ['KHR_node_visibility'];
  json.nodes.find(({ name }) => name === 'elbow').extensions = { KHR_node_visibility: { visible: false } };
  // The hand is a cube of 12 triangles, out of 92.
  expect(measured(await read(jsonBytes(json))).info.triangles).toBe(80);
});

test('a node whose matrix has no size does not hide the rest of the model', async () => {
  const json = await exported(arm(), false);
  const hand = json.nodes.find(({ name }) => name === 'hand');
  hand.matrix = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1];
  const { radius, info } = measured(await read(jsonBytes(json)));
  expect(radius).toBeGreaterThan(4);
  expect(info.bounds.max).toEqual([2.5, 4, 0.5]);
});

test.for([
  [
    'specular and glossiness',
    { extensions: { KHR_materials_pbrSpecularGlossiness: { diffuseFactor: [0.25, 0.5, 0.75, 1] } } },
    { colour: [0.25, 0.5, 0.75, 1], blends: false },
  ],
  [
    'glass',
    { extensions: { KHR_materials_transmission: { transmissionFactor: 1 } } },
    { colour: closeTo([1, 1, 1, 0.3]), blends: true },
  ],
])('a material of %s keeps its colour and its opacity', async ([, material, expected]) => {
  const json = await exported(arm(), false);
  json.materials = json.materials.map(() => material);
  const [{ corners, look }] = (await read(jsonBytes(json))).parts;
  expect({ colour: [...corners.subarray(COLOUR, COLOUR + 4)], blends: look.blends }).toEqual(expected);
});

test('a .gltf with a byte order mark and CRLF is the same model', async () => {
  const json = await exported(arm(), false);
  const text = `\ufeff${JSON.stringify(json, null, 2).replaceAll('\n', '\r\n')}`;
  expect(await read(new TextEncoder().encode(text))).toEqual(await read(jsonBytes(json)));
});

test('a clip that does not loop holds its last pose', async () => {
  const asset = await read(await exported(arm()));
  const animator = new Animator(asset);
  animator.advance(7.3, 'sway', 1, false, 0);
  expect([...animator.pose.subarray(0, 3)]).toEqual([1, 0.5, -2]);
});

test.for([
  [
    'It needs ACME_compression',
    (json) => {
      json.extensionsRequired = ['ACME_compression'];
      delete json.accessors[json.meshes[0].primitives[0].attributes.POSITION].bufferView;
    },
  ],
  ['no glTF 2', (json) => Object.assign(json.asset, { version: '1.0' })],
  ['no triangles', (json) => Object.assign(json.scenes[0], { nodes: [] })],
  ['damaged', (json) => Object.assign(json.accessors[0], { bufferView: 99 })],
  ['a joint', (json) => json.skins[0].joints.pop()],
])('a file that cannot be drawn is refused with its cause: %s', async ([cause, spoil]) => {
  const json = await exported(arm(), false);
  spoil(json);
  await expect(read(jsonBytes(json))).rejects.toThrow(cause);
});

test('a cut-off file and one of another kind are refused', async () => {
  const whole = await exported(arm());
  for (const bytes of [whole.slice(0, 0), whole.slice(0, 30), whole.slice(0, whole.length - 400), jsonBytes('<html>')])
    await expect(read(bytes)).rejects.toThrow(/damaged/);
});
