/** glTF files written by three.js's exporter, which shares no code with the parser that Gable reads them with. */
import { PNG } from 'pngjs';
import * as THREE from 'three';
import { GLTFExporter } from 'three/addons/exporters/GLTFExporter.js';

/** The exporter reads its blobs as a page would. */
globalThis.FileReader ??= class {
  #read(blob, convert) {
    void blob.arrayBuffer().then((bytes) => {
      this.result = convert(bytes);
      this.onloadend();
    });
  }
  readAsArrayBuffer = (blob) => this.#read(blob, (bytes) => bytes);
  readAsDataURL = (blob) =>
    this.#read(blob, (bytes) => `data:application/octet-stream;base64,${Buffer.from(bytes).toString('base64')}`);
};

const turned = (x, y, z) => new THREE.Quaternion().setFromEuler(new THREE.Euler(x, y, z)).toArray();
export const paint = (color) => new THREE.MeshStandardMaterial({ color });

/** A red column 4 tall on two bones, which bends at its middle. A blue cube hangs on the upper bone, and a mirrored green one stands by. */
export function arm() {
  const geometry = new THREE.BoxGeometry(1, 4, 1, 1, 8, 1).translate(0, 2, 0);
  geometry.clearGroups();
  const shares = Array.from({ length: geometry.attributes.position.count }, (_, at) =>
    THREE.MathUtils.clamp(geometry.attributes.position.getY(at) - 1.5, 0, 1),
  );
  geometry.setAttribute(
    'skinIndex',
    new THREE.Uint16BufferAttribute(
      shares.flatMap((share) => [0, share > 0 ? 1 : 0, 0, 0]),
      4,
    ),
  );
  geometry.setAttribute(
    'skinWeight',
    new THREE.Float32BufferAttribute(
      shares.flatMap((share) => [1 - share, share, 0, 0]),
      4,
    ),
  );
  function named(object, name, ...position) {
    object.name = name;
    object.position.set(...position);
    return object;
  }
  const base = named(new THREE.Bone(), 'base', 0, 0, 0);
  const elbow = named(new THREE.Bone(), 'elbow', 0, 2, 0);
  const column = named(new THREE.SkinnedMesh(geometry, paint('#ff0000')), 'column', 0, 0, 0);
  const hand = named(new THREE.Mesh(new THREE.BoxGeometry(), paint('#0000ff')), 'hand', 0, 2.5, 0);
  const mirrored = named(new THREE.Mesh(new THREE.BoxGeometry(), paint('#00ff00')), 'mirrored', 2, 0.5, 0);
  mirrored.scale.x = -1;
  const scene = new THREE.Scene().add(base.add(elbow.add(hand)), column, mirrored);
  scene.updateMatrixWorld(true);
  column.bind(new THREE.Skeleton([base, elbow]));
  const { AnimationClip, QuaternionKeyframeTrack, VectorKeyframeTrack } = THREE;
  const animations = [
    new AnimationClip('bent', 1, [
      new QuaternionKeyframeTrack(
        'elbow.quaternion',
        [0, 1],
        [...turned(0, 0, Math.PI / 2), ...turned(0, 0, Math.PI / 2)],
      ),
    ]),
    new AnimationClip('sway', 2, [
      new QuaternionKeyframeTrack(
        'elbow.quaternion',
        [0, 0.7, 2],
        [...turned(0, 0, 0), ...turned(0.4, 1, -1), ...turned(-1, 0, 0.5)],
      ),
      new VectorKeyframeTrack('base.position', [0.2, 2], [0, 0, 0, 1, 0.5, -2]),
      new VectorKeyframeTrack('hand.scale', [0, 1, 2], [1, 1, 1, 2, 0.5, 1, 1, 1, 1], THREE.InterpolateDiscrete),
    ]),
  ];
  return { scene, animations };
}

export async function exported({ scene, animations = [] }, binary = true) {
  const result = await new GLTFExporter().parseAsync(scene, { binary, animations, trs: true });
  return binary ? new Uint8Array(result) : result;
}

export const jsonBytes = (json) => new TextEncoder().encode(JSON.stringify(json));

/** A square of side 4 that faces +Z, with its buffer and its texture in files of their own. Its top left is red, its top right green and the rest clear. */
export async function banner() {
  const mesh = new THREE.Mesh(new THREE.PlaneGeometry(4, 4).translate(0, 2, 0), paint('#ffffff'));
  const { uv } = mesh.geometry.attributes;
  for (let vertex = 0; vertex < uv.count; vertex++) uv.setY(vertex, 1 - uv.getY(vertex));
  const json = await exported({ scene: new THREE.Scene().add(mesh) }, false);
  const buffer = Buffer.from(json.buffers[0].uri.split(',')[1], 'base64');
  const image = Object.assign(new PNG({ width: 2, height: 2 }), {
    data: Buffer.from([255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 0, 0, 0, 0, 0, 0]),
  });
  json.buffers[0].uri = 'parts/the%20banner.bin';
  Object.assign(json, {
    images: [{ uri: 'banner.png' }],
    samplers: [{ magFilter: 9728 }],
    textures: [{ source: 0, sampler: 0 }],
  });
  Object.assign(json.materials[0], { alphaMode: 'MASK', doubleSided: true }).pbrMetallicRoughness.baseColorTexture = {
    index: 0,
  };
  return {
    'art/banner.gltf': jsonBytes(json),
    'art/parts/the banner.bin': buffer,
    'art/banner.png': PNG.sync.write(image),
  };
}
