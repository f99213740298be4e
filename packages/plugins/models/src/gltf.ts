import { GableError, messageOf } from '@gable/core';
import {
  type Accessor,
  type Animation,
  type JSONDocument,
  Logger,
  type Material,
  type Node,
  PlatformIO,
  type Primitive,
} from '@gltf-transform/core';
import { mat4 } from 'gl-matrix';
import { type Asset, CORNER, type Clip, POSE, type Part, type Rig, type Track } from './asset.ts';

type Read = (address: string) => Promise<Uint8Array>;

/** Extensions that a file may require, because nothing more is needed to draw it. */
const UNDERSTOOD = ['KHR_mesh_quantization', 'KHR_materials_unlit'];
const [TRIANGLES, STRIP, FAN] = [4, 5, 6];
const NEAREST = 9728;
const REPEAT = 10_497;

/** Reads through the game's own files, so that it works headless and under any sub-path. */
class FilesIO extends PlatformIO {
  readonly #read: Read;

  constructor(read: Read) {
    super();
    this.#read = read;
    this.setLogger(new Logger(Logger.Verbosity.SILENT));
  }

  protected readURI(uri: string, type: 'view'): Promise<Uint8Array<ArrayBuffer>>;
  protected readURI(uri: string, type: 'text'): Promise<string>;
  protected async readURI(uri: string, type: 'view' | 'text'): Promise<Uint8Array | string> {
    const bytes = new Uint8Array(await this.#read(uri));
    return type === 'text' ? new TextDecoder().decode(bytes) : bytes;
  }

  protected resolve = (base: string, path: string): string => (/^(\w+:|\/)/.test(path) ? path : base + decodeURI(path));
  protected dirname = (uri: string): string => uri.slice(0, uri.lastIndexOf('/') + 1);
}

/** All of an accessor's numbers, with whole ones that stand for fractions turned into those. */
function floatsOf(accessor: Accessor): Float32Array {
  const [size, element] = [accessor.getElementSize(), [] as number[]];
  const floats = new Float32Array(accessor.getCount() * size);
  for (let index = 0; index < accessor.getCount(); index++)
    floats.set(accessor.getElement(index, element), index * size);
  return floats;
}

function trianglesOf(primitive: Primitive, count: number): number[] {
  const indices = primitive.getIndices();
  const given = Array.from({ length: indices?.getCount() ?? count }, (_, at) => indices?.getScalar(at) ?? at);
  if (given.some((index) => index >= count)) throw new GableError('A triangle names a corner that is not there.');
  const mode = primitive.getMode();
  if (mode === TRIANGLES) return given.slice(0, given.length - (given.length % 3));
  return given
    .slice(2)
    .flatMap((last, at) =>
      mode === FAN ? [given[0]!, given[at + 1]!, last] : [given[at + (at & 1)]!, given[at + 1 - (at & 1)]!, last],
    );
}

interface Draft {
  readonly corners: number[];
  readonly indexes: number[];
}

/** `slots` are the node's own slot, or the run of its skin's. */
function addPrimitive(
  { corners, indexes }: Draft,
  primitive: Primitive,
  slots: { first: number; joints: number },
  mirrored: boolean,
): void {
  const material = primitive.getMaterial();
  const read = (name: string) => {
    const accessor = primitive.getAttribute(name);
    const [floats, size] = [accessor && floatsOf(accessor), accessor?.getElementSize() ?? 0];
    return (index: number, absent: readonly number[]) =>
      absent.map((part, at) => (at < size ? (floats![index * size + at] ?? part) : part));
  };
  const [position, normal, colour, joints, weights] = ['POSITION', 'NORMAL', 'COLOR_0', 'JOINTS_0', 'WEIGHTS_0'].map(
    read,
  );
  const uv = read(`TEXCOORD_${material?.getBaseColorTextureInfo()?.getTexCoord() ?? 0}`);
  const paint = material?.getBaseColorFactor() ?? [1, 1, 1, 1];
  const count = primitive.getAttribute('POSITION')?.getCount() ?? 0;
  const triangles = trianglesOf(primitive, count);

  // Back faces are never drawn, so a material with two sides gets each triangle twice.
  for (const side of material?.getDoubleSided() ? [1, -1] : [1]) {
    const first = corners.length / CORNER;
    for (let index = 0; index < count; index++) {
      const bones = slots.joints > 0 ? joints!(index, [0, 0, 0, 0]) : [0, 0, 0, 0];
      if (slots.joints > 0 && bones.some((bone) => bone >= slots.joints))
        throw new GableError('A corner names a joint that its skin does not have.');
      corners.push(
        ...position!(index, [0, 0, 0]),
        ...normal!(index, [0, 0, 0]).map((part) => part * side),
        ...uv(index, [0, 0]),
        ...colour!(index, [1, 1, 1, 1]).map((part, at) => part * paint[at]!),
        ...bones.map((bone) => slots.first + bone),
        ...(slots.joints > 0 ? weights!(index, [1, 0, 0, 0]) : [1, 0, 0, 0]),
      );
    }
    for (const index of side > 0 === mirrored ? triangles.toReversed() : triangles) indexes.push(first + index);
  }
}

async function partOf(
  material: Material | null,
  { corners, indexes }: Draft,
  omit: (what: string) => void,
): Promise<Part> {
  const [bytes, info] = [material?.getBaseColorTexture()?.getImage(), material?.getBaseColorTextureInfo()];
  if (material?.getBaseColorTexture() && !bytes) omit('a texture that is missing');
  const decode = () =>
    createImageBitmap(new Blob([bytes as BlobPart]), { premultiplyAlpha: 'none', colorSpaceConversion: 'none' });
  const image =
    bytes &&
    typeof createImageBitmap !== 'undefined' &&
    (await decode().catch(() => omit('a texture that cannot be decoded')));
  return {
    corners: Float32Array.from(corners),
    indexes: Uint32Array.from(indexes),
    texture: image
      ? {
          image,
          crisp: info?.getMagFilter() === NEAREST,
          wrap: [info?.getWrapS() ?? REPEAT, info?.getWrapT() ?? REPEAT],
        }
      : null,
    blends: material?.getAlphaMode() === 'BLEND',
    cutoff: material?.getAlphaMode() === 'MASK' ? material.getAlphaCutoff() : 0,
    glow: material && !material.getEmissiveTexture() ? Math.max(...material.getEmissiveFactor()) : 0,
  };
}

const PATHS: Record<string, readonly [offset: number, size: number]> = {
  translation: [0, 3],
  rotation: [3, 4],
  scale: [7, 3],
};

function clipOf(animation: Animation, nodes: ReadonlyMap<Node, number>): Clip {
  const tracks = animation.listChannels().flatMap((channel): Track[] => {
    const [node, path, sampler] = [
      nodes.get(channel.getTargetNode()!),
      PATHS[channel.getTargetPath() ?? ''],
      channel.getSampler(),
    ];
    if (node === undefined || !path || !sampler) return [];
    const [times, values, interpolation] = [
      floatsOf(sampler.getInput()!),
      floatsOf(sampler.getOutput()!),
      sampler.getInterpolation(),
    ];
    if (times.length === 0 || values.length !== times.length * path[1] * (interpolation === 'CUBICSPLINE' ? 3 : 1))
      throw new GableError(`The animation "${animation.getName()}" does not have a value for each of its times.`);
    return [{ offset: node * POSE + path[0], size: path[1], times, values, interpolation }];
  });
  return { tracks, duration: tracks.reduce((longest, { times }) => Math.max(longest, times.at(-1)!), 0) };
}

async function open(source: string, read: Read) {
  const io = new FilesIO(read);
  let file: JSONDocument;
  try {
    file = await io.readAsJSON(source);
  } catch (error) {
    throw error instanceof GableError ? error : new GableError(`It is damaged, or no glTF file (${messageOf(error)}).`);
  }
  const lacking = file.json.extensionsRequired?.filter((name) => !UNDERSTOOD.includes(name)) ?? [];
  if (lacking.length > 0)
    throw new GableError(`It needs ${lacking.join(' and ')}, which Gable does not read. Export it without.`);
  delete file.json.extensionsRequired;
  try {
    return (await io.readJSON(file)).getRoot();
  } catch (error) {
    throw new GableError(`It is damaged, or no glTF 2 file (${messageOf(error)}).`);
  }
}

export async function readGltf(source: string, read: Read): Promise<Asset> {
  const root = await open(source, read);
  const omitted = new Set<string>();
  const nodes = new Map<Node, number>();
  const visit = (node: Node) => {
    if (nodes.has(node)) return;
    nodes.set(node, nodes.size);
    node.listChildren().forEach(visit);
  };
  (root.getDefaultScene() ?? root.listScenes()[0])?.listChildren().forEach(visit);
  const shown = [...nodes.keys()];
  root
    .listNodes()
    .filter((node) => !node.getParentNode())
    .forEach(visit);

  const slots: Rig['slots'][number][] = [];
  const drafts = new Map<Material | null, Draft>();
  const skins = new Map<unknown, number>();
  for (const node of shown) {
    const skin = node.getSkin();
    const first = skins.get(skin) ?? slots.length;
    if (skin && !skins.has(skin)) {
      const binds = skin.getInverseBindMatrices() && floatsOf(skin.getInverseBindMatrices()!);
      skin
        .listJoints()
        .forEach((joint, at) =>
          slots.push({ node: nodes.get(joint)!, bind: binds && binds.slice(at * 16, at * 16 + 16) }),
        );
      skins.set(skin, first);
    } else if (!skin && node.getMesh()) slots.push({ node: nodes.get(node)!, bind: null });
    for (const primitive of node.getMesh()?.listPrimitives() ?? []) {
      if (primitive.listTargets().length > 0) omitted.add('its morph targets');
      if (![TRIANGLES, STRIP, FAN].includes(primitive.getMode())) {
        omitted.add('its points and lines');
        continue;
      }
      const material = primitive.getMaterial();
      if (!drafts.has(material)) drafts.set(material, { corners: [], indexes: [] });
      const mirrored = !skin && mat4.determinant(node.getWorldMatrix()) < 0;
      addPrimitive(drafts.get(material)!, primitive, { first, joints: skin?.listJoints().length ?? 0 }, mirrored);
    }
  }
  if (![...drafts.values()].some(({ indexes }) => indexes.length > 0))
    throw new GableError('Its scene has no triangles.');

  const all = [...nodes.keys()];
  return {
    parts: await Promise.all(
      [...drafts].map(([material, draft]) => partOf(material, draft, (what) => void omitted.add(what))),
    ),
    parents: all.map((node) => nodes.get(node.getParentNode()!) ?? -1),
    rest: Float32Array.from(
      all.flatMap((node) => [...node.getTranslation(), ...node.getRotation(), ...node.getScale()]),
    ),
    slots,
    clips: new Map(
      root.listAnimations().map((animation, index) => [animation.getName() || String(index), clipOf(animation, nodes)]),
    ),
    omissions: [...omitted],
  };
}
