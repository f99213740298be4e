/** Opens a glTF file with glTF Transform, which decodes its geometry and its animations. */
import { GableError, messageOf } from '@gable/core';
import { type GLTF, type JSONDocument, Logger, PlatformIO, type Root } from '@gltf-transform/core';
import {
  EXTMeshGPUInstancing,
  EXTMeshoptCompression,
  KHRDracoMeshCompression,
  KHRNodeVisibility,
} from '@gltf-transform/extensions';

/** Gives the bytes of a file that a model refers to, by the address that the model has for it. */
export type ReadLinked = (uri: string) => Promise<Uint8Array>;

const DRACO = 'KHR_draco_mesh_compression';
const MESHOPT = 'EXT_meshopt_compression';
/** The later name of the same extension. The decoder reads both versions. */
const KHR_MESHOPT = 'KHR_meshopt_compression';

/** The extensions that are read, or that have a warning of their own. */
const KNOWN = [
  DRACO,
  MESHOPT,
  KHR_MESHOPT,
  'EXT_mesh_gpu_instancing',
  'EXT_texture_avif',
  'EXT_texture_webp',
  'KHR_materials_emissive_strength',
  'KHR_materials_pbrSpecularGlossiness',
  'KHR_materials_transmission',
  'KHR_materials_unlit',
  'KHR_mesh_quantization',
  'KHR_node_visibility',
  'KHR_texture_basisu',
  'KHR_texture_transform',
];

/** Stands for a linked file that has not been fetched. Most images never are, since their maps are not drawn. */
export const NOT_FETCHED = new Uint8Array(0);

/** Unpacks one file, and fetches nothing. */
class BytesIO extends PlatformIO {
  readonly #bytes: Uint8Array<ArrayBuffer>;

  constructor(bytes: Uint8Array) {
    super();
    this.#bytes = new Uint8Array(bytes);
    this.setLogger(new Logger(Logger.Verbosity.SILENT));
    this.registerExtensions([EXTMeshGPUInstancing, EXTMeshoptCompression, KHRDracoMeshCompression, KHRNodeVisibility]);
  }

  /** The file itself has the empty address. */
  protected readURI(uri: string, type: 'view'): Promise<Uint8Array<ArrayBuffer>>;
  protected readURI(uri: string, type: 'text'): Promise<string>;
  protected async readURI(uri: string): Promise<Uint8Array | string> {
    return uri === '' ? this.#bytes : NOT_FETCHED;
  }

  protected resolve = (_base: string, path: string): string => path;
  protected dirname = (): string => '';
}

/** Puts right what glTF Transform would misread. */
function tidy(json: GLTF.IGLTF): void {
  // Later minor versions only add to this one.
  json.asset.version = '2.0';
  for (const { extensions } of [...(json.buffers ?? []), ...(json.bufferViews ?? [])]) {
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

async function fetchBuffers({ json, resources }: JSONDocument, read: ReadLinked): Promise<void> {
  async function fetchOne({ uri, extensions }: GLTF.IBuffer): Promise<void> {
    const meshopt = extensions?.[MESHOPT] as { fallback?: boolean } | undefined;
    // A fallback is the same data uncompressed, for readers without the decoder.
    if (!uri || resources[uri] !== NOT_FETCHED || meshopt?.fallback) return;
    try {
      resources[uri] = new Uint8Array(await read(uri));
    } catch (error) {
      throw new GableError(messageOf(error));
    }
  }
  await Promise.all((json.buffers ?? []).map(fetchOne));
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

/** Whether some mesh has positions that are neither in a buffer nor in Draco's data. */
function lacksPositions({ meshes = [], accessors = [] }: GLTF.IGLTF): boolean {
  const primitives = meshes.flatMap((mesh) => mesh.primitives);
  return primitives.some(({ attributes, extensions }) => {
    const accessor = accessors[attributes.POSITION ?? -1];
    return accessor && accessor.bufferView === undefined && !accessor.sparse && !extensions?.[DRACO];
  });
}

export interface Opened {
  /** Its materials are blank, and in the file's order. `file` has what they say. */
  readonly root: Root;
  readonly file: JSONDocument;
  /** The extensions that the file calls required, and that are not read. */
  readonly ignored: readonly string[];
}

export async function open(bytes: Uint8Array, read: ReadLinked): Promise<Opened> {
  const io = new BytesIO(bytes);
  let ignored: string[] = [];
  try {
    const file = await io.readAsJSON('');
    const { json, resources } = file;
    if (parseInt(json.asset.version) !== 2)
      throw new GableError(`It is glTF ${json.asset.version}, and no glTF 2 file.`);
    ignored = json.extensionsRequired?.filter((name) => !KNOWN.includes(name)) ?? [];
    tidy(json);
    if (lacksPositions(json) && ignored.length > 0) throw new Error('a mesh has no positions');
    const [decoders] = await Promise.all([decodersFor(json.extensionsUsed!), fetchBuffers(file, read)]);
    io.registerDependencies(decoders);
    const materials = json.materials?.map(() => ({}));
    const geometry = { ...json, materials, images: [], textures: [], cameras: [], extensionsRequired: [] };
    const document = await io.readJSON({ json: geometry, resources });
    return { root: document.getRoot(), file, ignored };
  } catch (error) {
    if (error instanceof GableError) throw error;
    if (ignored.length > 0)
      throw new GableError(`It needs ${ignored.join(' and ')}, which Gable does not read. Export it without.`);
    throw new GableError(`It is damaged, or no glTF file (${messageOf(error)}).`);
  }
}
