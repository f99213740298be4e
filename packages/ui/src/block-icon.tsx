import type { Block } from '@gable/core';
import { effect } from '@preact/signals';
import { useEffect, useRef } from 'preact/hooks';
import { type BlockPictures, PICTURE_SIZE } from './block-pictures.ts';

/**
 * A Preact component that shows a `block` on a canvas with the class `block`, which your CSS gives a size. `pictures`
 * paints it, and does so again only when the block is another object or its texture arrives.
 *
 * @example
 * ```tsx
 * const pictures = new BlockPictures(ctx.files);
 * useUi(ctx)?.hud('top', () => <BlockIcon block={ctx.voxels.palette[1]!} pictures={pictures} />);
 * ```
 */
export function BlockIcon({ block, pictures }: { block: Block; pictures: BlockPictures }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    // This keeps the many small canvases off the GPU, which is busy with the game.
    const context = canvas.current!.getContext('2d', { willReadFrequently: true })!;
    return effect(() => pictures.paint(context, block));
  }, [block]);
  return <canvas ref={canvas} class="block" width={PICTURE_SIZE} height={PICTURE_SIZE} aria-hidden="true" />;
}
