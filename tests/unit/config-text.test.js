import { expect, test } from 'vitest';
import { withPluginsListed } from '../../packages/cli/dist/project/config-text.js';

const plugin = (id, droppedIn = []) => ({ id, module: `@gable/plugin-${id}`, droppedIn });
const edit = (text, plugins = [plugin('lamp')]) => withPluginsListed('/game/gable.config.ts', text, plugins);

/** In each config, what stands between « and » is what must be added. */
const IMPORTS = "import a from '@gable/plugin-a';«\nimport lamp from '@gable/plugin-lamp';»\n";
const CONFIGS = {
  'one line': `${IMPORTS}export default { plugins: [a«, lamp»] };`,
  'an empty list': `${IMPORTS}export default { plugins: [«lamp» /* none */] };`,
  'a line each': `${IMPORTS}export default defineConfig({\n\tplugins: [\n\t\ta, // 🌍 ground, é\n\t\t// b,«\n\t\tlamp,»\n\t],\n});`,
  'no last comma': `${IMPORTS}export default { plugins: [\n  a.with({ list: [1] })«,» // one, two«\n  lamp»\n] };`,
  'a decoy': `${IMPORTS}// plugins: [x]\nexport default { budgets: { plugins: {} }, map: 'plugins: []', 'plugins': [a«, lamp»] };`,
  spreads: `${IMPORTS}export default { ...base, plugins: [...base.plugins, ...(dev ? [a] : [])«, lamp»] };`,
  'a shorthand': `${IMPORTS}const plugins = [a];\nexport default { «plugins: [...»plugins«, lamp]» };`,
  'a computed list': `${IMPORTS}export default { plugins: «[...»dev ? [a] : []«, lamp]» };`,
  'a constant': `${IMPORTS}const config = { plugins: [a«, lamp»] } satisfies GableConfig;\nexport { config as default };`,
  'a function of the mode': `${IMPORTS}export default ({ mode }) => ({ plugins: [a«, lamp»] });`,
  'a function with a body': `${IMPORTS}export default function () { const all = { plugins: [a«, lamp»] }; return all; }`,
  'another style':
    'import a from "@gable/plugin-a" // first«\nimport lamp from "@gable/plugin-lamp"»\nimport z from "./z.js"\nexport default { plugins: [a«, lamp»] }',
  'no imports': "// @ts-check\n«import lamp from '@gable/plugin-lamp';\n»export default { plugins: [«lamp»] };",
  'an import that is there': "import light from '@gable/plugin-lamp';\nexport default { plugins: [«light»] };",
  'a name that is taken':
    "import type lamp from '@gable/plugin-lamp';«\nimport lampPlugin2 from '@gable/plugin-lamp';»\nconst lampPlugin = 1;\nexport default { plugins: [«lampPlugin2»] };",
};

test.for(Object.keys(CONFIGS))('a plugin is added to a config with %s, however the file is saved', (kind) => {
  for (const marked of [CONFIGS[kind], `\uFEFF${CONFIGS[kind].replaceAll('\n', '\r\n')}`]) {
    expect(edit(marked.replace(/«[^»]*»/g, '')).text).toBe(marked.replace(/[«»]/g, ''));
  }
});

test('no import takes the name of a keyword or a global', () => {
  const { text } = edit(
    'export default { plugins: [] };',
    ['console', 'switch', 'static', 'jump-pad'].map((id) => plugin(id)),
  );
  expect(text).toContain('[consolePlugin, switchPlugin, staticPlugin, jumpPad]');
});

test('a build that must drop the plugin does', () => {
  const config = "export default { plugins: [a], builds: { full: {}, 'to play': { drop: [a] } } };";
  expect(edit(config, [plugin('lamp', ['to play'])]).text).toContain("'to play': { drop: [a, lamp] }");
});

test.for([
  "export { default } from './base.ts';",
  'export default { ...base };',
  'const a = a; export default a;',
  'export default { plugins: [',
])('the lines are given for %s', (config) => {
  const { text, instructions } = edit(config);
  expect(text).toBeUndefined();
  expect(instructions).toContain("import lamp from '@gable/plugin-lamp';");
});
