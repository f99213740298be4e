import * as check from '../check.ts';
import { GableError, messageOf, show } from '../errors.ts';
import { checkBody, checkJoint } from '../physics/check.ts';
import { AIR, checkBlock } from '../voxels/block.ts';
import { CHUNK, chunkKey } from '../voxels/chunk.ts';
import { MOST_CHUNKS } from '../voxels/edit.ts';
import { MOST_BLOCKS } from '../voxels/palette.ts';
import { chunkFromText, runsFromText } from './chunk-text.ts';
import { type GableMap, type Section, checkMarkers } from './map.ts';
import { type Steps, finish } from './steps.ts';
import { MAP_FORMAT, MAP_VERSION } from './write.ts';

export const LARGEST_FILE = 256 * 2 ** 20;
const MOST_ENTITIES = 1_000_000;
/** Chunks that hold more than one block take 64 KiB each in the worker. */
const MOST_MIXED_CHUNKS = 2 ** 15;
const LARGEST_ID = Number.MAX_SAFE_INTEGER;

/** Reads the contents of a `.gable` file. An error's message says what is wrong with it. */
export const readMap = (contents: string | Uint8Array): GableMap => finish(readMapInSteps(contents));

export function* readMapInSteps(contents: string | Uint8Array): Steps<GableMap> {
  const file = parseDocument(contents, MAP_FORMAT, MAP_VERSION, 'Gable map');
  const palette = [AIR, ...check.list('palette', file.palette, MOST_BLOCKS - 1).map(checkBlock)];
  const names = new Set<string>();
  for (const { name } of palette) {
    if (names.size === names.add(name).size) throw new GableError(`The palette has the block ${show(name)} twice.`);
  }

  const ids = new Set<number>();
  const table = <T>(name: string, parse: (label: string, value: unknown) => T) => {
    const entries = Object.entries(check.json(name, check.record(name, file[name] ?? {})));
    return Object.fromEntries(entries.map(([id, value]) => [id, parse(`${name}.${id}`, value)]));
  };
  const header = {
    palette,
    markers: checkMarkers(file.markers ?? []),
    options: table('options', check.record),
    sections: table('sections', (label, value) => checkSection(label, value, ids)),
    tick: check.integer('tick', file.tick ?? 0, 0, LARGEST_ID),
    seed: check.integer('seed', file.seed ?? 0, 0, 2 ** 32 - 1),
  };
  let nextEntity = check.integer('nextEntity', file.nextEntity ?? 1, 1, LARGEST_ID);
  for (const id of ids) nextEntity = Math.max(nextEntity, id + 1);

  const endless = file.version !== 1 && file.generator !== undefined;
  if (file.version === 1 && file.edits !== undefined && typeof file.generator === 'object')
    throw new GableError('It has a generator and edits, which version 1 has not. Set its "version" to 2.');
  let mixed = 0;
  const chunks = yield* readRows('chunks', file.chunks, (text) => {
    const packed = chunkFromText(text, palette.length);
    mixed += +(packed.length > 2);
    return endless || packed.length > 2 || packed[1] !== 0 ? packed : undefined;
  });
  if (mixed > MOST_MIXED_CHUNKS)
    throw new GableError(`It has more than ${MOST_MIXED_CHUNKS} chunks of mixed blocks, which is the limit.`);
  if (!endless) {
    if (file.version !== 1 && file.edits !== undefined)
      throw new GableError('It has "edits", but no "generator" for them to differ from.');
    return { ...header, nextEntity, chunks };
  }

  const { plugin, version, options = {} } = check.record('generator', file.generator);
  const generator = {
    plugin: check.text('generator.plugin', plugin),
    version: check.integer('generator.version', version, 0),
    options: check.json('generator.options', check.record('generator.options', options)),
    edits: yield* readRows('edits', file.edits ?? [], (text) =>
      text === '' ? undefined : runsFromText(text, palette.length),
    ),
  };
  return { ...header, nextEntity, chunks, generator };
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
    const numbers = within(`The chunk at ${show([x, y, z])} is damaged`, () => parse(check.text('its data', text)));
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
  const encoding = mark === 0xfffe ? 'utf-16le' : mark === 0xfeff ? 'utf-16be' : 'utf-8';
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new GableError('It is not text in UTF-8, so it is damaged or another kind of file.');
  }
}

function within<T>(place: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof GableError ? new GableError(`${place}: ${error.message}`) : error;
  }
}

/** Checks what the engine reads, and returns the section itself, so that what it does not know is kept too. */
function checkSection(label: string, value: unknown, ids: Set<number>): Section {
  const section = check.record(label, value);
  if (section.version !== undefined) check.integer(`${label}.version`, section.version, 0);
  for (const entry of check.list(`${label}.entities`, section.entities ?? [], MOST_ENTITIES)) {
    const entity = check.record(`Each of ${label}.entities`, entry);
    const id = check.integer(`An entity's id in ${label}`, entity.id, 1, LARGEST_ID - 1);
    if (ids.size === ids.add(id).size) throw new GableError(`Two entities have the id ${id}.`);
    within(`Entity ${id} in ${label}`, () => {
      const components = Object.entries(check.record('components', entity.components));
      const named = new Map(components.map(([name, fields]) => [name, check.record(name, fields)]));
      const place = named.get('Transform');
      if (place) {
        check.vector('its position', [place.x ?? 0, place.y ?? 0, place.z ?? 0]);
        check.rotation('its rotation', [place.qx ?? 0, place.qy ?? 0, place.qz ?? 0, place.qw ?? 1]);
      }
      if (named.has('Body')) checkBody(named.get('Body')!.spec);
      if (named.has('Body') && !place) throw new GableError('it has a Body but no Transform.');
      if (named.has('Joint')) checkJoint(named.get('Joint')!.spec);
    });
  }
  return section;
}
