import type { Block } from '@gable/core';
import { effect, useEffect, useRef } from '@gable/ui';
import { type BlockPictures, PICTURE_SIZE } from './block-pictures.ts';

/** A block's picture. It is painted again only when the block is another object, or its texture arrives. */
export function BlockIcon({ block, pictures }: { block: Block; pictures: BlockPictures }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    // This keeps the many small canvases off the GPU, which is busy with the game.
    const context = canvas.current!.getContext('2d', { willReadFrequently: true })!;
    return effect(() => pictures.paint(context, block));
  }, [block]);
  return <canvas ref={canvas} class="block" width={PICTURE_SIZE} height={PICTURE_SIZE} aria-hidden="true" />;
}
