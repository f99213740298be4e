import { GableError, messageOf } from '../errors.ts';
import { checkMap } from '../map/check-map.ts';
import { checkGenerator } from '../map/generated.ts';
import type { GableMap } from '../map/map.ts';
import type { Contract } from '../plugin/contract.ts';

/**
 * Refuses a map that a build with these plugins cannot run, and otherwise returns it with what can be mended mended.
 * `name` is what the error calls the map.
 */
export function playable(name: string, map: GableMap, contracts: readonly Contract[]): GableMap {
  const components = contracts.flatMap((contract) => contract.components);
  const plugins = contracts.map(({ id }) => id);
  try {
    const checked = checkMap(map, components, plugins);
    checkGenerator(checked, contracts);
    return checked;
  } catch (error) {
    throw new GableError(`Cannot open ${name}. ${messageOf(error)}`);
  }
}
