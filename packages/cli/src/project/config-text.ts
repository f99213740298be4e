/** Adds plugins to the text of a config. It only ever inserts, so all that the author wrote stays as it is. */
import { dirname, isAbsolute, relative } from 'node:path';
import { type ESTree, Visitor, parseSync } from 'vite';
import { bare, defaultExportOf, objectBehind, propertyOf } from './config-tree.ts';
import type { NewPlugin } from './inspect.ts';

export interface ConfigEdit {
  /** The new text, unless the config has no place where the plugins could go. */
  readonly text: string | undefined;
  /** The same change, for a person to make. */
  readonly instructions: string;
}

class ConfigText {
  readonly program: ESTree.Program;
  readonly isValid: boolean;
  /** The import statements that have been added. */
  readonly newImports: string[] = [];
  readonly #text: string;
  /** The text with spaces in place of its comments. */
  readonly #code: string;
  readonly #newline: string;
  readonly #imports: ESTree.ImportDeclaration[];
  readonly #takenNames = new Set<string>();
  readonly #insertions: { at: number; text: string }[] = [];

  constructor(file: string, text: string) {
    const { program, comments, errors } = parseSync(file, text);
    this.program = program;
    this.isValid = errors.length === 0;
    this.#text = text;
    this.#newline = text.includes('\r\n') ? '\r\n' : '\n';
    this.#imports = program.body.filter((statement) => statement.type === 'ImportDeclaration');
    const characters = text.split('');
    for (const { start, end } of comments) characters.fill(' ', start, end);
    this.#code = characters.join('');
    new Visitor({ Identifier: ({ name }) => void this.#takenNames.add(name) }).visit(program);
  }

  get edited(): string {
    let result = '';
    let from = 0;
    for (const { at, text } of this.#insertions.toSorted((a, b) => a.at - b.at)) {
      result += this.#text.slice(from, at) + text;
      from = at;
    }
    return result + this.#text.slice(from);
  }

  /** Returns the name that a module's default export has here, and adds an import if there is none. */
  importDefault(specifier: string, id: string): string {
    const existing = this.#imports.filter(
      ({ source, importKind }) => source.value === specifier && importKind !== 'type',
    );
    const known = existing
      .flatMap(({ specifiers }) => specifiers)
      .find(({ type }) => type === 'ImportDefaultSpecifier');
    if (known) return known.local.name;

    const name = this.#freeName(id);
    const [model] = this.#imports;
    const quote = model ? this.#text[model.source.start]! : "'";
    const ending = !model || this.#text[model.end - 1] === ';' ? ';' : '';
    const statement = `import ${name} from ${quote}${specifier.replaceAll(quote, `\\${quote}`)}${quote}${ending}`;
    this.newImports.push(statement);
    this.#insertImport(statement, specifier);
    return name;
  }

  /** Adds names to the end of a property's list. A list that is not written out there is spread into a new one. */
  append({ value, shorthand }: ESTree.ObjectProperty, names: readonly string[]): void {
    const list = bare(value);
    if (list.type === 'ArrayExpression') {
      this.#appendToArray(list, names);
      return;
    }
    this.#insert(value.start, shorthand ? `${this.#text.slice(value.start, value.end)}: [...` : '[...');
    this.#insert(value.end, `, ${names.join(', ')}]`);
  }

  #appendToArray({ elements, start, end }: ESTree.ArrayExpression, names: readonly string[]): void {
    const last = elements.at(-1);
    if (!last) {
      this.#insert(start + 1, names.join(', '));
      return;
    }
    const indent = /\n([ \t]*)$/.exec(this.#text.slice(start, last.start))?.[1];
    if (indent === undefined) {
      this.#insert(last.end, `, ${names.join(', ')}`);
      return;
    }
    const hasComma = this.#code.slice(last.end, end).includes(',');
    if (!hasComma) this.#insert(last.end, ',');
    // A comment after the last entry stays with that entry.
    const afterComments = this.#text.slice(0, end - 1).trimEnd().length;
    const lines = names.map((name) => this.#newline + indent + name);
    this.#insert(afterComments, lines.join(',') + (hasComma ? ',' : ''));
  }

  /** Imports that are sorted stay so, with packages before files. */
  #insertImport(statement: string, specifier: string): void {
    const rank = (name: string) => (name.startsWith('.') ? `1${name}` : `0${name}`);
    const previous =
      this.#imports.findLast(({ source }) => rank(source.value) < rank(specifier)) ?? this.#imports.at(-1);
    if (!previous) {
      // A first line such as "// @ts-check" works only at the top.
      const [heading] = /^((\/\/|#!).*\r?\n)*/.exec(this.#text)!;
      this.#insert(heading.length, statement + this.#newline);
      return;
    }
    const [comment = ''] = /^[ \t]*\/\/.*/.exec(this.#text.slice(previous.end)) ?? [];
    this.#insert(previous.end + comment.length, this.#newline + statement);
  }

  #freeName(id: string): string {
    const plain = id.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
    const isKeyword = parseSync('name.mjs', `let ${plain};`, { showSemanticErrors: true }).errors.length > 0;
    const isUsable = !isKeyword && !(plain in globalThis) && !this.#takenNames.has(plain);
    let name = isUsable ? plain : `${plain}Plugin`;
    for (let number = 2; this.#takenNames.has(name); number++) name = `${plain}Plugin${number}`;
    this.#takenNames.add(name);
    return name;
  }

  #insert(at: number, text: string): void {
    this.#insertions.push({ at, text });
  }
}

function specifierOf(module: string, configFile: string): string {
  if (!isAbsolute(module)) return module;
  const path = relative(dirname(configFile), module).replaceAll('\\', '/');
  return path.startsWith('../') ? path : `./${path}`;
}

export function withPluginsListed(file: string, text: string, plugins: readonly NewPlugin[]): ConfigEdit {
  const byteOrderMark = text.startsWith('\uFEFF') ? '\uFEFF' : '';
  const source = new ConfigText(file, text.slice(byteOrderMark.length));
  const { program } = source;
  const named = plugins.map((plugin) => ({
    ...plugin,
    name: source.importDefault(specifierOf(plugin.module, file), plugin.id),
  }));

  const config = objectBehind(defaultExportOf(program), program);
  const builds = objectBehind(propertyOf(config, 'builds')?.value, program);
  const lists = [{ label: '"plugins"', property: propertyOf(config, 'plugins'), entries: named }];
  for (const build of new Set(plugins.flatMap(({ droppedIn }) => droppedIn))) {
    lists.push({
      label: `"drop" in the build "${build}"`,
      property: propertyOf(objectBehind(propertyOf(builds, build)?.value, program), 'drop'),
      entries: named.filter(({ droppedIn }) => droppedIn.includes(build)),
    });
  }

  const steps = source.newImports.length > 0 ? [`At the top:\n\n  ${source.newImports.join('\n  ')}`] : [];
  for (const { label, property, entries } of lists) {
    const names = entries.map(({ name }) => name);
    steps.push(`Under ${label}:\n\n  ${names.join(', ')}`);
    if (property) source.append(property, names);
  }
  const isComplete = source.isValid && lists.every(({ property }) => property);
  return { text: isComplete ? byteOrderMark + source.edited : undefined, instructions: steps.join('\n\n') };
}
