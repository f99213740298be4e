import { useEffect, useRef } from '@gable/ui';
import type { SavedWorld } from '../contract.ts';

export function dateOf(savedAt: number, timeStyle: 'short' | 'medium' = 'short'): string {
  return new Date(savedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle });
}

function sizeOf(bytes: number): string {
  const isLarge = bytes >= 1e6;
  const amount = isLarge ? bytes / 1e6 : Math.ceil(bytes / 1e3);
  return amount.toLocaleString(undefined, {
    style: 'unit',
    unit: isLarge ? 'megabyte' : 'kilobyte',
    maximumFractionDigits: 1,
  });
}

export const factsOf = ({ savedAt, bytes }: SavedWorld): string => `${dateOf(savedAt)} · ${sizeOf(bytes)}`;

export function Picture({ world: { picture }, wide = false }: { world: SavedWorld; wide?: boolean }) {
  const image = useRef<HTMLImageElement>(null);
  useEffect(() => {
    if (!picture) return undefined;
    const url = URL.createObjectURL(new Blob([picture], { type: 'image/jpeg' }));
    image.current!.src = url;
    return () => URL.revokeObjectURL(url);
  }, [picture]);
  const classes = wide ? 'world-picture wide' : 'world-picture';
  return picture ? <img ref={image} class={classes} alt="" /> : <span class={classes} />;
}
