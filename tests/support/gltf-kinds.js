/**
 * One small glTF file for each thing that an export may hold. The shapes are three.js's, and the files are written by
 * glTF Transform, gltfpack and Draco's encoder. Each fits in a ball of radius 2 round the origin.
 */
import { Document, NodeIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { pack } from 'gltfpack';
import { PNG } from 'pngjs';
import * as THREE from 'three';
import { arm, exported } from './gltf-files.js';

const NEAREST = 9728;
const LINEAR = 9729;
const CLAMP = 33_071;
const MIRROR = 33_648;
const STRIP = 5;
const FAN = 6;

const io = new NodeIO()
  .registerExtensions(ALL_EXTENSIONS)
  .registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule() });

/** Sixteen squares of different colours. `alphaOf` gives the opacity of each, from 0 to 255. */
export function tiles(alphaOf = () => 255, pixelsATile = 8) {
  const size = 4 * pixelsATile;
  const image = new PNG({ width: size, height: size });
  for (let pixel = 0; pixel < size * size; pixel++) {
    const column = Math.floor((pixel % size) / pixelsATile);
    const row = Math.floor(pixel / size / pixelsATile);
    const blue = (column + row) % 2 === 0 ? 40 : 220;
    image.data.set([40 + column * 60, 40 + row * 60, blue, alphaOf(column, row)], pixel * 4);
  }
  return new Uint8Array(PNG.sync.write(image));
}

const square = (size = 2.6) => new THREE.PlaneGeometry(size, size);
const ball = (radius = 1.5) => new THREE.SphereGeometry(radius, 12, 8);
const box = (size = 1) => new THREE.BoxGeometry(size, size, size);
const turned = (x, y, z) => new THREE.Quaternion().setFromEuler(new THREE.Euler(x, y, z)).toArray();

/** A file in the making. */
class Draft {
  document = new Document();
  buffer = this.document.createBuffer();
  scene = this.document.createScene();

  data(type, numbers) {
    const array = Array.isArray(numbers) ? Float32Array.from(numbers) : numbers;
    return this.document.createAccessor().setType(type).setArray(array).setBuffer(this.buffer);
  }

  use(name) {
    const extension = ALL_EXTENSIONS.find(({ EXTENSION_NAME }) => EXTENSION_NAME === name);
    return this.document.createExtension(extension).setRequired(true);
  }

  texture(bytes = tiles(), type = 'image/png') {
    return this.document.createTexture().setImage(bytes).setMimeType(type);
  }

  /** Adds a node that shows one of three.js's geometries, with a material of its own. */
  add({ attributes, index }, colour = [0.8, 0.8, 0.8, 1]) {
    const material = this.document.createMaterial().setBaseColorFactor(colour).setMetallicFactor(0);
    const primitive = this.document
      .createPrimitive()
      .setMaterial(material)
      .setIndices(this.data('SCALAR', index.array))
      .setAttribute('POSITION', this.data('VEC3', attributes.position.array))
      .setAttribute('NORMAL', this.data('VEC3', attributes.normal.array))
      .setAttribute('TEXCOORD_0', this.data('VEC2', attributes.uv.array));
    const mesh = this.document.createMesh().addPrimitive(primitive);
    const node = this.document.createNode().setMesh(mesh);
    this.scene.addChild(node);
    return { node, mesh, primitive, material };
  }

  addTextured(geometry, texture = this.texture()) {
    const added = this.add(geometry);
    added.material.setBaseColorTexture(texture);
    return { ...added, info: added.material.getBaseColorTextureInfo() };
  }

  /** An attribute like one that a primitive has, with each element changed. */
  mapped(primitive, name, change, type) {
    const given = primitive.getAttribute(name);
    const elements = Array.from({ length: given.getCount() }, (_, at) => change(given.getElement(at, [])));
    return this.data(type ?? given.getType(), elements.flat());
  }
}

/** A kind that is made with glTF Transform. */
function drafted(fill) {
  return async (has, tools) => {
    const draft = new Draft();
    await fill(draft, has, tools);
    return io.writeBinary(draft.document);
  };
}

/** The same after gltfpack. */
function packed(make, ...flags) {
  return async (has, tools) => {
    const files = { 'in.glb': await make(has, tools) };
    await pack(['-i', 'in.glb', '-o', 'out.glb', ...flags], {
      read: (name) => files[name],
      write: (name, bytes) => Object.assign(files, { [name]: bytes }),
    });
    return files['out.glb'];
  };
}

