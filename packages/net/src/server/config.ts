import { GableError, check, messageOf } from '@gable/core';
import { DEFAULT_LIMITS, checkLimits } from '../authority/limits.ts';
import type { ServerConfig, ServerLimits } from '../server-config.ts';

export const DEFAULT_SERVER_LIMITS: ServerLimits = {
  ...DEFAULT_LIMITS,
  worlds: 1000,
  openWorlds: 16,
  openWorldsPerAddress: 4,
  worldsPerHour: 10,
  joinsPerMinute: 600,
  uploads: 256 * 2 ** 20,
};

/** Checks the default export of a game's module for the server. `file` is what an error calls it. */
export function checkServerConfig(file: string, given: unknown): ServerConfig {
  try {
    const config = check.record('Its default export', given);
    check.keys('Its default export', config, ['authenticate', 'limits']);
    const { authenticate } = config;
    if (authenticate !== undefined && typeof authenticate !== 'function')
      throw new GableError('authenticate must be a function.');
    const limits = check.record('limits', config.limits ?? {});
    check.keys('limits', limits, Object.keys(DEFAULT_SERVER_LIMITS));
    for (const [name, value] of Object.entries(limits))
      check.number(`limits.${name}`, value, 0, Number.MAX_SAFE_INTEGER);
    checkLimits(limits);
    return config;
  } catch (error) {
    throw new GableError(`Cannot use ${file}. ${messageOf(error)}`);
  }
}
