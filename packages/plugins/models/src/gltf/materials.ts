import { scale } from '@gable/core';
import type { GLTF } from '@gltf-transform/core';
import type { Look } from '../asset.ts';
import type { Textures } from './textures.ts';

/** How a texture lies on a mesh: which set of coordinates it reads, and what KHR_texture_transform does to them. */
export interface Mapping {
  readonly texCoord: number;
  readonly offset: readonly [number, number];
  /** In radians. */
  readonly rotation: number;
  readonly scale: readonly [number, number];
}

export interface Material {
  readonly look: Look;
  /** Linear red, green and blue, and opacity. */
  readonly colour: readonly number[];
  readonly sides: 1 | 2;
  readonly mapping: Mapping;
  readonly emissiveMapping: Mapping;
}

interface Extensions {
  readonly KHR_materials_emissive_strength?: { emissiveStrength?: number };
  readonly KHR_materials_pbrSpecularGlossiness?: { diffuseFactor?: number[]; diffuseTexture?: GLTF.ITextureInfo };
  readonly KHR_materials_transmission?: { transmissionFactor?: number; transmissionTexture?: GLTF.ITextureInfo };
  readonly KHR_materials_unlit?: object;
}

/** Nothing is refracted, so clear glass is drawn as a blended surface of this opacity. */
const GLASS_OPACITY = 0.3;

function mappingOf(info: GLTF.ITextureInfo | undefined): Mapping {
  const transform = info?.extensions?.KHR_texture_transform as Partial<Mapping> | undefined;
  return { texCoord: info?.texCoord ?? 0, offset: [0, 0], rotation: 0, scale: [1, 1], ...transform };
}

/** The share of its opacity that a material keeps for the light that it lets through. */
function opacityOf({ KHR_materials_transmission: glass }: Extensions): number {
  // With a map, only some of the surface is glass. It is better to draw that solid than all the rest clear.
  if (!glass || glass.transmissionTexture) return 1;
  return 1 - (glass.transmissionFactor ?? 0) * (1 - GLASS_OPACITY);
}

export async function materialOf(material: GLTF.IMaterial, textures: Textures): Promise<Material> {
  const { pbrMetallicRoughness: metal, alphaMode = 'OPAQUE', alphaCutoff = 0.5 } = material;
  const extensions: Extensions = material.extensions ?? {};
  const gloss = extensions.KHR_materials_pbrSpecularGlossiness;
  const paint = gloss ? gloss.diffuseTexture : metal?.baseColorTexture;
  const [red = 1, green = 1, blue = 1, alpha = 1] = (gloss ? gloss.diffuseFactor : metal?.baseColorFactor) ?? [];
  const opacity = opacityOf(extensions);
  const unlit = extensions.KHR_materials_unlit !== undefined;

  const [emitsRed = 0, emitsGreen = 0, emitsBlue = 0] = material.emissiveFactor ?? [];
  const emits = !unlit && emitsRed + emitsGreen + emitsBlue > 0;
  const emissive = emits ? material.emissiveTexture : undefined;
  const [texture, emissiveTexture] = await Promise.all([
    paint ? textures.get(paint.index) : null,
    emissive ? textures.get(emissive.index) : null,
  ]);
  // Without its map, all of the surface would shine.
  const shines = emits && (!emissive || emissiveTexture !== null);
  const strength = shines ? (extensions.KHR_materials_emissive_strength?.emissiveStrength ?? 1) : 0;

  return {
    look: {
      texture,
      blends: alphaMode === 'BLEND' || opacity < 1,
      cutoff: alphaMode === 'MASK' ? alphaCutoff : 0,
      glow: 0,
      emission: scale([emitsRed, emitsGreen, emitsBlue], strength),
      emissiveTexture,
      unlit,
    },
    colour: [red, green, blue, alpha * opacity],
    sides: material.doubleSided ? 2 : 1,
    mapping: mappingOf(paint),
    emissiveMapping: mappingOf(emissive),
  };
}
