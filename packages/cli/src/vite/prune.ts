/**
 * Leaves out the methods of Rapier's classes that the engine never calls. Bundlers keep every method of a class that
 * is used at all, and its `World` refers to everything, down to soft bodies and vehicles. This is safe because plugins
 * never hold a Rapier object, and neither Rapier nor the engine computes a method's name.
 */
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { type ESTree, parseAst } from 'vite';

/** A class, a function or a method, which is kept if any code that is kept has its name. */
interface Unit {
  readonly name: string;
  readonly uses: Set<string>;
  /** For a method: its class, and where it is. */
  readonly method?: { readonly owner: string; readonly file: string; readonly start: number; readonly end: number };
}

/** Every name, and once more with a dot in front each that is read from an object, which is the only way to reach a method. */
function namesIn(given: unknown, names = new Set<string>()): Set<string> {
  if (typeof given !== 'object' || given === null) return names;
  const node = given as ESTree.Node;
  if (node.type === 'Identifier') return names.add(node.name);
  const keys =
    node.type === 'MemberExpression'
      ? [node.property]
      : node.type === 'ObjectPattern'
        ? node.properties.map((one) => 'key' in one && one.key)
        : [];
  for (const key of keys) if (key && key.type === 'Identifier') names.add(`.${key.name}`);
  for (const child of Object.values(node)) namesIn(child, names);
  return names;
}

const scriptsIn = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.js') && !name.includes('node_modules'))
    .map((name) => join(folder, name));

function collect(file: string, code: string, used: Set<string>, units: Unit[]): void {
  for (const statement of parseAst(code).body) {
    const node = statement.type === 'ExportNamedDeclaration' ? statement.declaration : statement;
    // wasm-bindgen's line for each class, which only gives `free` a second name, would make them all look used.
    if (!node || node.type === 'ImportDeclaration' || code.startsWith('if (Symbol.dispose)', node.start)) continue;
    // The wasm calls the functions whose names begin with two underscores.
    if (node.type === 'FunctionDeclaration' && !node.id!.name.startsWith('__'))
      units.push({ name: node.id!.name, uses: namesIn(node.body) });
    else if (node.type !== 'ClassDeclaration') namesIn(node, used);
    else {
      const whole = { name: node.id!.name, uses: namesIn(node.superClass) };
      units.push(whole);
      for (const member of node.body.body) {
        if (member.type !== 'MethodDefinition' || member.kind === 'constructor' || member.key.type !== 'Identifier')
          namesIn(member, whole.uses);
        else
          units.push({
            name: `.${member.key.name}`,
            uses: namesIn(member.value),
            method: { owner: whole.name, file, start: member.start, end: member.end },
          });
      }
    }
  }
}

/** Each of the library's files, with the unreachable methods blanked so that source maps still fit. */
export function pruned(library: string, users: string): Map<string, string> {
  const used = new Set<string>();
  for (const code of scriptsIn(users).map((file) => readFileSync(file, 'utf8'))) namesIn(parseAst(code), used);
  const files = new Map(scriptsIn(library).map((file) => [file, readFileSync(file, 'utf8')]));
  let left: Unit[] = [];
  for (const [file, code] of files) collect(file, code, used, left);
  for (let before = Infinity; left.length < before;) {
    before = left.length;
    left = left.filter(({ name, uses, method }) => {
      if (!used.has(name) || (method && !used.has(method.owner))) return true;
      for (const other of uses) used.add(other);
      return false;
    });
  }
  for (const [file, code] of files) {
    let [kept, at] = ['', 0];
    for (const { start, end } of left.flatMap(({ method }) => (method?.file === file ? method : []))) {
      kept += code.slice(at, start) + code.slice(start, end).replace(/[^\n]/g, '');
      at = end;
    }
    files.set(file, (kept + code.slice(at)).replace(/^if \(Symbol\.dispose\).*$/gm, ''));
  }
  return files;
}