/** Its coordinates cover only a part of the texture, so gltfpack has to give it a transform. */
function fillBall(draft, has) {
  const { primitive } = draft.addTextured(ball());
  const shift = has ? 0.25 : 0;
  const coordinates = draft.mapped(primitive, 'TEXCOORD_0', ([u, v]) => [u * 0.75 + shift, v * 0.75 + shift]);
  primitive.setAttribute('TEXCOORD_0', coordinates);
}

/** A ball with four morph targets, which is as many weights as a rotation has numbers. */
function addMorphing(draft) {
  const added = draft.add(ball(0.9), [0.8, 0.4, 0.1, 1]);
  const { primitive } = added;
  const moves = [([x]) => [x, 0, 0], ([, y]) => [0, y, 0], ([, y]) => [y * 0.6, 0, 0], () => [0, -0.5, 0]];
  for (const move of moves) {
    const target = draft.document.createPrimitiveTarget();
    target.setAttribute('POSITION', draft.mapped(primitive, 'POSITION', move));
    target.setAttribute('NORMAL', draft.mapped(primitive, 'NORMAL', move));
    primitive.addTarget(target);
  }
  return added;
}

const animatedMorphs = drafted((draft, has) => {
  const { node, mesh, material, primitive } = addMorphing(draft);
  mesh.setWeights([0.7, 0, 0, 0.3]);
  // Half of the ball is left out, so that its inside shows.
  material.setDoubleSided(true);
  const indexes = primitive.getIndices().getArray();
  primitive.setIndices(draft.data('SCALAR', indexes.slice(indexes.length / 2)));
  const last = has ? [0.2, 0.7, 0.9, -1] : [0.7, 0, 0, 0.3];
  const sampler = draft.document
    .createAnimationSampler()
    .setInput(draft.data('SCALAR', [0, 1]))
    .setOutput(draft.data('SCALAR', [0, 0, 0, 0, ...last]));
  const channel = draft.document.createAnimationChannel().setTargetNode(node).setTargetPath('weights');
  draft.document.createAnimation('move').addSampler(sampler).addChannel(channel.setSampler(sampler));
});

/** The arm, bent, and made small enough. */
function skinned(has) {
  const { scene, animations } = arm();
  const holder = new THREE.Group().add(...scene.children);
  holder.scale.setScalar(0.5);
  holder.position.y = -0.8;
  animations[0].name = 'move';
  return exported({ scene: scene.add(holder), animations: has ? [animations[0]] : [] });
}

const FIVE_PLACES = [-1.1, -0.8, 0, 1.1, -0.8, 0, 0, 0, 0, -1, 0.9, 0.4, 1, 0.9, -0.4];

/**
 * For each kind, what makes its file. With `has` false it makes the file as a reader would see it that missed the point
 * of that kind. A clip, if there is one, is called `move`.
 */
