import { BlockIcon, type BlockPictures, effect, useEffect, useRef } from '@gable/ui';
import type { ItemKind } from '../kinds.ts';
import type { Page } from '../page.ts';
import { looksLikeBlock, spriteOf } from '../sprites.ts';
import type { Stack } from '../stacks.ts';

const SIZE = 96;

function Sprite({ kind, pictures }: { kind: ItemKind; pictures: BlockPictures }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const paint = canvas.current!.getContext('2d', { willReadFrequently: true })!;
    return effect(() => {
      const sprite = spriteOf(kind, pictures);
      paint.clearRect(0, 0, SIZE, SIZE);
      paint.imageSmoothingEnabled = sprite.width > SIZE / 2;
      paint.drawImage(sprite, 0, 0, SIZE, SIZE);
    });
  }, [kind]);
  return <canvas ref={canvas} width={SIZE} height={SIZE} aria-hidden="true" />;
}

export function ItemIcon({ page, item }: { page: Page; item: string }) {
  const { pictures } = page;
  const kind = page.kindOf(item);
  return (
    <span class="item-icon">
      {looksLikeBlock(kind) ? (
        <BlockIcon block={kind.block!} pictures={pictures} />
      ) : (
        <Sprite {...{ kind, pictures }} />
      )}
    </span>
  );
}

const shortened = (count: number) => (count < 10_000 ? String(count) : `${Math.floor(count / 1000)}k`);

/** What is inside a slot. The count is keyed by itself, so that it pops when it changes. */
export function StackView({ page, stack }: { page: Page; stack: Stack | null }) {
  if (!stack) return null;
  return (
    <>
      <ItemIcon page={page} item={stack.item} />
      {stack.count > 1 && <b key={stack.count}>{shortened(stack.count)}</b>}
    </>
  );
}

/** A slot's name for screen readers. */
export const nameOf = (page: Page, stack: Stack | null) =>
  stack ? `${page.kindOf(stack.item).label}, ${stack.count}` : 'Empty';
