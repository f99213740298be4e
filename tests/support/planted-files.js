/** Writes out a plugin of planted.js. */

const IMPORTS = {
  contract: "import { check, component, definePlugin, port, service } from '@gable/core';",
  main: "import { GableError, arg, defineMain } from '@gable/core';\nimport contract from './contract.js';",
  worker: `import { Body, GableError, Hooks } from '@gable/core';
import { defineWorker } from '@gable/physics-worker';
import contract, * as shared from './contract.js';
const ball = (x) => ({ kind: 'dynamic', shape: { type: 'ball', radius: 0.3 }, position: [x, 4, 0] });`,
};

/**
 * The files of a plugin. `worker` and `main` are the bodies of its setups, and `above` and `aboveMain` go before them.
 * `onPress` runs in the worker when the plugin's action is pressed. A line that ends in `// here` is the one at fault.
 */
export function filesOf(
  id,
  { contract = '', exported = '', needs = [], above = '', aboveMain = '', onPress, ...halves },
) {
  const imports = needs.map((other) => `import ${other} from '../${other}/contract.js';`).join('\n');
  const system = `ctx.system('simulate', (tick) => {\nif (!ctx.actions.pressed('${id}')) return;\n${onPress}\n});`;
  const worker = [halves.worker, onPress && system].filter(Boolean).join('\n');
  const main = [onPress && `ctx.input.button('${id}');`, halves.main].filter(Boolean).join('\n');
  const half = (thread, define, before, body) =>
    body && {
      [`src/${id}/${thread}.js`]: `${IMPORTS[thread]}\n${imports}\n${before}\nexport default ${define}(contract, (ctx) => {\n${body}\n});\n`,
    };
  return {
    [`src/${id}/contract.js`]: `${IMPORTS.contract}\n${imports}\n${exported}
export default definePlugin({ id: '${id}', source: import.meta.url, ${contract} });\n`,
    ...half('worker', 'defineWorker', above, worker),
    ...half('main', 'defineMain', aboveMain, main),
  };
}

/** The file and the line that ends in this comment. */
export function placeIn(files, mark) {
  for (const [file, text] of Object.entries(files)) {
    const index = text.split('\n').findIndex((line) => line.endsWith(`// ${mark}`));
    if (index >= 0) return `${file}:${index + 1}`;
  }
  return undefined;
}
