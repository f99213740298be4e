import type { BlockPictures } from '@gable/ui';
import type { ItemKind } from './kinds.ts';

/** `#` is the outline, `o` the colour, `+` its highlight and `-` its shade. */
const GEM = [
  '............',
  '...######...',
  '..#++ooo-#..',
  '.#++oooo--#.',
  '#++++ooo---#',
  '#oo+oooo-oo#',
  '.#o+oooo-o#.',
  '..#o+oo-o#..',
  '...#ooo-#...',
  '....#o-#....',
  '.....##.....',
  '............',
];
const UNKNOWN = [
  '............',
  '.##########.',
  '.#oooooooo#.',
  '.#oo++++oo#.',
  '.#oo+oo+oo#.',
  '.#ooooo+oo#.',
  '.#oooo++oo#.',
  '.#oooooooo#.',
  '.#oooo+ooo#.',
  '.#--------#.',
  '.##########.',
  '............',
];
const TINTS: Record<string, string> = { '#': '#000000a0', '+': '#ffffffb0', '-': '#00000040', o: '#00000000' };

function drawn(rows: readonly string[], colour: string): OffscreenCanvas {
  const canvas = new OffscreenCanvas(rows.length, rows.length);
  const paint = canvas.getContext('2d', { willReadFrequently: true })!;
  for (const [y, row] of rows.entries()) {
    for (const [x, mark] of row.split('').entries()) {
      if (mark === '.') continue;
      for (const layer of [colour, TINTS[mark]!]) {
        paint.fillStyle = layer;
        paint.fillRect(x, y, 1, 1);
      }
    }
  }
  return canvas;
}

/** Whether an item is shown as its block, and not as a flat picture. */
export const looksLikeBlock = (kind: ItemKind) => kind.block !== null && kind.icon === null;

/** The flat picture of an item. It is a gem until its icon has come, and if that cannot be read. */
export function spriteOf(kind: ItemKind, pictures: BlockPictures): ImageBitmap | OffscreenCanvas {
  if (!kind.known) return drawn(UNKNOWN, '#8d94a1');
  return pictures.image(kind.icon ?? undefined) ?? drawn(GEM, kind.colour);
}
