import * as check from '../check.ts';
import { GableError, messageOf } from '../errors.ts';
import type { Contract, OptionsOf } from '../plugin/contract.ts';
import { defaultsOf, parseOptions } from '../plugin/options.ts';
import { type GableMap, emptyMap } from './map.ts';

/**
 * Makes the map of an endless world, whose land comes from a plugin's generator. `seed` is a whole number from 0
 * to 2³² - 1. All the generator's options are stored in the map, so that its land never changes. `version` is one of
 * the contract's `generates`. Left out, it is the contract's `defaultVersion`, or else the highest.
 *
 * @example
 * ```ts
 * await ctx.map.open(generatedMap(worldgen, 42), { play: true });
 * ```
 */
export function generatedMap<C extends Contract>(
  contract: C,
  seed: number,
  options: Partial<OptionsOf<C>> = {},
  version?: number,
): GableMap {
  if (!Array.isArray(contract?.generates))
    throw new GableError('generatedMap takes a contract, and its options as the third argument.');
  const { id: plugin, generates } = contract;
  if (generates.length === 0)
    throw new GableError(`Plugin "${plugin}" has no generator. List its versions under "generates" in the contract.`);
  const fixed = { ...defaultsOf(contract.options), ...parseOptions(contract, options) };
  const chosen = version ?? contract.defaultVersion ?? Math.max(...generates);
  if (!generates.includes(chosen))
    check.refuse(`The version of the generator "${plugin}"`, generates.join(' or '), chosen);
  const generator = { plugin, version: chosen, options: fixed, edits: new Map() };
  return { ...emptyMap(), seed: check.integer('seed', seed, 0, 2 ** 32 - 1), generator };
}

/** Refuses a map whose land these plugins cannot make, since its edits would hang in the air. */
export function checkGenerator({ generator }: GableMap, contracts: readonly Contract[]): void {
  if (!generator) return;
  const { plugin, version, options } = generator;
  const contract = contracts.find(({ id }) => id === plugin);
  if (!contract) throw new GableError(`Its land is made by the plugin "${plugin}", which is not in this build.`);
  if (!contract.generates.includes(version)) {
    const has = contract.generates.length > 0 ? `version ${contract.generates.join(' and ')}` : 'none';
    throw new GableError(
      `Its land is made by version ${version} of the generator "${plugin}", and this build has ${has}.`,
    );
  }
  try {
    parseOptions(contract, options);
  } catch (error) {
    throw new GableError(`Its generator cannot be set up. ${messageOf(error)}`);
  }
}
