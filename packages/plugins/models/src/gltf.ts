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
  type Root,
  type Skin,
} from '@gltf-transform/core';
import { mat4 } from 'gl-matrix';
import {
  type Asset,
  CORNER,
  type Clip,
  POSE,
  type Part,
  ROTATION,
  type Rig,
  SCALE,
  TRANSLATION,
  type Track,
} from './asset.ts';

type Read = (address: string) => Promise<Uint8Array>;

/** Extensions that a file may require, because nothing more is needed to draw it. */
const UNDERSTOOD = ['KHR_mesh_quantization', 'KHR_materials_unlit'];
/** WebGL's numbers, which glTF uses too. */
const TRIANGLES = 4;
const STRIP = 5;
const FAN = 6;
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
  const size = accessor.getElementSize();
  const element: number[] = [];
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
  const triangles: number[] = [];
  for (let at = 0; at + 2 < given.length; at++) {
    const first = mode === FAN ? given[0]! : given[at]!;
    const second = given[at + 1]!;
    const third = given[at + 2]!;
    // Every other triangle of a strip is given the wrong way round.
    if (mode === STRIP && at % 2 === 1) triangles.push(second, first, third);
    else triangles.push(first, second, third);
  }
  return triangles;
}

/** Returns what reads an attribute for one corner. Whatever the file leaves out is taken from `defaults`. */
function attributeOf(
  primitive: Primitive,
  name: string,
  defaults: readonly number[],
): (index: number) => readonly number[] {
  const accessor = primitive.getAttribute(name);
  if (!accessor) return () => defaults;
  const floats = floatsOf(accessor);
  const size = accessor.getElementSize();
  return (index) =>
    defaults.map((part, at) => {
      if (at >= size) return part;
      return floats[index * size + at] ?? part;
    });
}

/** Without a skin, a corner follows its node's slot alone. */
const NO_JOINTS = [0, 0, 0, 0];
const FIRST_JOINT_ONLY = [1, 0, 0, 0];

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
  const position = attributeOf(primitive, 'POSITION', [0, 0, 0]);
  const normal = attributeOf(primitive, 'NORMAL', [0, 0, 0]);
  const colour = attributeOf(primitive, 'COLOR_0', [1, 1, 1, 1]);
  const joints = attributeOf(primitive, 'JOINTS_0', NO_JOINTS);
  const weights = attributeOf(primitive, 'WEIGHTS_0', FIRST_JOINT_ONLY);
  const uvSet = material?.getBaseColorTextureInfo()?.getTexCoord() ?? 0;
  const uv = attributeOf(primitive, `TEXCOORD_${uvSet}`, [0, 0]);
  const skinned = slots.joints > 0;
  const paint = material?.getBaseColorFactor() ?? [1, 1, 1, 1];
  const count = primitive.getAttribute('POSITION')?.getCount() ?? 0;
  const triangles = trianglesOf(primitive, count);

  // Back faces are never drawn, so a material with two sides gets each triangle twice.
  const sides = material?.getDoubleSided() ? [1, -1] : [1];
  for (const side of sides) {
    const first = corners.length / CORNER;
    for (let index = 0; index < count; index++) {
      const bones = skinned ? joints(index) : NO_JOINTS;
      if (skinned && bones.some((bone) => bone >= slots.joints))
        throw new GableError('A corner names a joint that its skin does not have.');
      corners.push(
        ...position(index),
        ...normal(index).map((part) => part * side),
        ...uv(index),
        ...colour(index).map((part, at) => part * paint[at]!),
        ...bones.map((bone) => slots.first + bone),
        ...(skinned ? weights(index) : FIRST_JOINT_ONLY),
      );
    }
    // A mirror turns a triangle over, and so does the second side. Together they cancel.
    const isBack = side < 0;
    const wound = isBack === mirrored ? triangles : triangles.toReversed();
    for (const index of wound) indexes.push(first + index);
  }
}

/** `omitted` gathers what the file has that will not be drawn. */
async function textureOf(material: Material | null, omitted: Set<string>): Promise<Part['texture']> {
  const texture = material?.getBaseColorTexture();
  if (!material || !texture) return null;
  const bytes = texture.getImage();
  if (!bytes) {
    omitted.add('a texture that is missing');
    return null;
  }
  // A headless game cannot decode images, and has no use for them.
  if (typeof createImageBitmap === 'undefined') return null;
  const info = material.getBaseColorTextureInfo();
  try {
    const file = new Blob([bytes as BlobPart]);
    const image = await createImageBitmap(file, { premultiplyAlpha: 'none', colorSpaceConversion: 'none' });
    return {
      image,
      crisp: info?.getMagFilter() === NEAREST,
      wrap: [info?.getWrapS() ?? REPEAT, info?.getWrapT() ?? REPEAT],
    };
  } catch {
    omitted.add('a texture that cannot be decoded');
    return null;
  }
}

