/** A model as the renderer's instance store takes it. */
import type { InstanceMesh, Material, MeshPart } from '@gable/render';
import { type Asset, COLOUR, CORNER, FIELD_SIZES, type Part, copiesOf } from './asset.ts';
import type { ModelTextures } from './textures.ts';

/** Texels of a blended part that are at least this opaque are drawn as solid ones, so they hide others and cast shadows. */
const SOLID = 0.99;
const FAINTEST = 1 / 255;
const NO_LIMIT = 2;

function hasSolidCorner({ corners }: Part): boolean {
  for (let at = COLOUR + 3; at < corners.length; at += CORNER) if (corners[at]! >= SOLID) return true;
  return false;
}

/** Every sampler gets a texture, also where the part has no use for it. Some drivers draw nothing otherwise. */
function uniformsOf({ slots }: Asset, part: Part, blends: boolean, textures: () => ModelTextures) {
  const { look, morph } = part;
  const copies = part.copies ? copiesOf(part) : 0;
  const firstWeight = slots.length * 4 + (morph?.firstWeight ?? 0);
  const fronts = part.corners.length / CORNER / part.sides;
  const cutoff = look.blends ? SOLID : look.cutoff;
  const uniforms: Record<string, unknown> = {
    modelShape: Float32Array.of(copies, morph?.targets ?? 0, firstWeight, fronts),
    modelEmission: Float32Array.from(look.emission),
    modelLook: Float32Array.of(look.glow, look.unlit ? 1 : 0),
    modelAlpha: blends ? Float32Array.of(FAINTEST, SOLID, 1) : Float32Array.of(cutoff, NO_LIMIT, 0),
  };
  return () => {
    const own = textures();
    uniforms.modelMatrices = own.poses.current();
    uniforms.modelShapes = own.shapesOf(part);
    uniforms.modelImage = own.imageOf(look.texture);
    uniforms.modelEmissiveImage = own.imageOf(look.emissiveTexture);
    return uniforms;
  };
}

export function meshOf(asset: Asset, material: Material, textures: () => ModelTextures): InstanceMesh {
  const parts: MeshPart[] = [];
  for (const part of asset.parts) {
    const { corners, indexes, look } = part;
    const shared = { material, corners, indexes, fields: FIELD_SIZES, repeats: copiesOf(part) };
    const showsSolid = !look.blends || hasSolidCorner(part);
    if (showsSolid) parts.push({ ...shared, uniforms: uniformsOf(asset, part, false, textures) });
    if (look.blends) parts.push({ ...shared, blends: true, uniforms: uniformsOf(asset, part, true, textures) });
  }
  return { parts };
}
