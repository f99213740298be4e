/** Checks of all of a map but its cells. The reader, the writer and `open` share them, so they agree on what a map is. */
import * as check from '../check.ts';
import { GableError, show } from '../errors.ts';
import { MOST_BLOCKS } from '../limits.ts';
import type { Values } from '../plugin/options.ts';
import { AIR, type Block, checkBlock } from '../voxels/block.ts';
import { type KnownData, LARGEST_ID, SectionsCheck } from './check-sections.ts';
import { type GableMap, type MapGenerator, type ValueCheck, checkMarkers } from './map.ts';

/** Blocks never change, so a large palette is checked once, and not with each save. */
const soundBlocks = new WeakSet<Block>();

function soundBlock(given: Block): Block {
  if (soundBlocks.has(given)) return given;
  const checked = checkBlock(given);
  const isWhole = Object.entries(checked).every(([field, value]) => given[field as keyof Block] === value);
  const block = isWhole && given.data === undefined ? given : checked;
  soundBlocks.add(block);
  return block;
}

/** Takes the blocks after air, and returns a whole palette. */
export function checkPalette(value: unknown): Block[] {
  const palette = [AIR];
  const names = new Set([AIR.name]);
  for (const given of check.list('palette', value, MOST_BLOCKS - 1)) {
    const block = soundBlock(given as Block);
    if (names.has(block.name)) throw new GableError(`The palette has the block ${show(block.name)} twice.`);
    names.add(block.name);
    palette.push(block);
  }
  return palette;
}

export type Header = Omit<GableMap, 'palette' | 'chunks' | 'generator'>;

/** `checkValue` is given each value of a plugin's by itself, so that its depth counts from there. */
export function checkHeader(
  given: { readonly [Name in keyof Header]?: unknown },
  known: KnownData,
  checkValue: ValueCheck,
): Header {
  const markers = checkMarkers(given.markers ?? [], checkValue);
  const options = check.record('options', given.options ?? {});
  for (const [id, values] of Object.entries(options)) checkOptions(`options.${id}`, values, checkValue);
  const entities = new SectionsCheck(known, checkValue);
  const sections = entities.sections(given.sections ?? {});
  const nextEntity = check.integer('nextEntity', given.nextEntity ?? 1, 1, LARGEST_ID);
  return {
    markers,
    options: options as Header['options'],
    sections,
    tick: check.integer('tick', given.tick ?? 0, 0, LARGEST_ID),
    // A game may seed its map with the time, or with `Math.random`.
    seed: check.number('seed', given.seed ?? 0, -Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER),
    nextEntity: Math.max(nextEntity, entities.highestId + 1),
  };
}

export function checkGeneratorHeader(value: unknown, checkValue: ValueCheck): Omit<MapGenerator, 'edits'> {
  const { plugin, version, options = {} } = check.record('generator', value);
  return {
    plugin: check.text('generator.plugin', plugin),
    version: check.integer('generator.version', version, 0),
    options: checkOptions('generator.options', options, checkValue),
  };
}

function checkOptions(label: string, value: unknown, checkValue: ValueCheck): Values {
  const values = check.record(label, value);
  for (const [name, option] of Object.entries(values)) {
    if (option !== undefined) checkValue(`${label}.${name}`, option);
  }
  return values;
}
