import { existsSync, readdirSync } from 'node:fs';
import { inRepository } from './command.js';

const isPlugin = (name) => existsSync(inRepository(`examples/src/${name}/contract.ts`));

/** The built contract of each plugin in examples/src, by the name of its folder. */
export const EXAMPLES = {};
for (const name of readdirSync(inRepository('examples/src')).filter(isPlugin)) {
  const contract = await import(`../../examples/dist/${name}/contract.js`);
  EXAMPLES[name] = contract.default;
}
