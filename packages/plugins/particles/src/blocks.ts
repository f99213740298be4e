import { BLOCK_DEFAULTS, type Block, GableError, check, suggest } from '@gable/core';

/** Finds a block as an edit would, but adds nothing to the palette. */
export function findBlock(blocks: readonly Block[], ref: string | number): Block | undefined {
  if (typeof ref === 'number') return blocks[ref];
  const named = (name: string) => blocks.find((block) => block.name === name);
  const known = named(ref) ?? named(ref.replace(/@\d+$/, ''));
  if (known || !ref.startsWith('#')) return known;
  return { ...BLOCK_DEFAULTS, name: ref, colour: check.colour('block', ref) };
}

/** Gives an effect that names its block, since an index means something else in another map. */
export function withBlockName<E extends { readonly block?: string | number | null }>(
  blocks: readonly Block[],
  effect: E,
): E {
  if (effect.block === undefined || effect.block === null) return effect;
  const block = findBlock(blocks, effect.block);
  if (block) return { ...effect, block: block.name };
  const names = blocks.map(({ name }) => name);
  throw new GableError(`There is no block "${effect.block}" for particles. ${suggest(String(effect.block), names)}`);
}
