import { GableError } from '../errors.ts';
import { LARGEST_FILE } from '../limits.ts';
import { BLOCK_DEFAULTS, type Block, OPTIONAL_FIELDS } from '../voxels/block.ts';
import { chunkCoords } from '../voxels/chunk.ts';
import { checkMap, checkMapInSteps } from './check-map.ts';
import { chunkToText } from './chunk-text.ts';
import type { GableMap } from './map.ts';
import { type Steps, atShare } from './steps.ts';

export const MAP_FORMAT = 'gable-map';
/**
 * The newest version of the `.gable` format. A map is written as the oldest version that can hold it, so that older
 * builds open it.
 */
export const MAP_VERSION: number = 5;
export const VERSION_WITH_LEVELS = 4;

/** Version 2 adds a generator, 3 the optional fields of blocks, 4 a saved game's levels, and 5 the data of blocks. */
function versionOf({ palette, generator, levels }: GableMap): number {
  if (palette.some((block) => block.data !== undefined)) return 5;
  if (levels?.size) return VERSION_WITH_LEVELS;
  if (palette.some((block) => OPTIONAL_FIELDS.some((field) => block[field] !== undefined))) return 3;
  return generator ? 2 : 1;
}

const withoutDefaults = (block: Block) =>
  Object.fromEntries(Object.entries(block).filter(([key, value]) => value !== BLOCK_DEFAULTS[key as 'colour']));

/** Does the same as {@link writeMap}, in steps between which the page can draw. Run it with {@link finishGently}. */
export function* writeMapInSteps(map: GableMap): Steps<string> {
  const checked = yield* atShare(0, checkMapInSteps(map));
  const chunks = [...checked.chunks.values(), ...(checked.generator?.edits.values() ?? [])];
  for (const [index, numbers] of chunks.entries()) {
    // Each chunk's text is remembered.
    chunkToText(numbers);
    yield index / chunks.length;
  }
  return textWithinLimit(checked);
}

/**
 * The text of a `.gable` file: JSON with one block, marker, section or chunk a line, so that it diffs well. A map that
 * `readMap` would refuse is refused here, with the cause.
 */
export function writeMap(map: GableMap): string {
  return textWithinLimit(checkMap(map));
}

function textWithinLimit(map: GableMap): string {
  try {
    const text = textOf(map);
    // UTF-8 takes at most three bytes for each of a string's characters.
    if (text.length * 3 <= LARGEST_FILE || new TextEncoder().encode(text).length <= LARGEST_FILE) return text;
  } catch (error) {
    // This one says that the text is longer than a string can be.
    if (!(error instanceof RangeError)) throw error;
  }
  throw new GableError(
    `It would be larger than the limit of ${LARGEST_FILE >> 20} MiB, and could not be opened again.`,
  );
}

function textOf(map: GableMap): string {
  const lines = (open: string, items: string[], close: string) =>
    items.length === 0 ? open + close : `${open}\n    ${items.join(',\n    ')}\n  ${close}`;
  const list = (items: readonly unknown[]) =>
    lines(
      '[',
      items.map((item) => JSON.stringify(item)),
      ']',
    );
  const table = (entries: object) => {
    const sorted = Object.entries(entries).sort(([a], [b]) => (a < b ? -1 : 1));
    return lines(
      '{',
      sorted.map(([key, value]) => `${JSON.stringify(key)}: ${JSON.stringify(value)}`),
      '}',
    );
  };
  const rows = (chunks: ReadonlyMap<number, Uint16Array>) =>
    lines(
      '[',
      [...chunks]
        .sort(([a], [b]) => a - b)
        .map(([key, numbers]) => `[${chunkCoords(key).join()},"${chunkToText(numbers)}"]`),
      ']',
    );
  const { edits, ...generator } = map.generator ?? {};
  const levels = [...(map.levels ?? [])].map(([name, level]) => `${JSON.stringify(name)}: ${writeMap(level).trim()}`);
  const fields = {
    format: JSON.stringify(MAP_FORMAT),
    version: versionOf(map),
    tick: map.tick,
    seed: map.seed,
    nextEntity: map.nextEntity,
    palette: list(map.palette.slice(1).map(withoutDefaults)),
    markers: list(map.markers),
    options: table(map.options),
    sections: table(map.sections),
    chunks: rows(map.chunks),
    ...(edits && { generator: JSON.stringify(generator), edits: rows(edits) }),
    ...(levels.length > 0 && { levels: lines('{', levels, '}') }),
  };
  return `{\n${Object.entries(fields)
    .map(([key, value]) => `  "${key}": ${value}`)
    .join(',\n')}\n}\n`;
}
