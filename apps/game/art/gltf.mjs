// Turns boxes, bones and keyframes into GLB files.
import { add, cross, multiplyQuats, normalize, turn } from '@gable/core';
import { linear } from '@gable/render';
import { Document, NodeIO } from '@gltf-transform/core';

/** A box as flat polygons, by its middle and its size. */
export const box = (middle, size, colour, bone) =>
  [0, 1, 2].flatMap((axis) =>
    [-1, 1].map((sign) => ({
      colour,
      bone,
      corners: [
        [-1, -1],
        [sign, -sign],
        [1, 1],
        [-sign, sign],
      ].map(([u, v]) => middle.map((at, other) => at + ([sign, u, v][(other - axis + 3) % 3] * size[other]) / 2)),
    })),
  );

const AXES = { x: [1, 0, 0], y: [0, 1, 0], z: [0, 0, 1] };

/** The value of evenly spaced keys, at a share of their time. */
function valueAt(keys, share) {
  const place = share * (keys.length - 1);
  const before = keys[Math.floor(place)];
  return before + (keys[Math.ceil(place)] - before) * (place % 1);
}

/** A bone's keys by what they change. glTF allows a bone one rotation in a clip, so turns about several axes are joined. */
function channelsOf(node, { up, ...turns }) {
  const channels = {};
  if (up) channels.translation = up.map((height) => add(node.getTranslation(), [0, height, 0]));
  const tracks = Object.entries(turns);
  if (tracks.length === 0) return channels;
  const length = Math.max(...tracks.map(([, keys]) => keys.length));
  channels.rotation = Array.from({ length }, (_, at) => {
    const parts = tracks.map(([axis, keys]) => turn(AXES[axis], (valueAt(keys, at / (length - 1)) * Math.PI) / 180));
    return parts.reduce((first, second) => multiplyQuats(first, second));
  });
  return channels;
}

/**
 * `bones` maps each name to its parent and its place in the model. With more than one, the mesh is skinned to them.
 * A clip is its seconds and, for each bone, evenly spaced keys: degrees about `x`, `y` or `z`, or cells `up`.
 * The polygons in `glowing` shine in the colour of the first of them.
 */
export function glb({ polygons, bones, clips, emission = [0, 0, 0], glowing = [] }) {
  const file = new Document();
  const buffer = file.createBuffer();
  const data = (type, numbers, Kind = Float32Array) =>
    file.createAccessor().setType(type).setArray(Kind.from(numbers)).setBuffer(buffer);
  const names = Object.keys(bones);
  const scene = file.createScene();
  const nodes = {};
  for (const [name, [parent, at]] of Object.entries(bones)) {
    nodes[name] = file.createNode(name).setTranslation(parent ? add(at, bones[parent][1], -1) : at);
    (nodes[parent] ?? scene).addChild(nodes[name]);
  }

  const isSkinned = names.length > 1;
  function primitiveOf(faces, emissive) {
    const each = (type, valuesOf, Kind) => {
      const values = faces.flatMap((polygon) => polygon.corners.flatMap((corner) => valuesOf(polygon, corner)));
      return data(type, values, Kind);
    };
    let first = 0;
    const fan = ({ corners }) => {
      const base = first;
      first += corners.length;
      return corners.slice(2).flatMap((_, at) => [base, base + at + 1, base + at + 2]);
    };
    const normalOf = ({ corners: [a, b, c] }) => normalize(cross(add(b, a, -1), add(c, a, -1)));
    const indices = data('SCALAR', faces.flatMap(fan), Uint16Array);
    const attributes = {
      POSITION: each('VEC3', (_, corner) => corner),
      NORMAL: each('VEC3', normalOf),
      COLOR_0: each('VEC3', ({ colour }) => linear(colour)),
    };
    if (isSkinned) {
      attributes.JOINTS_0 = each('VEC4', ({ bone }) => [names.indexOf(bone), 0, 0, 0], Uint8Array);
      attributes.WEIGHTS_0 = each('VEC4', () => [1, 0, 0, 0]);
    }
    const material = file.createMaterial().setMetallicFactor(0).setEmissiveFactor(emissive);
    const primitive = file.createPrimitive().setMaterial(material).setIndices(indices);
    for (const [name, accessor] of Object.entries(attributes)) primitive.setAttribute(name, accessor);
    return primitive;
  }

  const mesh = file.createMesh().addPrimitive(primitiveOf(polygons, emission));
  if (glowing.length > 0) mesh.addPrimitive(primitiveOf(glowing, linear(glowing[0].colour)));
  if (!isSkinned) nodes[names[0]].setMesh(mesh);
  else {
    const binds = names.flatMap((name) => [
      1,
      0,
      0,
      0,
      0,
      1,
      0,
      0,
      0,
      0,
      1,
      0,
      ...bones[name][1].map((part) => -part),
      1,
    ]);
    const skin = file.createSkin().setInverseBindMatrices(data('MAT4', binds));
    for (const name of names) skin.addJoint(nodes[name]);
    scene.addChild(file.createNode('body').setMesh(mesh).setSkin(skin));
  }

  for (const [name, { seconds, ...moves }] of Object.entries(clips)) {
    const animation = file.createAnimation(name);
    for (const [bone, tracks] of Object.entries(moves)) {
      for (const [path, keys] of Object.entries(channelsOf(nodes[bone], tracks))) {
        const values = data(path === 'translation' ? 'VEC3' : 'VEC4', keys.flat());
        const times = data(
          'SCALAR',
          keys.map((_, at) => (at / (keys.length - 1)) * seconds),
        );
        const sampler = file.createAnimationSampler().setInput(times).setOutput(values);
        const channel = file.createAnimationChannel().setTargetNode(nodes[bone]).setTargetPath(path);
        animation.addSampler(sampler).addChannel(channel.setSampler(sampler));
      }
    }
  }
  return new NodeIO().writeBinary(file);
}

/** Keys that swing about a middle value, `times` in a clip. */
export const swing = (middle, by, { times = 1, phase = 0 } = {}) =>
  Array.from({ length: 17 }, (_, at) => middle + Math.sin(((at / 16) * times + phase) * Math.PI * 2) * by);
export const held = (value) => [value, value];