async function partOf(material: Material | null, { corners, indexes }: Draft, omitted: Set<string>): Promise<Part> {
  const texture = await textureOf(material, omitted);
  return {
    corners: Float32Array.from(corners),
    indexes: Uint32Array.from(indexes),
    texture,
    blends: material?.getAlphaMode() === 'BLEND',
    cutoff: material?.getAlphaMode() === 'MASK' ? material.getAlphaCutoff() : 0,
    glow: material && !material.getEmissiveTexture() ? Math.max(...material.getEmissiveFactor()) : 0,
  };
}

const PATHS: Record<string, readonly [offset: number, size: number]> = {
  translation: [TRANSLATION, 3],
  rotation: [ROTATION, 4],
  scale: [SCALE, 3],
};

function clipOf(animation: Animation, nodes: ReadonlyMap<Node, number>): Clip {
  const tracks = animation.listChannels().flatMap((channel): Track[] => {
    const node = nodes.get(channel.getTargetNode()!);
    const path = PATHS[channel.getTargetPath() ?? ''];
    const sampler = channel.getSampler();
    if (node === undefined || !path || !sampler) return [];
    const [offset, size] = path;
    const times = floatsOf(sampler.getInput()!);
    const values = floatsOf(sampler.getOutput()!);
    const interpolation = sampler.getInterpolation();
    // A key of a spline has two tangents besides its value.
    const perKey = interpolation === 'CUBICSPLINE' ? size * 3 : size;
    if (times.length === 0 || values.length !== times.length * perKey)
      throw new GableError(`The animation "${animation.getName()}" does not have a value for each of its times.`);
    return [{ offset: node * POSE + offset, size, times, values, interpolation }];
  });
  return { tracks, duration: tracks.reduce((longest, { times }) => Math.max(longest, times.at(-1)!), 0) };
}

async function open(source: string, read: Read): Promise<Root> {
  const io = new FilesIO(read);
  let file: JSONDocument;
  try {
    file = await io.readAsJSON(source);
  } catch (error) {
    if (error instanceof GableError) throw error;
    throw new GableError(`It is damaged, or no glTF file (${messageOf(error)}).`);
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

/** Numbers every node, each parent before its children. `shown` are those of the scene, though a joint may lie outside it. */
function numberNodes(root: Root): { nodes: Map<Node, number>; shown: Node[] } {
  const nodes = new Map<Node, number>();
  function visit(node: Node): void {
    if (nodes.has(node)) return;
    nodes.set(node, nodes.size);
    for (const child of node.listChildren()) visit(child);
  }
  const scene = root.getDefaultScene() ?? root.listScenes()[0];
  for (const node of scene?.listChildren() ?? []) visit(node);
  const shown = [...nodes.keys()];
  for (const node of root.listNodes()) if (!node.getParentNode()) visit(node);
  return { nodes, shown };
}

function slotsOf(skin: Skin, nodes: ReadonlyMap<Node, number>): Rig['slots'] {
  const accessor = skin.getInverseBindMatrices();
  const binds = accessor && floatsOf(accessor);
  return skin.listJoints().map((joint, at) => ({
    node: nodes.get(joint)!,
    bind: binds && binds.slice(at * 16, at * 16 + 16),
  }));
}

/** Reads a `.glb` or `.gltf` file. `read` gives the bytes of that file, and of those that it refers to. */
export async function readGltf(source: string, read: Read): Promise<Asset> {
  const root = await open(source, read);
  const omitted = new Set<string>();
  const { nodes, shown } = numberNodes(root);
  const slots: Rig['slots'][number][] = [];
  const drafts = new Map<Material | null, Draft>();
  /** The first slot of each skin. */
  const skins = new Map<Skin | null, number>();
  for (const node of shown) {
    const skin = node.getSkin();
    const first = skins.get(skin) ?? slots.length;
    if (skin && !skins.has(skin)) {
      for (const slot of slotsOf(skin, nodes)) slots.push(slot);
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
  const hasTriangles = [...drafts.values()].some(({ indexes }) => indexes.length > 0);
  if (!hasTriangles) throw new GableError('Its scene has no triangles.');

  const parts = await Promise.all([...drafts].map(([material, draft]) => partOf(material, draft, omitted)));
  const all = [...nodes.keys()];
  return {
    parts,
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