export const KINDS = {
  texture: drafted(fillBall),
  'texture transform': drafted((draft, has) => {
    const { info } = draft.addTextured(square());
    const transform = draft.use('KHR_texture_transform').createTransform().setOffset([0.2, 0.1]).setScale([0.7, 0.7]);
    info.setExtension('KHR_texture_transform', transform.setRotation(has ? 0.5 : -0.5));
  }),
  'a transform and a set of coordinates for each texture': drafted((draft, has) => {
    const { primitive, material, info } = draft.addTextured(square());
    const swapped = draft.mapped(primitive, 'TEXCOORD_0', ([u, v]) => [v, 1 - u]);
    primitive.setAttribute('TEXCOORD_1', swapped);
    const transforms = draft.use('KHR_texture_transform');
    info.setExtension('KHR_texture_transform', transforms.createTransform().setScale([0.5, 1]));
    material.setBaseColorFactor([0.3, 0.3, 0.3, 1]).setEmissiveFactor([0.5, 0.5, 0.5]);
    const emissive = material.setEmissiveTexture(material.getBaseColorTexture()).getEmissiveTextureInfo();
    const transform = transforms.createTransform().setOffset([0.25, 0]);
    emissive.setExtension('KHR_texture_transform', transform.setTexCoord(has ? 1 : 0));
  }),
  'gltfpack, quantised': packed(drafted(fillBall)),
  EXT_meshopt_compression: packed(drafted(fillBall), '-cc'),
  KHR_meshopt_compression: packed(drafted(fillBall), '-cz', '-ce', 'khr'),
  KHR_draco_mesh_compression: drafted((draft, has) => {
    fillBall(draft, has);
    draft.use('KHR_draco_mesh_compression');
  }),
  EXT_texture_webp: drafted(async (draft, has, { toWebp }) => {
    draft.use('EXT_texture_webp');
    draft.addTextured(square(), has ? draft.texture(await toWebp(tiles()), 'image/webp') : null);
  }),
  EXT_mesh_gpu_instancing: drafted((draft, has) => {
    const { node } = draft.addTextured(box(0.7));
    const rotations = [0, 1, 2, 3, 4].flatMap((copy) => turned(copy * 0.4, copy, 0));
    const copies = draft
      .use('EXT_mesh_gpu_instancing')
      .createInstancedMesh()
      .setAttribute('TRANSLATION', draft.data('VEC3', FIVE_PLACES))
      .setAttribute('ROTATION', draft.data('VEC4', rotations))
      .setAttribute('SCALE', draft.data('VEC3', [1, 1, 1, 1, 1.6, 1, 0.5, 1, 1, 1, 1, 1, 1.2, 1.2, 1.2]));
    node.setRotation(turned(0, 0, 0.3)).setExtension('EXT_mesh_gpu_instancing', has ? copies : null);
  }),
  'one mesh on many nodes, some of them mirrored': drafted((draft, has) => {
    const { node, mesh } = draft.addTextured(new THREE.SphereGeometry(0.55, 100, 50));
    node.setScale([-1, 0.5, 1]).setRotation(turned(0, 0, 0.5));
    for (const copy of [0, 1, 3, 4]) {
      const repeat = draft.document
        .createNode()
        .setMesh(mesh)
        .setRotation(turned(0, copy, 0));
      repeat.setTranslation(FIVE_PLACES.slice(copy * 3, copy * 3 + 3)).setScale([1, has && copy % 2 ? -1 : 1, 1]);
      draft.scene.addChild(repeat);
    }
  }),
  'morph targets at their default weights': drafted((draft, has) => {
    const { mesh } = addMorphing(draft);
    mesh.setWeights(has ? [0.8, 0, 0.5, 0] : [0, 0, 0, 0]);
  }),
  'animated morph targets': animatedMorphs,
  'animated morph targets after gltfpack': packed(animatedMorphs, '-cc'),
  skin: skinned,
  'a skin after Draco': async (has) => {
    const document = await io.readBinary(await skinned(has));
    document.createExtension(KHRDracoMeshCompression).setRequired(true);
    return io.writeBinary(document);
  },
  'a skin after gltfpack': packed(skinned, '-cc'),
  'emissive colour and strength': drafted((draft, has) => {
    const { material } = draft.add(ball(), [0.05, 0.1, 0.6, 1]);
    const strength = draft.use('KHR_materials_emissive_strength').createEmissiveStrength();
    material.setEmissiveFactor([0.15, 0.03, 0]);
    material.setExtension('KHR_materials_emissive_strength', strength.setEmissiveStrength(has ? 4 : 1));
  }),
  unlit: drafted((draft, has) => {
    const { material } = draft.addTextured(ball());
    if (has) material.setExtension('KHR_materials_unlit', draft.use('KHR_materials_unlit').createUnlit());
  }),
  'sampler filters': drafted((draft, has) => {
    const texture = draft.texture(tiles(undefined, 1));
    const left = draft.addTextured(square(1.6).translate(-0.85, 0, 0), texture);
    const right = draft.addTextured(square(1.6).translate(0.85, 0, 0), texture);
    left.info.setMagFilter(has ? NEAREST : LINEAR).setMinFilter(NEAREST);
    right.info.setMagFilter(LINEAR).setMinFilter(LINEAR);
  }),
  'sampler wraps': drafted((draft, has) => {
    const { primitive, info } = draft.addTextured(square());
    const wide = draft.mapped(primitive, 'TEXCOORD_0', ([u, v]) => [u * 2 - 0.5, v * 2 - 0.5]);
    primitive.setAttribute('TEXCOORD_0', wide);
    if (has) info.setWrapS(MIRROR).setWrapT(CLAMP);
  }),
  'vertex colours': drafted((draft, has) => {
    const { primitive } = draft.add(ball(), [0.9, 0.6, 0.9, 1]);
    const shares = draft.mapped(primitive, 'NORMAL', (normal) => normal.map((part) => part * 0.5 + 0.5));
    const bytes = Uint8Array.from(shares.getArray(), (share) => share * 255);
    if (has) primitive.setAttribute('COLOR_0', draft.data('VEC3', bytes).setNormalized(true));
  }),
  'alpha that an opaque material ignores': drafted((draft, has) => {
    const { material } = draft.addTextured(square(), draft.texture(tiles((column) => column * 60)));
    material.setAlphaMode(has ? 'OPAQUE' : 'BLEND');
  }),
  'alpha mask': drafted((draft, has) => {
    const { material } = draft.addTextured(square(), draft.texture(tiles((column, row) => (column + row) * 40)));
    material.setAlphaMode('MASK').setAlphaCutoff(has ? 0.25 : 0.5);
  }),
  'alpha blend': drafted((draft, has) => {
    draft.add(box(1.2).translate(0, 0, -1), [0.7, 0.05, 0.05, 1]);
    const { material } = draft.addTextured(square(), draft.texture(tiles((column) => column * 85)));
    material.setAlphaMode(has ? 'BLEND' : 'MASK');
  }),
  'two sides': drafted((draft, has) => {
    const shown = draft.addTextured(square(1.6).rotateY(Math.PI).translate(-0.85, 0, 0));
    shown.material.setDoubleSided(has);
    draft.addTextured(square(1.6).rotateY(Math.PI).translate(0.85, 0, 0));
  }),
  'negative scale': drafted((draft, has) => {
    const { node } = draft.addTextured(ball());
    node.setScale([has ? -1 : 1, 0.7, 1]).setRotation(turned(0, 0, 0.4));
  }),
  'sparse accessor': drafted((draft, has) => {
    const { primitive, mesh } = draft.add(ball(1), [0.2, 0.6, 0.2, 1]);
    const spike = draft.mapped(primitive, 'POSITION', ([, y]) => [0, y > 0.9 ? 0.9 : 0, 0]).setSparse(true);
    primitive.addTarget(draft.document.createPrimitiveTarget().setAttribute('POSITION', spike));
    mesh.setWeights([has ? 1 : 0]);
  }),
  'strips and fans': drafted((draft, has) => {
    const strip = draft.addTextured(new THREE.PlaneGeometry(1.5, 2.4, 2, 1).translate(-0.9, 0, 0)).primitive;
    strip.setIndices(draft.data('SCALAR', Uint8Array.of(0, 3, 1, 4, 2, 5)));
    const fan = draft.addTextured(new THREE.CircleGeometry(0.8, 7).translate(0.9, 0, 0)).primitive;
    fan.setIndices(null);
    if (!has) return;
    strip.setMode(STRIP);
    fan.setMode(FAN);
  }),
  'no normals': drafted((draft, has) => {
    const { primitive } = draft.add(new THREE.SphereGeometry(1.6, 4, 2));
    if (has) primitive.setAttribute('NORMAL', null);
  }),
  'a lamp and a clear coat that are called required': drafted((draft, has) => {
    const { material } = draft.add(ball(), has ? [0.7, 0.3, 0.1, 1] : [0.1, 0.3, 0.7, 1]);
    material.setExtension('KHR_materials_clearcoat', draft.use('KHR_materials_clearcoat').createClearcoat());
    const lamp = draft.use('KHR_lights_punctual').createLight().setType('point');
    draft.scene.addChild(draft.document.createNode().setExtension('KHR_lights_punctual', lamp));
  }),
};

/** A ball whose only texture is KTX2, of which there is no more than the file's first bytes. */
export const withKtx2 = drafted((draft) => {
  draft.use('KHR_texture_basisu');
  draft.addTextured(ball(), draft.texture(Uint8Array.of(0xab, 0x4b, 0x54, 0x58, 0x20, 0x32, 0x30, 0xbb), 'image/ktx2'));
});

export const plainBall = drafted((draft) => draft.add(ball()));

/** A textured ball as a `.gltf`, which has these addresses for its buffer and its image. */
export async function linkedBall(bufferUri, imageUri) {
  const draft = new Draft();
  fillBall(draft, true);
  const { json, resources } = await io.writeJSON(draft.document);
  const buffer = resources[json.buffers[0].uri];
  json.buffers[0].uri = bufferUri;
  json.images[0].uri = imageUri;
  return { model: new TextEncoder().encode(JSON.stringify(json)), buffer, image: tiles() };
}
