import * as check from '../check.ts';
import { GableError, messageOf, show } from '../errors.ts';
import { LARGEST_FILE, MOST_CHUNKS } from '../limits.ts';
import { CHUNK, chunkKey } from '../voxels/chunk.ts';
import { checkChunk, checkRuns } from './check-chunks.ts';
import { checkGeneratorHeader, checkHeader, checkPalette } from './check-header.ts';
import { chunkFromText, runsFromText } from './chunk-text.ts';
import type { GableMap } from './map.ts';
import { type Steps, atShare, finish } from './steps.ts';
import { within } from './within.ts';
import { MAP_FORMAT, MAP_VERSION, VERSION_WITH_LEVELS } from './write.ts';

export { LARGEST_FILE };

/** Reads the contents of a `.gable` file. An error's message says what is wrong with it. */
export const readMap = (contents: string | Uint8Array): GableMap => finish(readMapInSteps(contents));

export function* readMapInSteps(contents: string | Uint8Array): Steps<GableMap> {
  const file = parseDocument(contents, MAP_FORMAT, MAP_VERSION, 'Gable map');
  const map = yield* readOneMap(file);
  const hasLevels = (file.version as number) >= VERSION_WITH_LEVELS && file.levels !== undefined;
  if (!hasLevels) return map;
  const levels = new Map<string, GableMap>();
  for (const [name, level] of Object.entries(check.record('levels', file.levels))) {
    try {
      levels.set(name, yield* atShare(1, readOneMap(check.record('It', level))));
    } catch (error) {
      throw new GableError(`Its level ${show(name)} is damaged. ${messageOf(error)}`);
    }
  }
  return { ...map, levels };
}

function* readOneMap(file: Record<string, unknown>): Steps<GableMap> {
  const palette = checkPalette(file.palette);
  const header = { palette, ...checkHeader(file, { components: [] }, check.json) };

  const endless = file.version !== 1 && file.generator !== undefined;
  if (file.version === 1 && file.edits !== undefined && typeof file.generator === 'object')
    throw new GableError('It has a generator and edits, which version 1 has not. Set its "version" to 2.');
  const chunks = yield* readRows('chunks', file.chunks, (text) => {
    const packed = chunkFromText(text);
    checkChunk(packed, palette.length);
    // In an endless world, a chunk of air stands in for the generator's.
    return endless || packed.length > 2 || packed[1] !== 0 ? packed : undefined;
  });
  if (!endless) {
    if (file.version !== 1 && file.edits !== undefined)
      throw new GableError('It has "edits", but no "generator" for them to differ from.');
    return { ...header, chunks };
  }

  const generator = checkGeneratorHeader(file.generator, check.json);
  const edits = yield* readRows('edits', file.edits ?? [], (text) => {
    if (text === '') return undefined;
    const runs = runsFromText(text);
    checkRuns(runs, palette.length);
    return runs;
  });
  return { ...header, chunks, generator: { ...generator, edits } };
}

/** Reads a list of chunks' coordinates and their data. What `parse` makes nothing of is left out. */
function* readRows(
  name: string,
  list: unknown,
  parse: (text: string) => Uint16Array | undefined,
): Steps<Map<number, Uint16Array>> {
  const chunks = new Map<number, Uint16Array>();
  const rows = check.list(name, list, MOST_CHUNKS);
  const far = check.WORLD_LIMIT / CHUNK;
  for (const [index, row] of rows.entries()) {
    const label = `${name}[${index}]`;
    const [x, y, z, text] = check.list(label, row, 4);
    const coordinate = (value: unknown) => check.integer(`Each coordinate of ${label}`, value, -far, far);
    const key = chunkKey(coordinate(x), coordinate(y), coordinate(z));
    if (chunks.has(key)) throw new GableError(`The chunk at ${show([x, y, z])} is there twice.`);
    const place = () => `The chunk at ${show([x, y, z])} is damaged`;
    const numbers = within(place, () => parse(check.text('its data', text)));
    if (numbers) chunks.set(key, numbers);
    yield index / rows.length;
  }
  return chunks;
}

/** Opens one of Gable's JSON files, and checks its size, its kind and its version. */
export function parseDocument(contents: string | Uint8Array, format: string, newest: number, kind: string) {
  if (contents.length > LARGEST_FILE) throw new GableError(`It is larger than the limit of ${LARGEST_FILE >> 20} MiB.`);
  const text = (typeof contents === 'string' ? contents : decode(contents)).replace(/^\uFEFF/, '');
  if (text.trim() === '') throw new GableError('It is empty.');
  let file: unknown;
  try {
    file = JSON.parse(text);
  } catch (error) {
    if (!text.includes(`"${format}"`)) throw new GableError(`It is not a ${kind}.`);
    throw new GableError(`It is damaged or cut off (${messageOf(error).replace(/\s+/g, ' ')}).`);
  }
  const fields = (file ?? {}) as Record<string, unknown>;
  if (fields.format !== format) throw new GableError(`It is not a ${kind}: its "format" is not "${format}".`);
  const version = check.integer('version', fields.version, 1);
  if (version > newest) {
    throw new GableError(
      `It is a ${kind} of version ${version}, and this Gable reads up to version ${newest}. Update Gable.`,
    );
  }
  return fields;
}

/** Windows tools save UTF-16 as readily as UTF-8. */
function decode(bytes: Uint8Array): string {
  const mark = ((bytes[0] ?? 0) << 8) | (bytes[1] ?? 0);
  let encoding = 'utf-8';
  if (mark === 0xfffe) encoding = 'utf-16le';
  if (mark === 0xfeff) encoding = 'utf-16be';
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new GableError('It is not text in UTF-8, so it is damaged or another kind of file.');
  }
}
