/** Opens a glTF file with glTF Transform, which decodes its geometry and its animations. */
import { GableError, messageOf } from '@gable/core';
import { type Extension, type GLTF, Logger, type Root, WebIO } from '@gltf-transform/core';
import { MESHOPT, withBuffers } from './buffers.ts';
import { GltfFile, type ReadLinked } from './file.ts';

const DRACO = 'KHR_draco_mesh_compression';
/** The later name of meshopt's extension. The decoder reads both versions. */
const KHR_MESHOPT = 'KHR_meshopt_compression';

/** The extensions that glTF Transform reads. */
const LEFT_TO_LIBRARY = [DRACO, MESHOPT, 'EXT_mesh_gpu_instancing', 'KHR_node_visibility'];

/** The extensions that are read, or that have a warning of their own. */
const KNOWN = [
  ...LEFT_TO_LIBRARY,
  KHR_MESHOPT,
  'EXT_texture_avif',
  'EXT_texture_webp',
  'KHR_materials_emissive_strength',
  'KHR_materials_pbrSpecularGlossiness',
  'KHR_materials_transmission',
  'KHR_materials_unlit',
  'KHR_mesh_quantization',
  'KHR_texture_basisu',
  'KHR_texture_transform',
];

/** Puts right what glTF Transform would misread. */
function tidy(json: GLTF.IGLTF): void {
  // Later minor versions only add to this one.
  json.asset.version = '2.0';
  for (const { extensions } of json.bufferViews ?? []) {
    if (extensions?.[KHR_MESHOPT]) extensions[MESHOPT] = extensions[KHR_MESHOPT];
  }
  const used = [...(json.extensionsUsed ?? []), ...(json.extensionsRequired ?? [])];
  json.extensionsUsed = used.map((name) => (name === KHR_MESHOPT ? MESHOPT : name));
  // The two lists of a sparse accessor would otherwise start at the accessor's own offset.
  for (const { sparse } of json.accessors ?? []) {
    if (!sparse) continue;
    sparse.indices.byteOffset ??= 0;
    sparse.values.byteOffset ??= 0;
  }
}

let draco: Promise<unknown> | undefined;

/** Each decoder is a file of its own in a game's build, and is fetched for the first model that needs it. */
async function decodersFor(extensions: readonly string[]): Promise<Record<string, unknown>> {
  const decoders: Record<string, unknown> = {};
  try {
    if (extensions.includes(MESHOPT)) {
      const { MeshoptDecoder } = await import('meshoptimizer/decoder');
      await MeshoptDecoder.ready;
      decoders['meshopt.decoder'] = MeshoptDecoder;
    }
    if (extensions.includes(DRACO)) {
      const { createDecoder } = await import('./draco.js');
      draco ??= createDecoder();
      decoders['draco3d.decoder'] = await draco;
    }
  } catch (error) {
    throw new GableError(`The decoder for its compression cannot be loaded (${messageOf(error)}).`);
  }
  return decoders;
}

async function readersFor(extensions: readonly string[]): Promise<(typeof Extension)[]> {
  if (!extensions.some((name) => LEFT_TO_LIBRARY.includes(name))) return [];
  try {
    const { EXTENSIONS } = await import('./extensions.ts');
    return EXTENSIONS;
  } catch (error) {
    throw new GableError(`The reader for its extensions cannot be loaded (${messageOf(error)}).`);
  }
}

/** Whether some mesh has positions that are neither in a buffer nor in Draco's data. */
function lacksPositions({ meshes = [], accessors = [] }: GLTF.IGLTF): boolean {
  const primitives = meshes.flatMap((mesh) => mesh.primitives);
  return primitives.some(({ attributes, extensions }) => {
    const accessor = accessors[attributes.POSITION ?? -1];
    return accessor && accessor.bufferView === undefined && !accessor.sparse && !extensions?.[DRACO];
  });
}

/** Has glTF Transform read all but the materials, of which it would refuse any with a flaw. */
async function decodeGeometry(file: GltfFile, omitted: Set<string>): Promise<Root> {
  const used = file.json.extensionsUsed!;
  const fetching = [decodersFor(used), readersFor(used), withBuffers(file, omitted)] as const;
  const [decoders, readers, { json, resources }] = await Promise.all(fetching);
  const io = new WebIO()
    .setLogger(new Logger(Logger.Verbosity.SILENT))
    .registerExtensions(readers)
    .registerDependencies(decoders);
  const materials = json.materials?.map(() => ({}));
  const geometry = { ...json, materials, images: [], textures: [], cameras: [], extensionsRequired: [] };
  const document = await io.readJSON({ json: geometry, resources });
  return document.getRoot();
}

export interface Opened {
  /** Its materials are blank, and in the file's order. `file` has what they say. */
  readonly root: Root;
  readonly file: GltfFile;
}

/** `omitted` gathers what the file has that will not be drawn. */
export async function open(bytes: Uint8Array, read: ReadLinked, omitted: Set<string>): Promise<Opened> {
  let ignored: string[] = [];
  try {
    const file = new GltfFile(bytes, read);
    ignored = file.json.extensionsRequired?.filter((name) => !KNOWN.includes(name)) ?? [];
    for (const name of ignored) omitted.add(`the extension ${name}`);
    tidy(file.json);
    if (lacksPositions(file.json) && ignored.length > 0) throw new Error('a mesh has no positions');
    return { root: await decodeGeometry(file, omitted), file };
  } catch (error) {
    if (error instanceof GableError) throw error;
    if (ignored.length > 0)
      throw new GableError(`It needs ${ignored.join(' and ')}, which Gable does not read. Export it without.`);
    throw new GableError(`It is damaged, or no glTF file (${messageOf(error)}).`);
  }
}
