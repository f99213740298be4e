import { GableError } from '@gable/core';
import { type Signal, signal } from '@gable/ui';
import { chooseFile } from './files.ts';
import type { EditorContext } from './state.ts';
import { Choice, IconButton } from './widgets.tsx';

const IMAGE = /\.(png|jpe?g|webp|avif)$/i;
/** A texture from the user's disk is stored in the map, with at most this many pixels a side. */
const LARGEST_STORED = 64;

/** The textures that the map's blocks have, and then also the project's images, once they are listed. */
export function imagesOf(ctx: EditorContext): Signal<readonly string[]> {
  const used = ctx.voxels.palette.flatMap(({ textures }) => Object.values<string>({ ...textures }));
  const images = signal<readonly string[]>([...new Set(used)]);
  function add(paths: readonly string[]): void {
    images.value = [...new Set([...images.value, ...paths.filter((path) => IMAGE.test(path))])].sort();
  }
  // A host may lack the list, which leaves the rest to choose from.
  ctx.files.list?.().then(add, () => {});
  return images;
}

async function addressOf(file: File): Promise<string> {
  const image = await createImageBitmap(file).catch(() => {
    throw new GableError(`"${file.name}" is not an image that the browser can read.`);
  });
  const size = Math.min(image.width, LARGEST_STORED);
  const canvas = Object.assign(document.createElement('canvas'), { width: size, height: size });
  const context = canvas.getContext('2d')!;
  context.imageSmoothingEnabled = image.width > size;
  context.imageSmoothingQuality = 'high';
  context.drawImage(image, 0, 0, size, size);
  return canvas.toDataURL();
}

interface Props {
  readonly label: string;
  /** The words for the empty address. */
  readonly none: string;
  readonly images: Signal<readonly string[]>;
  readonly value: string;
  readonly onChange: (address: string) => void;
  readonly onError: (error: unknown) => void;
}

/** Chooses one of `images`, or an image from the user's disk, which then joins them. */
export function TextureChoice({ label, none, images, value, onChange, onError }: Props) {
  const stored = images.value.filter((address) => address.startsWith('data:'));
  const nameOf = (address: string) => (stored.includes(address) ? `Image ${stored.indexOf(address) + 1}` : address);
  const choices = images.value.map((address) => ({ value: address, label: nameOf(address) }));

  function take(address: string): void {
    images.value = [...new Set([...images.value, address])];
    onChange(address);
  }

  const browse = () => chooseFile('image/*', (file) => void addressOf(file).then(take, onError));
  return (
    <div class="with-button">
      <Choice label={label} of={[{ value: '', label: none }, ...choices]} value={value} onChange={onChange} />
      <IconButton label={`${label} from a file`} icon="open" hint="The image is stored in the map." onClick={browse} />
    </div>
  );
}
