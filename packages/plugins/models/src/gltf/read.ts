import { GableError } from '@gable/core';
import type { Material as BlankMaterial } from '@gltf-transform/core';
import type { Asset } from '../asset.ts';
import { clipsOf } from './clips.ts';
import { placementsOf } from './copies.ts';
import { countOf, hasFaces } from './corners.ts';
import type { ReadLinked } from './file.ts';
import { type Material, materialOf } from './materials.ts';
import { Nodes } from './nodes.ts';
import { type Opened, open } from './open.ts';
import { partsOf, piecesOf } from './pieces.ts';
import { Textures } from './textures.ts';

/** Reads the materials that are in use, with their textures. `null` stands for glTF's default material. */
async function readMaterials(
  { root, file }: Opened,
  used: ReadonlySet<BlankMaterial | null>,
  textures: Textures,
): Promise<Map<BlankMaterial | null, Material>> {
  const listed: (BlankMaterial | null)[] = root.listMaterials();
  const reading = [...used].map(async (blank) => {
    const described = file.json.materials?.[listed.indexOf(blank)] ?? {};
    return [blank, await materialOf(described, textures)] as const;
  });
  return new Map(await Promise.all(reading));
}

/**
 * Reads a `.glb` or `.gltf` file, but for the nodes that `without` names. It refuses one only if its geometry
 * cannot be read.
 */
export async function readGltf(bytes: Uint8Array, read: ReadLinked, without: readonly string[] = []): Promise<Asset> {
  const omitted = new Set<string>();
  const opened = await open(bytes, read, omitted);
  const { root, file } = opened;
  const nodes = new Nodes(root, without);

  const all = placementsOf(nodes).flatMap((placement) => {
    const primitives = placement.node.getMesh()!.listPrimitives();
    return primitives.map((primitive) => ({ placement, primitive }));
  });
  if (all.some(({ primitive }) => !hasFaces(primitive))) omitted.add('its points and lines');
  const drawn = all.filter(({ primitive }) => hasFaces(primitive) && countOf(primitive) > 0);

  const used = new Set(drawn.map(({ primitive }) => primitive.getMaterial()));
  const materials = await readMaterials(opened, used, new Textures(file, omitted));
  const pieces = drawn.flatMap(({ placement, primitive }) => {
    const material = materials.get(primitive.getMaterial())!;
    return piecesOf(placement, primitive, material, nodes, omitted);
  });
  if (pieces.length === 0) throw new GableError('Its scene has no triangles.');

  const clips = clipsOf(root, nodes, omitted);
  // Images come in any order, and the warning should read the same each time.
  const omissions = [...omitted].sort((a, b) => a.localeCompare(b, 'en'));
  return { ...nodes.rig, parts: partsOf(pieces), clips, omissions };
}
