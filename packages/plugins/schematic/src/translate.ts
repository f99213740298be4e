import { type Block, type BlockDefinition, GableError, type MapBuilder, messageOf } from '@gable/core';
import { colourOf } from './colours.ts';
import type { OwnBlocks } from './contract.ts';
import { FITTINGS } from './fittings.ts';
import { type Look, backTo } from './look.ts';
import { type State, plainName } from './region.ts';
import { STRUCTURE } from './structure.ts';

const GREY = '#a09a9e';
const GRAIN = 0.2;
/** A name must leave room for its variant and its rotation. */
const LONGEST_NAME = 80;
const RULES = [...STRUCTURE, ...FITTINGS];

/** The blocks that every Gable world has already, by Minecraft's names for them. */
const BUILT_IN: readonly (readonly [RegExp, string])[] = [
  [/^(air|cave_air|void_air|structure_void|barrier|light|tripwire|moving_piston)$/, 'air'],
  [/^(water|bubble_column|kelp|kelp_plant|seagrass|tall_seagrass|sea_pickle|.+_coral(_wall_fan|_fan)?)$/, 'water'],
  [/^grass_block$/, 'grass'],
  [/^stone$/, 'stone'],
  [/^dirt$/, 'dirt'],
  [/^sand$/, 'sand'],
  [/^glass$/, 'glass'],
];

export interface Choices {
  readonly own: OwnBlocks;
  /** The open world's blocks, which `own` can name. */
  readonly palette: readonly Block[];
}

function lookOf({ name, properties }: State): Look {
  for (const [pattern, look] of RULES) {
    const match = pattern.exec(name);
    if (match) return look(match[1] ?? '', properties);
  }
  return { colour: colourOf(name) };
}

/** Adds a block to a palette for each of Minecraft's that it is asked about. */
export class Translator {
  readonly unknown = new Set<string>();
  readonly #palette: MapBuilder['palette'];
  readonly #own: ReadonlyMap<string, string | BlockDefinition>;
  readonly #open: readonly Block[];

  constructor(palette: MapBuilder['palette'], choices: Choices) {
    this.#palette = palette;
    this.#own = new Map(Object.entries(choices.own).map(([name, block]) => [plainName(name), block]));
    this.#open = choices.palette;
  }

  blockOf(state: State): number {
    // Before Minecraft 1.20.3 the plant was called grass, which is the name of Gable's ground.
    const name = state.name === 'grass' ? 'short_grass' : state.name.slice(0, LONGEST_NAME);
    const { variant, rotation = 0, ...look } = lookOf({ ...state, name });
    const turn = name === 'ladder' ? backTo(state.properties.facing) : rotation;
    const own = this.#own.get(state.name) ?? this.#own.get(name);
    if (own !== undefined) return this.#ownBlock(state.name, own, turn);
    if (name === 'ladder') return this.#turned(name, turn);
    const [, builtIn] = BUILT_IN.find(([pattern]) => pattern.test(name)) ?? [];
    if (builtIn) return this.#palette.resolve(builtIn);

    if (!look.colour) this.unknown.add(name);
    const fullName = variant ? `${name}/${variant}` : name;
    const isNew = this.#palette.find(fullName) === undefined;
    if (isNew) this.#palette.define({ grain: GRAIN, ...look, name: fullName, colour: look.colour ?? GREY });
    return this.#turned(fullName, turn);
  }

  #turned(name: string, rotation: number): number {
    return this.#palette.resolve(`${name}@${rotation}`);
  }

  #ownBlock(original: string, own: string | BlockDefinition, rotation: number): number {
    if (own === 'air') return 0;
    const definition = typeof own === 'string' ? this.#open.find(({ name }) => name === own) : own;
    try {
      if (definition) this.#palette.define(definition);
      return this.#turned(typeof own === 'string' ? own : own.name, rotation);
    } catch (error) {
      throw new GableError(`The option schematic.blocks has no usable block for "${original}". ${messageOf(error)}`);
    }
  }
}
