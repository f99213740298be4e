// Checks who imports what, and that no engine package names a plugin. Usage: node scripts/import-rules.mjs [ROOT]
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseSync } from 'oxc-parser';

const root = resolve(process.argv[2] ?? fileURLToPath(new URL('..', import.meta.url)));
const ENGINE = {
  core: [],
  'physics-worker': ['core'],
  render: ['core'],
  ui: ['core'],
  net: ['core', 'physics-worker'],
  cli: ['core', 'physics-worker', 'render', 'ui', 'net'],
};
const HALVES = {
  contract: ['core', 'net'],
  main: ['core', 'render', 'ui', 'net'],
  worker: ['core', 'physics-worker', 'net'],
};

const inside = (folder) => (existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : []);
const sourcesIn = (folder) =>
  existsSync(folder)
    ? readdirSync(folder, { recursive: true })
        .filter((name) => /\.tsx?$/.test(name))
        .map((name) => join(folder, name))
    : [];
const problems = new Set();
const complain = (file, from, why) => problems.add(`${relative(root, file)} imports ${from}: ${why}`);
const complainOfName = (file, name) =>
  problems.add(`${relative(root, file)} names ${name}: no engine package may name a plugin.`);

function importsOf(file) {
  const text = readFileSync(file, 'utf8');
  const { program, module } = parseSync(file, text);
  const declared = program.body
    .filter((node) => node.source)
    .map((node) => ({ from: node.source.value, types: (node.importKind ?? node.exportKind) === 'type' }));
  return [
    ...declared,
    ...module.dynamicImports.map(({ moduleRequest: { start, end } }) => ({
      from: text.slice(start + 1, end - 1),
      types: false,
    })),
  ];
}

/** The rules that hold everywhere. Returns the name of the workspace package that is imported, if it is one. */
function checkCommon(file, from, folder) {
  if (from.startsWith('.') && relative(folder, resolve(dirname(file), from)).startsWith('..'))
    complain(file, from, 'it reaches out of its package.');
  if (from.startsWith('@dimforge/') && basename(folder) !== 'physics-worker')
    complain(file, from, 'only physics-worker may import Rapier.');
  return /^@gable\/([^/]+)/.exec(from)?.[1];
}

const PLUGINS = inside(join(root, 'packages/plugins')).map((folder) => basename(folder));
/** Methods that take a plugin's id first, and fields that hold one. Elsewhere a word such as "touch" may mean anything. */
const TAKING_ID = ['use', 'find', 'when', 'options', 'setOptions'];
const HOLDING_ID = ['id', 'plugin', 'owner'];

function* nodesIn(node) {
  if (typeof node !== 'object' || node === null) return;
  if (node.type) yield node;
  for (const child of Object.values(node)) yield* nodesIn(child);
}

/** The last name in `plugin` or `contract.id`. */
function lastNameOf(node) {
  if (node.type === 'ChainExpression') return lastNameOf(node.expression);
  return node.property?.name ?? node.name;
}

/** The value that a node uses as a plugin's id, if it is a literal. */
function idUsedBy(node) {
  if (node.type === 'CallExpression' && TAKING_ID.includes(lastNameOf(node.callee))) return node.arguments[0]?.value;
  if (node.type !== 'BinaryExpression') return undefined;
  if (HOLDING_ID.includes(lastNameOf(node.left))) return node.right.value;
  return HOLDING_ID.includes(lastNameOf(node.right)) ? node.left.value : undefined;
}

/** Finds a plugin's package or folder in any string, and its id where one is looked up or compared. */
function checkNames(file) {
  const { program } = parseSync(file, readFileSync(file, 'utf8'));
  const nodes = [...nodesIn(program)];
  // Imports have rules of their own.
  const sources = new Set(nodes.map(({ source }) => source));
  for (const node of nodes) {
    if (sources.has(node)) continue;
    const text = node.type === 'TemplateElement' ? node.value.raw : String(node.value);
    const [named] = /@gable\/plugin-[\w-]*|packages\/plugins\b/.exec(text) ?? [];
    if (named) complainOfName(file, named);
    const id = idUsedBy(node);
    if (PLUGINS.includes(id)) complainOfName(file, id);
  }
}

function checkManifest(file) {
  if (!existsSync(file)) return;
  for (const named of readFileSync(file, 'utf8').match(/@gable\/plugin-[\w-]*/g) ?? []) complainOfName(file, named);
}

for (const [name, allowed] of Object.entries(ENGINE)) {
  const folder = join(root, 'packages', name);
  checkManifest(join(folder, 'package.json'));
  for (const file of sourcesIn(join(folder, 'src'))) {
    checkNames(file);
    for (const { from } of importsOf(file)) {
      const other = checkCommon(file, from, folder);
      if (other && !allowed.includes(other))
        complain(file, from, `${name} may import only ${allowed.join(', ') || 'itself'}.`);
    }
  }
}

for (const folder of [
  ...inside(join(root, 'packages/plugins')),
  ...inside(join(root, 'apps')),
  join(root, 'examples'),
]) {
  for (const entry of sourcesIn(join(folder, 'src'))) {
    const half = basename(entry).replace(/\.tsx?$/, '');
    if (!Object.hasOwn(HALVES, half)) continue;
    const reached = new Set([entry]);
    for (const file of reached) {
      for (const { from, types } of importsOf(file)) {
        const other = checkCommon(file, from, folder);
        if (from.startsWith('.') && !types && existsSync(resolve(dirname(file), from)))
          reached.add(resolve(dirname(file), from));
        if (!other) continue;
        if (from !== `@gable/${other}`)
          complain(file, from, "a plugin may use only a package's main entry, as a stranger's must.");
        else if (!types && !other.startsWith('plugin-') && !HALVES[half].includes(other))
          complain(file, from, `a plugin's ${half} may import only ${HALVES[half].join(', ')} and contracts.`);
      }
    }
  }
}

for (const problem of problems) console.error(problem);
process.exitCode = problems.size > 0 ? 1 : 0;
